"""Falling stars for a win, and fireworks too for a record."""

from math import cos, sin, tau

from exhibit.kiosk.drawing import icons
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import LID_COLOURS

STARS, FALL_SECONDS = 22, 2.6
FIREWORKS, SPARKS, BURST_SECONDS, BETWEEN_BURSTS = 9, 14, 1.1, 0.5
GOLDEN = 0.618  # its multiples scatter evenly, so no random numbers are needed


def draw_confetti(canvas: Canvas, box: Box, elapsed: float, grand: bool) -> None:
    if elapsed < FALL_SECONDS:
        canvas.animate()
        for star in range(STARS):
            pace = 1 + star * 0.377 % 1
            fallen = elapsed / FALL_SECONDS * 1.3 * pace - star * 0.13 % 0.3
            if 0 < fallen < 1:
                centre = box.x + star * GOLDEN % 1 * box.w, box.y + fallen * box.h
                canvas.art(Box.around(centre, 18, 18), icons.star, LID_COLOURS[star % len(LID_COLOURS)])
    for firework in range(FIREWORKS if grand else 0):
        burst = (elapsed - firework * BETWEEN_BURSTS) / BURST_SECONDS
        if 0 <= burst < 1:
            canvas.animate()
            _draw_burst(canvas, box.inset(110, 60), firework + 1, burst)


def _draw_burst(canvas: Canvas, box: Box, number: int, burst: float) -> None:
    """`burst` runs from 0 to 1. The sparks fly out fast, then slow down and shrink."""
    x, y = box.x + number * GOLDEN % 1 * box.w, box.y + number * 0.377 % 1 * box.h
    reach, size = 130 * (1 - (1 - burst) ** 2), 34 - 8 * int(burst * 4)
    for spark in range(SPARKS):
        centre = x + reach * cos(tau * spark / SPARKS), y + reach * sin(tau * spark / SPARKS)
        canvas.art(Box.around(centre, size, size), icons.star, LID_COLOURS[number % len(LID_COLOURS)])
