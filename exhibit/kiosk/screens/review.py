"""How a game went: its path on the map, the moves it wasted, and what its pace would mean for a taller tower."""

from exhibit.game.attempt import Attempt
from exhibit.game.coach import moves_wasted, path
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.position_map import PositionMap
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, GOLD, GREEN, MUTED, PAPER, RED, SKY, SMALL
from exhibit.kiosk.widgets import panel
from exhibit.puzzle import duration_in_words, minimum_moves, shortest_way
from exhibit.puzzle.positions import visited
from exhibit.words import counted

TALLER_TOWERS = (10, 20, 64)
MOST_NAMED = 5


class ReviewScreen(Screen):
    title = "How did I do?"

    def __init__(self, kiosk: Kiosk, attempt: Attempt) -> None:
        super().__init__(kiosk)
        self._attempt = attempt
        self._path = path(attempt.start, attempt.moves)
        self._wasted = moves_wasted(attempt.start, attempt.goal, attempt.rule, attempt.moves)
        self._best = visited(attempt.start, shortest_way(attempt.start, attempt.goal, attempt.rule))

    def draw(self, canvas: Canvas, box: Box) -> None:
        side, left = box.cut_right(330, 16)
        caption, left = left.cut_bottom(46, 2)
        chart = PositionMap(canvas, left, self._attempt.lids)
        chart.path(self._best, SKY)
        chart.path(self._path, GOLD)
        for position, wasted in zip(self._path, self._wasted, strict=False):
            if wasted:
                chart.cross(position)
        chart.marker(self._attempt.goal, GREEN)
        legend = "Gold is your path, " + (
            "× a wrong turn, and blue the best way." if any(self._wasted) else "and none is shorter."
        )
        canvas.text(f"Every dot is a way to stack the lids.\n{legend}", caption, SMALL, MUTED, align="centre")
        waste, pace = side.cut_top(176)
        self._draw_waste(canvas, panel(canvas, waste))
        self._draw_pace(canvas, panel(canvas, pace))

    def _draw_waste(self, canvas: Canvas, box: Box) -> None:
        turns = [str(number) for number, wasted in enumerate(self._wasted, start=1) if wasted]
        title, box = box.cut_top(32, 6)
        words = f"{counted(sum(self._wasted), 'move')} wasted" if turns else "Not one move wasted"
        canvas.text(words, title, BODY + 3, PAPER if turns else GREEN, bold=True)
        strip, box = box.cut_top(48, 6)
        for cell, wasted in zip(strip.columns(len(self._wasted), 0), self._wasted, strict=True):
            bar = cell._replace(w=max(cell.w * 0.8, 1))
            canvas.rect(bar if wasted else bar.cut_bottom(14)[0], RED if wasted else GREEN)
        named = ", ".join(turns[:MOST_NAMED]) + (" and more" if len(turns) > MOST_NAMED else "")
        detail = (
            f"The tall bars are wrong turns: move{'s' * (len(turns) > 1)} {named}."
            if turns
            else "Each bar is a move, and each took you closer."
        )
        canvas.text(detail, box, BODY - 2, MUTED, valign="top")

    def _draw_pace(self, canvas: Canvas, box: Box) -> None:
        pace = self._attempt.seconds / len(self._attempt.moves)
        title, box = box.cut_top(54, 2)
        canvas.text(f"At your pace, {pace:.1f} seconds a move, a perfect game would take…", title, BODY - 1, MUTED)
        for row, lids in zip(box.rows(len(TALLER_TOWERS), 0), TALLER_TOWERS, strict=True):
            canvas.text(f"{lids} lids", row, BODY + 2)
            words = duration_in_words(pace * minimum_moves(lids))
            canvas.text(words, row.cut_left(80)[1], BODY + 2, GOLD, bold=True, align="right")
