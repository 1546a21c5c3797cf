"""What each page of the investigation is given."""

from collections.abc import Callable
from functools import partial

from exhibit.investigation.findings import Findings
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.widgets import Action
from exhibit.kiosk.screens.common.parts import Guard, LogbookScreen
from exhibit.logbook import investigation
from exhibit.logbook.investigation import Investigation


class Tab:
    def __init__(self, screen: LogbookScreen, guard: Guard) -> None:
        self.nav, self.jobs, self.logbook, self.change = screen.nav, screen.jobs, screen.logbook, screen.change
        self._guard = guard

    def draw(self, canvas: Canvas, box: Box, found: Findings) -> None:
        raise NotImplementedError

    def guarded(self, action: Callable[..., object], *details: object) -> Action:
        """Anyone may look, but a change needs the code, if there is one."""
        return partial(self._guard, partial(action, *details))

    def edit(self, edited: Callable[[Investigation], Investigation]) -> None:
        """It starts from what is saved, so that two quick taps both count."""

        def save() -> None:
            if saved := self.logbook.read(investigation.current):
                self.logbook.save_investigation(edited(saved))

        self.change(save)
