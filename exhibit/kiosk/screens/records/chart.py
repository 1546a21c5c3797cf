"""Labelled axes to plot times on."""

import math
from collections.abc import Iterable, Sequence

from exhibit.kiosk.box import Box, Point
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.pen import Pen
from exhibit.kiosk.theme import LINE, MUTED, RAISED, SMALL, Colour

LABEL = SMALL - 1
MARGIN = 4  # round a line's picture, so that its width isn't cut off at the edges


def round_steps(highest: float, most: int = 5) -> range:
    """Round numbers from nought to at least `highest`."""
    power = 10 ** max(0, math.floor(math.log10(max(highest, 1) / most)))
    step = next(size * power for size in (1, 2, 5, 10) if size * power * most >= highest)
    return range(0, max(1, math.ceil(highest / step)) * step + 1, step)


class Chart:
    def __init__(self, canvas: Canvas, box: Box, across: Sequence[int], name: str, longest: float) -> None:
        """`across` are the whole numbers along the bottom, and `longest` the most seconds to fit."""
        self._canvas, self._first, self._slots = canvas, across[0], across[-1] - across[0] + 1
        steps = round_steps(longest)
        self._top = steps[-1]
        unit, box = box.cut_top(20, 10)
        canvas.text("seconds", unit, LABEL, MUTED)
        foot, box = box.cut_bottom(40, 7)
        _, self._plot = box.cut_left(46, 6)
        for seconds in steps:
            y = self.at(0, seconds)[1]
            canvas.rect(Box(self._plot.x, round(y), self._plot.w, 1), RAISED if seconds else LINE)
            canvas.text(str(seconds), Box(box.x - 8, y - 10, 54, 20), LABEL, MUTED, align="right")
        for value in across[:: math.ceil(len(across) / 10)]:
            canvas.text(
                str(value), Box.around((self.at(value, 0)[0], foot.y + 11), 48, 20), LABEL, MUTED, align="centre"
            )
        canvas.text(name, Box(self._plot.x, foot.y + 21, self._plot.w, 20), LABEL, MUTED, align="centre")

    def at(self, value: float, seconds: float) -> Point:
        plot = self._plot
        return plot.x + (value - self._first + 0.5) / self._slots * plot.w, plot.bottom - seconds / self._top * plot.h

    def line(self, points: Iterable[Point], colour: Colour, dashed: bool = False) -> None:
        frame = self._plot.inset(-MARGIN)
        inside = tuple((x - frame.x, y - frame.y) for x, y in (self.at(*point) for point in points))
        self._canvas.art(frame, paint_line, inside, colour, dashed)


def paint_line(pen: Pen, points: tuple[Point, ...], colour: Colour, dashed: bool) -> None:
    if not dashed:
        pen.line(points, colour, 3)
        return
    last = (-math.inf, 0.0)
    for point in points:
        if math.dist(point, last) >= 8:
            pen.circle(last := point, 2.2, colour)
