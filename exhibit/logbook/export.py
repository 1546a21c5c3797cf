"""The logbook as CSV: a row per attempt, or a row per move."""

import csv
import re
import sqlite3
from collections.abc import Iterable, Iterator
from typing import TextIO

from exhibit.game.attempt import TimedMove
from exhibit.puzzle import PEG_NAMES

from . import entries
from .entries import Entry, to_letters

FORMAT = 1
FLAGS = ("hinted", "guided", "uncertain", "hidden", "name_hidden")
# A reader that doesn't expect the byte-order mark finds it stuck to the first name, so that one is the least wanted.
ATTEMPT_COLUMNS = (
    *("id", "date", "event", "name", "lids", "moves", "minimum", "fouls", "seconds", "outcome", "source", "rule"),
    *("variable", "condition", *FLAGS, "start", "goal", "format", "move_list"),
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


def write_csv(db: sqlite3.Connection, out: TextIO, moves: bool) -> None:
    out.write("\N{BYTE ORDER MARK}")  # without it Excel misreads every name that isn't ASCII
    csv.writer(out).writerow(MOVE_COLUMNS if moves else ATTEMPT_COLUMNS)
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)  # LibreOffice also splits at a bare semicolon
    for entry in entries.select(db, "ORDER BY id", with_moves=True):
        writer.writerows(_move_rows(entry) if moves else [_attempt_row(entry)])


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
        *(*map(_yes_or_no, flags), to_letters(attempt.start), to_letters(attempt.goal), FORMAT, move_list),
    ]


def _move_rows(entry: Entry) -> Iterator[list[object]]:
    attempt = entry.attempt
    whose = (entry.uid, as_text(entry.name), attempt.lids, attempt.source, _yes_or_no(entry.hidden))
    for number, (move, think) in enumerate(zip(attempt.moves, think_times(attempt.moves), strict=True), 1):
        times = (round(seconds, 3) for seconds in (move.lifted, move.landed, think))
        yield [*whose, number, move.lid, PEG_NAMES[move.source], PEG_NAMES[move.target], *times, FORMAT]


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
