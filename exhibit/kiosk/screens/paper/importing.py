"""Importing a sheet, an export or a logbook: choose it, see what would be read, then say yes."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from textwrap import wrap

from exhibit.files import UserError
from exhibit.kiosk import Jobs, Navigator, Route, Setups
from exhibit.kiosk.drawing import Action, Box, Canvas, button, icons, legible, panel, table, theme
from exhibit.kiosk.screens.common.parts import Pages, PickScreen
from exhibit.kiosk.screens.service.base import ServicePage
from exhibit.kiosk.screens.service.task import TaskScreen, fitted
from exhibit.language import counted
from exhibit.logbook import Entry, Logbook
from exhibit.logbook.importing import merging, preview, telling
from exhibit.logbook.importing.merging import Comparison, Copy, Side
from exhibit.logbook.importing.preview import Preview
from exhibit.logbook.sheets.answers import ROLES, SHARED_ROLES, UNUSED, Answers
from exhibit.logbook.sheets.headings import Column
from exhibit.logbook.sheets.reading import Sheet
from exhibit.logbook.sheets.tables import TEXT_FILES, WORKBOOKS
from exhibit.storage.base import Storage, UserFile

COLUMNS_A_PAGE = 6
ROWS_SHOWN = 3
ROWS_A_PAGE = 7
LETTERS_A_PAGE = 300
NO_SHEETS = ("hanoi-*/readings.csv", "hanoi-*/moves.csv")  # the exhibit saves these, and can't import them
LETTERS_ON_A_CARD = 360


class ChooseSheetScreen(TaskScreen[list[UserFile]]):
    title = "Import a sheet"

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, setups: Setups) -> None:
        storage = setups.storage
        self._preview, self._pages = partial(PreviewScreen, nav, jobs, logbook, storage), Pages(10)
        super().__init__(nav, jobs, f"Looking {storage.where}.", partial(_find_sheets, storage))

    def draw_result(self, canvas: Canvas, box: Box, result: list[UserFile]) -> None:
        head, box = box.cut_top(theme.BUTTON_HEIGHT)
        turn, ask = head.cut_right(124)
        canvas.text("Which sheet? The newest is first.", ask, theme.HEADING, bold=True)
        self._pages.draw_buttons(canvas, turn, result)
        for cell, file in zip(box.grid(2, 5, 8), self._pages.of(result), strict=False):
            button(canvas, legible(file.name, cell.w - 30), cell, partial(self._look_at, file))

    def _look_at(self, file: UserFile) -> None:
        self.nav.open(self._preview(file))


class PreviewScreen(TaskScreen[Preview]):
    title = "Import a sheet"
    shows_board = False

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, storage: Storage, file: UserFile) -> None:
        self._logbook, self._storage, self._file = logbook, storage, file
        self._answers, self._separate = Answers(), False
        self._pages = Pages(COLUMNS_A_PAGE)
        super().__init__(nav, jobs, "Reading it.", self._read)

    def update(self, now: float) -> None:
        if self._result and (copy := self._result.copy):
            self.nav.swap(MergeScreen(self.nav, self._jobs, self._logbook, copy, self._storage))

    def draw_result(self, canvas: Canvas, box: Box, result: Preview) -> None:
        sheet, choices = result.sheet, self._choices(result)
        head, box = box.cut_top(40, 6)
        found = "" if sheet.problem else f": {counted(len(sheet.entries), 'trial')}, {len(result.new):,} new"
        canvas.text(legible(result.name, 240) + found, head.cut_left(450)[0], theme.HEADING - 2, bold=True)
        foot, box = box.cut_bottom(theme.BUTTON_HEIGHT, 6)
        if sheet.rows:
            rows, foot = foot.cut_left(84, 10)
            button(canvas, "Rows", rows, lambda: self.nav.open(RowsScreen(self.nav, sheet, self._answer)))
        for place, (cell, label) in enumerate(zip(foot.columns(len(choices)), choices, strict=True), 1):
            key = label[0] if label[0].isdigit() else str(place)  # 4 means "4 lids"
            button(canvas, label, cell, choices[label], key, lit=label == "Import")

        columns = list(sheet.columns.values())
        turn, hint = head.cut_right(100 if len(columns) > COLUMNS_A_PAGE else 0, 8)
        canvas.text("Tap a column to change it", hint, theme.SMALL, theme.SKY, align="right")
        self._pages.draw_buttons(canvas, turn, columns)
        strip, box = box.cut_top(60, 8)
        cells = strip.columns(min(len(columns), COLUMNS_A_PAGE) or 1, 6)
        for cell, column in zip(cells, self._pages.of(columns), strict=False):
            self._draw_column(canvas, cell, column)
        if sheet.entries:
            rows, box = box.cut_top(116, 6)
            heads = ("name", "condition", "lids", "moves", "seconds")
            first = [_row(entry) for entry in sheet.entries[:ROWS_SHOWN]]
            table(canvas, panel(canvas, rows), heads, first, (3, 4, 1, 1, 2), slots=ROWS_SHOWN)
        if len(self._notes) > 1:
            more, box = box.cut_right(76, 6)
            button(canvas, "More", more.inset(0, box.h / 2 - 24), partial(self._notes.rotate, -1))
        size = theme.HEADING - 4 if box.h > 150 else theme.SMALL + 1
        canvas.text(legible(self._notes[0]), box, size, theme.GOLD if self._question or sheet.far_out else theme.PAPER)

    def _draw_column(self, canvas: Canvas, box: Box, column: Column) -> None:
        canvas.rect(box, theme.PANEL if column.role == UNUSED else theme.RAISED, 11)
        heading, role = box.inset(4, 4).cut_top(22, 0)
        canvas.text(legible(column.called, heading.w * 1.3), heading, theme.SMALL - 1, theme.MUTED, align="centre")
        colour = theme.MUTED if column.role == UNUSED else theme.SKY
        canvas.label(ROLES.get(column.role, column.role.capitalize()), role, theme.SMALL + 1, colour)
        options = [(words, self._giving(column.called, role)) for role, words in ROLES.items()]
        ask = partial(PickScreen, self.nav, self.title, f"What does “{legible(column.called, 400)}” hold?", options)
        canvas.target(column.called, box, lambda: self.nav.open(ask()))

    def _choices(self, plan: Preview) -> dict[str, Action]:
        options = plan.sheet.options.items()
        choices: dict[str, Action] = {legible(label, 200): partial(self._answer, answer) for label, answer in options}
        for heading in plan.sheet.likely_variables[:2]:
            choices[f"Compare by “{legible(heading, 130)}”"] = self._giving(heading, "condition")
        if plan.sheet.problem:
            return choices if len(choices) > 1 else {"Try again": self._start} | choices
        take, add = partial(self._import, plan, True), partial(self._import, plan, False)
        if plan.earlier:
            return choices | {"It is a correction": take, "These are new trials": add}
        if plan.edited:
            return choices | {"Take the changes": take, "Keep what is here": add}
        if plan.joins and len(choices) < 2:
            choices["Make it a new project"] = self._keep_separate
        return choices | ({"Import": add} if plan.new or plan.returned else {"Nothing to add": self.nav.back})

    def _giving(self, column: str, role: str) -> Action:
        return partial(self._answer, Answers(roles={column: role}))

    def _keep_separate(self) -> None:
        self._separate = True
        self._start()

    def _answer(self, answer: Answers) -> None:
        """Read the sheet again. A role that only one column can have is taken from whichever was given it."""
        taken = set(answer.roles.values()) - SHARED_ROLES
        roles = {called: role for called, role in self._answers.roles.items() if role not in taken}
        self._answers = replace(self._answers, roles=roles) | answer
        self._start()

    def _read(self) -> Preview:
        with self._storage.reading(self._file) as path:
            plan = preview.preview(self._logbook, path, self._answers, self._separate)
        if plan.sheet.problem and not plan.sheet.columns:
            raise UserError(f"{plan.name}: {plan.sheet.problem}")
        offers = [f"Is “{heading}” the thing that you changed?" for heading in plan.sheet.likely_variables[:1]]
        self._question = plan.sheet.problem or " ".join([telling.likeness(plan), *offers]).strip()
        said = " ".join([self._question, *([] if plan.sheet.problem else telling.remarks(plan))]).strip()
        self._notes = deque(wrap(said[:1].upper() + said[1:] or "Check these against your sheet.", LETTERS_A_PAGE))
        return plan

    def _import(self, plan: Preview, replacing: bool) -> None:
        self._result, self._waiting = None, "Importing."
        job, summary = partial(preview.carry_out, self._logbook, plan, replacing), telling.summary(plan, replacing)
        self._jobs.run(job, lambda _done: _show_project(self, summary, self._storage), self._failed)


class RowsScreen(ServicePage):
    """Every row of a sheet, to be ticked in or out."""

    title = "Import a sheet"
    shows_board = False

    def __init__(self, nav: Navigator, sheet: Sheet, answer: Callable[[Answers], None]) -> None:
        super().__init__(nav)
        self._sheet, self._answer = sheet, answer
        self._ticks: dict[str, bool] = {}
        self._pages = Pages(ROWS_A_PAGE)

    def draw(self, canvas: Canvas, box: Box) -> None:
        foot, box = box.cut_bottom(theme.BUTTON_HEIGHT, 6)
        done, turn, hint = foot.cut_right(160)[0], foot.cut_left(124)[0], foot.inset(170, 0)
        self._pages.draw_buttons(canvas, turn, self._sheet.rows)
        canvas.text("Tap a row to leave it out, or to count it.", hint, theme.BODY, theme.MUTED, align="centre")
        button(canvas, "Done", done, self.nav.back, "return", lit=True)
        for line, row in zip(box.rows(ROWS_A_PAGE, 4), self._pages.of(self._sheet.rows), strict=False):
            counts = self._ticks.get(row.key, row.key not in self._sheet.not_trials)
            canvas.rect(line, theme.RAISED if counts else theme.PANEL, 9)
            canvas.target(row.place, line, partial(self._ticks.update, {row.key: not counts}))
            mark, words = line.inset(8, 2).cut_left(26)
            icon, colour = (icons.tick, theme.GREEN) if counts else (icons.cross, theme.RED)
            canvas.art(Box.around(mark.centre, 20, 20), icon, colour)
            place, words = words.cut_left(200 if ":" in row.key else 90)
            canvas.text(legible(row.place, place.w), place, theme.SMALL, theme.MUTED)
            cells = "  ·  ".join(filter(None, row.texts()))
            canvas.text(legible(cells, words.w), words, theme.BODY, theme.PAPER if counts else theme.MUTED)

    def leave(self) -> None:
        if self._ticks:
            self._answer(Answers(rows=self._ticks))


def _find_sheets(storage: Storage) -> list[UserFile]:
    files = storage.find(*(f"*{ending}" for ending in (*TEXT_FILES, *WORKBOOKS, *preview.LOGBOOK_FILES)))
    if sheets := [file for file in files if not any(map(file.path.match, NO_SHEETS))]:
        return sheets
    or_drop = " Or drop one on this window." if storage.has_desktop else ""
    raise UserError(f"There is no sheet {storage.where}. Save one there, as .csv, .xlsx or .ods.{or_drop}")


def _row(entry: Entry) -> tuple[str, ...]:
    attempt = entry.attempt
    condition = (entry.trial.condition if entry.trial else "") + (f" ({entry.went})" if entry.went else "")
    moves = "–" if attempt.move_count is None else f"{attempt.move_count:,}"
    words = (legible(each, 200) if each else "–" for each in (entry.public_name, condition))
    return *words, str(attempt.lids), moves, f"{attempt.seconds:g}"


class MergeScreen(TaskScreen[Comparison]):
    title = "Import a project"

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, copy: Copy, storage: Storage) -> None:
        self._logbook, self._copy, self._storage = logbook, copy, storage
        self._pages = Pages(1)
        super().__init__(nav, jobs, "Comparing it with the logbook.", self._compare)

    def draw_result(self, canvas: Canvas, box: Box, result: Comparison) -> None:
        foot, box = box.cut_bottom(theme.BUTTON_HEIGHT, 8)
        choices = self._buttons(result)
        for cell, (label, action) in zip(foot.columns(len(choices)), choices.items(), strict=True):
            button(canvas, label, cell, action, lit=label in ("Import", "Add as a project"))
        if not self._differences:
            canvas.text(fitted(self._summary), box.inset(40, 10), theme.HEADING, align="centre")
            return
        head, box = box.cut_top(46, 6)
        turn, head = head.cut_right(124)
        self._pages.draw_buttons(canvas, turn, self._differences)
        ((merge, difference),) = self._pages.of(self._differences)
        what, *texts = telling.sides(difference)
        top, under = head.cut_top(26, 0)
        why = f"is newer {difference.newer.value}" if difference.newer else "differs, and neither is newer"
        canvas.text(f"{what} {why} ({len(self._differences)} in all)", top, theme.BODY + 2, bold=True)
        canvas.text("Tap the one to use. Undo can bring the other back.", under, theme.SMALL, theme.MUTED)
        summary, box = box.cut_bottom(24, 4)
        canvas.text(legible(f"{telling.title(merge.theirs)}. {self._summary}", 900), summary, theme.SMALL, theme.MUTED)
        key, skipped = (merge.theirs.id, difference.item), _shared_opening(texts)
        for card, side, text in zip(box.columns(2), Side, texts, strict=True):
            is_chosen = self._choices.get(key) is side
            canvas.rect(card, theme.GREEN if is_chosen else theme.LINE, theme.RADIUS + 3)
            caption, words = panel(canvas, card.inset(3)).cut_top(30, 2)
            name = side.value.capitalize()
            canvas.text(f"{name}: this one" if is_chosen else name, caption, theme.BODY, theme.SKY, bold=True)
            shown = fitted(("… " if skipped else "") + text[skipped:], LETTERS_ON_A_CARD)
            canvas.text(shown, words, theme.BODY, valign="top")
            canvas.target(name, card, partial(self._choices.__setitem__, key, side))

    def _buttons(self, found: Comparison) -> dict[str, Action]:
        if open_conflicts := len(self._differences) - len(self._choices):
            rest = "it" if len(self._differences) == 1 else f"the {open_conflicts} not chosen"
            return {
                f"For {rest}, keep what is here": partial(self._import, Side.HERE),
                f"For {rest}, take the file's": partial(self._import, Side.FILE),
            }
        if found.pool:
            pool = f"Pool with {legible(telling.title(found.pool), 220)}"
            return {pool: partial(self._import, pooling=True), "Add as a project": self._import}
        return {"Import": self._import}

    def _compare(self) -> Comparison:
        found = self._logbook.read(merging.compare, self._copy)
        self._differences = sorted(found.differences, key=lambda pair: pair[1].newer is not None)  # conflicts first
        self._choices = {(merge.theirs.id, each.item): each.newer for merge, each in found.differences if each.newer}
        self._summary = " ".join(telling.copy_summary(self._copy, found, done=False))
        return found

    def _import(self, otherwise: Side = Side.HERE, pooling: bool = False) -> None:
        choices = {(merge.theirs.id, each.item): otherwise for merge, each in self._differences} | self._choices
        self._result, self._waiting = None, "Importing."
        job = partial(self._logbook.write, merging.carry_out, self._copy, choices, pooling)
        summarise = partial(telling.copy_summary, self._copy)
        self._jobs.run(job, lambda found: _show_project(self, summarise(found), self._storage), self._failed)


def _show_project(screen: ServicePage, summary: Iterator[str], storage: Storage) -> None:
    screen.nav.say(f"{next(summary)} {storage.when_done}")
    if screen is screen.nav.screens[-1]:
        screen.nav.swap(screen.nav.build(Route.INVESTIGATION))
        screen.nav.go(Route.CHOOSE_CODE)


def _shared_opening(texts: list[str]) -> int:
    """How many letters to skip, so that two long texts are shown from just before where they part."""
    parting = next((at for at, (one, other) in enumerate(zip_longest(*texts)) if one != other), 0)
    return texts[0].rfind(" ", 0, max(0, parting - 60)) + 1 if max(map(len, texts)) > LETTERS_ON_A_CARD else 0
