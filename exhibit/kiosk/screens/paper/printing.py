"""The poster and the report: opened in a browser on a laptop, or copied to a USB stick."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from exhibit.investigation.printing.pages import write_poster, write_report
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.widgets import Item, menu
from exhibit.kiosk.jobs import Jobs
from exhibit.kiosk.screen import Navigator, Screen
from exhibit.kiosk.screens.service.base import ServicePage
from exhibit.kiosk.screens.service.task import TaskScreen
from exhibit.kiosk.setups import Setups
from exhibit.logbook.store import Logbook
from exhibit.places.place import Place, Saved
from exhibit.places.work import save_work


class PrintScreen(ServicePage):
    title = "Print"

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, setups: Setups) -> None:
        super().__init__(nav)
        self._jobs, self._logbook, self._setups = jobs, logbook, setups

    def draw(self, canvas: Canvas, box: Box) -> None:
        items = [
            Item("Display board", "Large panels to cut out and pin up", self._poster),
            Item("Folder copy", "A summary and every trial, or a sheet to fill in", self._report),
            Item("Save a copy", "The poster, the folder copy and the spreadsheets, to print elsewhere", self._copy),
        ]
        if not self._setups.place.has_desktop:
            menu(canvas, box.inset(0, box.h / 3), items[-1:], 1)
        else:
            menu(canvas, box, items, 1)

    def _poster(self) -> None:
        sensor, lids = _board(self._setups)
        self._open("poster.html", partial(write_poster, self._logbook, sensor=sensor, lids=lids))

    def _report(self) -> None:
        self._open("report.html", partial(write_report, self._logbook))

    def _open(self, name: str, write: Callable[[Path], None]) -> None:
        job = partial(_write_and_show, self._setups.place, name, write)
        self.nav.open(TaskScreen(self.nav, self._jobs, "Making the pages.", job, self.title))

    def _copy(self) -> None:
        self.nav.open(copy_screen(self.nav, self._jobs, self._logbook, self._setups))


def copy_screen(nav: Navigator, jobs: Jobs, logbook: Logbook, setups: Setups) -> Screen:
    job = partial(save_work, setups.place, logbook, *_board(setups))
    return TaskScreen(nav, jobs, f"Saving. {setups.place.while_busy}", job, "Save a copy")


def _board(setups: Setups) -> tuple[str, int | None]:
    """Its sensor, and its lids if they are known."""
    calibration = setups.setup.calibration
    return setups.settings.sensor, calibration.lids if calibration else None


def _write_and_show(place: Place, name: str, write: Callable[[Path], None]) -> Saved:
    words, folder = place.save(Path(name).stem, lambda folder: write(folder / name))
    if folder and webbrowser.open((folder / name).as_uri()):
        return Saved(f"It is open in your browser: print it on A4, at 100%. {words}", folder)
    return Saved(f"{words} Open {name} in a browser, and print it on A4, at 100%.", folder)
