"""Importing a sheet: choose it, see what would be read, then say yes."""

from functools import partial

from exhibit.files import UserError
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.theme import BUTTON_HEIGHT, GOLD, HEADING, MUTED, SMALL
from exhibit.kiosk.drawing.widgets import Action, button, panel, stepper, table
from exhibit.kiosk.jobs import Jobs
from exhibit.kiosk.screen import Navigator
from exhibit.kiosk.screens.service.task import TaskScreen, fitted
from exhibit.logbook.entries import Entry
from exhibit.logbook.sheets import importing
from exhibit.logbook.sheets.importing import Preview
from exhibit.logbook.sheets.tables import TEXT_FILES, WORKBOOKS
from exhibit.logbook.store import Logbook
from exhibit.numerals import counted
from exhibit.places.place import Place, UserFile

FILES_A_PAGE = 8
ROWS_SHOWN = 5


class ChooseSheetScreen(TaskScreen[list[UserFile]]):
    title = "Import a sheet"

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, place: Place) -> None:
        self._logbook, self._place, self._page = logbook, place, 1
        super().__init__(nav, jobs, f"Looking {place.where}.", partial(_find_sheets, place))

    def draw_result(self, canvas: Canvas, box: Box, result: list[UserFile]) -> None:
        ask, box = box.cut_top(40, 8)
        canvas.text("Which sheet? The newest is first.", ask, HEADING, bold=True)
        foot, box = box.cut_bottom(BUTTON_HEIGHT)
        shown = result[(self._page - 1) * FILES_A_PAGE :]
        for number, (cell, file) in enumerate(zip(box.grid(2, FILES_A_PAGE // 2, 10), shown, strict=False), 1):
            button(canvas, legible(file.name, cell.w - 30), cell, partial(self._look_at, file), str(number))
        if (pages := -(-len(result) // FILES_A_PAGE)) > 1:
            stepper(
                canvas, foot.inset(200, 0), f"Page {self._page} of {pages}", self._page, range(1, pages + 1), self._turn
            )

    def _turn(self, page: int) -> None:
        self._page = page

    def _look_at(self, file: UserFile) -> None:
        self.nav.open(PreviewScreen(self.nav, self._jobs, self._logbook, self._place, file))


class PreviewScreen(TaskScreen[Preview]):
    title = "Import a sheet"

    def __init__(
        self, nav: Navigator, jobs: Jobs, logbook: Logbook, place: Place, file: UserFile, changed: str = ""
    ) -> None:
        self._logbook, self._place, self._file = logbook, place, file
        super().__init__(nav, jobs, "Reading it.", partial(_read, logbook, place, file, changed))

    def draw_result(self, canvas: Canvas, box: Box, result: Preview) -> None:
        entries = result.sheet.entries
        head, box = box.cut_top(36, 4)
        found = f"{counted(len(entries), 'trial')}, {len(result.new):,} of them new"
        canvas.text(f"{legible(result.name, 240)}: {found}", head, HEADING, bold=True)
        foot, box = box.cut_bottom(BUTTON_HEIGHT + 6, 8)
        rows, notes = box.cut_top(170, 6)
        heads = ("name", "condition", "lids", "moves", "seconds")
        table(canvas, panel(canvas, rows), heads, [*map(_row, entries[:ROWS_SHOWN])], (3, 3, 1, 1, 2), slots=ROWS_SHOWN)
        likeness = importing.likeness(result)
        offers = [f"Is “{heading}” the thing that you changed?" for heading in result.sheet.likely_variables[:1]]
        said = " ".join([likeness, *offers, *importing.remarks(result)]).strip() or "Check these against your sheet."
        canvas.text(fitted(said, 380), notes, SMALL + 1, GOLD if likeness or offers else MUTED)

        choices = self._choices(result)
        for place, (cell, (label, action)) in enumerate(zip(foot.columns(len(choices)), choices, strict=True)):
            button(canvas, label, cell, action, str(place + 1), lit=len(choices) == 1)

    def _choices(self, plan: Preview) -> list[tuple[str, Action]]:
        choices: list[tuple[str, Action]] = []
        for heading in plan.sheet.likely_variables[:2]:
            choices.append((f"Compare by “{legible(heading, 90)}”", partial(self._compare_by, heading)))
        if importing.likeness(plan):
            choices.append(("It is a correction", partial(self._import, plan, True)))
            return [*choices, ("These are new trials", partial(self._import, plan, False))]
        if plan.new or plan.returned or plan.sheet.investigations:
            return [*choices, ("Import", partial(self._import, plan, False))]
        return [*choices, ("Nothing to add", self.nav.back)]

    def _compare_by(self, heading: str) -> None:
        self.nav.swap(PreviewScreen(self.nav, self._jobs, self._logbook, self._place, self._file, heading))

    def _import(self, plan: Preview, replacing: bool) -> None:
        def job() -> str:
            importing.carry_out(self._logbook, plan, replacing)
            return " ".join([*importing.summary(plan, replacing), self._place.when_done])

        self.nav.swap(TaskScreen(self.nav, self._jobs, "Importing.", job, self.title))


def _find_sheets(place: Place) -> list[UserFile]:
    if sheets := place.find(*(f"*{ending}" for ending in (*TEXT_FILES, *WORKBOOKS))):
        return sheets
    raise UserError(f"There is no sheet {place.where}. Save one there, as .csv, .xlsx or .ods.")


def _read(logbook: Logbook, place: Place, file: UserFile, changed: str) -> Preview:
    with place.reading(file) as path:
        return importing.preview(logbook, path, changed)


def _row(entry: Entry) -> tuple[str, ...]:
    attempt = entry.attempt
    words = (entry.public_name, entry.trial.condition if entry.trial else "")
    moves = "–" if attempt.move_count is None else f"{attempt.move_count:,}"
    return *(legible(each, 200) if each else "–" for each in words), str(attempt.lids), moves, f"{attempt.seconds:g}"
