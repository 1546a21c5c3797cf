"""The first lessons."""

from collections.abc import Callable
from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.widgets import Item, lid_chip, menu
from exhibit.puzzle import solve

from .binary import BinaryLesson
from .doubling import DoublingLesson
from .fourth_peg import FourthPegLesson
from .further import FurtherMenu
from .growth import GrowthLesson
from .rhythm import RhythmLesson
from .the_map import MapLesson

IDLE_LESSONS: tuple[Callable[[Kiosk], Screen], ...] = (
    DoublingLesson,
    partial(GrowthLesson, page="legend"),
    RhythmLesson,
    MapLesson,
    BinaryLesson,
    GrowthLesson,
    FourthPegLesson,
)


def idle_lesson(kiosk: Kiosk, turn: int) -> Screen:
    return IDLE_LESSONS[turn % len(IDLE_LESSONS)](kiosk)


class LessonsMenu(Screen):
    title = "Learn"

    def draw(self, canvas: Canvas, box: Box) -> None:
        opens = self.kiosk.opener
        items = [
            Item("Double, plus one", "Why 3 lids take 7 moves", opens(DoublingLesson), pictures.halfway),
            Item("The secret rhythm", "Two rules that always win", opens(RhythmLesson), _draw_beats),
            Item("Binary", "The tower can count", opens(BinaryLesson), pictures.bits),
            Item("How fast it grows", "From seconds to for ever", opens(GrowthLesson), pictures.rising_bars),
            Item("Go further", "Maps, pegs and challenges", opens(FurtherMenu), pictures.triangle),
        ]
        menu(canvas, box, items)


def _draw_beats(canvas: Canvas, box: Box) -> None:
    for cell, move in zip(box.columns(7, 3), solve(3), strict=True):
        lid_chip(canvas, Box.around(cell.centre, cell.w, 12 + 16 * move.lid), move.lid)
