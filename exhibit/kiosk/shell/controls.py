"""Taps, drags and keys. Each reaches a target that the screen drew."""

from collections.abc import Callable
from functools import partial

import pygame

from exhibit.kiosk.drawing.box import Point
from exhibit.kiosk.drawing.canvas import Canvas, Target
from exhibit.kiosk.drawing.theme import PAPER
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator, Route
from exhibit.puzzle import PEG_NAMES

from .chrome import service_corner

HOLD_SECONDS = 5.0
REPEAT_TAP_SECONDS = 0.06  # some touch screens report a drag as a burst of taps
TYPING_PAUSE_SECONDS = 2.0
FOCUS_STEPS = {"tab": 1, "right": 1, "down": 1, "left": -1, "up": -1}
KEY_ALIASES = {"enter": "return", "+": "="}


class Controls:
    """`wake` is called before each touch or key is acted on, and gives the canvas as it now stands."""

    def __init__(self, nav: Navigator, live: Live, wake: Callable[[], Canvas]) -> None:
        self.focus: int | None = None  # the target that Enter would use
        self._nav, self._live, self._wake = nav, live, wake
        self._next_finger = 0.0
        self._in_corner_since: float | None = None
        self._dragged_from: int | None = None
        self._typing = False
        self._typing_until = 0.0

    def handle(self, event: pygame.Event, canvas: Canvas) -> None:
        if getattr(event, "touch", False):  # a touch arrives twice: as a click, and as a finger
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(_point(event, canvas))
        elif event.type == pygame.FINGERDOWN:
            if self._nav.now >= self._next_finger:
                self._press(_point(event, canvas))
            self._next_finger = self._nav.now + REPEAT_TAP_SECONDS
        elif event.type in (pygame.MOUSEMOTION, pygame.FINGERMOTION) and self._dragged_from is not None:
            self._drag(_point(event, canvas), canvas)
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.FINGERUP):
            self._release(_point(event, canvas), canvas)
        elif event.type == pygame.KEYDOWN:
            self._key(event)
        elif event.type == pygame.TEXTINPUT and self._typing:
            self._wake()
            self._nav.screens[-1].type(event.text)

    def watch_corner(self) -> None:
        if self._in_corner_since is not None and self._nav.now - self._in_corner_since >= HOLD_SECONDS:
            self._in_corner_since = None
            self._open_service()

    def draw_focus(self, canvas: Canvas) -> None:
        if self.focus is not None:
            self.focus %= len(canvas.targets)
            ring = canvas.targets[self.focus].box.inset(-4)
            for edge, _rest in (ring.cut_top(3), ring.cut_bottom(3), ring.cut_left(3), ring.cut_right(3)):
                canvas.rect(edge, PAPER)

    def _open_service(self) -> None:
        self._nav.home()
        self._nav.go(Route.SERVICE)

    def _press(self, point: Point) -> None:
        canvas, self.focus, self._typing_until = self._wake(), None, 0.0
        if service_corner(canvas).holds(point):
            self._in_corner_since = self._nav.now
        if target := _target_at(point, canvas):
            self._dragged_from = target.peg
            target.action()

    def _drag(self, point: Point, canvas: Canvas) -> None:
        target = _target_at(point, canvas)
        if target and target.peg is not None and target.peg != self._live.dragging_over:
            self._wake()
            self._live.dragging_over = target.peg

    def _release(self, point: Point, canvas: Canvas) -> None:
        """Letting go over another peg drops the lid there. Over the same one it was only a tap."""
        source, target = self._dragged_from, _target_at(point, canvas)
        self._in_corner_since = self._dragged_from = None
        if source is not None:
            self._wake()
            if target and target.peg is not None and target.peg != source:
                self._live.drop_on(target.peg)
            else:
                self._live.dragging_over = None

    def _key(self, event: pygame.Event) -> None:
        screen = self._nav.screens[-1]
        targets = self._wake().targets
        key = pygame.key.name(event.key).strip("[]")  # the keypad's keys are named [1], [+] and so on
        key = KEY_ALIASES.get(key, key)
        # If the next player's game takes the screen, the rest of a nickname must not work its shortcuts.
        is_typed = len(key) == 1 and (screen.takes_text or self._nav.now < self._typing_until)
        self._typing_until = self._nav.now + TYPING_PAUSE_SECONDS if is_typed else 0.0
        if is_typed and not screen.takes_text:
            return
        shortcuts = self._peg_keys() | {target.key: target.action for target in targets}
        # Text follows its key as an event of its own. It must not reach a screen that this key opens.
        self._typing = screen.takes_text and not (key == "space" and self.focus is not None)
        if key == "f10":
            self._open_service()
        elif key in ("return", "space") and self.focus is not None:
            targets[self.focus].action()
        elif screen.takes_text and key not in ("return", "escape", *FOCUS_STEPS):
            self.focus = None
            screen.type("\b" if key == "backspace" else "")
        elif key in shortcuts and not (key in FOCUS_STEPS and self.focus is not None):
            shortcuts[key]()
        elif screen.full_screen:
            self._nav.home()
        elif key in FOCUS_STEPS:
            step = -1 if key == "tab" and event.mod & pygame.KMOD_SHIFT else FOCUS_STEPS[key]
            self.focus = (min(step, 0) if self.focus is None else self.focus + step) % len(targets)

    def _peg_keys(self) -> dict[str | None, Callable[[], object]]:
        pegs = PEG_NAMES[:3] if self._live.snapshot.simulated else ""
        return {name.lower(): partial(self._live.tap_peg, peg) for peg, name in enumerate(pegs)}


def _point(event: pygame.Event, canvas: Canvas) -> Point:
    if hasattr(event, "pos"):
        return canvas.point_at(event.pos)
    return canvas.point_at((event.x * canvas.surface.width, event.y * canvas.surface.height))


def _target_at(point: Point, canvas: Canvas) -> Target | None:
    return next((target for target in reversed(canvas.targets) if target.box.holds(point)), None)
