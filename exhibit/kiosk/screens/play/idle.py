"""For a passer-by, three metres away: the pupil's title and question, a tower that solves itself, and 2ⁿ − 1."""

from functools import partial

from exhibit.game import Phase, Source
from exhibit.kiosk import Jobs, Languages, Live, Navigator, Screen
from exhibit.kiosk.drawing import Box, Canvas, button, legible, opening, theme
from exhibit.kiosk.figures.avatars import draw_avatar, name_of
from exhibit.kiosk.figures.board import Playback
from exhibit.kiosk.figures.counts import draw_bars
from exhibit.kiosk.languages import Language
from exhibit.kiosk.voice import lines
from exhibit.language import _
from exhibit.logbook import Entry, Investigation, Logbook, privacy, scores
from exhibit.puzzle import C, minimum_moves, solve, tower
from exhibit.puzzle.counts import LEGEND_DISKS, duration_in_words

from .race import score_in_words

LIDS = 4
# This runs most of the day, so it draws few frames: only while a lid glides, and fewer of those than a game does.
BEAT_SECONDS, FRAME_SECONDS = 2.8, 1 / 20
TURN_SECONDS = 7.0
MAX_QUESTION_LETTERS = 70

Message = tuple[str, str, str | None]  # a line, a smaller one, and any player's picture


class IdleScreen(Screen):
    """The attract screen. Its foot invites in each language in turn, and then gives some news in the usual one."""

    full_screen = True

    def __init__(self, nav: Navigator, live: Live, logbook: Logbook, jobs: Jobs, languages: Languages) -> None:
        super().__init__(nav)
        self._live, self._languages = live, languages
        self._playback = Playback(tower(LIDS), solve(LIDS), BEAT_SECONDS)
        self._champion: Entry | None = None
        self._is_news_turn = False
        self._pupil = self._question = ""
        jobs.run(partial(logbook.read, privacy.on_show), self._add_project, lambda why: None)
        jobs.run(partial(logbook.read, scores.champion, live.source), self._add_champion, lambda why: None)

    def update(self, now: float) -> None:
        usual = self._languages.default
        self._playback.update(now)
        turns = [usual, *self._other_languages(), usual]
        turn = int((now - self.opened) / TURN_SECONDS) % len(turns)
        self._languages.choose(turns[turn])
        self._is_news_turn = turn == len(turns) - 1

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.animate(TURN_SECONDS - (canvas.now - self.opened) % TURN_SECONDS)
        canvas.target(lines.plain("invitation").text, canvas.box, self.nav.home)
        foot, box = box.inset(0, -8).cut_bottom(80, 8)
        canvas.sky(box.bottom)
        chart, left = box.cut_right(236, 20)
        heading, stage = left.cut_top(176, 0)
        question = self._question or _("How many moves does a tower of lids need?")
        byline = self._pupil and _("A project by {name}").format(name=self._pupil)
        canvas.part(_draw_heading, heading, _("Tower of Hanoi"), question, byline)
        self._playback.draw_board(canvas, stage, C)
        canvas.part(_draw_formula, chart, _("moves for n lids"))
        self._draw_foot(canvas, foot)
        canvas.next_change = max(canvas.next_change, canvas.now + FRAME_SECONDS)

    def lids_moved(self) -> None:
        self.nav.home()

    def leave(self) -> None:
        self._languages.choose(self._languages.default)

    def _draw_foot(self, canvas: Canvas, box: Box) -> None:
        """Draw the message and the language button. Only that button switches: other taps may hit a turn by chance."""
        others, current = self._other_languages(), self._languages.current
        if others:
            offered = current if current in others else others[0]
            place, box = box.cut_right(124)
            enter = partial(self._enter_in, offered)
            button(canvas, offered.name, place.inset(0, 10), enter, "i", lit=offered == current, size=theme.HEADING)
        title, detail, picture = _news(self._champion) if self._is_news_turn else self._invitation()
        if picture is not None:
            badge, box = box.cut_left(box.h)
            draw_avatar(canvas, badge, picture)
        top, under = box.cut_top(48, 0)
        canvas.text(title, top, theme.TITLE + 6, bold=True)
        canvas.text(detail, under, theme.HEADING - 2, theme.GOLD, bold=True)

    def _other_languages(self) -> list[Language]:
        return [language for language in self._languages.offered if language != self._languages.default]

    def _enter_in(self, language: Language) -> None:
        self.nav.home()
        self._languages.choose(language)

    def _invitation(self) -> Message:
        view, language = self._live.view, self._languages.current
        if language != self._languages.default:
            how = _("Touch the gold button to play in {language}").format(language=language.name)
        elif self._live.source is not Source.SENSED or not view.sure or view.phase is Phase.IDLE:
            how = _("Touch the screen to play")
        else:
            how = _("Lift a lid to play!")
        return lines.plain("invitation").text, how, None

    def _add_project(self, project: Investigation | None) -> None:
        if project:
            pupil, question = project.words.student, opening(project.words.question, MAX_QUESTION_LETTERS)
            self._pupil, self._question = pupil and legible(pupil, 340), question and legible(question)

    def _add_champion(self, champion: Entry | None) -> None:
        self._champion = champion


def _draw_heading(canvas: Canvas, box: Box, title: str, question: str, byline: str) -> None:
    top, box = box.cut_top(80, 0)
    middle, bottom = box.cut_top(68, 0)
    canvas.text(title, top, 74, theme.GOLD, bold=True)
    canvas.text(question, middle, theme.HEADING + 2, bold=True)
    canvas.text(byline, bottom, theme.BODY + 3, theme.SKY, bold=True)


def _draw_formula(canvas: Canvas, box: Box, meaning: str) -> None:
    """2ⁿ − 1, over a bar for each size of tower, in the colour of its biggest lid."""
    formula, caption = box.cut_top(84, 0)
    canvas.text("2ⁿ − 1", formula, 70, bold=True)
    canvas.text(meaning, caption._replace(w=180, h=28), theme.BODY + 2, theme.SKY, bold=True)
    draw_bars(canvas, box, 6)


def _news(champion: Entry | None) -> Message:
    """The champion or, until there is one, the legend."""
    if not champion:
        detail = _("That is {lids} lids, at one move a second.").format(lids=LEGEND_DISKS)
        return duration_in_words(minimum_moves(LEGEND_DISKS)), detail, None
    detail = _("{lids} lids: {score}").format(lids=champion.attempt.lids, score=score_in_words(champion.attempt))
    return _("Champion: {name}").format(name=name_of(champion.picture)), detail, champion.picture
