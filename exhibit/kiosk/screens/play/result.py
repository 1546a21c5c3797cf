"""A finished game: its score and rank, a nickname for the board, and the offer of one more lid."""

from collections.abc import Callable
from functools import partial

from exhibit.game.attempt import Outcome, Source
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.theme import BODY, BUTTON_HEIGHT, GOLD, HUGE, MUTED, PAPER, RED, SKY
from exhibit.kiosk.drawing.widgets import button, figure, headline, panel
from exhibit.kiosk.figures.board.board_picture import BoardPicture
from exhibit.kiosk.figures.board.live_board import draw_live_board
from exhibit.kiosk.figures.confetti import draw_confetti
from exhibit.kiosk.figures.ladder_row import draw_ladder
from exhibit.kiosk.jobs import Jobs
from exhibit.kiosk.ladder import Ladder
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator, Screen
from exhibit.kiosk.screens.common.text_entry import TextEntryScreen
from exhibit.language import N_, _, ngettext
from exhibit.logbook import scores
from exhibit.logbook.scores import Standing
from exhibit.logbook.store import Logbook
from exhibit.numerals import clock_face, power
from exhibit.puzzle.variants import CLASSIC_GAME

from .guess import GuessScreen
from .menu import start_challenge
from .result_words import guess_in_words, standing_in_words, verdict
from .review import ReviewScreen

RECENT_NAMES = 3
SIDE_WIDTH, NAME_WIDTH = 210, 104
SETTLING_SECONDS = 3.0  # a winner's hands are still on the lids


class ResultScreen(Screen):
    title = N_("Your result")

    def __init__(
        self, nav: Navigator, live: Live, ladder: Ladder, logbook: Logbook, jobs: Jobs, celebrate: Callable[[], None]
    ) -> None:
        """`celebrate` is called if the game turns out to be a record."""
        super().__init__(nav)
        assert live.snapshot.result
        self._attempt, self._name, self._id = live.snapshot.result
        self._celebrate = celebrate
        self._live, self._ladder, self._logbook, self._jobs = live, ladder, logbook, jobs
        self._standing: Standing | None = None
        self._recent_names: list[str] = []
        self._picture = BoardPicture()
        self._look_up()

    def update(self, now: float) -> None:
        late = self._live.snapshot.result
        if self._id is None and late and late.attempt is self._attempt and late.entry is not None:
            self._id = late.entry
            self._look_up()

    def lids_moved(self) -> None:
        if self.nav.now - self.opened > SETTLING_SECONDS:
            self.nav.back()

    def draw(self, canvas: Canvas, box: Box) -> None:
        record = bool(self._standing and self._standing.record)
        if self._attempt.outcome is Outcome.SOLVED:  # first, so that it never hides the words
            draw_confetti(canvas, box, self.nav.now - self.opened, grand=record)
        top, rest = box.cut_top(72, 2)
        headline(canvas, top, *verdict(self._attempt, record))
        score, rest = rest.cut_top(96, 8)
        self._draw_score(canvas, panel(canvas, score).inset(0, -6))
        naming, rest = rest.cut_top(BUTTON_HEIGHT, 10)
        self._draw_naming(canvas, naming)
        buttons, row = rest.cut_right(SIDE_WIDTH, 16)
        if self._on_ladder:
            self._draw_ladder(canvas, row)
        elif self._attempt.source is not Source.MANUAL:
            draw_live_board(canvas, row.inset(70, 0), self._live, self._picture)
        self._draw_buttons(canvas, buttons)

    def _draw_score(self, canvas: Canvas, box: Box) -> None:
        attempt = self._attempt
        figures = [(clock_face(attempt.seconds), _("time"), PAPER)]
        if attempt.move_count is not None:
            figures.append((str(attempt.move_count), ngettext("move", "moves", attempt.move_count), PAPER))
        classic = attempt.variant is CLASSIC_GAME and not attempt.scattered
        caption = _("fewest: {sum}").format(sum=f"{power(2, attempt.lids)} − 1") if classic else _("fewest")
        figures.append((str(attempt.minimum), caption, GOLD))
        if attempt.source is not Source.MANUAL:
            figures.append(
                (str(attempt.fouls), ngettext("foul", "fouls", attempt.fouls), RED if attempt.fouls else PAPER)
            )
        if standing := self._standing:
            figures.append((f"#{standing.rank}", _("rank, out of {players}").format(players=standing.out_of), SKY))
        for cell, (value, caption, colour) in zip(box.columns(len(figures), 0), figures, strict=True):
            figure(canvas, cell, value, caption, colour, HUGE - 8)

    def _draw_naming(self, canvas: Canvas, box: Box) -> None:
        standing = self._standing
        if self._id is None:
            canvas.text(_("This result is not saved yet."), box, BODY, RED, bold=True)
        elif self._name:
            canvas.text(standing_in_words(legible(self._name, 160), standing), box, BODY + 2, SKY, bold=True)
        elif standing:
            other, box = box.cut_right(SIDE_WIDTH, 16)
            for name in self._recent_names:
                place, box = box.cut_right(NAME_WIDTH, 6)
                button(canvas, legible(name, NAME_WIDTH), place, partial(self._give_name, name))
            words = (
                _("You made the board! Who are you?") if standing.makes_board else _("Played before? Tap your name.")
            )
            canvas.text(words, box, BODY + 2, GOLD if standing.makes_board else MUTED, bold=True)
            button(canvas, _("Add a nickname"), other, self._ask_name, "n", lit=standing.makes_board)

    def _draw_ladder(self, canvas: Canvas, box: Box) -> None:
        rungs = self._ladder.rungs
        caption, row = box.cut_bottom(48, 6)
        draw_ladder(canvas, row, rungs, rungs[-1].lids + 1 if self._may_add_a_lid else None)
        canvas.text(guess_in_words(rungs, self._may_add_a_lid), caption, BODY, bold=True, align="centre")

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        first, second, third = box.rows(3, 6)
        if self._may_add_a_lid:
            guess = partial(GuessScreen, self.nav, self._live, self._ladder)
            button(canvas, _("Add a lid"), first, lambda: self.nav.open(guess()), "=", lit=True)
        button(canvas, _("Play again"), second, self._play_again, "return", lit=not self._may_add_a_lid)
        if self._attempt.moves:
            button(canvas, _("How did I do?"), third, lambda: self.nav.open(ReviewScreen(self.nav, self._attempt)), "h")

    @property
    def _on_ladder(self) -> bool:
        rungs = self._ladder.rungs
        solved = self._attempt.outcome is Outcome.SOLVED
        return solved and bool(rungs) and rungs[-1].lids == self._attempt.lids and not self._live.snapshot.player.trial

    @property
    def _may_add_a_lid(self) -> bool:
        watched = self._attempt.source is not Source.MANUAL
        return self._on_ladder and watched and self._attempt.lids < self._live.view.board_lids

    def _play_again(self) -> None:
        attempt = self._attempt
        if attempt.variant is not CLASSIC_GAME:
            start_challenge(self._live, attempt.variant)
        self.nav.back()

    def _ask_name(self) -> None:
        title, prompt = _("Add a nickname"), _("A nickname, not your real name")
        self.nav.open(TextEntryScreen(self.nav, title, prompt, self._give_name, keep_unfinished=True))

    def _give_name(self, name: str) -> None:
        """It goes to this game's row, whatever has been played since."""
        if self._id is not None:
            self._jobs.run(partial(self._logbook.rename, self._id, name), lambda done: self._look_up())

    def _look_up(self) -> None:
        if self._id is not None:
            self._jobs.run(partial(self._read, self._id), self._keep)

    def _read(self, id: int) -> tuple[str, Standing | None, list[str]]:
        logbook, entry = self._logbook, self._logbook.entry(id)
        name = entry.public_name if entry else ""
        return name, logbook.read(scores.standing, id), logbook.read(scores.recent_names, RECENT_NAMES)

    def _keep(self, found: tuple[str, Standing | None, list[str]]) -> None:
        first_look = self._standing is None
        self._name, self._standing, self._recent_names = found
        if first_look and self._standing and self._standing.record:
            self._celebrate()
