"""Typing a few words, by touch or on a keyboard."""

from collections.abc import Callable
from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, HEADING, MUTED, TITLE
from exhibit.kiosk.widgets import button, panel

KEY_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")


class TextEntryScreen(Screen):
    """Closes, then calls `done` with the words. With none typed, the lit button skips."""

    takes_text = True

    def __init__(
        self, kiosk: Kiosk, title: str, prompt: str, done: Callable[[str], object], text: str = "", longest: int = 16
    ) -> None:
        super().__init__(kiosk)
        self.title, self._prompt, self._done, self._text, self._longest = title, prompt, done, text, longest

    def type(self, text: str) -> None:
        self._text = self._text[:-1] if text == "\b" else (self._text + text).lstrip()[: self._longest]

    def draw(self, canvas: Canvas, box: Box) -> None:
        field, box = box.cut_top(68)
        inside = panel(canvas, field)
        if self._text:
            canvas.text(
                legible(self._text) + (" |" if self._text.endswith(" ") else "|"),
                inside,
                TITLE,
                bold=True,
                align="centre",
            )
        else:
            canvas.text(self._prompt, inside, BODY, MUTED, align="centre")
        foot, keys = box.cut_bottom(BUTTON_HEIGHT + 6)
        for cell, letter in zip(keys.grid(10, 4, 6), "".join(KEY_ROWS), strict=True):
            letter = letter if self._text else letter.upper()
            button(canvas, letter, cell, partial(self.type, letter), size=HEADING)
        rub_out, space, done = foot.columns(3)
        button(canvas, "Rub out", rub_out, partial(self.type, "\b"))
        button(canvas, "Space", space, partial(self.type, " "))
        button(canvas, "Done" if self._text else "Skip", done, self._finish, "return", lit=True)

    def _finish(self) -> None:
        self.kiosk.back()
        if self._text.strip():
            self._done(self._text.strip())
