"""Timing a game by hand, for when the sensors can't."""

from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, GOLD, HUGE, MUTED, TITLE
from exhibit.kiosk.widgets import button, moves_table, stepper
from exhibit.puzzle import A, C, minimum_moves, tower
from exhibit.words import clock_face, counted

LONGEST_GAME_SECONDS = 1_200


class StopwatchScreen(Screen):
    title = "Stopwatch"
    uses_lids = True
    refereed = False

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._lids: int = kiosk.kept.get("stopwatch lids", 3)
        self._began: float | None = None

    @property
    def patience(self) -> float:
        return super().patience if self._began is None else LONGEST_GAME_SECONDS

    def draw(self, canvas: Canvas, box: Box) -> None:
        side, box = box.cut_right(164, 18)
        moves_table(canvas, side, self._lids)
        top, box = box.cut_top(50)
        low, face = box.cut_bottom(110)
        if self._began is None:
            stepper(canvas, top.inset(150, 0), counted(self._lids, "lid"), self._lids, range(1, 7), self._resize)
            button(canvas, "Start", low, self._start, "space", lit=True, size=TITLE + 12)
        else:
            canvas.text("Tap Stop when the last lid lands on C.", top, BODY + 3, MUTED, align="centre")
            button(canvas, "Stop", low, self._stop, "space", lit=True, size=TITLE + 12)
            canvas.animate(0.1)
        elapsed = 0 if self._began is None else self.kiosk.now - self._began
        canvas.text(clock_face(elapsed), face, 2 * HUGE, GOLD, bold=True, align="centre")

    def leave(self) -> None:
        self._log(Outcome.ABANDONED)

    def _resize(self, lids: int) -> None:
        self._lids = self.kiosk.kept["stopwatch lids"] = lids

    def _start(self) -> None:
        self._began = self.kiosk.now

    def _stop(self) -> None:
        if self._began is not None and self.kiosk.now - self._began >= 0.5:  # anything less is a double tap
            self._log(Outcome.SOLVED)
            self.kiosk.home()

    def _log(self, outcome: Outcome) -> None:
        if self._began is not None:
            lids, seconds, self._began = self._lids, round(self.kiosk.now - self._began, 1), None
            attempt = Attempt(
                lids, outcome, Source.MANUAL, seconds, None, minimum_moves(lids), tower(lids, A), tower(lids, C)
            )
            self.kiosk.station.record(attempt)
