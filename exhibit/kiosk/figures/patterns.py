"""The patterns in the puzzle: binary and Gray code, the cube, and Sierpiński's map of positions."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt

from pygame import Vector2

from exhibit.kiosk.drawing import Box, Canvas, Colour, Pen, Point, icons, lid_chip, lid_colour, panel, theme
from exhibit.language import _
from exhibit.puzzle import PEG_NAMES, Position, after, all_positions, legal_moves, tower
from exhibit.puzzle.counts import gray_code, lid_for_move

# The way that each lid's edges run, as drawn flat.
EDGES = ((1.0, 0.0), (0.0, -1.0), (0.5, -0.36), (1.9, -0.75))
HEIGHT = sqrt(3) / 2
CORNERS = ((0.0, HEIGHT), (0.5, 0.0), (1.0, HEIGHT))
MARGIN = 6


def draw_binary(canvas: Canvas, box: Box, lids: int, count: int) -> None:
    """A move's number in binary, under its place values and over their sum."""
    total, box = panel(canvas, box).cut_bottom(40, 6)
    places, digits = box.cut_top(34, 2)
    for cell, lid in _cells(canvas, places, _("worth"), lids):
        canvas.label(str(2 ** (lid - 1)), cell, theme.HEADING)
    draw_digits(canvas, digits, lids, count, lid_for_move(count))
    parts = [str(2**place) for place in reversed(range(lids)) if count >> place & 1]
    canvas.label(f"{' + '.join(parts)} = {count}" if len(parts) > 1 else str(count), total, theme.HEADING + 3)


def draw_digits(canvas: Canvas, box: Box, lids: int, value: int, lit: int) -> None:
    """A value's binary digits, each over its lid. Lid `lit` stands out."""
    for column, lid in _cells(canvas, box, _("lid"), lids):
        chip, cell = column.cut_bottom(30, 6)
        lid_chip(canvas, chip.inset(chip.w * 0.15, 0), lid)
        canvas.rect(cell, lid_colour(lid) if lid == lit else theme.RAISED, 8)
        canvas.label(str(value >> lid - 1 & 1), cell, theme.HUGE, theme.NIGHT if lid == lit else theme.PAPER)


def _cells(canvas: Canvas, row: Box, name: str, lids: int) -> Iterable[tuple[Box, int]]:
    """Draw a row's name, and return a cell for each lid, biggest first."""
    label, row = row.cut_left(56, 4)
    canvas.text(name, label.cut_bottom(30)[0], theme.SMALL, theme.MUTED)
    return zip(row.columns(lids, 6), range(lids, 0, -1), strict=True)


def draw_cube(canvas: Canvas, box: Box, lids: int, count: int) -> None:
    """The walk after `count` moves, with each corner's digits."""
    canvas.art(box, paint_cube, lids, count)
    for corner, point in enumerate(_corners(box, lids)):
        chip, is_here = Box.around(point, 9 * lids + 10, 22), corner == gray_code(count)
        canvas.rect(chip, theme.GOLD if is_here else theme.RAISED, 8)
        canvas.label(f"{corner:0{lids}b}", chip, theme.SMALL, theme.NIGHT if is_here else theme.PAPER)


def _corners(box: Box, lids: int) -> list[Point]:
    """Where each corner falls when the cube is drawn flat in the box, indexed by its digits."""
    flat = [Vector2()]
    for edge in EDGES[:lids]:
        flat += [corner + edge for corner in flat]
    xs, ys = [corner.x for corner in flat], [corner.y for corner in flat]
    scale = min((box.w - 14) / max(max(xs) - min(xs), 1), (box.h - 14) / max(max(ys) - min(ys), 1))
    middle = flat[-1] / 2  # halfway to the opposite corner
    return [(x, y) for x, y in ((corner - middle) * scale + box.centre for corner in flat)]


def paint_cube(pen: Pen, lids: int, count: int) -> None:
    corners = _corners(pen.box, lids)
    for corner in range(2**lids):
        for lid in range(lids):
            pen.line([corners[corner], corners[corner | 1 << lid]], theme.LINE, 1.2)
    for move, (start, end) in enumerate(pairwise(map(gray_code, range(count + 1))), start=1):
        pen.line([corners[start], corners[end]], lid_colour(lid_for_move(move)), 3.5)


def place(box: Box, position: Position) -> Point:
    """Where a position lies on a map that fills the box.

    The largest lid picks a third of the triangle. Inside it the other two corners trade places, which is what
    puts positions one move apart side by side.
    """
    corner_of = [0, 1, 2]
    x = y = 0.0
    for peg in reversed(position):
        corner = CORNERS[corner_of[peg]]
        x, y = 2 * x + corner[0], 2 * y + corner[1]
        left, right = (other for other in range(3) if other != peg)
        corner_of[left], corner_of[right] = corner_of[right], corner_of[left]
    side = box.w - 2 * MARGIN
    step = side / (2 ** len(position) - 1)
    return box.x + MARGIN + x * step, box.centre[1] - side * HEIGHT / 2 + y * step


class PositionMap:
    """Draws the map in a box; then add paths and markers."""

    def __init__(self, canvas: Canvas, box: Box, lids: int, colour: Colour = theme.LINE) -> None:
        width = min(box.w - 40, (box.h - MARGIN) / HEIGHT)
        self._canvas, self._frame = canvas, Box.around(box.centre, width, width * HEIGHT + MARGIN)
        canvas.art(self._frame, paint_map, lids, colour)
        for peg, shift in enumerate((-18, -18, 18)):
            x, y = place(self._frame, tower(lids, peg))
            canvas.label(PEG_NAMES[peg], Box.around((x + shift, y), 16, 22), theme.SMALL, theme.MUTED)

    def path(self, positions: Sequence[Position], colour: Colour = theme.GOLD) -> None:
        xs, ys = zip(*(place(self._frame, position) for position in positions), strict=True)
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-MARGIN)  # a small sprite, if it can be
        points = tuple((x - box.x, y - box.y) for x, y in zip(xs, ys, strict=True))
        width = max(2.4, min(5.0, 0.3 * self._frame.w / 2 ** len(positions[0])))
        self._canvas.art(box, Pen.line, points, colour, width)

    def marker(self, position: Position, colour: Colour = theme.PAPER) -> None:
        self._canvas.dot(place(self._frame, position), 9, colour)

    def cross(self, position: Position) -> None:
        self.marker(position, theme.NIGHT)
        self._canvas.art(Box.around(place(self._frame, position), 15, 15), icons.cross, theme.RED)


def paint_map(pen: Pen, lids: int, colour: Colour) -> None:
    points = {position: place(pen.box, position) for position in all_positions(lids)}
    step = pen.w / 2**lids
    for position, point in points.items():
        for move in legal_moves(position):
            if move.source < move.target:
                pen.line([point, points[after(position, move)]], colour, max(0.9, min(2.5, step * 0.14)))
        pen.circle(point, min(5.0, step * 0.24), colour)
