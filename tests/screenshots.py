"""Remakes the manual's pictures from the real kiosk: `python -m tests.screenshots FOLDER`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from exhibit.puzzle import solve
from tests.rehearsal import Rehearsal

if __name__ == "__main__":
    (out := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        show = Rehearsal(Path(scratch), lids=5, size=(1280, 720))
        show.play(list(solve(5))[:11])
        show.move("BC")
        show.wait(1)
        show.photograph(out / "foul.png")
        show.move("CB")
        show.tap("Learn", "Double, plus one", *["Step on"] * 3)
        show.wait(2)
        show.photograph(out / "doubling.png")
        show.close()
