"""The last few seconds of each peg's raw readings."""

from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.live_board import tap_peg
from exhibit.kiosk.figures.sensor_plot import draw_sensor_plots
from exhibit.kiosk.theme import BODY, MUTED
from exhibit.puzzle import PEG_NAMES

from .base import ServicePage


class PlotsScreen(ServicePage):
    title = "Live sensors"

    def draw(self, canvas: Canvas, box: Box) -> None:
        foot, box = box.cut_bottom(48, 4)
        draw_sensor_plots(canvas, box, self.kiosk)
        words = self.kiosk.snapshot.problem or "Put a lid on each peg in turn. Only that peg's line should step."
        canvas.text(words, foot, BODY, MUTED, align="centre")
        if self.kiosk.snapshot.simulated:
            for peg, row in enumerate(box.rows(3)):
                canvas.target(f"Peg {PEG_NAMES[peg]}", row, partial(tap_peg, self.kiosk, peg))
