"""What the tracker has measured and learnt, for the screens.

Loads are in the model's unit: shares of the whole tower's weight if it weighs, and lids if it counts.
"""

from enum import Enum, auto
from typing import NamedTuple

from .history import Stack
from .sensors.model import SensorModel


class Cause(Enum):
    NOTHING = auto()  # noise, drift, or a finger letting go
    FINGER = auto()
    LIFT = auto()
    LANDING = auto()


class Silence(Enum):
    """Why the tracker is unsure."""

    NO_READINGS = auto()
    RESTLESS = auto()
    DRIFTING = auto()
    LOST = auto()
    ON_TRIAL = auto()
    DISPUTED = auto()
    OLD_NEWS = auto()
    DOUBTFUL_WIN = auto()
    STRANGE_LOAD = auto()

    @property
    def holds_steps_back(self) -> bool:
        """Whether steps are withheld. If not, they are published as unsure."""
        return self not in (Silence.OLD_NEWS, Silence.DOUBTFUL_WIN, Silence.STRANGE_LOAD)

    @property
    def may_pass(self) -> bool:
        """Whether the tracker waits a little before it says that it is unsure."""
        return self not in (Silence.NO_READINGS, Silence.OLD_NEWS, Silence.DOUBTFUL_WIN)


class Candidate(NamedTuple):
    cause: Cause
    pile: Stack
    """The lids that left or landed, bottom to top, by the tracker's numbers."""

    chance: float


class Measured(NamedTuple):
    """A step in one peg's load."""

    peg: int
    happened: float
    size: float
    """Negative if the load fell."""

    candidates: tuple[Candidate, ...]
    """What was concluded, then what else was considered, likeliest first. The chances add up to 1 at most."""


class Report(NamedTuple):
    model: SensorModel
    """`model.lids` is how many lids the board has, `model.weighs` whether it tells them apart."""

    weights: tuple[float, ...]
    """What each lid weighs now, lid 1 first."""

    zeros: tuple[float, ...] = (0.0, 0.0, 0.0)
    """How far each peg's zero has moved since calibration."""

    changed_lid: int | None = None
    """A lid that no longer weighs what it did at calibration."""

    last_step: Measured | None = None
    silence: Silence | None = None

    def load(self, peg: int, raw: int | None) -> float | None:
        """What one raw reading says is on a peg, fingers and all. None if it is missing or corrupt."""
        if raw is None or not self.model.is_reading(raw):
            return None
        return self.model.load(peg, raw) - self.zeros[peg]
