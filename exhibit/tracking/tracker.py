"""Follows the lids. Whenever a peg comes to rest, every account is extended, and the best one is published."""

from enum import Enum, auto

from exhibit.puzzle.positions import in_order

from .accounts import costs
from .accounts.account import ON_TRIAL, Account
from .accounts.counting import Counting
from .accounts.gaps import Gap
from .accounts.learning import LidWeights, weigh_up
from .accounts.publisher import Publisher
from .accounts.recovery import FAIR_FIT, ONE_ZERO_OUT, TowerFinder
from .accounts.rivals import Rivals
from .accounts.weighing import Weighing
from .calibration.levels import Calibration
from .history import EMPTY, MOST_UNDONE, Rules, Stacks, Update, Values, ordered, replaced
from .readings.crosstalk import CrossTalk
from .readings.gauge import Gauge
from .readings.pace import Pace
from .readings.sensors.model import Change
from .readings.settling import LONGEST_BETWEEN_REPORTS, Rest
from .report import Cause, Report

GAP_SECONDS = 0.7  # a peg that is silent for longer may have missed a whole move
HAND_SECONDS = 6.0  # so may one that is restless for longer than a hand stays
PATIENCE_SECONDS = 2.5  # how long something may stay unexplained before the tracker says that it is unsure
LOOK_AGAIN_SECONDS = 1.0
REBUILT_SECONDS = 12.0  # how long a tower stands out of order before it is taken to be a rebuilt one
BESIDE_A_LOST_ONE = -4.0  # a tower found by its levels has a head start on an account that is not trusted


class State(Enum):
    SWITCHED_OFF = auto()
    CATCHING_UP = auto()  # after switch-on or a gap, until all three pegs have rested
    FOLLOWING = auto()


class Tracker:
    def __init__(self, calibration: Calibration, rules: Rules) -> None:
        model = self._model = calibration.model()
        self.lids, self.weighs = model.lids, model.weighs
        self._gauges = [Gauge(model, peg, calibration.levels[peg], calibration.noise[peg]) for peg in range(3)]
        self._settlers = [gauge.settler for gauge in self._gauges]
        self._cross_talk = CrossTalk(model, calibration.levels)
        self._lid_weights = LidWeights(model.weights)
        self._explainer = (Weighing if model.weighs else Counting)(model, rules)
        self._finder = TowerFinder(model, self._explainer, self._gauges)
        self._rivals = Rivals(self._explainer)
        self._publisher = Publisher()
        self._state = State.SWITCHED_OFF
        self._gap = Gap(model, self._explainer, 0.0)
        self._values: Values = (None, None, None)
        self._now = self._next_check = self._untroubled = 0.0
        self._pace = Pace()
        self._is_calm = False  # the account that was told leaves nothing unexplained
        self._looked_at: object = ()
        self._last_change = Change(0, 0.0, 0.0, 0.0)
        self._considered: list[Account] = []
        self._concluded: list[Account] = []

    @property
    def stacks(self) -> Stacks:
        return self._publisher.stacks

    @property
    def sure(self) -> bool:
        return self._publisher.sure

    def report(self) -> Report:
        """Rounded, so that it stays equal while the pegs rest."""
        loads = tuple(round(gauge.load - gauge.zero, 2) for gauge in self._gauges)
        zeros = tuple(round(gauge.zero, 3 if self.weighs else 1) for gauge in self._gauges)
        weights = self._lid_weights
        last_step = weigh_up(self._last_change, self._considered, self._concluded) if self._concluded else None
        return Report(self._model, weights.now, loads, zeros, weights.changed_lid, last_step)

    def feed(self, t: float, values: Values) -> Update | None:
        if not self._now < t <= self._next_check:
            self._check_for_gap(t)
        self._now = t
        # No hands empty two pegs between one reading and the next: that is a cable coming out.
        if values == (0, 0, 0) and sum(map(bool, self._values)) > 1:
            return self.tick(t)
        self._values = values
        a, b, c = self._settlers
        raw_a, raw_b, raw_c = self._cross_talk.remove(values)
        rests = a.feed(t, raw_a), b.feed(t, raw_b), c.feed(t, raw_c)
        if rests != (None, None, None):
            return self._take(rests)
        return None if self._state is State.FOLLOWING else self.tick(t)

    def tick(self, t: float) -> Update | None:
        """Call as time passes with no readings."""
        is_silent = t - min(settler.last_heard for settler in self._settlers) > PATIENCE_SECONDS
        is_restless = t - min(gauge.known for gauge in self._gauges) > HAND_SECONDS
        return self._publisher.tell_only(sure=False) if is_silent or is_restless else None

    def _check_for_gap(self, t: float) -> None:
        if self._state is State.SWITCHED_OFF or t < self._now:
            self._untroubled, self._pace = t, Pace()
            for peg, gauge in enumerate(self._gauges):
                gauge.start(t)
                self._lose(peg, since=t)
        for peg, gauge in enumerate(self._gauges):
            if t - gauge.settler.last_heard > GAP_SECONDS:
                self._lose(peg, since=gauge.settler.last_heard)
                gauge.settler.restart(t)
            elif t - gauge.known > HAND_SECONDS:
                self._lose(peg, since=gauge.known)
        self._next_check = min(settler.last_heard for settler in self._settlers) + GAP_SECONDS

    def _lose(self, peg: int, since: float) -> None:
        if self._state is not State.CATCHING_UP:
            self._state, self._gap = State.CATCHING_UP, Gap(self._model, self._explainer, since)
        self._gap.lose(peg)

    def _take(self, rests: tuple[Rest | None, ...]) -> Update | None:
        before = self._rivals.accounts
        pressed = self._pressed_pegs(before[0]) if before and not self._is_calm else []
        for peg, rest in enumerate(rests):
            if rest and (change := self._gauges[peg].take(self._now, rest, is_touched=peg in pressed)):
                if self._state is State.CATCHING_UP:
                    self._catch_up(change)
                else:
                    self._follow(change, rest)
        if self._state is State.CATCHING_UP:
            return self.tick(self._now)
        a, b, c = self._gauges
        if a.is_resting and b.is_resting and c.is_resting:
            if self.weighs and self.sure:
                self._cross_talk.learn((a.load, b.load, c.load), self._values)
            self._look_at_levels()
        if self._rivals.accounts is before and self.sure and self._is_calm:
            self._untroubled = self._now
            return None
        return self._publish() if self._rivals.accounts else self._publisher.tell_only(sure=False)

    def _catch_up(self, change: Change) -> None:
        self._gap.hear(change)
        if self._gap.is_over:
            self._rivals.start_from(self._gap.explain(self._rivals.accounts))
            self._state = State.FOLLOWING

    def _follow(self, change: Change, rest: Rest) -> None:
        if not change.again:
            self._rivals.explain(rest.happened, change)
        elif any(each.fingers[change.peg] for each in self._rivals.accounts) and not self._may_be_hidden(change):
            self._rivals.explain(self._now, change)
        else:
            return
        if abs(change.step) > self._model.half_a_lid:
            self._last_change, self._considered = change, self._rivals.considered
            self._finder.note(change)
            self._pace.add(change.peg, self._settlers[change.peg].disturbed, rest.happened, self._now - rest.still_for)
        if change.happened == self._last_change.happened:
            self._concluded = self._rivals.accounts

    def _may_be_hidden(self, change: Change) -> bool:
        """A hand that has been on another peg since before this change may be hiding the lift that explains it."""
        known = min(gauge.known for gauge in self._gauges)
        return known < min(change.happened, self._now - 1.5 * LONGEST_BETWEEN_REPORTS)

    def _look_at_levels(self) -> None:
        """The pegs may be empty, or hold a tower, whatever the steps have added up to."""
        accounts = self._rivals.accounts
        changed = min(max([gauge.changed for gauge in self._gauges]), self._now)
        if accounts and self.sure and self._now - changed < LOOK_AGAIN_SECONDS:
            return
        if self._now - changed > REBUILT_SECONDS and self.sure:
            self._forgive_disorder()
        occasion = (changed, self.sure, accounts and (accounts[0].doubt, self._feels_too_little(accounts[0])))
        if self._looked_at == occasion:
            return
        self._looked_at = occasion
        told = Account(self._lid_weights.now, stacks=self.stacks, story=self._publisher.story)
        worst = FAIR_FIT if self.sure else ONE_ZERO_OUT
        found = [each for each in self._finder.candidates(told, changed, worst) if not self._is_as_told(each)]
        if accounts:
            found = [each.charged(self._handicap(each, accounts[0])) for each in found]
        for rebuilt in self._finder.rebuilt(told, changed):
            if not (accounts and accounts[0].is_a_trusted_tower and accounts[0].lids >= rebuilt.lids):
                found.append(rebuilt.charged(costs.REBUILT))
        self._rivals.start_from(accounts + found)

    def _handicap(self, found: Account, best: Account) -> float:
        """What a tower found by its levels costs, beside the best account so far."""
        is_stuck = not self.sure and self._pressed_pegs(best)
        if is_stuck or self._feels_too_little(best):
            return BESIDE_A_LOST_ONE
        if not best.doubt or best.is_rebuilding:
            return costs.MISTAKEN_TOWER
        clears_the_doubt = not self.sure and found.stacks == best.stacks and not found.doubt
        return BESIDE_A_LOST_ONE if clears_the_doubt or best.doubt > ON_TRIAL else costs.MISTAKEN_TOWER

    def _feels_too_little(self, account: Account) -> bool:
        pegs = zip(self._gauges, account.stacks, strict=True)
        return any(stack and gauge.is_too_light_for(account.weight(stack)) for gauge, stack in pegs)

    def _is_as_told(self, found: Account) -> bool:
        """A counter's numbers for a tower are arbitrary, so other numbers make no rival."""
        return self.sure and not self.weighs and list(map(len, found.stacks)) == list(map(len, self.stacks))

    def _forgive_disorder(self) -> None:
        """A tower left out of order may have been rebuilt with lids that the sensor can't tell apart."""
        best = self._rivals.accounts[0]
        for peg, stack in enumerate(best.stacks):
            if best.stacks.count(()) == 2 and not in_order(stack) and self._explainer.could_be_in_order(best, stack):
                self._rivals.start_from([best.jump(replaced(EMPTY, peg, ordered(stack)), self._now, assumed=True)])

    def _publish(self) -> Update | None:
        accounts, publisher = self._rivals.accounts, self._publisher
        best = publisher.favourite(accounts)
        is_swaying = any(gauge.is_swaying for gauge in self._gauges)
        is_tellable = not best.doubt and not is_swaying and not publisher.is_disputed(best, accounts)
        self._is_calm = is_tellable and not any(best.fingers)
        sure = self._is_sure(is_troubled=not is_tellable or self._has_steady_finger(best))
        if self._is_calm:
            self._learn_zeros(best)
        sure = sure and not any(gauge.is_zero_suspect for gauge in self._gauges)
        hurried = self._pace.is_hurried(self._now)
        update = publisher.tell(best, accounts, sure, hurried, self._now) if is_tellable else publisher.tell_only(sure)
        if self._is_calm:
            self._learn(best, has_stepped=bool(update and update.steps))
        if len(publisher.story) > MOST_UNDONE:
            self._rivals.start_from(publisher.trim(accounts))
        elif len(best.story) > 4 * MOST_UNDONE:  # a dispute that no play will settle
            self._rivals.start_from([])
        return update

    def _is_sure(self, is_troubled: bool) -> bool:
        if not is_troubled:
            self._untroubled = self._now
        return not is_troubled or (self.sure and self._now - self._untroubled < PATIENCE_SECONDS)

    def _has_steady_finger(self, account: Account) -> bool:
        """A finger comes and goes; only an unexplained load that keeps still is a worry."""
        return any(self._gauges[peg].is_resting or not self.sure for peg in self._pressed_pegs(account))

    def _pressed_pegs(self, account: Account) -> list[int]:
        return [peg for peg, load in enumerate(account.fingers) if abs(load) > self._model.half_a_lid]

    def _learn(self, account: Account, has_stepped: bool) -> None:
        cause, pile, measured = account.reason
        peg = account.last_step.peg
        if has_stepped and self.weighs and peg is not None and cause in (Cause.LIFT, Cause.LANDING):
            self._gauges[peg].learn_gain(abs(measured), account.weight(pile))
            if len(pile) == 1:
                self._lid_weights.weigh(pile[0], abs(measured))
        if account.is_a_proven_tower:
            for gauge in self._gauges:
                gauge.is_zero_suspect = False

    def _learn_zeros(self, account: Account) -> None:
        for gauge, stack in zip(self._gauges, account.stacks, strict=True):
            gauge.learn_zero(account.weight(stack), is_a_guess=not account.is_plain_play)
