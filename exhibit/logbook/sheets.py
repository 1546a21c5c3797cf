"""Reading another board's export, or a stopwatch sheet typed in a spreadsheet."""

import csv
import hashlib
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from exhibit.files import MEGABYTE, UserError, read_text
from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.puzzle import C, Rule, minimum_moves, tower

from . import cells
from .entries import Entry, Trial, key_of, tidy
from .export import ATTEMPT_COLUMNS, FLAGS, FORMAT, from_text

T = TypeVar("T")

MOST_BYTES = 50 * MEGABYTE
MOST_LINES = 200_000
MOST_LIDS = 20
MOST_CONDITIONS = 200
MOST_MOVES = 10**10
TITLE_ROWS = 50
PROBLEMS_NAMED = 10
UNNAMED_VARIABLE = "Condition"
OTHER_HEADINGS = {
    "name": ("nickname", "player", "student", "pupil", "who"),
    "lids": ("discs", "disks", "n"),
    "moves": ("moves taken", "moves made", "move count"),
    "seconds": ("secs", "sec", "time taken", "time"),
}
SUMMARIES = {"total", "totals", "sum", "average", "mean", "median"}
EXPORTED_ID = re.compile(r"h[0-9a-f]{15}")


class Sheet(NamedTuple):
    entries: list[Entry]
    unused_columns: list[str]


class Layout(NamedTuple):
    delimiter: str
    line: int
    headings: list[str]
    columns: dict[str, int]


def read_sheet(path: Path) -> Sheet:
    """Every row as an entry, or a UserError that names the lines at fault."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise UserError(f"{path}: a spreadsheet's own file can't be imported. Save it as CSV, and import that.")
    text = read_text(path, MOST_BYTES)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise UserError(f"{path}: longer than the limit of {MOST_LINES:,} lines. Split it, or check the name.")
    try:
        layout = _find_header(text)
        found = _entries(text, layout)
    except ValueError as error:
        raise UserError(f"{path}: {error}. Nothing was imported.") from error
    unused = [tidy(name) for place, name in enumerate(layout.headings) if name and place not in layout.columns.values()]
    return Sheet(found, unused)


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line it starts on."""
    csv.field_size_limit(MEGABYTE)  # a long game's list of moves
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if any(row := [cell.strip() for cell in row]):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f"line {line}: a quotation mark is out of place, or the file is cut short") from error


def _column_name(heading: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", key_of(heading)))
    return re.sub(r"^(number|no|num) (of )?| (in )?(s|secs?|seconds|m+ ss)$", "", words)


def _find_header(text: str) -> Layout:
    for delimiter in ",;\t|":
        for line, row in islice(_rows(text[:MEGABYTE], delimiter, strict=False), TITLE_ROWS):
            names = [_column_name(heading) for heading in row[:200]]
            if {"lifted", "landed"} <= {*names}:
                raise ValueError(
                    "this is the export with a row per move; import the other one, which has the moves too"
                )
            columns = {}
            for column in ATTEMPT_COLUMNS:
                spellings = (column.replace("_", " "), *OTHER_HEADINGS.get(column, ()))
                if spelling := next((spelling for spelling in spellings if spelling in names), None):
                    columns[column] = names.index(spelling)
            if {"lids", "seconds"} <= columns.keys():
                if twice := [column for column, place in columns.items() if names.count(names[place]) > 1]:
                    raise ValueError(f"line {line}: two columns are both {twice[0]}; rename or remove one")
                return Layout(delimiter, line, row, columns)
    raise ValueError("no row names both a lids and a seconds column; start with the row name,lids,moves,seconds")


def _entries(text: str, layout: Layout) -> list[Entry]:
    rows = [
        (line, row)
        for line, row in _rows(text, layout.delimiter, strict=True)
        if line > layout.line and row != layout.headings
    ]
    named = [{column: row[place] for column, place in layout.columns.items() if place < len(row)} for _, row in rows]
    day_first = cells.day_comes_first(row.get("date", "") for row in named)
    found, problems = [], []
    seen: Counter[str] = Counter()
    for (line, row), values in zip(rows, named, strict=True):
        try:
            if any(row[len(layout.headings) :]):
                raise ValueError("more cells than headings; write 31,5 as 31.5, and quote a name with a comma")
            entry = _entry(values, day_first, "." if layout.delimiter == ";" else ",")
        except ValueError as error:
            problems.append(f"line {line}: {error}")
            continue
        found.append(entry if entry.uid else replace(entry, uid=_fingerprint(entry, seen)))
    if more := len(problems[PROBLEMS_NAMED:]):
        problems[PROBLEMS_NAMED:] = [f"And {more:,} more"]
    if problems:
        raise ValueError(". ".join(problems))
    if len({entry.trial for entry in found} - {None}) > MOST_CONDITIONS:
        raise ValueError(f"more than the limit of {MOST_CONDITIONS} conditions; give like trials the same one")
    return found


def _entry(row: dict[str, str], day_first: bool | None, thousands_mark: str) -> Entry:
    uid = row.get("id", "").lower()
    exported = bool(EXPORTED_ID.fullmatch(uid))

    def read(column: str, default: T, reader: Callable[..., T], *limits: Any) -> T:
        cell = row.get(column, "")
        try:
            return (
                default if cell.lower() in cells.NOTHING else reader(" ".join(normalize("NFKC", cell).split()), *limits)
            )
        except ValueError as error:
            raise ValueError(f"{column} “{tidy(cell)[:30]}” {error}") from error

    def words(column: str) -> str:
        return tidy(from_text(row.get(column, "")) if exported else row.get(column, ""))

    if exported and read("format", FORMAT, cells.whole, 1, 999) > FORMAT:
        raise ValueError("a newer release exported this; upgrade the exhibit")
    if not exported and key_of(words("name")).rstrip(":") in SUMMARIES:
        raise ValueError(f"“{words('name')}” looks like a summary, not a trial; delete the row")
    lids = read("lids", None, cells.whole, 1, MOST_LIDS)
    seconds = read("seconds", None, cells.seconds, None if exported else thousands_mark)
    if lids is None or seconds is None:
        raise ValueError(f"{'lids' if lids is None else 'seconds'} is empty; fill it in, or delete the row")
    rule = read("rule", Rule.CLASSIC, cells.choice, Rule)
    minimum = read("minimum", None, cells.whole, 0, MOST_MOVES) if rule is Rule.SCRAMBLE else minimum_moves(lids, rule)
    if minimum is None:
        raise ValueError("a scramble needs its minimum; fill it in")
    flags = {column: read(column, False, cells.flag) for column in FLAGS}
    attempt = Attempt(
        lids=lids,
        outcome=read("outcome", Outcome.SOLVED, cells.choice, Outcome),
        source=read("source", Source.IMPORTED, cells.choice, Source) if exported else Source.IMPORTED,
        seconds=seconds,
        move_count=read("moves", None, cells.whole, 0, MOST_MOVES),
        minimum=minimum,
        start=read("start", tower(lids), cells.position, lids) if exported else tower(lids),
        goal=read("goal", tower(lids, C), cells.position, lids) if exported else tower(lids, C),
        rule=rule,
        moves=read("move_list", (), cells.move_list, lids),
        fouls=read("fouls", 0, cells.whole, 0, 10_000),
        hinted=flags["hinted"],
        guided=flags["guided"],
        uncertain=flags["uncertain"],
    )
    if attempt.outcome is Outcome.SOLVED and not attempt.uncertain:
        if attempt.move_count is not None and attempt.move_count < minimum:
            raise ValueError(f"{lids} lids take at least {minimum} moves, not {attempt.move_count}; check the count")
        if seconds == 0 and not exported:
            raise ValueError("no game takes 0 seconds; check the time")
    return Entry(
        attempt,
        uid=uid if exported else "",
        date=read("date", "", cells.date, day_first),
        event=words("event"),
        name=words("name"),
        trial=Trial(words("variable") or UNNAMED_VARIABLE, words("condition")) if words("condition") else None,
        imported=True,
        hidden=flags["hidden"],
        name_hidden=flags["name_hidden"] and bool(words("name")),
    )


def _fingerprint(entry: Entry, seen: Counter[str]) -> str:
    """An id that is the same at every import of this row, and differs for its second appearance in a sheet."""
    attempt = entry.attempt
    numbers = (attempt.lids, attempt.move_count, attempt.fouls, attempt.seconds, attempt.rule, attempt.outcome)
    content = "\n".join([*map(str, numbers), entry.date, *map(key_of, (entry.name, entry.event, *(entry.trial or ())))])
    seen[content] += 1
    return "h" + hashlib.sha256(f"{content}\n{seen[content]}".encode()).hexdigest()[:15]
