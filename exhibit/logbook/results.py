"""What the logbook has to show. Each query reads a handful of rows, however many attempts there are.

Simulated and real play are asked for separately, so no answer can mix them.
"""

import json
import math
import sqlite3
from collections.abc import Callable, Sequence
from statistics import linear_regression
from typing import NamedTuple

from exhibit.puzzle import Rule, minimum_moves

from . import entries
from .entries import Entry, Variable, key_of
from .tallies import RANK_ORDER, Tally

SHEET_LIDS = range(1, 7)
TRIALS_TO_JUDGE = 5


class SheetRow(NamedTuple):
    lids: int
    tally: Tally | None

    @property
    def minimum(self) -> int:
        return minimum_moves(self.lids)

    @property
    def doubling(self) -> str:
        """The minimum as twice the last plus one."""
        return f"2 × {minimum_moves(self.lids - 1)} + 1"


class Growth(NamedTuple):
    """The straight line through log(median time) against lids."""

    medians: dict[int, float]
    factor: float  # what one more lid multiplies the time by
    theory: float  # the same fit to 2ⁿ − 1 over the same lids: a little over 2
    pace: float  # seconds a move, which scales 2ⁿ − 1 to these times
    scale: float

    @property
    def verdict(self) -> str:
        return (
            f"Each extra lid multiplied the time by {self.factor:.2f}. At a steady pace it would be {self.theory:.2f}."
        )

    def fitted(self, lids: float) -> float:
        return self.scale * math.pow(self.factor, lids)

    def predicted(self, lids: float) -> float:
        return self.pace * (math.pow(2, lids) - 1)


class Comparison(NamedTuple):
    """Like with like: one variable's conditions, at one number of lids."""

    lids: int
    tallies: dict[str, Tally | None]

    @property
    def trials(self) -> int:
        return sum(tally.trials for tally in self.tallies.values() if tally)

    def verdict(self, spell: Callable[[str], str] = str) -> str:
        counts = {condition: tally.trials if tally else 0 for condition, tally in self.tallies.items()}
        ready = {name: tally for name, tally in self.tallies.items() if tally and tally.trials >= TRIALS_TO_JUDGE}
        if len(counts) < 2:
            return "Nothing to compare yet: it takes two conditions."
        if len(ready) < 2:
            short = sorted(counts, key=counts.__getitem__)[-2]  # the second condition that must be ready
            return f"Too few trials to tell. Each needs {TRIALS_TO_JUDGE}, and “{spell(short)}” has {counts[short]}."
        quickest = min(ready, key=lambda name: ready[name].median)
        beaten = [name for name in ready if ready[name].median_at_least > ready[quickest].median_at_most]
        if not beaten:
            return "No clear difference yet: the times overlap, so any gap could be luck."
        rival = min(beaten, key=lambda name: ready[name].median)
        gap = ready[rival].median - ready[quickest].median
        finding = f"“{spell(quickest)}” was about {gap:.1f} s quicker than “{spell(rival)}” here"
        return f"{finding}: more than luck is likely to explain."


class Learner(NamedTuple):
    """Someone who has solved the same number of lids more than once."""

    name: str
    lids: int
    trials: int


class Point(NamedTuple):
    trial: int
    seconds: float
    move_count: int | None


class Viva(NamedTuple):
    date: str
    marks: list[tuple[str, bool | None]]


def leaderboard(db: sqlite3.Connection, simulated: bool, lids: int, rule: Rule, most: int) -> list[Entry]:
    """The current event's best, with one place for each nickname."""
    board = "ranked AND NOT outdone AND simulated = ? AND lids = ? AND rule = ? AND event = ?"
    event = key_of(entries.current_event(db))
    return list(entries.select(db, f"WHERE {board} ORDER BY {RANK_ORDER} LIMIT ?", simulated, lids, rule, event, most))


def hidden(db: sqlite3.Connection, most: int, skip: int = 0) -> list[Entry]:
    """The hidden attempts, and the latest attempt under each hidden nickname."""
    ids = """SELECT id FROM attempts INDEXED BY not_shown WHERE hidden
        UNION SELECT (SELECT max(id) FROM attempts WHERE player = key) FROM hidden_names"""
    return list(entries.select(db, f"WHERE id IN ({ids}) ORDER BY id DESC LIMIT ? OFFSET ?", most, skip))


def has_results(db: sqlite3.Connection, simulated: bool) -> bool:
    return db.execute("SELECT 1 FROM tallies WHERE simulated = ? LIMIT 1", [simulated]).fetchone() is not None


def record_sheet(db: sqlite3.Connection, simulated: bool) -> list[SheetRow]:
    """A row for each of one to six lids, and for any larger tower that was timed."""
    found = {lids: tally for (lids, _), tally in _tallies(db, simulated, "").items()}
    return [SheetRow(lids, found.get(lids)) for lids in sorted({*SHEET_LIDS, *found})]


def growth(sheet: Sequence[SheetRow]) -> Growth | None:
    """None until two sizes of tower have been timed."""
    medians = {row.lids: row.tally.median for row in sheet if row.tally and row.tally.median > 0}
    if len(medians) < 2:
        return None
    times = [math.log(seconds) for seconds in medians.values()]
    moves = [math.log(minimum_moves(lids)) for lids in medians]
    fit, theory = linear_regression(list(medians), times), linear_regression(list(medians), moves)
    pace = math.exp((sum(times) - sum(moves)) / len(medians))
    return Growth(medians, math.exp(fit.slope), math.exp(theory.slope), pace, math.exp(fit.intercept))


def comparisons(db: sqlite3.Connection, simulated: bool, variable: Variable) -> list[Comparison]:
    """One for each number of lids that has trials, fewest lids first."""
    found = _tallies(db, simulated, key_of(variable.name))
    return [
        Comparison(lids, {condition: found.get((lids, condition)) for condition in variable.conditions})
        for lids in sorted({lids for lids, _ in found})
    ]


def learners(db: sqlite3.Connection, simulated: bool, most: int, skip: int = 0, busiest: bool = False) -> list[Learner]:
    """Whoever played last comes first or, at the cost of a sort, whoever played most."""
    query = f"""
        SELECT (SELECT name FROM attempts WHERE id = latest), lids, count FROM curves
        WHERE simulated = ? AND count > 1 AND player NOT IN hidden_names
        ORDER BY {"count DESC," if busiest else ""} latest DESC LIMIT ? OFFSET ?"""
    return list(map(Learner._make, db.execute(query, [simulated, most, skip])))


def learning_curve(db: sqlite3.Connection, simulated: bool, learner: Learner, most: int) -> list[Point]:
    """The latest `most` trials, oldest first."""
    query = """
        SELECT seconds, move_count FROM attempts INDEXED BY by_player
        WHERE recorded AND simulated = ? AND lids = ? AND player = ? ORDER BY id DESC LIMIT ?"""
    rows = db.execute(query, [simulated, learner.lids, key_of(learner.name), most]).fetchall()
    return [Point(trial, *row) for trial, row in enumerate(reversed(rows), max(1, learner.trials - len(rows) + 1))]


def latest_viva(db: sqlite3.Connection) -> Viva | None:
    row = db.execute("SELECT date, marks FROM vivas ORDER BY id DESC LIMIT 1").fetchone()
    return Viva(row["date"], [(question, mark) for question, mark in json.loads(row["marks"])]) if row else None


def _tallies(db: sqlite3.Connection, simulated: bool, variable: str) -> dict[tuple[int, str], Tally]:
    rows = db.execute("SELECT * FROM tallies WHERE simulated = ? AND variable = ?", [simulated, variable])
    return {(row["lids"], row["condition"]): Tally(*row[-len(Tally._fields) :]) for row in rows}
