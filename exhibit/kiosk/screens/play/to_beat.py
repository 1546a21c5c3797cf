"""The record for the game that is on the board."""

from functools import partial

from exhibit.game.play import Phase
from exhibit.kiosk.drawing import icons
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.theme import BODY, GOLD
from exhibit.kiosk.jobs import Jobs
from exhibit.language import _
from exhibit.logbook import scores
from exhibit.logbook.entries import Entry
from exhibit.logbook.store import Logbook
from exhibit.numerals import clock_face
from exhibit.station.snapshot import Snapshot


class ToBeat:
    def __init__(self, logbook: Logbook, jobs: Jobs) -> None:
        self._logbook, self._jobs = logbook, jobs
        self._asked_about: object = None
        self._record: Entry | None = None
        self._shown = False

    @property
    def time(self) -> str | None:
        return clock_face(self._record.attempt.seconds) if self._record and self._shown else None

    def forget(self) -> None:
        self._asked_about = None

    def follow(self, snapshot: Snapshot) -> None:
        """Look it up again for another kind of game, or after a result."""
        view = snapshot.view
        can_rank = not (view.scattered or view.plan.guided or snapshot.player.trial)
        self._shown = can_rank and view.sure and view.phase in (Phase.READY, Phase.PLAYING)
        game = snapshot.simulated, view.lids, view.plan.rule
        if self._shown and (game, snapshot.result) != self._asked_about:
            if self._record and (self._record.attempt.lids, self._record.attempt.rule) != game[1:]:
                self._record = None
            self._asked_about = game, snapshot.result
            self._jobs.run(partial(self._logbook.read, scores.to_beat, *game), self._keep)

    def draw_banner(self, canvas: Canvas, box: Box, hide_moves: bool) -> None:
        if not (self._record and self.time):
            return
        attempt, name = self._record.attempt, self._record.public_name
        if hide_moves:
            words = _("Time to beat: {time}")
        elif name:  # moves rank before time
            words = _("Time to beat: {time} in {moves} moves, by {name}")
        else:
            words = _("Time to beat: {time} in {moves} moves")
        badge, line = box.cut_left(20, 6)
        canvas.art(Box.around(badge.centre, 20, 20), icons.cup, GOLD)
        words = words.format(time=self.time, moves=attempt.move_count, name=legible(name, 140))
        canvas.text(words, line, BODY, GOLD, bold=True)

    def _keep(self, record: Entry | None) -> None:
        self._record = record
