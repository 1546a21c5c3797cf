"""Ready-made games, for the benchmarks and the tests."""

from exhibit.game.attempt import Attempt, Outcome, Source, TimedMove
from exhibit.logbook import Logbook, Trial
from exhibit.puzzle import C, solve, tower


def game(lids: int, pace: float) -> Attempt:
    moves = tuple(TimedMove(*move, (n + 0.4) * pace, (n + 1) * pace) for n, move in enumerate(solve(lids)))
    count = len(moves)
    return Attempt(
        lids, Outcome.SOLVED, Source.SENSED, count * pace, count, count, tower(lids), tower(lids, C), moves=moves
    )


def add_game(logbook: Logbook, attempt: Attempt, name: str = "", trial: Trial | None = None, picture: str = "") -> int:
    """Save an attempt under the current event, and return its id."""
    return logbook.add_entries([logbook.new_entry(attempt, name, trial, picture)])[0]
