"""Decides which account the referee is told, and turns a change of mind into an update."""

from collections.abc import Sequence

from msgspec.structs import replace

from exhibit.puzzle.positions import in_order
from exhibit.tracking.history import EMPTY, MOST_UNDONE, Stacks, Update

from .account import Account, Event

PLAUSIBLE = 2.0  # an account this close to the best can veto a foul, and is not taken back once told
MOST_FRESH_STEPS = 5  # a position, and the two moves that confirm it


class Publisher:
    def __init__(self) -> None:
        self.story: tuple[Event, ...] = ()
        """The latest steps told: those that can still be taken back."""

        self.stacks: Stacks = EMPTY
        self.sure = False
        self._is_muddled = False  # hurried play has looked like more than plain moves, and is still going on

    def favourite(self, accounts: Sequence[Account]) -> Account:
        """The cheapest, unless one that is nearly as cheap needs nothing to be taken back."""
        told = self.story
        return next((each for each in _plausible(accounts) if each.story[: len(told)] == told), accounts[0])

    def is_disputed(self, account: Account, accounts: Sequence[Account]) -> bool:
        """Whether it holds an untold foul or guess that a plausible rival lacks."""
        return any(
            _outline(event) not in map(_outline, reversed(rival.story))
            for event in account.story[self._shared_with(account) :]
            if event.needs_agreement
            for rival in _plausible(accounts)
        )

    def tell(
        self, account: Account, accounts: Sequence[Account], sure: bool, hurried: bool, now: float
    ) -> Update | None:
        """Steps that rest on poor evidence are told as unsure, so that they sound no buzzer and win no prize."""
        self._is_muddled = self._is_muddled and hurried
        if account.story == self.story:
            return self.tell_only(sure and not self._is_muddled)
        kept = self._shared_with(account)
        news, undone = account.story[kept:], len(self.story) - kept
        has_foul = any(event.needs_agreement for event in news)
        if hurried and (has_foul or undone or any(len(event.step.pile) != 1 for event in news)):
            self._is_muddled = True
        is_late = not self.sure and (has_foul or len(news) > MOST_FRESH_STEPS)
        is_poor_win = _completes_a_tower(account) and (len(news) > 2 or _has_a_rival_mid_game(accounts))
        self.story, self.stacks = account.story, account.stacks
        self.sure = sure and not (self._is_muddled or is_late or is_poor_win)
        return Update(undone, tuple(event.step._replace(decided=now) for event in news), self.sure)

    def tell_only(self, sure: bool) -> Update | None:
        """Whether the tracker is sure, if that is news."""
        changed, self.sure = sure != self.sure, sure
        return Update(0, (), sure) if changed else None

    def trim(self, accounts: Sequence[Account]) -> list[Account]:
        """Keeps memory flat: the oldest steps become final. Returns the accounts that agree with them."""
        count = len(self.story) - MOST_UNDONE // 2
        final, self.story = self.story[:count], self.story[count:]
        return [replace(each, story=each.story[count:]) for each in accounts if each.story[:count] == final]

    def _shared_with(self, account: Account) -> int:
        length = min(len(self.story), len(account.story))
        while self.story[:length] != account.story[:length]:
            length -= 1
        return length


def _plausible(accounts: Sequence[Account]) -> list[Account]:
    return [account for account in accounts if account.cost < PLAUSIBLE]


def _outline(event: Event) -> object:
    """Rivals may mix up lids of like weight and still agree that there was a foul, of the same kind, just then."""
    step = event.step
    piles = [in_order(stack) for stack in step.stacks] if step.pile else step.stacks
    return event.needs_agreement, step.peg, step.happened, len(step.pile), piles


def _completes_a_tower(account: Account) -> bool:
    return account.last_step.kind == "place" and account.stacks.count(()) == 2


def _has_a_rival_mid_game(accounts: Sequence[Account]) -> bool:
    """As when the tower found at switch-on may have had one more lid, which has yet to move."""
    return any(rival.stacks.count(()) < 2 for rival in _plausible(accounts))
