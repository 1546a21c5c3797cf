"""Guided calibration. It follows the lids, so nobody presses anything between the start and the verdict."""

from functools import partial

from msgspec.structs import replace

from exhibit.config import Setup
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.board_picture import BoardPicture
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GOLD, GREEN, PANEL, RED, Colour
from exhibit.kiosk.widgets import Action, button, headline, panel
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.calibrator import Prompt, Verdict

from .base import ServicePage

LIDS = 6
OVERDUE_SECONDS = 10


class CalibrateScreen(ServicePage):
    title = "Calibrate"

    def __init__(self, kiosk: Kiosk, sensor: str) -> None:
        super().__init__(kiosk)
        self._settings = replace(kiosk.settings, sensor=sensor)
        self._picture = BoardPicture()
        self._state: Prompt | Verdict | str | None = None
        self._since = kiosk.now
        kiosk.station.connect(Setup(self._settings))

    @property
    def patience(self) -> float:
        return 3 * super().patience  # it may be waiting while a cable is mended

    def leave(self) -> None:
        self.kiosk.use_usual_board()

    def draw(self, canvas: Canvas, box: Box) -> None:
        snapshot = self.kiosk.snapshot
        state = snapshot.calibrating
        if state != self._state:
            self._state, self._since = state, self.kiosk.now
            if isinstance(state, Verdict):  # only now does the old calibration go
                self.kiosk.adopt(Setup(self._settings, state.calibration))
        if isinstance(state, Verdict):
            advice = "\n".join(state.advice[:4]) or "Every lid stands out clearly on every peg."
            self._conclude(
                canvas, box, ("Ready to play!", "The calibration is saved.", GREEN), advice, "Play", self.kiosk.home
            )
        elif isinstance(state, str):
            words = "That didn't work", "Nothing has been changed. Here is what to do:", RED
            self._conclude(
                canvas, box, words, state, "Try again", partial(self.kiosk.station.connect, Setup(self._settings))
            )
        elif snapshot.problem:
            words = "Waiting for the sensors", "Calibration carries on when they answer.", GOLD
            self._conclude(canvas, box, words, snapshot.problem, "Choose again", self.kiosk.back)
        elif state:
            self._guide(canvas, box, state)
        else:  # a load cell can't tell empty pegs from loaded ones until it has been calibrated
            words = "First, take every lid off", "Then just follow the pictures, for about a minute.", GOLD
            detail = "Lay the six lids in a row by size. Lid 6 is the biggest, and lid 1 is the smallest."
            self._conclude(canvas, box, words, detail, "The pegs are empty", self.kiosk.station.start_calibrating)

    def _guide(self, canvas: Canvas, box: Box, prompt: Prompt) -> None:
        top, box = box.cut_top(72, 0)
        foot, stage = box.cut_bottom(BUTTON_HEIGHT - 6)
        self._picture.draw(canvas, stage.inset(70, 0), prompt.stacks, LIDS)
        if prompt.peg is None:
            headline(canvas, top, "Hands off the empty pegs", "It takes three seconds.", GOLD)
        elif prompt.lid is None:
            headline(canvas, top, f"Lift the whole tower off {PEG_NAMES[prompt.peg]}", "All six together.", GOLD)
        else:
            which = {LIDS: "The biggest one. ", 1: "The smallest one. "}.get(prompt.lid, "")
            headline(
                canvas,
                top,
                f"Put lid {prompt.lid} on {PEG_NAMES[prompt.peg]}",
                f"{which}Let go, and wait for the picture to change.",
                GOLD,
            )
            self._picture.ghost(canvas, prompt.lid, prompt.peg, len(prompt.stacks[prompt.peg]))
        if self.kiosk.now - self._since >= OVERDUE_SECONDS:
            place, foot = foot.cut_right(250)
            button(canvas, "I did, but it didn't see", place, self.kiosk.station.finish_calibrating)
        bar = foot.inset(0, 12)
        canvas.rect(bar, PANEL, 8)
        canvas.rect(bar._replace(w=max(bar.h, bar.w * prompt.progress)), GREEN, 8)
        canvas.animate(1)

    def _conclude(
        self, canvas: Canvas, box: Box, words: tuple[str, str, Colour], detail: str, label: str, action: Action
    ) -> None:
        top, box = box.cut_top(76, 4)
        headline(canvas, top, *words)
        foot, box = box.cut_bottom(BUTTON_HEIGHT + 10)
        picture, room = panel(canvas, box).cut_left(240, 24)
        pictures.board(canvas, picture, (tuple(range(LIDS, 0, -1)) if isinstance(self._state, Verdict) else (), (), ()))
        canvas.text(detail, room, BODY + 3)
        button(canvas, label, foot.inset(240, 0), action, "return", lit=True)
