"""The central lesson, in three steps: recursion, why the count is 2ⁿ − 1, and why nothing shorter exists."""

from enum import Enum
from functools import partial

from exhibit.kiosk.drawing import icons
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import BODY, BUTTON_HEIGHT, GOLD, HEADING, MUTED, SMALL
from exhibit.kiosk.drawing.widgets import button, choice, headline, panel, stepper
from exhibit.kiosk.figures.maths.recursion import Copy, RecursionPlayback, Stage, copies_at, draw_copies, draw_program
from exhibit.kiosk.figures.proof import draw_doubling, draw_stage, draw_two_halves
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator
from exhibit.language import N_, _, ngettext
from exhibit.numerals import lids_in_words, power
from exhibit.puzzle import PEG_NAMES, minimum_moves

from .lesson import DEMONSTRATED, BoardLesson


class Step(Enum):
    RECURSION = 1
    ADD_ONE = 2
    NO_SHORTER = 3


class WhyLesson(BoardLesson):
    title = N_("Why 2ⁿ − 1?")
    beat = 2.4
    demo: RecursionPlayback

    def __init__(self, nav: Navigator, live: Live) -> None:
        super().__init__(nav, live)
        self.step = Step.RECURSION

    def demonstrate(self, lids: int) -> None:
        self.demo = RecursionPlayback(lids, self.beat_for(lids))

    def lids_moved(self) -> None:
        """Only the first step has a board to follow a game on."""
        super().lids_moved()
        if self.live.view.moves or self.live.view.repair:
            self.step = Step.RECURSION

    def draw(self, canvas: Canvas, box: Box) -> None:
        controls, box = box.cut_bottom(BUTTON_HEIGHT - 2, 10)
        top, box = box.cut_top(72, 2)
        if self.step is Step.RECURSION:
            self._draw_recursion(canvas, top, box)
            self.draw_controls(canvas, controls)
        else:
            lids = max(self.progress.lids, DEMONSTRATED[0])
            draw = self._draw_add_one if self.step is Step.ADD_ONE else self._draw_no_shorter
            note, size = controls.cut_left(controls.w - 212)
            draw(canvas, top, box, note, lids)
            stepper(canvas, size, lids_in_words(lids), lids, DEMONSTRATED, self._show_lids)
        self._draw_steps(canvas, top.cut_top(40)[0].cut_right(190)[0])

    def _draw_steps(self, canvas: Canvas, box: Box) -> None:
        onward, box = box.cut_right(46, 6)
        choice(canvas, box, {step: str(step.value) for step in Step}, self.step, self._go_to)
        following = None if self.step is Step.NO_SHORTER else partial(self._go_to, Step(self.step.value + 1))
        button(canvas, _("Next"), onward, following, "n", icon=icons.onward)

    def _draw_recursion(self, canvas: Canvas, top: Box, box: Box) -> None:
        progress = self.progress
        copies = copies_at(progress.position, progress.target) if self.following else self.demo.copies
        detail = _what_happens(copies[-1], progress.numbers) if copies else ""
        self.draw_headline(canvas, top.cut_right(190)[1], _("Recursion: a puzzle in a puzzle"), detail)
        left, nest = box.cut_left(316)
        program, board = left.cut_bottom(116, 6)
        self.draw_board(canvas, board)
        draw_program(canvas, program, copies)
        draw_copies(canvas, nest, copies, progress.numbers)

    def _draw_add_one(self, canvas: Canvas, top: Box, box: Box, note: Box, lids: int) -> None:
        detail = _("Each row of blocks holds the smaller game's moves, plus one.")
        headline(canvas, top.cut_right(190)[1], _("Add one, and it just doubles"), detail)
        halves, table = box.cut_bottom(96)
        draw_doubling(canvas, table, lids)
        draw_two_halves(canvas, halves, lids)
        total = f"{' × '.join('2' * lids)} − 1 = {power(2, lids)} − 1 = {minimum_moves(lids)}"
        canvas.text(_("Take the one away again: {sum}").format(sum=total), note, HEADING - 2, bold=True)

    def _draw_no_shorter(self, canvas: Canvas, top: Box, box: Box, note: Box, lids: int) -> None:
        progress, smaller = self.progress, minimum_moves(lids - 1)
        title = _("Nobody can beat {moves} moves").format(moves=minimum_moves(lids))
        headline(canvas, top.cut_right(190)[1], title, _("The biggest lid has to move. Look at what that takes."))
        reasons = (
            _("It is stuck until all the others are on one spare peg."),
            _("Then it must move, once or more."),
            _("After its last move, the others must all come back on top."),
        )
        for stage, card, moves in zip(Stage, box.columns(3), (smaller, 1, smaller), strict=True):
            count, card = panel(canvas, card).cut_bottom(34, 2)
            words, picture = card.cut_bottom(70, 6)
            draw_stage(canvas, picture, stage, lids, progress.source, progress.target)
            canvas.text(reasons[stage], words, BODY - 1, align="centre")
            least = ngettext("At least {count} move", "At least {count} moves", moves).format(count=moves)
            canvas.text(least, count, HEADING - 2, GOLD, bold=True, align="centre")
        total, why = note.cut_left(230)
        canvas.text(f"{smaller} + 1 + {smaller} = {minimum_moves(lids)}", total, HEADING + 2, bold=True)
        canvas.text(_("One lid needs 1 move, so two need 3, so three need 7, and so on."), why, SMALL, MUTED)

    def _go_to(self, step: Step) -> None:
        self.step = step

    def _show_lids(self, lids: int) -> None:
        self._use_lids(False)
        self.demonstrate(lids)


def _what_happens(copy: Copy, numbers: tuple[int, ...]) -> str:
    smaller, target = copy.lids - 1, PEG_NAMES[copy.target]
    if copy.stage is Stage.BIGGEST:
        return _("Lid {lid} has a clear way, so it goes to {peg}.").format(lid=numbers[copy.lids - 1], peg=target)
    if copy.stage is Stage.ASIDE:
        words = ngettext(
            "First move {count} lid aside, to {peg}: a smaller copy!",
            "First move {count} lids aside, to {peg}: a smaller copy!",
            smaller,
        )
        return words.format(count=smaller, peg=PEG_NAMES[copy.spare])
    words = ngettext(
        "Now bring {count} lid back on top, at {peg}: another copy!",
        "Now bring {count} lids back on top, at {peg}: another copy!",
        smaller,
    )
    return words.format(count=smaller, peg=target)
