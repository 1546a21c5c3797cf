"""How fast the moves grow: a guess, a chart to play with, and the legend."""

from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.growth_chart import draw_growth_chart, draw_move_dots, draw_temple
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GOLD, GREEN, HEADING, MUTED, PAPER, SMALL, TITLE
from exhibit.kiosk.widgets import button, choice, headline, panel, stepper
from exhibit.puzzle import duration_in_words, minimum_moves
from exhibit.puzzle.counts import SECONDS_IN
from exhibit.puzzle.patterns import UNIVERSE_YEARS
from exhibit.words import counted, power

FEW, DOUBLE, LEGEND = 4, 8, 64
PAGES = {"guess": "Guess", "explore": "Explore", "legend": "The legend"}


class GrowthLesson(Screen):
    title = "How fast it grows"
    uses_lids = True

    def __init__(self, kiosk: Kiosk, page: str = "guess") -> None:
        super().__init__(kiosk)
        self._page, self._guess, self._lids, self._pace, self._log = page, 0, 10, 1.0, False

    def lids_moved(self) -> None:
        """The chart takes the size of the real tower."""
        if lids := self.kiosk.snapshot.view.lids:
            self._page, self._lids = "explore", lids

    def draw(self, canvas: Canvas, box: Box) -> None:
        tabs, box = box.cut_bottom(BUTTON_HEIGHT - 2, 10)
        {"guess": self._draw_guess, "explore": self._draw_explorer, "legend": self._draw_legend}[self._page](
            canvas, box
        )
        choice(canvas, tabs.inset(130, 0), PAGES, self._page, partial(setattr, self, "_page"))

    def _draw_guess(self, canvas: Canvas, box: Box) -> None:
        few, many = minimum_moves(FEW), minimum_moves(DOUBLE)
        top, box = box.cut_top(72, 4)
        if self._guess:
            title = f"{'Yes!' if self._guess == many else 'Even more:'} {DOUBLE} lids take {many} moves"
            headline(
                canvas, top, title, f"Twice the lids is not twice the work. It is {many // few} times the work!", GREEN
            )
            draw_move_dots(canvas, box, FEW, DOUBLE)
            return
        headline(canvas, top, f"{FEW} lids take {few} moves. What about {DOUBLE}?", "Twice as many lids. Have a guess!")
        guesses = (2 * few, 4 * few, 8 * few, many)
        for number, (cell, guess) in enumerate(zip(box.inset(0, 50).columns(4), guesses, strict=True), start=1):
            button(canvas, str(guess), cell, partial(setattr, self, "_guess", guess), str(number), size=TITLE + 20)

    def _draw_explorer(self, canvas: Canvas, box: Box) -> None:
        moves = minimum_moves(self._lids)
        top, box = box.cut_top(72, 2)
        total, time = top.cut_top(40, 0)
        canvas.text(f"{power(2, self._lids)} − 1 = {counted(moves, 'move')}", total, TITLE - 2, bold=True)
        canvas.text(f"That takes {duration_in_words(moves * self._pace)}.", time, HEADING - 2, GOLD, bold=True)
        controls, chart = box.cut_left(300)
        size, jumps, caption, paces, scales = controls.rows(5, 8)
        stepper(
            canvas, size, counted(self._lids, "lid"), self._lids, range(1, LEGEND + 1), partial(setattr, self, "_lids")
        )
        choice(canvas, jumps, {n: str(n) for n in (5, 10, 20, 40, LEGEND)}, self._lids, partial(setattr, self, "_lids"))
        canvas.text("Seconds for each move:", caption, SMALL + 1, MUTED, valign="bottom")
        options = {0.1: "0.1 s", 1.0: "1 s", 5.0: "5 s"}
        if (result := self.kiosk.snapshot.result) and result.attempt.move_count:
            options[result.attempt.seconds / result.attempt.move_count] = "Mine"
        choice(canvas, paces, options, self._pace, partial(setattr, self, "_pace"))
        choice(canvas, scales, {False: "Plain scale", True: "Log scale"}, self._log, partial(setattr, self, "_log"))
        draw_growth_chart(canvas, chart, self._lids, self._log)

    def _draw_legend(self, canvas: Canvas, box: Box) -> None:
        moves = minimum_moves(LEGEND)
        picture, box = box.cut_left(250, 20)
        draw_temple(canvas, picture, LEGEND)
        story, box = box.cut_top(132)
        canvas.text(
            "Édouard Lucas published this puzzle in 1883, as “N. Claus”, with eight disks and a tale. Monks at Benares "
            "are "
            f"moving {LEGEND} golden disks, and when they finish, the world will end.",
            story,
            BODY + 2,
        )
        count, time, universe = panel(canvas, box).rows(3, 0)
        ages = moves / SECONDS_IN["years"] / UNIVERSE_YEARS
        canvas.text(f"{moves:,} moves", count, HEADING, PAPER, bold=True, align="centre")
        canvas.text(duration_in_words(moves), time, TITLE + 8, GOLD, bold=True, align="centre")
        canvas.text(
            f"at one move a second: about {ages:.0f} times the age of the universe. No need to worry!",
            universe,
            BODY - 1,
            MUTED,
            align="centre",
        )
