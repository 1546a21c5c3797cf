"""A run of trials: who is playing, the one thing they change, and whether the coach may help."""

from collections.abc import Callable, Sequence
from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.screens.text_entry import TextEntryScreen
from exhibit.kiosk.theme import BODY, GOLD, HEADING, MUTED, PAPER, SMALL
from exhibit.kiosk.widgets import Item, button, choice, menu, panel
from exhibit.logbook import entries
from exhibit.logbook.entries import key_of
from exhibit.logbook.store import Trial, Variable
from exhibit.station.snapshot import VISITOR, Player

from .comparison import MOST_CONDITIONS, ComparisonScreen
from .parts import draw_name

IDEAS = (
    Variable("Hand", ("Left hand", "Right hand")),
    Variable("First-move tip", ("With the tip", "Without the tip")),
    Variable("Talking", ("In silence", "While talking")),
)
MOST_OFFERED = 5


class TrialsScreen(Screen):
    title = "My trials"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._variable = kiosk.logbook.variable()

    @property
    def _player(self) -> Player:
        return self.kiosk.snapshot.player

    def resume(self) -> None:
        self._variable = self.kiosk.logbook.variable()

    def draw(self, canvas: Canvas, box: Box) -> None:
        foot, box = box.cut_bottom(52)
        top, rest = box.cut_top(132)
        coach, who = top.cut_right(230)
        self._draw_who(canvas, _step(canvas, who, "Who is playing?"))
        options = {True: "On", False: "Off"}
        choice(canvas, _step(canvas, coach, "Coach").cut_bottom(52)[0], options, self.kiosk.coaching, self._coach)
        self._draw_variable(canvas, _step(canvas, rest, "Change one thing"))
        compare, play = foot.columns(2)
        button(canvas, "Compare the results", compare, lambda: self.kiosk.swap(ComparisonScreen(self.kiosk)))
        button(canvas, "Play", play, self.kiosk.home, "return", lit=True)

    def _draw_who(self, canvas: Canvas, box: Box) -> None:
        place, words = box.cut_bottom(52)[0].cut_right(140)
        if self._player.name:
            draw_name(canvas, self._player.name, words, HEADING + 4, GOLD)
            button(canvas, "Sign out", place, partial(self.kiosk.station.set_player, VISITOR))
        else:
            canvas.text("Sign in, and every game is kept under your nickname.", words, BODY - 1, MUTED)
            ask = partial(_ask, self.kiosk, "Sign in", "A nickname, not your real name", self._sign_in)
            button(canvas, "Sign in", place, ask)

    def _draw_variable(self, canvas: Canvas, box: Box) -> None:
        choose = self.kiosk.opener(partial(VariableScreen, chosen=self._adopt))
        if not (variable := self._variable):
            place, words = box.cut_right(140)
            canvas.text("Left hand or right? With the tip or without?\nTry both ways, and compare.", words, BODY, MUTED)
            button(canvas, "Choose", Box.around(place.centre, 140, 52), choose)
            return
        row, top = box.cut_bottom(54, 10)
        change, top = top.cut_right(140, 6)
        add, words = top.cut_right(140)
        name, prompt = words.cut_top(words.h - 22, 0)
        draw_name(canvas, variable.name, name, HEADING, GOLD)
        canvas.text("Which way will you play next?", prompt, SMALL, MUTED)
        if len(variable.conditions) < MOST_CONDITIONS:
            more = partial(
                _ask, self.kiosk, "Add a way", "Another way to do it", partial(self._add_condition, variable)
            )
            button(canvas, "Add a way", add.cut_top(46)[0], more)
        button(canvas, "Change", change.cut_top(46)[0], choose)
        ways = variable.conditions[:MOST_CONDITIONS]
        width = row.w / (len(ways) + 1) - 20
        options: dict[Trial | None, str] = {Trial(variable.name, way): legible(way, width) for way in ways}
        choice(canvas, row, {**options, None: "Not a trial"}, self._player.trial, self._tag)

    def _sign_in(self, name: str) -> None:
        self.kiosk.station.set_player(self._player._replace(name=name))

    def _coach(self, coached: bool) -> None:
        self.kiosk.station.set_player(self._player._replace(coached=coached))
        if coached and not self.kiosk.settings.coach:
            self.kiosk.say("The coach is switched off in the settings file.")

    def _tag(self, trial: Trial | None) -> None:
        self.kiosk.station.set_player(self._player._replace(trial=trial))

    def _add_condition(self, variable: Variable, condition: str) -> None:
        self._adopt(Variable(variable.name, (*variable.conditions, condition)))

    def _adopt(self, variable: Variable) -> None:
        if self._player.trial and key_of(self._player.trial.variable) != key_of(variable.name):
            self._tag(None)
        self.kiosk.in_background(partial(self.kiosk.logbook.choose_variable, *variable), lambda _: self.resume())


class VariableScreen(Screen):
    """Offers earlier variables, then some ideas. Closes, then calls `chosen`."""

    title = "What will you change?"

    def __init__(self, kiosk: Kiosk, chosen: Callable[[Variable], object]) -> None:
        super().__init__(kiosk)
        self._chosen = chosen
        earlier = kiosk.logbook.read(entries.variables, MOST_OFFERED)
        unused = [idea for idea in IDEAS if all(key_of(idea.name) != key_of(each.name) for each in earlier)]
        self._offered = [*earlier, *unused][:MOST_OFFERED]

    def draw(self, canvas: Canvas, box: Box) -> None:
        items = [
            Item(
                legible(name, 200), " or ".join(legible(way, 130) for way in ways[:2]), partial(self._pick, name, *ways)
            )
            for name, ways in self._offered
        ]
        menu(canvas, box, [*items, Item("My own idea", "Name it yourself", partial(self._go_on, ()))])

    def _go_on(self, answers: Sequence[str]) -> None:
        """Ask for whichever of the name and two conditions is still missing."""
        questions = (
            ("What will you change?", "Such as Music"),
            ("One way to do it", "Such as With music"),
            ("The other way", "Such as No music"),
        )
        _ask(self.kiosk, *questions[len(answers)], partial(self._pick, *answers))

    def _pick(self, name: str, *conditions: str) -> None:
        if len(conditions) < 2:
            self._go_on((name, *conditions))
        else:
            self.kiosk.back()
            self._chosen(Variable(name, conditions))


def _ask(kiosk: Kiosk, title: str, prompt: str, done: Callable[[str], object]) -> None:
    kiosk.open(TextEntryScreen(kiosk, title, prompt, done))


def _step(canvas: Canvas, box: Box, title: str) -> Box:
    head, rest = panel(canvas, box).cut_top(32, 6)
    canvas.text(title, head, HEADING - 2, PAPER, bold=True)
    return rest.cut_bottom(4, 0)[1]
