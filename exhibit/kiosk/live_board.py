"""The board as it stands now, with its lamps and any hint or repair."""

from functools import partial

from exhibit.game.view import View
from exhibit.puzzle import PEG_NAMES, A

from .board_picture import BoardPicture
from .box import Box
from .canvas import Canvas
from .screen import Kiosk
from .theme import GOLD, GREEN, SKY, Colour


def tap_peg(kiosk: Kiosk, peg: int) -> None:
    kiosk.station.gesture(lambda board: board.tap(peg))


def restack(kiosk: Kiosk, lids: int) -> None:
    kiosk.station.gesture(lambda board: board.restack(lids))


def draw_live_board(canvas: Canvas, box: Box, kiosk: Kiosk, picture: BoardPicture, goal: int | None = None) -> None:
    """On the simulated board its pegs can be tapped."""
    snapshot, view = kiosk.snapshot, kiosk.snapshot.view
    guided = view.repair or view.hint
    picture.draw(
        canvas,
        box,
        view.stacks,
        view.lids if any(view.stacks) or view.held else 3,
        view.held[-2:],
        snapshot.cue,
        None if guided else goal,
    )
    if (repair := view.repair) and repair.home is not None:
        _show_move(canvas, picture, view, repair.lids, repair.peg, repair.home, GREEN)
    elif hint := view.hint:
        _show_move(canvas, picture, view, (hint.lid,), hint.source, hint.target, GOLD)
    if snapshot.simulated:
        for peg in range(3):
            canvas.target(f"Peg {PEG_NAMES[peg]}", picture.column(peg), partial(tap_peg, kiosk, peg))


def _show_move(
    canvas: Canvas,
    picture: BoardPicture,
    view: View,
    lids: tuple[int, ...],
    source: int,
    target: int,
    colour: Colour,
) -> None:
    if source != target:
        for level, lid in enumerate(lids, start=len(view.stacks[target])):
            picture.ghost(canvas, lid, target, level, colour)
        if not view.held:
            picture.arrow(canvas, source, target, colour)


def draw_rebuilding(canvas: Canvas, picture: BoardPicture, view: View, suggested: int) -> None:
    """Outline the lids that A still needs, with an arrow from the largest of them."""
    lids = view.lids if any(view.stacks) else suggested
    wanted = tuple(range(lids, 0, -1))
    if view.stacks[A] == wanted[: len(view.stacks[A])]:
        missing = wanted[len(view.stacks[A]) :]
        source = next((peg for peg, stack in enumerate(view.stacks) if set(missing[:1]) & set(stack)), A)
        _show_move(canvas, picture, view, missing, source, A, SKY)
