"""Time against lids, with the fitted growth beside the theory."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, GOLD, HEADING, HUGE, MUTED, NIGHT, PAPER, SKY, SMALL, Colour, lid_colour
from exhibit.kiosk.widgets import panel
from exhibit.logbook import results

from .chart import Chart, paint_line
from .page import RecordsPage
from .parts import draw_nothing_yet

CURVE_POINTS = 400


class GrowthScreen(RecordsPage):
    title = "How the time grows"
    tab = "Growth"

    def load(self) -> None:
        self._growth = results.growth(self.kiosk.logbook.read(results.record_sheet, self.simulated))

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        canvas.text("What does one more lid do to the time?", head, HEADING - 2, bold=True)
        if not (growth := self._growth):
            draw_nothing_yet(canvas, body, "No chart yet", "Solve two towers of different sizes, and it draws itself.")
            return
        side, plot = body.cut_right(210, 18)
        fewest, most = min(growth.medians), max(growth.medians)
        longest = max(*growth.medians.values(), growth.fitted(fewest), growth.fitted(most), growth.predicted(most))
        chart = Chart(canvas, plot, range(fewest, most + 1), "lids (each dot is a median time)", longest)
        along = [fewest + (most - fewest) * step / CURVE_POINTS for step in range(CURVE_POINTS + 1)]
        chart.line(((lids, growth.fitted(lids)) for lids in along[::10]), GOLD)
        chart.line(((lids, growth.predicted(lids)) for lids in along), SKY, dashed=True)
        for lids, seconds in growth.medians.items():
            canvas.dot(chart.at(lids, seconds), 10, NIGHT)
            canvas.dot(chart.at(lids, seconds), 8, lid_colour(lids))
        ours, theory = side.rows(2, 8)
        _draw_factor(canvas, ours, "Measured", growth.factor, "for each extra lid", GOLD, dashed=False)
        _draw_factor(canvas, theory, "Theory", growth.theory, "2ⁿ − 1: a bit over double", SKY, dashed=True)


def _draw_factor(canvas: Canvas, box: Box, name: str, factor: float, note: str, colour: Colour, dashed: bool) -> None:
    top, rest = panel(canvas, box).cut_top(26, 0)
    key, top = top.cut_right(56, 0)
    canvas.text(name, top, BODY, PAPER, bold=True)
    canvas.art(key, paint_line, tuple((x, key.h / 2) for x in range(4, 53, 4)), colour, dashed)
    foot, middle = rest.cut_bottom(22, 0)
    canvas.text(f"× {factor:,.2f}", middle, HUGE - 6, colour, bold=True)
    canvas.text(note, foot, SMALL, MUTED)
