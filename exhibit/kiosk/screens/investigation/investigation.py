"""The student's investigation, on four pages."""

from enum import Enum
from functools import partial

from exhibit.investigation.findings import Findings, current_findings
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import BODY, GOLD, MUTED, PANEL, PAPER, RAISED
from exhibit.kiosk.drawing.widgets import button
from exhibit.kiosk.jobs import Jobs
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator
from exhibit.kiosk.screens.common.parts import LogbookScreen
from exhibit.kiosk.screens.service.guard import guard
from exhibit.kiosk.setups import Setups
from exhibit.language import N_, _
from exhibit.logbook.store import Logbook

from .plan import PlanTab
from .results import ResultsTab
from .run import RunScreen
from .trials import TrialsTab
from .writing import WordsTab


class Page(Enum):
    WORDS = N_("My words")
    PLAN = N_("Plan")
    TRIALS = N_("Trials")
    RESULTS = N_("Results")


class InvestigationScreen(LogbookScreen):
    title = N_("My investigation")

    def __init__(self, nav: Navigator, jobs: Jobs, logbook: Logbook, live: Live, setups: Setups) -> None:
        super().__init__(nav, jobs, logbook)
        self._live, self._setups = live, setups
        self._guard = partial(guard, nav, setups, jobs)
        self._plan = PlanTab(self, self._guard)
        self._tabs = {
            Page.WORDS: WordsTab(self, self._guard),
            Page.PLAN: self._plan,
            Page.TRIALS: TrialsTab(self, self._guard),
            Page.RESULTS: ResultsTab(self, self._guard),
        }
        self._page: Page | None = None
        self._ready = False
        self._found: Findings | None = None
        self.load()

    def load(self) -> None:
        self.jobs.run(partial(self.logbook.read, current_findings), self._loaded)

    def draw(self, canvas: Canvas, box: Box) -> None:
        if not (self._found and self._page):
            if self._ready:
                self._plan.draw_designs(canvas, box)
            return
        foot, box = box.cut_bottom(46, 10)
        self._tabs[self._page].draw(canvas, box, self._found)
        run, tabs = foot.cut_right(220, 16)
        for cell, page in zip(tabs.columns(len(Page), 4), Page, strict=True):
            self._draw_tab(canvas, cell, page)
        start = partial(self._guard, partial(self._run, self._found))
        button(canvas, _("Run the trials"), run, start, lit=bool(self._found.left))

    def _draw_tab(self, canvas: Canvas, box: Box, page: Page) -> None:
        chosen = page is self._page
        canvas.rect(box, RAISED if chosen else PANEL, 8)
        if chosen:
            canvas.rect(box.cut_top(4)[0].inset(8, 0), GOLD)
        canvas.text(_(page.value), box.inset(4), BODY, PAPER if chosen else MUTED, bold=True, align="centre")
        canvas.target(_(page.value), box, partial(self._show, page))

    def _show(self, page: Page) -> None:
        self._page = page

    def _run(self, found: Findings) -> None:
        snapshot, plan = self._live.snapshot, found.investigation
        real_trials = bool(found.trials) and not found.simulated
        # Once there are real trials, the simulated board's would not count.
        has_board = not (self._setups.hand_timed or snapshot.problem or (snapshot.simulated and real_trials))
        if not plan.people:
            self._page = Page.PLAN
            self.nav.say(_("First add the people who will play."))
        elif not found.left and real_trials:
            self._page = Page.PLAN
            self.nav.say(_("All the trials are done. For more, add a person or a round."))
        elif has_board and max(plan.sizes) > (lids := snapshot.view.board_lids):
            self._page = Page.PLAN
            self.nav.say(_("This board has {lids} lids. Choose smaller towers.").format(lids=lids))
        else:
            self._page = Page.RESULTS
            self.nav.open(RunScreen(self.nav, self.jobs, self.logbook, self._live, plan, has_board))

    def _loaded(self, found: Findings | None) -> None:
        self._found, self._ready = found, True
        if self._found and not self._page:
            self._page = Page.RESULTS if self._found.logged else Page.WORDS
