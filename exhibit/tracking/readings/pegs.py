"""Turns each peg's rests into changes of load, and notices when one has been lost sight of."""

from collections import deque
from collections.abc import Collection, Sequence
from itertools import pairwise, permutations
from math import inf
from statistics import median

from exhibit.tracking.history import Span, Values
from exhibit.tracking.sensors.model import Change, Levels, SensorModel

from .settling import DRIFT_SECONDS, MOVING, RESTING, Floor, Rest, Settler

MAX_SHARE = 0.12  # a peg that moved by more than this share of another's step was touched itself
MIN_SHARE = 0.004  # less does no harm, even of a hand, and is not worth the work at every reading
CAUTION = 0.03  # the evidence, as a sum of squared steps, at which half of what was seen is believed
MEMORY = 0.95  # each step counts for this share of the next, so a base that has been tightened is learnt anew
MAX_STEP = 1.2  # towers: a larger step was not lids
MAX_FORCE = 400_000  # counts, or about 200 g: more is likelier a loose joint than a hand, and no neighbour feels that
PAIRS = tuple(permutations(range(3), 2))
MAX_DRIFT_RATE = 0.12  # of the lightest lid, each second: with more, a step could be out by half a lid
RATE_SECONDS = 0.8  # each speed is measured over this long, which is less than half a slow swing
RATES = 9  # and the median of so many leaves out the odd touch
MAX_FELT = 0.15  # of the lightest lid: with more error allowed, that lid could come and go unnoticed
MOVES_KEPT = 8  # more times than a peg is disturbed while one lid is in the air
GAIN_RANGE = (0.8, 1.25)  # further out than this, it is the lids that have been mistaken
MAX_GAIN_LEARNT = 0.3  # the share of its error that one step can put right
GAP_SECONDS = 0.7  # a peg that is silent for longer may have missed a whole move
RESTLESS_SECONDS = 6.0  # nobody has a hand on every peg for so long: the board is being shaken, or carried


class CrossTalk:
    """A base that flexes passes a little of each peg's load to the others. This learns how much, and takes it out."""

    def __init__(self, model: SensorModel, levels: Levels) -> None:
        self._model = model
        self._towers = [peg[-1] - peg[0] for peg in levels]
        self._loads: Sequence[float] = ()
        # For each (loaded peg, neighbour): the sums of a straight-line fit, and the share that is taken out.
        self._squares = dict.fromkeys(PAIRS, CAUTION)
        self._products = dict.fromkeys(PAIRS, 0.0)
        self._shares: dict[tuple[int, int], float] = {}
        self._raws = self._empty = [round(peg[0]) for peg in levels]
        self._felt = [0.0, 0.0, 0.0]

    def remove(self, values: Values) -> Values:
        """Only changes are passed on, so that learning a new share never looks like a step."""
        if not self._shares:
            return values
        good = [raw if raw is not None and self._model.is_reading(raw) else None for raw in values]
        raws = [last if raw is None else raw for raw, last in zip(good, self._raws, strict=True)]
        raws = [raw if abs(raw - empty) < MAX_FORCE else empty for raw, empty in zip(raws, self._empty, strict=True)]
        for (peg, neighbour), share in self._shares.items():
            step = (raws[peg] - self._raws[peg]) / self._towers[peg]
            self._felt[neighbour] += share * step * self._towers[neighbour]
        self._raws = raws
        a, b, c = (None if raw is None else round(raw - felt) for raw, felt in zip(good, self._felt, strict=True))
        return a, b, c

    def learn(self, loads: Sequence[float]) -> None:
        """Call whenever all three pegs rest. If one alone has changed since last time, the others show its share."""
        steps = [now - before for now, before in zip(loads, self._loads or loads, strict=True)]
        self._loads = loads
        step = max(steps, key=abs)
        if not self._model.half_a_lid < abs(step) < MAX_STEP:
            return
        peg = steps.index(step)
        if not self._shares:  # start from the resting loads, as any one reading may be a spike
            self._raws = [round(self._empty[each] + loads[each] * self._towers[each]) for each in range(3)]
        for neighbour in {0, 1, 2} - {peg}:
            if abs(steps[neighbour]) < min(MAX_SHARE * abs(step), 2 * self._model.half_a_lid):
                self._fit((peg, neighbour), step, steps[neighbour])

    def _fit(self, pair: tuple[int, int], step: float, left_over: float) -> None:
        felt = left_over + self._shares.get(pair, 0) * step
        self._squares[pair] = MEMORY * self._squares[pair] + step * step
        self._products[pair] = MEMORY * self._products[pair] + step * felt
        share = self._products[pair] / self._squares[pair]
        if abs(share) > MIN_SHARE:
            self._shares[pair] = share
        elif pair in self._shares:
            self._shares[pair] = 0.0


class DriftRate:
    """How fast the load wanders when no lid moves, as it does in a draught."""

    def __init__(self) -> None:
        self.speed = 0.0
        self._speeds = deque([0.0] * RATES, maxlen=RATES)
        self._distance = self._seconds = 0.0

    def add(self, distance: float, seconds: float) -> None:
        self._distance += distance
        self._seconds += seconds
        if self._seconds >= RATE_SECONDS:
            self._speeds.append(abs(self._distance) / self._seconds)
            self._distance = self._seconds = 0.0
            self.speed = median(self._speeds)


class Gauge:
    """One peg's sensor, and what has been learnt about it since calibration."""

    def __init__(self, model: SensorModel, peg: int, levels: Sequence[float], noise: float, floor: Floor) -> None:
        min_step = min(abs(after - before) for before, after in pairwise(levels))
        self.settler = Settler(model, noise, floor, min_step)
        self.load = 0.0
        """At its last rest."""

        self.zero = 0.0
        """What the load would be with no lids on. Until it is known, what that was at switch-off."""

        self.is_zero_known = False
        self.known = self.changed = 0.0
        """When its load was last known, and when that last changed by as much as a lid might."""

        self._model, self._peg = model, peg
        self._load_per_count = model.lightest / min_step
        self._gain = 1.0
        self._push_beside = 0.0  # at its last rest
        self._drift_rate = DriftRate()
        self._rest_taken = inf  # when the rest began that its load comes from
        self._moves = deque([Span(0.0, 0.0)], maxlen=MOVES_KEPT)

    @property
    def is_resting(self) -> bool:
        """At rest, and at a load that has been passed on."""
        return self.settler.motion is not MOVING and self._rest_taken == self.settler.since

    @property
    def drifts_too_fast(self) -> bool:
        """Too much for its steps to be trusted."""
        return self._drift_rate.speed > MAX_DRIFT_RATE * self._model.lightest

    def unread(self, when: float) -> Span:
        """When it was last on the move. That has no end if it was moving at `when`, and its load is not yet known."""
        is_moving = not self.is_resting and self.settler.disturbed < when
        return Span(self.settler.left_at(), inf) if is_moving else self._moves[-1]

    def unread_seconds(self, during: Span) -> float:
        """The longest that it kept moving within this recent time."""
        spans = (*self._moves, self.unread(during.end))
        return max(0, *(min(span.end, during.end) - max(span.start, during.start) for span in spans))

    def push(self, raw: int | None) -> float:
        """The force of any hand in this reading."""
        bare = self.settler.bare_level
        if raw is None or bare is None or not self._model.is_reading(raw):
            return 0
        return abs(self._load_at(raw) - self._load_at(bare))

    def is_emptying(self, raw: int | None) -> bool:
        """Only reeds can say so from one reading, as a hand makes no difference to them."""
        if self._model.drifts or raw is None or not self._model.is_reading(raw):
            return False
        return self._load_at(raw) <= self.load - 1

    def take(self, t: float, rest: Rest, push_beside: float) -> Change:
        """The change that a rest shows, while a hand pushes so hard on another peg."""
        load, seconds = self._load_at(rest.level), t - self.known
        step = load - self.load if self._rest_taken < inf else 0
        again = rest.span.end == self._rest_taken
        push = max(push_beside, self._push_beside)
        self.load, self.known = load, t
        self._rest_taken, self._push_beside = rest.span.end, push_beside
        if abs(step) > self._model.half_a_lid and not again:
            self.changed = rest.happened
        elif not self.settler.is_pressed and push < self._model.lightest and seconds < DRIFT_SECONDS:
            self._drift_rate.add(step, seconds)
        if again:  # it has only drifted
            self.zero += step if self.is_zero_known else 0
            step = seconds = 0
        else:
            self._moves.append(rest.span)
        noise, is_beside = self._noise(seconds, push), push_beside > self._model.half_a_lid
        return Change(self._peg, step, load, self.changed, noise, self.zero, again, is_beside, rest.span)

    def learn_zero(self, weight: float) -> None:
        """Lids of this weight are on the peg, and nothing else."""
        if self._model.drifts:
            self.zero = max(self.load - weight, self._model.min_zero(weight))
            self.is_zero_known = True

    def learn_gain(self, measured: float, weight: float) -> None:
        """Heavy lids say most about the gain, so one light lid that has changed hardly moves it."""
        gain = self._gain * (1 + (measured / weight - 1) * min(weight, MAX_GAIN_LEARNT))
        gain = min(max(gain, GAIN_RANGE[0]), GAIN_RANGE[1])
        self.load *= self._gain / gain
        self._gain = gain

    def _load_at(self, level: float) -> float:
        return self._model.load(self._peg, level) / self._gain

    def _noise(self, seconds: float, push_beside: float) -> float:
        """The usual error in a step that took this long. The level before it was a little out of date too."""
        drifted = self._drift_rate.speed * (min(seconds, DRIFT_SECONDS) + DRIFT_SECONDS / 2)
        felt = min(self._model.cross_talk * push_beside, MAX_FELT * self._model.lightest)
        return max(self.settler.noise.deviation * self._load_per_count, drifted, felt)


class Pegs:
    def __init__(self, model: SensorModel, levels: Levels, noise: Sequence[float]) -> None:
        self.model, self._floor, self._cross_talk = model, Floor(), CrossTalk(model, levels)
        self.gauges = [Gauge(model, peg, levels[peg], noise[peg], self._floor) for peg in range(3)]
        self._settlers = [gauge.settler for gauge in self.gauges]
        self._values: Values = (None, None, None)
        self._now = self._next_check = inf

    @property
    def are_resting(self) -> bool:
        return all(gauge.is_resting for gauge in self.gauges)

    @property
    def are_still(self) -> bool:
        """Not even the latest reading has left a resting level."""
        return all(settler.motion is RESTING for settler in self._settlers)

    @property
    def last_heard(self) -> float:
        """From the peg that has been silent longest."""
        return min([settler.last_heard for settler in self._settlers])

    def lost(self, t: float) -> list[tuple[int, float]]:
        """Each peg whose steps may have been missed, and since when. Call it before each reading."""
        before, self._now = self._now, t
        if before <= t <= self._next_check:
            return []
        lost = []
        for peg, gauge in enumerate(self.gauges):
            if t < before:  # just switched on, or the clock has gone back
                gauge.known = gauge.changed = gauge.settler.last_heard = t
                gauge.settler.restart(t)
                lost.append((peg, t))
            elif t - gauge.settler.last_heard > GAP_SECONDS:
                gauge.settler.restart(t)
                lost.append((peg, gauge.settler.last_heard))
            elif t - max([each.known for each in self.gauges]) > RESTLESS_SECONDS:
                lost.append((peg, gauge.known))
        self._next_check = self.last_heard + GAP_SECONDS
        return lost

    def feed(self, t: float, values: Values) -> tuple[Rest | None, ...]:
        """Each peg's news of a rest, or nothing at all if none has any."""
        # No hands empty two pegs between one reading and the next: that is a cable coming out.
        if values == (0, 0, 0) and sum(map(bool, self._values)) > 1:
            return ()
        self._values = values
        self._floor.recent.append((t, values))
        a, b, c = self._settlers
        raw_a, raw_b, raw_c = self._cross_talk.remove(values)
        rests = a.feed(t, raw_a), b.feed(t, raw_b), c.feed(t, raw_c)
        return rests if any(rests) else ()

    def changes(self, t: float, rests: Sequence[Rest | None]) -> list[Change]:
        """What these rests show, in the order that it happened."""
        changes = []
        for _, peg, rest in sorted((rest.happened, peg, rest) for peg, rest in enumerate(rests) if rest):
            push = max(self.gauges[other].push(self._values[other]) for other in (peg - 1, peg - 2))
            change = self.gauges[peg].take(t, rest, push)
            latest = rest.happened if change.step < 0 else rest.span.end  # a lid has gone once its peg reads light
            unread = tuple([gauge.unread(latest) for gauge in self.gauges])
            emptying = tuple([other for other in range(3) if self.gauges[other].is_emptying(self._values[other])])
            changes.append(change._replace(unread=unread, emptying=emptying))
        return changes

    def expect_fingers(self, pegs: Collection[int]) -> None:
        """Nothing is learnt about a peg while a finger is thought to be on it."""
        for peg, settler in enumerate(self._settlers):
            settler.expect_finger(peg in pegs)

    def learn_cross_talk(self) -> None:
        if self.are_resting:
            self._cross_talk.learn([gauge.load for gauge in self.gauges])
