"""Go further: the map, the fourth peg and the challenges."""

from functools import partial
from random import randrange

from exhibit.game.plan import Plan
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.pascal import draw_pascal
from exhibit.kiosk.screen import Screen
from exhibit.kiosk.theme import GOLD, TITLE
from exhibit.kiosk.widgets import RULE_NAMES, Item, headline, menu
from exhibit.puzzle import Rule, distance
from exhibit.puzzle.patterns import MEAN_DISTANCE_LIMIT
from exhibit.words import counted

from .fourth_peg import FourthPegLesson
from .the_map import DistancesLesson, MapLesson, PascalLesson

CHALLENGES = {
    Rule.CLOCKWISE: ("Only A → B → C → A", pictures.clockwise),
    Rule.NEIGHBOURS: ("Only to the peg next door", pictures.neighbours),
    Rule.SCRAMBLE: ("From one picture to another", pictures.scrambled),
}


class FurtherMenu(Screen):
    title = "Go further"

    def draw(self, canvas: Canvas, box: Box) -> None:
        opens = self.kiosk.opener
        items = [
            Item("The map", "Every position in one picture", opens(MapLesson), pictures.triangle),
            Item("Pascal's triangle", "The map turns up again", opens(PascalLesson), partial(draw_pascal, lids=4)),
            Item("Average distance", "A very strange fraction", opens(DistancesLesson), _draw_fraction),
            Item("A fourth peg", "How much does it save?", opens(FourthPegLesson), pictures.four_pegs),
            Item("Challenges", "New rules for the real lids", opens(ChallengesMenu), pictures.scrambled),
        ]
        menu(canvas, box, items)


def _draw_fraction(canvas: Canvas, box: Box) -> None:
    canvas.text(str(MEAN_DISTANCE_LIMIT), box, TITLE + 6, GOLD, bold=True, align="centre")


class ChallengesMenu(Screen):
    title = "Challenges"

    def draw(self, canvas: Canvas, box: Box) -> None:
        lids = self.kiosk.snapshot.view.lids or 3
        top, box = box.cut_top(72, 4)
        headline(canvas, top, "Pick a new rule", f"It lasts for one game. The targets are for {counted(lids, 'lid')}.")
        items = []
        for rule, (blurb, picture) in CHALLENGES.items():
            target = counted(distance(*Plan(rule).ends(lids), rule), "move")
            items.append(Item(RULE_NAMES[rule], f"{blurb}\nTarget: {target}", partial(self._choose, rule), picture))
        menu(canvas, box, items)

    def _choose(self, rule: Rule) -> None:
        self.kiosk.station.choose(Plan(rule, deal=randrange(10**6)))
        self.kiosk.home()
