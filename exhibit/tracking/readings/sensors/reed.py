"""A ladder of reed switches counts lids: a pile of n closes the lowest n switches, and no others."""

from math import inf

from .model import Change, Model

SWITCHES = 6
HANGING_SECONDS = 0.6  # a lid on its way up or down the peg does not stop for so long
STRAY_SWITCH = 3.0  # the cost of a closed switch above the pile being anything but a lid that has stuck there


def _pile(mask: int) -> int:
    """How many switches are closed, from the bottom up to the first gap."""
    return (~mask & (mask + 1)).bit_length() - 1


class Reed(Model):
    drifts = False
    settle_seconds = 0.105  # a passing magnet can close the switches of a whole pile for a moment
    least_wobble = 0
    zero_error = 0.4

    @staticmethod
    def is_reading(raw: int) -> bool:
        return 0 <= raw < 2**SWITCHES

    def load(self, peg: int, level: float) -> float:
        """Anything above a gap counts as half a lid, which fits both one lid more and none."""
        mask = round(level)
        return _pile(mask) + (0.5 if mask >> _pile(mask) else 0)

    def is_settled(self, level: float, still_for: float) -> bool:
        return still_for >= (HANGING_SECONDS if self.load(0, level) % 1 else self.settle_seconds)

    def misfit(self, change: Change, measured: float, moved: float, was_on: float) -> float:
        uncounted = change.load - (was_on + moved)
        return {0: 0, -0.5: 0, 0.5: STRAY_SWITCH}.get(uncounted, inf)
