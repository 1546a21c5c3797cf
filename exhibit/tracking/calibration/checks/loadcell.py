"""Checks for load cells."""

from collections.abc import Sequence
from itertools import combinations
from statistics import mean, median
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.readings.sensors.loadcell import LANDING_ERROR, RAILS, LoadCell

from .base import NOISE_CURE, Checks, Symptom

ALIKE = 0.06  # lids that differ by less than this share of their weight are easily mixed up


class LoadCellChecks(Checks):
    least_step = 700
    most_noise = 300
    unseen_lid_cure = "Seal a washer inside it, and check that the peg and its platform touch nothing but the cell."
    cures: ClassVar[dict[Symptom, str]] = {
        Symptom.DEAD: "Check the four wires between its HX711 and the Arduino.",
        Symptom.SATURATED: "Take off anything heavy, and check the four wires between its load cell and its HX711.",
        Symptom.STUCK: "Check its HX711's wires, then unplug the Arduino and plug it in again.",
    }

    def accept(self) -> list[str]:
        for peg in range(3):
            self._require_clear_steps(peg, 1.5 * self.least_step)
        weights = self._weights()
        error = max(LANDING_ERROR, *self.noise) / mean(sum(self.steps(peg)) for peg in range(3))
        for peg in range(3):
            for lid, share in enumerate(self._shares(peg), 1):
                if abs(share - weights[lid]) > 0.1 * weights[lid] + 5 * error:
                    raise UserError(
                        f"Lid {lid} weighed differently on peg {PEG_NAMES[peg]}. Use the same order on every peg, "
                        "largest first, and check that the platform touches nothing but its cell."
                    )
        light = [lid for lid, weight in weights.items() if weight < 20 * error]
        alike = [
            (small, large)
            for small, large in combinations(weights, 2)
            if abs(weights[small] - weights[large]) < 5 * error + ALIKE * weights[large]
        ]
        if (light or alike) and max(self.noise) > self.most_noise:
            noisiest = PEG_NAMES[self.noise.index(max(self.noise))]
            return [f"Peg {noisiest} is noisy, so lids may be mixed up. {NOISE_CURE}"]
        return [
            *(f"Lid {lid} is only just heavy enough. Seal a washer inside it, then calibrate again." for lid in light),
            *(
                f"Lids {small} and {large} weigh almost alike. Seal a washer inside lid {large}, then calibrate again."
                for small, large in alike
            ),
        ]

    def looks_backwards(self) -> bool:
        """Never certain, for an honest set's weights need not follow its sizes."""
        smallest, *_, largest = self._weights().values()
        return smallest > 1.25 * largest

    def steps(self, peg: int) -> list[float]:
        steps = super().steps(peg)
        return steps if sum(steps) > 0 else [-step for step in steps]  # a cell may be wired either way round

    def symptom(self, peg: int, second: Sequence[Sequence[int]]) -> Symptom | None:
        seen = set(second[peg])
        if seen.issubset(RAILS):
            return Symptom.SATURATED
        if not any(map(LoadCell.is_reading, seen)):
            return Symptom.DEAD
        frozen = len(seen) == 1 and len(second[peg]) > 4  # a live 24-bit reading always flickers
        return Symptom.STUCK if frozen else None

    def impossible(self, resting: Sequence[float]) -> str | None:
        """A zero wanders by a few grams, which play allows for. A whole tower's weight is something else."""
        for name, level, levels in zip(PEG_NAMES, resting, self.levels, strict=False):
            towers = (level - levels[0]) / (levels[-1] - levels[0])
            if not -1 < towers < 2:
                return (
                    f"Peg {name} weighs far {'more than all the lids' if towers > 0 else 'less than when empty'}. "
                    "Free whatever touches its platform, and check its cell's wires. If it was rebuilt, recalibrate."
                )
        return None

    def _shares(self, peg: int) -> list[float]:
        steps = self.steps(peg)
        return [step / sum(steps) for step in steps]

    def _weights(self) -> dict[int, float]:
        """Each lid's share of the tower."""
        on_each_peg = zip(*map(self._shares, range(3)), strict=True)
        return {lid: median(shares) for lid, shares in enumerate(on_each_peg, 1)}
