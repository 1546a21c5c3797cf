"""Opening the screen."""

import os

import pygame

WINDOW = (1280, 720)
UNSEEN_DRIVERS = ("offscreen", "dummy")
EVENTS = (
    pygame.QUIT,
    pygame.KEYDOWN,
    pygame.TEXTINPUT,
    pygame.MOUSEBUTTONDOWN,
    pygame.MOUSEBUTTONUP,
    pygame.FINGERDOWN,
    pygame.FINGERUP,
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
)


def open_display(full_screen: bool) -> pygame.Surface | None:
    """None if there is no screen. SDL then falls back to a driver that shows nothing; that counts only by request."""
    try:
        pygame.display.init()
        pygame.font.init()
        driver = pygame.display.get_driver()
        if driver not in UNSEEN_DRIVERS or driver == os.environ.get("SDL_VIDEODRIVER"):
            pygame.display.set_caption("Tower of Hanoi")
            pygame.event.set_blocked(None)
            pygame.event.set_allowed(EVENTS)
            desktop = pygame.display.get_desktop_sizes()[0]
            if full_screen or driver == "KMSDRM":
                return pygame.display.set_mode(desktop, pygame.FULLSCREEN)
            return pygame.display.set_mode(tuple(map(min, WINDOW, desktop)), pygame.RESIZABLE)
    except pygame.error:
        pass
    pygame.display.quit()
    return None
