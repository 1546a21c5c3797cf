"""A force-sensing resistor counts lids of equal weight, roughly: it creeps, and reads high after a lift."""

from collections.abc import Sequence
from functools import cached_property
from math import inf, sqrt
from operator import attrgetter
from statistics import mean
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES

from .model import MIN_LID, OUT_OF_THE_QUESTION, Change, SensorModel, Symptom, error_cost

FULL_SCALE = 1023
CREEP = 0.12  # lids: calibration reads each level fresh and on the way up, which is the lowest it ever reads
HYSTERESIS = 0.07  # the share by which it reads high after a lift
WORST_LEVEL = 4.0  # the most that a wrong level can cost: under a tower left for hours it creeps by whole lids
POWERS = [twentieths / 20 for twentieths in range(14, 50)]  # the curves to try, from 0.7 to 2.45
# An FSR's errors, in lids, grow with its load.
STEP_ERROR, STEP_ERROR_A_LID, STEP_ERROR_MOVED = 0.05, 0.015, 0.09
LEVEL_ERROR, LEVEL_ERROR_A_LID = 0.09, 0.02
MAX_LOW, MAX_LOW_A_LID = 0.3, 0.08  # it creeps upwards, so it never reads much too low
LOWEST, HIGHEST = 4, 1019  # of 0 to 1023: any nearer the ends is a broken or shorted wire
ALWAYS_FLICKERS = 0.6  # a reading with this much noise can't hold one value for seconds on end
UNEVEN, TOO_UNEVEN = 0.3, 0.5  # lids


def _conductance(level: float) -> float:
    """As a multiple of the fixed resistor's, in the voltage divider."""
    return level / (FULL_SCALE + 1 - level)


class _Curve:
    """Conductance grows as a power of force. A smooth curve through all the levels evens out their errors."""

    def __init__(self, levels: Sequence[float], power: float) -> None:
        forces = [_conductance(level) ** power for level in levels]
        middle = (len(levels) - 1) / 2
        spread = sum((count - middle) ** 2 for count in range(len(levels)))
        self._power = power
        self._per_lid = sum((count - middle) * force for count, force in enumerate(forces)) / spread
        self.platform = max(sum(forces) / len(forces) / self._per_lid - middle, 0.1)
        """What the empty platform weighs, in lids."""

        # An FSR's error is a share of its load, so the lower levels are trusted more.
        self.fit_cost = sum(((self.lids(level) - count) / (count + 2)) ** 2 for count, level in enumerate(levels))

    def lids(self, level: float) -> float:
        return float(_conductance(level) ** self._power / self._per_lid - self.platform)


def _outside(value: float, *likely: float) -> float:
    """How far a value lies outside the range of the likely ones."""
    return max(min(likely) - value, value - max(likely), 0)


class Fsr(SensorModel):
    settle_seconds = 0.18
    min_noise_band = 3
    steady_finger = 1.6  # a tremble is hard to see in ten bits
    zero_error = 0.45
    min_step = 8
    max_noise = 2
    unseen_lid_cure = "Ballast every lid to about 45 g, and check that the platform bears only on the sensor's puck."
    cures: ClassVar[dict[Symptom, str]] = {
        Symptom.DEAD: "Check the sensor's two wires, and that its platform weighs 40 g and rests on it.",
        Symptom.SATURATED: "Take off anything heavy, and check the resistor between its MCP3008 pin and ground.",
        Symptom.STUCK: "Check its wire to the MCP3008.",
    }
    fault_seconds = 5

    @cached_property
    def _curves(self) -> list[_Curve]:
        """The curve that fits each peg best."""
        return [min((_Curve(peg, power) for power in POWERS), key=attrgetter("fit_cost")) for peg in self.levels]

    @staticmethod
    def is_reading(raw: int) -> bool:
        return 0 < raw < FULL_SCALE

    def load(self, peg: int, level: float) -> float:
        return self._curves[peg].lids(level) - CREEP

    def min_zero(self, weight: float) -> float:
        return -MAX_LOW - MAX_LOW_A_LID * weight

    def fit_cost(self, change: Change, measured: float, moved: float, was_on: float) -> float:
        # Creep magnifies the whole force, platform and all. It may last through a step, or be shaken out by it.
        platform = self._curves[change.peg].platform
        # Under a lid or two, what looks like creep is mostly ordinary error.
        creep = (change.zero + CREEP) / (max(change.load - measured - change.zero, 2) + platform)
        step_error = _outside(measured, moved, moved * (1 + creep))
        usual = STEP_ERROR + STEP_ERROR_A_LID * max(change.load, abs(moved)) + STEP_ERROR_MOVED * sqrt(abs(moved))
        if step_error > max(OUT_OF_THE_QUESTION * usual, MIN_LID):
            return inf
        lids = was_on + moved
        after_lift = lids * (1 + HYSTERESIS)
        crept = lids + creep * (lids + platform) - CREEP
        outlasting = lids + change.zero if moved < 0 else lids  # creep fades slowly, even once its lids have gone
        level_error = _outside(change.load, lids, crept, outlasting, lids if moved > 0 else after_lift)
        level_cost = error_cost(level_error, LEVEL_ERROR + LEVEL_ERROR_A_LID * lids)
        return error_cost(step_error, usual) + min(level_cost, WORST_LEVEL)

    def accept(self) -> list[str]:
        for peg, (name, levels) in enumerate(zip(PEG_NAMES, self.levels, strict=False)):
            if levels[0] <= LOWEST:
                raise UserError(f"Peg {name} reads nothing when empty. {self.cures[Symptom.DEAD]}")
            if levels[-1] >= HIGHEST:
                raise UserError(f"Peg {name} runs off the scale. Use a smaller resistor between its pin and ground.")
            self._require_clear_steps(peg, self.min_step)
        advice = []
        for peg, (name, levels) in enumerate(zip(PEG_NAMES, self.levels, strict=False)):
            errors = [self.load(peg, level) - lids for lids, level in enumerate(levels)]
            worst = max(abs(error - mean(errors)) for error in errors)
            if worst > TOO_UNEVEN:
                raise UserError(f"The lids are too unequal for peg {name} to count. {self.unseen_lid_cure}")
            if worst > UNEVEN:
                advice.append(f"The lids count unevenly on peg {name}. Ballast them alike, then calibrate again.")
        return advice

    def symptom(self, peg: int, second: Sequence[Sequence[int]]) -> Symptom | None:
        low, high = min(second[peg]), max(second[peg])
        if high <= LOWEST:
            return Symptom.DEAD
        if low >= HIGHEST:
            return Symptom.SATURATED
        # Ten quiet bits may well hold still. Only a peg that flickered when it was calibrated has to go on doing so.
        return Symptom.STUCK if low == high and self.noise[peg] >= ALWAYS_FLICKERS else None

    def impossible(self, resting: Sequence[float]) -> str | None:
        for name, level, levels in zip(PEG_NAMES, resting, self.levels, strict=False):
            if level < levels[0] / 2:
                return f"Peg {name} reads far less than when empty. {self.cures[Symptom.DEAD]}"
            if level > (levels[-1] + HIGHEST) / 2:
                return f"Peg {name} reads far more than all the lids. {self.cures[Symptom.SATURATED]}"
        if self.levels and all(level > levels[-2] for level, levels in zip(resting, self.levels, strict=True)):
            return "Every peg reads as nearly a whole tower. Check that the MCP3008's VREF pin goes to 3.3 V."
        return None
