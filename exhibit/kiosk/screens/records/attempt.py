"""One attempt: a replay, its moves, and the thinking before each."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.playback import Playback
from exhibit.kiosk.pen import Pen
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, GOLD, HEADING, MUTED, SKY, SMALL, TINY
from exhibit.kiosk.widgets import panel, table
from exhibit.logbook.export import think_times
from exhibit.puzzle import PEG_NAMES

from .parts import draw_name, draw_nothing_yet, score_of

MOVES_LISTED = 7


class AttemptScreen(Screen):
    def __init__(self, kiosk: Kiosk, id: int) -> None:
        super().__init__(kiosk)
        self.title, self._entry = f"Game {id}", kiosk.logbook.entry(id)
        if self._entry:
            attempt = self._entry.attempt
            self._thinks = tuple(think_times(attempt.moves))
            self._playback = Playback(attempt.start, (move.untimed for move in attempt.moves))

    def draw(self, canvas: Canvas, box: Box) -> None:
        if not (entry := self._entry):
            draw_nothing_yet(canvas, box, "This game can't be opened", "It is no longer in the logbook.")
            return
        head, box = box.cut_top(54, 6)
        who, what = head.cut_left(250)
        draw_name(canvas, entry.shown_name, who, HEADING + 4, GOLD)
        if entry.notes:
            notes, what = what.cut_bottom(22, 0)
            canvas.text(" · ".join(entry.notes), notes, SMALL, SKY, align="right")
        canvas.text(score_of(entry), what, HEADING - 2, bold=True, align="right")
        if not entry.attempt.moves:
            words, picture = box.inset(0, 40).cut_bottom(100, 0)
            pictures.stopwatch(canvas, picture)
            draw_nothing_yet(canvas, words, "No replay for this one", "Its time was kept, but not each move.")
            return
        side, stage = box.cut_right(300, 16)
        controls, stage = stage.cut_bottom(46, 10)
        self._playback.draw_board(canvas, stage)
        self._playback.draw_controls(canvas, controls)
        bars, listing = side.cut_bottom(112, 8)
        self._draw_moves(canvas, panel(canvas, listing).inset(-6, -4))
        self._draw_thinking(canvas, panel(canvas, bars))

    def _draw_moves(self, canvas: Canvas, box: Box) -> None:
        made = self._playback.made
        first = max(0, made - 1) // MOVES_LISTED * MOVES_LISTED
        rows = [
            (
                str(index + 1),
                str(move.lid),
                f"{PEG_NAMES[move.source]} → {PEG_NAMES[move.target]}",
                f"{self._thinks[index]:.1f} s",
            )
            for index, move in enumerate(self._playback.moves[first : first + MOVES_LISTED], start=first)
        ]
        lit = made - 1 - first if made else None
        table(canvas, box, ("move", "lid", "pegs", "thinking"), rows, (2, 2, 3, 3), lit, BODY - 2, MOVES_LISTED)

    def _draw_thinking(self, canvas: Canvas, box: Box) -> None:
        longest = max(self._thinks)
        caption, box = box.cut_top(20, 4)
        words = f"Longest think: {longest:.1f} s, before move {self._thinks.index(longest) + 1}"
        canvas.text(words, caption, SMALL - 1)
        foot, box = box.cut_bottom(17, 1)
        canvas.text("One bar for each move", foot, TINY + 1, MUTED, align="centre")
        shares = tuple(think / (longest or 1) for think in self._thinks)
        canvas.art(box, _paint_bars, shares)
        if made := self._playback.made:
            canvas.rect(_bar(box, shares, made - 1), GOLD)


def _bar(box: Box, shares: tuple[float, ...], index: int) -> Box:
    pitch, height = box.w / len(shares), max(2.0, box.h * shares[index])
    return Box(box.x + pitch * index, box.bottom - height, max(1.0, pitch * 0.8), height)


def _paint_bars(pen: Pen, shares: tuple[float, ...]) -> None:
    for index in range(len(shares)):
        pen.rect(_bar(Box(0, 0, pen.w, pen.h), shares, index), SKY)
