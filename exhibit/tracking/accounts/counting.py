"""Explanations for a sensor that only counts: which lids landed must come from the story so far."""

from collections.abc import Iterable, Sequence
from math import inf

from exhibit.puzzle.positions import in_order
from exhibit.tracking.history import EMPTY, Stack, Stacks, only_on, ordered, replaced, tower_of
from exhibit.tracking.readings.sensors.model import Change

from . import costs
from .account import LOST, Account
from .explanations import Accounts, Explainer, building_cost, has_paused
from .learning import Learner


class Counting(Explainer):
    learner = Learner
    poor_start = LOST  # a few steps that add up prove little, when every lid weighs the same

    def towers(self) -> Iterable[Stack]:
        return [tower_of(count) for count in range(1, self._model.lids + 1)]

    def can_tell_apart(self, stacks: Stacks, others: Stacks) -> bool:
        """A counter's numbers for a tower are arbitrary, so other numbers make no rival."""
        return list(map(len, stacks)) != list(map(len, others))

    def tower_built_by(self, steps: Sequence[Change], weights: Sequence[float]) -> Stack:
        """Any lids at all would have made the same steps."""
        return ()

    def _landings(self, account: Account, change: Change) -> Accounts:
        if account.is_rebuilding or not account.lids:  # the zero that was learnt may be a rival's, with a lid too many
            change = change._replace(zero=change.load - account.measured(change) - account.load(change.peg))
        for count in range(1, len(account.off_pegs) + 1):
            misfit = self._misfit(account, change, count)
            if misfit < inf:
                for placed in self._ways(account, change, count):
                    pile = placed.stacks[change.peg][-count:]
                    yield from self._landed(account, change, pile, misfit, iter([placed]))

    def _ways(self, account: Account, change: Change, count: int) -> Accounts:
        hands = [ordered(hand) for hand in account.hands if len(hand) == count]
        if hands:
            return self._from_hands(account, change, hands)
        spares = tuple(lid for lid in reversed(account.off_pegs) if lid not in account.held)
        if self._is_building(account, change.peg, account.off_pegs[:count]):
            return self._from_the_table(account.empty_handed(), change, count)
        return self._out_of_place(account, change, ordered((ordered(account.held) + spares)[:count]), assumed=True)

    def _from_hands(self, account: Account, change: Change, hands: list[Stack]) -> Accounts:
        if len(hands[0]) == 1:
            yield from self._next_in_the_tower(account, change)  # first, so that it wins a tie
        account = account.charged(self._tidying_dropped(account, change.peg))
        for pile in hands:
            yield from self._from_a_hand(account, change, pile, assumed=len(account.hands) > 1)

    def _next_in_the_tower(self, account: Account, change: Change) -> Accounts:
        """Somebody who has taken lids off one by one is putting them back, whichever was lifted first."""
        peg, tower = change.peg, account.stacks[change.peg]
        if not tower or not only_on(account.stacks, peg):
            return
        lid = tower[-1] - 1
        is_resizing = account.last_step.peg == peg
        if lid in account.held and (is_resizing or self._is_tidying(account, peg, (lid,))):
            yield self.place(account, change, (lid,), assumed=account.hands != ((lid,),))
        elif lid in account.off_pegs and (is_resizing or self._is_tidying_after_a_pause(account, change, lid)):
            yield self.place(account.empty_handed(), change, (lid,), assumed=True)

    def _is_tidying_after_a_pause(self, account: Account, change: Change, lid: int) -> bool:
        """Until then, the lid just lifted from another peg is far likelier than one from the table."""
        return has_paused(account, change) and self._is_tidying(account, change.peg, (lid,))

    def _tidying_dropped(self, account: Account, peg: int) -> float:
        last = account.last_step
        if last.kind != "place" or last.peg is None or last.peg == peg or not only_on(account.stacks, last.peg):
            return 0
        tower = account.stacks[last.peg]
        return costs.TIDYING_DROPPED if len(tower) > 1 and tower[-1] == tower[-2] - 1 else 0

    def _from_the_table(self, account: Account, change: Change, count: int) -> Accounts:
        """Lids are taken to go on in order, for nothing can show that they did not."""
        peg, stack = change.peg, account.stacks[change.peg]
        smaller = tuple(lid for lid in account.off_pegs if stack and lid < stack[-1])
        if len(smaller) >= count:
            pile = smaller[:count]
        elif stack and in_order(stack):  # no smaller numbers are free, so the whole tower gets new ones
            grown = account.jump(replaced(EMPTY, peg, tower_of(len(stack) + count)), change.happened, assumed=True)
            yield grown.charged(building_cost(account, change, tower_of(count)))
            return
        else:
            pile = account.off_pegs[-count:]
        yield self.place(account, change, pile, assumed=True).charged(building_cost(account, change, pile))
