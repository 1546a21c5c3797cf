"""What the tracker learns from the steps that it is sure of, and what it shows of its reasoning."""

from collections.abc import Sequence
from math import exp

from exhibit.tracking.readings.sensors.model import Change
from exhibit.tracking.report import Candidate, Cause, Measured

from .account import Account, with_one

TIMES_TO_BE_SURE = 3
MOST_CANDIDATES = 4


class LidWeights:
    """A lid has changed when the same misfit comes back with it, lift after landing."""

    def __init__(self, calibrated: tuple[float, ...]) -> None:
        self.now = self._calibrated = calibrated
        self._last_seen = list(calibrated)
        self._times_seen = [0] * len(calibrated)

    @property
    def changed_lid(self) -> int | None:
        pairs = enumerate(zip(self.now, self._calibrated, strict=True), 1)
        return next((lid for lid, (now, calibrated) in pairs if not self._are_alike(now, calibrated)), None)

    def weigh(self, lid: int, weight: float) -> None:
        index = lid - 1
        is_as_before = self._are_alike(weight, self._last_seen[index])
        self._times_seen[index] = self._times_seen[index] + 1 if is_as_before else 1
        self._last_seen[index] = weight
        if self._times_seen[index] >= TIMES_TO_BE_SURE:
            is_as_calibrated = self._are_alike(weight, self._calibrated[index])
            if is_as_calibrated or not self._are_alike(weight, self.now[index]):
                self.now = with_one(self.now, index, self._calibrated[index] if is_as_calibrated else weight)

    def _are_alike(self, weight: float, other: float) -> bool:
        return abs(weight - other) < 0.05 * other + 0.2 * min(self._calibrated)


def weigh_up(change: Change, considered: Sequence[Account], accounts: Sequence[Account]) -> Measured:
    """The chance of each explanation that was `considered` for a step, going by the `accounts` that now stand."""
    odds: dict[tuple[Cause, tuple[int, ...]], float] = {}
    for account in accounts:
        key = account.reason.cause, account.reason.pile
        odds[key] = odds.get(key, 0) + exp(-account.cost)
    for account in sorted(considered, key=lambda account: account.cost):
        odds.setdefault((account.reason.cause, account.reason.pile), 0)
    total = sum(odds.values())
    candidates = [Candidate(cause, pile, round(share / total, 3)) for (cause, pile), share in odds.items()]
    candidates.sort(key=lambda candidate: -candidate.chance)
    return Measured(change.peg, change.happened, change.step, tuple(candidates[:MOST_CANDIDATES]))
