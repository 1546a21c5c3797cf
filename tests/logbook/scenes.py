"""Games to put in a logbook."""

import csv
import io
import random
from dataclasses import replace

from exhibit.game.attempt import Attempt, Outcome, Source, TimedMove
from exhibit.investigation.schedule import schedule
from exhibit.logbook import Entry, Trial, entries, history, investigation
from exhibit.logbook.export import as_csv
from exhibit.logbook.investigation import Investigation, Viva
from exhibit.puzzle import C, Rule, minimum_moves, shortest_way, tower
from tools.games import add_game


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
        add_game(logbook, played, chance.choice(("", "", "Zoë", "Kofi", "Mei", "Sam", "Olek")))
    logbook.save_investigation(Investigation("Hand", ("Right hand", "Left hand")))
    for trial in range(12):
        left = trial % 4 in (1, 2)
        seconds = 19 + 14 * 0.6**trial + 9 * left + chance.uniform(0, 3)
        add_game(logbook, game(4, seconds, source=source), "Ada", Trial("Hand", ("Right hand", "Left hand")[left]))
    marks = (
        ("What is the fewest moves for six lids?", True),
        ("Why double, plus one?", True),
        ("Which lid goes first, and where?", False),
        ("What is recursion here?", None),
    )
    logbook.keep_viva(plan_of(logbook).id, Viva("v1", "2026-03-14 10:00:00", marks))


FRIENDS = ("Ada", "Ben", "Cho", "Dev", "Eli")


def timed(lids, seconds, moves=None, **changes):
    """A game timed by hand, which is quicker to make than one with its moves."""
    least = minimum_moves(lids)
    played = Attempt(lids, Outcome.SOLVED, Source.MANUAL, seconds, moves, least, tower(lids), tower(lids, C))
    return replace(played, **changes)


def made_up_trials(plan, chance, slower=None, effect=1.0, noise=0.15, practice=0.3, differing=0.0):
    """The plan's trials, by people up to several times slower than each other.

    The `slower` condition multiplies the time by `effect`. Everyone's first game takes `practice` longer, and each
    game takes a third off what is left of that. Wasted moves are luck alone. People's own effects
    are spread by `differing`.
    """
    paces = {person: chance.uniform(0.8, 4) for person in plan.people}
    own = {person: effect * chance.lognormvariate(0, differing) if differing else effect for person in plan.people}
    played = dict.fromkeys(plan.people, 0)
    trials = []
    for number, (person, lids, trial) in enumerate(schedule(plan), 1):
        seconds = minimum_moves(lids) * paces[person] * chance.lognormvariate(0, noise)
        seconds *= 1 + practice * (2 / 3) ** played[person]
        seconds *= own[person] if trial.condition == slower else 1
        played[person] += 1
        moves = minimum_moves(lids) + chance.randrange(2 * lids)
        trials.append(
            Entry(timed(lids, round(seconds, 2), moves), f"h{number:015x}", name=person, trial=trial, id=number)
        )
    return trials


def plan_of(logbook):
    return logbook.read(investigation.current)


def entry_in(logbook, id):
    """One attempt, with its moves."""
    return logbook.read(lambda db: next(entries.select(db, "WHERE id = ?", id, with_moves=True), None))


def state_of(logbook):
    """The project on show and its trials, without what only says how they got there."""
    plan = plan_of(logbook)
    trials = logbook.read(entries.trials_of, plan.id, with_moves=True) if plan else []
    return plan, [replace(entry, id=0, batch=None, imported=False, edits="") for entry in trials]


def edit(logbook, **fields):
    logbook.edit(plan_of(logbook).id, "Changed the plan", lambda plan: replace(plan, **fields))


def correct(logbook, id, **fields):
    logbook.correct("Corrected a trial of {detail}", {id: fields})


def changes(logbook):
    return logbook.read(history.changes, plan_of(logbook).id)


def undo(logbook, place=0):
    """Take back the latest change, or one further down the list."""
    logbook.write(history.undo, plan_of(logbook).id, changes(logbook)[place].id)


def add_import(logbook, name, trials):
    """To the project on show."""
    id = plan_of(logbook).id
    logbook.write(lambda db: history.Edit(db, id, history.IMPORT, name).add(trials))


def exported(logbook, moves=False):
    return logbook.read(as_csv, moves)


def exported_rows(logbook, moves=False):
    return list(csv.DictReader(io.StringIO(exported(logbook, moves), newline="")))
