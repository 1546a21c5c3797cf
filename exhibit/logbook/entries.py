"""An attempt as the logbook keeps it, and its place in the tables."""

import json
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from exhibit.game.attempt import Attempt, Outcome, Source, TimedMove
from exhibit.puzzle import PEG_NAMES, Position, Rule

from .schema import Damaged

LONGEST_NAME = 80
NO_NAME = "Visitor"


class Trial(NamedTuple):
    """Which side of a "change one thing" investigation an attempt was on."""

    variable: str
    condition: str


class Variable(NamedTuple):
    name: str
    conditions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    attempt: Attempt
    uid: str
    date: str = ""  # ISO, by a clock that may be wrong: never used for order or for timing
    event: str = ""  # when adding, empty means the current one
    name: str = ""
    trial: Trial | None = None
    imported: bool = False
    hidden: bool = False
    name_hidden: bool = False
    id: int = 0

    @property
    def shown_name(self) -> str:
        return self.name if self.name and not self.name_hidden else NO_NAME

    @property
    def notes(self) -> list[str]:
        """Whatever sets it apart from a classic game, sensed here and solved unaided."""
        attempt = self.attempt
        notes = {
            attempt.rule.value: attempt.rule is not Rule.CLASSIC,
            attempt.outcome.value: attempt.outcome is not Outcome.SOLVED,
            "simulated": attempt.source is Source.SIMULATED,
            "stopwatch": attempt.source is Source.MANUAL,
            "imported": self.imported or attempt.source is Source.IMPORTED,
            "guided": attempt.guided,
            "hinted": attempt.hinted,
            "uncertain": attempt.uncertain,
        }
        return [note for note, applies in notes.items() if applies]


@lru_cache(maxsize=1024)
def tidy(name: str) -> str:
    """One line of text, with nothing in it that could upset a terminal or the database."""
    visible = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    return " ".join(visible.split())[:LONGEST_NAME].strip()


def key_of(name: str) -> str:
    """The same for "Ada", "ADA" and " ada"."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def to_letters(position: Position) -> str:
    return "".join(PEG_NAMES[peg] for peg in position)


def from_letters(letters: str) -> Position:
    return tuple(map(PEG_NAMES.index, letters))


def events(db: sqlite3.Connection, most: int) -> list[str]:
    """The current one first."""
    return [name for (name,) in db.execute("SELECT name FROM events ORDER BY chosen DESC LIMIT ?", [most])]


def current_event(db: sqlite3.Connection) -> str:
    return events(db, 1)[0]


def note_event(db: sqlite3.Connection, name: str) -> None:
    db.execute("INSERT OR IGNORE INTO events (key, name) VALUES (?, ?)", [key_of(name), tidy(name)])


def variables(db: sqlite3.Connection, most: int = -1) -> list[Variable]:
    """The current one first."""
    rows = db.execute("SELECT name, conditions FROM variables ORDER BY chosen DESC, rowid DESC LIMIT ?", [most])
    return [Variable(name, tuple(json.loads(conditions))) for name, conditions in rows]


def note_variable(db: sqlite3.Connection, name: str, conditions: Iterable[str]) -> dict[str, str]:
    """Add a variable, or add to its conditions. Returns each condition as it was first spelt, by its key."""
    db.execute("INSERT OR IGNORE INTO variables VALUES (?, ?, '[]', 0)", [key_of(name), tidy(name)])
    known = json.loads(db.execute("SELECT conditions FROM variables WHERE key = ?", [key_of(name)]).fetchone()[0])
    spellings: dict[str, str] = {}
    for condition in (*known, *conditions):
        spellings.setdefault(key_of(condition), tidy(condition))
    db.execute("UPDATE variables SET conditions = ? WHERE key = ?", [json.dumps([*spellings.values()]), key_of(name)])
    return spellings


def insert(db: sqlite3.Connection, entry: Entry) -> int | None:
    """The new row's id, or None if the logbook already has this attempt."""
    if db.execute("SELECT 1 FROM attempts WHERE uid = ?", [entry.uid]).fetchone():
        return None
    attempt, event = entry.attempt, entry.event or current_event(db)
    note_event(db, event)
    if entry.name_hidden:
        db.execute("INSERT OR IGNORE INTO hidden_names VALUES (?)", [key_of(entry.name)])
    variable, condition = entry.trial or ("", "")
    row = {
        "uid": entry.uid,
        "date": entry.date,
        "event": key_of(event),
        "name": tidy(entry.name),
        "player": key_of(entry.name),
        "variable": key_of(variable),
        "condition": variable and note_variable(db, variable, [condition])[key_of(condition)],
        "imported": entry.imported,
        "hidden": entry.hidden,
        "start": to_letters(attempt.start),
        "goal": to_letters(attempt.goal),
        **{field: getattr(attempt, field) for field in _PLAIN_FIELDS},
    }
    statement = f"INSERT INTO attempts ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    row_id = db.execute(statement, [*row.values()]).lastrowid
    moves = ((row_id, number, *move) for number, move in enumerate(attempt.moves, 1))
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", moves)
    return row_id


_PLAIN_FIELDS = (
    *("lids", "rule", "outcome", "source", "seconds", "move_count", "minimum"),
    *("fouls", "hinted", "guided", "uncertain"),
)
_SELECT = """
SELECT *,
    (SELECT name FROM events WHERE key = event) AS event_name,
    (SELECT name FROM variables WHERE key = variable) AS variable_name,
    player IN hidden_names AS name_hidden
FROM attempts
"""


def select(db: sqlite3.Connection, clause: str, *values: object, with_moves: bool = False) -> Iterator[Entry]:
    for row in db.execute(_SELECT + clause, values):
        try:
            yield _entry(row, _moves(db, row["id"]) if with_moves else ())
        except (ValueError, TypeError) as error:
            raise Damaged from error


def _entry(row: sqlite3.Row, moves: tuple[TimedMove, ...]) -> Entry:
    attempt = Attempt(
        lids=row["lids"],
        outcome=Outcome(row["outcome"]),
        source=Source(row["source"]),
        seconds=row["seconds"],
        move_count=row["move_count"],
        minimum=row["minimum"],
        start=from_letters(row["start"]),
        goal=from_letters(row["goal"]),
        rule=Rule(row["rule"]),
        moves=moves,
        fouls=row["fouls"],
        hinted=bool(row["hinted"]),
        guided=bool(row["guided"]),
        uncertain=bool(row["uncertain"]),
    )
    return Entry(
        attempt,
        uid=row["uid"],
        date=row["date"],
        event=row["event_name"],
        name=row["name"],
        trial=Trial(row["variable_name"], row["condition"]) if row["variable"] else None,
        imported=bool(row["imported"]),
        hidden=bool(row["hidden"]),
        name_hidden=bool(row["name_hidden"]),
        id=row["id"],
    )


def _moves(db: sqlite3.Connection, attempt: int) -> tuple[TimedMove, ...]:
    query = "SELECT lid, source, target, lifted, landed FROM moves WHERE attempt = ? ORDER BY number"
    return tuple(map(TimedMove._make, db.execute(query, [attempt])))
