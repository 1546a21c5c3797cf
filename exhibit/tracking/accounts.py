"""An account is one story of what has happened. Each surprise in it has a cost, and the cheapest is believed."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .history import EMPTY, Stack, Stacks, Step
from .sensors.model import LIDS

ALL_LIDS = tuple(range(LIDS, 0, -1))
MOST_ACCOUNTS = 16
HOPELESS = 13.0  # an account this far behind the best is dropped


class Entry(NamedTuple):
    step: Step
    needs_agreement: bool = False
    from_table: bool = False


class Account(NamedTuple):
    cost: float = 0.0
    stacks: Stacks = EMPTY
    hands: tuple[Stack, ...] = ()
    """The lids being carried, in the order they were lifted. Any other lid that is off the pegs is on the table."""

    strays: tuple[float, ...] = (0.0, 0.0, 0.0)
    """The load on each peg that no lid explains, such as a finger's."""

    story: tuple[Entry, ...] = ()

    @property
    def last_happened(self) -> float:
        return self.story[-1].step.happened if self.story else float("-inf")

    @property
    def off_pegs(self) -> Stack:
        """Largest first."""
        on_pegs = self.stacks[0] + self.stacks[1] + self.stacks[2]
        return tuple([lid for lid in ALL_LIDS if lid not in on_pegs])

    @property
    def holds_only_spares(self) -> bool:
        """Whether all that is in hand had come from the table in mid-game, and so is likely to go back there."""
        landings = {entry.step.lids: entry.from_table for entry in self.story if entry.step.kind == "place"}
        return all(landings.get(hand) for hand in self.hands)

    def lift(self, peg: int, count: int, when: float) -> "Account":
        stack = self.stacks[peg]
        stacks = replaced(self.stacks, peg, stack[:-count])
        # Clearing the pegs piecemeal is tidying up, and says nothing about what will land first.
        hands = () if self.hands and stacks == EMPTY else (*self.hands, stack[-count:])
        return self._tell("lift", peg, stack[-count:], stacks, hands, when, assumed=False, needs_agreement=False)

    def place(self, peg: int, lids: Stack, when: float, assumed: bool = False) -> "Account":
        stacks = replaced(self.stacks, peg, self.stacks[peg] + lids)
        hands = tuple(filter(None, (tuple(lid for lid in hand if lid not in lids) for hand in self.hands)))
        playing = any(self.stacks[1:]) or (peg != 0 and any(self.stacks))
        extra = playing and (len(lids) > 1 or lids not in self.hands)
        foul = bool(hands) or extra or not in_order(stacks[peg][-len(lids) - 1 :])
        from_table = any(self.stacks[1:]) and not self.hands
        return self._tell("place", peg, lids, stacks, hands, when, assumed, foul, from_table)

    def jump(self, stacks: Stacks, when: float, assumed: bool, needs_agreement: bool = False) -> "Account":
        return self._tell("jump", None, (), stacks, (), when, assumed, needs_agreement)

    def charged(self, cost: float) -> "Account":
        return Account(self.cost + cost, self.stacks, self.hands, self.strays, self.story)

    def with_stray(self, peg: int, stray: float, cost: float) -> "Account":
        strays = (*self.strays[:peg], stray, *self.strays[peg + 1 :])
        return Account(self.cost + cost, self.stacks, self.hands, strays, self.story)

    def _tell(
        self,
        kind: Literal["lift", "place", "jump"],
        peg: int | None,
        lids: Stack,
        stacks: Stacks,
        hands: tuple[Stack, ...],
        when: float,
        assumed: bool,
        needs_agreement: bool,
        from_table: bool = False,
    ) -> "Account":
        when = max(when, self.last_happened)
        entry = Entry(Step(kind, peg, lids, stacks, when, when, assumed), needs_agreement, from_table)
        return Account(self.cost, stacks, hands, self.strays, (*self.story, entry))


def replaced(stacks: Stacks, peg: int, stack: Stack) -> Stacks:
    return (*stacks[:peg], stack, *stacks[peg + 1 :])


def ordered(lids: Iterable[int]) -> Stack:
    return tuple(sorted(lids, reverse=True))


def in_order(stack: Stack) -> bool:
    return stack == ordered(stack)


def tower_of(count: int) -> Stack:
    return ALL_LIDS[LIDS - count :]


def shortlist(accounts: Iterable[Account], fade: float = 1.0) -> list[Account]:
    """The best few, cheapest first. Of those that end alike, only the cheapest matters.

    Costs are counted from the best. A `fade` above 1 widens the gaps, so that old doubts die away.
    """
    ranked = sorted(accounts, key=lambda account: account.cost)
    kept: dict[object, Account] = {}
    for account in ranked:
        behind = (account.cost - ranked[0].cost) * fade
        if behind > HOPELESS or len(kept) == MOST_ACCOUNTS:
            break
        ending = (account.stacks, account.hands, tuple([round(stray, 3) for stray in account.strays]))
        if ending not in kept:
            kept[ending] = account.charged(behind - account.cost)
    return list(kept.values())
