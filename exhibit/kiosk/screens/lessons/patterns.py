"""The lessons on patterns: the rhythm, binary, the Gray code and the map."""

from exhibit.kiosk import Live, Navigator
from exhibit.kiosk.drawing import Box, Canvas, lid_chip, panel, theme
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.board import BoardPicture, draw_live_board
from exhibit.kiosk.figures.patterns import PositionMap, draw_binary, draw_cube, draw_digits
from exhibit.language import N_, _
from exhibit.puzzle import PEG_NAMES, A, B, C, minimum_moves, solve, to_stacks, tower
from exhibit.puzzle.counts import gray_code, lid_for_move

from .lesson import Demonstration, Page

BEATS_SHOWN = 15


class RhythmLesson(Demonstration):
    title = N_("The secret rhythm")

    def words(self) -> tuple[str, str]:
        odd = _("{lids} is odd, so the smallest goes to the star first. An even tower sends it to the spare peg.")
        even = _("{lids} is even, so the smallest goes to the spare peg first. An odd tower sends it to the star.")
        return _("Small, other, small, other…"), (odd if self.lids % 2 else even).format(lids=self.lids)

    def draw_figure(self, canvas: Canvas, box: Box) -> None:
        made = self.demo.moves[: self.demo.made]
        beats, box = box.cut_bottom(40, 8)
        label, beats = beats.cut_left(110, 4)
        canvas.text(_("Lids moved:"), label, theme.SMALL, theme.MUTED)
        for cell, move in zip(beats.columns(BEATS_SHOWN, 4), made[-BEATS_SHOWN:], strict=False):
            lid_chip(canvas, cell.inset(0, 7 if move.lid == 1 else 2), move.lid)
        smallest, other = self.draw_board(canvas, box).rows(2, 8)
        last_lid = made[-1].lid if made else 0
        first = next(solve(self.lids)).target
        pegs = " → ".join(PEG_NAMES[peg] for peg in (A, first, B if first == C else C, A))
        _draw_rule(canvas, smallest, _("The smallest goes one peg round"), pegs, lit=last_lid == 1)
        which = _("Lid {lid}").format(lid=last_lid) if last_lid > 1 else "…"
        _draw_rule(canvas, other, _("Then only one other lid can move"), which, lit=last_lid > 1)


def _draw_rule(canvas: Canvas, card: Box, rule: str, example: str, lit: bool) -> None:
    high, low = panel(canvas, card, theme.GOLD if lit else theme.PANEL).rows(2, 0)
    canvas.label(rule, high, theme.BODY - 1, theme.NIGHT if lit else theme.MUTED)
    canvas.label(example, low, theme.HEADING + 3, theme.NIGHT if lit else theme.PAPER)


class BinaryLesson(Demonstration):
    title = N_("Counting in binary")
    beat = 2.0

    def words(self) -> tuple[str, str]:
        if not (count := self.demo.made):
            return _("The tower can count!"), _("Write the move's number in binary. Its last 1 names the lid to move.")
        title = _("Move {number} is {binary} in binary").format(number=count, binary=f"{count:b}")
        return title, _("Its last 1 is over lid {lid}, so lid {lid} moves.").format(lid=lid_for_move(count))

    def draw_figure(self, canvas: Canvas, box: Box) -> None:
        draw_binary(canvas, self.draw_board(canvas, box), self.lids, self.demo.made)


class GrayCodeLesson(Demonstration):
    title = N_("The Gray code")
    beat = 2.0
    sizes = range(2, 5)

    def words(self) -> tuple[str, str]:
        detail = _("In a best game, flip the digit of the lid that moves. No pattern comes twice.")
        return _("One flip at a time, round every corner"), detail

    def draw_figure(self, canvas: Canvas, box: Box) -> None:
        count = self.demo.made
        cube, box = box.cut_right(380)
        digits, board = box.cut_bottom(120, 8)
        self.demo.draw_board(canvas, board, C)
        draw_digits(canvas, panel(canvas, digits), self.lids, gray_code(count), lid_for_move(count))
        draw_cube(canvas, panel(canvas, cube).inset(22, 10), self.lids, count)


class MapLesson(Page):
    """The marker follows the real lids, if there are as many as the map has."""

    title = N_("The map")
    uses_lids = True

    def __init__(self, nav: Navigator, live: Live) -> None:
        super().__init__(nav, live)
        self._picture = BoardPicture()
        self.lids_moved()

    def lids_moved(self) -> None:
        self.resize(len(self.live.view.position) or self.lids)

    def words(self) -> tuple[str, str]:
        detail = _("Each dot is a position, and each line a move. It is Sierpiński's triangle.")
        return _("{count} positions, one triangle").format(count=3**self.lids), detail

    def draw_figure(self, canvas: Canvas, box: Box) -> None:
        view, (side, chart) = self.live.view, box.cut_left(400)
        fact, board = side.cut_bottom(54, 6)
        canvas.text(_("The best game runs straight along one side."), fact, theme.BODY, theme.GOLD)
        triangle = PositionMap(canvas, chart, self.lids, theme.SKY)
        triangle.path((tower(self.lids, A), tower(self.lids, C)))
        if view.sure and len(view.position) == self.lids:
            draw_live_board(canvas, board, self.live, self._picture)
            triangle.marker(view.position)
        else:
            pictures.board(canvas, board, to_stacks(tower(self.lids)))

    def draw_foot(self, canvas: Canvas, box: Box) -> None:
        # Each lid is out of place in two positions of three, so the average is ⅔ of 2ⁿ − 1.
        whole, thirds = divmod(2 * minimum_moves(self.lids), 3)
        words = _("On average, a position is {moves} moves from the tower on {target}.")
        canvas.text(words.format(moves=f"{whole or ''}{'⅔' if thirds else ''}", target="C"), box, theme.BODY - 1)
