"""Checks for force-sensing resistors."""

from collections.abc import Sequence
from statistics import mean
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.readings.sensors.fsr import Fsr

from .base import Checks, Symptom

LOWEST, HIGHEST = 4, 1019  # of 0 to 1023: any nearer the ends is a broken or shorted wire
ALWAYS_FLICKERS = 0.6  # a reading with this much noise can't hold one value for seconds on end
UNEVEN, TOO_UNEVEN = 0.3, 0.5  # lids


class FsrChecks(Checks):
    least_step = 8
    most_noise = 2
    unseen_lid_cure = "Ballast every lid to about 45 g, and check that the platform bears only on the sensor's puck."
    cures: ClassVar[dict[Symptom, str]] = {
        Symptom.DEAD: "Check the sensor's two wires, and that its platform weighs 40 g and rests on it.",
        Symptom.SATURATED: "Take off anything heavy, and check the resistor between its MCP3008 pin and ground.",
        Symptom.STUCK: "Check its wire to the MCP3008.",
    }
    fault_seconds = 5

    def accept(self) -> list[str]:
        for peg, (name, levels) in enumerate(zip(PEG_NAMES, self.levels, strict=False)):
            if levels[0] <= LOWEST:
                raise UserError(f"Peg {name} reads nothing when empty. {self.cures[Symptom.DEAD]}")
            if levels[-1] >= HIGHEST:
                raise UserError(f"Peg {name} runs off the scale. Use a smaller resistor between its pin and ground.")
            self._require_clear_steps(peg, self.least_step)
        model, advice = Fsr(self.levels, self.noise), []
        for peg, (name, levels) in enumerate(zip(PEG_NAMES, self.levels, strict=False)):
            errors = [model.load(peg, level) - lids for lids, level in enumerate(levels)]
            worst = max(abs(error - mean(errors)) for error in errors)
            if worst > TOO_UNEVEN:
                raise UserError(f"The lids are too unequal for peg {name} to count. {self.unseen_lid_cure}")
            if worst > UNEVEN:
                advice.append(f"The lids count unevenly on peg {name}. Ballast them alike, then calibrate again.")
        return advice

    def too_noisy(self, peg: int, noise: float) -> bool:
        return noise > self.most_noise and super().too_noisy(peg, noise)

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
