"""The binary counter and the Gray code, ticking with each move."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.counters import draw_counters
from exhibit.kiosk.figures.cube import draw_cube
from exhibit.kiosk.theme import MUTED, SMALL
from exhibit.puzzle.patterns import lid_for_move

from .lesson import Lesson


class BinaryLesson(Lesson):
    title = "Counting in binary"
    beat = 2.0

    def draw(self, canvas: Canvas, box: Box) -> None:
        progress = self.progress(canvas)
        count = len(progress.moves) % 2**progress.lids
        top, box = self.frame(canvas, box)
        title, detail = "The tower can count!", "Count the moves in binary, and the last 1 names the lid to move."
        if count:
            lid, moved = lid_for_move(count), progress.moves[-1].lid
            title = f"Move {count} is {count:b} in binary"
            ending = (
                f"so lid {lid} moves." if lid == moved else f"so a best game moves lid {lid}. You moved lid {moved}."
            )
            detail = f"Its last 1 is under lid {lid}, {ending}"
        self.draw_headline(canvas, top, title, detail)
        counters, board = box.cut_right(400)
        tour, board = board.cut_top(92, 0)
        cube, caption = tour.cut_left(160)
        draw_cube(canvas, cube, progress.lids, count)
        canvas.text("The Gray code visits every corner of a cube, one edge a move.", caption, SMALL, MUTED)
        self.draw_board(canvas, board)
        draw_counters(canvas, counters, progress.lids, count)
