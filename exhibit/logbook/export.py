"""The logbook as CSV: a row per attempt, or a row per move."""

import csv
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any, TextIO, TypeVar

from exhibit.game.attempt import TimedMove
from exhibit.puzzle import PEG_NAMES

from . import entries
from .entries import Correction, Entry, Field, to_letters
from .investigation import Investigation, Measure, Words, investigations
from .store import Logbook

T = TypeVar("T")

FORMAT = 2
MOVES_FORMAT = 1
MOST_LIDS_EXPORTED = 64
FORMAT_1_RULES = ("classic", "clockwise", "neighbours", "scramble")
MOST_ROUNDS = 100
FLAGS = ("hinted", "guided", "uncertain", "hidden", "name_hidden")
# A reader that doesn't expect the byte-order mark finds it stuck to the first name, so that one is the least wanted.
ATTEMPT_COLUMNS = (
    *("id", "date", "event", "name", "lids", "moves", "minimum", "fouls", "seconds", "outcome", "source", "rule"),
    *("variable", "condition", *FLAGS, "start", "goal", "format", "move_list"),
    *("left_out", "corrections", "investigations"),
)
MOVE_COLUMNS = (
    "id",
    "name",
    "lids",
    "source",
    "hidden",
    "move",
    "lid",
    "from",
    "to",
    "lifted",
    "landed",
    "think",
    "format",
)

# Where a cell may begin: in much of Europe, Excel starts one at each semicolon, whatever the quotes say.
_CELL_START = r"((?:^|;)[\s\"]*)"
_RISKY = r"(?=[=+\-@＝＋－＠'])"
_SPOILT = "has been changed; export it again, or empty the cell"


def as_text(cell: str) -> str:
    """An apostrophe before whatever a spreadsheet would run, and before an apostrophe so that it can be undone."""
    return re.sub(_CELL_START + _RISKY, r"\1'", cell)


def from_text(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_RISKY}", r"\1", cell)


def think_times(moves: Iterable[TimedMove]) -> Iterator[float]:
    """For each move, the seconds between the last lid landing and this one being lifted."""
    landed = 0.0
    for move in moves:
        yield max(0.0, round(move.lifted, 3) - landed)
        landed = round(move.landed, 3)  # as exported, so that a copy on another board agrees


def export(logbook: Logbook, out: TextIO, moves: bool = False) -> None:
    """`out` must be UTF-8, opened with newline=""."""
    logbook.database.check()
    with logbook.database.snapshot() as db:
        write_csv(db, out, moves)


def write_csv(db: sqlite3.Connection, out: TextIO, moves: bool) -> None:
    out.write("\N{BYTE ORDER MARK}")  # without it Excel misreads every name that isn't ASCII
    csv.writer(out).writerow(MOVE_COLUMNS if moves else ATTEMPT_COLUMNS)
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)  # LibreOffice also splits at a bare semicolon
    plans = _write_investigations(investigations(db))
    for entry in entries.select(db, "ORDER BY id", with_moves=True):
        writer.writerows(_move_rows(entry) if moves else [[*_attempt_row(entry), plans]])
        plans = ""  # they ride on the first row, so that every row is still an attempt


def read_corrections(cell: str) -> tuple[Correction, ...]:
    """Raises ValueError, as does `read_investigations`, for a cell that was not exported like this."""
    corrections = []
    for name, original in _of_kind(_load(cell), dict).items():
        if name not in list(Field):
            raise ValueError(_SPOILT)
        if name in (Field.NAME, Field.VARIABLE, Field.CONDITION):
            original = entries.tidy(_of_kind(original, str))
        elif original is not None and not (isinstance(original, int | float) and abs(original) < 1e12):
            raise ValueError(_SPOILT)
        corrections.append(Correction(Field(name), original))
    return tuple(corrections)


def read_investigations(cell: str) -> list[Investigation]:
    try:
        found = [
            Investigation(
                variable=_of_kind(plan["variable"], str),
                conditions=tuple(_of_kind(name, str) for name in plan["conditions"]),
                measure=Measure(plan["measure"]),
                people=tuple(_of_kind(name, str) for name in plan["people"]),
                sizes=tuple(_from_1_to(MOST_LIDS_EXPORTED, lids) for lids in plan["sizes"]),
                rounds=_from_1_to(MOST_ROUNDS, plan["rounds"]),
                words=Words(**{name: _of_kind(text, str) for name, text in plan["words"].items()}),
            )
            for plan in _load(cell)
        ]
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise ValueError(_SPOILT) from error
    return [each for each in found if each.key]


def _write_investigations(known: list[Investigation]) -> str:
    """The current one first."""
    ordered = known[:1] + sorted(known[1:], key=lambda each: each.key)
    return _dump([asdict(each) for each in ordered])


def _dump(value: list[Any] | dict[Any, Any]) -> str:
    return as_text(json.dumps(value, ensure_ascii=False)) if value else ""


def _load(cell: str) -> Any:
    try:
        return json.loads(from_text(cell))
    except (ValueError, RecursionError) as error:
        raise ValueError(_SPOILT) from error


def _of_kind(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(_SPOILT)
    return value


def _from_1_to(most: int, value: Any) -> int:
    if not 1 <= _of_kind(value, int) <= most:
        raise ValueError(_SPOILT)
    return int(value)


def _format_needed(entry: Entry) -> int:
    """The oldest that reads this row rightly, so that a board with an older release can take as much as it can."""
    untagged_trial = entry.trial and not entry.trial.condition
    newer_rule = entry.attempt.rule not in FORMAT_1_RULES
    return FORMAT if entry.left_out or entry.corrections or untagged_trial or newer_rule else 1


def _attempt_row(entry: Entry) -> list[object]:
    attempt = entry.attempt
    flags = (attempt.hinted, attempt.guided, attempt.uncertain, entry.hidden, entry.name_hidden)
    move_list = " ".join(
        f"{move.lid}{PEG_NAMES[move.source]}{PEG_NAMES[move.target]}/{round(move.lifted, 3)}/{round(move.landed, 3)}"
        for move in attempt.moves
    )
    return [
        *(entry.uid, entry.date, as_text(entry.event), as_text(entry.name)),
        *(attempt.lids, attempt.move_count, attempt.minimum, attempt.fouls, round(attempt.seconds, 3)),
        *(attempt.outcome, attempt.source, attempt.rule, *map(as_text, entry.trial or ("", ""))),
        *(*map(_yes_or_no, flags), to_letters(attempt.start), to_letters(attempt.goal)),
        *(_format_needed(entry), move_list, as_text(entry.left_out), _dump(dict(entry.corrections))),
    ]


def _move_rows(entry: Entry) -> Iterator[list[object]]:
    attempt = entry.attempt
    whose = (entry.uid, as_text(entry.name), attempt.lids, attempt.source, _yes_or_no(entry.hidden))
    for number, (move, think) in enumerate(zip(attempt.moves, think_times(attempt.moves), strict=True), 1):
        times = (round(seconds, 3) for seconds in (move.lifted, move.landed, think))
        yield [*whose, number, move.lid, PEG_NAMES[move.source], PEG_NAMES[move.target], *times, MOVES_FORMAT]


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
