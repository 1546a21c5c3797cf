"""The game as the screen and the LEDs see it, with its lids numbered from 1 by size, and the coach's view of it."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from exhibit.puzzle import A, Move, Position
from exhibit.puzzle.positions import tower_peg, visited
from exhibit.puzzle.variants import CLASSIC_GAME, Variant, variant_of
from exhibit.tracking.history import EMPTY, Stack, Stacks

from .attempt import CLASSIC, Plan, TimedMove
from .fouls import Offence
from .play import Buzz, Phase, Play, on_smaller
from .repair import PutDown, Repair, next_move, put_down, repair_needed
from .state import PlayedOn

EASY_LIDS, DAUNTING_LIDS = 3, 5  # a newcomer who finds five lids, or more, is shown how to start with three


class Coaching(NamedTuple):
    """What help a player may have."""

    hints: bool = True
    tip: bool = True  # about the first move


def path(start: Position, moves: Sequence[TimedMove]) -> list[Position]:
    return visited(start, (move.untimed for move in moves))


def moves_wasted(start: Position, goal: Position, rule: str, moves: Sequence[TimedMove]) -> list[int]:
    """What each move added to the best total still possible: 0 for a move on a shortest way."""
    left = [variant_of(rule).distance(position, goal) for position in path(start, moves)]
    return [max(0, later + 1 - earlier) for earlier, later in pairwise(left)]


class Stillness(IntEnum):
    ACTIVE = 0
    OFFER_HINT = 1
    STILL_PLAYING = 2
    GONE = 3


class View(Struct, frozen=True):
    phase: Phase = Phase.IDLE
    sure: bool = True
    blocked: int | None = None  # the peg to clear of something that is no lid, if that is why it is unsure
    plan: Plan = CLASSIC
    lids: int = 0
    stacks: Stacks = EMPTY  # 0 stands for a lid that is not part of the game
    unknown: frozenset[int] = frozenset()  # lids that were found scattered, whose sizes are still only a guess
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
    hinted: bool = False  # help has been on show, so this attempt won't rank
    hint: Move | None = None
    in_the_way: PutDown | None = None  # lids in hand that must go down before anything else is moved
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
        return self.phase is Phase.READY and self.lids >= DAUNTING_LIDS and self.variant.from_tower

    @property
    def moves_left(self) -> int:
        return self.variant.distance(self.position, self.goal)


def describe(play: Play, coaching: Coaching, hint_wanted: bool) -> View:
    moves, repair, played_on = play.numbered_moves, repair_needed(play), isinstance(play.state, PlayedOn)
    is_plain_game = play.plan == CLASSIC and not play.scattered
    has_tip = is_plain_game and coaching.tip and play.phase is Phase.READY
    hint = _hint(play, repair, hint_wanted or play.plan.guided)
    return View(
        phase=play.phase,
        plan=play.plan,
        lids=play.lids,
        stacks=tuple(tuple(map(play.number, stack)) for stack in play.stacks),
        held=tuple((play.number(held.lid), held.source) for held in play.off_pegs),
        on_smaller=on_smaller(play.stacks) if repair else (),
        position=play.position,
        start=play.start,
        goal=play.goal,
        minimum=play.minimum,
        began=play.began,
        moves=moves,
        fouls=play.fouls,
        repair=repair,
        played_on=played_on,
        scattered=play.scattered,
        carried=play.carried,
        coaching=coaching.hints,
        tip=next_move(play, play.goal) if has_tip else None,
        hinted=play.hinted,
        hint=hint,
        in_the_way=_in_the_way(play, repair, hint),
    )


def _in_the_way(play: Play, repair: Repair | None, hint: Move | None) -> PutDown | None:
    """Any lid in hand that the next move is not about. With no next move on show, a second lid."""
    if repair and repair.offence is Offence.EXTRA_LID:  # it comes off first, with any lids that lie on it
        return None
    in_hand = {play.number(held.lid) for held in play.off_pegs}
    wanted = set(repair.pile) if repair else {hint.lid} if hint else None
    is_in_the_way = in_hand - wanted if wanted else len(in_hand) > 1
    return put_down(play) if is_in_the_way else None


def _hint(play: Play, repair: Repair | None, wanted: bool) -> Move | None:
    """A way out of a muddle, and the setting out of a challenge, are shown without being asked for."""
    if repair:
        return Move(repair.pile[0], repair.peg, repair.home) if repair.onward and repair.home is not None else None
    if play.phase is Phase.ARRANGING:
        is_quicker_carried = tower_peg(play.position) not in (None, A)
        return next(CLASSIC_GAME.shortest_way(play.position, play.start)) if wanted or not is_quicker_carried else None
    return next_move(play, play.goal) if wanted and play.phase is not Phase.IDLE else None
