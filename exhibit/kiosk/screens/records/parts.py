"""Small pieces that the logbook's screens share."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.theme import BODY, HEADING, MUTED, PAPER, Colour
from exhibit.kiosk.widgets import button
from exhibit.logbook.store import Entry
from exhibit.words import clock_face, counted

T = TypeVar("T")

ROWS = 5


def draw_name(canvas: Canvas, words: str, box: Box, size: float = BODY, colour: Colour = PAPER) -> None:
    canvas.text(legible(words, box.w), box, size, colour, bold=True)


def draw_nothing_yet(canvas: Canvas, box: Box, title: str, how: str) -> None:
    head, body = Box.around(box.centre, box.w - 40, 100).cut_top(38, 2)
    canvas.text(title, head, HEADING, bold=True, align="centre")
    canvas.text(how, body, BODY, MUTED, align="centre", valign="top")


def score_of(entry: Entry) -> str:
    attempt = entry.attempt
    moves = [] if attempt.move_count is None else [counted(attempt.move_count, "move")]
    fouls = [counted(attempt.fouls, "foul")] if attempt.fouls else []
    return " · ".join([counted(attempt.lids, "lid"), *moves, *fouls, clock_face(attempt.seconds)])


class Pager(Generic[T]):
    """A long list, fetched a page at a time by `fetch(most, items on the pages before)`."""

    def __init__(self, fetch: Callable[[int, list[T]], list[T]], rows: int = ROWS) -> None:
        self._fetch, self._rows = fetch, rows
        self._passed: list[T] = []
        self.refresh()

    def refresh(self) -> None:
        found = self._fetch(self._rows + 1, self._passed)
        self.items, self._more = found[: self._rows], len(found) > self._rows
        if self._passed and not found:
            self._turn(onward=False)

    def draw_buttons(self, canvas: Canvas, box: Box) -> None:
        if self._passed or self._more:
            back, onward = box.columns(2, 6)
            earlier, later = partial(self._turn, onward=False), partial(self._turn, onward=True)
            button(canvas, "Previous", back, earlier if self._passed else None, "page up", icon=icons.back)
            button(canvas, "Next", onward, later if self._more else None, "page down", icon=icons.onward)

    def _turn(self, onward: bool) -> None:
        self._passed = self._passed + self.items if onward else self._passed[: -self._rows]
        self.refresh()
