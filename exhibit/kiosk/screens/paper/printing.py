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
from exhibit.kiosk.setups import Setups
from exhibit.logbook.store import Logbook
from exhibit.places.stick import copy_to_stick

from .task import TaskScreen


class PrintScreen(ServicePage):
    title = "Print"

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, setups: Setups) -> None:
        super().__init__(nav)
        self._jobs, self._logbook, self._setups = jobs, logbook, setups

    def draw(self, canvas: Canvas, box: Box) -> None:
        items = [
            Item("Display board", "Large panels to cut out and pin up", self._poster),
            Item("Folder copy", "A summary and every trial, or a sheet to fill in", self._report),
            Item("Copy to USB", "The poster, the folder copy and the spreadsheets, to print elsewhere", self._copy),
        ]
        if self._setups.locked:  # the installed exhibit has no browser
            menu(canvas, box.inset(0, box.h / 3), items[-1:], 1)
        else:
            menu(canvas, box, items, 1)

    def _poster(self) -> None:
        sensor, lids = _board(self._setups)
        self._open("poster.html", partial(write_poster, self._logbook, sensor=sensor, lids=lids))

    def _report(self) -> None:
        self._open("report.html", partial(write_report, self._logbook))

    def _open(self, name: str, write: Callable[[Path], None]) -> None:
        job = partial(_write_and_show, write, self._setups.folder.path.absolute() / name)
        screen = TaskScreen(self.nav, self._jobs, "Making the pages.", job)
        screen.title = self.title
        self.nav.open(screen)

    def _copy(self) -> None:
        self.nav.open(copy_screen(self.nav, self._jobs, self._logbook, self._setups))


def copy_screen(nav: Navigator, jobs: Jobs, logbook: Logbook, setups: Setups) -> Screen:
    screen = TaskScreen(nav, jobs, "Copying. Leave the stick in.", partial(copy_to_stick, logbook, *_board(setups)))
    screen.title = "Copy to USB"
    return screen


def _board(setups: Setups) -> tuple[str, int | None]:
    """Its sensor, and its lids if they are known."""
    calibration = setups.setup.calibration
    return setups.settings.sensor, calibration.lids if calibration else None


def _write_and_show(write: Callable[[Path], None], path: Path) -> str:
    write(path)
    if webbrowser.open(path.as_uri()):
        return f"It is open in your browser: print it on A4, at 100%. It is saved as {path}"
    return f"It is saved as {path}. Open that in a browser, and print it on A4, at 100%."
