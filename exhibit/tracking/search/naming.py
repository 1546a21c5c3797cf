"""Names the lids that leave and land: by their weight if the sensor weighs them, or else by the path so far."""

from collections.abc import Iterable
from math import copysign, inf

from msgspec.structs import replace

from exhibit.puzzle.positions import in_order
from exhibit.tracking.history import EMPTY, MIN_LIDS, Stack, only_on, ordered, piles_of, replaced, tower_of
from exhibit.tracking.sensors.model import Change

from . import costs
from .expansion import SAME_LOAD, Children, Expander, building_cost, has_paused
from .hypothesis import Hypothesis

MAX_STEP_ERROR = 0.1  # a share of the step, which no gain is out by
BELIEVED = 1.0  # a hypothesis this close to the best; a mere rival may not excuse itself
MAX_CHANGE = 1.5  # times the zero's usual error, so about 5 g: a washer lost, or a lid swapped for one like it


class Weighing(Expander):
    def _lifts(self, parent: Hypothesis, change: Change) -> Children:
        yield from super()._lifts(parent, change)
        for jumbled in _jumbled(parent, change):
            fit = jumbled.fit_cost(self._model, change, -jumbled.weight(jumbled.stacks[change.peg][-1:]))
            if fit < costs.CLEAN_FIT:
                yield from self._lift(jumbled, change, 1, fit)
        for lid in parent.stacks[change.peg][-1:]:
            for reweighed in self._changed_lid(parent, change, lid):
                yield from self._lift(reweighed, change, 1, costs.CLEAN_FIT)

    def _landings(self, parent: Hypothesis, change: Change) -> Children:
        for placed in self._weighed_landings(parent, change):
            yield placed.charged(costs.LEFT_BEHIND if _rebuilds_without_a_lid(parent, placed) else 0)
            if placed.path[-1].may_buzz:
                for ordering in _jumbled(parent, change):
                    yield from self._weighed_landings(ordering, change)
        # A zero that is out by a lid's weight looks like that lid, until the tower is rebuilt without it.
        if parent.cost < BELIEVED and _has_only_an_unproven_lid(parent):
            cleared = replace(parent.jump(EMPTY, change.happened, hands=parent.hands), unproven=())
            yield from (
                each for each in self._weighed_landings(cleared, change) if _rebuilds_without_a_lid(parent, each)
            )

    def _weighed_landings(self, parent: Hypothesis, change: Change) -> Children:
        residual = parent.residual(change)
        for pile, weight in piles_of(parent.off_pegs, parent.weights):
            is_near = abs(weight - residual) < self._model.lightest + MAX_STEP_ERROR * weight  # a quick first look
            if is_near and (fit := parent.fit_cost(self._model, change, weight)) < inf:
                yield from self._landed(parent, change, pile, fit, self._ways(parent, change, pile))
        for lid in _expected_lids(parent, change.peg):
            for reweighed in self._changed_lid(parent, change, lid):
                ways = self._ways(reweighed, change, (lid,))
                yield from self._landed(reweighed, change, (lid,), costs.CLEAN_FIT, ways)

    def _changed_lid(self, parent: Hypothesis, change: Change, lid: int) -> Children:
        """The lid weighs what was just measured, and will from now on."""
        residual = parent.residual(change)
        weight, calibrated = abs(residual), self._model.weights[lid - 1]
        size = abs(weight - calibrated) / (MAX_CHANGE * self._model.zero_error)
        if weight < SAME_LOAD * self._model.lightest or size > 1:
            return
        # If the step fits a lid in hand, or the old weight of another that changed, two have more likely been mixed up.
        old = set(self._model.weights) - {calibrated, *parent.weights}
        suspects = old | {parent.weights[each - 1] for each in (lid, *parent.held)}
        if all(parent.fit_cost(self._model, change, copysign(each, residual)) > costs.CLEAN_FIT for each in suspects):
            reweighed = replace(parent, weights=replaced(parent.weights, lid - 1, weight))
            yield reweighed.doubted().charged(costs.CHANGED_LID - costs.CLEAN_FIT + size)

    def _ways(self, parent: Hypothesis, change: Change, pile: Stack) -> Children:
        if pile in map(ordered, parent.hands):
            return self._from_a_hand(parent, change, pile, assumed=False)
        if self._is_building(parent, change.peg, pile):
            return self._from_the_table(parent, change, pile)
        return self._out_of_place(parent, change, pile, assumed=len(pile) > 1)

    def _from_the_table(self, parent: Hypothesis, change: Change, pile: Stack) -> Children:
        cost = building_cost(parent, change, pile)
        if not in_order(parent.stacks[change.peg][-1:] + pile):
            # Disorder is harder to believe where the lid beneath was only guessed from a pile's weight.
            cost += costs.LARGER_ON_SMALLER * (2 if len(parent.last_step.pile) > 1 else 1)
        goes_underneath = not any(parent.stacks) and parent.hands and pile[-1] > max(parent.held)
        if not goes_underneath:
            parent = parent.empty_handed()
        if len(pile) > 1:
            parent = replace(parent, unproven=parent.unproven + pile)
        yield self.place(parent, change, pile, assumed=len(pile) > 1).charged(cost)


def _jumbled(parent: Hypothesis, change: Change) -> Children:
    """A pile that was only weighed whole is taken to be in order, but any of its lids may be on top."""
    stack = parent.stacks[change.peg]
    if set(stack) <= set(parent.unproven):
        for lid in stack[:-1]:
            stacks = replaced(parent.stacks, change.peg, (*(each for each in stack if each != lid), lid))
            jumbled = parent.jump(stacks, change.happened - 1, hands=parent.hands)
            yield (
                jumbled.charged(costs.JUMBLED_PILE)
                if parent.is_guess
                else jumbled.doubted().charged(costs.JUMBLED_TOWER)
            )


def _expected_lids(parent: Hypothesis, peg: int) -> Iterable[int]:
    """The lids that are likely to land here: one in hand, or the next of a tower that is being built."""
    if parent.hands and any(parent.stacks):
        return [hand[0] for hand in parent.hands if len(hand) == 1]
    if not only_on(parent.stacks, peg):
        return ()
    stack = parent.stacks[peg]
    return [lid for lid in parent.off_pegs if not stack or lid == stack[-1] - 1]


def _has_only_an_unproven_lid(parent: Hypothesis) -> bool:
    pile = sum(parent.stacks, ())
    return len(pile) == 1 and pile[0] in parent.unproven


def _rebuilds_without_a_lid(parent: Hypothesis, child: Hypothesis) -> bool:
    """Whether a new tower's base lands while a lid that has never moved is left alone on a peg."""
    last, pile = parent.last_step, child.last_step.pile
    is_a_move = last.pile == pile and last.peg is not None and bool(parent.stacks[last.peg])
    return _has_only_an_unproven_lid(parent) and len(pile) == 1 and pile[0] >= MIN_LIDS and not is_a_move


class Counting(Expander):
    def _landings(self, parent: Hypothesis, change: Change) -> Children:
        if parent.is_rebuilding or not parent.lids:  # the learnt zero may be a rival's, with a lid too many
            change = change._replace(zero=change.load - parent.residual(change) - parent.load(change.peg))
        for count in range(1, len(parent.off_pegs) + 1):
            fit = parent.fit_cost(self._model, change, count)
            if fit < inf:
                for placed in self._ways(parent, change, count):
                    pile = placed.stacks[change.peg][-count:]
                    yield from self._landed(parent, change, pile, fit, iter([placed]))

    def _ways(self, parent: Hypothesis, change: Change, count: int) -> Children:
        hands = [ordered(hand) for hand in parent.hands if len(hand) == count]
        if hands:
            return self._from_hands(parent, change, hands)
        if self._is_building(parent, change.peg, parent.off_pegs[:count]):
            return self._from_the_table(parent.empty_handed(), change, count)
        spares = tuple(lid for lid in reversed(parent.off_pegs) if lid not in parent.held)
        likeliest_first = ordered(parent.held) + spares
        return self._out_of_place(parent, change, ordered(likeliest_first[:count]), assumed=True)

    def _from_hands(self, parent: Hypothesis, change: Change, hands: list[Stack]) -> Children:
        if len(hands[0]) == 1:
            yield from self._next_in_the_tower(parent, change)  # first, so that it wins a tie
            yield from self._jumbled_from_the_start(parent, change, hands[0][0])
        parent = parent.charged(_tidying_dropped_cost(parent, change.peg))
        for pile in hands:
            yield from self._from_a_hand(parent, change, pile, assumed=len(parent.hands) > 1)

    def _next_in_the_tower(self, parent: Hypothesis, change: Change) -> Children:
        """Somebody who has taken lids off one by one is putting them back, whichever was lifted first."""
        peg, tower = change.peg, parent.stacks[change.peg]
        if not tower or not only_on(parent.stacks, peg):
            return
        lid = tower[-1] - 1
        is_resizing, is_tidying = parent.last_step.peg == peg, self._is_tidying(parent, peg, (lid,))
        if lid in parent.held and (is_resizing or is_tidying):
            yield self.place(parent, change, (lid,), assumed=parent.hands != ((lid,),))
        # Until a pause, the lid just lifted from another peg is far likelier than one from the table.
        elif lid in parent.off_pegs and (is_resizing or (is_tidying and has_paused(parent, change))):
            yield self.place(parent.empty_handed(), change, (lid,), assumed=True)

    def _jumbled_from_the_start(self, parent: Hypothesis, change: Change, lid: int) -> Children:
        """A guess takes each pile to be in order. If one was not, what looks like a foul is a legal move."""
        stack = parent.stacks[change.peg]
        if parent.is_guess and stack and lid > stack[-1] and not _was_seen_smaller(parent, stack[-1], lid):
            stacks = replaced(parent.stacks, change.peg, ordered((*stack, lid)))
            renamed = parent.jump(stacks, change.happened, hands=parent.hands[1:])
            yield replace(renamed, blind_at=change.happened).charged(costs.JUMBLED_GUESS)

    def _from_the_table(self, parent: Hypothesis, change: Change, count: int) -> Children:
        """Lids are taken to go on in order, for nothing can show that they did not."""
        peg, stack = change.peg, parent.stacks[change.peg]
        smaller = tuple(lid for lid in parent.off_pegs if stack and lid < stack[-1])
        if len(smaller) >= count:
            pile = smaller[:count]
        elif stack and in_order(stack):  # no smaller numbers are free, so the whole tower gets new ones
            grown = parent.jump(replaced(EMPTY, peg, tower_of(len(stack) + count)), change.happened)
            yield grown.charged(building_cost(parent, change, tower_of(count)))
            return
        else:
            pile = parent.off_pegs[-count:]
        yield self.place(parent, change, pile, assumed=True).charged(building_cost(parent, change, pile))


def _tidying_dropped_cost(parent: Hypothesis, peg: int) -> float:
    last = parent.last_step
    if last.kind != "place" or last.peg is None or last.peg == peg or not only_on(parent.stacks, last.peg):
        return 0
    tower = parent.stacks[last.peg]
    return costs.TIDYING_DROPPED if len(tower) > 1 and tower[-1] == tower[-2] - 1 else 0


def _was_seen_smaller(parent: Hypothesis, small: int, large: int) -> bool:
    """Whether the `small` lid has landed on the `large` one since the guess was made."""
    steps = [event.step for event in parent.path if event.step.happened > parent.blind_at]
    return any(step.stacks[step.peg or 0][-2:] == (large, small) for step in steps if step.kind == "place")
