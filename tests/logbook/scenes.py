"""Games to put in a logbook."""

import csv
import io
import random
from dataclasses import replace

from exhibit.game.attempt import Attempt, Outcome, Source, TimedMove
from exhibit.logbook import commands
from exhibit.logbook.store import Trial
from exhibit.puzzle import C, Rule, minimum_moves, shortest_way, tower


def game(lids=3, seconds=14.0, rule=Rule.CLASSIC, **changes):
    """A perfect game at a steady pace, but for the changes."""
    way = list(shortest_way(tower(lids), tower(lids, C), rule))
    pace = seconds / len(way)
    moves = tuple(
        TimedMove(*move, (n + (0.2 + n % 3 / 5) * (n > 0)) * pace, (n + 1) * pace) for n, move in enumerate(way)
    )
    least = minimum_moves(lids, rule)
    perfect = Attempt(
        lids, Outcome.SOLVED, Source.SENSED, seconds, least, least, tower(lids), tower(lids, C), rule, moves
    )
    return replace(perfect, **changes)


def a_day_at_the_fair(logbook, source=Source.SENSED):
    chance = random.Random(1)
    for lids in (1, 2, 3, 3, 3, 4, 5, 6) * 4:
        moves = minimum_moves(lids) + (chance.randrange(lids - 2) * 2 + 3 * (lids > 4) if lids > 2 else 0)
        played = game(
            lids, moves * chance.uniform(1.1, 2.2), move_count=moves, fouls=chance.choice((0, 0, 1)), source=source
        )
        logbook.add(played, chance.choice(("", "", "Zoë", "Kofi", "Mei", "Sam", "Olek")))
    logbook.choose_variable("Hand", ["Right hand", "Left hand"])
    for trial in range(12):
        seconds = 19 + 14 * 0.6**trial + 9 * (trial % 2) + chance.uniform(0, 3)
        logbook.add(game(4, seconds, source=source), "Ada", Trial("Hand", ("Right hand", "Left hand")[trial % 2]))
    logbook.keep_viva(
        [
            ("What is the fewest moves for six lids?", True),
            ("Why double, plus one?", True),
            ("Which lid goes first, and where?", False),
            ("What is recursion here?", None),
        ]
    )


def exported(logbook, moves=False):
    out = io.StringIO(newline="")
    commands.export(logbook, out, moves)
    return out.getvalue()


def exported_rows(logbook, moves=False):
    return list(csv.DictReader(io.StringIO(exported(logbook, moves), newline="")))
