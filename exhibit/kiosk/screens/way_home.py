"""The shortest way from where the lids are, played through."""

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.playback import Playback
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import GOLD
from exhibit.kiosk.widgets import headline
from exhibit.puzzle import shortest_way
from exhibit.words import counted


class WayHomeScreen(Screen):
    title = "The shortest way"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        view = kiosk.snapshot.view
        self._playback = Playback(view.position, shortest_way(view.position, view.goal, view.plan.rule))

    def draw(self, canvas: Canvas, box: Box) -> None:
        top, box = box.cut_top(72, 0)
        controls, stage = box.cut_bottom(46)
        title = f"{counted(len(self._playback.moves), 'move')} from here"
        headline(canvas, top, title, "Watch, then move a lid to go back to your game.", GOLD)
        self._playback.draw_board(canvas, stage.inset(60, 0))
        self._playback.draw_controls(canvas, controls.inset(180, 0))
