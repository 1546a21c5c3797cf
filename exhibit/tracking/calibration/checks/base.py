"""What calibration, the health check and Diagnosis need to know about a kind of sensor."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES

NOISES_IN_A_LID = 6  # the lightest lid must stand this far out of the noise, or the tracker starts to miss it
NOISE_CURE = "Steady the table, keep draughts off it, and check for a loose wire."


class Symptom(Enum):
    STUCK = "is stuck"
    SATURATED = "reads off the end of its scale"
    DEAD = "gives no reading"


class Checks(ABC):
    """The class describes a kind of sensor. An instance knows one board's calibration too, if it has one."""

    least_step: ClassVar[float]
    """A smaller change in the reading is never a lid."""

    most_noise: ClassVar[float]
    """A sound sensor on a steady table is quieter than this."""

    unseen_lid_cure: ClassVar[str]
    cures: ClassVar[dict[Symptom, str]]
    fault_seconds: ClassVar[int] = 3
    """How long a symptom must last to be a fault."""

    def __init__(self, levels: Sequence[Sequence[float]] = (), noise: Sequence[float] = (0, 0, 0)) -> None:
        self.levels, self.noise = levels, noise

    @abstractmethod
    def accept(self) -> list[str]:
        """Advice that would make this board better. Raises UserError, with the cure, if it would not play well."""

    @abstractmethod
    def symptom(self, peg: int, second: Sequence[Sequence[int]]) -> Symptom | None:
        """What looks wrong with a peg, given a second's readings from each peg. This peg has at least one."""

    @abstractmethod
    def impossible(self, resting: Sequence[float]) -> str | None:
        """Why no lids could give these three resting readings, and the cure; or None if some could."""

    def may_be_empty(self, level: float) -> bool:
        """Before calibration, most sensors can't tell."""
        return True

    def wrong_level(self, peg: int, levels: Sequence[float]) -> str | None:
        """What is wrong with one peg's first few levels, for a sensor that can tell so early."""
        return None

    def looks_backwards(self) -> bool:
        """Whether the lids seem to have gone on smallest first. Only a sensor that weighs them can tell."""
        return False

    def steps(self, peg: int) -> list[float]:
        """How much each lid added to a peg's reading, lid 1 first."""
        return [after - before for before, after in pairwise(self.levels[peg])][::-1]

    def too_noisy(self, peg: int, noise: float) -> bool:
        if not self.levels:
            return noise > 3 * self.most_noise
        return noise * NOISES_IN_A_LID > min(map(abs, self.steps(peg)))

    def _require_clear_steps(self, peg: int, least: float) -> None:
        for lid, step in enumerate(self.steps(peg), 1):
            lost_in_noise = step < NOISES_IN_A_LID * self.noise[peg]
            if lost_in_noise and self.noise[peg] > self.most_noise:
                raise UserError(f"Peg {PEG_NAMES[peg]} is too noisy to sense lid {lid}. {NOISE_CURE}")
            if lost_in_noise or step < least:
                raise UserError(f"Lid {lid} is too light for peg {PEG_NAMES[peg]} to sense. {self.unseen_lid_cure}")
