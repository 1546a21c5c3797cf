"""The first step of set-up: which kind of board is this?"""

from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.pen import Pen
from exhibit.kiosk.theme import GOLD, MUTED, NIGHT, PAPER, PENCIL, SKY, WOOD
from exhibit.kiosk.widgets import Item, headline, menu
from hardware.rig import SENSORS

from .base import ServicePage
from .calibrate import CalibrateScreen


def _paint_load_cell(pen: Pen) -> None:
    pen.rect(Box(5, 128, 140, 12), WOOD, 3)
    pen.rect(Box(20, 116, 24, 12), MUTED)
    pen.rect(Box(20, 92, 110, 24), SKY, 3)
    for x in (67, 83):
        pen.circle((x, 104), 9, NIGHT)
    pen.rect(Box(106, 80, 24, 12), MUTED)
    pen.rect(Box(15, 70, 120, 10), WOOD, 3)
    pen.rect(Box(71, 5, 8, 65), PENCIL, 2)
    pen.rect(Box(45, 55, 60, 14), GOLD, 4)


def _paint_fsr(pen: Pen) -> None:
    for x in (67, 83):
        pen.line([(x, 70), (x, 136)], MUTED, 5)
    pen.rect(Box(62, 70, 26, 48), GOLD)
    pen.circle((75, 50), 44, GOLD)
    pen.circle((75, 50), 37, NIGHT)
    for row, half in zip(range(26, 80, 12), (20, 30, 32, 30, 20), strict=True):
        pen.line([(75 - half, row), (75 + half, row)], SKY, 4)


def _paint_reed(pen: Pen) -> None:
    pen.rect(Box(5, 128, 140, 12), WOOD, 3)
    pen.rect(Box(41, 5, 8, 123), PENCIL, 2)
    for level in range(6):
        y = 118 - level * 19
        pen.line([(72, y), (142, y)], MUTED, 2)
        pen.rect(Box(86, y - 6, 42, 12), SKY, 6)
        pen.line([(90, y), (110, y)], NIGHT, 2)
        pen.line([(105, y - (0 if level < 2 else 3)), (124, y)], NIGHT, 2)
    pen.rect(Box(15, 111, 60, 16), GOLD, 4)
    pen.rect(Box(23, 93, 44, 16), PAPER, 4)


DESCRIPTIONS = {
    "loadcell": ("Load cells", "Metal bars that weigh each peg, with an Arduino on USB", _paint_load_cell),
    "fsr": ("Force sensors", "Thin pads under each peg, with an MCP3008 chip", _paint_fsr),
    "reed": ("Reed switches", "Six glass switches up each peg, and magnets in the lids", _paint_reed),
}


class ChooseSensorScreen(ServicePage):
    title = "Set up the board"

    def draw(self, canvas: Canvas, box: Box) -> None:
        top, box = box.cut_top(76, 4)
        headline(
            canvas,
            top,
            "Which sensors does it have?",
            "Have all six lids to hand. No board yet? Go back to play on screen.",
        )
        menu(canvas, box, [self._item(sensor) for sensor in SENSORS], len(SENSORS))

    def _item(self, sensor: str) -> Item:
        choose = partial(self._choose, sensor)
        if sensor not in DESCRIPTIONS:
            return Item(sensor, "", choose)
        title, blurb, painter = DESCRIPTIONS[sensor]
        return Item(title, blurb, choose, lambda canvas, box: canvas.art(Box.around(box.centre, 150, 142), painter))

    def _choose(self, sensor: str) -> None:
        self.kiosk.open(CalibrateScreen(self.kiosk, sensor))
