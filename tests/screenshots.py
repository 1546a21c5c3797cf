"""Remakes the manual's pictures from the real kiosk: `python -m tests.screenshots FOLDER`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
from PIL import Image

from tests.rehearsal import Rehearsal

FILM_FRAME_SECONDS = 0.08


class Film(Rehearsal):
    """Keeps a picture of the screen every few hundredths of a second."""

    def __init__(self, path):
        self.pictures, self._due = [], float("inf")
        super().__init__(path)
        self._due = self.now

    def step(self):
        super().step()
        if self.now >= self._due:
            self._due += FILM_FRAME_SECONDS
            self.frame()
            surface = self.shell.canvas.surface
            self.pictures.append(Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB")))

    def save(self, path):
        """With one palette for the whole film, each frame stores only what has changed."""
        samples = self.pictures[:: len(self.pictures) // 8]
        strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
        for row, sample in enumerate(samples):
            strip.paste(sample, (0, row * sample.height))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
        first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in self.pictures)
        first.save(path, save_all=True, append_images=rest, duration=1000 * FILM_FRAME_SECONDS, loop=0)


def film_a_game_with_a_foul(scratch, out):
    show = Film(scratch)
    show.wait(1.5)
    for move, pause in (("AC", 0.4), ("AB", 0.4), ("CB", 0.4), ("AB", 2.2), ("BA", 0.6)):
        show.move(move)
        show.wait(pause)
    for move in ("AC", "BA", "BC", "AC"):
        show.wait(0.3)
        show.move(move)
    show.wait(7)
    show.save(out / "game.gif")
    show.close()


def photograph_recursion(scratch, out):
    show = Rehearsal(scratch, size=(1280, 720))
    show.press("l", "1", "n", "n", "right", "right")
    show.wait(2)
    show.photograph(out / "recursion.png")
    show.close()


if __name__ == "__main__":
    (out := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for make in (film_a_game_with_a_foul, photograph_recursion):
        with TemporaryDirectory() as scratch:
            make(Path(scratch), out)
