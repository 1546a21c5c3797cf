"""Finding a sheet's headings, and settling between the columns that claim a role. Where it can't, it asks."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from exhibit.logbook.entries import key_of
from exhibit.puzzle import minimum_moves

from . import words as say
from .headings import UNUSED, WHOLE_MINUTES, Column, Fit, Roles, read_headings
from .rows import is_exported, number_in
from .tables import Row
from .times import TwoReadings, Unit

_CLOCK_FACE = re.compile(r"([01]?\d|2[0-3])[:.][0-5]\d(:[0-5]\d)?")
_TIME_OF_DAY = re.compile(r"(0?[7-9]|1\d|2[0-3]):[0-5]\d(:[0-5]\d)?")


def find_headings(top: list[Row], roles: Roles) -> tuple[Row, list[Column]] | None:
    """The first row that names both the lids and the times, and its columns."""
    exported = any(map(is_exported, top))
    for header, texts in _ways_to_head(top):
        if {"lifted", "landed"} <= set(map(key_of, texts)):
            raise ValueError("this is the export with a row per move; import the other one, which has the moves too")
        times = _plainest(columns := read_headings(texts, roles, exported))
        is_a_title = len(times) == 1 and times[0].lids and (times[0].label or len(header.cells) == 1)  # "3 discs"
        if times and not is_a_title:
            return header, columns
    return None


def settle(columns: list[Column], rows: list[Row]) -> list[Column]:
    """The same columns, each with the role that it is to have. Raises TwoReadings."""
    filled = {at for row in rows for at in row.cells}
    possible = [each for each in columns if not each.timed or (each.at in filled and not _is_a_clock(each, rows))]
    times = _plainest(possible) or _plainest(columns)
    _check_rivals(times, [each for each in _possible_times(possible) if each not in times])
    if not any(each.chosen for each in times):
        _check_units(times, columns, rows)
    kept = {*times, *_one_for_each_role(columns)}
    for each in (each for each in columns if each.trial in {time.trial for time in times}):
        if (each.role == "moves" and any(each.trial)) or (each.role == WHOLE_MINUTES and _adds_minutes(each, rows)):
            kept.add(each)
    columns = [each if each in kept else each._replace(role=UNUSED) for each in columns]
    return columns if any(each.role == "id" for each in columns) else _with_people(columns, rows)


def _ways_to_head(top: list[Row]) -> Iterator[tuple[Row, list[str]]]:
    """Each row in turn: with the row below, alone, or with the row above."""
    for above, row, below in zip([Row("", {}), *top], top, [*top[1:], Row("", {})], strict=False):
        below = below._replace(cells={at: cell for at, cell in below.cells.items() if cell.strip("-")})  # no unit
        if _continues_headings(below, row):
            yield below, _joined(row, below)
        if len(above.cells) > 1 and len({*row.cells.values()}) < len(row.cells):  # "Trial 1" under Left, and Right
            yield row, _joined(above, row)
        yield from ((row, row.texts()), (row, _joined(above, row)))


def _continues_headings(below: Row, row: Row) -> bool:
    """Whether this is the second line of the headings, such as "Trial 1, Trial 2" under "Time (s)"."""
    own = {at: cell for at, cell in below.cells.items() if cell != row.cell(at)}
    lids = [column.at for column in read_headings(row.texts(), {}) if column.role == "lids"]
    is_a_trial = lids[0] in own if lids else 0 in own and 0 in row.cells
    heading = re.compile(r"\W*(\d\w\w )?[^\W\d]" + ("|[1-9]$" if lids else ""))
    return (
        bool(own) and not is_a_trial and all(heading.match(cell) and not say.no_result(cell) for cell in own.values())
    )


def _joined(upper: Row, lower: Row) -> list[str]:
    """Headings written on two lines. An upper one spans the columns up to the next."""
    joined, spanning = [], ""
    for top, bottom in zip_longest(upper.texts(), lower.texts(), fillvalue=""):
        spanning = top or spanning
        joined.append(f"{spanning} {bottom}" if bottom not in ("", top) else top)
    return joined if not upper.cell(0) or lower.cell(0) in ("", upper.cell(0)) else []


def _possible_times(columns: list[Column]) -> list[Column]:
    roles = {column.role for column in columns}
    found = [each for each in columns if each.timed and bool(each.lids) != ("lids" in roles)]
    separate = [each for each in found if each.chosen or not (each.words & say.OF_OTHERS or each.words == {"min"})]
    bare = [each.repeat for each in found if each.fit is Fit.BARE]
    doubtful = {
        Fit.VAGUE: sum(each.fit >= Fit.LABELLED for each in found) == 1,
        Fit.BARE: "name" not in roles or bare != [*range(1, len(bare) + 1)],  # they may be a turned sheet's sizes
    }
    return [each for each in (separate if len(separate) > 1 else found) if not doubtful.get(each.fit)]


def _plainest(columns: list[Column]) -> list[Column]:
    """The times that are headed most plainly. The user's own choices come before all, with any headed like them."""
    found = _possible_times(columns)
    chosen = [each for each in found if each.chosen]
    fits = {each.fit for each in chosen if any(each.trial)} if chosen else sorted({each.fit for each in found})[:1]
    labels = {each.label for each in found if each.fit in fits} - {""}
    return [each for each in found if each.chosen or each.fit in fits or each.label in labels]


def _check_rivals(times: list[Column], others: list[Column]) -> None:
    """A lone column of times is in doubt beside its twin, or beside a run of trials, which it may only sum up."""
    first, *twins = times
    if any(each.trial != first.trial or each.repeat for each in twins) or (first.chosen and not twins):
        return
    run = [each for each in others if each.repeat and (each.fit < Fit.VAGUE or first.label)]
    in_seconds = [each for each in others if first.fit is Fit.TIME and each.role == Unit.SECONDS and not each.repeat]
    if rivals := twins or in_seconds or (run if len(run) > 1 else []):
        question = f"two columns could be the time taken, “{first.called}” and “{rivals[0].called}”"
        raise _ask(question, rivals, rivals[0].role, UNUSED)


def _check_units(times: list[Column], columns: list[Column], rows: list[Row]) -> None:
    """A heading that gives no unit, or only a letter, may not mean what it seems to."""
    first, units, at = times[0], {each.role for each in times}, {each.role: each.at for each in columns}
    if units > {Unit.MINUTES} and any(
        each.label or each.role == Unit.UNSAID or "(M)" in each.heading for each in times
    ):
        question = "only some of the times seem to be in minutes. If a letter names a condition, spell it out"
        raise _ask(question, [each for each in times if each.role != Unit.SECONDS], Unit.SECONDS, Unit.MINUTES)
    spare = [each for each in columns if each.role in (UNUSED, "date") and each.heading]
    if spare and _is_a_clock(
        first, rows, _CLOCK_FACE if any(each.words & say.RESULTS for each in spare) else _TIME_OF_DAY
    ):
        raise _ask(f"“{first.called}” looks like the time of day", times, Unit.MINUTES_SECONDS, UNUSED)
    if units == {Unit.UNSAID} and not first.words & say.TIMES and "moves" not in at:
        cells = [
            (row.cell(each.at), each.lids or int(number_in(row, at["lids"]) or 0)) for row in rows for each in times
        ]
        fewest = [cell == str(minimum_moves(lids)) for cell, lids in cells if cell and 1 <= lids <= 10]
        if all(cell.isdecimal() for cell, _ in cells if cell) and 0 < len(fewest) <= 3 * sum(fewest):
            raise _ask(f"“{first.called}” looks like counts of moves, but trials need times", times, Unit.SECONDS)


def _is_a_clock(column: Column, rows: list[Row], clock: re.Pattern[str] = _TIME_OF_DAY) -> bool:
    cells = [row.cell(column.at) for row in rows if column.at in row.cells] if column.fit is Fit.TIME else []
    return bool(cells) and not column.chosen and all(map(clock.fullmatch, cells))


def _adds_minutes(column: Column, rows: list[Row]) -> bool:
    """Minutes beside seconds are usually part of the time, as in 1 and 20. But 1.33 and 80 give it twice."""
    both = [(number_in(row, column.at), number_in(row, column.at + 1)) for row in rows]
    pairs = [(minutes, seconds) for minutes, seconds in both if minutes is not None and seconds is not None]
    agree = all(abs(60 * minutes - seconds) <= 30 for minutes, seconds in pairs)
    return not (agree and any(minutes % 1 or seconds >= 60 for minutes, seconds in pairs))


def _one_for_each_role(columns: list[Column]) -> Iterable[Column]:
    """The user's choice is first, then the role's own name. A number, such as "Player no.", is last."""
    holders: dict[str, Column] = {}
    for each in sorted(columns, key=lambda each: (not each.chosen, each.words != {each.role}, each.numbers_people)):
        if not (each.timed or any(each.trial) or each.role in (UNUSED, WHOLE_MINUTES)):
            holder = holders.setdefault(each.role, each)
            if holder is not each and (each.chosen or (each.words == holder.words and not holder.chosen)):
                raise _ask(f"two columns are both {each.role}, “{holder.called}” and “{each.called}”", [each], UNUSED)
    return holders.values()


def _with_people(columns: list[Column], rows: list[Row]) -> list[Column]:
    """Who played which way decides the verdict, so neither is ever lost in silence."""
    roles, times = {each.role for each in columns}, [each for each in columns if each.timed]
    compared = "condition" in roles or len({each.label for each in times}) > 1
    for each in (each for each in columns if not each.chosen and not each.words & (say.REMARKS | say.TRIALS)):
        cells = [row.cell(each.at) for row in rows]
        if each.role in ("name", "condition") and any(cells[:1]) and cells.count("") >= max(2, len(cells) / 2):
            raise _ask(
                f"half the rows have no “{each.called}”. If its cells are merged, unmerge and fill them",
                [each],
                each.role,
            )
        if each.role == "name" and each.words & say.CODES and len({*filter(str.isdecimal, cells)}) == len(cells):
            in_doubt, columns[each.at] = compared, each._replace(role=UNUSED)  # they may only number the rows
        else:
            likely = each.words & say.PEOPLE or (each.at < times[0].at and (compared or len(set(cells)) > 2))
            in_doubt = bool(likely) and each.role == UNUSED and "name" not in roles and all(map(say.is_worded, cells))
        if in_doubt and len(set(cells)) > 1:
            offers = ("name", UNUSED) if compared else ("name", "condition", UNUSED)
            raise _ask(f"no column is headed Name, and “{each.called}” may say who played", [each], *offers)
    return columns


def _ask(doubt: str, columns: list[Column], *roles: str) -> TwoReadings:
    return TwoReadings(doubt, *roles, columns=[column.called for column in columns])
