"""The viva's first page: the student's project at a glance, or the exhibit's own until there is one."""

from functools import partial
from pathlib import Path
from random import Random

from exhibit.investigation import sentences
from exhibit.investigation.findings import Findings
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.theme import BODY, BUTTON_HEIGHT, GOLD, HEADING, MUTED, SMALL, TITLE
from exhibit.kiosk.drawing.widgets import button
from exhibit.kiosk.figures.maths.growth_chart import draw_growth_chart
from exhibit.kiosk.figures.sensing import sensor_in_use
from exhibit.kiosk.figures.trial_chart import draw_trial_chart
from exhibit.kiosk.jobs import Jobs
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator
from exhibit.language import _
from exhibit.logbook.investigation import Words
from exhibit.logbook.store import Logbook
from exhibit.viva.bank import how_it_senses
from exhibit.viva.sitting import ROUND_SECONDS, three_minute_round

from .marks import MarksScreen
from .material import Material, VivaPage, in_brief, read_material, shortened

CHART_WIDTH = 370


class ProjectScreen(VivaPage):
    def __init__(self, nav: Navigator, live: Live, jobs: Jobs, logbook: Logbook, questions_file: Path) -> None:
        super().__init__(nav)
        self._live, self._jobs, self._logbook = live, jobs, logbook
        self._material: Material | None = None
        jobs.run(partial(read_material, logbook, questions_file), self._take, self._do_without)

    def draw(self, canvas: Canvas, box: Box) -> None:
        if (material := self._material) is None:
            return
        foot, box = box.cut_bottom(BUTTON_HEIGHT + 4, 10)
        found = material.findings[0] if material.findings else None
        if found and (found.trials or found.investigation.words != Words()):
            _draw_investigation(canvas, box, found)
        else:
            _draw_exhibit(canvas, box, sensor_in_use(self._live))
        topics, start = foot.cut_right(220)
        start_round = partial(self._start_round, material)
        button(canvas, _("Start a three-minute viva"), start, start_round, "space", lit=True, size=HEADING - 2)
        button(canvas, _("Choose a topic"), topics, partial(self._seat_judge, material), "t")

    def _seat_judge(self, material: Material) -> MarksScreen:
        """Every judge gets a new screen of marks, and so inherits nothing."""
        screen = MarksScreen(self.nav, self._live, self._jobs, self._logbook, material)
        self.nav.open(screen)
        return screen

    def _start_round(self, material: Material) -> None:
        codes = three_minute_round(material.facts(self._live), Random(self.nav.now))
        self._seat_judge(material).ask(codes, deadline=self.nav.now + ROUND_SECONDS)

    def _take(self, material: Material) -> None:
        """The teacher's mistakes are in English, like every error."""
        self._material = material
        mistakes = [*material.mistakes]
        for wording in material.wordings:
            if any(legible(words) != words for words in wording if words):
                mistakes.append(f"The kiosk can't draw every letter of “{shortened(wording.question)}”. Reword it.")
        if mistakes:
            self.nav.say(mistakes[0] + (f" (And {len(mistakes) - 1} more.)" if mistakes[1:] else ""))

    def _do_without(self, error: str) -> None:
        self._take(Material(mistakes=(error,)))


def _draw_investigation(canvas: Canvas, box: Box, found: Findings) -> None:
    words = found.investigation.words
    variable = shortened(sentences.label(found.investigation.variable))
    byline = _("A project by {name}").format(name=shortened(words.student)) if words.student else _("My project")
    right, left = _draw_title(canvas, box, byline, legible(words.question, 1400) if words.question else variable)
    written = {
        "prediction": words.prediction,
        "changed": words.changed or variable,
        "measured": words.measured,
        "kept_same": words.kept_same,
        "conclusion": words.conclusion,
    }
    rows = {field: text for field, text in written.items() if text}
    room = 3200 / len(rows)  # the report has it in full
    _draw_rows(canvas, left, [(_(sentences.WORD_HEADINGS[field]), legible(text, room)) for field, text in rows.items()])
    verdict, right = right.cut_top(28, 0)
    evidence, chart = right.cut_top(52 if found.simulated else 38, 2)
    canvas.text(sentences.headline(found, shortened), verdict, BODY + 2, GOLD, bold=True)
    canvas.text(in_brief(found, sentences.evidence(found, shortened), most=1), evidence, SMALL - 1, valign="top")
    if found.trials:
        draw_trial_chart(canvas, chart, found.chart)


def _draw_exhibit(canvas: Canvas, box: Box, sensor: str | None) -> None:
    right, left = _draw_title(canvas, box, _("The Tower of Hanoi"), _("How many moves does a tower of lids need?"))
    rows = [
        (_("The puzzle"), _("Move the tower, one lid at a time. Never put a big lid on a small one.")),
        (_("The idea"), _("Every tower hides a smaller one, so a few more lids take far longer.")),
        (_("How it knows"), how_it_senses(sensor).reason),
    ]
    _draw_rows(canvas, left, rows)
    formula, chart = right.cut_top(46, 4)
    canvas.text(_("n lids need 2ⁿ − 1 moves"), formula, TITLE, GOLD, bold=True, align="centre")
    draw_growth_chart(canvas, chart, 10, logarithmic=False)


def _draw_title(canvas: Canvas, box: Box, byline: str, question: str) -> tuple[Box, Box]:
    """Returns the room for the chart, and for the words beside it."""
    caption, box = box.cut_top(22, 0)
    title, box = box.cut_top(44, 2)
    canvas.text(byline, caption, SMALL + 1, GOLD, bold=True)
    canvas.text(question, title, TITLE - 2, bold=True)
    return box.cut_right(CHART_WIDTH, 16)


def _draw_rows(canvas: Canvas, box: Box, rows: list[tuple[str, str]]) -> None:
    for row, (heading, words) in zip(box.rows(max(len(rows), 3), 2), rows, strict=False):
        head, body = row.cut_top(18, 0)
        canvas.text(heading, head, SMALL - 2, MUTED, bold=True)
        canvas.text(words, body, BODY - 1, valign="top")
