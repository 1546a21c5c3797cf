"""Guided calibration. It follows the lids, so nobody presses anything between the start and the verdict."""

from functools import partial

from msgspec.structs import replace

from exhibit.config import Setup
from exhibit.kiosk.drawing import Action, Box, Canvas, button, headline, theme
from exhibit.kiosk.figures.board import BoardPicture
from exhibit.puzzle import PEG_NAMES
from exhibit.station.diagnosis import diagnose_calibration
from exhibit.station.sensing import RecentReadings, Run
from exhibit.tracking.calibration.calibrator import Assessment, Prompt
from exhibit.tracking.history import MAX_LIDS, MIN_LIDS

from .base import BoardPage, Card

OVERDUE_SECONDS = 10
MAX_ADVICE = 3


class CalibrateScreen(BoardPage):
    title = "Calibrate"
    idle_minutes = 15  # it may be waiting while a cable is mended

    def enter(self) -> None:
        self._picture = BoardPicture()
        self._card: Card | None = None  # None while it is following the lids
        self._seen, self._seen_since = self.live.snapshot.calibrating, self.nav.now
        self._ask_for_empty_pegs()
        self.setups.listen_to(self.sensor)

    def leave(self) -> None:
        if self._card is None:
            self._keep_run("It was left part way.")
            self.live.station.finish_calibrating()
        if self.route:  # or else the bench is underneath, and goes on listening
            self.setups.stop_listening()

    def update(self, now: float) -> None:
        state = self.live.snapshot.calibrating
        if self._card or state == self._seen:
            return
        self._seen, self._seen_since = state, now
        if isinstance(state, Prompt):
            self._picture.numbered = state.lids is not None  # until then, the biggest lid could be any number
        elif isinstance(state, Assessment):
            self._keep_run(state)
            self._ask_number(state)
        elif state:
            self._keep_run(state)
            self._fail(state)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.animate(0.5)
        if self._card:
            self._card.draw(canvas, box)
        elif problem := self.live.station.board.problem:
            buttons = {"Save a report": self.save_report}
            Card("Waiting for the sensors", "It carries on when they answer.", problem, buttons).draw(canvas, box)
        elif isinstance(self._seen, Prompt):
            self._draw_prompt(canvas, box, self._seen)

    def _ask_for_empty_pegs(self) -> None:
        """A load cell can't tell empty pegs from loaded ones until it has been calibrated."""
        under = "Then just follow the pictures, for about a minute."
        words = "Lay all your lids in a row, from the biggest to the smallest. Three to six of them will do."
        buttons = {"The pegs are empty": self._begin}
        self._card = Card("First, take every lid off", under, words, buttons, picture=partial(_draw_tower, 0))

    def _begin(self) -> None:
        self._card, self._began = None, self.nav.now
        self.setups.is_listening = True
        self.live.station.start_calibrating()

    def _keep_run(self, verdict: Assessment | str) -> None:
        readings = RecentReadings(self.live.station.recent.since(self._began))
        calibration = None if isinstance(verdict, str) else verdict.calibration
        self.setups.kept_runs["calibration"] = Run(self.sensor, readings, calibration)
        self.setups.verdicts["Calibration"] = diagnose_calibration(verdict)

    def _fail(self, why: str) -> None:
        buttons = {"Try again": self._ask_for_empty_pegs, "Save a report": self.save_report}
        self._card = Card("That didn't work", "Nothing has been changed.", why, buttons, theme.RED)

    def _ask_number(self, verdict: Assessment) -> None:
        lids = verdict.calibration.lids
        if lids == MAX_LIDS:
            self._ask_order(verdict)
            return
        remedy = verdict.calibration.model().unseen_lid_cure
        missed = f"One lid was not sensed: the one that left the picture unchanged. {remedy}"
        buttons = {
            f"Yes, {lids} lids": partial(self._ask_order, verdict),
            "No, there are more": partial(self._fail, missed),
        }
        words = f"If so, games can have up to {lids} lids. Number them from 1, the smallest, to {lids}."
        picture = partial(_draw_tower, lids)
        self._card = Card(f"I counted {lids} lids", "Is that all of them?", words, buttons, picture=picture)

    def _ask_order(self, verdict: Assessment) -> None:
        if not verdict.backwards:
            self._save(verdict)
            return
        words = "The last lid was heavier than the first. In the wrong order, every good move would be a foul."
        buttons: dict[str, Action] = {
            "No, start again": self._ask_for_empty_pegs,
            "Yes, biggest first": partial(self._save, verdict),
        }
        self._card = Card("Did the biggest go on first?", "Nothing has been changed yet.", words, buttons)

    def _save(self, verdict: Assessment) -> None:
        self._card = Card("One moment", "Don't switch off yet.", "Saving the calibration…", {})
        setup = Setup(replace(self.setups.settings, sensor=self.sensor), verdict.calibration)
        self.setups.adopt(setup, partial(self._saved, verdict), partial(self._not_saved, verdict))

    def _saved(self, verdict: Assessment) -> None:
        advice = "\n".join(verdict.advice[:MAX_ADVICE]) or "Every lid stands out clearly on every peg."
        buttons = {"Play": self.finish_set_up}
        self._card = Card("Ready to play!", "The calibration is saved.", advice, buttons, theme.GREEN)

    def _not_saved(self, verdict: Assessment, why: str) -> None:
        buttons: dict[str, Action] = {"Save again": partial(self._save, verdict), "Save a report": self.save_report}
        self._card = Card("It could not be saved", "It is not in use yet.", why, buttons, theme.RED)

    def _draw_prompt(self, canvas: Canvas, box: Box, prompt: Prompt) -> None:
        top, box = box.cut_top(72, 0)
        foot, stage = box.cut_bottom(theme.BUTTON_HEIGHT - 6)
        headline(canvas, top, *_instruction(prompt), theme.GOLD)
        self._picture.draw(canvas, stage.inset(70, 0), prompt.stacks, prompt.lids or MAX_LIDS)
        if prompt.peg is not None and prompt.lid:
            self._picture.ghost(canvas, prompt.lid, prompt.peg, len(prompt.stacks[prompt.peg]))
        if self.nav.now - self._seen_since >= OVERDUE_SECONDS:
            place, foot = foot.cut_right(250)
            button(canvas, "I did, but it didn't see", place, self.live.station.finish_calibrating)
        bar = foot.inset(0, 12)
        canvas.rect(bar, theme.PANEL, 8)
        canvas.rect(bar._replace(w=max(bar.h, bar.w * prompt.progress)), theme.GREEN, 8)


def _draw_tower(lids: int, canvas: Canvas, box: Box) -> None:
    BoardPicture().draw(canvas, box, (range(lids, 0, -1), (), ()), lids or MAX_LIDS)


def _instruction(prompt: Prompt) -> tuple[str, str]:
    if prompt.peg is None:
        return "Hands off the empty pegs", "It takes three seconds."
    peg, placed = PEG_NAMES[prompt.peg], len(prompt.stacks[prompt.peg])
    if prompt.action == "lift":
        return f"Lift the whole tower off {peg}", f"All {placed} lids together."
    which = "the biggest lid" if placed == 0 else "the smallest lid" if prompt.lid == 1 else "the next lid"
    if prompt.lids is None and placed >= MIN_LIDS:
        return f"Put {which} on {peg}", f"No lids left? Then lift the whole tower off {peg}, all together."
    return f"Put {which} on {peg}", "Let go, and wait for the picture to change."
