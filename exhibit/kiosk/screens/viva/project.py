"""The viva's first page, which is the pupil's project at a glance, and a judge's topics and marks."""

from functools import partial
from math import ceil
from pathlib import Path
from random import Random

from exhibit.investigation import sentences
from exhibit.investigation.findings import Findings
from exhibit.kiosk import Jobs, Live, Navigator
from exhibit.kiosk.drawing import Action, Box, Canvas, Item, button, legible, menu, theme
from exhibit.kiosk.figures.counts import draw_growth_chart
from exhibit.kiosk.figures.sensing import sensor_in_use
from exhibit.kiosk.figures.trial_chart import draw_trial_chart
from exhibit.kiosk.screens.common.parts import Pages, shorten, shown
from exhibit.kiosk.screens.lessons.sensing import FoolScreen
from exhibit.language import _, ngettext
from exhibit.logbook.investigation import Viva, Words
from exhibit.logbook.names import new_id
from exhibit.logbook.store import Logbook, now
from exhibit.viva.bank import how_it_senses
from exhibit.viva.question import STANDARD_FOUR, Mark, Sitting, Topic, codes_by_topic, three_minute_round

from .material import Material, VivaPage, in_brief, read_material, whole_sentences
from .question import QuestionScreen

CHART_WIDTH = 440
LETTERS_A_LINE, LINES = 42, 10  # the room for the student's words, beside the chart
TOPICS_A_PAGE = 6


class MarksScreen(VivaPage):
    def __init__(self, nav: Navigator, live: Live, material: Material, sitting: Sitting, next_judge: Action) -> None:
        super().__init__(nav)
        self._live, self._material, self._sitting, self._next_judge = live, material, sitting, next_judge
        self._topics = list(codes_by_topic(material.questions(live).values()).items())
        self._pages = Pages(TOPICS_A_PAGE)

    def ask(self, codes: list[str]) -> None:
        self.nav.open(QuestionScreen(self.nav, self._live, self._material, self._sitting, codes))

    def update(self, now: float) -> None:
        self.uses_lids = bool(self._sitting.marks) and self._sitting.judge_is_here(now)

    def draw(self, canvas: Canvas, box: Box) -> None:
        top, box = box.cut_top(46, 6)
        canvas.text(self._total(), top, theme.TITLE, bold=True)
        foot, box = box.cut_bottom(theme.BUTTON_HEIGHT + 4)
        menu(canvas, box, [self._item(topic, codes) for topic, codes in self._pages.of(self._topics)], columns=3)
        keep, more, finish = foot.columns(3, 8)
        if self._sitting.marked:
            canvas.text(_("The marks are kept for the report."), keep, theme.SMALL, theme.MUTED)
        self._pages.draw_buttons(canvas, more.inset(50, 0), self._topics)
        button(canvas, _("Next judge"), finish, self._next_judge, "j", lit=bool(self._sitting.marks))

    def _total(self) -> str:
        sitting = self._sitting
        if sitting.marked:
            return _("{right} right out of {marked} marked").format(right=sitting.right, marked=sitting.marked)
        if asked := len(sitting.marks):
            return ngettext("{count} question asked", "{count} questions asked", asked).format(count=asked)
        return _("Choose a topic")

    def _item(self, topic: Topic | str, codes: list[str]) -> Item:
        asked = sum(code in self._sitting.marks for code in codes)
        blurb = _("{asked} of {total} asked").format(asked=asked, total=len(codes))
        return Item(_(topic.value) if isinstance(topic, Topic) else topic, blurb, partial(self.ask, codes))


class ProjectScreen(VivaPage):
    shows_board = False

    def __init__(self, nav: Navigator, live: Live, jobs: Jobs, logbook: Logbook, questions_file: Path) -> None:
        super().__init__(nav)
        self._live, self._jobs, self._logbook = live, jobs, logbook
        self._material: Material | None = None
        self._sitting: Sitting | None = None
        job = partial(read_material, logbook, questions_file)
        jobs.run(job, self._take, failed=lambda error: self._take(Material(mistakes=(error,))))

    def draw(self, canvas: Canvas, box: Box) -> None:
        if (material := self._material) is None:
            return
        foot, box = box.cut_bottom(theme.BUTTON_HEIGHT + 4, 10)
        found = material.found
        if found and (found.trials or found.investigation.words != Words()):
            _draw_investigation(canvas, box, found)
        else:
            _draw_exhibit(canvas, box, sensor_in_use(self._live))
        start, others = foot.cut_left(220, 8)
        button(canvas, _("Three-minute viva"), start, partial(self._start_round, material), "space", lit=True)
        ways: list[tuple[str, Action, str]]
        ways = [(_("The standard four"), lambda: self._seat_judge(material).ask(STANDARD_FOUR), "4")]
        if sensor_in_use(self._live):
            ways.append((_("Try to fool it"), lambda: self.nav.open(FoolScreen(self.nav, self._live)), "f"))
        ways.append((_("Choose a topic"), partial(self._seat_judge, material), "t"))
        for cell, (label, action, key) in zip(others.columns(len(ways), 8), ways, strict=True):
            button(canvas, label, cell, action, key, size=theme.BODY - 1)

    def _seat_judge(self, material: Material) -> MarksScreen:
        """The same judge carries on after Back, unless they have been gone for a while."""
        if not (self._sitting and self._sitting.judge_is_here(self.nav.now)):
            project, viva = material.found.investigation.id if material.found else "", Viva(new_id(), now(), ())

            def keep(marks: tuple[Mark, ...]) -> None:
                self._jobs.run(partial(self._logbook.keep_viva, project, viva._replace(marks=marks)))

            self._sitting = Sitting(self.nav.now, keep)
        screen = MarksScreen(self.nav, self._live, material, self._sitting, self._next_judge)
        self.nav.open(screen)
        return screen

    def _next_judge(self) -> None:
        self._sitting = None
        self.nav.back()

    def _start_round(self, material: Material) -> None:
        codes = three_minute_round(material.facts(self._live), Random(self.nav.now))
        self._seat_judge(material).ask(codes)

    def _take(self, material: Material) -> None:
        """Keep the material, and report the first mistake in the teacher's file, in English like every error."""
        self._material = material
        mistakes = [*material.mistakes]
        for wording in material.wordings:
            if any(legible(words) != words for words in wording if words):
                mistakes.append(f"The kiosk can't draw every letter of “{shorten(wording.question)}”. Reword it.")
        if mistakes:
            self.nav.say(mistakes[0] + (f" (And {len(mistakes) - 1} more.)" if mistakes[1:] else ""))


def _draw_investigation(canvas: Canvas, box: Box, found: Findings) -> None:
    words = found.investigation.words
    variable = shown(found.investigation.variable)
    byline = _("A project by {name}").format(name=shorten(words.student)) if words.student else _("My project")
    fields = ("prediction", "changed", "measured", "kept_same", "conclusion")
    rows = {field: whole_sentences(getattr(words, field), 110) for field in fields if getattr(words, field)}
    for field in ("kept_same", "measured", "changed"):  # the report has them all
        if sum(map(_lines, rows.values())) > LINES:
            rows.pop(field, None)
    chart, left = box.cut_right(CHART_WIDTH, 16)
    headed = [(_(sentences.WORD_HEADINGS[field]), text) for field, text in rows.items()]
    _draw_words(canvas, left, byline, whole_sentences(words.question, 90) or variable, headed)
    verdict, chart = chart.cut_top(34, 0)
    canvas.text(sentences.headline(found, shorten), verdict, theme.HEADING, theme.GOLD, bold=True)
    evidence = in_brief(found, sentences.evidence(found, shorten), most=1)
    chart = chart.cut_top(canvas.text(evidence, chart.cut_top(60)[0], theme.SMALL, valign="top").h, 0)[1]
    if found.trials:
        draw_trial_chart(canvas, chart, found.chart)


def _draw_exhibit(canvas: Canvas, box: Box, sensor: str | None) -> None:
    chart, left = box.cut_right(CHART_WIDTH, 16)
    rows = [
        (_("The puzzle"), _("Move the tower, one lid at a time. Never put a big lid on a small one.")),
        (_("The idea"), _("Every tower hides a smaller one, so a few more lids take far longer.")),
    ]
    if sensor:
        rows.append((_("How it knows"), how_it_senses(sensor).reason))
    _draw_words(canvas, left, _("The Tower of Hanoi"), _("How many moves does a tower of lids need?"), rows)
    formula, chart = chart.cut_top(46, 4)
    canvas.text(_("n lids need 2ⁿ − 1 moves"), formula, theme.TITLE, theme.GOLD, bold=True, align="centre")
    draw_growth_chart(canvas, chart, 10)


def _draw_words(canvas: Canvas, box: Box, byline: str, question: str, rows: list[tuple[str, str]]) -> None:
    """Draw a title and headed paragraphs, each with room in proportion to its length."""
    caption, box = box.cut_top(22, 0)
    title, box = box.cut_top(76, 2)
    canvas.text(byline, caption, theme.SMALL + 1, theme.GOLD, bold=True)
    canvas.text(question, title, theme.HEADING, bold=True, valign="top")
    line = box.h / max(LINES, sum(_lines(words) for _heading, words in rows))
    for heading, words in rows:
        row, box = box.cut_top(line * _lines(words), 0)
        head, body = row.cut_top(18, 0)
        canvas.text(heading, head, theme.SMALL - 3, theme.MUTED, bold=True)
        canvas.text(words, body, theme.SMALL, valign="top")


def _lines(words: str) -> int:
    """How many lines a paragraph takes, with its heading."""
    return 1 + ceil(len(words) / LETTERS_A_LINE)
