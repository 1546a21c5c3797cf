"""The rows under a sheet's headings, and which of them are trials."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from exhibit.logbook.entries import tidy

from . import words as say
from .headings import UNUSED, Column
from .tables import Row, Table
from .times import Unit
from .words import words_in

ALSO_NAMES = {"max", "min"}
MOST_AVERAGED = 20
_EXPORTED_ID = re.compile(r"h[0-9a-f]{15}", re.IGNORECASE)


def sort_out(table: Table, header: Row, columns: list[Column]) -> tuple[list[Row], list[str]]:
    """The trials, and the rows that are not, such as "line 4 (Average)"."""
    rows = list(_rows_under(table, header, columns))
    # "Average for Ada" is a summary because Ada is a name of her own. "Mean Machine" is a nickname.
    names = {row.cell(at).lower() for at in _having(columns, "name", "condition") for row in rows}
    known = {word for name in names if say.SUMMARIES.isdisjoint(words_in(name)) for word in words_in(name)}
    people = (
        set() if names >= ALSO_NAMES and names & say.AVERAGES else names & ALSO_NAMES
    )  # Max, unless by Min and Mean
    # In a column of its own, such as Skill, "Average" is only a value.
    labelled = _having(columns, "name", "lids", "moves", "date", "id")
    labelled += [each.at for each in columns if each.words <= say.TRIALS | say.FILLER | {"no", "type", "row"}]
    remarks = [each.at for each in columns if each.role == UNUSED and each.words & say.REMARKS]

    trials: list[Row] = []
    others = []
    for row in rows:
        labels = [cell for at in labelled if not (cell := row.cell(at)).isdecimal() and cell.lower() not in people]
        averages = [at for at, cell in row.cells.items() if cell.lower() in say.AVERAGES]
        labels += [row.cell(at) for at in averages if at in remarks or _is_mean(row, trials, columns)]
        summary = next((cell for cell in labels if cell and _names_a_summary(cell, known)), "")
        remark = "".join(row.cells.values()) if len(row.cells) == 1 else ""
        if (summary or re.search(r"[^\d\s.,:]{2}", remark)) and not is_exported(row):
            others.append(f"{row.place} ({tidy(summary or remark, 30)})")
        else:
            trials.append(row)
    return trials, others


def even_out(rows: list[Row], columns: list[Column]) -> None:
    """Undo the slips that a whole column gives away."""
    for column in columns:
        typed = [row.cells for row in rows if column.at in row.cells]
        cells, meant = dict.fromkeys(row[column.at] for row in typed), {}
        if column.role in ("name", "condition", "variable"):  # "Left" and "Left." are one, spelt the shorter way
            shortest = {say.loosely(cell): cell for cell in sorted(cells, key=len)[::-1]}
            meant = {cell: shortest[say.loosely(cell)] for cell in cells}
        elif column.role == Unit.MINUTES_SECONDS:  # a spreadsheet turns a typed 1:03 into 1:03:00
            meant = {cell: cell.removesuffix(":00") for cell in cells if re.fullmatch(r"\d+:\d\d:00", cell)}
            meant = meant if len(meant) == sum(":" in cell for cell in cells) else {}
        for row in typed if meant else []:
            row[column.at] = meant.get(row[column.at], row[column.at])


def is_exported(row: Row) -> bool:
    return any(map(_EXPORTED_ID.fullmatch, row.cells.values()))


def number_in(row: Row, at: int) -> float | None:
    cell = row.cell(at).replace(",", ".")
    return float(cell) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", cell) else None


def _rows_under(table: Table, header: Row, columns: list[Column]) -> Iterator[Row]:
    repeatable, above = _having(columns, "name", "lids", "date", "variable"), Row("", {})
    for row in islice(dropwhile(lambda row: row.place != header.place, table.rows()), 1, None):
        if row.cells == header.cells or not "".join(row.cells.values()).strip("-"):  # on each page, or only a ruling
            continue
        for at in repeatable:
            if row.cell(at).lower() in say.DITTO and at in above.cells and not is_exported(row):
                row.cells[at] = above.cells[at]
        yield (above := row)


def _having(columns: list[Column], *roles: str) -> list[int]:
    return [column.at for column in columns if column.role in roles]


def _is_mean(row: Row, above: list[Row], columns: list[Column]) -> bool:
    """Whether a time of its is the mean of the rows just above it, by the same person with the same lids."""
    shared = _having(columns, "name", "lids")
    alike = [other for other in above[-MOST_AVERAGED:] if all(other.cell(at) == row.cell(at) for at in shared)]
    for at in (column.at for column in columns if column.timed):
        times = [time for other in alike if (time := number_in(other, at))]
        if len(times) > 1 and abs(sum(times) / len(times) - (number_in(row, at) or 0)) < 0.06:
            return True
    return False


def _names_a_summary(cell: str, known: set[str]) -> bool:
    words = [word for word in words_in(cell) if not word.isdecimal()] or [""]
    whatever_else = {"average", "averages", "avg", "median"}
    if words[0] in whatever_else or words[-1] in whatever_else | {"mean", "total"}:
        return True
    return bool(say.SUMMARIES.intersection(words)) and all(word in known for word in {*words} - say.IN_A_SUMMARY)
