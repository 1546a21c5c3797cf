"""Expands a hypothesis: each way to explain a change in one peg's load generates a child, and charges it a cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from math import inf, log1p

from msgspec.structs import replace

from exhibit.puzzle.positions import in_order
from exhibit.tracking.history import BOTH_HANDS_SECONDS, Landing, Rules, Stack, only_on, ordered, replaced, tower_of
from exhibit.tracking.report import Cause
from exhibit.tracking.sensors.model import Change, SensorModel

from . import costs
from .hypothesis import LOST, Hypothesis

BLIP_SECONDS = 0.2  # nobody lifts a lid and puts it back as fast as this
SHOVE_SECONDS = 0.5  # a peg can feel a shove on its neighbour for this long, and few lids stay so briefly
RINGING_SECONDS = 1.0  # a dropped lid shakes every peg for less than this
CARRY_SECONDS = 0.8  # the usual time from a lift to its landing
PAUSE_SECONDS = 4.0  # long enough to put a lid down on the table, or to sort a pile
REBUILDING_SECONDS = 5.0  # lids that go on further apart than this are not one rebuild
SAME_LOAD = 1 / 3  # of the lightest lid: two loads this close are one thing
MAX_JUMP = 3  # times the lightest lid: a larger jump in a zero is more likely lids that have been lost track of

Children = Iterator[Hypothesis]


class Expander(ABC):
    """What weighing and counting have in common. They differ in how they name the lids that land."""

    def __init__(self, model: SensorModel, rules: Rules) -> None:
        self._model, self._rules = model, rules

    @abstractmethod
    def _landings(self, parent: Hypothesis, change: Change) -> Children:
        """Each way in which lids might have landed."""

    def expand(self, parent: Hypothesis, change: Change) -> Children:
        residual = parent.residual(change)
        if change.again and not residual:
            yield parent
            return
        for unmoved in self.nothing(parent, change):
            yield unmoved
            if unmoved.cost < parent.cost + costs.GOOD_FIT:
                return
        yield from self.finger(parent, change)
        if self._model.drifts:
            yield from self._zero_jumps(parent, change)
            yield from self._zero_jumps_back(parent, change)
        if residual < 0 and not change.again:
            yield from self._lifts(parent, dated(parent, change))
        # A load that has kept still may yet be a landing, if the lift that explains it has only now been seen.
        if residual > 0 and (not change.again or parent.last_step.happened >= change.happened):
            yield from self._landings(parent, change if change.again else dated(parent, change))
            yield from self._falls_back(parent, change)

    def place(self, parent: Hypothesis, change: Change, pile: Stack, assumed: bool) -> Hypothesis:
        """Land these lids. A foul is dated when it could first be seen, so that its buzz is not too late to sound."""
        landing = Landing(parent.stacks, change.peg, ordered(pile), parent.held)
        is_second_hand = parent.path[-1].may_buzz and pile in parent.hands
        if not (self._rules.is_foul(landing) or is_second_hand):
            return parent.place(change.peg, pile, change.happened, assumed, change.span)
        when = max(change.happened, change.span.end - CARRY_SECONDS)
        return parent.place(change.peg, pile, when, assumed, change.span).as_a_foul()

    def was_only_shaken(self, parent: Hypothesis, change: Change) -> bool:
        """Whether a counter's peg reads as before, too soon for the parent's unseen step on it to have been undone."""
        start, end = change.unread[change.peg]
        is_as_before = abs(change.step) < self._model.half_a_lid and not self._model.weighs
        return is_as_before and end - start < RINGING_SECONDS and bool(parent.unseen[change.peg])

    # No lid has moved

    def nothing(self, parent: Hypothesis, change: Change) -> Children:
        cost = parent.fit_cost(self._model, change, 0)
        if cost < inf:
            yield parent.explained(change, Cause.NOTHING).charged(cost)

    def finger(self, parent: Hypothesis, change: Change) -> Children:
        force, before = parent.residual(change), parent.fingers[change.peg]
        if change.again:
            cost = self._model.steady_finger
        elif before and abs(change.step) < SAME_LOAD * self._model.lightest:
            cost = 0  # a finger that is there already has shifted a little
        elif abs(before) > self._model.half_a_lid and change.step < self._model.max_lids_load:
            cost = costs.FINGER  # or a lot, which says nothing about the lids under it
        elif change.hand_beside and abs(force) < (1 - SAME_LOAD) * self._model.lightest:
            cost = costs.CROSS_TALK
        else:
            # A heavy finger trembles more than a light one, so is less likely to pass for a lid.
            size = abs(force) / self._model.lightest
            busy = costs.BUSY_HAND if 0 < len(parent.hands) < 3 and any(parent.stacks) else 0
            cost = costs.FINGER + log1p(size) + (costs.PULLING if force < 0 else busy) * min(size, 1)
        yield parent.explained(change, Cause.FINGER).charged(cost)

    def _zero_jumps(self, parent: Hypothesis, change: Change) -> Children:
        """A load that keeps still, and is no lid, is the sensor's new zero."""
        if not change.again:
            return
        jump = parent.residual(change)
        child = parent.explained(change, Cause.NOTHING)
        lid_like = min(max(2 * abs(jump) / self._model.lightest - 1, 0), 1)  # from 0 at half a lid to 1 at a whole one
        if lid_like > 0.5:
            child = replace(child, jumps=replaced(parent.jumps, change.peg, jump)).doubted()
        cost = costs.ZERO_SHIFT + (costs.ZERO_JUMP - costs.ZERO_SHIFT) * lid_like
        if abs(jump) > self._model.max_lids_load:
            child, cost = replace(child, blind_at=parent.blind_at), costs.OBJECT_LEFT  # it can't be lids in disguise
        elif abs(jump) > MAX_JUMP * self._model.lightest:
            child = replace(child, doubt=LOST)
        elif not self._model.weighs and jump < 0 and abs(change.load - parent.load(change.peg)) < SAME_LOAD:
            cost = costs.ZERO_SHIFT  # it reads as calibrated again, so a lid had passed for creep
        yield child.charged(cost)

    def _zero_jumps_back(self, parent: Hypothesis, change: Change) -> Children:
        """Whatever was left on the peg is taken off again."""
        jump = parent.jumps[change.peg]
        if self._model.weighs and jump and parent.fit_cost(self._model, change, -jump) < costs.CLEAN_FIT:
            others = replaced(parent.jumps, change.peg, 0)
            child = replace(parent, jumps=others, doubt=parent.doubt if any(others) else 0)
            yield child.explained(change, Cause.NOTHING).charged(costs.ZERO_SHIFT)

    # Lids leave

    def _lifts(self, parent: Hypothesis, change: Change) -> Children:
        stack = parent.stacks[change.peg]
        for count in range(1, len(stack) + 1):
            fit = parent.fit_cost(self._model, change, -parent.weight(stack[-count:]))
            if fit < inf:
                yield from self._lift(parent, change, count, fit)

    def _lift(self, parent: Hypothesis, change: Change, count: int, fit: float) -> Children:
        cost = lift_cost(count) + self._blip_cost(parent, change, "place")
        for ready in _freeing_a_hand(parent, change):
            lifted = ready.lift(change.peg, count, change.happened, change.span)
            yield confirmed(lifted.explained(change, Cause.LIFT, lifted.last_step.pile), fit).charged(cost)

    # Lids land

    def _landed(self, parent: Hypothesis, change: Change, pile: Stack, fit: float, ways: Children) -> Children:
        """Charge for the fit of the step, in each of the `ways` that these lids might have come."""
        blip = self._blip_cost(parent, change, "lift")
        for placed in ways:
            yield confirmed(placed.explained(change, Cause.LANDING, pile), fit).charged(blip)

    def _falls_back(self, parent: Hypothesis, change: Change) -> Children:
        """The lower of two lids that have just left this peg had only clung to the other."""
        last = parent.last_step
        if (last.kind, last.peg, len(last.pile)) == ("lift", change.peg, 2) and last.pile in parent.hands:
            pile = last.pile[:1]
            fit = parent.fit_cost(self._model, change, parent.weight(pile))
            placed = parent.place(change.peg, pile, change.happened, assumed=False)
            yield confirmed(placed.explained(change, Cause.LANDING, pile), fit)

    def _from_a_hand(self, parent: Hypothesis, change: Change, pile: Stack, assumed: bool) -> Children:
        carried = [ordered(hand) for hand in parent.hands]
        if pile != carried[0]:
            is_tidying = pile > carried[0] and self._is_tidying(parent, change.peg, pile)
            parent = parent.charged(costs.OUT_OF_TURN_TIDYING if is_tidying else costs.OUT_OF_TURN)
        lifted = parent.hands[carried.index(pile)]
        # No sensor can tell whether a jumbled pile was sorted on its way, so both are kept.
        likelier = pile if has_paused(parent, change) else lifted
        for order in dict.fromkeys((pile, lifted)):
            cost = disorder_cost(parent, change.peg, order[:1]) + (0 if order == likelier else costs.OTHER_ORDER)
            yield self.place(parent, change, order, assumed or lifted != pile).charged(cost)

    def _out_of_place(self, parent: Hypothesis, change: Change, pile: Stack, assumed: bool) -> Children:
        """In the middle of a game, lids land that were not carried as they are."""
        placed = parent.place(change.peg, pile, change.happened, assumed, change.span)
        if set(pile) <= set(parent.held):
            yield placed.as_a_foul().charged(costs.REGROUPED + disorder_cost(parent, change.peg, pile))
        elif not parent.is_guess:
            cost = costs.EXTRA_LID + costs.TOGETHER * (len(pile) - 1) + disorder_cost(parent, change.peg, pile)
            yield replace(placed.as_a_foul(is_spare=True), unproven=placed.unproven + pile).charged(cost)
        elif self._model.weighs:  # it may have been in a hand since before the guess. A counter must guess afresh
            yield parent.jump(placed.stacks, change.happened, hands=parent.hands).charged(costs.BUILDING)

    def _is_building(self, parent: Hypothesis, peg: int, pile: Stack) -> bool:
        """Whether a lid from the table is expected: where the only tower stands, or as the lids are being put back."""
        if only_on(parent.stacks, peg):
            return True
        return not parent.stacks[peg] and not parent.hands and self._is_tidying(parent, peg, pile)

    def _is_tidying(self, parent: Hypothesis, peg: int, pile: Stack) -> bool:
        return self._rules.is_tidying(Landing(parent.stacks, peg, pile, parent.held))

    def _blip_cost(self, parent: Hypothesis, change: Change, opposite: str) -> float:
        """The cost of a step that is too quick for hands: it undoes an `opposite` one, or ends the carry of a pile."""
        last = parent.last_step
        seconds = SHOVE_SECONDS if change.hand_beside and last.peg == change.peg else BLIP_SECONDS
        follows = last.kind == opposite and (last.peg == change.peg or (opposite == "lift" and len(last.pile) > 1))
        is_too_quick = follows and not has_paused(parent, change, seconds)
        return costs.BLIP if is_too_quick or self.was_only_shaken(parent, change) else 0


def lift_cost(count: int) -> float:
    return costs.LIFT + (costs.TOGETHER if count > 1 else 0)


def building_cost(parent: Hypothesis, change: Change, pile: Stack) -> float:
    """The cost of lids coming from the table to a tower that is being built."""
    stack = parent.stacks[change.peg]
    follows_on = parent.is_rebuilding and not has_paused(parent, change, REBUILDING_SECONDS)
    if not any(parent.stacks):
        cost = costs.FIRST_LID
    elif follows_on and stack and len(pile) == 1 and pile[0] <= stack[-1]:
        cost = costs.REBUILDING
    else:
        cost = costs.BUILDING
    if len(pile) > 1:
        cost += costs.TOGETHER + tower_cost(pile, len(parent.weights))
    if stack and pile[0] < stack[-1] - 1:
        cost += costs.LID_SKIPPED
    return cost


def tower_cost(pile: Stack, board_lids: int) -> float:
    """The cost of a game having these lids. Most have neighbouring sizes: the smallest few, or the largest three."""
    if pile[0] - pile[-1] >= len(pile):
        return costs.LID_SKIPPED
    return 0 if pile in (tower_of(len(pile)), tower_of(board_lids)[:3]) else costs.WITHOUT_SMALLEST


def disorder_cost(parent: Hypothesis, peg: int, pile: Stack) -> float:
    return 0 if in_order(parent.stacks[peg][-1:] + pile) else costs.LARGER_ON_SMALLER


def dated(parent: Hypothesis, change: Change) -> Change:
    """The change, put one carry after the last step if a hand has hidden its moment since before then."""
    last = parent.last_step.happened
    return change if change.happened > last else change._replace(happened=min(last + CARRY_SECONDS, change.span.end))


def confirmed(child: Hypothesis, fit: float) -> Hypothesis:
    """Charge for a step's fit. One that fits well, and breaks no rule, takes away doubt: most of it, in a rebuild."""
    if child.doubt and child.lids > 1 and child.is_rebuilding:
        child = replace(child, doubt=child.doubt // 4)
    elif child.doubt and fit < costs.CLEAN_FIT and not child.path[-1].may_buzz:
        child = replace(child, doubt=child.doubt - 1)
    return child.charged(fit)


def has_paused(parent: Hypothesis, change: Change, seconds: float = PAUSE_SECONDS) -> bool:
    return change.happened - parent.last_step.happened > seconds


def set_aside(parent: Hypothesis, change: Change) -> Hypothesis:
    """The parent, with the lids in hand put on the table before this lift."""
    time_needed = BOTH_HANDS_SECONDS if parent.last_step.peg == change.peg else PAUSE_SECONDS
    if _holds_only_spares(parent):
        cost = 0.0
    elif _is_in_play(parent, change):
        cost = costs.LEFT_OUT if has_paused(parent, change) else costs.SET_ASIDE_IN_PLAY
    elif has_paused(parent, change, time_needed) or len(parent.hands) > 1:  # nobody has three hands
        cost = 0.0
    else:
        cost = costs.SET_ASIDE
    return parent.empty_handed().charged(cost)


def _freeing_a_hand(parent: Hypothesis, change: Change) -> Children:
    """Before another lift, the lids already off are either still in a hand or have been put on the table."""
    if not parent.hands:
        yield parent
        return
    cost = costs.SECOND_HAND * len(parent.hands)
    if parent.last_step.kind == "place":
        cost += costs.PASSED_OVER
    if change.hand_beside:
        cost += costs.THIRD_HAND
    if _is_in_play(parent, change) and has_paused(parent, change):
        cost += costs.LEFT_OUT
    yield parent.charged(cost)
    yield set_aside(parent, change)


def _is_in_play(parent: Hypothesis, change: Change) -> bool:
    """False only for a lone tower that is being made smaller, from the top."""
    is_from_the_top = in_order(parent.stacks[change.peg][-1:] + ordered(parent.held))
    return not (only_on(parent.stacks, change.peg) and is_from_the_top)


def _holds_only_spares(parent: Hypothesis) -> bool:
    """Whether every lid in hand came from the table in mid-game, and so is likely to go back there."""
    is_spare = {event.step.pile: event.is_spare for event in parent.path if event.step.kind == "place"}
    return all(is_spare.get(hand) for hand in parent.hands)
