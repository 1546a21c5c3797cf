"""The end of a round."""

from collections.abc import Callable
from functools import partial

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GOLD, GREEN, LINE, MUTED, PAPER, TITLE
from exhibit.kiosk.widgets import button, panel
from exhibit.viva.question import Question

from .sitting import VivaPage
from .topics import TopicsScreen

MARKS = {True: (icons.tick, GREEN), False: (icons.cross, GOLD), None: (icons.minus, LINE)}
LONGEST_LINE = 90


def draw_summary(
    canvas: Canvas, box: Box, page: VivaPage, questions: list[Question], go_to: Callable[[int], None]
) -> None:
    kiosk, sitting = page.kiosk, page.sitting
    marks = [sitting.marks.get(question.code, ("", None))[1] for question in questions]
    marked = [mark for mark in marks if mark is not None]
    top, box = box.cut_top(46, 6)
    score = f"{sum(marked)} right out of {len(marked)} marked" if marked else "the end of the round"
    canvas.text(f"{sitting.topic}: {score}", top, TITLE - 2, bold=True)
    foot, box = box.cut_bottom(BUTTON_HEIGHT + 4)
    for row, question, mark in zip(panel(canvas, box).rows(max(len(questions), 4), 0), questions, marks, strict=False):
        badge, words = row.cut_left(26)
        canvas.art(Box.around(badge.centre, 24, 24), *MARKS[mark])
        text = question.text if len(question.text) <= LONGEST_LINE else question.text[: LONGEST_LINE - 1] + "…"
        canvas.text(text, words, BODY + 2, MUTED if mark is None else PAPER)

    def keep() -> None:
        kiosk.in_background(
            partial(kiosk.logbook.keep_viva, list(sitting.marks.values())), lambda _: setattr(sitting, "kept", True)
        )

    def start_afresh() -> None:
        del kiosk.kept["viva"]
        go_to(0)

    previous, foot = foot.cut_left(56, 8)
    button(canvas, "Previous", previous, partial(go_to, len(questions) - 1), "left", icon=icons.back)
    afresh, keeping, more = foot.columns(3, 8)
    button(canvas, "New viva", afresh, start_afresh, "n")
    button(
        canvas,
        "Kept" if sitting.kept else "Keep for the report",
        keeping,
        keep if sitting.marks and not sitting.kept else None,
        "k",
    )
    button(canvas, "More questions", more, kiosk.opener(TopicsScreen), "space", lit=True)
