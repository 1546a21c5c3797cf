"""The record sheet, which fills itself in."""

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, GOLD, HEADING, LINE, MUTED, NIGHT, PANEL, PAPER, SKY, SMALL, lid_colour
from exhibit.logbook import results
from exhibit.logbook.results import SheetRow
from exhibit.words import clock_face

from .page import RecordsPage

HEADS = (
    "lids",
    "twice the\nlast plus one",
    "theory\n2ⁿ − 1",
    "fewest\nachieved",
    "games\nsolved",
    "best\ntime",
    "median\ntime",
)
MOST_ROWS = 8  # a stopwatch sheet can bring taller towers than the board's; the report has them all


class SheetScreen(RecordsPage):
    title = "Record sheet"
    tab = "Record sheet"

    def load(self) -> None:
        self._rows = self.kiosk.logbook.read(results.record_sheet, self.simulated)[:MOST_ROWS]

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        badge, words = head.cut_left(24, 6)
        canvas.art(Box.around(badge.centre, 22, 22), icons.star, GOLD)
        canvas.text("is a perfect game. Games with help don't count.", words, BODY, MUTED)
        heads, body = body.cut_top(40, 2)
        for cell, name in zip(heads.columns(len(HEADS), 0), HEADS, strict=True):
            canvas.text(name, cell, SMALL - 1, MUTED, align="centre", valign="bottom")
        for line, row in zip(body.rows(len(self._rows), 4), self._rows, strict=True):
            _draw_row(canvas, line, row)


def _draw_row(canvas: Canvas, line: Box, row: SheetRow) -> None:
    canvas.rect(line, PANEL, 9)
    lids, doubling, theory, fewest, *rest = line.columns(len(HEADS), 0)
    lid = Box.around(lids.centre, min(26 + 11 * row.lids, lids.w - 12), line.h - 8)
    canvas.rect(lid, lid_colour(row.lids), 7)
    canvas.text(str(row.lids), lids, BODY, NIGHT, bold=True, align="centre")
    canvas.text(row.doubling, doubling.inset(-8, 0), BODY, SKY, align="centre")
    canvas.text(f"{row.minimum:,}", theory, HEADING - 2, SKY, bold=True, align="centre")
    tally = row.tally
    if tally and tally.fewest_moves is not None:
        perfect = tally.fewest_moves == row.minimum
        count = canvas.text(f"{tally.fewest_moves:,}", fewest, HEADING - 2, GOLD if perfect else PAPER, True, "centre")
        if perfect:
            canvas.art(Box.around((count.right + 14, fewest.centre[1]), 18, 18), icons.star, GOLD)
    else:
        rest.insert(0, fewest)
    figures = [f"{tally.trials:,}", clock_face(tally.best), clock_face(tally.median)] if tally else []
    for cell, words in zip(rest, ["–"] * (len(rest) - len(figures)) + figures, strict=True):
        canvas.text(words, cell, BODY + 2, LINE if words == "–" else PAPER, align="centre")
