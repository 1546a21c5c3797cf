"""Moves that were not seen: under a hand, or in a gap in the readings.

A peg with a hand on it is unknown, so a lid may have left it, or landed on it. A hypothesis that supposes so keeps a
note of the weight, and is borne out or not when the hand lets go.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from math import inf

from msgspec.structs import replace

from exhibit.tracking.history import Span
from exhibit.tracking.readings.pegs import Gauge
from exhibit.tracking.report import Cause
from exhibit.tracking.sensors.model import Change, SensorModel

from . import costs
from .expansion import CARRY_SECONDS, Children, Expander, confirmed, dated, disorder_cost, lift_cost, set_aside
from .hypothesis import NO_LOADS, Event, Explanation, Hypothesis

MAX_HIDDEN_STEPS = 5  # two moves and a lift: more can't be hidden while a third peg comes to rest
MIN_STOP_SECONDS = 0.8  # to put a lid down and lift it again. A jolt hides a peg for less
QUICK_CARRY_SECONDS = 0.6  # until the player has made some
RECENT_CARRIES = 6
SLOW_CARRY = 2.3  # times the player's quicker carries: one with a stop on the way takes longer than this
MAX_SEARCHED = 6  # hypotheses: the search is slow, and the rest are unlikely
MAX_GAP_STEPS = 12  # six moves: with more, nearly any position could be reached
MAX_FOUL_STEPS = 2  # one move. After more, a foul could be made to explain almost any reading
SHORT_GAP = 3.5  # seconds: a longer one has room for more moves, so each is less of a surprise
LONG_GAP = 20.0  # and one longer than this has room for more moves than the readings show
MAX_KNOWN_STEPS = 3  # after more, the position may be clear, but the moves that led to it are not


class HiddenMoves:
    def __init__(self, model: SensorModel, expander: Expander) -> None:
        self._model, self._expander = model, expander

    def expand(self, parent: Hypothesis, change: Change) -> Children:
        """Every way in which one hand might have come to this change by way of the pegs that can't be read."""
        if change.again or abs(parent.residual(change)) < self._model.half_a_lid:
            return
        unknown = self._unknown_pegs(parent, change)
        parent = parent.charged(costs.BLIP if self._expander.was_only_shaken(parent, change) else 0)
        for played in self._play(parent, change, [*unknown, change.peg]) if unknown else ():
            step, is_all_seen = played.last_step, len(played.path) == len(parent.path) + 1
            moved = [played.load(peg) - parent.load(peg) for peg in range(3)]
            if step.peg != change.peg or is_all_seen or any(moved[peg] > 0 for peg in change.emptying):
                continue
            fit = parent.fit_cost(self._model, change, moved[change.peg])
            if not self._model.drifts and moved[change.peg] > len(step.pile) and played.path[-1].may_buzz:
                fit += costs.LARGER_ON_SMALLER  # reeds would have seen the lid beneath land first
            if fit < inf:
                cause = Cause.LIFT if step.kind == "lift" else Cause.LANDING
                unseen = tuple(before + more for before, more in zip(parent.unseen, moved, strict=True))
                child = replace(played, unseen=unseen).explained(change, cause)
                yield confirmed(replace(child, explanation=Explanation(cause, step.pile)), fit)

    def _unknown_pegs(self, parent: Hypothesis, change: Change) -> list[int]:
        """The other pegs that are on the move, or under a finger that has moved since the last step."""
        pressed = parent.pressed_pegs(self._model.half_a_lid)
        moving = [peg for peg in range(3) if change.unread[peg].end == inf]
        shifted = [peg for peg in pressed if change.unread[peg].end > parent.last_step.happened]
        return sorted({*moving, *shifted} - {change.peg})

    def _play(self, parent: Hypothesis, change: Change, pegs: list[int]) -> Children:
        """Each path of a few steps on these pegs, breadth first."""
        frontier: list[Hypothesis] = []
        for peg in pegs:
            if len(parent.hands) <= 1:  # what was never seen is never made into a two-handed foul
                frontier += self._steps(parent, change, peg)
            if parent.hands:
                frontier += self._steps(set_aside(parent, change._replace(peg=peg)), change, peg)
        for _ in range(MAX_HIDDEN_STEPS):
            frontier = [each for each in frontier if each.cost < costs.PRUNE_MARGIN]
            yield from frontier
            frontier = [after for each in frontier for after in self._going_on(each, change, pegs)]

    def _going_on(self, parent: Hypothesis, change: Change, pegs: list[int]) -> Children:
        """A step is never undone by the next, for no sensor could show that. Only the first may lift a pile."""
        for peg in pegs:
            if peg != parent.last_step.peg:
                yield from islice(self._steps(parent, change, peg), 1)

    def _steps(self, parent: Hypothesis, change: Change, peg: int) -> Children:
        """The lids in hand land on this peg. With none in hand, its top lid leaves, or its top two, and so on."""
        change = dated(parent, change)
        if peg != change.peg:
            unread = change.unread[peg]
            span = Span(unread.start, min(unread.end, change.span.end))
            change = change._replace(peg=peg, happened=change.happened - CARRY_SECONDS, span=span)
            parent = parent.charged(costs.UNSEEN if unread.end == inf else costs.UNSEEN_AT_REST)
            if parent.hands and not self._model.weighs:  # no weight will bear out a foul that a counter never saw
                parent = parent.charged(disorder_cost(parent, peg, parent.hands[0]))
        if parent.hands:
            pile = parent.hands[0]
            yield self._expander.place(parent, change, pile, assumed=False).charged(disorder_cost(parent, peg, pile))
        else:
            for count in range(1, len(parent.stacks[peg]) + 1):
                yield parent.lift(peg, count, change.happened, change.span).charged(lift_cost(count))


def last_unseen_stop(path: Sequence[Event], gauges: Sequence[Gauge]) -> float:
    """The end of the latest carry that had time to stop on a third peg, or on any two, which could not be read.

    A lid that lands there and leaves again leaves no trace, so no hypothesis has that move. Returns -inf if none had.
    """
    steps = [event.step for event in path]
    carries = [(lift, landing) for lift, landing in pairwise(steps) if (lift.kind, landing.kind) == ("lift", "place")]
    recent = carries[-RECENT_CARRIES:]
    times = [QUICK_CARRY_SECONDS, *(landing.happened - lift.happened for lift, landing in recent)]
    quick = min(sorted(times)[(len(times) - 1) // 4], *times[-3:])  # the older ones may be a slower player's
    for lift, landing in reversed(recent):
        flight = Span(lift.happened, landing.happened)
        spare = flight.end - flight.start - SLOW_CARRY * quick
        unread = [gauge.unread_seconds(flight) if spare > 0 else 0 for gauge in gauges]
        hidden = max(sorted(unread)[1], *(unread[peg] for peg in {0, 1, 2} - {lift.peg, landing.peg}))
        if hidden > MIN_STOP_SECONDS and spare > unread[landing.peg or 0]:  # which is its slide down
            return flight.end
    return -inf


class Gap:
    """Waits to hear from all three pegs, and then explains them together."""

    def __init__(self, model: SensorModel, expander: Expander, began: float) -> None:
        self._model, self._expander = model, expander
        self._span = Span(began, began)
        self._changes: dict[int, Change] = {}
        self.awaited = {0, 1, 2}  # the pegs that have not rested since they were last lost

    def hear(self, change: Change) -> bool:
        """Take a peg's change. Returns whether all three have now been heard."""
        earlier = self._changes[change.peg].step if change.peg in self._changes else 0
        self._changes[change.peg] = change._replace(step=earlier + change.step, again=False)
        self._span = self._span._replace(end=max(self._span.end, change.span.end))
        self.awaited.discard(change.peg)
        return not self.awaited

    def expand(self, parents: Sequence[Hypothesis]) -> Children:
        began, ended = self._span
        for rank, parent in enumerate(parents):
            changed = {peg for peg in range(3) if self._fit_cost(parent, parent, peg) == inf}
            is_a_guess = parent.is_guess or (bool(changed) and ended - began > LONG_GAP)
            parent = replace(parent, is_guess=is_a_guess, blind_at=ended)
            yield self._no_play(parent, changed)
            if changed and rank < MAX_SEARCHED:
                yield from self._unseen_play(parent, changed)

    def _no_play(self, parent: Hypothesis, changed: set[int]) -> Hypothesis:
        """A peg whose reading has not changed has the lids it had, and on any other there is a finger."""
        for peg, change in self._changes.items():
            explanation = self._expander.finger if peg in changed else self._expander.nothing
            parent = next(explanation(parent, change))
        return replace(parent.doubted().doubted(), is_guess=True) if len(changed) > 1 else parent

    def _unseen_play(self, parent: Hypothesis, changed: set[int]) -> Children:
        """The positions that fit the readings, and that a few moves could have reached."""
        began, ended = self._span
        cost_per_step = max(costs.STEP_IN_A_LONG_GAP, costs.STEP_IN_A_GAP * SHORT_GAP / max(ended - began, SHORT_GAP))
        for steps, child in self._reachable(parent):
            fit = sum(self._fit_cost(parent, child, peg) for peg in range(3))
            if fit == inf or any(child.stacks[peg] != parent.stacks[peg] for peg in {0, 1, 2} - changed):
                continue
            if steps > MAX_KNOWN_STEPS:
                child = replace(child, path=parent.jump(child.stacks, ended).path, is_guess=child.is_scattered)
            child = child.doubted() if fit > costs.CLEAN_FIT else child  # it may only be the best of a bad lot
            yield replace(child, fingers=NO_LOADS, unseen=NO_LOADS).charged(fit + steps * cost_per_step)

    def _reachable(self, parent: Hypothesis) -> Iterator[tuple[int, Hypothesis]]:
        """Each position, with the fewest lifts and landings that reach it."""
        seen = {(parent.stacks, parent.hands)}
        frontier = [parent]
        for steps in range(1, MAX_GAP_STEPS + 1):
            following = [after for each in frontier for after in self._next_steps(each, steps <= MAX_FOUL_STEPS)]
            frontier = []
            for child in following:
                if (child.stacks, child.hands) not in seen:
                    seen.add((child.stacks, child.hands))
                    frontier.append(child)
                    yield steps, child

    def _next_steps(self, parent: Hypothesis, may_foul: bool) -> Children:
        """Lifts are dated early and landings late, so that a gap never shortens anybody's time."""
        began, ended = self._span
        for peg, stack in enumerate(parent.stacks):
            if parent.hands:
                cost = disorder_cost(parent, peg, parent.hands[0])
                if may_foul or not cost:
                    yield self._expander.place(parent, Change(peg, 0, 0, ended), parent.hands[0], True).charged(cost)
            elif stack:
                yield parent.lift(peg, 1, began)

    def _fit_cost(self, parent: Hypothesis, child: Hypothesis, peg: int) -> float:
        return parent.fit_cost(self._model, self._changes[peg], child.load(peg) - parent.load(peg))
