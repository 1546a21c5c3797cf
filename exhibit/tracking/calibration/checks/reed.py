"""Checks for ladders of reed switches. A reading has a bit for each switch, and n lids close the lowest n."""

from collections.abc import Sequence
from typing import ClassVar

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.readings.sensors.reed import SWITCHES

from .base import Checks, Symptom

PILES = tuple(2**lids - 1 for lids in range(SWITCHES + 1))


class ReedChecks(Checks):
    least_step = 0.5
    most_noise = 0.1
    unseen_lid_cure = "Check the lid's magnet, and that the switch for its level is beside it and wired up."
    cures: ClassVar[dict[Symptom, str]] = {
        Symptom.DEAD: "Check the wires to its switches.",
        Symptom.SATURATED: "Move any loose magnet away, and look for a short across its switches.",
        Symptom.STUCK: "Push its lids right down. If that fails, a switch is stuck or broken: tap it or replace it.",
    }
    fault_seconds = 8  # longer than anybody holds a lid half way down a peg

    @property
    def _lids(self) -> int:
        return len(self.levels[0]) - 1 if self.levels else SWITCHES

    def accept(self) -> list[str]:
        for peg, levels in enumerate(self.levels):
            if wrong := self.wrong_level(peg, levels):
                raise UserError(wrong)
        return []

    def may_be_empty(self, level: float) -> bool:
        return level == 0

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
        too_many = sum(closed) - self._lids
        if too_many <= 0:
            return None
        if too_many == 1 and self._lids in closed:  # a whole tower, and a single stuck switch elsewhere
            return Symptom.STUCK if closed[peg] == 1 else None
        return Symptom.SATURATED if closed[peg] == SWITCHES else None

    def impossible(self, resting: Sequence[float]) -> str | None:
        closed = sum(round(level).bit_count() for level in resting)
        if closed > self._lids:
            return (
                f"{closed} switches are closed, but there are only {self._lids} lids. Take the lids off: "
                "if any stay closed, look for a short or a loose magnet. If none do, a magnet closes two levels."
            )
        for name, level in zip(PEG_NAMES, resting, strict=False):
            if round(level) not in PILES:
                return f"Peg {name} has a closed switch above an open one. {self.cures[Symptom.STUCK]}"
        return None
