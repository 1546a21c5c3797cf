"""Try to fool it: the judge fouls on the real board, and sees the readings, the verdict and the repair."""

from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import BODY, GOLD, GREEN, MUTED, RED, SKY, TITLE
from exhibit.kiosk.drawing.widgets import headline, panel
from exhibit.kiosk.figures.board.board_picture import BoardPicture
from exhibit.kiosk.figures.board.live_board import draw_live_board
from exhibit.kiosk.figures.sensing import RULER_WIDTH, SensingPicture
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator
from exhibit.kiosk.voice import lines
from exhibit.language import _

from .material import VivaPage


class FoolScreen(VivaPage):
    """The referee works as in any game. Only the picture is different."""

    uses_lids = helps = True

    def __init__(self, nav: Navigator, live: Live) -> None:
        super().__init__(nav)
        self._live, self._sensing, self._picture = live, SensingPicture(live), BoardPicture()
        self._caught = False

    def update(self, now: float) -> None:
        self._sensing.update(now)
        self._caught |= self._live.view.repair is not None

    def draw(self, canvas: Canvas, box: Box) -> None:
        top, box = box.cut_top(72, 4)
        view, tricks = self._live.view, _("Put a big lid on a small one, use both hands, or only press on a peg.")
        if not view.sure:
            headline(canvas, top, lines.plain("lost").text, lines.plain("rebuild").text, SKY)
        elif view.repair:
            headline(canvas, top, lines.offence(view.repair.offence).text, lines.repair(view.repair).text, RED)
        elif self._caught:
            headline(canvas, top, _("Caught, and put right. Try again!"), tricks, GREEN)
        else:
            headline(canvas, top, _("Try to fool it"), tricks, GOLD)
        verdict, box = box.cut_right(280, 16)
        readings, stage = box.cut_top(130, 0)
        self._sensing.draw_readings(canvas, readings)
        draw_live_board(canvas, stage.cut_left(RULER_WIDTH, 4)[1], self._live, self._picture)
        if self._sensing.guesses():
            caption, guesses = verdict.cut_top(30, 4)
            canvas.text(_("What could have done that?"), caption, BODY, MUTED)
            self._sensing.draw_guesses(canvas, guesses.cut_top(220)[0], most=4)
        else:
            canvas.text(_("Lift a lid!"), panel(canvas, verdict), TITLE, bold=True, align="centre")
