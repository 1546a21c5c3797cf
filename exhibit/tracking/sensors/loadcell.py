"""A load cell weighs its peg. Loads are shares of the whole tower's weight, so no known weight is needed."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import inf
from statistics import mean, median
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES

from .model import NOISE_CURE, OUT_OF_THE_QUESTION, Change, SensorModel, Symptom, error_cost

RAILS = (-(2**23), 2**23 - 1)
ZERO_WANDER = 7500  # counts: 3 g on a 1 kg cell
LANDING_ERROR = 150  # counts: a lid never sits quite the same way twice
GAIN_ERROR = 0.012  # a share of the step: cheap cells are not quite linear
MAX_ZERO_ERROR = 0.12  # of the tower, however light its lids, or any tower would fit any level
ALIKE = 0.06  # lids that differ by less than this share of their weight are easily mixed up


class LoadCell(SensorModel):
    weighs = True
    either_way_round = True
    settle_seconds = 0.12
    min_noise_band = 350
    max_shake = 2.0
    cross_talk = 0.008
    min_step = 700
    max_noise = 300
    unseen_lid_cure = "Seal a washer inside it, and check that the peg and its platform touch nothing but the cell."
    cures: ClassVar[dict[Symptom, str]] = {
        Symptom.DEAD: "Check the four wires between its HX711 and the Arduino.",
        Symptom.SATURATED: "Take off anything heavy, and check the four wires between its load cell and its HX711.",
        Symptom.STUCK: "Check its HX711's wires, then unplug the Arduino and plug it in again.",
    }

    @cached_property
    def weights(self) -> tuple[float, ...]:
        """Each lid's share of the tower: the median of the three pegs' measurements."""
        on_each_peg = zip(*map(self._shares, range(3)), strict=True)
        return tuple(map(median, on_each_peg))

    @cached_property
    def zero_error(self) -> float:
        return min(ZERO_WANDER / self._tower_counts, MAX_ZERO_ERROR)

    @cached_property
    def _tower_counts(self) -> float:
        return mean(abs(levels[-1] - levels[0]) for levels in self.levels)

    @staticmethod
    def is_reading(raw: int) -> bool:
        # A mistimed read ends in a run of ones: 0, -1 or one less than a power of two.
        return raw & (raw + 1) != 0 and RAILS[0] < raw < RAILS[1]

    def load(self, peg: int, level: float) -> float:
        empty, full = self.levels[peg][0], self.levels[peg][-1]
        return (level - empty) / (full - empty)

    def fit_cost(self, change: Change, measured: float, moved: float, was_on: float) -> float:
        error = abs(measured - moved)
        usual = max(LANDING_ERROR / self._tower_counts, change.noise) + GAIN_ERROR * abs(moved)
        return error_cost(error, usual) if error < max(OUT_OF_THE_QUESTION * usual, self.half_a_lid) else inf

    def accept(self) -> list[str]:
        for peg in range(3):
            self._require_clear_steps(peg, 1.5 * self.min_step)
        weights = dict(enumerate(self.weights, 1))
        error = max(LANDING_ERROR, *self.noise) / self._tower_counts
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
        if (light or alike) and max(self.noise) > self.max_noise:
            noisiest = PEG_NAMES[self.noise.index(max(self.noise))]
            return [f"Peg {noisiest} is noisy, so lids may be mixed up. {NOISE_CURE}"]
        return [
            *(f"Lid {lid} is only just heavy enough. Seal a washer inside it, then calibrate again." for lid in light),
            *(
                f"Lids {small} and {large} weigh almost alike. Seal a washer inside lid {large}, then calibrate again."
                for small, large in alike
            ),
        ]

    def symptom(self, peg: int, second: Sequence[Sequence[int]]) -> Symptom | None:
        seen = set(second[peg])
        if seen.issubset(RAILS):
            return Symptom.SATURATED
        if not any(map(self.is_reading, seen)):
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
