"""A table with three pegs on it, which makes small signals for each kind of sensor."""

from random import Random

from exhibit.game.attempt import Outcome, Source
from exhibit.game.fouls import RULES
from exhibit.game.referee import Patience, Referee
from exhibit.puzzle import shortest_way, tower
from exhibit.tracking.calibration.levels import Calibration
from exhibit.tracking.history import EMPTY
from exhibit.tracking.tracker import Tracker

A, B, C = range(3)
SENSORS = ("loadcell", "fsr", "reed")
COUNTERS = ("fsr", "reed")
GRAMS = {"loadcell": (5, 8.5, 12, 17, 23, 30), "fsr": (45,) * 6, "reed": (1,) * 6}
BARE = (2.3, 2, 3.4, 9, 6.5, 15)  # grams, for lids with no washers
TOWER = sum(GRAMS["loadcell"])
NOISE = {"loadcell": 80, "fsr": 0.8, "reed": 0}
ZEROS, GAINS = (250_000, -410_000, 90_000), (1900, -2200, 1600)


def stacks(text):
    """'32|1|' is lids 3 and 2 on A, and lid 1 on B."""
    return tuple(tuple(map(int, peg)) for peg in text.split("|"))


class Table:
    """Each action takes `pace` seconds, the first tenth of a second with a hand pressing."""

    def __init__(self, sensor, start="||", grams=None, rate=80, pace=0.6, seed=0):
        self.sensor, self.rate, self.pace = sensor, rate, pace
        self.grams = grams or GRAMS[sensor]
        self.pegs = [list(peg) for peg in stacks(start)]
        self.extra = [0.0, 0.0, 0.0]
        self.spoil = lambda values: values
        self.unplugged = False
        self.now = 0.0
        self.readings = []
        self.random = Random(seed)

    def raw(self, peg, grams):
        if self.sensor == "loadcell":
            return ZEROS[peg] + GAINS[peg] * grams
        if self.sensor == "reed":
            return 2 ** round(grams) - 1
        conductance = (0.27 + 0.01 * peg) * (1 + grams / 40) ** 0.72
        return 1024 * conductance / (1 + conductance)

    def weigh(self, lids):
        return sum(self.grams[lid - 1] for lid in lids)

    def calibration(self):
        lids = range(len(self.grams), 0, -1)
        levels = [tuple(self.raw(peg, self.weigh(lids[:n])) for n in range(len(lids) + 1)) for peg in range(3)]
        return Calibration(self.sensor, tuple(levels), (NOISE[self.sensor],) * 3)

    def wait(self, seconds, hand_on=None):
        for _ in range(round(seconds * self.rate)):
            self.now += 1 / self.rate
            if not self.unplugged:
                self.take(self.now, self.spoil(tuple(self._read(peg, peg == hand_on) for peg in range(3))))

    def _read(self, peg, touched):
        if touched and self.sensor == "reed":
            return (0b100010, 0b010100, 0b001010)[round(self.now * self.rate) % 3]
        grams = self.weigh(self.pegs[peg]) + self.extra[peg] + touched * self.random.uniform(10, 60)
        return round(self.random.gauss(self.raw(peg, grams), NOISE[self.sensor]))

    def take(self, t, values):
        self.readings.append((t, values))

    def lift(self, peg, count=1):
        lids = self.pegs[peg][-count:]
        self._change(peg, self.pegs[peg][:-count])
        return lids

    def place(self, peg, lids):
        self._change(peg, self.pegs[peg] + list(lids))

    def move(self, source, target, count=1):
        self.place(target, self.lift(source, count))

    def play(self, moves):
        for source, target in moves.split():
            self.move("ABC".index(source), "ABC".index(target))

    def solve(self, lids, source=A, target=C):
        for move in shortest_way(tower(lids, source), tower(lids, target)):
            self.move(move.source, move.target)

    def build(self, peg, lids, pause=1.2):
        for lid in lids:
            self.place(peg, [lid])
            self.wait(pause)

    def clear(self):
        for peg in range(3):
            if self.pegs[peg]:
                self.lift(peg, len(self.pegs[peg]))

    def _change(self, peg, lids):
        self.wait(0.1, hand_on=peg)
        self.pegs[peg] = lids
        self.wait(self.pace - 0.1)


class WatchedTable(Table):
    """A tracker watches, and every update is checked against the contract as it arrives.

    `zeros` are the grams by which each peg is out at switch-on.
    """

    def __init__(self, *arguments, zeros=(0, 0, 0), hint=None, **options):
        super().__init__(*arguments, **options)
        self.tracker = Tracker(self.calibration(), RULES)
        self.tracker.finder.hint = stacks(hint or "||")
        self.extra = list(zeros)
        self.attempts, self.buzzes = [], set()
        self.referee = Referee(Patience(), Source.SENSED, self.attempts.append)
        self.history = []
        self.updates = []
        self.wait(1)

    def take(self, t, values):
        if update := self.tracker.feed(t, values):
            self.updates.append(update)
            assert update.undone <= min(64, len(self.history))
            del self.history[len(self.history) - update.undone :]
            for step in update.steps:
                self._check(step, t)
                self.history.append(step)
            assert self.tracker.published.stacks == (self.history[-1].stacks if self.history else EMPTY)
            assert self.tracker.published.sure == update.sure
            self.referee.tick(t)
            self.referee.apply(update)
            self.buzzes |= {self.referee.buzz} - {None}

    def _check(self, step, t):
        on_pegs = sum(step.stacks, ())
        assert len(set(on_pegs)) == len(on_pegs)
        assert step.happened <= step.decided == t
        if self.history:
            assert self.history[-1].happened <= step.happened
        if step.kind != "jump":
            fewer, more = self.history[-1].stacks, step.stacks
            if step.kind == "lift":
                fewer, more = more, fewer
            assert step.pile
            assert more == tuple(stack + step.pile * (peg == step.peg) for peg, stack in enumerate(fewer))

    @property
    def seen(self):
        """What the tracker says, as '32|1|', or None if it is unsure."""
        return (
            "|".join("".join(map(str, peg)) for peg in self.tracker.published.stacks)
            if self.tracker.published.sure
            else None
        )

    @property
    def wins(self):
        """The lids and moves of each attempt that was solved from a tower, and not uncertain."""
        solved = [attempt for attempt in self.attempts if attempt.outcome is Outcome.SOLVED]
        return [
            (attempt.lids, attempt.move_count) for attempt in solved if not (attempt.uncertain or attempt.scattered)
        ]

    @property
    def story(self):
        """The history after the first position, as 'lift 1 A', 'place 1 C' or 'jump'."""
        return [
            f"{step.kind} {''.join(map(str, step.pile))} {'ABC'[step.peg]}" if step.pile else step.kind
            for step in self.history[1:]
        ]


def slow_table(start, **options):
    return WatchedTable("loadcell", start, rate=11, pace=0.7, **options)


def add_grams(table, grams_on):
    """From now on, each peg reads `grams_on(peg, values)` more."""
    table.spoil = lambda values: tuple(
        round(raw + GAINS[peg] * grams_on(peg, values)) for peg, raw in enumerate(values)
    )


def unseen(table, change, seconds=3):
    table.unplugged = True
    change()
    table.wait(seconds)
    table.unplugged = False
    table.wait(1)


class HeldTable(WatchedTable):
    """The other hand presses on the `held` peg, and its neighbours feel a share of that."""

    held, force, tremor, felt = None, 90, 0.2, 0

    def _read(self, peg, touched):
        if self.held is None:
            return super()._read(peg, touched)
        before = self.extra[peg]
        self.extra[peg] += self.force * (self.random.gauss(1, self.tremor) if peg == self.held else self.felt)
        raw, self.extra[peg] = super()._read(peg, touched), before
        return raw

    def hold(self, peg):
        self.held = peg
        self.wait(0.8)

    @property
    def was_always_sure(self):
        return all(update.sure for update in self.updates)


def rebuild_and_play(table, lids=3):
    table.clear()
    table.wait(3)
    table.build(A, range(lids, 0, -1))
    table.solve(lids)
