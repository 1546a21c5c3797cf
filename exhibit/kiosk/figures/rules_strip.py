"""The three rules, each with a small picture."""

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import GOLD, GREEN, PAPER, RED, SMALL, lid_colour
from exhibit.kiosk.widgets import panel

from .lids import paint_lid

LID_HEIGHT = 11

# words, (lid, level) for each lid pictured, and the mark beside them
RULES = (
    ("One lid\nat a time", ((3, 0), (2, 1), (1, 2.9)), icons.tick, GREEN),
    ("Never big\non small", ((1, 0), (3, 1)), icons.cross, RED),
    ("Finish\non peg C", ((3, 0), (2, 1), (1, 2)), icons.star, GOLD),
)


def draw_rules(canvas: Canvas, box: Box, to_peg_c: bool) -> None:
    rules = RULES if to_peg_c else RULES[:-1]
    for cell, (words, lids, mark, colour) in zip(box.columns(len(rules), 8), rules, strict=True):
        picture, rest = panel(canvas, cell).inset(-2, -2).cut_left(54, 2)
        for lid, level in lids:
            place = Box.around(
                (picture.centre[0], picture.bottom - (level + 0.6) * LID_HEIGHT), 10 + lid * 14, LID_HEIGHT - 0.5
            )
            canvas.art(place, paint_lid, lid_colour(lid))
        badge, rest = rest.cut_left(20, 6)
        canvas.art(Box.around(badge.centre, 20, 20), mark, colour)
        canvas.text(words, rest, SMALL + 2, PAPER, bold=True)
