"""What a screen is, and the stack of those that are open."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from exhibit.config import Timing
from exhibit.game import Refereeing
from exhibit.kiosk.drawing import Box, Canvas, Point

NOTICE_SECONDS = 6.0
LETTERS_READ_A_SECOND = 20


class Route(Enum):
    """Where a screen may lead, outside its own folder. `routes.py` joins each to its screen."""

    GAME = auto()
    TROUBLE = auto()
    IDLE = auto()
    MENU = auto()
    RESULT = auto()
    LESSONS = auto()
    VIVA = auto()
    SCORES = auto()
    STUDENT = auto()
    INVESTIGATION = auto()
    PROJECTS = auto()
    STOPWATCH = auto()
    LOGBOOK = auto()
    PRINT = auto()
    SAVE_A_COPY = auto()
    IMPORT_SHEET = auto()
    CHOOSE_CODE = auto()  # does nothing if there is one
    CHANGE_CODE = auto()
    SERVICE = auto()
    SETUP = auto()
    CALIBRATE = auto()
    REPORT = auto()


class Screen:
    title = ""  # marked with N_, as it is translated when it is shown
    translated = True  # the service screens stay in English
    shows_board = True  # if not, it shows the pupil's own trials, which a simulated board must not badge
    uses_lids = False  # if so, starting to play does not bring the game forward
    shows_results = False  # if so, a finished game's result opens over it
    pops_up = False  # if so, it only asks something for the screen beneath, which decides what the lids do
    full_screen = False  # if so, it has no bars or buttons
    refereeing = Refereeing.GAMES
    helps = False  # if so, an attempt under way while it is on show is marked hinted
    takes_text = False  # if so, keys go to `type` and not to shortcuts

    def __init__(self, nav: "Navigator") -> None:
        self.nav = nav
        self.opened = nav.now
        self.route: Route | None = None  # set if a route led here
        self.admitted = False  # set if it was opened past the guard

    def idle_after(self, timing: Timing) -> float:
        """Seconds untouched before the kiosk returns to idle."""
        return timing.abandon

    def update(self, now: float) -> None:
        """Change whatever depends on time or on the snapshot. It runs before each `draw`."""

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Describe the whole screen, buttons included, and change nothing."""
        raise NotImplementedError

    def type(self, text: str) -> None:
        """Typed text."""

    def edit(self, key: str) -> None:
        """A key such as "backspace", "shift+left" or "ctrl+v", on a screen that takes text."""

    def compose(self, text: str) -> None:
        """What an input method has not yet settled on."""

    def tap(self, point: Point) -> None:
        """A press that hit no target."""

    def scroll(self, distance: float) -> None:
        """The wheel has turned. Further down a list is positive."""

    def lids_moved(self) -> None:
        """Somebody has moved a lid while this screen is on show."""

    def resume(self) -> None:
        """The screen above this one has closed."""

    def leave(self) -> None:
        """This screen is closing for good."""


class Notice(NamedTuple):
    words: str
    until: float


class Navigator:
    """The open screens. The first is home, and the last is on show."""

    def __init__(self, build: Callable[[Route], Screen]) -> None:
        self.now = 0.0
        self.screens: list[Screen] = []
        self.notice: Notice | None = None
        self.real_keyboard = False  # a key has been pressed since the last touch
        self.build = build

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def go(self, route: Route) -> None:
        screen = self.build(route)
        screen.route = route
        self.open(screen)

    def is_inside(self, route: Route) -> bool:
        return any(screen.route is route for screen in self.screens)

    def swap(self, screen: Screen) -> None:
        """Open a screen in place of the one on show."""
        if len(self.screens) > 1:
            closed = self.screens.pop()
            closed.leave()
            screen.route = closed.route
            screen.admitted |= closed.admitted
        self.open(screen)

    def back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()
            self.screens[-1].resume()

    def home(self) -> None:
        if len(self.screens) > 1:
            while len(self.screens) > 1:
                self.screens.pop().leave()
            self.screens[0].resume()

    def close_all(self) -> None:
        while self.screens:
            with suppress(Exception):  # each must still let go of its player or board, whatever the others do
                self.screens.pop().leave()

    def say(self, words: str) -> None:
        """Show a line over the bottom of the screen for a few seconds."""
        self.notice = Notice(words, self.now + NOTICE_SECONDS + len(words) / LETTERS_READ_A_SECOND)

    def dismiss(self) -> None:
        self.notice = None
