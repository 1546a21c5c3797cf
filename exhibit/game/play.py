"""The state of play. It is immutable, so that a step which the tracker takes back can be taken back here too.

Lids carry the tracker's numbers here; `Play.number` gives a lid's place by size in its game.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from exhibit.puzzle import A, C, Move, Position, to_stacks, tower
from exhibit.puzzle.positions import all_in_order, tower_peg
from exhibit.tracking.history import EMPTY, Span, Stack, Stacks, Step, replaced

from .attempt import CLASSIC, Attempt, Outcome, Plan, Source, TimedMove
from .fouls import Offence
from .state import FAIR, AttemptState

STANDING_SECONDS = 4.0  # a lid off the pegs for this long is on the table, and one alone for this long is a game
USUAL_TOUCH_SECONDS = 0.5  # a lift or a landing itself takes this long
MAX_TOUCH_SECONDS = 0.9  # and after a longer touch, the readings don't show when it came


class Held(NamedTuple):
    """A lid that is off the pegs, in a hand or on the table."""

    lid: int
    source: int
    lifted: float
    under: Stack  # the lids that it lay on
    span: Span | None = None  # the earliest and latest that it can have been lifted
    passed: int = 0  # how many fouls have landed meanwhile
    lost: bool = False  # it was never seen to be lifted

    def has_stayed_off(self, now: float) -> bool:
        return now - self.lifted >= STANDING_SECONDS


def estimate(happened: float, span: Span | None, within: Span) -> tuple[float, float]:
    """The best time for a lift or landing that is known to lie `within` some span, and how far out that may be."""
    start, end = (max(span.start, within.start), min(span.end, within.end)) if span else (happened, happened)
    if end - start <= MAX_TOUCH_SECONDS:
        return min(max(happened, start), max(start, end)), 0
    return (start + end) / 2, (end - start - USUAL_TOUCH_SECONDS) / 2


def lone_tower(stacks: Stacks) -> int | None:
    """The peg of an ordered tower that stands alone, if one does."""
    used = [peg for peg, stack in enumerate(stacks) if stack]
    return used[0] if len(used) == 1 and all_in_order(stacks) else None


def peg_of_each(stacks: Stacks) -> dict[int, int]:
    return {lid: peg for peg, stack in enumerate(stacks) for lid in stack}


def put_back(stacks: Stacks, in_hand: Iterable[Held]) -> Stacks:
    """The board as it was before these lids were lifted."""
    for held in sorted(in_hand, key=lambda held: len(held.under)):
        stacks = replaced(stacks, held.source, (*stacks[held.source], held.lid))
    return stacks


def on_smaller(stacks: Stacks) -> tuple[tuple[int, int], ...]:
    """The peg and level of each lid that lies straight on a smaller one."""
    places = ((peg, level) for peg, stack in enumerate(stacks) for level in range(1, len(stack)))
    return tuple((peg, level) for peg, level in places if stacks[peg][level] > stacks[peg][level - 1])


class Phase(Enum):
    IDLE = auto()  # nothing to play: empty pegs, lids out of order, or a lone lid that has only just arrived
    READY = auto()  # a tower, or the start of the chosen challenge
    SCATTERED = auto()  # lids in order on several pegs, which anybody may play on from
    ARRANGING = auto()  # a challenge is chosen, but the lids are not yet at its start
    PLAYING = auto()


class Buzz(NamedTuple):
    """The moment of a foul."""

    offence: Offence
    peg: int
    happened: float


class Stray(NamedTuple):
    """Lids that have just landed on a smaller one, between attempts."""

    peg: int
    pile: Stack
    came_from: int | None  # None is the table


class Play(Struct, frozen=True):
    phase: Phase = Phase.IDLE
    plan: Plan = CLASSIC

    # The board
    told_apart: bool = False  # its sensor knows which lid is which
    stacks: Stacks = EMPTY
    held: tuple[Held, ...] = ()
    guessed: bool = False  # any disorder is only the tracker's guess
    alone_since: float | None = None  # when the only lid on the pegs became so
    buzz: Buzz | None = None  # the latest foul, in an attempt or not

    # The game that is being played, or that a move would begin
    game_lids: Stack = ()  # smallest first
    position: Position = ()  # where each of them belongs
    start: Position = ()

    # Between attempts
    carried: bool = False  # the tower changed pegs without being played there
    stray: Stray | None = None

    # During an attempt
    state: AttemptState = FAIR
    began: float | None = None
    time_error: float = 0.0  # how far out `began` may be
    moves: tuple[TimedMove, ...] = ()
    fouls: int = 0
    uncertain: bool = False
    hinted: bool = False

    @property
    def lids(self) -> int:
        return len(self.game_lids)

    @property
    def off_pegs(self) -> tuple[Held, ...]:
        """The game's own lids that are off the pegs, in the order that they were lifted."""
        return tuple(held for held in self.held if held.lid in self.game_lids)

    @property
    def board(self) -> Stacks:
        """The stacks, with the game's lids that are off the pegs back where they were lifted from."""
        return put_back(self.stacks, self.off_pegs)

    @property
    def standing(self) -> Position:
        """Where the game's lids really are, which after a foul is not where they belong."""
        pegs = peg_of_each(self.board)
        return tuple(pegs.get(lid, home) for lid, home in zip(self.game_lids, self.position, strict=True))

    @property
    def scattered(self) -> bool:
        return not self.plan.is_challenge and len(set(self.start)) > 1

    @property
    def goal(self) -> Position:
        if self.plan.is_challenge:
            return self.plan.ends(self.lids)[1]
        if self.scattered:  # any tower will do, and the nearest is on the largest lid
            return tower(self.lids, self.position[-1])
        return tower(self.lids, A if tower_peg(self.start) == C else C)

    @property
    def minimum(self) -> int:
        return self.plan.variant.distance(self.start, self.goal)

    @property
    def numbered_moves(self) -> tuple[TimedMove, ...]:
        if self.game_lids[-1:] == (self.lids,):
            return self.moves
        return tuple(move._replace(lid=self.number(move.lid)) for move in self.moves)

    def number(self, lid: int) -> int:
        """Its number by size among this game's lids, or 0 for a lid that is not one of them."""
        return self.game_lids.index(lid) + 1 if lid in self.game_lids else 0

    def numbered(self, move: TimedMove) -> Move:
        return Move(self.number(move.lid), move.source, move.target)

    def home(self, lid: int) -> int | None:
        return self.position[self.game_lids.index(lid)] if lid in self.game_lids else None

    def stacks_at(self, position: Position) -> Stacks:
        return tuple(tuple(self.game_lids[number - 1] for number in stack) for stack in to_stacks(position))

    def belong(self, stacks: Stacks) -> bool:
        """Whether every lid in these stacks is where it belongs. Some may be missing from the top."""
        wanted = self.stacks_at(self.position)
        return all(stack == whole[: len(stack)] for stack, whole in zip(stacks, wanted, strict=True))

    def to_attempt(self, outcome: Outcome, seconds: float, source: Source) -> Attempt:
        return Attempt(
            lids=self.lids,
            outcome=outcome,
            source=source,
            seconds=round(max(seconds, 0), 3),
            move_count=len(self.moves),
            minimum=self.minimum,
            start=self.start,
            goal=self.goal,
            rule=self.plan.rule,
            moves=self.numbered_moves,
            fouls=self.fouls,
            hinted=self.hinted,
            guided=self.plan.guided,
            uncertain=self.uncertain,
        )


def follow(play: Play, step: Step) -> Play:
    """Move the lids, and judge nothing."""
    on_pegs = peg_of_each(step.stacks)
    held = [held for held in play.held if held.lid not in on_pegs]
    if step.kind == "lift" and step.peg is not None:
        stack = play.stacks[step.peg]
        lifted = [(lid, stack[:level]) for level, lid in enumerate(stack) if lid not in on_pegs]
        held += [Held(lid, step.peg, step.happened, under, step.span) for lid, under in lifted]
    guessed = step.assumed and (play.guessed or all_in_order(play.stacks))
    return replace(play, stacks=step.stacks, held=tuple(held), guessed=guessed, alone_since=_alone_since(play, step))


def _alone_since(play: Play, step: Step) -> float | None:
    on_pegs = tuple(peg_of_each(step.stacks))
    if len(on_pegs) > 1:
        return None
    # News that comes late counts from then. Or else a muddle that is revised to a lone lid could win in hindsight.
    since = step.decided if step.kind == "jump" else max(step.happened, step.decided - USUAL_TOUCH_SECONDS)
    if step.kind == "jump" and not any(play.stacks):  # found standing, as at switch-on
        return since - STANDING_SECONDS
    is_still_the_game = play.game_lids == on_pegs and play.phase in (Phase.READY, Phase.PLAYING)
    return play.alone_since if is_still_the_game or not on_pegs else since
