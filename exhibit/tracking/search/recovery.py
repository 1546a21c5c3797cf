"""Finds the lids with no history to go on: every position that fits the pegs' levels joins the beam."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from math import inf

from msgspec.structs import replace

from exhibit.tracking.history import EMPTY, MIN_LIDS, Stack, Stacks, ordered, piles_of, replaced, tower_of
from exhibit.tracking.readings.pegs import Gauge
from exhibit.tracking.sensors.model import Change, SensorModel

from . import costs
from .expansion import Children, tower_cost
from .hypothesis import LOST, ON_TRIAL, Hypothesis
from .publisher import Publisher

LOOK_AGAIN_SECONDS = 1.0  # levels that have lasted less than this may be a move half made, or a hand
FAIR_FIT = 3.5  # levels that cost less than this are believed at once
ONE_ZERO_OUT = 7.0  # a cost up to this is one peg's zero having moved
MOVED_ZERO = 3.3  # the least cost of a zero that has left its usual range
ZERO_DRIFT, ZERO_DRIFT_SHARE = 0.25, 0.01  # how well a learnt zero is known: of the lightest lid, and of the load
MIN_LEAP = 0.75  # of the lightest lid: a zero that moves so far at once may be hiding one
WORST_EMPTY = 8.0  # however they read, the pegs may be empty: a rebuild must always be possible


class PositionFinder:
    def __init__(self, model: SensorModel, gauges: Sequence[Gauge], publisher: Publisher) -> None:
        self.hint = EMPTY  # where the lids were at switch-off, if that is known
        self._model, self._gauges, self._publisher = model, gauges, publisher
        self._steps: deque[Change] = deque(maxlen=model.lids)
        self._last_look: object = None

    def note(self, change: Change) -> None:
        if abs(change.step) > self._model.half_a_lid:
            self._steps.append(change)

    def look(self, best: Hypothesis | None, weights: tuple[float, ...], now: float) -> list[Hypothesis]:
        """New rivals for the best hypothesis, if there is one. Call it while all three pegs rest."""
        sure, is_pressed = self._publisher.sure, bool(best and best.pressed_pegs(self._model.half_a_lid))
        changed = min(max([gauge.changed for gauge in self._gauges]), now)
        if best and (sure or is_pressed) and now - changed < LOOK_AGAIN_SECONDS:
            return []
        # Looking again finds nothing new, unless the levels have changed or our faith in the best has.
        doubt, is_too_light = (best.doubt, self._is_too_light(best)) if best else (None, False)
        if (changed, sure, doubt, is_too_light) == self._last_look:
            return []
        self._last_look = changed, sure, doubt, is_too_light
        base = Hypothesis(weights, stacks=self._publisher.stacks, path=self._publisher.path)
        is_stuck = is_too_light or (is_pressed and not sure)
        if best is None:
            return [*self._by_levels(base, changed, ONE_ZERO_OUT, may_guess=True), *self._by_hint(base, changed)]
        # To a load cell, nearly any zero that has jumped would look like scattered lids, so only a guess is renewed.
        is_lost = (is_stuck or best.doubt > 0) if best.is_guess else (best.doubt > ON_TRIAL and not self._model.weighs)
        found = list(self._by_levels(base, changed, FAIR_FIT if sure else ONE_ZERO_OUT, is_lost and not sure))
        if sure and not self._model.weighs:  # a counter's numbers for a tower are arbitrary, so others make no rival
            found = [each for each in found if each.heights != base.heights]
        if 0 < best.doubt <= ON_TRIAL:  # a zero may have moved, and a lid or two would fit any level
            found = [each.doubted() if 0 < each.lids < MIN_LIDS else each for each in found]
        found = [each.charged(costs.BESIDE_A_LOST_ONE if is_stuck else self._handicap(each, best)) for each in found]
        return found + list(self._rebuilt(base, changed, best))

    def _handicap(self, found: Hypothesis, best: Hypothesis) -> float:
        """What a position found by its levels costs, beside the best hypothesis so far."""
        if not best.doubt or best.is_rebuilding:
            return costs.MISTAKEN_TOWER
        clears_the_doubt = not self._publisher.sure and found.stacks == best.stacks and not found.doubt
        return costs.BESIDE_A_LOST_ONE if clears_the_doubt or best.doubt > ON_TRIAL else costs.MISTAKEN_TOWER

    def _is_too_light(self, best: Hypothesis) -> bool:
        """Whether some peg reads too low for its lids to be there."""
        if best.is_rebuilding:  # each lid was felt to land, however low the peg reads
            return False
        pegs = zip(self._gauges, map(best.weight, best.stacks), strict=True)
        return any(weight and gauge.load - weight < self._model.min_zero(weight) for gauge, weight in pegs)

    def _rebuilt(self, base: Hypothesis, when: float, best: Hypothesis) -> Children:
        """The tower that the latest steps have put up on one peg, down to lid 1, whatever the beam makes of them."""
        lids = 0
        for change, weight in zip(reversed(self._steps), base.weights, strict=False):
            fit = self._model.fit_cost(change, change.step, weight, change.load - change.step)
            if change.peg != self._steps[-1].peg or fit > costs.CLEAN_FIT * (1 if self._model.weighs else 2):
                break  # the limit is wider for a counter, which has no two lids to mix up
            lids += 1
        # To a counter, any lids would have made those steps. They must be all there are, unless drift fooled a guess.
        are_all = round(sum(gauge.load for gauge in self._gauges)) == lids
        is_proof = lids >= MIN_LIDS and (self._model.weighs or are_all or (self._model.drifts and best.is_guess))
        is_known = best.stacks == base.stacks and best.is_calm and not best.doubt and not best.is_scattered
        if is_proof and not (is_known and sum(best.stacks, ())[-lids:] == tower_of(lids)):
            cleared = base.jump(EMPTY, when)  # which ends any attempt
            yield cleared.jump(replaced(EMPTY, self._steps[-1].peg, tower_of(lids)), when).charged(costs.REBUILT)

    def _by_hint(self, base: Hypothesis, when: float) -> Children:
        """The position at switch-off, in order or not. It is spared the cost of being one position among many."""
        hint, self.hint = self.hint, EMPTY
        lids = sum(hint, ())
        if lids and len(lids) == len(set(lids) & set(base.off_pegs)):
            # Zeros tend to drift together, so only the worst is charged for.
            cost = max(map(self._level_cost, self._gauges, map(base.weight, hint)))
            if cost < inf:
                yield self._found(base, hint, when, cost)

    def _by_levels(self, base: Hypothesis, when: float, max_cost: float, may_guess: bool) -> Children:
        """Empty pegs, each tower whose levels cost less than `max_cost`, and if it `may_guess`, scattered lids too."""
        if_empty = sum(self._level_cost(gauge, 0) for gauge in self._gauges)
        if if_empty < inf:
            yield self._found(base, EMPTY, when, min(if_empty, WORST_EMPTY))
        for stacks, cost in self._positions(base.weights, max_cost, pegs=3 if may_guess else 1):
            lids = ordered(sum(stacks, ()))
            if not lids or not (self._model.weighs or lids == tower_of(len(lids))):
                continue
            found = self._found(base, stacks, when, cost).charged(tower_cost(lids, self._model.lids))
            if len(lids) < MIN_LIDS:
                found = found.charged(costs.TINY_TOWER)
            yield replace(found, is_guess=True, blind_at=when).charged(costs.SCATTERED) if found.is_scattered else found

    def _positions(self, weights: tuple[float, ...], max_cost: float, pegs: int) -> Iterator[tuple[Stacks, float]]:
        """Each way to stand ordered piles on at most so many pegs, with the cost of its levels."""
        level_cost = cache(self._level_cost)

        def fill(stacks: Stacks, spare: Stack, cost: float) -> Iterator[tuple[Stacks, float]]:
            if len(stacks) == 3:
                yield stacks, cost
                return
            may_take_lids = len(stacks) - stacks.count(()) < pegs
            for pile, weight in [((), 0.0), *piles_of(spare if may_take_lids else (), weights)]:
                total = cost + level_cost(self._gauges[len(stacks)], weight)
                if total < max_cost:
                    yield from fill((*stacks, pile), tuple([lid for lid in spare if lid not in pile]), total)

        return fill((), tower_of(self._model.lids), 0)

    def _found(self, base: Hypothesis, stacks: Stacks, when: float, cost: float) -> Hypothesis:
        """A jump to these stacks from what has been published. The worse its levels fit, the more it is doubted."""
        extras = [gauge.load - base.weight(pile) for gauge, pile in zip(self._gauges, stacks, strict=True)]
        if cost >= ONE_ZERO_OUT or any(map(self._is_a_leap, self._gauges, extras)):
            doubt = LOST
        elif cost >= FAIR_FIT:  # a few steps that add up prove little, when every lid weighs the same
            doubt = ON_TRIAL if self._model.weighs else LOST
        else:
            doubt = 0
        jumps = tuple([extra if extra > self._model.max_lids_load and doubt < LOST else 0 for extra in extras])
        found = base.jump(stacks, when, assumed=any(stacks))
        return replace(found, cost=cost, doubt=doubt, jumps=jumps, unproven=sum(stacks, ()))

    def _is_a_leap(self, gauge: Gauge, zero: float) -> bool:
        """Whether a load cell's learnt zero would have to move by about a lid, out of its usual range."""
        has_moved = gauge.is_zero_known and abs(zero - gauge.zero) > MIN_LEAP * self._model.lightest
        return self._model.weighs and has_moved and abs(zero) > self._model.zero_error

    def _level_cost(self, gauge: Gauge, weight: float) -> float:
        """The cost of a peg's resting level, if lids of this weight are on it."""
        if weight and gauge.load - weight < self._model.min_zero(weight):
            return inf
        # The fourth power charges little within the zero's usual range, and a lot just outside it.
        # Beyond that, the zero has simply moved, and one distance is nearly as likely as another.
        error = abs(gauge.load - weight) / self._model.zero_error
        if not self._model.drifts:
            return error**4 if error < 2 else inf
        by_calibration = min(error**4, MOVED_ZERO + error / 2)
        usual = ZERO_DRIFT * self._model.lightest + ZERO_DRIFT_SHARE * weight
        by_last_zero = ((gauge.load - gauge.zero - weight) / usual) ** 2
        if gauge.is_zero_known:
            return min(by_last_zero, by_calibration + costs.FORGOTTEN_ZERO)
        is_an_object = gauge.load - weight > self._model.max_lids_load
        return costs.OBJECT_FOUND if is_an_object else min(by_last_zero + costs.OLD_ZERO, by_calibration)
