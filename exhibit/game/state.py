"""What is happening in an attempt. It is always in exactly one of these states.

Fair ⇄ Fouled and Fair ⇄ Tidying. From any of those three it may go to PlayedOn, and never back. Any may go to Over.
"""

from msgspec import Struct

from exhibit.tracking.history import Stack

from .attempt import Outcome, TimedMove
from .fouls import Offence


class Fair(Struct, frozen=True):
    """Every lid got to its place by a legal move."""


class Fouled(Struct, frozen=True):
    """A foul is waiting to be put right."""

    offence: Offence
    peg: int
    pile: Stack  # moving only these is still part of the repair
    moves: tuple[TimedMove, ...]  # these count only if the player plays on


class Tidying(Struct, frozen=True):
    """Lids have landed on A in a way that would be a foul, if the player were not putting the tower back."""

    moves: tuple[TimedMove, ...]


class PlayedOn(Struct, frozen=True):
    """A foul was never put right. Play is followed as far as the next tower, but it can't be solved."""

    offence: Offence | None = None  # what was wrong with the latest landing


class Over(Struct, frozen=True):
    outcome: Outcome


AttemptState = Fair | Fouled | Tidying | PlayedOn | Over
FAIR = Fair()
