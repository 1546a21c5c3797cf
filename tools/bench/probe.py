"""The real exhibit, started by its own command, with stopwatches attached. It is steered over standard input."""

import os
import sys
import time
from typing import Any

import pygame

SIZE = 1920, 1080  # the bare program's too
open_window, show = pygame.display.set_mode, pygame.display.update


def open_at_full_size(*_: Any) -> pygame.Surface:
    """The dummy driver's full screen is 1024 × 768, whatever size is asked for."""
    return open_window(SIZE)


def first_frame(*changed: Any) -> None:
    show(*changed)
    print(time.monotonic(), flush=True)
    assert pygame.display.get_window_size() == SIZE
    if sys.argv[2] == "launch":
        os._exit(0)
    pygame.display.update = show
    from tools.bench.stopwatches import attach

    attach(sys.argv[2])


pygame.display.update = first_frame
pygame.display.set_mode = open_at_full_size  # type: ignore[assignment]

from exhibit.cli import main  # noqa: E402

main(["--kiosk", "--data-dir", sys.argv[1]])
