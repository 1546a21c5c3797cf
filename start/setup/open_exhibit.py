"""What the shortcut runs. There is no console, so whatever stops the exhibit is shown in a window."""

import ctypes
import os
import subprocess
import sys
import textwrap
from pathlib import Path

from install import DOWNLOAD_NOTE, HOME, PROGRAM, WINDOWED_PYTHON, SetupError, age, hanoi, update

TITLE = "Tower of Hanoi"
LAST_ERROR = HOME / "last-error.txt"


def take_newer_download() -> None:
    """One that was unzipped over the last."""
    try:
        download = Path(os.fsdecode(DOWNLOAD_NOTE.read_bytes()))
        if age(download) > age(PROGRAM):
            update(download)
    except (SetupError, OSError) as error:
        show(f"The newer download is not set up, so the older one will open.\n\n{error}")


def open_exhibit() -> None:
    done = subprocess.run(
        hanoi(WINDOWED_PYTHON),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
    )
    if done.returncode:
        LAST_ERROR.write_bytes(done.stderr)
        show(last_words(done.returncode, done.stderr.decode(errors="replace")))


def last_words(status: int, errors: str) -> str:
    last = errors.strip().rpartition("\n")[2]
    if status == 1 and last.startswith("hanoi: "):
        return last.removeprefix("hanoi: ")
    return f"The exhibit has stopped. Open it again.\n\nIf this goes on, show someone the file {LAST_ERROR}"


def show(words: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, words, TITLE, 0x10030)  # a warning, in front
    else:
        import pygame

        lines = "\n".join(map(textwrap.fill, words.splitlines()))
        pygame.display.message_box(TITLE, lines, message_type="warn")


if __name__ == "__main__":
    take_newer_download()
    open_exhibit()
