"""Small pieces that the logbook's screens share."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Generic, TypeVar
from zlib import crc32

from exhibit.kiosk import icons, lettering
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, HEADING, MUTED, PAPER, SMALL, Colour
from exhibit.kiosk.widgets import button, clock_face, counted
from exhibit.logbook.store import Entry

T = TypeVar("T")

ROWS = 5


@lru_cache(maxsize=256)
def legible(words: str, width: float = float("inf")) -> str:
    """People's own words, cut to fit a width. Letters that the font lacks give way to a number, always the same."""
    face, large = lettering.font(SMALL, bold=True), lettering.font(1000, bold=True)
    empty_box = large.metrics("\U0010fffd")  # what is drawn for a missing letter; at this size no real one matches it
    shown = " ".join("".join(letter for letter in words if large.metrics(letter) != empty_box).split())
    if not shown or sum(map(str.isalnum, shown)) < sum(map(str.isalnum, words)):
        shown = f"{shown} #{crc32(words.encode(errors='replace')) % 1000:03}".strip()
    while len(shown) > 1 and face.size(shown)[0] > width * 0.95:
        shown = shown[:-2].rstrip() + "…"
    return shown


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
