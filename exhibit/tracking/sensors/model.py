"""What the tracker needs to know about a kind of sensor."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from math import inf, log1p
from typing import ClassVar, NamedTuple

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.history import MAX_LIDS, Span

OUT_OF_THE_QUESTION = 5  # times the usual error
MIN_LID = 0.45  # of the lightest lid: just under the half that a stray reed switch counts as
NOISES_IN_A_LID = 6  # the lightest lid must stand this far out of the noise, or the tracker starts to miss it
NOISE_CURE = "Steady the table, keep draughts off it, and check for a loose wire."

Levels = Sequence[Sequence[float]]
"""For each peg, what it reads when empty and then as the lids go on, largest first."""


class Symptom(Enum):
    STUCK = "is stuck"
    SATURATED = "reads off the end of its scale"
    DEAD = "gives no reading"


class Change(NamedTuple):
    """A peg at rest, in the model's unit of load."""

    peg: int
    step: float
    """Since its last rest, leaving out slow drift."""

    load: float
    happened: float
    noise: float = 0.0
    zero: float = 0.0
    """How much more than its lids the peg was known to read, before this step."""

    again: bool = False
    """No new step: the peg has kept still since the last one."""

    hand_beside: bool = False
    """A hand is pressing on another peg."""

    span: Span = Span(0.0, 0.0)
    """From when the peg last read as before, until it came to rest."""

    unread: tuple[Span, ...] = (Span(0.0, 0.0),) * 3
    """When each peg was last on the move. That has no end for one that was moving by then, and still is."""

    emptying: tuple[int, ...] = ()
    """The pegs whose latest reading shows that lids are leaving."""


def error_cost(error: float, usual: float) -> float:
    """The negative log-likelihood of an error, under a Student's t distribution, which forgives the odd large one."""
    return 2.2 * log1p((error / usual) ** 2 / 3.5)


class SensorModel(ABC):
    """The class describes a kind of sensor. An instance is one calibrated board, and turns readings into loads."""

    weighs: ClassVar[bool] = False
    """Whether it tells lids apart. If not, each lid weighs 1 and the load is a count."""

    either_way_round: ClassVar[bool] = False
    """Whether a lid may make the reading fall."""

    drifts: ClassVar[bool] = True
    """Whether the same lids can come to read differently."""

    settle_seconds: ClassVar[float]
    """How long a peg must keep still to be at rest."""

    min_noise_band: ClassVar[float]
    """Readings this close together are always still."""

    steady_finger: ClassVar[float] = 3.0
    """The cost of a finger being found, once more, not to have trembled."""

    max_shake: ClassVar[float] = 0.0
    """The widest swing that a shaking floor can give it, as a multiple of the lightest lid."""

    cross_talk: ClassVar[float] = 0.0
    """The share of a hand on another peg that it may feel, besides what has been learnt and taken out."""

    min_step: ClassVar[float]
    """A smaller change in the reading is never a lid."""

    max_noise: ClassVar[float]
    """A sound sensor on a steady table is quieter than this."""

    unseen_lid_cure: ClassVar[str]
    cures: ClassVar[dict[Symptom, str]]
    fault_seconds: ClassVar[int] = 3
    """How long a symptom must last to be a fault."""

    def __init__(self, levels: Levels = (), noise: Sequence[float] = (0, 0, 0)) -> None:
        """With no `levels` the board is uncalibrated, and only the checks on raw readings can be used."""
        self.levels, self.noise = levels, noise
        self.lids = len(levels[0]) - 1 if levels else MAX_LIDS

    @cached_property
    def weights(self) -> tuple[float, ...]:
        """Each lid's calibrated weight, lid 1 first."""
        return (1.0,) * self.lids

    @property
    @abstractmethod
    def zero_error(self) -> float:
        """The usual limit on how far a resting load is from what the calibration predicts."""

    @cached_property
    def lightest(self) -> float:
        return min(self.weights)

    @cached_property
    def half_a_lid(self) -> float:
        """A smaller step is never a lid."""
        return MIN_LID * self.lightest

    @cached_property
    def max_lids_load(self) -> float:
        """A heavier load is no lids, even all of them."""
        return sum(self.weights) + self.zero_error

    @staticmethod
    @abstractmethod
    def is_reading(raw: int) -> bool:
        """False for a corrupt sample."""

    @abstractmethod
    def load(self, peg: int, level: float) -> float:
        """What is on a peg that rests at this reading."""

    def min_zero(self, weight: float) -> float:
        """If a peg reads further below its lids' weight than this, one of them is more likely not to be there."""
        return -inf

    def settle_time(self, level: float, before: float, peak: float) -> float:
        """How long a peg must keep to this level to be believed. `peak` is its highest reading since `before`."""
        return self.settle_seconds

    @abstractmethod
    def fit_cost(self, change: Change, measured: float, moved: float, was_on: float) -> float:
        """The cost of a `measured` step, if `moved` was added to `was_on`. Infinite if that is out of the question."""

    @abstractmethod
    def accept(self) -> list[str]:
        """Advice that would make this board better. Raises UserError, with the cure, if it would not play well."""

    @abstractmethod
    def symptom(self, peg: int, second: Sequence[Sequence[int]]) -> Symptom | None:
        """What looks wrong with a peg, given a second's readings from each peg. This peg has at least one."""

    @abstractmethod
    def impossible(self, resting: Sequence[float]) -> str | None:
        """Why no lids could give these three resting readings, and the cure; or None if some could."""

    def wrong_level(self, peg: int, levels: Sequence[float]) -> str | None:
        """What is wrong with one peg's first few levels, for a sensor that can tell so early."""
        return None

    def looks_backwards(self) -> bool:
        """Whether the lids seem to have gone on smallest first. Never certain, as weights need not follow sizes."""
        return self.weights[0] > 1.25 * self.weights[-1]

    def steps(self, peg: int) -> list[float]:
        """How much each lid added to a peg's reading, lid 1 first."""
        steps = [after - before for before, after in pairwise(self.levels[peg])][::-1]
        return [-step for step in steps] if self.either_way_round and sum(steps) < 0 else steps

    def too_noisy(self, peg: int, noise: float) -> bool:
        if not self.levels:
            return noise > 3 * self.max_noise
        return noise > max(self.max_noise, min(self.steps(peg)) / NOISES_IN_A_LID)

    def _require_clear_steps(self, peg: int, least: float) -> None:
        for lid, step in enumerate(self.steps(peg), 1):
            lost_in_noise = step < NOISES_IN_A_LID * self.noise[peg]
            if lost_in_noise and self.noise[peg] > self.max_noise:
                raise UserError(f"Peg {PEG_NAMES[peg]} is too noisy to sense lid {lid}. {NOISE_CURE}")
            if lost_in_noise or step < least:
                raise UserError(f"Lid {lid} is too light for peg {PEG_NAMES[peg]} to sense. {self.unseen_lid_cure}")
