"""Choosing the next round."""

from functools import partial

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.widgets import Item, menu
from exhibit.viva.bank import DATA, LIDS, MATHS, SENSORS
from exhibit.viva.question import STANDARD
from exhibit.words import counted

from .sitting import VivaPage, gather_facts, rounds

TOPICS_A_PAGE = 6
PICTURES = {
    STANDARD: pictures.halfway,
    MATHS: pictures.triangle,
    LIDS: pictures.scrambled,
    SENSORS: pictures.guided,
    DATA: pictures.rising_bars,
}


class TopicsScreen(VivaPage):
    title = "Viva: choose a topic"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._rounds = list(rounds(kiosk, gather_facts(kiosk))[0].items())

    def draw(self, canvas: Canvas, box: Box) -> None:
        items = []
        for topic, questions in self._rounds[:TOPICS_A_PAGE]:
            asked = sum(question.code in self.sitting.marks for question in questions)
            blurb = counted(len(questions), "question") + (f", {asked} asked" if asked else "")
            items.append(Item(topic, blurb, partial(self._choose, topic), PICTURES.get(topic, pictures.bits)))
        items.append(Item("New viva", "For the next judge", self._start_afresh, pictures.stopwatch))
        if len(self._rounds) > TOPICS_A_PAGE:
            items.append(Item("More topics", "", self._turn_page))
        menu(canvas, box, items, 3 if len(items) <= 6 else 4)

    def _choose(self, topic: str) -> None:
        self.sitting.start(topic)
        self.kiosk.back()

    def _start_afresh(self) -> None:
        del self.kiosk.kept["viva"]
        self.kiosk.back()

    def _turn_page(self) -> None:
        self._rounds = self._rounds[TOPICS_A_PAGE:] + self._rounds[:TOPICS_A_PAGE]
