"""Every attempt, newest first."""

from functools import partial

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.theme import BODY, MUTED, PAPER, RAISED, SKY, SMALL
from exhibit.logbook.store import Entry, Logbook

from .attempt import AttemptScreen
from .page import RecordsPage
from .parts import ROWS, Pager, draw_name, draw_nothing_yet, score_of


class AttemptsScreen(RecordsPage):
    title = "Every game"
    tab = "Games"
    shows_both_kinds = True  # it is a list, and each simulated game says so

    def load(self) -> None:
        self._pager = newest_first(self.kiosk.logbook)

    def draw_page(self, canvas: Canvas, head: Box, body: Box) -> None:
        if not self._pager.items:
            draw_nothing_yet(canvas, body, "No games yet", "Every game is kept here, move by move.")
            return
        buttons, head = head.cut_right(130)
        canvas.text("Tap a game to watch it again.", head, BODY, MUTED)
        for row, entry in zip(body.rows(ROWS, 6), self._pager.items, strict=False):
            canvas.rect(row, RAISED, 11)
            arrow, words = row.cut_right(44, 0)
            canvas.art(
                Box.around(arrow.centre, 20, 20), icons.play if entry.attempt.move_count else icons.onward, MUTED
            )
            draw_entry(canvas, words, entry, entry.shown_name)
            canvas.target(f"Game {entry.id}", row, self.kiosk.opener(partial(AttemptScreen, id=entry.id)))
        self._pager.draw_buttons(canvas, buttons)


def newest_first(logbook: Logbook, with_hidden: bool = False) -> Pager[Entry]:
    return Pager(lambda most, passed: logbook.recent(most, passed[-1].id if passed else None, with_hidden))


def draw_entry(canvas: Canvas, box: Box, entry: Entry, name: str) -> None:
    who, what = box.inset(14, 3).cut_left(box.w * 0.33, 8)
    date, who = who.cut_bottom(19, 0)
    draw_name(canvas, name, who)
    canvas.text(f"No. {entry.id}  {entry.date[:16]}", date, SMALL - 3, MUTED)
    if notes := [*entry.notes, *([legible(entry.trial.condition, 150)] if entry.trial else [])]:
        under, what = what.cut_bottom(19, 0)
        canvas.text(legible(" · ".join(notes), under.w), under, SMALL - 1, SKY)
    canvas.text(score_of(entry), what, BODY, PAPER)
