"""The game as the screen and the LEDs see it, with its lids numbered from 1 by size."""

from dataclasses import dataclass
from enum import IntEnum

from exhibit.puzzle import Move, Position
from exhibit.puzzle.positions import tower_peg
from exhibit.puzzle.variants import Variant
from exhibit.tracking.history import EMPTY, Stack, Stacks

from .attempt import TimedMove
from .coach import Pitfall
from .plan import CLASSIC, Plan
from .play import Buzz, Phase
from .repair import Repair

EASY_LIDS, DAUNTING_LIDS = 3, 5  # a newcomer who finds five lids, or more, is shown how to start with three


class Stillness(IntEnum):
    ACTIVE = 0
    OFFER_HINT = 1
    STILL_PLAYING = 2
    GONE = 3


@dataclass(frozen=True, slots=True)
class View:
    phase: Phase = Phase.IDLE
    sure: bool = True
    plan: Plan = CLASSIC
    lids: int = 0
    stacks: Stacks = EMPTY  # 0 stands for a lid that is not part of the game
    held: tuple[tuple[int, int], ...] = ()  # each lid off the pegs, with the peg it left
    on_smaller: tuple[tuple[int, int], ...] = ()  # the peg and level of each lid that lies on a smaller one
    position: Position = ()  # where each lid belongs: a lid in hand, or fouling, is still on the peg it came from
    start: Position = ()
    goal: Position = ()
    minimum: int = 0
    began: float | None = None
    moves: tuple[TimedMove, ...] = ()
    fouls: int = 0
    repair: Repair | None = None  # in an attempt or not
    buzz: Buzz | None = None  # the latest foul to be sounded: the buzzer goes whenever this changes
    played_on: bool = False  # past a foul, so that this attempt can't be solved
    hint: Move | None = None
    pitfall: Pitfall | None = None
    stillness: Stillness = Stillness.GONE
    steps: int = 0  # goes up whenever a lid moves
    scattered: bool = False  # played on from scattered lids: any tower wins, and `goal` is the nearest
    carried: bool = False  # the tower has just changed pegs without being played there
    coaching: bool = True  # hints and remarks are allowed
    tip: Move | None = None  # the best first move, for a player who may be told it
    board_lids: int = 0  # how many lids this board owns
    real_lids: Stack = ()  # the number on each of the game's lids, smallest first; empty if the sensor can't know

    @property
    def variant(self) -> Variant:
        return self.plan.variant

    @property
    def start_peg(self) -> int | None:
        return tower_peg(self.start)

    @property
    def goal_peg(self) -> int | None:
        """Where the star goes. None if there is no game, or its goal is not a tower."""
        return tower_peg(self.goal)

    @property
    def is_daunting(self) -> bool:
        return self.phase is Phase.READY and self.lids >= DAUNTING_LIDS and not self.plan.is_challenge

    @property
    def in_the_way(self) -> int | None:
        """The peg to put back a lid that is in hand, before the hint can be followed."""
        is_in_the_way = self.hint and any(lid != self.hint.lid for lid, _ in self.held)
        return self.held[-1][1] if is_in_the_way else None

    @property
    def moves_left(self) -> int:
        return self.variant.distance(self.position, self.goal)

    def real(self, lid: int) -> int:
        """The number and colour to draw a lid with: the real one's if known, or else its place in this game."""
        return self.real_lids[lid - 1] if lid and self.real_lids else lid
