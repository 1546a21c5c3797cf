"""Change one thing: the conditions side by side, and what can fairly be said of them."""

from collections.abc import Callable

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screens import routes
from exhibit.kiosk.theme import BODY, GOLD, HEADING, LID_COLOURS, LINE, MUTED, NIGHT, PANEL, PAPER, SMALL, TINY, Colour
from exhibit.kiosk.widgets import button, stepper
from exhibit.logbook import results
from exhibit.logbook.results import Comparison
from exhibit.logbook.tallies import Tally
from exhibit.words import counted

from .chart import round_steps
from .page import RecordsPage
from .parts import draw_name, draw_nothing_yet

MOST_CONDITIONS = 4


class ComparisonScreen(RecordsPage):
    title = "Change one thing"
    tab = "Compare"

    def load(self) -> None:
        self._variable = variable = self.kiosk.logbook.variable()
        self._sizes = self.kiosk.logbook.read(results.comparisons, self.simulated, variable) if variable else []
        self._shown = max(range(len(self._sizes)), key=lambda index: self._sizes[index].trials, default=0)

    def resume(self) -> None:
        self.load()

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        if len(self._sizes) > 1:
            place, head = head.cut_right(180, 8)
            lids = counted(self._sizes[self._shown].lids, "lid")
            stepper(
                canvas, place, lids, self._shown, range(len(self._sizes)), lambda index: setattr(self, "_shown", index)
            )
        elif self._sizes:
            place, head = head.cut_right(80, 8)
            canvas.text(counted(self._sizes[0].lids, "lid"), place, HEADING - 3, bold=True, align="centre")
        if self._variable:
            draw_name(canvas, self._variable.name, head, HEADING, GOLD)
        if self._sizes:
            _draw_comparison(canvas, body, self._sizes[self._shown])
            return
        foot, body = body.cut_bottom(110, 0)
        how = f"Left hand or right? Choose one thing to change, and play {results.TRIALS_TO_JUDGE} games each way."
        draw_nothing_yet(canvas, body, "No trials yet", how)
        place = Box(foot.centre[0] - 110, foot.y, 220, 50)
        button(canvas, "Set up my trials", place, lambda: routes.open_trials(self.kiosk), lit=True)


def _draw_comparison(canvas: Canvas, box: Box, comparison: Comparison) -> None:
    most_tried = sorted(comparison.tallies, key=lambda name: -(t.trials if (t := comparison.tallies[name]) else 0))
    shown = {name: tally for name, tally in comparison.tallies.items() if name in most_tried[:MOST_CONDITIONS]}
    verdict, box = box.cut_bottom(54, 2)
    canvas.text(comparison.verdict(lambda name: legible(name, 260)), verdict, BODY + 2, bold=True)
    heads, box = box.cut_top(20, 2)
    scale, box = box.cut_bottom(20, 2)
    names = ("trials", "median", "range", "dot: median · box: middle half")
    for cell, name in zip(_columns(heads)[1:], names, strict=True):
        canvas.text(name, cell, TINY + 2, MUTED, align="centre")
    steps, plot = round_steps(max(tally.worst for tally in shown.values() if tally), 4), _columns(box)[-1]

    def across(seconds: float) -> float:
        return plot.x + plot.w * seconds / steps[-1]

    rows = box.rows(max(2, len(shown)), 5)
    for row, (name, tally), colour in zip(rows, shown.items(), LID_COLOURS[1:], strict=False):
        canvas.rect(row, PANEL, 11)
        for seconds in steps:
            canvas.rect(Box(round(across(seconds)), row.y + 4, 1, row.h - 8), LINE)
        _draw_condition(canvas, row, name, tally, colour, across)
    for seconds in steps:
        label = Box.around((across(seconds), scale.centre[1]), 64, scale.h)
        canvas.text(f"{seconds} s", label, TINY + 2, MUTED, align="centre")


def _draw_condition(
    canvas: Canvas, row: Box, name: str, tally: Tally | None, colour: Colour, across: Callable[[float], float]
) -> None:
    who, trials, median, spread, _ = _columns(row)
    draw_name(canvas, name, who, HEADING - 2, colour)
    canvas.text(f"{tally.trials if tally else 0:,}", trials, BODY + 2, align="centre")
    if tally:
        canvas.text(f"{tally.median:.1f} s", median, BODY + 2, bold=True, align="centre")
        canvas.text(f"{tally.best:.1f} – {tally.worst:.1f}", spread, SMALL + 2, MUTED, align="centre")
        y, height = row.centre[1], min(row.h - 16, 34)
        for start, end, thickness in (
            (tally.best, tally.worst, 3),
            (tally.lower_quartile, tally.upper_quartile, height),
        ):
            canvas.rect(Box(across(start), y - thickness / 2, across(end) - across(start), thickness), colour, 3)
        canvas.dot((across(tally.median), y), 8, NIGHT)
        canvas.dot((across(tally.median), y), 6, PAPER)


def _columns(row: Box) -> tuple[Box, Box, Box, Box, Box]:
    who, row = row.inset(14, 0).cut_left(160, 0)
    trials, row = row.cut_left(66, 0)
    median, row = row.cut_left(90, 0)
    spread, plot = row.cut_left(122, 0)
    return who, trials, median, spread, plot.inset(14, 0)
