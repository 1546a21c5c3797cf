"""A ladder of reed switches counts lids: a pile of n closes the lowest n switches, and no others."""

from collections.abc import Sequence
from math import inf
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES

from .model import Change, SensorModel, Symptom

SWITCHES = 6
HANGING_SECONDS = 0.6  # a lid on its way up or down the peg does not stop for so long
CLINGING_SECONDS = 1.0  # a lid that is dragged up by the one above falls back sooner
FLICKER_SECONDS = 2.0  # a switch that is barely held by its magnet drops out for less than this
STRAY_SWITCH = 3.0  # the cost of a closed switch above the pile being anything but a lid that has stuck there
PILES = tuple(2**lids - 1 for lids in range(SWITCHES + 1))


def _pile(mask: int) -> int:
    """How many switches are closed, from the bottom up to the first gap."""
    return (~mask & (mask + 1)).bit_length() - 1


class Reed(SensorModel):
    drifts = False
    settle_seconds = 0.105  # a passing magnet can close the switches of a whole pile for a moment
    min_noise_band = 0
    zero_error = 0.4
    min_step = 0.5
    max_noise = 0.1
    unseen_lid_cure = "Check the lid's magnet, and that the switch for its level is beside it and wired up."
    cures: ClassVar[dict[Symptom, str]] = {
        Symptom.DEAD: "Check the wires to its switches.",
        Symptom.SATURATED: "Move any loose magnet away, and look for a short across its switches.",
        Symptom.STUCK: "Push its lids right down. If that fails, a switch is stuck or broken: tap it or replace it.",
    }
    fault_seconds = 8  # longer than anybody holds a lid half way down a peg

    @staticmethod
    def is_reading(raw: int) -> bool:
        return 0 <= raw < 2**SWITCHES

    def load(self, peg: int, level: float) -> float:
        """Anything above a gap counts as half a lid, which fits both one lid more and none."""
        mask = round(level)
        return _pile(mask) + (0.5 if mask >> _pile(mask) else 0)

    def settle_time(self, level: float, before: float, peak: float) -> float:
        mask, old_mask = round(level), round(before)
        top = max(mask, old_mask).bit_length()
        # A lid's magnet passes the switches above it. With none closed, a switch has only flickered.
        if mask < old_mask and old_mask in PILES and round(peak).bit_length() <= top < self.lids:
            return FLICKER_SECONDS
        if _pile(mask) == _pile(old_mask) - 2:
            return CLINGING_SECONDS
        return self.settle_seconds if mask in PILES else HANGING_SECONDS

    def fit_cost(self, change: Change, measured: float, moved: float, was_on: float) -> float:
        uncounted = change.load - (was_on + moved)
        return {0: 0, -0.5: 0, 0.5: STRAY_SWITCH}.get(uncounted, inf)

    def accept(self) -> list[str]:
        for peg, levels in enumerate(self.levels):
            if wrong := self.wrong_level(peg, levels):
                raise UserError(wrong)
        return []

    def wrong_level(self, peg: int, levels: Sequence[float]) -> str | None:
        name = PEG_NAMES[peg]
        for lids, (level, pile) in enumerate(zip(map(round, levels), PILES, strict=False)):
            if level == pile:
                continue
            if lids and level in PILES[lids + 1 :]:
                return (
                    f"One magnet closes two levels on peg {name}: switches {lids} and {lids + 1} from the bottom "
                    "closed together. Use weaker magnets (see docs/build/reeds.md), and put the lids on one at a time."
                )
            wrong = level ^ pile
            switch = (wrong & -wrong).bit_length()  # the lowest that is wrong
            return (
                f"Switch {switch} from the bottom of peg {name} is {'open' if switch <= lids else 'closed'} "
                "when it should not be. Check its wires and diode, and that it is level with one lid only."
            )
        return None

    def symptom(self, peg: int, second: Sequence[Sequence[int]]) -> Symptom | None:
        if not any(mask in PILES for mask in second[peg]):
            return Symptom.STUCK
        closed = [min(masks, default=0).bit_count() for masks in second]
        too_many = sum(closed) - self.lids
        if too_many <= 0:
            return None
        if too_many == 1 and self.lids in closed:  # a whole tower, and a single stuck switch elsewhere
            return Symptom.STUCK if closed[peg] == 1 else None
        return Symptom.SATURATED if closed[peg] == SWITCHES else None

    def impossible(self, resting: Sequence[float]) -> str | None:
        closed = sum(round(level).bit_count() for level in resting)
        if closed > self.lids:
            return (
                f"{closed} switches are closed, but there are only {self.lids} lids. Take the lids off: "
                "if any stay closed, look for a short or a loose magnet. If none do, a magnet closes two levels."
            )
        for name, level in zip(PEG_NAMES, resting, strict=False):
            if round(level) not in PILES:
                return f"Peg {name} has a closed switch above an open one. {self.cures[Symptom.STUCK]}"
        return None
