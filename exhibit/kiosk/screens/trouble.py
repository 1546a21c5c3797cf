"""The home screen while the lids can't be followed. The show goes on."""

from functools import partial

from exhibit.config import Setup
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.screen import DEFAULT_SIMULATION, Kiosk
from exhibit.kiosk.theme import BODY, GOLD, PAPER
from exhibit.kiosk.widgets import Action, button, headline, panel

from . import routes


def draw_trouble(canvas: Canvas, box: Box, kiosk: Kiosk, problem: str) -> None:
    top, box = box.cut_top(76, 4)
    title = "My set-up needs mending" if kiosk.setup.problem else "I can't feel the lids just now"
    headline(canvas, top, title, "You can still play, learn and hold a viva.", GOLD)
    offers, box = box.cut_bottom(84)
    buttons: list[tuple[str, Action, str]] = [
        ("Use the stopwatch", partial(routes.open_stopwatch, kiosk), "w"),
        ("Play on screen", partial(_play_on_screen, kiosk), "p"),
    ]
    if kiosk.setup.problem:
        if kiosk.last_good:
            buttons.append(("Use the last good set-up", partial(_restore, kiosk, kiosk.last_good), "g"))
        buttons.append(("Set up the board", partial(routes.open_setup, kiosk), "u"))
    for index, (place, (label, action, key)) in enumerate(zip(offers.columns(len(buttons)), buttons, strict=True)):
        button(canvas, label, place, action, key, lit=index == (2 if kiosk.setup.problem else 0), size=BODY + 3)
    picture, room = panel(canvas, box).cut_left(220, 24)
    pictures.tower(canvas, picture)
    canvas.text(problem, room, BODY + 3, PAPER)


def _restore(kiosk: Kiosk, setup: Setup) -> None:
    kiosk.adopt(setup)
    kiosk.use_usual_board()


def _play_on_screen(kiosk: Kiosk) -> None:
    kiosk.standing_in = True
    kiosk.station.simulate(kiosk.settings, *DEFAULT_SIMULATION)
