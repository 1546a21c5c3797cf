"""The recursive program, each line beside its box of the flowchart."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.pen import Pen
from exhibit.kiosk.theme import GOLD, MUTED, NIGHT, PAPER, RAISED, SMALL, TINY, Colour
from exhibit.kiosk.widgets import panel
from exhibit.words import counted

PROGRAM = (
    "def move(n, start, goal, spare):",
    "    if n == 0: return",
    "    move(n - 1, start, spare, goal)",
    "    print(n, start, goal)",
    "    move(n - 1, spare, goal, start)",
)
FIRST_STAGE = 2  # the line on which the three stages begin


def draw_program(canvas: Canvas, box: Box, lids: int, stage: int) -> None:
    whole, smaller = counted(lids, "lid"), counted(lids - 1, "lid")
    steps = (f"{whole} to C", "Any lids?", f"{smaller} to B", f"Lid {lids} to C", f"{smaller} to C")
    chart, code = panel(canvas, box).inset(-4, 0).cut_left(box.w * 0.36, 8)
    done, chart = chart.cut_right(chart.w * 0.24, 0)
    nodes = chart.rows(len(steps), 14)
    for index, (node, step, line) in enumerate(zip(nodes, steps, PROGRAM, strict=True)):
        lit = index == FIRST_STAGE + stage
        row = code._replace(y=node.y, h=node.h)
        if index == 1:
            canvas.art(node.inset(0, -4), _paint_diamond, RAISED)
        else:
            canvas.rect(node, GOLD if lit else RAISED, 5 if index else node.h / 2)
        if index:
            canvas.art(Box(node.centre[0] - 6, node.y - 14, 12, 12), _paint_arrow, (6, 0), (6, 6))
        if lit:
            canvas.rect(row.inset(-3, 0), GOLD, 5)
        canvas.text(step, node, SMALL - (3 if index == 1 else 1), NIGHT if lit else PAPER, bold=True, align="centre")
        canvas.text(line, row, SMALL, NIGHT if lit else PAPER)
    question = nodes[1]
    canvas.art(Box(done.x, question.centre[1] - 6, 18, 12), _paint_arrow, (0, 6), (12, 6))
    canvas.text("no", Box(done.x, question.centre[1] - 22, 20, 16), TINY, MUTED)
    canvas.text("stop", Box(done.x + 2, question.centre[1] + 5, done.w, 16), TINY, PAPER, bold=True)


def _paint_diamond(pen: Pen, colour: Colour) -> None:
    pen.polygon([(pen.w / 2, 0), (pen.w, pen.h / 2), (pen.w / 2, pen.h), (0, pen.h / 2)], colour)


def _paint_arrow(pen: Pen, start: tuple[float, float], end: tuple[float, float]) -> None:
    pen.arrow([start, end], MUTED, 2)
