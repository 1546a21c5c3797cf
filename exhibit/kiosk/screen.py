"""What a screen is, and what it may use."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from exhibit.config import DataFolder, Settings, Setup
from exhibit.files import UserError
from exhibit.logbook.store import Logbook
from exhibit.station.snapshot import Snapshot
from exhibit.station.station import Station

from .box import Box
from .canvas import Canvas

NOTICE_SECONDS = 6.0
DEFAULT_SIMULATION = ("loadcell", 3)
T = TypeVar("T")


class Screen:
    title = ""
    uses_lids = False  # if so, starting to play does not bring the game forward
    refereed = True  # if not, moving lids never buzzes and logs nothing
    takes_text = False  # if so, keys go to `type` and not to shortcuts

    def __init__(self, kiosk: "Kiosk") -> None:
        self.kiosk = kiosk
        self.opened = kiosk.now

    @property
    def patience(self) -> float:
        """Seconds untouched before the kiosk returns to idle."""
        return self.kiosk.settings.timing.abandon

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Describe the whole screen, buttons included."""
        raise NotImplementedError

    def type(self, text: str) -> None:
        """Typed text, or "\\b" for Backspace."""

    def lids_moved(self) -> None:
        """Somebody has moved a lid while this screen is on show."""

    def resume(self) -> None:
        """The screen above this one has closed."""

    def leave(self) -> None:
        """This screen is closing for good."""


@dataclass
class Kiosk:
    """The stack of open screens, and the rest of the exhibit as they see it."""

    station: Station
    logbook: Logbook
    folder: DataFolder
    setup: Setup
    worker: Executor
    simulation: tuple[str, int] | None = None  # the sensor and lids, where the simulated board is the usual one
    locked: bool = False  # installed: visitors can't quit
    last_good: Setup | None = None  # on offer while the set-up has a problem
    now: float = 0.0
    snapshot: Snapshot = field(default_factory=Snapshot)
    screens: list[Screen] = field(default_factory=list)
    attracting: Screen | None = None  # the lesson that has the idle screen
    kept: dict[str, Any] = field(default_factory=dict)  # what a screen wants back when it is next opened
    notice: tuple[str, float] | None = None  # the words, and until when
    standing_in: bool = False  # the simulated board is in use only until the kiosk next goes idle
    _jobs: list[tuple[Future[Any], Callable[[Any], object]]] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def coaching(self) -> bool:
        return self.settings.coach and self.snapshot.player.coached

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def opener(self, screen: Callable[["Kiosk"], Screen]) -> Callable[[], None]:
        """An action for a button."""
        return lambda: self.open(screen(self))

    def swap(self, screen: Screen) -> None:
        """Open a screen in place of the one on show."""
        self.screens.pop().leave()
        self.open(screen)

    def back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()
            self.screens[-1].resume()

    def home(self) -> None:
        while len(self.screens) > 1:
            self.screens.pop().leave()

    def say(self, words: str) -> None:
        """Show a line over the bottom of the screen for a few seconds."""
        self.notice = words, self.now + NOTICE_SECONDS + len(words) / 20

    def in_background(self, job: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        """Do slow work, such as any write, off the screen's thread. A UserError from it is shown with `say`."""
        self._jobs.append((self.worker.submit(job), then))

    def collect_jobs(self) -> bool:
        """Hand finished work back. True if there was any."""
        done = [job for job in self._jobs if job[0].done()]
        for future, then in done:
            self._jobs.remove((future, then))
            try:
                then(future.result())
            except UserError as error:
                logging.getLogger(__name__).warning("%s", error)
                self.say(str(error))
        return bool(done)

    def use_usual_board(self) -> None:
        self.standing_in = False
        if self.simulation:
            self.station.simulate(self.settings, *self.simulation)
        else:
            self.station.connect(self.setup)

    def adopt(self, setup: Setup) -> None:
        """Save a set-up, and make its board the usual one."""
        self.setup, self.simulation = setup, None if setup.calibration else DEFAULT_SIMULATION
        self.in_background(lambda: self.folder.save(setup))
        self.in_background(lambda: self.folder.remember(setup))
