"""Other ways to play: the challenges, and below them the student's own tools."""

from functools import partial
from random import randrange

from exhibit.game.plan import Plan
from exhibit.game.variants import CHALLENGES, Variant
from exhibit.kiosk.drawing import icons
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import GOLD
from exhibit.kiosk.drawing.widgets import Item, menu
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.challenge import draw_challenge
from exhibit.kiosk.live import Live
from exhibit.kiosk.screen import Navigator, Route, Screen
from exhibit.kiosk.setups import Setups
from exhibit.kiosk.voice import lines, news
from exhibit.kiosk.voice.voice import Voice
from exhibit.language import N_, _

DEALS = 10**6


def start_challenge(live: Live, variant: Variant) -> None:
    live.station.choose(Plan(variant.id, deal=randrange(DEALS)))
    if live.snapshot.simulated:  # nobody can carry a simulated tower back to A
        live.station.restack(live.view.lids or live.snapshot.simulated_lids)


class MenuScreen(Screen):
    title = N_("More ways to play")

    def __init__(self, nav: Navigator, live: Live, setups: Setups, voice: Voice, language: str) -> None:
        super().__init__(nav)
        self._live, self._setups, self._voice = live, setups, voice
        self._can_speak = voice.knows(language) and not setups.settings.mute and not setups.hand_timed

    def draw(self, canvas: Canvas, box: Box) -> None:
        challenges = [] if self._setups.hand_timed else [self._challenge(variant) for variant in CHALLENGES]
        if challenges:
            top, box = box.cut_top(box.h * 0.54)
            menu(canvas, top, challenges, columns=len(challenges))
        tools = self._tools()
        menu(canvas, box, tools, columns=len(tools), first_key=len(challenges) + 1)

    def _challenge(self, variant: Variant) -> Item:
        picture = partial(draw_challenge, variant=variant)
        return Item(_(variant.name), _(variant.description), partial(self._choose, variant), picture)

    def _tools(self) -> list[Item]:
        go, setups = self.nav.go, self._setups
        tools = []
        if self._can_speak:
            blurb = _("Stop saying where the lids are") if self._voice.describing else _("Hear where the lids are")
            tools.append(Item(_("Play by ear"), blurb, self._toggle_describing, _draw_speaker))
        tools.append(
            Item(_("My investigation"), _("Run a fair test"), partial(go, Route.INVESTIGATION), pictures.rising_bars)
        )
        if not setups.hand_timed:
            tools.append(
                Item(_("Stopwatch"), _("Time a game by hand"), partial(go, Route.STOPWATCH), pictures.stopwatch)
            )
        if setups.standing_in:
            tools.append(Item(_("Real lids"), _("Stop playing on screen"), self._use_real_lids, pictures.tower))
        elif setups.hand_timed:
            tools.append(Item(_("Play on screen"), _("Lights, hints and challenges"), self._stand_in, pictures.guided))
        elif self._live.snapshot.simulated:
            tools.append(Item(_("Real lids"), _("With or without sensors"), partial(go, Route.SETUP), pictures.tower))
        return tools

    def _choose(self, variant: Variant) -> None:
        start_challenge(self._live, variant)
        self.nav.home()

    def _toggle_describing(self) -> None:
        voice, view = self._voice, self._live.view
        voice.describing = not voice.describing
        introduction = [lines.plain("pegs"), *news.position(view), *news.rules(view)]
        voice.say(introduction if voice.describing else [])
        self.nav.home()

    def _use_real_lids(self) -> None:
        self._setups.use_usual_board()
        self.nav.home()

    def _stand_in(self) -> None:
        self._setups.stand_in()
        self.nav.home()


def _draw_speaker(canvas: Canvas, box: Box) -> None:
    canvas.art(Box.around(box.centre, box.h * 0.8, box.h * 0.8), icons.speaker, GOLD, True)
