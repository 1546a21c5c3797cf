"""The student's own words. The exhibit asks, and never answers for them."""

from dataclasses import replace

from exhibit.investigation.findings import Findings
from exhibit.investigation.sentences import WORD_HEADINGS
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.theme import BODY, GOLD, MUTED, PANEL, RAISED, SMALL
from exhibit.kiosk.screens.common.text_entry import TextEntryScreen
from exhibit.language import N_, _

from .tab import Tab

LONGEST_TYPED = 300
LONGEST_SHOWN = 110
PROMPTS = {
    "student": N_("Whose project is this?"),
    "question": N_("What do you want to find out?"),
    "prediction": N_("What do you think will happen, and why?"),
    "changed": N_("What is the one thing that you change?"),
    "measured": N_("What do you measure, and how?"),
    "kept_same": N_("What stays the same, to make it fair?"),
    "conclusion": N_("What did you find? Were you right?"),
    "next_steps": N_("What would you try next time?"),
}


class WordsTab(Tab):
    def draw(self, canvas: Canvas, box: Box, found: Findings) -> None:
        for cell, (field, heading) in zip(box.grid(2, 4, 6), WORD_HEADINGS.items(), strict=True):
            written = getattr(found.investigation.words, field)
            canvas.rect(cell, RAISED if written else PANEL, 11)
            top, body = cell.inset(12, 4).cut_top(22, 0)
            canvas.text(_(heading), top, SMALL, GOLD, bold=True)
            if written:
                start = written if len(written) <= LONGEST_SHOWN else f"{written[:LONGEST_SHOWN]}…"
                canvas.text(legible(start, 2 * body.w), body, BODY - 2, valign="top")
            else:
                canvas.text(_(PROMPTS[field]), body, BODY - 2, MUTED, valign="top")
            canvas.target(_(heading), cell, self.guarded(self._ask, field, written))

    def _ask(self, field: str, written: str) -> None:
        def keep(text: str) -> None:
            self.edit(lambda saved: replace(saved, words=replace(saved.words, **{field: text})))

        longest = 40 if field == "student" else max(LONGEST_TYPED, len(written))
        title, prompt = WORD_HEADINGS[field], _(PROMPTS[field])
        self.nav.open(TextEntryScreen(self.nav, title, prompt, keep, written, longest, keep_unfinished=True))
