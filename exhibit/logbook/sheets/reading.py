"""Another board's export, or a pupil's sheet of times, as entries for the logbook."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from exhibit.files import UserError
from exhibit.logbook.entries import Entry, key_of, tidy
from exhibit.logbook.investigation import Investigation

from . import words as say
from .headings import UNUSED, Column, Roles, read_headings
from .layout import find_headings, settle
from .order import with_order
from .rows import even_out, is_exported, sort_out
from .tables import Row, Table, tabs_of
from .times import TwoReadings
from .trials import TrialReader

MOST_CONDITIONS = 200
MOST_TRIALS = 200_000
MOST_CONDITIONS_OFFERED = 6
PROBLEMS_NAMED = 10
NO_HEADINGS = (
    "no row names both a lids and a seconds column; add (s) to each heading of times, "
    "or start with the row name,lids,moves,seconds"
)


@dataclass
class Sheet:
    columns: dict[str, Column] = field(default_factory=dict)  # by what each is called
    problem: str = ""  # then it has no entries
    answers: list[Roles] = field(default_factory=list)  # if it could be read two ways, any of these settles it
    entries: list[Entry] = field(default_factory=list)
    investigations: list[Investigation] = field(default_factory=list)
    exported: bool = False
    tabs: dict[str, bool] = field(default_factory=dict)  # whether each holds trials
    unused_rows: list[str] = field(default_factory=list)
    unused_cells: list[str] = field(default_factory=list)
    likely_variables: list[str] = field(default_factory=list)


def read_sheet(path: Path, changed: str = "", roles: Roles | None = None) -> Sheet:
    """Every trial, or else a problem. `changed` is the heading of the conditions, or their name if they have theirs."""
    sheet = Sheet()
    try:
        for name, tables in tabs_of(path).items():
            if any(table.top() for table in tables):
                sheet.tabs[name] = any(_read_table(table, tidy(changed), roles or {}, sheet) for table in tables)
        _check_whole(sheet, changed, roles or {})
    except (ValueError, UserError) as error:  # only its words are kept, as its traceback holds the whole file
        answers = error.answers if isinstance(error, TwoReadings) else []
        return Sheet(sheet.columns, _sentence(str(error).removeprefix(f"{path}: ")), answers)
    seen: Counter[str] = Counter()
    sheet.entries = [entry if entry.uid else replace(entry, uid=_fingerprint(entry, seen)) for entry in sheet.entries]
    return sheet


def _read_table(table: Table, changed: str, roles: Roles, sheet: Sheet) -> bool:
    """False if, seen this way, it has no headings."""
    top = table.top()
    if not (found := find_headings(top, {changed: "condition", **roles} if changed else roles)):
        worded = (row for row in top if not any(map(str.isdecimal, row.cells.values())) and "column" not in row.place)
        widest = max(worded, key=lambda row: len(row.cells), default=Row("", {}))
        if not sheet.entries and len(widest.cells) > max(1, len(sheet.columns)):  # so that they can be given roles
            sheet.columns = {column.called: column for column in read_headings(widest.texts(), roles)}
        return False
    header, columns = found
    earlier = sheet.columns if sheet.entries else {}
    sheet.columns = earlier | {column.called: column for column in columns}  # to be shown with any question
    rows, others = sort_out(table, header, columns)
    columns = settle(columns, rows)
    sheet.columns |= {column.called: column for column in columns}
    even_out([row for row in rows if not is_exported(row)], columns)
    sheet.exported |= "id" in (column.role for column in columns)
    reader = TrialReader(table, columns, rows, changed)
    if len(sheet.entries) + len(rows) * len(reader.times) > MOST_TRIALS:
        raise ValueError(f"more than the limit of {MOST_TRIALS:,} trials; split it")
    _read_rows(reader, rows, sheet)
    sheet.unused_rows += others
    if not reader.variable:
        sheet.likely_variables += [each.called for each in columns if _could_be_conditions(each, rows)]
    return True


def _read_rows(reader: TrialReader, rows: list[Row], sheet: Sheet) -> None:
    entries, orders, problems = [], [], []
    for row in rows:
        try:
            entries += (found := reader.trials(row))
            orders += [reader.cell("first")] * len(found)
            sheet.investigations += reader.investigations()
        except TwoReadings as error:
            raise TwoReadings(
                f"{row.place}: {error}", *error.roles, columns=[each.called for each in reader.times]
            ) from error
        except ValueError as error:
            problems.append(_sentence(f"{row.place}: {error}"))
    if more := len(problems[PROBLEMS_NAMED:]):
        problems[PROBLEMS_NAMED:] = [f"And {more:,} more"]
    if problems:
        raise ValueError(" ".join(problems))
    sheet.entries += with_order(entries, orders, reader.columns["first"].heading) if any(orders) else entries
    sheet.unused_cells += reader.unused_cells


def _check_whole(sheet: Sheet, changed: str, roles: Roles) -> None:
    called = {
        key_of(name) for each in sheet.columns.values() for name in (each.heading, each.called, f"#{each.at + 1}")
    }
    named = [*roles, *([changed] if changed and not any(entry.trial for entry in sheet.entries) else [])]
    if missing := [name for name in named if key_of(name) not in called and sheet.columns]:
        raise ValueError(f"no column is headed “{tidy(missing[0])}”; choose from {', '.join(sheet.columns)}")
    if not any(sheet.tabs.values()):
        raise ValueError(NO_HEADINGS)
    if len({entry.trial for entry in sheet.entries} - {None}) > MOST_CONDITIONS:
        raise ValueError(f"more than the limit of {MOST_CONDITIONS} conditions; give like trials the same one")


def _could_be_conditions(column: Column, rows: list[Row]) -> bool:
    """An unused column that holds a few words over and over, such as Left and Right."""
    if column.role != UNUSED or column.chosen or column.words & (say.REMARKS | say.TRIALS):
        return False
    values = {say.loosely(row.cell(column.at)) for row in rows}
    return 2 <= len(values) <= MOST_CONDITIONS_OFFERED and all(any(map(str.isalpha, value)) for value in values)


def _sentence(text: str) -> str:
    return text if text.endswith(("?", ".")) else f"{text}."


def _fingerprint(entry: Entry, seen: Counter[str]) -> str:
    """An id that is the same at every import of this row, and differs for its second appearance in a sheet.

    Logbooks hold these, so the recipe never changes.
    """
    attempt = entry.attempt
    numbers = (attempt.lids, attempt.move_count, attempt.fouls, attempt.seconds, attempt.rule, attempt.outcome)
    tag = entry.trial if entry.trial and entry.trial.condition else ()
    content = "\n".join([*map(str, numbers), entry.date, *map(key_of, (entry.name, entry.event, *tag))])
    seen[content] += 1
    return "h" + hashlib.sha256(f"{content}\n{seen[content]}".encode()).hexdigest()[:15]
