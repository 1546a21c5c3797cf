"""Finding a sheet's headings, and settling between the columns that claim a role. Where it can't, it asks."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from statistics import fmean

from exhibit.logbook.entries import key_of
from exhibit.puzzle import minimum_moves

from . import words as say
from .headings import UNUSED, WHOLE_MINUTES, Column, Fit, Roles, TimeUnit, TwoReadings, having, read_headings
from .rows import is_exported
from .tables import Row

_CLOCK_FACE = re.compile(r"([01]?\d|2[0-3])[:.][0-5]\d(:[0-5]\d)?")
_TIME_OF_DAY = re.compile(r"(0?[7-9]|1\d|2[0-3]):[0-5]\d(:[0-5]\d)?|[\d:. ]+[aApP]\.?[mM]\.?")


def find_headings(top: list[Row], roles: Roles) -> tuple[Row, list[Column]] | None:
    """The first row that names both the lids and the times, and its columns."""
    exported = any(map(is_exported, top))
    for header, texts in _ways_to_head(top):
        if {"lifted", "landed"} <= set(map(key_of, texts)):
            raise ValueError("this is the export with a row per move; import the other one, which has the moves too")
        times = _plainest(columns := read_headings(texts, roles, exported))
        has_rows = any(each.role in ("name", "lids") or each.words & say.TRIALS for each in columns)
        if len(times) > 1 or (times and has_rows and sum(map(bool, texts)) > 1):  # alone, "3 discs" is a title
            return header, columns
    return None


def settle(columns: list[Column], rows: list[Row]) -> list[Column]:
    """The same columns, each with the role that it is to have. Raises TwoReadings."""
    likely = [each for each in columns if each.chosen or not each.timed or _holds_times(each, columns, rows)]
    times = _plainest(likely) or _plainest(columns)
    _ask_which_time(times, [each for each in _possible_times(likely) if each not in times])
    if not any(each.chosen for each in times):
        _ask_if_really_times(times, columns, rows)

    beside = [each for each in columns if each.trial in {time.trial for time in times}]
    kept = [*times, *_one_for_each_role(columns, rows)]
    kept += [each for each in beside if each.role == "moves" and any(each.trial)]
    kept += [each for each in beside if each.role == WHOLE_MINUTES and _adds_minutes(each, rows)]
    columns = [each if each in kept else each._replace(role=UNUSED) for each in columns]
    if not having(columns, "id"):
        _ask_if_merged(columns, rows)
    if not having(columns, "id", "name"):
        _ask_who(columns, rows)
    return columns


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
    lids = having(read_headings(row.texts(), {}), "lids")
    is_a_trial = lids[0] in own if lids else 0 in own and 0 in row.cells
    heading = re.compile(r"\W*(\d\w\w )?[^\W\d]" + ("|[1-9]$" if lids and "1" in own.values() else ""))
    worded = all(heading.match(cell) and not say.NO_RESULT.match(cell) for cell in own.values())
    return bool(own) and worded and not is_a_trial


def _joined(upper: Row, lower: Row) -> list[str]:
    """Headings written on two lines. An upper one spans the columns up to the next."""
    joined, spanning = [], ""
    for top, bottom in zip_longest(upper.texts(), lower.texts(), fillvalue=""):
        spanning = top or spanning
        joined.append(f"{spanning} {bottom}" if bottom not in ("", top) else top)
    return joined if not upper.cell(0) or lower.cell(0) in ("", upper.cell(0)) else []


def _holds_times(column: Column, columns: list[Column], rows: list[Row]) -> bool:
    """Not if it holds no numbers, or the time of day, or stands beside a plainer run of trials."""
    run = [each for each in columns if each.timed and (each.repeat or each.lids)]
    if column not in run and _is_outdone(column, run, rows):
        return False
    cells = {row.cell(column.at).lower() for row in rows} - say.NOTHING
    if any(column.trial) and all(map(say.NO_RESULT.match, cells)):  # it is yet to be run
        return True
    return any(re.search(r"\d", cell) for cell in cells) and not _is_a_clock(column, rows, _TIME_OF_DAY)


def _is_outdone(column: Column, run: list[Column], rows: list[Row]) -> bool:
    if column.fit is Fit.LABELLED:
        return len({each.label for each in run} - {""}) > 1
    run = [each for each in run if each.fit is Fit.NUMBERED]
    if column.fit is Fit.TIME and len(having(run, TimeUnit.SECONDS)) > 1:
        return True
    # Or it only sums them up, as their mean, total or best.
    figures = [(row.number(column.at), [time for each in run if (time := row.number(each.at))]) for row in rows]
    gaps = [min(abs(own - of(times)) for of in (fmean, sum, min)) for own, times in figures if own and len(times) > 1]
    return bool(gaps) and max(gaps) <= 0.5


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


def _ask_which_time(times: list[Column], others: list[Column]) -> None:
    """A lone column of times is in doubt beside its twin, or beside a run of trials."""
    first, *twins = times
    if any(each.trial != first.trial or each.repeat for each in twins) or (first.chosen and not twins):
        return
    run = [each for each in others if each.repeat and each.fit < Fit.VAGUE]
    in_seconds = [each for each in others if each.role == TimeUnit.SECONDS and not each.repeat]
    if rivals := twins or (in_seconds if first.fit is Fit.TIME else []) or (run if len(run) > 1 else []):
        question = f"two columns could be the time taken, “{first.called}” and “{rivals[0].called}”"
        raise TwoReadings(question, rivals, rivals[0].role, UNUSED)


def _ask_if_really_times(times: list[Column], columns: list[Column], rows: list[Row]) -> None:
    """A heading that gives no unit, or an odd one, may not mean what it seems to."""
    first, spare = times[0], [each for each in columns if each.role in (UNUSED, "date") and each.heading]
    if habits := [each for each in times if say.HABIT.search(each.heading) and not each.repeat]:
        raise TwoReadings(f"“{habits[0].called}” may not be the puzzle's time", habits, TimeUnit.SECONDS, UNUSED)
    if odd := [each for each in times if _has_an_odd_unit(each, times)]:
        doubt = f"“{odd[0].called}” is not in the same unit as the others"
        raise TwoReadings(doubt, odd, TimeUnit.SECONDS, TimeUnit.MINUTES, UNUSED)
    has_results = any(each.words & say.RESULTS for each in spare)
    if spare and _is_a_clock(first, rows, _CLOCK_FACE if has_results else _TIME_OF_DAY):
        raise TwoReadings(f"“{first.called}” looks like the time of day", times, TimeUnit.MINUTES_SECONDS, UNUSED)
    # "Day (s)" would be passed over, like "Rest (s)", but beside a lone "Night (s)" it is more likely its partner.
    partners = [each for each in spare if "(s" in each.heading and not each.words & (say.TIMES | say.AVERAGES)]
    if partners and not partners[0].chosen and first.label and len(times) == 1:
        raise TwoReadings(f"“{partners[0].called}” may hold times too", partners, TimeUnit.SECONDS, UNUSED)
    unsaid = all(each.role == TimeUnit.UNSAID and not each.words & say.TIMES for each in times)
    if unsaid and not having(columns, "moves") and _look_like_moves(times, having(columns, "lids"), rows):
        raise TwoReadings(
            f"“{first.called}” looks like counts of moves, but trials need times", times, TimeUnit.SECONDS
        )


def _has_an_odd_unit(column: Column, times: list[Column]) -> bool:
    """It is in minutes and others are not, or it is the only one of several conditions that is not in seconds."""
    others = [each.role for each in times if each.role != column.role]
    alone = others == [TimeUnit.SECONDS] * (len(times) - 1) and len(others) > 1 and column.label and not column.repeat
    return bool(others and not column.lids and (column.role == TimeUnit.MINUTES or alone))


def _is_a_clock(column: Column, rows: list[Row], clock: re.Pattern[str]) -> bool:
    cells = [row.cell(column.at) for row in rows if column.at in row.cells] if column.fit is Fit.TIME else []
    return bool(cells) and not column.chosen and all(map(clock.fullmatch, cells))


def _look_like_moves(times: list[Column], lids_at: list[int], rows: list[Row]) -> bool:
    """They are whole numbers, and a third of them are the fewest moves that there can be."""
    fewest = {float(lids): str(minimum_moves(lids)) for lids in range(1, 11)}
    cells = [(row.cell(each.at), each.lids or row.number(lids_at[0]) or 0) for row in rows for each in times]
    perfect = [cell == fewest.get(lids) for cell, lids in cells if cell]
    return all(cell.isdecimal() for cell, _ in cells if cell) and 0 < len(perfect) <= 3 * sum(perfect)


def _adds_minutes(column: Column, rows: list[Row]) -> bool:
    """Minutes beside seconds are usually part of the time, as in 1 and 20. But 1.33 and 80 give it twice."""
    both = [(row.number(column.at), row.number(column.at + 1)) for row in rows]
    pairs = [(minutes, seconds) for minutes, seconds in both if minutes is not None and seconds is not None]
    agree = all(abs(60 * minutes - seconds) <= 30 for minutes, seconds in pairs)
    return not (agree and any(minutes % 1 or seconds >= 60 for minutes, seconds in pairs))


def _one_for_each_role(columns: list[Column], rows: list[Row]) -> list[Column]:
    def weakness(column: Column) -> tuple[bool, ...]:
        """The user's choice is first, then the role's own name. "Player no." is after "Player name"."""
        is_empty = not any(column.at in row.cells for row in rows)
        return not column.chosen, is_empty, column.words != {column.role}, bool(column.words & say.NUMBERING)

    holders: dict[str, Column] = {}
    for each in sorted(columns, key=weakness):
        if not (each.timed or any(each.trial) or each.role in (UNUSED, WHOLE_MINUTES)):
            holder = holders.setdefault(each.role, each)
            if holder is not each and (each.chosen or (each.words == holder.words and not holder.chosen)):
                raise TwoReadings(
                    f"two columns are both {each.role}, “{holder.called}” and “{each.called}”", [each], UNUSED
                )
    return [each for each in holders.values() if not _numbers_the_rows(each, rows)]


def _numbers_the_rows(column: Column, rows: list[Row]) -> bool:
    """An ID of 1, 2, 3 need not be a person's."""
    numbers = {row.number(column.at) for row in rows} - {None} if column.words == {"id"} else set()
    return not column.chosen and 0 < len(numbers) == len(rows)


def _ask_if_merged(columns: list[Column], rows: list[Row]) -> None:
    """CSV and .ods files keep a merged cell's words only on its first row."""
    for each in (each for each in columns if each.role in ("name", "condition") and not each.chosen):
        filled = [each.at in row.cells for row in rows]
        if [*pairwise(filled)].count((True, False)) > 1 and filled[0] and sum(filled) <= 0.75 * len(rows):
            doubt = f"“{each.called}” is often empty. If its cells are merged, unmerge them and fill in each"
            raise TwoReadings(f"{doubt}. If not, confirm its role", [each], each.role)


def _ask_who(columns: list[Column], rows: list[Row]) -> None:
    """With no names, all the trials are one person's, which changes the verdict."""
    compared = bool(having(columns, "condition")) or len({each.label for each in columns if each.timed}) > 1
    for each in (each for each in columns if each.role == UNUSED and not each.chosen):
        names = {row.cell(each.at) for row in rows}
        is_a_trait = each.words and each.words <= say.TRAITS  # "Class" names nobody, but "Class no." may
        names_nobody = is_a_trait or each.words & (say.REMARKS | say.TRIALS | say.ORDER | say.TIMES)
        leads = each.at < having(columns, *TimeUnit)[0] and not names_nobody
        worded = all(name[:1].isalpha() for name in names)
        like_names = worded and (each.words & say.PEOPLE or (leads and len(names) > 2))
        if len(names) > 1 and (like_names or (leads and compared)):
            offers = ("name", UNUSED) if compared else ("name", "condition", UNUSED)
            raise TwoReadings(f"no column is headed Name, and “{each.called}” may say who played", [each], *offers)
