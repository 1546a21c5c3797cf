"""For a passer-by, three metres away: a tower that solves itself, under a few huge words."""

from collections.abc import Callable
from functools import partial

from exhibit.game.play import Phase
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.theme import GAP, GOLD, PAPER, SKY, TITLE
from exhibit.kiosk.figures.board.board_picture import BoardPicture
from exhibit.kiosk.figures.board.playback import Playback
from exhibit.kiosk.jobs import Jobs
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator, Screen
from exhibit.kiosk.voice import lines
from exhibit.language import _, ngettext
from exhibit.logbook import scores
from exhibit.logbook.entries import Entry
from exhibit.logbook.store import Logbook
from exhibit.numerals import clock_face, duration
from exhibit.puzzle import PEG_NAMES, A, C, minimum_moves, solve, tower

from .headline import Words

LIDS = 4
TURN_SECONDS = 7.0
ENORMOUS = 76
SMALL_BOARD_WIDTH = 140
MONKS_LIDS = 64
FEWEST_VISITORS = 2


class IdleScreen(Screen):
    full_screen = True

    def __init__(self, nav: Navigator, live: Live, logbook: Logbook, jobs: Jobs) -> None:
        super().__init__(nav)
        self._live = live
        self._play_between(A, C)
        self._news: list[Callable[[], Words]] = [_fact]
        jobs.run(partial(logbook.read, scores.crowd, live.snapshot.simulated), self._add_crowd)
        jobs.run(partial(logbook.read, scores.champion, live.snapshot.simulated), self._add_champion)

    def update(self, now: float) -> None:
        view = self._live.view
        source, goal = view.start_peg, view.goal_peg
        if view.phase is Phase.READY and source is not None and goal is not None and source != self._source:
            self._play_between(source, goal)
        self._playback.update(now)

    def _play_between(self, source: int, goal: int) -> None:
        self._source, self._goal = source, goal
        self._playback = Playback(tower(LIDS, source), solve(LIDS, source, goal))

    def lids_moved(self) -> None:
        self.nav.home()

    def draw(self, canvas: Canvas, box: Box) -> None:
        turn, into_turn = divmod(self.nav.now - self.opened, TURN_SECONDS)
        canvas.animate(TURN_SECONDS - into_turn)
        words = self._news[int(turn) // 2 % len(self._news)]() if turn % 2 else self._invitation()
        title, box = box.cut_top(96, 0)
        detail, stage = box.cut_top(56, 0)
        canvas.text(words.title, title, ENORMOUS, words.colour, bold=True, align="centre")
        canvas.text(words.detail, detail.inset(self._draw_real_board(canvas, detail), 0), TITLE, PAPER, align="centre")
        self._playback.draw_board(canvas, stage, self._goal)
        canvas.target(lines.plain("invitation").text, canvas.box, self.nav.home)

    def _draw_real_board(self, canvas: Canvas, row: Box) -> float:
        """The big tower keeps moving, so a small one shows where the real lids are. Returns the width it took."""
        view = self._live.view
        if self._live.snapshot.simulated or not view.sure or not any(view.stacks):
            return 0
        picture = BoardPicture()
        picture.numbers = view.real_lids
        picture.draw(canvas, Box(row.x, row.y - 14, SMALL_BOARD_WIDTH, row.h + 22), view.stacks, view.lids)
        return SMALL_BOARD_WIDTH + GAP

    def _invitation(self) -> Words:
        snapshot, view = self._live.snapshot, self._live.view
        if snapshot.simulated or not view.sure or view.phase is Phase.IDLE:
            how = _("Touch the screen to play")
        elif view.phase is Phase.READY:
            how = _("It is on {peg}. Lift a lid to play!").format(peg=PEG_NAMES[self._source])
        else:
            how = _("Lift a lid to play!")
        return Words(lines.plain("invitation").text, how, GOLD)

    def _add_crowd(self, crowd: scores.Crowd) -> None:
        if crowd.visitors >= FEWEST_VISITORS:
            self._news.insert(0, partial(_crowd, crowd.visitors))

    def _add_champion(self, champion: Entry | None) -> None:
        if champion:
            self._news.insert(0, partial(_champion, champion))


def _fact() -> Words:
    detail = _("That is {lids} lids, at one move a second.").format(lids=MONKS_LIDS)
    return Words(duration(minimum_moves(MONKS_LIDS)), detail, SKY)


def _crowd(visitors: int) -> Words:
    title = ngettext("{count} player so far", "{count} players so far", visitors).format(count=visitors)
    return Words(title, _("Will you be next?"), SKY)


def _champion(entry: Entry) -> Words:
    attempt, name = entry.attempt, entry.public_name
    title = _("Champion: {name}").format(name=legible(name, 170)) if name else _("Be our champion!")
    detail = _("{lids} lids in {time}. Can you beat it?").format(lids=attempt.lids, time=clock_face(attempt.seconds))
    return Words(title, detail, SKY)
