"""The logbook, as the rest of the exhibit sees it."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar
from uuid import uuid4

from exhibit.files import UserError
from exhibit.game.attempt import Attempt

from . import entries, tallies
from .database import Database
from .entries import Entry, Trial, Variable, key_of, tidy

__all__ = ["Entry", "Logbook", "Trial", "Variable"]

P = ParamSpec("P")
T = TypeVar("T")


class Logbook:
    """Opening and reading never raise: trouble shows in `warning`. A write that can't be saved raises UserError."""

    def __init__(self, path: Path) -> None:
        self.database = Database(Path(path))

    @property
    def warning(self) -> str | None:
        return self.database.warning

    def close(self) -> None:
        self.database.close()

    def add(self, attempt: Attempt, name: str = "", trial: Trial | None = None) -> int:
        """Save an attempt under the current event, and return its id."""
        uid = f"h{uuid4().hex[-15:]}"  # with a letter first, so that no spreadsheet takes it for a number
        return self.add_entries([Entry(attempt, uid, _now(), name=name, trial=trial)])[0]

    def add_entries(self, new: Sequence[Entry]) -> list[int]:
        """Save all or none, passing over those already here. Returns the ids of the rest."""

        def work(db: sqlite3.Connection) -> list[int]:
            ids = [row_id for entry in new if (row_id := entries.insert(db, entry))]
            tallies.refresh(db, ids)
            return ids

        return self.database.write(work)

    def rename(self, id: int, name: str) -> None:
        self._amend(id, name=tidy(name), player=key_of(name))

    def hide_attempt(self, id: int, hidden: bool = True) -> None:
        self._amend(id, hidden=hidden)

    def hide_name(self, name: str, hidden: bool = True) -> None:
        """Show a nickname's attempts, past and future, as a nameless visitor's."""
        change = "INSERT OR IGNORE INTO hidden_names VALUES (?)" if hidden else "DELETE FROM hidden_names WHERE key = ?"
        if key := key_of(name):
            self.database.write(lambda db: db.execute(change, [key]))

    def start_event(self, name: str) -> None:
        """Begin fresh leaderboards or, given an earlier event's name, go back to its own."""
        if not key_of(name):
            raise UserError("An event needs a name.")

        def work(db: sqlite3.Connection) -> None:
            entries.note_event(db, name)
            _choose(db, "events", name)

        self.database.write(work)

    def choose_variable(self, name: str, conditions: Iterable[str]) -> None:
        """Make this the thing to change. An earlier variable comes back with its trials and their conditions."""
        named = [condition for condition in conditions if key_of(condition)]
        if not key_of(name) or len(set(map(key_of, named))) < 2:
            raise UserError("Name the thing to change, and two different ways to do it.")

        def work(db: sqlite3.Connection) -> None:
            db.execute(
                """UPDATE variables SET conditions = (
                    SELECT json_group_array(value) FROM json_each(conditions)
                    WHERE value IN (SELECT condition FROM attempts WHERE variable = :key)
                    OR value IN (SELECT value FROM json_each(:named))
                ) WHERE key = :key""",
                {"key": key_of(name), "named": json.dumps(named)},
            )
            entries.note_variable(db, name, named)
            _choose(db, "variables", name)

        self.database.write(work)

    def keep_viva(self, marks: Sequence[tuple[str, bool | None]]) -> None:
        """Each question's text, with True for right, False for not yet, or None if unmarked."""
        row = [_now(), json.dumps(list(marks))]
        self.database.write(lambda db: db.execute("INSERT INTO vivas (date, marks) VALUES (?, ?)", row))

    def read(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Ask one of the questions in `results`, such as `logbook.read(results.record_sheet, simulated=False)`."""
        return self.database.read(lambda db: query(db, *args, **kwargs))

    def event(self) -> str:
        return self.read(entries.current_event)

    def variable(self) -> Variable | None:
        return next(iter(self.read(entries.variables, most=1)), None)

    def entry(self, id: int) -> Entry | None:
        """One attempt, with its moves."""
        return self.database.read(lambda db: next(entries.select(db, "WHERE id = ?", id, with_moves=True), None))

    def recent(self, most: int, before: int | None = None, with_hidden: bool = False) -> list[Entry]:
        """Newest first, without their moves. For the next page, pass the last one's id as `before`."""
        clause = f"WHERE id < ? {'' if with_hidden else 'AND NOT hidden'} ORDER BY id DESC LIMIT ?"
        return self.database.read(lambda db: list(entries.select(db, clause, before or 2**63 - 1, most)))

    def _amend(self, id: int, **changes: object) -> None:
        def work(db: sqlite3.Connection) -> None:
            row = db.execute("SELECT player FROM attempts WHERE id = ?", [id]).fetchone()
            if row is None:
                raise UserError("That attempt is no longer in the logbook.")
            settings = ", ".join(f"{column} = ?" for column in changes)
            db.execute(f"UPDATE attempts SET outdone = 0, {settings} WHERE id = ?", [*changes.values(), id])
            tallies.refresh(db, [id], former_player=row["player"])

        self.database.write(work)


def _choose(db: sqlite3.Connection, table: str, name: str) -> None:
    db.execute(f"UPDATE {table} SET chosen = (SELECT max(chosen) + 1 FROM {table}) WHERE key = ?", [key_of(name)])


def _now() -> str:
    return datetime.now().isoformat(" ", "seconds")
