"""Notices a sensor that has stuck, saturated or died, and measures how well one is doing."""

from collections.abc import Iterable
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.history import Values
from exhibit.tracking.sensors import MODELS
from exhibit.tracking.sensors.model import Symptom

from .levels import Calibration


class Health:
    """Looks at each second's readings. A symptom that lasts a few seconds is a fault, until a good second comes."""

    def __init__(self, sensor: str, calibration: Calibration | None = None) -> None:
        self.faults: dict[int, str] = {}  # by peg: what is wrong, and the cure
        self._model = calibration.model() if calibration else MODELS[sensor]()
        self._second: list[Values] = []
        self._began = 0.0
        self._bad_seconds = [0, 0, 0]

    def feed(self, t: float, values: Values) -> None:
        if not self._second:
            self._began = t
        self._second.append(values)
        if not 0 <= t - self._began < 1:
            self._examine()

    def _examine(self) -> None:
        second = [[raw for raw in readings if raw is not None] for readings in zip(*self._second, strict=True)]
        self._second, self.faults = [], {}
        for peg in range(3):
            symptom = self._model.symptom(peg, second) if second[peg] else Symptom.DEAD
            self._bad_seconds[peg] = self._bad_seconds[peg] + 1 if symptom else 0
            if symptom and self._bad_seconds[peg] >= self._model.fault_seconds:
                self.faults[peg] = f"Peg {PEG_NAMES[peg]}'s sensor {symptom.value}. {self._model.cures[symptom]}"


class PegMeasurement(NamedTuple):
    """All but `good` are in the sensor's raw units, and are 0 if it gave no good reading."""

    good: float
    """The share of samples that were neither missing nor corrupt, from 0 to 1."""

    level: float
    """The median reading."""

    noise: float
    """The standard deviation at rest, judged from one reading to the next so that drift and moves hardly count."""


class Measurement(NamedTuple):
    rate: float
    """Samples a second; 0 if there were fewer than two."""

    pegs: tuple[PegMeasurement, ...]


def measure(sensor: str, readings: Iterable[tuple[float, Values]]) -> Measurement:
    """Meant for a few seconds of readings with nobody touching the board."""
    rows = list(readings)
    seconds = rows[-1][0] - rows[0][0] if rows else 0
    is_reading = MODELS[sensor].is_reading
    good = [[raw for _, values in rows if (raw := values[peg]) is not None and is_reading(raw)] for peg in range(3)]
    rate = (len(rows) - 1) / seconds if seconds > 0 else 0.0
    return Measurement(rate, tuple(_measure_peg(raws, len(rows)) for raws in good))


def _measure_peg(raws: list[int], samples: int) -> PegMeasurement:
    if not raws:
        return PegMeasurement(0.0, 0.0, 0.0)
    jumps = sorted(abs(after - before) for before, after in pairwise(raws))
    usual = [jump for jump in jumps if jump <= 5 * jumps[len(jumps) // 2] + 2]
    noise = sqrt(sum(jump**2 for jump in usual) / (2 * len(usual))) if usual else 0.0
    return PegMeasurement(len(raws) / samples, sorted(raws)[len(raws) // 2], noise)
