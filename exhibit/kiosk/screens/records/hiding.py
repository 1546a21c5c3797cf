"""Hiding a rude nickname or a spoilt attempt, and undoing that."""

from collections.abc import Callable
from functools import partial
from itertools import product

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.screens.service.base import ServicePage
from exhibit.kiosk.theme import PANEL, SMALL
from exhibit.kiosk.widgets import button, choice
from exhibit.logbook import results
from exhibit.logbook.entries import NO_NAME
from exhibit.logbook.store import Entry
from exhibit.puzzle import Rule

from .attempts import draw_entry, newest_first
from .leaderboard import RANKED_LIDS
from .parts import ROWS, Pager, draw_nothing_yet

LATEST, LEADERS, HIDDEN = LISTS = ("Latest", "On a leaderboard", "Hidden")


class HidingScreen(ServicePage):
    title = "Hide or show"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._show(LATEST)

    def draw(self, canvas: Canvas, box: Box) -> None:
        head, body = box.cut_top(46)
        buttons, head = head.cut_right(130, 40)
        choice(canvas, head, {name: name for name in LISTS}, self._list, self._show)
        if not self._pager.items:
            draw_nothing_yet(canvas, body, "Nothing here", "Hiding deletes nothing, and can always be undone.")
        for row, entry in zip(body.rows(ROWS, 6), self._pager.items, strict=False):
            self._draw_row(canvas, row, entry)
        self._pager.draw_buttons(canvas, buttons)

    def _draw_row(self, canvas: Canvas, row: Box, entry: Entry) -> None:
        canvas.rect(row, PANEL, 11)
        buttons, words = row.cut_right(236, 0)
        draw_entry(canvas, words.inset(0, 3), entry, entry.name or NO_NAME)
        name, game = buttons.inset(7).columns(2, 6)
        logbook = self.kiosk.logbook
        if entry.name:
            self._draw_switch(canvas, name, "name", entry.name_hidden, partial(logbook.hide_name, entry.name))
        self._draw_switch(canvas, game, "game", entry.hidden, partial(logbook.hide_attempt, entry.id))

    def _draw_switch(self, canvas: Canvas, box: Box, what: str, hidden: bool, hide: Callable[[bool], None]) -> None:
        flip = partial(self.kiosk.in_background, partial(hide, not hidden), lambda _: self._pager.refresh())
        button(canvas, f"{'Show' if hidden else 'Hide'} {what}", box, flip, lit=hidden, size=SMALL + 1)

    def _show(self, name: str) -> None:
        logbook, self._list = self.kiosk.logbook, name
        if name == LATEST:
            self._pager = newest_first(logbook, with_hidden=True)
        elif name == HIDDEN:
            self._pager = Pager(lambda most, passed: logbook.read(results.hidden, most, len(passed)))
        else:
            self._pager = Pager(lambda most, passed: self._leaders()[len(passed) :][:most])

    def _leaders(self) -> list[Entry]:
        return [
            entry
            for simulated, rule, lids in product((False, True), Rule, RANKED_LIDS)
            for entry in self.kiosk.logbook.read(results.leaderboard, simulated, lids, rule, ROWS)
        ]
