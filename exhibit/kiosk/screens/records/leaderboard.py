"""The best games of this event."""

from functools import partial

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.theme import BODY, GOLD, HEADING, LINE, MUTED, NIGHT, PANEL, PAPER, RAISED, SMALL, TINY, WOOD, mix
from exhibit.kiosk.widgets import RULE_NAMES, button, choice
from exhibit.logbook import results
from exhibit.logbook.store import Entry
from exhibit.puzzle import Rule
from exhibit.words import clock_face

from .attempt import AttemptScreen
from .page import RecordsPage
from .parts import ROWS, draw_name, draw_nothing_yet

RANKED_LIDS = range(3, 7)
MEDALS = {1: GOLD, 2: PAPER, 3: WOOD}


class LeaderboardScreen(RecordsPage):
    title = "Leaderboard"
    tab = "Leaders"

    def __init__(self, kiosk: Kiosk, simulated: bool | None = None) -> None:
        result = kiosk.snapshot.result
        self._lids = max(RANKED_LIDS[0], result.attempt.lids if result else kiosk.snapshot.view.lids)
        self._rule = result.attempt.rule if result else Rule.CLASSIC
        self._just_played = result.entry if result else None
        super().__init__(kiosk, simulated)

    def load(self) -> None:
        self._event = self.kiosk.logbook.event()
        self._leaders = self.kiosk.logbook.read(results.leaderboard, self.simulated, self._lids, self._rule, ROWS)

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        draw_name(canvas, self._event, head, HEADING, GOLD)
        side, board = body.cut_left(186, 16)
        caption, side = side.cut_top(20, 2)
        canvas.text("Lids", caption, TINY + 2, MUTED, align="centre")
        sizes, *rules = side.rows(ROWS, 6)
        choice(canvas, sizes, {lids: str(lids) for lids in RANKED_LIDS}, self._lids, partial(self._show, self._rule))
        for cell, (rule, name) in zip(rules, RULE_NAMES.items(), strict=True):
            button(canvas, name, cell, partial(self._show, rule, self._lids), lit=rule is self._rule)
        if not self._leaders:
            draw_nothing_yet(
                canvas, board, "Be the first!", f"Solve {self._lids} lids with no hints to get on the board."
            )
            return
        heads, board = board.cut_top(20, 2)
        for cell, words in zip(_columns(heads)[1:], ("moves", "fouls", "time"), strict=True):
            canvas.text(words, cell, TINY + 2, MUTED, align="centre")
        for place, row in enumerate(board.rows(ROWS, 6), start=1):
            if place <= len(self._leaders):
                self._draw_leader(canvas, row, place, self._leaders[place - 1])
            else:
                canvas.rect(row, mix(PANEL, NIGHT, 0.5), 11)
                canvas.text(str(place), row.cut_left(52)[0], BODY + 2, LINE, bold=True, align="centre")

    def _draw_leader(self, canvas: Canvas, row: Box, place: int, entry: Entry) -> None:
        attempt, is_new = entry.attempt, entry.id == self._just_played
        canvas.rect(row, RAISED if is_new else PANEL, 11)
        who, moves, fouls, time = _columns(row)
        medal, who = who.cut_left(52, 2)
        if place in MEDALS:
            canvas.dot(medal.centre, 17, MEDALS[place])
        canvas.text(str(place), medal, BODY + 2, NIGHT if place in MEDALS else MUTED, bold=True, align="centre")
        if is_new:
            tag, who = who.cut_right(44, 0)
            canvas.text("new!", tag, SMALL, GOLD, bold=True, align="right")
        draw_name(canvas, entry.shown_name, who, HEADING)
        count = canvas.text(str(attempt.move_count), moves, HEADING, GOLD, bold=True, align="centre")
        if attempt.move_count == attempt.minimum:
            canvas.art(Box.around((count.right + 13, moves.centre[1]), 18, 18), icons.star, GOLD)
        canvas.text(str(attempt.fouls), fouls, HEADING - 2, align="centre")
        canvas.text(clock_face(attempt.seconds), time, HEADING - 2, align="centre")
        canvas.target(f"Place {place}", row, self.kiosk.opener(partial(AttemptScreen, id=entry.id)))

    def _show(self, rule: Rule, lids: int) -> None:
        self._rule, self._lids = rule, lids
        self.load()


def _columns(row: Box) -> tuple[Box, Box, Box, Box]:
    time, row = row.cut_right(112, 0)
    fouls, row = row.cut_right(56, 0)
    moves, who = row.cut_right(92, 0)
    return who, moves, fouls, time
