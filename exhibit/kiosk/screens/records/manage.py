"""Looking after the logbook, from the service screen: events, and the copy to a USB stick."""

from functools import partial

from exhibit.files import UserError
from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.screens.service.base import ServicePage
from exhibit.kiosk.screens.text_entry import TextEntryScreen
from exhibit.kiosk.theme import BODY, GOLD, GREEN, HEADING, MUTED, NIGHT, RED, SKY, TITLE, Colour
from exhibit.kiosk.widgets import Item, button, menu
from exhibit.logbook import entries
from exhibit.logbook.stick import copy_to_stick

from .hiding import HidingScreen
from .parts import draw_name

EARLIER_EVENTS = 4


class ManageScreen(ServicePage):
    title = "Logbook"

    def draw(self, canvas: Canvas, box: Box) -> None:
        opener = self.kiosk.opener
        items = [
            Item("Events", "Start fresh leaderboards, or go back to earlier ones", opener(EventsScreen)),
            Item("Hide or show", "A rude nickname, or a spoilt game", opener(HidingScreen)),
            Item("Copy to USB", "The report and both spreadsheets", None if self.kiosk.busy else opener(CopyScreen)),
        ]
        menu(canvas, box, items, 1)


class EventsScreen(ServicePage):
    title = "Events"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._load()

    def draw(self, canvas: Canvas, box: Box) -> None:
        current, *earlier = self._events
        caption, box = box.inset(40, 6).cut_top(28, 0)
        canvas.text("The leaderboards are for", caption, BODY, MUTED)
        name, box = box.cut_top(48, 8)
        draw_name(canvas, current, name, TITLE, GOLD)
        note, box = box.cut_top(54, 12)
        words = (
            "A new event starts with empty leaderboards. Nothing is deleted, and the record sheet and charts carry on."
        )
        canvas.text(words, note, BODY, MUTED, valign="top")
        new, box = box.cut_top(56, 20)
        ask = partial(TextEntryScreen, title="New event", prompt="Such as Open day", done=self._start, longest=24)
        button(canvas, "Start a new event", new, self.kiosk.opener(ask), lit=True, size=HEADING - 2)
        if earlier:
            caption, box = box.cut_top(28, 4)
            canvas.text("Or go back to", caption, BODY, MUTED)
            for cell, event in zip(box.cut_top(106)[0].grid(2, 2, 8), earlier, strict=False):
                button(canvas, legible(event, cell.w - 20), cell, partial(self._start, event))

    def _start(self, name: str) -> None:
        self.kiosk.in_background(partial(self.kiosk.logbook.start_event, name), lambda _: self._load())

    def _load(self) -> None:
        self._events = self.kiosk.logbook.read(entries.events, 1 + EARLIER_EVENTS)


class CopyScreen(ServicePage):
    """The outcome stays on show, unlike a passing notice: whoever began the copy may have looked away."""

    title = "Copy to USB"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._start()

    def draw(self, canvas: Canvas, box: Box) -> None:
        badge, box = box.inset(50, 20).cut_top(110)
        words, box = box.cut_top(140)
        copied, message = self._outcome or (None, "Copying. Leave the stick in.")
        canvas.text(message, words, TITLE - 4, bold=True, align="centre")
        if copied is None:
            for dot in range(3):
                lit = int(canvas.now * 3) % 3 == dot
                canvas.dot((badge.centre[0] + 44 * (dot - 1), badge.centre[1]), 15 if lit else 9, SKY)
            canvas.animate(1 / 3)
            return
        colour: Colour = GREEN if copied else RED
        canvas.dot(badge.centre, 48, colour)
        canvas.art(Box.around(badge.centre, 54, 54), icons.tick if copied else icons.cross, NIGHT)
        label, action = ("Done", self.kiosk.back) if copied else ("Try again", self._start)
        button(canvas, label, Box.around(box.centre, 240, 56), action, "return", lit=True, size=HEADING - 2)

    def _start(self) -> None:
        self._outcome: tuple[bool, str] | None = None
        self.kiosk.in_background(self._copy, self._finished)

    def _copy(self) -> tuple[bool, str]:
        try:
            return True, copy_to_stick(self.kiosk.logbook)
        except UserError as error:
            return False, str(error)

    def _finished(self, outcome: tuple[bool, str]) -> None:
        self._outcome = outcome
        if self.kiosk.screens[-1] is not self:
            self.kiosk.say(outcome[1])
