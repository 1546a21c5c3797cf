"""The screen: opening it, and turning the picture and the touches for a panel that stands on its side."""

import os
from typing import Literal

import pygame

from exhibit.kiosk.drawing.box import Point
from hardware.checks import check_display

Size = tuple[int, int]

WINDOW = (1280, 720)
LARGEST = (1920, 1080)  # at 4K a frame takes three times as long, and the program twice the memory
UNSEEN_DRIVERS = ("offscreen", "dummy")
NO_DESKTOP = "KMSDRM"
EVENTS = (
    pygame.QUIT,
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.MOUSEMOTION,
    pygame.FINGERDOWN,
    pygame.FINGERUP,
    pygame.FINGERMOTION,
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
)


class DisplayError(Exception):
    """The screen can't be opened. The message has SDL's own words, and the cure where one is known."""


class Display:
    """`rotate` turns a full-screen picture clockwise by so many degrees. "auto" turns it 90 on a portrait panel."""

    def __init__(self, full_screen: bool, rotate: int | Literal["auto"] = "auto") -> None:
        try:
            self._full_screen = _start_sdl() == NO_DESKTOP or full_screen
            self._panel = _open_full_screen() if self._full_screen else _open_window()
        except pygame.error as error:
            pygame.display.quit()
            finding = check_display()
            cause = "" if finding.ok else f" {finding.detail} {finding.cure}"
            raise DisplayError(f"The screen can't be opened (SDL: {error}).{cause}") from error
        self._rotate = rotate
        self._fit_surface()
        pygame.mouse.set_visible(False)

    def events(self) -> list[pygame.Event]:
        """What has happened, with places as they are in the picture. A change of size brings a new `surface`."""
        events = pygame.event.get()
        for event in events:
            if event.type == pygame.WINDOWSIZECHANGED:
                self._panel = pygame.display.get_surface() or self._panel
                self._fit_surface()
            elif event.type in (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP):
                pygame.mouse.set_visible(False)
                event.x, event.y = _turned((event.x, event.y), (1, 1), -self._degrees)
            elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
                event.pos = _turned(event.pos, self._panel.get_size(), -self._degrees)
                if event.type == pygame.MOUSEMOTION and not event.touch and event.rel != (0, 0):
                    pygame.mouse.set_visible(True)
        return [event for event in events if event.type != pygame.MOUSEMOTION or event.buttons[0]]  # only drags

    def present(self, changed: list[pygame.Rect]) -> None:
        """Show these parts of `surface`."""
        if changed:
            pygame.display.update([self._turn_onto_panel(part) for part in changed] if self._degrees else changed)

    def _fit_surface(self) -> None:
        width, height = self._panel.get_size()
        upright = 90 if height > width else 0
        self._degrees = 0 if not self._full_screen else upright if self._rotate == "auto" else self._rotate
        size = (height, width) if self._degrees % 180 else (width, height)
        self.surface = pygame.Surface(size, 0, self._panel) if self._degrees else self._panel
        """What to draw on."""

    def _turn_onto_panel(self, part: pygame.Rect) -> pygame.Rect:
        part = part.clip(self.surface.get_rect())
        xs, ys = zip(
            *(_turned(corner, self.surface.get_size(), self._degrees) for corner in (part.topleft, part.bottomright)),
            strict=True,
        )
        turned = pygame.transform.rotate(self.surface.subsurface(part), -self._degrees)
        return self._panel.blit(turned, (min(xs), min(ys)))


def _turned(point: Point, size: Size, degrees: int) -> Point:
    """Where a point goes when a picture of this size is turned clockwise."""
    (x, y), (width, height) = point, size
    for _ in range(degrees // 90 % 4):
        x, y, width, height = height - y, x, height, width
    return x, y


def _start_sdl() -> str:
    """Returns the video driver's name."""
    os.environ.setdefault("SDL_RENDER_VSYNC", "1")  # page flips that don't wait have garbled the screens of Pis
    pygame.display.init()
    pygame.font.init()
    driver = pygame.display.get_driver()
    if driver in UNSEEN_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise pygame.error(f"only the {driver} driver started, which shows nothing")
    pygame.display.set_caption("Tower of Hanoi")
    pygame.event.set_blocked(None)
    pygame.event.set_allowed(EVENTS)
    return driver


def _open_window() -> pygame.Surface:
    return pygame.display.set_mode(tuple(map(min, WINDOW, pygame.display.get_desktop_sizes()[0])), pygame.RESIZABLE)


def _open_full_screen() -> pygame.Surface:
    size = pygame.display.get_desktop_sizes()[0]
    if not _is_small_enough(size):
        modes = filter(_is_small_enough, pygame.display.list_modes())
        size = max(modes, key=lambda mode: mode[0] * mode[1], default=size)
    return pygame.display.set_mode(size, pygame.FULLSCREEN)


def _is_small_enough(size: Size) -> bool:
    return max(size) <= max(LARGEST) and min(size) <= min(LARGEST)
