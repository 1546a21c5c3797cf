"""What is happening in an attempt. It is always in exactly one of these states.

Fair ⇄ Fouled and Fair ⇄ Tidying. From any of those three it may go to PlayedOn, and never back. Any may go to Over.
"""

from dataclasses import dataclass

from exhibit.tracking.history import Stack

from .attempt import Outcome, TimedMove
from .fouls import Offence


@dataclass(frozen=True)
class Fair:
    """Every lid got to its place by a legal move."""


@dataclass(frozen=True)
class Fouled:
    """A foul is waiting to be put right."""

    offence: Offence
    peg: int
    pile: Stack  # moving only these is still part of the repair
    moves: tuple[TimedMove, ...]  # these count only if the player plays on


@dataclass(frozen=True)
class Tidying:
    """Lids have landed on A in a way that would be a foul, if the player were not putting the tower back."""

    moves: tuple[TimedMove, ...]


@dataclass(frozen=True)
class PlayedOn:
    """A foul was never put right. Play is followed as far as the next tower, but it can't be solved."""

    offence: Offence | None = None  # what was wrong with the latest landing


@dataclass(frozen=True)
class Over:
    outcome: Outcome


AttemptState = Fair | Fouled | Tidying | PlayedOn | Over
FAIR = Fair()
