"""An attempt as the logbook keeps it: whether it counts, and its row in the table."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cache, partial
from math import isfinite
from typing import Any, NamedTuple

import msgspec

from exhibit.files import UserError
from exhibit.game import Attempt, Outcome, Source, TimedMove
from exhibit.puzzle import PEG_NAMES, Position
from exhibit.puzzle.variants import VARIANTS

from . import investigation
from .investigation import Investigation, Person
from .names import key_of, tidy

Row = dict[str, Any]
Value = str | int | float | None

MAX_LIDS_LOGGED = 64
MAX_COUNT = 2**63 - 1  # SQLite's largest integer
MAX_SENTENCE_LENGTH = 400
PRACTICE_GAME = "Practice game"  # played as a condition, and kept as the reason that it is left out
QUICKEST_MOVE = 0.25  # seconds to lift a lid off one pencil and thread it on another
PEGS = {0, 1, 2}
UNREADABLE = Attempt(1, Outcome.INTERRUPTED, Source.SENSED, 0.0, None, 0, (), (), rule="unreadable")


class Trial(NamedTuple):
    """The thing that an attempt's project changes, and which way this attempt was played."""

    variable: str
    condition: str = ""


class Went(StrEnum):
    """When a trial was played, beside the same person's trial of the other condition."""

    UNSAID = ""  # then only the board, the stopwatch or the dates can tell
    FIRST = "first"
    LATER = "later"
    UNKNOWN = "unknown"


class Field(StrEnum):
    """What can be corrected, with the first reading kept."""

    NAME = "name"
    VARIABLE = "variable"
    CONDITION = "condition"
    LIDS = "lids"
    MOVES = "move_count"
    SECONDS = "seconds"


class Correction(NamedTuple):
    field: Field
    original: Value


class Impossible(StrEnum):
    TOO_FEW_MOVES = "too few moves"
    TOO_QUICK = "too quick"


@dataclass(frozen=True, slots=True)
class Entry:
    attempt: Attempt
    uid: str
    date: str = ""  # ISO, by a clock that may be wrong: never used for timing
    event: str = ""  # when adding, empty means the current one
    name: str = ""  # the person's, or a nickname that a visitor typed in an earlier release
    trial: Trial | None = None  # None for a visitor's game
    imported: bool = False
    hidden: bool = False
    name_hidden: bool = False
    left_out: str = ""  # the student's reason
    corrections: tuple[Correction, ...] = ()  # the first reading of each field that has since changed
    batch: int | None = None  # the import that brought it
    id: int = 0
    went: Went = Went.UNSAID
    repeat: int = 0  # its number among that person's trials of the same size and condition, if a sheet gave one
    picture: str = ""  # the id of the picture that a visitor chose, such as "red-fox"
    project: str = ""  # a trial's project and person, by id. When adding, empty means to find them by name
    person: str = ""
    edits: str = ""  # a random stamp for each edit, with spaces between
    who: Person | None = None  # `person`, or whoever they were merged into

    @property
    def public_name(self) -> str:
        """The name, unless an earlier release was told to hide it."""
        return "" if self.name_hidden else self.name

    @property
    def player(self) -> str:
        """A key that is the same for all of one person's attempts."""
        return self.who.id if self.who else key_of(self.name)

    @property
    def code(self) -> str:
        return self.who.code if self.who else ""

    @property
    def condition(self) -> str:
        return self.trial.condition if self.trial else ""

    @property
    def hand_timed(self) -> bool:
        return self.attempt.source in (Source.MANUAL, Source.IMPORTED)

    @property
    def simulated(self) -> bool:
        return self.attempt.source is Source.SIMULATED

    def value(self, field: Field) -> Value:
        variable = self.trial.variable if self.trial else ""
        words = {Field.NAME: self.code or self.name, Field.VARIABLE: variable, Field.CONDITION: self.condition}
        return words[field] if field in words else getattr(self.attempt, field)

    def played_by(self, person: str, plan: Investigation) -> "Entry":
        """A copy that is a trial in this project. `person` is an id, or empty if nobody wrote down who played."""
        who, name = (plan.person(person), plan.name_of(person)) if person else (None, "")
        trial = Trial(plan.variable, plan.label_of(plan.stored_as(self.condition)))
        return replace(self, project=plan.id, trial=trial, person=person, who=who, name=name)


def impossible(attempt: Attempt) -> Impossible | None:
    """Why nobody could have solved it like this."""
    if attempt.outcome is not Outcome.SOLVED or attempt.uncertain:
        return None
    moves = attempt.minimum if attempt.move_count is None else attempt.move_count
    if moves < attempt.minimum:
        return Impossible.TOO_FEW_MOVES
    quickest = 0 if attempt.source is Source.SIMULATED else moves * QUICKEST_MOVE
    return Impossible.TOO_QUICK if attempt.seconds <= 0 or attempt.seconds < quickest else None


def admitted(plan: Investigation, trials: Sequence[Entry]) -> tuple[Investigation, list[Entry]]:
    """A project with these trials' people and conditions, and the trials as its own."""
    plan = plan.with_conditions(plan.stored_as(entry.condition) for entry in trials)
    plan = plan.with_people({entry.person: entry.name for entry in trials if entry.person})
    plan = plan.with_names(entry.name for entry in trials if not entry.person)
    return plan, [entry.played_by(entry.person or plan.id_of(entry.name), plan) for entry in trials]


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def to_letters(position: Position) -> str:
    return "".join(PEG_NAMES[peg] for peg in position)


def from_letters(letters: str) -> Position:
    return tuple(map(PEG_NAMES.index, letters))


def events(db: sqlite3.Connection, most: int) -> list[str]:
    """The events' names, the current one first."""
    return [name for (name,) in db.execute("SELECT name FROM events ORDER BY chosen DESC LIMIT ?", [most])]


def note_event(db: sqlite3.Connection, name: str) -> str:
    """Add an event if it is new, and return its key. An empty name means the current event."""
    name = tidy(name) or events(db, 1)[0]
    db.execute("INSERT OR IGNORE INTO events (key, name) VALUES (?, ?)", [key_of(name), name])
    return key_of(name)


_PLAIN_COLUMNS = ("uid", "date", "person", "repeat", "picture", "edits")
_FLAG_COLUMNS = ("imported", "hidden", "name_hidden")
_ATTEMPT_COLUMNS = (
    *("lids", "rule", "outcome", "source", "seconds", "move_count", "minimum"),
    *("fouls", "hinted", "guided", "uncertain"),
)


def to_row(entry: Entry, plan: Investigation) -> Row:
    """The columns that an entry decides: all but its id, event and batch."""
    firsts = dict(entry.corrections)
    if Field.CONDITION in firsts:
        firsts[Field.CONDITION] = plan.stored_as(str(firsts[Field.CONDITION]))
    return {
        **{column: getattr(entry, column) for column in ("went", *_PLAIN_COLUMNS, *_FLAG_COLUMNS)},
        **{column: getattr(entry.attempt, column) for column in _ATTEMPT_COLUMNS},
        "project": plan.id,
        "name": "" if plan.id else tidy(entry.name),  # a person's name is stored once, in their project
        "condition": plan.stored_as(entry.condition),
        "left_out": tidy(entry.left_out, MAX_SENTENCE_LENGTH),
        "start": to_letters(entry.attempt.start),
        "goal": to_letters(entry.attempt.goal),
        "corrections": to_json(firsts),
        "moves": to_json(entry.attempt.moves),
    }


def is_sound(attempt: Attempt) -> bool:
    """Whether its figures are in range. Only a damaged file, or another program, gives one that is not."""
    counts = (attempt.move_count or 0, attempt.minimum, attempt.fouls)
    return (
        1 <= attempt.lids <= MAX_LIDS_LOGGED
        and isfinite(attempt.seconds)
        and all(0 <= count <= MAX_COUNT for count in counts)
        and {*attempt.start, *attempt.goal} <= PEGS
    )


def select(db: sqlite3.Connection, clause: str, *values: object, with_moves: bool = False) -> Iterator[Entry]:
    """The entries that `clause` picks, such as "WHERE lids = ? ORDER BY id", but for a removed project's."""
    load, event_names = cache(partial(investigation.load, db)), dict(db.execute("SELECT key, name FROM events"))
    for row in db.execute(f"SELECT * FROM attempts {clause}", values):
        if not (plan := load(row["project"])).removed:
            yield _from_row(row, plan, event_names, with_moves)


def by_id(db: sqlite3.Connection, id: int) -> Entry:
    if entry := next(select(db, "WHERE id = ?", id), None):
        return entry
    raise UserError("That attempt is no longer in the logbook.")


def trials_of(db: sqlite3.Connection, project: str, with_moves: bool = False) -> list[Entry]:
    """A project's trials, in the order that they were saved."""
    plan, event_names = investigation.load(db, project), dict(db.execute("SELECT key, name FROM events"))
    rows = db.execute("SELECT * FROM attempts WHERE project = ? AND project != '' ORDER BY id", [project])
    return [_from_row(row, plan, event_names, with_moves) for row in rows]


def _from_row(row: Row, plan: Investigation, event_names: dict[str, str], with_moves: bool) -> Entry:
    try:
        attempt, went = _attempt_in(row, with_moves), Went(row["went"])
    except (ValueError, TypeError):  # an odd value, left by another program, spoils only this row
        attempt, went = UNREADABLE, Went.UNSAID
    firsts, person = json.loads(row["corrections"]), row["person"]
    if Field.CONDITION in firsts:
        firsts[Field.CONDITION] = plan.label_of(firsts[Field.CONDITION])
    stored = {column: row[column] for column in ("id", "batch", "project", "left_out", *_PLAIN_COLUMNS)}
    stored |= {column: bool(row[column]) for column in _FLAG_COLUMNS}
    return Entry(
        attempt,
        **stored,
        event=event_names.get(row["event"], str(row["event"])),
        name=plan.name_of(person) if person else row["name"],
        who=plan.person(person) if person else None,
        trial=Trial(plan.variable, plan.label_of(row["condition"])) if plan.id else None,
        corrections=tuple(Correction(field, firsts[field]) for field in Field if field in firsts) if firsts else (),
        went=went,
    )


def _attempt_in(row: Row, with_moves: bool) -> Attempt:
    fields = {column: row[column] for column in _ATTEMPT_COLUMNS}
    fields |= {"start": from_letters(row["start"]), "goal": from_letters(row["goal"])}
    attempt = msgspec.convert(fields, Attempt, strict=False)
    if not is_sound(attempt):
        raise ValueError(attempt)
    with suppress(ValueError):  # the result stands without its moves
        moves = msgspec.json.decode(row["moves"], type=tuple[TimedMove, ...]) if with_moves else ()
        if moves and all({move.source, move.target} <= PEGS for move in moves):
            return replace(attempt, moves=moves)
    return attempt


class Exclusion(Enum):
    PRACTICE = auto()
    LEFT_OUT = auto()  # by the student, whose own reason is in `Entry.left_out`
    HIDDEN = auto()
    UNREADABLE = auto()
    UNFINISHED = auto()
    UNREPAIRED = auto()
    TOO_FEW_MOVES = auto()
    TOO_QUICK = auto()
    UNCERTAIN = auto()
    SCATTERED = auto()
    GUIDED = auto()
    HINTED = auto()
    CHALLENGE = auto()
    SIMULATED = auto()
    NO_NAME = auto()
    NO_CONDITION = auto()


def flaw(entry: Entry) -> Exclusion | None:
    """Why it is not a whole game, solved unaided and rightly recorded."""
    attempt = entry.attempt
    impossibility = impossible(attempt)
    flaws = {
        Exclusion.PRACTICE: entry.left_out == PRACTICE_GAME and attempt.outcome is Outcome.SOLVED,
        Exclusion.LEFT_OUT: entry.left_out not in ("", PRACTICE_GAME),
        Exclusion.HIDDEN: entry.hidden,
        Exclusion.UNREADABLE: attempt.variant not in VARIANTS,
        Exclusion.UNREPAIRED: attempt.outcome is Outcome.UNREPAIRED,
        Exclusion.UNFINISHED: attempt.outcome is not Outcome.SOLVED,
        Exclusion.TOO_FEW_MOVES: impossibility is Impossible.TOO_FEW_MOVES,
        Exclusion.TOO_QUICK: impossibility is Impossible.TOO_QUICK,
        Exclusion.UNCERTAIN: attempt.uncertain,
        Exclusion.SCATTERED: attempt.scattered,
        Exclusion.GUIDED: attempt.guided,
        Exclusion.HINTED: attempt.hinted,
    }
    return next((reason for reason, applies in flaws.items() if applies), None)
