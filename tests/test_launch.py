import subprocess
import sys

from tests.rehearsal import configure

FIRST_FRAME = """
import os, sys, pygame
pygame.display.update = lambda *_: (print(*sys.modules, flush=True), os._exit(0))
from exhibit.cli import main
main(["--kiosk", "--data-dir", sys.argv[1]])
"""
CAN_WAIT = {"bs4", "ctypes", "gpiozero", "jinja2", "logging.handlers", "platformdirs", "polib", "tomlkit"}


def test_the_first_frame_waits_for_no_library_that_it_does_not_need(tmp_path):
    configure(tmp_path, "loadcell")
    loaded = subprocess.check_output([sys.executable, "-c", FIRST_FRAME, tmp_path], text=True).split()
    assert "exhibit.app" in loaded and not CAN_WAIT & set(loaded)
