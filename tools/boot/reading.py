"""Reads the words on a screenshot, so that the scenes find each button by its label, wherever it is."""

import csv
import io
import os
import re
import subprocess
from collections.abc import Callable
from itertools import groupby

from PIL import Image, ImageChops, ImageFilter

ZOOM = 2
Point = tuple[float, float]


class Page:
    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        rows = csv.DictReader(_tesseract(_ink(picture)).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
        words = [row for row in rows if row["text"].strip()]
        self._lines: list[tuple[str, Point]] = []
        for _, (first, *rest) in groupby(words, lambda word: (word["block_num"], word["par_num"], word["line_num"])):
            left, top, width, height = (int(first[side]) / ZOOM for side in ("left", "top", "width", "height"))
            self._lines.append(
                (" ".join(word["text"] for word in (first, *rest)), (left + width / 2, top + height / 2))
            )
        self.text = " ".join(line for line, _ in self._lines)

    def find(self, label: str) -> Point | None:
        """The first word of the shortest line that holds the label: a button, rather than a sentence about it."""
        pattern = re.compile(label.replace(" ", " ?"))  # narrow spaces get lost
        found = [(len(line), place) for line, place in self._lines if pattern.search(line)]
        return min(found)[1] if found else None


def _ink(picture: Image.Image) -> Image.Image:
    """The thin strokes, in black on white. They are dark on a bright button, and light everywhere else."""
    grey = picture.convert("L")
    light = ImageChops.subtract(grey, _spread(_spread(grey, ImageChops.darker), ImageChops.lighter))
    dark = ImageChops.subtract(_spread(_spread(grey, ImageChops.lighter), ImageChops.darker), grey)
    background = grey.reduce(4).filter(ImageFilter.MedianFilter(9)).resize(grey.size)
    ink = Image.composite(dark, light, background.point(lambda level: 255 if level > 140 else 0))
    return ink.resize((grey.width * ZOOM, grey.height * ZOOM)).point(lambda level: 0 if level > 65 else 255)


def _spread(grey: Image.Image, choose: Callable[[Image.Image, Image.Image], Image.Image]) -> Image.Image:
    """Each pixel becomes the darkest, or the lightest, within four of it."""
    for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)) * 4:
        grey = choose(grey, ImageChops.offset(grey, right, down))
    return grey


def _tesseract(picture: Image.Image) -> str:
    picture.save(file := io.BytesIO(), "ppm")
    command = ["tesseract", "stdin", "stdout", "--psm", "11", "-c", "tessedit_do_invert=0", "tsv"]
    one_core = os.environ | {"OMP_THREAD_LIMIT": "1"}
    return subprocess.run(command, input=file.getvalue(), capture_output=True, check=True, env=one_core).stdout.decode()
