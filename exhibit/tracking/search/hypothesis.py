"""A hypothesis: one path of lifts and landings that could have given the readings, with its cost."""

from math import inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from exhibit.tracking.history import EMPTY, Span, Stack, Stacks, Step, ordered, replaced, tower_of
from exhibit.tracking.report import Cause
from exhibit.tracking.sensors.model import Change, SensorModel

ON_TRIAL = 4  # with up to this much doubt, a hypothesis is probably right
LOST = 16  # more steps than a game of three lids has, for one of those may be part of a larger game

NO_LOADS = (0.0, 0.0, 0.0)


class Event(NamedTuple):
    step: Step
    may_buzz: bool = False
    """The referee may call it a foul, so it is published only when every plausible hypothesis has it."""

    is_spare: bool = False
    """The lid came from the table in the middle of a game."""


class Explanation(NamedTuple):
    """How a hypothesis explains the latest change."""

    cause: Cause = Cause.NOTHING
    pile: Stack = ()
    measured: float = 0.0
    """What the pile was found to weigh. It is 0 if hidden steps went with it, so that it was not weighed alone."""


class Hypothesis(Struct, frozen=True):
    weights: tuple[float, ...]
    """What it takes each lid to weigh, lid 1 first."""

    cost: float = 0.0
    """Its negative log-likelihood. In the beam, that is counted from the best hypothesis."""

    stacks: Stacks = EMPTY
    hands: tuple[Stack, ...] = ()
    """The lids being carried, in the order they were lifted. Any other lid that is off the pegs is on the table."""

    fingers: tuple[float, ...] = NO_LOADS
    """The load on each peg that no lid explains, and that is expected to go away."""

    unseen: tuple[float, ...] = NO_LOADS
    """The weight of the lids that it supposes each peg to have gained since it last rested, hidden by a hand."""

    jumps: tuple[float, ...] = NO_LOADS
    """The last unexplained load on each peg that stayed, and so was taken for a jump in its zero."""

    unproven: Stack = ()
    """Lids that were found by a level, or came from the table unannounced, and have not been lifted since."""

    doubt: int = 0
    """How many more steps it must explain cleanly before it is trusted."""

    is_guess: bool = False
    """Its lids were scattered while nothing watched, and have not made a tower since."""

    blind_at: float = -inf
    """The latest time at which its path may be missing some moves."""

    path: tuple[Event, ...] = ()
    explanation: Explanation = Explanation()

    @property
    def lids(self) -> int:
        """How many are on the pegs."""
        return sum(self.heights)

    @property
    def heights(self) -> list[int]:
        return list(map(len, self.stacks))

    @property
    def held(self) -> Stack:
        return sum(self.hands, ())

    @property
    def off_pegs(self) -> Stack:
        """The lids in hand or on the table, largest first."""
        on_pegs = self.stacks[0] + self.stacks[1] + self.stacks[2]
        return tuple([lid for lid in tower_of(len(self.weights)) if lid not in on_pegs])

    @property
    def last_step(self) -> Step:
        """There always is one, as every path starts with the jump to its first position."""
        return self.path[-1].step

    @property
    def is_calm(self) -> bool:
        """Whether its lids explain every load."""
        return self.fingers == self.unseen == NO_LOADS

    @property
    def is_scattered(self) -> bool:
        return self.stacks.count(()) < 2

    @property
    def is_a_tower(self) -> bool:
        return not (self.is_scattered or self.hands)

    @property
    def completes_a_tower(self) -> bool:
        return self.last_step.kind == "place" and not self.is_scattered

    @property
    def is_rebuilding(self) -> bool:
        """Whether the pegs were empty, and since then nothing has happened but a tower going up lid by lid."""
        pile = sum(self.stacks, ())
        heights = [max(map(len, event.step.stacks)) for event in self.path[-len(pile) - 1 :]]
        return bool(pile) and pile == ordered(pile) and heights == list(range(len(pile) + 1))

    def weight(self, pile: Stack) -> float:
        return sum([self.weights[lid - 1] for lid in pile])

    def load(self, peg: int) -> float:
        return self.weight(self.stacks[peg])

    def pressed_pegs(self, min_force: float) -> list[int]:
        return [peg for peg, force in enumerate(self.fingers) if abs(force) > min_force]

    def residual(self, change: Change) -> float:
        """How much more the peg now reads than this hypothesis predicts."""
        return self.fingers[change.peg] + change.step - self.unseen[change.peg]

    def fit_cost(self, model: SensorModel, change: Change, moved: float) -> float:
        """The cost of the change, if it is lids of this weight that have `moved`, besides those that went unseen."""
        peg, unseen = change.peg, self.unseen[change.peg]
        return model.fit_cost(change, self.fingers[peg] + change.step, unseen + moved, self.load(peg) - unseen)

    def explained(self, change: Change, cause: Cause, pile: Stack = ()) -> "Hypothesis":
        """With the change put down to this cause. Only a finger leaves a residual behind."""
        residual = self.residual(change)
        return replace(
            self,
            fingers=replaced(self.fingers, change.peg, residual if cause is Cause.FINGER else 0),
            unseen=replaced(self.unseen, change.peg, 0),
            explanation=Explanation(cause, pile, residual),
        )

    def lift(self, peg: int, count: int, when: float, span: Span | None = None) -> "Hypothesis":
        pile = self.stacks[peg][-count:]
        stacks = replaced(self.stacks, peg, self.stacks[peg][:-count])
        # Clearing the pegs piecemeal is tidying up, and says nothing about what will land first.
        hands = () if self.hands and stacks == EMPTY else (*self.hands, pile)
        unproven = tuple([lid for lid in self.unproven if lid not in pile])
        return replace(self._adding(Step("lift", peg, pile, stacks, when, when, span=span), hands), unproven=unproven)

    def place(self, peg: int, pile: Stack, when: float, assumed: bool, span: Span | None = None) -> "Hypothesis":
        stacks = replaced(self.stacks, peg, self.stacks[peg] + pile)
        emptier = [tuple([lid for lid in hand if lid not in pile]) for hand in self.hands]
        hands = tuple([hand for hand in emptier if hand])
        return self._adding(Step("place", peg, pile, stacks, when, when, assumed, span), hands)

    def jump(self, stacks: Stacks, when: float, assumed: bool = True, hands: tuple[Stack, ...] = ()) -> "Hypothesis":
        return self._adding(Step("jump", None, (), stacks, when, when, assumed), hands)

    def as_a_foul(self, is_spare: bool = False) -> "Hypothesis":
        return replace(self, path=(*self.path[:-1], Event(self.last_step, True, is_spare)))

    def charged(self, cost: float) -> "Hypothesis":
        return replace(self, cost=self.cost + cost) if cost else self

    def empty_handed(self) -> "Hypothesis":
        return replace(self, hands=())

    def doubted(self) -> "Hypothesis":
        """With more doubt. One surprise may be the board changing, but several on end mean that it is wrong."""
        return replace(self, doubt=min(2 * self.doubt + 2, LOST), blind_at=max(self.blind_at, self.last_step.happened))

    def _adding(self, step: Step, hands: tuple[Stack, ...]) -> "Hypothesis":
        if self.path and step.happened < (last := self.last_step.happened):
            step = step._replace(happened=last, decided=last)
        return replace(self, stacks=step.stacks, hands=hands, path=(*self.path, Event(step)))
