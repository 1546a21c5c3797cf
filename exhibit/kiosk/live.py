"""The board, as the screens see it."""

from enum import Enum
from functools import partial
from random import randrange
from typing import TYPE_CHECKING

from exhibit.config import STOPWATCH
from exhibit.game import Plan, Source, View
from exhibit.language import N_
from exhibit.puzzle.variants import Variant
from exhibit.station.snapshot import Snapshot
from exhibit.station.station import Station

if TYPE_CHECKING:
    from hardware.simulated.board import SimulatedBoard

DEALS = 10**6


class Touch(Enum):
    """What tapping a simulated peg does."""

    ONE_HAND = N_("One hand")
    BOTH_HANDS = N_("Both hands")
    PRESS = N_("Press a peg")


class Live:
    """The screens' handle on the board: `snapshot` is fixed for a whole frame, and `station` queues commands."""

    def __init__(self, station: Station) -> None:
        self.station = station
        self.snapshot = Snapshot()
        self.dragging_over: int | None = None  # the peg that a simulated lid has been dragged to
        self.touch = Touch.ONE_HAND

    def follow(self, snapshot: Snapshot) -> None:
        if self.view.held and not snapshot.view.held:
            self.dragging_over = None
        self.snapshot = snapshot

    @property
    def view(self) -> View:
        return self.snapshot.view

    @property
    def source(self) -> Source:
        """How games are being timed."""
        if self.snapshot.simulated:
            return Source.SIMULATED
        return Source.MANUAL if self.snapshot.sensor == STOPWATCH else Source.SENSED

    @property
    def may_rank(self) -> bool:
        """Whether nothing has yet kept the game on the board from being ranked."""
        view = self.view
        return not (view.scattered or view.played_on or view.hinted or view.plan.guided)

    def start_challenge(self, variant: Variant) -> None:
        self.station.choose(Plan(variant.id, deal=randrange(DEALS)))
        if self.snapshot.simulated:  # nobody can carry a simulated tower back to A
            self.station.restack(self.view.lids or self.snapshot.simulated_lids)

    def tap_peg(self, peg: int) -> None:
        """On the simulated board, lift a lid, put it down, or play the trick that `touch` names."""
        self.dragging_over = None
        self.station.gesture(partial(_touch, self.touch, peg))

    def drop_on(self, peg: int) -> None:
        """On the simulated board, put down the lid in hand, if there is one."""
        self.dragging_over = peg
        self.station.gesture(lambda board: board.place(peg))


def _touch(touch: Touch, peg: int, board: "SimulatedBoard") -> None:
    if touch is Touch.PRESS:
        board.lean(peg)
    elif touch is Touch.BOTH_HANDS and board.stacks[peg] and not board.hand:
        board.lift(peg)
        board.lift(next((other for other in (peg, 0, 1, 2) if board.stacks[other]), peg))
    else:
        board.tap(peg)
