"""One player's learning curve."""

from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, GOLD, GREEN, HEADING, MUTED, NIGHT, PAPER, RAISED, SMALL
from exhibit.logbook import results
from exhibit.logbook.results import Learner
from exhibit.words import counted

from .chart import Chart
from .page import RecordsPage
from .parts import ROWS, Pager, draw_name, draw_nothing_yet

MOST_TRIALS = 30


class PracticeScreen(RecordsPage):
    title = "Does practice help?"
    tab = "Practice"

    def load(self) -> None:
        read = self.kiosk.logbook.read
        self._players = Pager[Learner](
            lambda most, passed: read(results.learners, self.simulated, most, len(passed)), ROWS - 1
        )
        self._curve: list[results.Point] = []
        if self._players.items:
            self._show(self._players.items[0])

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        if not self._curve:
            how = "Sign in under Menu, My trials. Then solve the same number of lids a few times."
            draw_nothing_yet(canvas, body, "No learning curve yet", how)
            return
        first, last = self._curve[0], self._curve[-1]
        summary = f"Trial {first.trial}: {first.seconds:.1f} s.  Trial {last.trial}: {last.seconds:.1f} s."
        canvas.text(summary, head, HEADING - 2, bold=True)
        side, plot = body.cut_right(210, 18)
        times = [(point.trial, point.seconds) for point in self._curve]
        best = min(times, key=lambda time: time[1])
        chart = Chart(canvas, plot, range(first.trial, last.trial + 1), "trial", max(seconds for _, seconds in times))
        chart.line(times, GOLD)
        for time in times:
            canvas.dot(chart.at(*time), 8 if time == best else 5, GREEN if time == best else GOLD)
        x, y = chart.at(*best)
        label = Box.around((x, y + (20 if y + 34 < chart.at(0, 0)[1] else -20)), 50, 22)
        canvas.text("best", label, SMALL, GREEN, bold=True, align="centre")
        *rows, foot = side.rows(ROWS, 6)
        for row, learner in zip(rows, self._players.items, strict=False):
            self._draw_player(canvas, row, learner)
        self._players.draw_buttons(canvas, Box.around(foot.centre, 150, 44))

    def _draw_player(self, canvas: Canvas, row: Box, learner: Learner) -> None:
        lit = learner == self._learner
        canvas.rect(row, GOLD if lit else RAISED, 11)
        detail, name = row.inset(12, 3).cut_bottom(20, 0)
        draw_name(canvas, learner.name, name, BODY, NIGHT if lit else PAPER)
        words = f"{counted(learner.lids, 'lid')} · {counted(learner.trials, 'trial')}"
        canvas.text(words, detail, SMALL - 1, NIGHT if lit else MUTED)
        canvas.target(f"{learner.name}, {counted(learner.lids, 'lid')}", row, partial(self._show, learner))

    def _show(self, learner: Learner) -> None:
        self._learner = learner
        self._curve = self.kiosk.logbook.read(results.learning_curve, self.simulated, learner, MOST_TRIALS)
