"""A move's number in binary and in Gray code, with a column for each lid."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, LINE, MUTED, NIGHT, PAPER, RAISED, SMALL, TITLE, lid_colour
from exhibit.kiosk.widgets import lid_chip, panel
from exhibit.puzzle.patterns import gray_code, lid_for_move


def draw_counters(canvas: Canvas, box: Box, lids: int, count: int) -> None:
    heads, rest = panel(canvas, box).cut_top(28, 8)
    lines = (
        ("Binary", "the last 1 is the lid that moves", count),
        ("Gray code", "only that lid's digit flips", gray_code(count)),
    )

    def cells(row: Box) -> list[tuple[Box, int]]:
        digits = row.cut_left(118, 4)[1]
        digits = Box.around(digits.centre, min(digits.w, lids * 72), digits.h)
        return list(zip(digits.columns(lids, 4), range(lids, 0, -1), strict=True))

    for cell, lid in cells(heads):
        lid_chip(canvas, cell, lid)
    for row, (name, meaning, number) in zip(rest.rows(2, 10), lines, strict=True):
        title, note = row.cut_left(118)[0].cut_top(row.h * 0.42, 0)
        canvas.text(name, title, BODY + 1, bold=True, valign="bottom")
        canvas.text(meaning, note, SMALL - 1, MUTED, valign="top")
        for cell, lid in cells(row.inset(0, 6)):
            bit, lit = number >> lid - 1 & 1, lid == lid_for_move(count)
            canvas.rect(cell if lit else cell.inset(0, 6), lid_colour(lid) if lit else RAISED, 8)
            canvas.text(
                str(bit), cell, TITLE + 10 * lit, NIGHT if lit else PAPER if bit else LINE, bold=True, align="centre"
            )
