"""Why double plus one: the three stages, beside the recursive program and its flowchart."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.program_chart import draw_program
from exhibit.kiosk.theme import GOLD, HEADING, MUTED, NIGHT, PANEL, PAPER, SMALL
from exhibit.puzzle import A, C, minimum_moves
from exhibit.words import counted

from .lesson import Lesson, Progress


def stage_of(progress: Progress) -> int:
    """0 while the small tower moves aside, 1 as the biggest lid moves, 2 while the small tower comes back."""
    if progress.moves and progress.moves[-1].lid == progress.lids:
        return 1
    return 2 if progress.position[-1] == C else 0 if progress.position[-1] == A else 1


class DoublingLesson(Lesson):
    title = "Why double, plus one?"
    gives_moves_away = False
    beat = 1.6

    def draw(self, canvas: Canvas, box: Box) -> None:
        progress = self.progress(canvas)
        lids, stage = progress.lids, stage_of(progress)
        half, smaller = minimum_moves(lids - 1), counted(lids - 1, "smaller lid")
        top, box = self.frame(canvas, box)
        detail = (
            f"First the {smaller} must get out of the way, onto B.",
            "Now the biggest lid is free. It moves just once.",
            f"Then the {smaller} must come back on top: the same job again.",
        )[stage]
        self.draw_headline(canvas, top, f"{half} + 1 + {half} = {counted(minimum_moves(lids), 'move')}", detail)
        program, left = box.cut_right(396)
        stages, board = left.cut_bottom(58, 8)
        self.draw_board(canvas, board)
        chips = zip(stages.columns(3, 6), (half, 1, half), ("aside", "biggest", "back on top"), strict=True)
        for index, (chip, moves, name) in enumerate(chips):
            lit = index == stage
            canvas.rect(chip, GOLD if lit else PANEL, 10)
            number, caption = chip.inset(2).cut_top(32, 0)
            canvas.text(
                f"{'+ ' * bool(index)}{moves}", number, HEADING, NIGHT if lit else PAPER, bold=True, align="centre"
            )
            canvas.text(name, caption, SMALL, NIGHT if lit else MUTED, bold=lit, align="centre")
        draw_program(canvas, program, lids, stage)
