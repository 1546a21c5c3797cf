"""Another board's export, or a pupil's sheet of times, as entries for the logbook."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

from exhibit.files import UserError
from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.logbook import export
from exhibit.logbook.entries import (
    LONGEST_NAME,
    LONGEST_SENTENCE,
    QUICKEST_MOVE,
    Entry,
    Impossible,
    Trial,
    impossible,
    key_of,
    tidy,
)
from exhibit.logbook.investigation import Investigation
from exhibit.puzzle import C, tower
from exhibit.puzzle.variants import CLASSIC_GAME, VARIANTS, variant_of

from . import cells, records, times
from .headings import Layout, TimeColumn, find_layout, words_in
from .records import Record
from .tables import Table, tabs_of

T = TypeVar("T")

MOST_LIDS_IN_A_SHEET = 20
MOST_CONDITIONS = 200
MOST_TRIALS = 200_000
MOST_MOVES = 10**10
PROBLEMS_NAMED = 10
UNNAMED_VARIABLE = "Condition"
NO_HEADINGS = (
    "no row names both a lids and a seconds column; add (s) to each heading of times, "
    "or start with the row name,lids,moves,seconds"
)


@dataclass
class Sheet:
    entries: list[Entry] = field(default_factory=list)
    investigations: list[Investigation] = field(default_factory=list)
    tabs: list[str] = field(default_factory=list)  # those that hold trials
    unused_tabs: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    unused_rows: list[str] = field(default_factory=list)
    likely_variables: list[str] = field(default_factory=list)
    conditions_across: bool = False


def read_sheet(path: Path, changed: str = "") -> Sheet:
    """Every trial, or a UserError that names the lines at fault. `changed` is the heading of the conditions."""
    sheet = Sheet()
    try:
        for tab, tables in tabs_of(path).items():
            for table in tables:
                if layout := find_layout(table.top()):
                    _read_table(table, _with_condition(layout, changed), changed, sheet)
                    sheet.tabs.append(tab)
                    break
            else:
                sheet.unused_tabs += [tab] if tables[0].top() else []
        if not sheet.tabs:
            raise ValueError(NO_HEADINGS)
        if len({entry.trial for entry in sheet.entries} - {None}) > MOST_CONDITIONS:
            raise ValueError(f"more than the limit of {MOST_CONDITIONS} conditions; give like trials the same one")
    except ValueError as error:
        raise UserError(f"{path}: {_sentence(str(error))} Nothing was imported.") from error
    seen: Counter[str] = Counter()
    for place, entry in enumerate(sheet.entries):
        sheet.entries[place] = entry if entry.uid else replace(entry, uid=_fingerprint(entry, seen))
    return sheet


def _with_condition(layout: Layout, changed: str) -> Layout:
    if not changed or any(time.condition for time in layout.times):
        return layout
    for column, heading in enumerate(layout.headings):
        if key_of(heading) == key_of(changed):
            return replace(layout, columns={**layout.columns, "condition": column})
    raise ValueError(
        f"no column is headed “{tidy(changed)}”; choose from {', '.join(layout.unused.values()) or 'none'}"
    )


def _read_table(table: Table, layout: Layout, changed: str, sheet: Sheet) -> None:
    trials, others = records.sort_out(records.records_in(table, layout), layout)
    if len(sheet.entries) + len(trials) * len(layout.times) > MOST_TRIALS:
        raise ValueError(f"more than the limit of {MOST_TRIALS:,} trials; split it")
    records.check_times(trials, layout)
    records.drop_repeated_minutes(trials, layout)
    records.undo_clock_format(trials, layout)
    day_first = cells.day_comes_first(record.cell(layout.columns.get("date")) for record in trials)
    variable = tidy(layout.headings[layout.columns["condition"]]) if "condition" in layout.columns else ""
    named = variable if key_of(variable) == key_of(changed) else tidy(changed)  # as the sheet spells it, if it does
    habits = Habits(table.thousands_mark, day_first, named or _shared_word(layout) or UNNAMED_VARIABLE)
    problems = []
    for record in trials:
        try:
            reader = RowReader(record, layout, habits)
            sheet.entries += reader.entries()
            sheet.investigations += reader.json("investigations", [], export.read_investigations)
        except ValueError as error:
            problems.append(_sentence(f"{record.place}: {error}"))
    if more := len(problems[PROBLEMS_NAMED:]):
        problems[PROBLEMS_NAMED:] = [f"And {more:,} more"]
    if problems:
        raise ValueError(" ".join(problems))
    sheet.unused_rows += others
    sheet.unused_columns += [each for each in layout.unused.values() if each not in sheet.unused_columns]
    sheet.likely_variables += records.likely_variables(trials, layout)
    sheet.conditions_across |= len({time.condition for time in layout.times}) > 1


@dataclass(frozen=True)
class Habits:
    """What holds for a whole table."""

    thousands_mark: str
    day_first: bool | None
    variable: str  # for rows that give a condition and no variable


class RowReader:
    """Raises ValueError, with the cure, for a cell that can't be read."""

    def __init__(self, record: Record, layout: Layout, habits: Habits) -> None:
        self.record, self.layout, self.habits = record, layout, habits
        self.exported = records.is_exported(record, layout)

    def entries(self) -> list[Entry]:
        if records.overflows(self.record, self.layout):
            raise ValueError("more cells than headings; write 31,5 as 31.5, and quote a name with a comma")
        if self.exported and self.read("format", 1, cells.whole, 1, 999) > export.FORMAT:
            raise ValueError("a newer release exported this; upgrade the exhibit")
        timed = self.layout.times
        if len(timed) > 1:  # then an empty cell is a trial that wasn't run
            timed = [time for time in timed if self.record.cell(time.column).lower() not in cells.NOTHING]
        return [self._entry(time) for time in timed]

    def read(self, name: str, default: T, reader: Callable[..., T], *limits: Any, column: int | None = None) -> T:
        """From the column of this name, unless another is given."""
        cell = self._cell(name) if column is None else self.record.cell(column)
        if cell.lower() in cells.NOTHING:
            return default
        try:
            return reader(" ".join(normalize("NFKC", cell).split()), *limits)
        except ValueError as error:
            raise ValueError(f"{name} “{tidy(cell, 30)}” {error}") from error

    def json(self, name: str, default: T, reader: Callable[[str], T]) -> T:
        cell = self._cell(name)
        return self.read(name, default, lambda _tidied: reader(cell)) if self.exported else default

    def _cell(self, name: str) -> str:
        return self.record.cell(self.layout.columns.get(name))

    def _words(self, name: str, longest: int = LONGEST_NAME) -> str:
        return tidy(export.from_text(self._cell(name)) if self.exported else self._cell(name), longest)

    def _entry(self, time: TimeColumn) -> Entry:
        name = tidy(f"{self._words('name')} {self._words('surname')}")
        condition = time.condition or self._words("condition")
        variable = self._words("variable") or (condition and self.habits.variable)
        return Entry(
            self._attempt(time),
            uid=self._cell("id").lower() if self.exported else "",
            date=self.read("date", "", cells.date, self.habits.day_first),
            event=self._words("event"),
            name=name,
            trial=Trial(variable, condition) if variable else None,
            imported=True,
            hidden=self.read("hidden", False, cells.flag),
            name_hidden=self.read("name_hidden", False, cells.flag) and bool(name),
            left_out=self._words("left_out", LONGEST_SENTENCE) if self.exported else "",
            corrections=self.json("corrections", (), export.read_corrections),
        )

    def _attempt(self, time: TimeColumn) -> Attempt:
        lids = time.lids or self.read(
            "lids", 0, cells.whole, 1, export.MOST_LIDS_EXPORTED if self.exported else MOST_LIDS_IN_A_SHEET
        )
        if not lids:
            raise ValueError("lids is empty; fill it in, or delete the row")
        rule = self._rule()
        counted = not time.lids or time.moves is not None  # one count can't be for several sizes
        attempt = Attempt(
            lids=lids,
            outcome=self.read("outcome", Outcome.SOLVED, cells.choice, Outcome),
            source=self.read("source", Source.IMPORTED, cells.choice, Source) if self.exported else Source.IMPORTED,
            seconds=0,
            move_count=self.read("moves", None, cells.whole, 0, MOST_MOVES, column=time.moves) if counted else None,
            minimum=self._minimum(lids, rule),
            start=self.read("start", tower(lids), cells.position, lids) if self.exported else tower(lids),
            goal=self.read("goal", tower(lids, C), cells.position, lids) if self.exported else tower(lids, C),
            rule=rule,
            moves=self.read("move_list", (), cells.move_list, lids),
            fouls=self.read("fouls", 0, cells.whole, 0, 10_000),
            hinted=self.read("hinted", False, cells.flag),
            guided=self.read("guided", False, cells.flag),
            uncertain=self.read("uncertain", False, cells.flag),
        )
        # A typed row can be mended, so an impossible one is refused. An exported one is kept, and doesn't count.
        flaw = None if self.exported else impossible(attempt)
        if flaw is Impossible.TOO_FEW_MOVES:
            raise ValueError(
                f"{lids} lids take at least {attempt.minimum} moves, not {attempt.move_count}; check the count"
            )
        moves = attempt.move_count or attempt.minimum
        quickest = moves * QUICKEST_MOVE if flaw is Impossible.TOO_QUICK else 0  # as 0 s is, for any game that counts
        return replace(attempt, seconds=self._seconds(time, moves, quickest))

    def _rule(self) -> str:
        if self.exported:
            return self._words("rule").lower() or CLASSIC_GAME.id  # a later release's own is kept, and doesn't count
        return self.read("rule", CLASSIC_GAME.id, cells.choice, [variant.id for variant in VARIANTS])

    def _minimum(self, lids: int, rule: str) -> int:
        variant = variant_of(rule)
        if variant.from_tower:
            usual = variant.minimum(lids)
            return self.read("minimum", min(usual, MOST_MOVES), cells.whole, 0, MOST_MOVES) if self.exported else usual
        if (given := self.read("minimum", None, cells.whole, 0, MOST_MOVES)) is None:
            raise ValueError(f"a {rule} needs its minimum; fill it in")
        return given

    def _seconds(self, time: TimeColumn, moves: int, quickest: float) -> float:
        mark = "" if self.exported else self.habits.thousands_mark
        if minutes := self.read("minutes", 0, cells.whole, 0, 10_000):
            quickest = max(0, quickest - 60 * minutes)
        seconds = self.read("seconds", None, times.seconds, time.unit, mark, moves, quickest, column=time.column)
        if seconds is None and (not minutes or quickest):
            raise ValueError("seconds is empty; fill it in, or delete the row")
        return 60 * minutes + (seconds or 0.0)


def _shared_word(layout: Layout) -> str:
    """What "Left hand" and "Right hand" are both about."""
    first, *others = (words_in(time.condition) for time in layout.times)
    return " ".join(word for word in first if all(word in words for words in others)).capitalize()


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
