"""Keeps the rival accounts, and extends them with each change in the order that the changes happened."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from exhibit.tracking.readings.sensors.model import Change

from .account import Account, shortlist
from .explanations import Explainer

DISPUTES_FADE = 1.06  # with each change, every rival account falls this many times further behind
MOST_REORDERED = 12


class Explained(NamedTuple):
    when: float
    change: Change
    accounts_before: list[Account]


class Rivals:
    def __init__(self, explainer: Explainer) -> None:
        self.accounts: list[Account] = []
        """Cheapest first. There are none until the pegs have first been seen."""

        self.considered: list[Account] = []
        """All the ways to explain the latest change, hopeless ones too."""

        self._explainer = explainer
        self._recent: deque[Explained] = deque(maxlen=MOST_REORDERED)

    def start_from(self, accounts: Iterable[Account]) -> None:
        self.accounts = shortlist(accounts)
        self._recent.clear()

    def explain(self, when: float, change: Change) -> None:
        """Pegs may settle in another order than things happened, so go back and take the changes in their order."""
        queue = [(when, change)]
        while self._recent and self._recent[-1].when > when and self._recent[-1].change.peg != change.peg:
            later = self._recent.pop()
            self.accounts = later.accounts_before
            queue.insert(1, (later.when, later.change))
        for when, change in queue:
            self._recent.append(Explained(when, change, self.accounts))
            self.considered = [new for account in self.accounts for new in self._explainer.extend(account, change)]
            self.accounts = shortlist(self.considered, 1.0 if change.again else DISPUTES_FADE)
