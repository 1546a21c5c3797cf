"""A step that puts lids on a peg, seen together with the lifts that it completes."""

from exhibit.game.attempt import TimedMove
from exhibit.game.pegs import put_back
from exhibit.game.play import Play
from exhibit.game.repair import put_down
from exhibit.puzzle.positions import all_in_order
from exhibit.tracking.history import Stack, Step

READING_SECONDS = 1.5  # a landing sooner than this after a second lift is two-handed play, not obedience


class Placement:
    def __init__(self, before: Play, step: Step) -> None:
        assert step.peg is not None
        self.peg, self.pile, self.happened = step.peg, step.pile, step.happened
        self.lifts = tuple(held for lid in step.pile for held in before.held if held.lid == lid)
        self.was_in_order = all_in_order(put_back(before.stacks, self.lifts))
        self.was_asked_for = _was_asked_for(before, step)
        self._stack, self._began = step.stacks[step.peg], before.began or 0.0

    @property
    def is_put_back(self) -> bool:
        """Each lid lies just as it did before it was lifted."""
        as_before = [held for held in self.lifts if held.source == self.peg and held.under == self._under(held.lid)]
        return len(as_before) == len(self.pile)

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        """One for each lid that has changed pegs."""
        landed = self._time(self.happened)
        moved = (held for held in self.lifts if held.source != self.peg)
        return tuple(TimedMove(held.lid, held.source, self.peg, self._time(held.lifted), landed) for held in moved)

    def _under(self, lid: int) -> Stack:
        return self._stack[: self._stack.index(lid)]

    def _time(self, moment: float) -> float:
        """On the attempt's clock."""
        return round(max(moment - self._began, 0), 3)


def _was_asked_for(before: Play, step: Step) -> bool:
    """The player has had time to read how to empty their hands, and has done just that."""
    if not before.off_pegs or step.happened - before.off_pegs[-1].lifted < READING_SECONDS:
        return False
    asked = put_down(before)
    return (asked.pile, asked.peg) == (tuple(map(before.number, step.pile)), step.peg)
