"""Finishing a game, for the tests of the visitor's screens."""

from unittest.mock import patch

import pygame

from exhibit.kiosk.drawing import Canvas
from exhibit.puzzle import solve


def choose(show, picture):
    """From a result, such as choose(show, "Red Fox")."""
    show.press("n")
    show.tap(picture.split()[1], picture)


def win(show, picture="", pause=0):
    """A shortest game, with a pause after its first move."""
    if pause:
        show.play([next(solve(show.view.lids, show.view.start_peg, show.view.goal_peg))])
        show.wait(pause)
    show.solve()
    if picture:
        choose(show, picture)


def painted(show):
    """Each small picture in the next frame, with its box."""
    show.shell.canvas._parts.clear()  # or a part would be reused, and its pictures not asked for
    with patch.object(Canvas, "art", autospec=True, side_effect=Canvas.art) as art:
        show.shell.frame(show.now, [pygame.Event(pygame.WINDOWEXPOSED)])
    return [(call.args[2], call.args[1]) for call in art.call_args_list]
