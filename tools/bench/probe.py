"""The real exhibit, started by its own command, with stopwatches attached. It is steered over standard input."""

import os
import sys
import time
from typing import Any

import pygame

pygame.display.get_desktop_sizes = lambda: [(1920, 1080)]
show = pygame.display.update


def first_frame(*changed: Any) -> None:
    show(*changed)
    print(time.monotonic(), flush=True)
    if sys.argv[2] == "launch":
        os._exit(0)
    pygame.display.update = show
    from tools.bench.stopwatches import attach

    attach(sys.argv[2])


pygame.display.update = first_frame

from exhibit.cli import main  # noqa: E402

main(["--kiosk", "--data-dir", sys.argv[1]])
