"""One row at a time, as trials, once every column has its role."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar
from unicodedata import normalize

from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.logbook import entries, export
from exhibit.logbook.entries import Entry, Impossible, Trial, Went, tidy
from exhibit.logbook.investigation import Investigation
from exhibit.puzzle import C, tower
from exhibit.puzzle.variants import CLASSIC_GAME, VARIANTS, variant_of

from . import cells, times
from . import words as say
from .headings import WHOLE_MINUTES, Column
from .rows import is_exported
from .tables import MOST_COLUMNS, Row, Table

T = TypeVar("T")

MOST_LIDS_IN_A_SHEET = 20
MOST_MOVES = 10**10
UNNAMED_VARIABLE = "Condition"


class TrialReader:
    """Raises ValueError, with the cure, for a cell that can't be read."""

    def __init__(self, table: Table, columns: list[Column], rows: list[Row], changed: str) -> None:
        self.table, self.width, self.row, self.exported = table, len(columns), Row("", {}), False
        self.times = sorted((each for each in columns if each.timed), key=lambda each: each.repeat)  # as played
        self.columns = {each.role.removesuffix("-above"): each for each in columns if not any(each.trial)}
        self.beside = {(each.role, each.trial): each for each in columns}
        self.unused_cells: list[str] = []
        self.day_first = cells.day_comes_first(row.cell(self._at("date")) for row in rows)
        first, *others = (say.words_in(time.label) for time in self.times)
        self.side_by_side = any(first != other for other in others) or bool(first and others and changed)
        self.variable = ""  # for rows that give a condition, and no variable
        if self.side_by_side:
            shared = " ".join(word for word in first if all(word in other for other in others))
            self.variable = changed or shared.capitalize() or UNNAMED_VARIABLE
        elif column := self.columns.get("condition"):
            self.variable = (column.heading if column.chosen else changed or column.heading) or UNNAMED_VARIABLE

    def trials(self, row: Row) -> list[Entry]:
        self.row, self.exported = row, "id" in self.columns and is_exported(row)
        if self.width < MOST_COLUMNS and max(row.cells) >= self.width:
            raise ValueError("more cells than headings; write 31,5 as 31.5, and quote a name with a comma")
        if self._read("format", 1, cells.whole, 1, 999) > export.FORMAT:
            raise ValueError("a newer release exported this; upgrade the exhibit")
        return [self._entry(time) for time in self.times if self.exported or self._was_timed(time)]

    def investigations(self) -> list[Investigation]:
        return self._read("investigations", [], lambda _: export.read_investigations(self.cell("investigations")))

    def cell(self, role: str, time: Column | None = None) -> str:
        """With `time`, from the column that goes with that one. One count of moves can't be for several sizes."""
        if time and (own := self.beside.get((role, time.trial))):
            return self.row.cell(time.at if role == time.role else own.at)
        ignored = (role in export.ONLY_EXPORTED and not self.exported) or (role == "moves" and time and time.lids)
        return "" if ignored else self.row.cell(self._at(role))

    def _at(self, role: str) -> int:
        return self.columns[role].at if role in self.columns else -1

    def _was_timed(self, time: Column) -> bool:
        """If not, note the cell. But a row with its moves counted and no time at all is more likely unfinished."""
        cell = self.cell(time.role, time) or self.cell(WHOLE_MINUTES, time)
        spoilt = [self.cell(role) for role in ("name", "condition", "lids") if say.is_error(self.cell(role))]
        if not (spoilt or cell.lower() in say.NOTHING or say.no_result(cell)):
            return True
        excused = cell or self.table.hides_errors or any(map(say.no_result, self.row.cells.values()))
        if not excused and len(self.times) == 1 and self.cell("moves"):
            raise ValueError("seconds is empty; fill it in, or delete the row")
        why = "".join(spoilt[:1]) or cell or ("empty, or an error" if self.table.hides_errors else "empty")
        whose = ", ".join(filter(None, (self._words("name"), time.called)))
        self.unused_cells.append(f"{self.row.place} ({whose}: {tidy(why, 30)})")
        return False

    def _read(self, role: str, default: T, reader: Callable[..., T], *limits: Any, time: Column | None = None) -> T:
        cell = self.cell(role, time)
        if cell.lower() in say.NOTHING or (role in ("moves", "date") and say.is_error(cell)):
            return default
        try:
            return reader(" ".join(normalize("NFKC", cell).split()), *limits)
        except ValueError as error:
            error.args = (f"{role} “{tidy(cell, 30)}” {error}",)
            raise

    def _words(self, role: str, longest: int = entries.LONGEST_NAME) -> str:
        return tidy(export.from_text(self.cell(role)) if self.exported else self.cell(role), longest)

    def _entry(self, time: Column) -> Entry:
        name = tidy(f"{self._words('name')} {self._words('surname')}")
        condition = time.label if self.side_by_side else self._words("condition")
        variable = self._words("variable") or (condition and self.variable)
        return Entry(
            self._attempt(time),
            uid=self.cell("id").lower(),
            date=self._read("date", "", cells.date, self.day_first),
            event=self._words("event"),
            name=name,
            trial=Trial(variable, condition) if variable else None,
            imported=True,
            hidden=self._read("hidden", False, cells.flag),
            name_hidden=self._read("name_hidden", False, cells.flag) and bool(name),
            left_out=self._words("left_out", entries.LONGEST_SENTENCE),
            corrections=self._read("corrections", (), lambda _: export.read_corrections(self.cell("corrections"))),
            went=self._read("went", Went.UNSAID, cells.choice, Went),
        )

    def _attempt(self, time: Column) -> Attempt:
        most = export.MOST_LIDS_EXPORTED if self.exported else MOST_LIDS_IN_A_SHEET
        if not (lids := time.lids or self._read("lids", 0, cells.whole, 1, most)):
            raise ValueError("lids is empty; fill it in, or delete the row")
        if self.exported:  # a later release's own kind of game is kept, and doesn't count
            rule = self._words("rule").lower() or CLASSIC_GAME.id
        else:
            rule = self._read("rule", CLASSIC_GAME.id, cells.choice, [variant.id for variant in VARIANTS])
        minimum = min(variant_of(rule).minimum(lids), MOST_MOVES) if variant_of(rule).from_tower else None
        if self.exported or minimum is None:
            minimum = self._read("minimum", minimum, cells.whole, 0, MOST_MOVES)
        if minimum is None:
            raise ValueError(f"a {rule} needs its minimum; fill it in")
        attempt = Attempt(
            lids=lids,
            outcome=self._read("outcome", Outcome.SOLVED, cells.choice, Outcome),
            source=self._read("source", Source.IMPORTED, cells.choice, Source),
            seconds=0,
            move_count=self._read("moves", None, cells.whole, 0, MOST_MOVES, time=time),
            minimum=minimum,
            start=self._read("start", tower(lids), cells.position, lids),
            goal=self._read("goal", tower(lids, C), cells.position, lids),
            rule=rule,
            moves=self._read("move_list", (), cells.move_list, lids),
            fouls=self._read("fouls", 0, cells.whole, 0, 10_000),
            hinted=self._read("hinted", False, cells.flag),
            guided=self._read("guided", False, cells.flag),
            uncertain=self._read("uncertain", False, cells.flag),
        )
        # A typed row can be mended, so an impossible one is refused. An exported one is kept, and doesn't count.
        flaw = None if self.exported else entries.impossible(attempt)
        if flaw is Impossible.TOO_FEW_MOVES:
            raise ValueError(f"{lids} lids take at least {minimum} moves, not {attempt.move_count}; check the count")
        moves = attempt.move_count or minimum
        quickest = (
            moves * entries.QUICKEST_MOVE if flaw is Impossible.TOO_QUICK else 0
        )  # as 0 s is, for any game that counts
        return replace(attempt, seconds=self._seconds(time, moves, quickest))

    def _seconds(self, time: Column, moves: int, quickest: float) -> float:
        unit, mark = times.Unit(time.role), "" if self.exported else self.table.thousands_mark
        minutes = 60 * self._read(WHOLE_MINUTES, 0, cells.whole, 0, 10_000, time=time)
        seconds = self._read(unit, None, times.seconds, unit, mark, moves, max(0, quickest - minutes), time=time)
        if seconds is None and minutes < max(quickest, 1):
            raise ValueError("seconds is empty; fill it in, or delete the row")
        return minutes + (seconds or 0.0)
