"""Other ways to play."""

from functools import partial

from exhibit.game.plan import Plan
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.screen import Screen
from exhibit.kiosk.widgets import Item, menu

from . import routes


class MenuScreen(Screen):
    title = "Menu"

    def draw(self, canvas: Canvas, box: Box) -> None:
        kiosk = self.kiosk
        items = [
            Item("Guide me", "Lights lead a perfect game", self._guide, pictures.guided),
            Item(
                "Go further",
                "Maps, pegs and challenges",
                partial(routes.open_further, kiosk),
                pictures.triangle,
            ),
            Item(
                "My trials", "Sign in, and change one thing", partial(routes.open_trials, kiosk), pictures.rising_bars
            ),
            Item("Stopwatch", "Time a game by hand", partial(routes.open_stopwatch, kiosk), pictures.stopwatch),
        ]
        if kiosk.standing_in:
            items.append(Item("Use the real lids", "Stop playing on screen", self._use_real_lids, pictures.tower))
        elif kiosk.snapshot.simulated:
            items.append(
                Item(
                    "Connect a real board",
                    "Choose sensors, and calibrate",
                    partial(routes.open_setup, kiosk),
                    pictures.tower,
                )
            )
        menu(canvas, box, items)

    def _guide(self) -> None:
        self.kiosk.station.choose(Plan(guided=True))
        self.kiosk.home()

    def _use_real_lids(self) -> None:
        self.kiosk.use_usual_board()
        self.kiosk.home()
