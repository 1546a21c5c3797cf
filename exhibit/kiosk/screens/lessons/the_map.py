"""Every position on one map, with a dot that moves when a lid does."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.pascal import draw_pascal
from exhibit.kiosk.figures.position_map import PositionMap
from exhibit.kiosk.screen import Screen
from exhibit.kiosk.screens.game_words import words_for
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GOLD, HEADING, MUTED, NIGHT, PAPER, SKY, mix
from exhibit.kiosk.widgets import headline, panel, table
from exhibit.puzzle import C, Move
from exhibit.puzzle.patterns import MEAN_DISTANCE_LIMIT, mean_distance, mean_distance_to_tower, moves_to_tower
from exhibit.puzzle.positions import visited
from exhibit.words import counted

from .lesson import Lesson, Progress

TRAIL = 96  # moves
SECONDS_TO_APPEAR = 4.0


class MapLesson(Lesson):
    title = "The map"
    gives_moves_away = False

    def draw(self, canvas: Canvas, box: Box) -> None:
        progress = self.progress(canvas)
        controls, box = box.cut_bottom(BUTTON_HEIGHT - 2, 10)
        self.draw_controls(canvas, controls)
        side, chart = box.cut_left(330)
        title, side = side.cut_top(38, 0)
        detail, board = side.cut_top(120, 4)
        view, words = self.kiosk.snapshot.view, (*self.words(progress.lids), PAPER)
        if self.live and view.repair:
            words = words_for(view, False, False)
        canvas.text(words[0], title, HEADING + 3, words[2], bold=True)
        canvas.text(words[1], detail, BODY - 1, MUTED, valign="top")
        self.draw_board(canvas, board)
        self.draw_triangle(canvas, chart, progress)

    def words(self, lids: int) -> tuple[str, str]:
        lines = 3 * (3**lids - 1) // 2
        return (
            f"{3**lids} ways to stack",
            f"Each dot is one of them, and each of the {lines:,} lines is a move. They draw Sierpiński's triangle, "
            "and the best game is its straight side.",
        )

    def draw_triangle(self, canvas: Canvas, box: Box, progress: Progress) -> None:
        chart = PositionMap(canvas, box, progress.lids, mix(SKY, NIGHT, 0.25))
        undone = (Move(move.lid, move.target, move.source) for move in reversed(progress.moves[-TRAIL:]))
        chart.path(visited(progress.position, undone)[::-1])
        chart.marker(progress.position)


class PascalLesson(MapLesson):
    title = "Pascal's triangle"

    def words(self, lids: int) -> tuple[str, str]:
        return (
            "The same map again!",
            f"Each number is the two above it added up. Light the odd ones in {2**lids} rows, and there are the "
            f"{3**lids} positions of the lids. Lucas found the rule for which are odd, and it uses binary.",
        )

    def draw_triangle(self, canvas: Canvas, box: Box, progress: Progress) -> None:
        share = (self.kiosk.now - self.opened) / SECONDS_TO_APPEAR
        draw_pascal(canvas, box, progress.lids, share, progress.position)


class DistancesLesson(Screen):
    title = "How far, on average?"
    uses_lids = True

    def draw(self, canvas: Canvas, box: Box) -> None:
        view = self.kiosk.snapshot.view
        top, box = box.cut_top(72, 4)
        lids, limit = view.lids or 6, MEAN_DISTANCE_LIMIT
        home = f"Your lids are {moves_to_tower(view.position, C)} from C now. " if view.lids else ""
        headline(
            canvas,
            top,
            f"Shuffle {counted(lids, 'lid')}: {float(mean_distance_to_tower(lids)):.3g} moves home, on average",
            f"{home}The average is always ⅔ of 2ⁿ − 1.",
        )
        side, box = box.cut_right(210)
        rows = [
            (
                str(n),
                f"{float(mean_distance_to_tower(n)):.2f}",
                f"{float(mean_distance(n)):.2f}",
                f"{float(mean_distance(n) / 2**n):.4f}",
            )
            for n in range(1, 7)
        ]
        heads = ("lids", "from anywhere to a tower", "between any two positions", "… as a share of 2ⁿ")
        table(canvas, panel(canvas, box), heads, rows, (1, 3.4, 3.5, 2.5), lids - 1, BODY + 1)
        lead, fraction, credit = panel(canvas, side).rows(3, 0)
        canvas.text("With more and more lids, that share closes in on", lead, BODY - 1, MUTED, align="centre")
        canvas.text(f"{limit}\nabout {float(limit):.4f}", fraction, HEADING + 7, GOLD, bold=True, align="centre")
        canvas.text("Chan and Hinz each proved it.", credit, BODY - 1, MUTED, align="centre")
