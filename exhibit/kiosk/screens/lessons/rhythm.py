"""The rhythm that solves the puzzle with no recursion."""

from exhibit.game.coach import lid_one_circuit
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, GOLD, HEADING, MUTED, NIGHT, PANEL, PAPER, SMALL
from exhibit.kiosk.widgets import lid_chip, panel
from exhibit.puzzle import legal_moves

from .lesson import Lesson

BEATS_SHOWN = 15


class RhythmLesson(Lesson):
    title = "The secret rhythm"

    def draw(self, canvas: Canvas, box: Box) -> None:
        progress = self.progress(canvas)
        top, box = self.frame(canvas, box)
        self.draw_headline(
            canvas, top, "Small, other, small, other…", "Two rules, in turn, solve any tower in the fewest moves."
        )
        beats, box = box.cut_bottom(40, 8)
        cards, board = box.cut_right(300)
        self.draw_board(canvas, board)
        small_next = not progress.moves or progress.moves[-1].lid != 1
        other = next((move for move in legal_moves(progress.position) if move.lid != 1), None)
        other_words = str(other).replace("->", "→") if other else "none is left"
        rules = (
            ("Odd moves: lid 1 hops on", lid_one_circuit(progress.lids), small_next),
            ("Even moves: the only other move", "wait for it…" if small_next else other_words, not small_next),
        )
        for card, (rule, words, lit) in zip(cards.rows(2, 8), rules, strict=True):
            high, low = panel(canvas, card, GOLD if lit else PANEL).rows(2, 0)
            canvas.text(rule, high, BODY - 1, NIGHT if lit else MUTED, bold=True, align="centre")
            canvas.text(
                words,
                low,
                HEADING + 3,
                NIGHT if lit else PAPER,
                bold=True,
                align="centre",
            )
        label, beats = beats.cut_left(96, 4)
        canvas.text("Lids moved:", label, SMALL, MUTED)
        for cell, move in zip(beats.columns(BEATS_SHOWN, 4), progress.moves[-BEATS_SHOWN:], strict=False):
            lid_chip(canvas, cell.inset(0, 7 if move.lid == 1 else 2), move.lid)
