"""One chart and one verdict, with the record sheet and practice curves a tap behind them."""

from functools import partial

from exhibit.investigation import sentences
from exhibit.investigation.chart import practice_chart
from exhibit.investigation.comparison import UNFAIR
from exhibit.investigation.findings import Findings
from exhibit.investigation.growth import Practice, SheetRow
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import BODY, GOLD, HEADING, MUTED, RED, SMALL
from exhibit.kiosk.drawing.widgets import button, panel, table
from exhibit.kiosk.figures.trial_chart import draw_trial_chart
from exhibit.kiosk.screen import Navigator, Route, Screen
from exhibit.kiosk.screens.common.parts import Pages, draw_nothing_yet, shorten, shown
from exhibit.language import N_, _, ngettext
from exhibit.numerals import clock_face, lids_in_words

from .tab import Tab

MOST_SHEET_ROWS = 7


class ResultsTab(Tab):
    def draw(self, canvas: Canvas, box: Box, found: Findings) -> None:
        side, chart = box.cut_right(300, 14)
        foot, side = side.cut_bottom(44, 8)
        sheet, poster = foot.columns(2, 6)
        button(
            canvas, _("Record sheet"), sheet, partial(self._open_sheet, found) if found.trials else None, size=BODY - 2
        )
        button(canvas, _("Poster"), poster, self.guarded(self.nav.go, Route.POSTER), size=BODY - 2)
        head, body = panel(canvas, side).cut_top(66, 6)
        colour = RED if found.verdict in UNFAIR else GOLD
        canvas.text(sentences.headline(found, shorten), head, HEADING + 1, colour, bold=True)
        if excluded := len(found.exclusions):
            note, body = body.cut_bottom(20, 2)
            words = ngettext("{count} trial doesn't count.", "{count} trials don't count.", excluded)
            canvas.text(words.format(count=excluded), note, SMALL - 1, MUTED)
        if evidence := sentences.evidence(found, shorten):
            first = canvas.text(evidence[0], body.cut_top(body.h / 2)[0], BODY, valign="top")
            canvas.text(" ".join(evidence[1:]), body.cut_top(first.h, 6)[1], BODY - 2, MUTED, valign="top")
        if found.chart.dots:
            draw_trial_chart(canvas, chart, found.chart)
        else:
            draw_nothing_yet(canvas, chart, _("Your chart will grow here."), _("Make a plan, and then run the trials."))

    def _open_sheet(self, found: Findings) -> None:
        self.jobs.run(lambda: RecordSheetScreen(self.nav, found), self.nav.open)


class RecordSheetScreen(Screen):
    title = N_("Record sheet")

    def __init__(self, nav: Navigator, found: Findings) -> None:
        super().__init__(nav)
        self._growth, self._sheet, self._curves = found.growth, found.sheet[:MOST_SHEET_ROWS], found.practice
        self._pages = Pages(1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        left, right = box.cut_left(430, 16)
        note, left = left.cut_bottom(112, 8)
        heads = (_("lids"), _("2ⁿ − 1"), _("fewest"), _("trials"), _("best"), _("median"))
        rows = [_cells(row) for row in self._sheet]
        table(canvas, panel(canvas, left), heads, rows, (2, 3, 3, 3, 4, 4), size=BODY, slots=max(5, len(rows)))
        if self._growth:
            canvas.text(" ".join(sentences.growth_sentences(self._growth)), note, BODY - 1, valign="top")
        if not self._curves:
            draw_nothing_yet(canvas, right, _("Does practice help?"), _("Play the same trial three times to see."))
            return
        head, right = right.cut_top(50, 4)
        turn, caption = head.cut_right(112, 6)
        (curve,) = self._pages.of(self._curves)
        self._draw_caption(canvas, caption, curve)
        self._pages.draw_buttons(canvas, turn.cut_top(44)[0], self._curves)
        draw_trial_chart(canvas, right, practice_chart(curve), by_try=True)

    def _draw_caption(self, canvas: Canvas, box: Box, curve: Practice) -> None:
        size, condition = box.rows(2, 0)
        canvas.text(lids_in_words(curve.lids), size, BODY, GOLD, bold=True)
        if curve.condition:
            canvas.text(shown(curve.condition), condition, BODY - 2)


def _cells(row: SheetRow) -> list[str]:
    counts = (row.lids, row.minimum, row.fewest_moves or "–", row.trials)
    return [*map(str, counts), clock_face(row.best), clock_face(row.median)]
