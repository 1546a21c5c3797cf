"""One question: asked large, answered aloud or with the lids, then revealed and marked."""

from functools import partial

from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.board_picture import BoardPicture
from exhibit.kiosk.figures.live_board import draw_live_board
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GOLD, GREEN, HEADING, MUTED, SMALL, TITLE
from exhibit.kiosk.widgets import button, panel
from exhibit.puzzle import to_stacks
from exhibit.viva.question import STANDARD
from exhibit.words import counted

from .illustration import Illustration
from .sitting import VivaPage, board_is_usable, gather_facts, rounds
from .summary import draw_summary
from .topics import TopicsScreen


class VivaScreen(VivaPage):
    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._picture = BoardPicture()
        if self.sitting.kept:  # that judge has finished
            del kiosk.kept["viva"]
        if (mistakes := self._prepare()) and not self.sitting.marks:
            more = f" ({counted(len(mistakes) - 1, 'more mistake')} after it.)" if mistakes[1:] else ""
            kiosk.say(mistakes[0] + more)

    def resume(self) -> None:
        self._prepare()

    def lids_moved(self) -> None:
        """A question about the board keeps up with it. One that asks for a move keeps its starting point."""
        if self.sitting.index < len(self._round) and not self.sitting.revealed:
            question = self._round[self.sitting.index]
            if question.on_board and not question.is_done:
                self._prepare()

    def draw(self, canvas: Canvas, box: Box) -> None:
        sitting = self.sitting
        if sitting.index >= len(self._round):
            draw_summary(canvas, box, self, self._round, self._go_to)
            return
        question = self._round[sitting.index]
        caption, box = box.cut_top(22, 2)
        canvas.text(
            f"{sitting.topic} · {sitting.index + 1} of {len(self._round)} · {question.code}",
            caption,
            SMALL,
            GOLD,
            bold=True,
        )
        foot, box = box.cut_bottom(BUTTON_HEIGHT + 4)
        if sitting.revealed:
            asked, box = box.cut_top(62, 6)
            canvas.text(question.text, asked, HEADING, bold=True)
            picture, answer = box.cut_right(396)
            canvas.text(question.answer, panel(canvas, answer), BODY + 3)
            self._illustration.draw(canvas, picture)
        elif question.on_board:
            self._draw_with_board(canvas, box)
        else:
            canvas.text(question.text, box.inset(30, 0), TITLE + 16, bold=True, align="centre")
        self._draw_buttons(canvas, foot)

    def _draw_with_board(self, canvas: Canvas, box: Box) -> None:
        question, view = self._round[self.sitting.index], self.kiosk.snapshot.view
        asked, box = box.cut_top(84, 0)
        canvas.text(question.text, asked, TITLE, bold=True, align="centre")
        note, stage = box.cut_right(200)
        words, colour = "Answer aloud.", MUTED
        if not board_is_usable(self.kiosk):
            pictures.board(canvas, stage, to_stacks(self._facts.position))
            words = "Answer aloud, for the lids in this picture."
        else:
            draw_live_board(canvas, stage, self.kiosk, self._picture)
            if question.is_done:
                done = question.is_done(view.stacks)
                words, colour = (
                    ("That's it!", GREEN) if done else ("Answer by moving the lids. Nothing will buzz.", MUTED)
                )
        canvas.text(words, note, TITLE if colour is GREEN else BODY + 2, colour, bold=colour is GREEN, align="centre")

    def _draw_buttons(self, canvas: Canvas, foot: Box) -> None:
        sitting = self.sitting
        place, foot = foot.cut_left(56, 8)
        button(
            canvas,
            "Previous",
            place,
            partial(self._go_to, sitting.index - 1) if sitting.index else None,
            "left",
            icon=icons.back,
        )
        place, foot = foot.cut_left(110, 24)
        button(canvas, "Topics", place, self.kiosk.opener(TopicsScreen), "t")
        onward, foot = foot.cut_right(120, 24)
        if sitting.revealed:
            right, not_yet = foot.columns(2, 8)
            button(canvas, "Right", right, partial(self._mark, True), "y", icon=icons.tick)
            button(canvas, "Not yet", not_yet, partial(self._mark, False), "n", icon=icons.cross)
            button(canvas, "Next", onward, partial(self._go_to, sitting.index + 1), "space", lit=True)
        else:
            button(canvas, "Show the answer", foot, self._reveal, "space", lit=True, size=HEADING - 2)
            button(canvas, "Skip", onward, partial(self._go_to, sitting.index + 1), "right")

    def _prepare(self) -> list[str]:
        self._facts = gather_facts(self.kiosk)
        topics, mistakes = rounds(self.kiosk, self._facts)
        if self.sitting.topic not in topics:  # the teacher's file has changed
            self.sitting.start(STANDARD)
        self._round = topics[self.sitting.topic]
        question = self._round[min(self.sitting.index, len(self._round) - 1)]
        self._illustration = Illustration(self.kiosk, question.picture, self._facts)
        return mistakes

    def _reveal(self) -> None:
        question, sitting = self._round[self.sitting.index], self.sitting
        sitting.revealed, sitting.kept = True, False
        sitting.marks.setdefault(question.code, (question.text, None))

    def _mark(self, right: bool) -> None:
        question = self._round[self.sitting.index]
        self.sitting.marks[question.code] = question.text, right
        self._go_to(self.sitting.index + 1)

    def _go_to(self, index: int) -> None:
        self.sitting.index, self.sitting.revealed = index, False
        self._prepare()
