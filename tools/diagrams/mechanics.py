"""The drawings of the woodwork. They are not to scale."""

import schemdraw.elements as elm

from tools.diagrams.pins import PEGS
from tools.diagrams.sheet import GREEN, GREY, RED, XY, Sheet

WOOD, PLY, METAL, DARK, PENCIL, MAGNET = "#d9b98a", "#f0dfc0", "#c9ced6", "#555b66", "#ffd23f", "#d9534f"
LIDS = ("#9ecbff", "#b6e3a8", "#ffc9a3")


def board() -> Sheet:
    sheet = Sheet("The board from above")
    sheet.box(0, -3.9, 18, 3.4, WOOD)
    for column, peg in enumerate(PEGS):
        x = 3.2 + 5.8 * column
        sheet.box(x - 2.3, -2.3, x + 2.3, 2.3, PLY)
        for radius, fill in zip((2, 1.5, 1), LIDS, strict=True) if peg == "A" else ():
            sheet.disc((x, 0), radius, fill)
        sheet.disc((x, 0), 0.22, PENCIL)
        sheet.disc((x - 1.1, -3.1), 0.25, RED)
        sheet.disc((x + 1.1, -3.1), 0.25, GREEN)
        sheet.text((x, -3.1), peg, size=18)
    sheet.drawing.add(elm.Line(arrow="<->").endpoints((9, 3.9), (14.8, 3.9)))
    sheet.text((11.9, 4.4), "peg to peg: the largest lid + 30 mm")
    _note(sheet, "plank, about 450 × 180 mm,\non rubber feet", (19, 2.8), (17.7, 2.8))
    _note(sheet, "platform (none for reeds):\na gap all round", (19, 0), (16.6, 0))
    _note(sheet, "red and green LEDs, in the\nplank, never the platform", (19, -3.1), (16.3, -3.1))
    sheet.text((9, -4.6), "The player stands here.", colour=GREY)
    return sheet


def loadcell() -> Sheet:
    sheet = Sheet("One peg on its load cell, from the side")
    sheet.box(-7, -1, 5, 0, WOOD)
    sheet.box(-5.6, 0, -3.6, 0.7, DARK)
    sheet.box(-5.6, 0.7, 1, 1.9, METAL)
    for x in (-2.65, -1.95):
        sheet.disc((x, 1.3), 0.4, "white")
    sheet.box(-1, 1.9, 1, 2.6, DARK)
    sheet.box(-4, 2.6, 4, 3.3, PLY)
    for x, bottom, top in ((-5.1, -1, 1.7), (-4.1, -1, 1.7), (-0.65, 0.9, 3.3), (0.65, 0.9, 3.3)):
        sheet.box(x - 0.1, bottom, x + 0.1, top, "white")
    sheet.box(-0.15, -1, 0.15, 0.45, RED)
    _pencil_and_lids(sheet, 3.3, washers=0.12)
    _note(sheet, "washers sealed inside, if needed", (6, 3.9), (2.7, 3.9))
    _note(sheet, "platform: touches only its spacer", (6, 2.95), (4, 2.95))
    _note(sheet, "free end: its arrow points down", (6, 1.4), (1, 1.4))
    _note(sheet, "overload stop: a screw, with a hair's gap", (6, 0.4), (0.2, 0.4))
    _note(sheet, "plank", (6, -0.6), (5, -0.6))
    _note(sheet, "5 mm spacer", (-8, 2.25), (-1, 2.25))
    _note(sheet, "load cell: its wires\nleave at this end", (-8, 1.3), (-5.6, 1.3))
    _note(sheet, "5 mm spacer, two bolts", (-8, 0.3), (-5.6, 0.3))
    return sheet


def fsr() -> Sheet:
    sheet = Sheet("One peg on its FSR, from the side")
    sheet.box(-8, -1, 5, 0, WOOD)
    sheet.box(-0.9, 0, 0.9, 0.2, GREEN)
    sheet.box(0.9, 0, 4.6, 0.08, GREEN)
    sheet.box(-0.55, 0.2, 0.55, 1, DARK)
    sheet.box(-7.6, 0, -6.3, 1.7, WOOD)
    sheet.box(-6.1, 1, 4, 1.7, PLY)
    sheet.box(-7.3, 1.7, -5.1, 1.85, RED)
    _pencil_and_lids(sheet, 1.7, washers=0.4)
    _note(sheet, "ballast sealed inside: every lid 45 g", (6, 2.4), (2.7, 2.3))
    _note(sheet, "platform: about 40 g rests on the puck", (6, 1.45), (4, 1.35))
    _note(sheet, "puck: 8 mm rubber foot, right under the peg", (6, 0.6), (0.55, 0.6))
    _note(sheet, "FSR, stuck flat to the plank", (6, -0.3), (4.6, 0.04))
    _note(sheet, "tape hinge: stops the\nplatform tipping, and\nbends freely", (-6.6, 4), (-6.2, 1.85))
    return sheet


def reed() -> Sheet:
    sheet = Sheet("One hollow peg with its ladder of reed switches, cut open")
    sheet.box(-5, -1, 5, 0, WOOD)
    sheet.shape([(-0.5, -1), (0.5, -1), (0.5, 10.6), (0.25, 10.9), (-0.25, 10.9), (-0.5, 10.6)], "#eef1f5")
    for level in range(6):
        floor = 1.7 * level
        sheet.box(-0.13, floor + 0.35, 0.13, floor + 1.35, GREEN)
        if level >= len(LIDS):
            sheet.text((-0.8, floor + 0.85), f"level {level + 1}", "right")
            continue
        radius = 4 - 0.8 * level
        sheet.text((-radius - 0.3, floor + 0.85), f"level {level + 1}", "right")
        for side in (-1, 1):
            sheet.box(0.65 * side, floor, 1.6 * side, floor + 1.55, PLY)
            sheet.box(0.65 * side, floor + 0.65, 1.25 * side, floor + 1.05, MAGNET)
            _half_lid(sheet, side, radius, floor + 1.7, LIDS[level])
    sheet.drawing.add(elm.Line(arrow="<->").endpoints((-2.8, 5.95), (-2.8, 7.65)))
    sheet.text((-3.1, 6.8), "25 mm", "right")
    sheet.wire((0, 0.35), (0, -1.6), (3, -1.6), colour=GREY)
    _note(sheet, "plastic tube, 10 mm across, capped", (6, 10.3), (0.5, 10.3))
    _note(sheet, "six reed switches, upright, 25 mm apart", (6, 7.65), (0.13, 7.65))
    _note(sheet, "ring magnet, sealed in, level with its switch", (6, 4.25), (1.2, 4.25))
    _note(sheet, "spacer: every lid stands 25 mm tall", (6, 2.1), (1.6, 2.1))
    _note(sheet, "seven wires; the diodes go under the plank", (6, -1.6), (3.1, -1.6))
    return sheet


def _pencil_and_lids(sheet: Sheet, floor: float, washers: float) -> None:
    top = floor + 5
    sheet.shape(
        [(-0.3, floor - 0.6), (0.3, floor - 0.6), (0.3, top), (0.15, top + 0.2), (-0.15, top + 0.2), (-0.3, top)],
        PENCIL,
    )
    for level, fill in enumerate(LIDS):
        radius, roof = 3.6 - 0.8 * level, floor + 0.9 * (level + 1)
        for side in (-1, 1):
            _half_lid(sheet, side, radius, roof, fill)
            sheet.box((radius - 1.2) * side, roof - 0.15 - washers, (radius - 0.5) * side, roof - 0.15, DARK)
    _note(sheet, "pencil, glued into the platform only;\nits top blunt and capped", (6, top - 0.5), (0.3, top - 0.5))


def _half_lid(sheet: Sheet, side: int, radius: float, roof: float, fill: str) -> None:
    rim, inner, under = roof - 0.9, radius - 0.15, roof - 0.15
    outline = [(0.65, roof), (radius, roof), (radius, rim), (inner, rim), (inner, under), (0.65, under)]
    sheet.shape([(x * side, y) for x, y in outline], fill)


def _note(sheet: Sheet, words: str, at: XY, target: XY) -> None:
    on_right = at[0] > target[0]
    sheet.text((at[0] + (0.15 if on_right else -0.15), at[1]), words, "left" if on_right else "right")
    sheet.drawing.add(elm.Arrow(headwidth=0.14, headlength=0.22, lw=1).endpoints(at, target).color(GREY))
