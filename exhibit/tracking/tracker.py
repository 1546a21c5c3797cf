"""Follows the lids. Whenever a peg comes to rest, every account is extended, and the best one is published."""

from collections import deque

from .accounts import Account, Entry, agree, in_order, ordered, shortlist
from .calibration import Calibration
from .explanations import Change, Explainer
from .history import EMPTY, Stacks, Update, Values
from .recovery import could_be_in_order, towers_on_a, unseen_play
from .settling import Rest, Settler

MOST_UNDONE = 64
DOUBTS_FADE = 1.06

GAP_SECONDS = 0.7  # a peg that is silent for longer may have missed a whole move
PATIENCE_SECONDS = 2.5  # how long something may stay unexplained before the tracker says that it is unsure
HAND_SECONDS = 5.0  # how long a hand may stay on one peg and still be waited for
REBUILT_SECONDS = 8.0  # how long a tower on A stands out of order before it is taken to be a rebuilt one


class Tracker:
    def __init__(self, calibration: Calibration) -> None:
        self.stacks: Stacks = EMPTY
        self.sure = False
        self._model = calibration.model()
        self._half_a_lid = 0.45 * min(self._model.weights)
        self._explainer = Explainer(self._model)
        self._settlers = [Settler(type(self._model), noise) for noise in calibration.noise]
        self._accounts: list[Account] = []  # cheapest first; none while lost
        self._published: tuple[Entry, ...] = ()
        self._recent: deque[tuple[float, Change, list[Account]]] = deque(maxlen=12)
        self._loads = [0.0, 0.0, 0.0]
        self._landed = [0.0, 0.0, 0.0]  # when each peg's load last changed
        self._zeros: list[float] | None = None
        self._gap_began: float | None = float("-inf")
        self._after_gap: dict[int, Change] = {}
        self._unreadable: set[int] = set()
        self._doubted_since: float | None = None
        self._now = float("-inf")

    def feed(self, t: float, values: Values) -> Update | None:
        a, b, c = self._settlers
        heard = min(a.last_heard, b.last_heard, c.last_heard)
        if t - heard > GAP_SECONDS or t < self._now:
            self._begin_gap(t, heard)
        self._now = t
        rests = a.feed(t, values[0]), b.feed(t, values[1]), c.feed(t, values[2])
        if rests == (None, None, None):
            return None if self._gap_began is None else self.tick(t)
        for peg, rest in enumerate(rests):
            if rest:
                self._take(peg, rest)
        if self._gap_began is not None:
            return self.tick(t)
        self._start_afresh_if_lost()
        return self._publish()

    def tick(self, t: float) -> Update | None:
        if self.sure and t - min(settler.last_heard for settler in self._settlers) > PATIENCE_SECONDS:
            self.sure = False
            return Update(0, (), sure=False)
        return None

    def _begin_gap(self, t: float, heard: float) -> None:
        if self._gap_began is None:
            self._gap_began = min(heard, t)
        for peg, settler in enumerate(self._settlers):
            if t - settler.last_heard > GAP_SECONDS or t < self._now:
                settler.restart(t)
                if peg in self._after_gap:
                    self._after_gap[peg] = self._after_gap[peg]._replace(again=True)

    def _take(self, peg: int, rest: Rest) -> None:
        load = self._model.load(peg, rest.level)
        if load is None:
            if rest.still_for > PATIENCE_SECONDS:
                self._unreadable.add(peg)
            return
        self._unreadable.discard(peg)
        before = self._model.load(peg, rest.before)
        before = self._loads[peg] if before is None else before
        if self._zeros:
            self._zeros[peg] += before - self._loads[peg]
        self._loads[peg] = load
        if abs(load - before) > self._half_a_lid:
            self._landed[peg] = rest.happened
        change = Change(peg, load - before, load, self._landed[peg], rest.again)
        if self._gap_began is not None:
            self._catch_up(change, self._gap_began)
        elif not rest.again:
            self._explain(rest.happened, change)
        elif any(account.strays[peg] for account in self._accounts) and not self._is_waiting_for_a_hand(change):
            self._explain(self._now, change)

    def _is_waiting_for_a_hand(self, change: Change) -> bool:
        """A hand that has been on another peg since before this change may be hiding the lift that explains it."""
        earliest = self._now - HAND_SECONDS
        return any(not peg.resting and earliest < peg.disturbed < change.happened for peg in self._settlers)

    def _explain(self, when: float, change: Change) -> None:
        """Pegs may settle in another order than things happened, so go back and take the changes in their order."""
        queue = [(when, change)]
        while self._recent and self._recent[-1][0] > when and self._recent[-1][1].peg != change.peg:
            later, later_change, self._accounts = self._recent.pop()
            queue.insert(1, (later, later_change))
        for when, change in queue:
            self._recent.append((when, change, self._accounts))
            extended = [new for account in self._accounts for new in self._explainer.extend(account, change)]
            self._accounts = shortlist(extended, 1.0 if change.again else DOUBTS_FADE)

    def _catch_up(self, change: Change, gap_began: float) -> None:
        """After a gap, wait to hear from all three pegs, and explain them together."""
        earlier = self._after_gap.get(change.peg)
        self._after_gap[change.peg] = change._replace(step=change.step + (earlier.step if earlier else 0), again=False)
        changes = list(self._after_gap.values())
        if len(changes) < 3 or any(change.again for change in changes):
            return
        gap = (gap_began, self._now)
        found = [new for old in self._accounts for new in unseen_play(self._model, self._explainer, old, changes, gap)]
        self._start_from(found)
        self._gap_began, self._after_gap = None, {}

    def _start_from(self, accounts: list[Account]) -> None:
        self._accounts = shortlist(accounts)
        self._recent.clear()

    def _start_afresh_if_lost(self) -> None:
        """Empty pegs and a tower on A can be recognised with no history."""
        if self._unreadable or not all(settler.resting for settler in self._settlers):
            return
        now, accounts = self._now, self._accounts
        so_far = Account(stacks=self.stacks, story=self._published)
        if accounts and self.sure:
            tower, *others = accounts[0].stacks
            standing = now - accounts[0].last_happened > REBUILT_SECONDS and not any(others) and not accounts[0].hands
            if standing and not in_order(tower) and could_be_in_order(self._model, tower):
                self._start_from([so_far.jump((ordered(tower), (), ()), now, assumed=True)])
            return
        # The longer it has been lost, the worse a fit it will settle for.
        lost_for = 0.0 if self._doubted_since is None else now - self._doubted_since
        towers = list(towers_on_a(self._model, self._loads, self._zeros))
        if towers and min(towers)[0] < 3.5 + lost_for and (not accounts or lost_for > PATIENCE_SECONDS):
            when = max(self._landed) if self._published else now
            fresh = [so_far.jump((tower, (), ()), when, bool(tower)).charged(cost) for cost, tower in towers]
            self._start_from(fresh + [account.charged(min(towers)[0] + 3) for account in accounts])

    def _publish(self) -> Update | None:
        best = self._accounts[0] if self._accounts else None
        story = self._published if best is None else best.story
        kept = _shared_length(self._published, story)
        disputed = any(entry.needs_agreement and not agree(self._accounts, entry) for entry in story[kept:])
        if disputed:
            story, kept = self._published, len(self._published)
        sure = self._is_sure(best, disputed)
        if best and sure and self._model.weighs and self._doubted_since is None and not any(best.strays):
            self._zeros = [load - self._model.weight(s) for load, s in zip(self._loads, best.stacks, strict=True)]
        undone = len(self._published) - kept
        if not undone and kept == len(story) and sure == self.sure:
            return None
        steps = tuple(entry.step._replace(decided=self._now) for entry in story[kept:])
        self._published, self.sure = story, sure
        if best and not disputed:
            self.stacks = best.stacks
        if len(story) > MOST_UNDONE:
            self._forget(len(story) - MOST_UNDONE // 2)
        return Update(undone, steps, sure)

    def _is_sure(self, best: Account | None, disputed: bool) -> bool:
        if best and not disputed and not self._unreadable:
            # A finger comes and goes; only a stray load that keeps still is a worry.
            strays = [settler for settler, stray in zip(self._settlers, best.strays, strict=True) if abs(stray) > self._half_a_lid]
            if not strays or (self.sure and not any(settler.resting for settler in strays)):
                self._doubted_since = None
                return True
        if self._doubted_since is None:
            self._doubted_since = self._now
        patient = self._now - self._doubted_since < PATIENCE_SECONDS
        return self.sure and patient and best is not None and not self._unreadable

    def _forget(self, count: int) -> None:
        """The oldest steps become final, and accounts that tell them otherwise are dropped."""
        final, self._published = self._published[:count], self._published[count:]
        self._start_from([a._replace(story=a.story[count:]) for a in self._accounts if a.story[:count] == final])


def _shared_length(one: tuple[Entry, ...], other: tuple[Entry, ...]) -> int:
    length = min(len(one), len(other))
    while one[:length] != other[:length]:
        length -= 1
    return length
