"""The logbook as CSV: a row per attempt, or a row per move."""

import csv
import io
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from exhibit.files import UserError, write_text
from exhibit.game import TimedMove
from exhibit.puzzle import PEG_NAMES, Position

from . import entries, investigation, privacy
from .entries import MAX_LIDS_LOGGED, Correction, Entry, Field, Row, Value, from_letters
from .investigation import Investigation
from .names import tidy
from .store import Logbook

T = TypeVar("T")

FORMAT = 4
MOVES_FORMAT = 1
MAX_ROUNDS = 100
FLAGS = ("hinted", "guided", "uncertain", "hidden", "name_hidden")
# Each column, with the field of `Entry` that it holds.
TEXT_COLUMNS = {"picture": "picture", "project_id": "project", "person_id": "person", "edit_stamps": "edits"}
# A reader that doesn't expect the byte-order mark finds it stuck to the first name, so that one is the least wanted.
ATTEMPT_COLUMNS = (
    *("id", "date", "event", "name", "lids", "moves", "minimum", "fouls", "seconds", "outcome", "source", "rule"),
    *("variable", "condition", *FLAGS, "start", "goal", "format", "move_list"),
    *("left_out", "corrections", "investigations", "went", "repeat"),
    *TEXT_COLUMNS,
)
ONLY_EXPORTED = (
    *("id", "source", "start", "goal", "format", "move_list", "left_out", "corrections", "investigations"),
    "repeat",
    *TEXT_COLUMNS,
)
MOVE_COLUMNS = (
    *("id", "name", "lids", "source", "hidden"),
    *("move", "lid", "from", "to", "lifted", "landed", "think", "format"),
)

# Where a cell may begin: in much of Europe, Excel starts one at each semicolon, whatever the quotes say.
_CELL_START = r"((?:^|;)[\s\"]*)"
_RISKY = r"(?=[=+\-@＝＋－＠'])"
EXPORTED_ID = re.compile(r"h[0-9a-f]{15}", re.IGNORECASE)
ONLY_PLANS = "h000000000000000"  # the id of a row that is no attempt
_MOVE = re.compile(r"([1-9]\d?)([ABC])([ABC])/(-?\d{1,7}(?:\.\d+)?)/(-?\d{1,7}(?:\.\d+)?)")
_SPOILT = "has been changed; export it again, or empty the cell"


def as_text(cell: str) -> str:
    """The cell with an apostrophe before any formula, and before any apostrophe so that this can be reversed."""
    return re.sub(_CELL_START + _RISKY, r"\1'", cell)


def from_text(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_RISKY}", r"\1", cell)


def save_export(logbook: Logbook, path: Path, moves: bool = False, one_project: bool = False) -> None:
    """Write an export to a file, unless that is a logbook, a backup, or one of the exhibit's files beside them."""
    real = path.resolve()
    is_beside = real.parent == logbook.database.path.parent.resolve() and real.suffix in (".json", ".toml")
    if is_beside or ".sqlite" in real.name.lower():
        raise UserError(f"{path}: that would overwrite a logbook or its settings. Give a name that ends in .csv.")
    write_text(path, logbook.read(as_csv, moves, one_project))


def as_csv(db: sqlite3.Connection, moves: bool = False, one_project: bool = False) -> str:
    """The whole logbook, or the project on show with its people as codes. Rows are streamed, to keep memory flat."""
    plans, attempts = _project_on_show(db) if one_project else everything(db)
    columns = MOVE_COLUMNS if moves else ATTEMPT_COLUMNS
    # Without the byte-order mark of "-sig", Excel misreads every name that isn't ASCII.
    out = io.TextIOWrapper(data := io.BytesIO(), "utf-8-sig", newline="", write_through=True)
    csv.writer(out).writerow(columns)
    # All text is quoted, as LibreOffice also splits at a bare semicolon.
    writer = csv.DictWriter(out, columns, quoting=csv.QUOTE_NONNUMERIC, extrasaction="ignore")
    rows = chain.from_iterable(map(_move_rows, attempts)) if moves else map(_attempt_row, attempts)
    if first := next(rows, {"id": ONLY_PLANS, "format": FORMAT} if plans and not moves else None):
        writer.writerow(first | {"investigations": _dump([*map(asdict, plans)])})  # so that every row is an attempt
    writer.writerows(rows)
    return data.getvalue().decode()


def everything(db: sqlite3.Connection) -> tuple[list[Investigation], Iterable[Entry]]:
    return investigation.investigations(db), entries.select(db, "ORDER BY id", with_moves=True)


def _project_on_show(db: sqlite3.Connection) -> tuple[list[Investigation], Iterable[Entry]]:
    if not (plan := investigation.current(db)):
        return [], (replace(game, name="") for game in everything(db)[1])  # there are only visitors' games
    plan, trials = privacy.anonymised(plan, entries.trials_of(db, plan.id, with_moves=True))
    return [plan], trials


def check_format(number: int) -> None:
    """Raise ValueError for a newer format. The readers below raise it for a cell that was not exported like this."""
    if number > FORMAT:
        raise ValueError("shows that a newer release exported this; upgrade the exhibit")


def read_position(cell: str) -> Position:
    if not re.fullmatch("[ABC]+", cell.upper()):
        raise ValueError(_SPOILT)
    return from_letters(cell.upper())


def read_moves(cell: str) -> tuple[TimedMove, ...]:
    moves = []
    for word in cell.upper().split():
        if not (found := _MOVE.fullmatch(word)):
            raise ValueError(_SPOILT)
        source, target = from_letters(found[2] + found[3])
        moves.append(TimedMove(int(found[1]), source, target, float(found[4]), float(found[5])))
    return tuple(moves)


def read_corrections(cell: str) -> tuple[Correction, ...]:
    corrections = []
    for field, first in _load(cell, dict[Field, Value]).items():
        is_words = field in (Field.NAME, Field.VARIABLE, Field.CONDITION)
        if is_words != isinstance(first, str) or (isinstance(first, int | float) and not abs(first) < 1e12):
            raise ValueError(_SPOILT)
        corrections.append(Correction(field, tidy(first) if isinstance(first, str) else first))
    return tuple(corrections)


def read_investigations(cell: str) -> list[Investigation]:
    plans = _load(cell, list[Investigation])
    for plan in plans:
        ids = filter(None, (plan.id, *plan.by_id))
        has_sound_sizes = plan.sizes and all(1 <= lids <= MAX_LIDS_LOGGED for lids in plan.sizes)
        if not (1 <= plan.rounds <= MAX_ROUNDS and has_sound_sizes and all(map(str.isalnum, ids))):
            raise ValueError(_SPOILT)
    return [plan for plan in plans if plan.key]


def _load(cell: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(from_text(cell), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ValueError(_SPOILT) from error


def _dump(value: list[Any] | dict[Any, Any]) -> str:
    return as_text(json.dumps(value, ensure_ascii=False)) if value else ""


def _attempt_row(entry: Entry) -> Row:
    attempt = entry.attempt
    row = entries.to_row(entry, Investigation(""))
    texts = {"event": entry.event, "name": entry.name, "left_out": entry.left_out}
    texts |= dict(zip(("variable", "condition"), entry.trial or (), strict=False))
    texts |= {column: getattr(entry, field) for column, field in TEXT_COLUMNS.items()}
    row |= {column: as_text(text) for column, text in texts.items()}
    row |= {column: "yes" if row[column] else "no" for column in FLAGS}
    return row | {
        "id": entry.uid,
        "moves": attempt.move_count,
        "seconds": round(attempt.seconds, 3),
        "format": FORMAT,
        "move_list": " ".join("{lid}{from}{to}/{lifted}/{landed}".format(**move) for move in _moves(attempt.moves)),
        "corrections": _dump(dict(entry.corrections)),
        "repeat": entry.repeat or "",
    }


def _move_rows(entry: Entry) -> Iterator[Row]:
    whose = _attempt_row(entry) | {"format": MOVES_FORMAT}
    return (whose | move for move in _moves(entry.attempt.moves))


def _moves(moves: Iterable[TimedMove]) -> Iterator[Row]:
    """Each move's cells. `think` is from the rounded times, so that a copy on another board agrees."""
    last_landed = 0.0
    for number, move in enumerate(moves, 1):
        lifted, landed = round(move.lifted, 3), round(move.landed, 3)
        times = {"lifted": lifted, "landed": landed, "think": round(max(0.0, lifted - last_landed), 3)}
        yield {"move": number, "lid": move.lid, "from": PEG_NAMES[move.source], "to": PEG_NAMES[move.target], **times}
        last_landed = landed
