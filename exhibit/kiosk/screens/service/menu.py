"""The service screen and its smaller menus, of which one is the first step of set-up."""

from functools import partial

from msgspec.structs import replace

from exhibit import clock
from exhibit.config import STOPWATCH, DataFolder, Setup, Timing
from exhibit.files import UserError, read_text, write_text
from exhibit.kiosk import Route
from exhibit.kiosk.drawing import Action, Box, Canvas, Item, headline, menu
from exhibit.language import counted
from exhibit.storage.base import Storage, UserFile
from exhibit.tracking.calibration.levels import Calibration, load_calibration
from exhibit.viva.teacher import parse_questions
from hardware.rig import SENSORS

from .base import BoardPage
from .bench import BenchScreen
from .computer import ClockScreen, ShutDownScreen
from .diagnosis import DiagnosisScreen
from .task import TaskScreen

QUESTION_FILES = "questions*.txt"  # a browser may add " (1)", and Windows a second ".txt"
DESCRIPTIONS = {
    "loadcell": ("Load cells", "With an Arduino, on a laptop or a Pi"),
    "fsr": ("Force sensors", "Thin pads and an MCP3008, on a Pi"),
    "reed": ("Reed switches", "With magnets in the lids, on a Pi"),
}


class ServiceMenu(BoardPage):
    def idle_after(self, timing: Timing) -> float:
        return timing.abandon  # nobody works at a menu, and one left open would outlast the code

    def _leads(self, route: Route) -> Action:
        return partial(self.nav.go, route)


class ServiceScreen(ServiceMenu):
    title = "Service"

    def draw(self, canvas: Canvas, box: Box) -> None:
        setups = self.setups
        muted, code = setups.settings.mute, setups.settings.code
        items = [
            Item("Diagnosis", "What is wrong, and the cure", partial(self.open, DiagnosisScreen)),
            Item("Board", "Calibrate it, test it, or change it", partial(self.open, BoardMenu)),
            Item("Logbook", "Events, hiding and exporting", self._leads(Route.LOGBOOK)),
            Item("Files", "Print, save and import", partial(self.open, FilesMenu)),
            Item("Unmute" if muted else "Mute", "The buzzer and speaker", partial(setups.change, mute=not muted)),
            Item("Code", "Change it" if code else "Keep visitors out", self._leads(Route.CHANGE_CODE)),
            Item("Shut down", "Before switching off", partial(self.open, ShutDownScreen)),
        ]
        if clock.can_be_set():
            note = "The date may be wrong" if clock.is_doubtful() else "For the logbook"
            items.insert(-1, Item("Date and time", note, partial(self.open, ClockScreen)))
        menu(canvas, box, items, 4)


class BoardMenu(ServiceMenu):
    title = "Board"

    def draw(self, canvas: Canvas, box: Box) -> None:
        sensor = self.setups.settings.sensor
        recalibrate = self._leads(Route.CALIBRATE) if sensor in SENSORS else None
        bench = partial(self.open, BenchScreen, sensor) if sensor in SENSORS else self._leads(Route.SETUP)
        go_back = self._go_back if self.setups.folder.previous_calibration.exists() and not self.jobs.busy else None
        items = [
            Item("Recalibrate", "After changing, losing or adding a lid", recalibrate),
            Item("Previous calibration", "If the last one was a mistake", go_back),
            Item("Change build", "Set up another kind of board", self._leads(Route.SETUP)),
            Item("Test bench", "Live readings, lights, buzzer and firmware", bench),
        ]
        menu(canvas, box, items)

    def _go_back(self) -> None:
        self.jobs.run(partial(load_calibration, self.setups.folder.previous_calibration), self._restore)

    def _restore(self, previous: Calibration) -> None:
        words = f"Back to the previous calibration: {previous.sensor}, {previous.lids} lids. Tap again to undo."
        setup = Setup(replace(self.setups.settings, sensor=previous.sensor), previous)
        self.setups.adopt(setup, partial(self.nav.say, words))


class ChooseBuildScreen(BoardPage):
    title = "Set up the board"

    def draw(self, canvas: Canvas, box: Box) -> None:
        top, box = box.cut_top(76, 4)
        headline(canvas, top, "Which one have you built?", "Nothing yet? Go back to play on screen.")
        items = [Item("Lids and pencils", "No sensors: time it on this screen", self._time_by_hand)]
        for sensor in SENSORS:
            title, blurb = DESCRIPTIONS.get(sensor, (sensor, ""))
            items.append(Item(title, blurb, partial(self.open, BenchScreen, sensor)))
        menu(canvas, box, items)

    def _time_by_hand(self) -> None:
        self.setups.adopt(Setup(replace(self.setups.settings, sensor=STOPWATCH)), self.finish_set_up)


class FilesMenu(ServiceMenu):
    title = "Files"

    def draw(self, canvas: Canvas, box: Box) -> None:
        items = [
            Item("Save a copy", "The display board, report and spreadsheets", self._leads(Route.SAVE_A_COPY)),
            Item("Print", "The display board and the report", self._leads(Route.PRINT)),
            Item("Import a sheet", "Timings from a spreadsheet", self._leads(Route.IMPORT_SHEET)),
            Item("Load questions", "A teacher's own, for the viva", self._load_questions),
            Item("Save a report", "The board's readings and faults, to get help", self.save_report),
        ]
        menu(canvas, box, items, 3)

    def _load_questions(self) -> None:
        job = partial(load_questions, self.setups.storage, self.setups.folder)
        self.nav.open(TaskScreen(self.nav, self.jobs, f"One moment. {self.setups.storage.while_busy}", job, self.title))


def load_questions(storage: Storage, folder: DataFolder, file: UserFile | None = None) -> str:
    """Take a teacher's file, or else their newest. One with mistakes leaves the old one in place."""
    file = file or next(iter(storage.find(QUESTION_FILES)), None)
    if file is None:
        raise UserError(f"There is no {folder.questions.name} {storage.where}. Save one there. {storage.when_done}")
    with storage.reading(file) as path:
        text = read_text(path)
    questions, mistakes = parse_questions(text, file.name)
    if mistakes:
        raise UserError(f"{mistakes[0]} Nothing was loaded.")
    if folder.questions.exists():
        write_text(folder.questions.with_suffix(".old.txt"), read_text(folder.questions))
    write_text(folder.questions, text)
    return f"Loaded {counted(len(questions), 'question')} from {file.name}. {storage.when_done}"
