"""What the pages of results share: the tabs, and keeping simulated play apart from real play."""

from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, NIGHT, SKY, SMALL
from exhibit.kiosk.widgets import button
from exhibit.logbook import results


class RecordsPage(Screen):
    tab = ""
    shows_both_kinds = False

    def __init__(self, kiosk: Kiosk, simulated: bool | None = None) -> None:
        super().__init__(kiosk)
        self._has = {kind: kiosk.logbook.read(results.has_results, kind) for kind in (False, True)}
        if simulated is None:  # the board in use, unless all the results so far are of the other kind
            in_use = kiosk.snapshot.simulated
            simulated = not in_use if self._has[not in_use] and not self._has[in_use] else in_use
        self.simulated = simulated
        self.load()

    def load(self) -> None:
        """Ask the logbook for what the page shows."""
        raise NotImplementedError

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas, box: Box) -> None:
        tabs, box = box.cut_bottom(44, 10)
        head, body = box.cut_top(40, 8)
        self.draw_page(canvas, head if self.shows_both_kinds else self._draw_kind(canvas, head), body)
        for cell, page in zip(tabs.columns(6, 6), _pages(), strict=True):
            button(
                canvas, page.tab, cell, partial(self._open, page, self.simulated), lit=page is type(self), size=BODY - 2
            )

    def _draw_kind(self, canvas: Canvas, head: Box) -> Box:
        """Returns the room left."""
        if self._has[not self.simulated]:
            place, head = head.cut_right(130, 8)
            label = "Show real" if self.simulated else "Show simulated"
            button(canvas, label, place, partial(self._open, type(self), not self.simulated), size=SMALL)
        if self.simulated:
            place, head = head.cut_right(138, 8)
            canvas.rect(place.inset(0, 6), SKY, place.h / 2)
            canvas.text("Simulated play", place, SMALL, NIGHT, bold=True, align="centre")
        return head

    def _open(self, page: type["RecordsPage"], simulated: bool) -> None:
        self.kiosk.swap(page(self.kiosk, simulated))


def _pages() -> tuple[type[RecordsPage], ...]:
    # Imported here because each of them imports this module.
    from .attempts import AttemptsScreen
    from .comparison import ComparisonScreen
    from .growth import GrowthScreen
    from .leaderboard import LeaderboardScreen
    from .practice import PracticeScreen
    from .sheet import SheetScreen

    return LeaderboardScreen, SheetScreen, GrowthScreen, PracticeScreen, ComparisonScreen, AttemptsScreen
