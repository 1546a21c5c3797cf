"""A referee with a perfect tracker, and a player's verbs."""

from exhibit.game.attempt import Source
from exhibit.game.cues import BUZZ, Cues
from exhibit.game.referee import LidSet, Patience, Referee
from exhibit.puzzle import PEG_NAMES, solve
from exhibit.tracking.history import Step, Update


class Scene:
    """Each lift and landing takes a second."""

    def __init__(self, *tower, on="A", weighs=True, **timing):
        self.attempts, self.now, self.buzzes, self.hand = [], 0.0, 0, []
        self.referee, self._cues = Referee(Patience(**timing), Source.SENSED, self.attempts.append), Cues()
        self.referee.lid_set, self.sure = LidSet(6, weighs), True
        self._history, self._steps, self.delay = [], [], 0.2
        self.jump(*((tower or (3, 2, 1)) if name == on else () for name in "ABC"))

    @property
    def view(self):
        return self.referee.view

    @property
    def cue(self):
        return self._cues.at(self.view, self.now)

    @property
    def stacks(self):
        return self._history[-1]

    def jump(self, *stacks):
        return self._step("jump", None, (), stacks)

    def lift(self, name, count=1):
        peg = PEG_NAMES.index(name)
        lids = self.stacks[peg][-count:]
        self.hand += lids
        return self._step("lift", peg, lids, self._with(peg, self.stacks[peg][:-count]))

    def place(self, name, *lids, assumed=False):
        """The lids named, or else the first one lifted."""
        peg, lids = PEG_NAMES.index(name), lids or (self.hand[0],)
        self.hand = [lid for lid in self.hand if lid not in lids]
        return self._step("place", peg, lids, self._with(peg, self.stacks[peg] + lids), assumed)

    def move(self, *moves):
        for source, target in moves:
            self.lift(source).place(target, self.hand[-1])
        return self

    def play(self, moves):
        return self.move(*(PEG_NAMES[move.source] + PEG_NAMES[move.target] for move in moves))

    def solve(self):
        """From wherever the tower stands to its goal."""
        view = self.view
        return self.play(solve(view.lids, view.start_peg, view.goal_peg))

    def choose(self, plan):
        self.referee.choose(plan, self.now)
        return self

    def retell(self, count):
        """The tracker takes back its last steps, and then tells them again."""
        self.referee.apply(Update(count, (), True))
        self.referee.apply(Update(0, tuple(self._steps[-count:]), True))
        return self._listen()

    @property
    def score(self):
        (attempt,) = self.attempts
        return attempt.outcome, attempt.move_count, attempt.fouls

    def carry(self, source, target, count):
        return self.lift(source, count).place(target, *self.hand[-count:])

    def undo(self, steps):
        del self._history[-steps:], self._steps[-steps:]
        self.referee.apply(Update(steps, (), True))
        return self

    def wait(self, seconds):
        self.now += seconds
        self.referee.tick(self.now)
        return self

    def _with(self, peg, stack):
        return (*self.stacks[:peg], stack, *self.stacks[peg + 1 :])

    def _step(self, kind, peg, lids, stacks, assumed=False):
        self.wait(1)
        self._history.append(stacks)
        self._steps.append(Step(kind, peg, lids, stacks, self.now, self.now + self.delay, assumed))
        self.referee.apply(Update(0, (self._steps[-1],), self.sure))
        return self._listen()

    def _listen(self):
        self.buzzes += self.cue.tone == BUZZ[0][0]
        return self
