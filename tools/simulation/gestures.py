"""What a visitor can do to real lids, but not to those on screen."""

from collections.abc import Iterator

from hardware.sensor import Reading
from hardware.simulated.board import NEW_TOWER_SECONDS, PEGS, SimulatedBoard, tower
from hardware.simulated.physics import Stack
from tools.simulation.physics import Bump, Hover


class PlayableBoard(SimulatedBoard):
    """The exhibit's own simulated board, with every gesture. It adds no state."""

    def readings(self) -> Iterator[Reading]:
        """Play out the queued gestures with no chips or drivers, which is far quicker than `advance`."""
        interval = 1 / self._physics.rate
        while self.busy:
            values = self._sample(self.age + interval, interval)
            yield self.age, values

    @property
    def table(self) -> Stack:
        """The lids that are on no peg and in no hand, largest first."""
        return tuple(lid for lid in tower(self.owned) if all(lid not in held for held in (*self.stacks, self.hand)))

    def swap_hands(self) -> None:
        """Make the lid that was lifted last the next to land."""
        self.hand = self.hand[-1:] + self.hand[:-1]

    def set_down(self) -> None:
        """Leave whatever is in hand on the table."""
        self.hand = ()

    def take(self, peg: int, count: int = 1) -> None:
        """Take lids off together, and leave them on the table."""
        if peg in PEGS and 0 < count <= len(self.stacks[peg]):
            self._change(peg, self.stacks[peg][:-count])

    def clear(self, peg: int) -> None:
        if peg in PEGS:
            self.take(peg, len(self.stacks[peg]))

    def put(self, lid: int, peg: int) -> None:
        """Take a lid from the table, and put it on top of a peg's lids."""
        if peg in PEGS and lid in self.table:
            self._change(peg, (*self.stacks[peg], lid))

    def put_under(self, lid: int, peg: int) -> None:
        """Lift a peg's lids together, put a lid from the table there, and put them back on it."""
        if peg in PEGS and lid in self.table:
            above = self.stacks[peg]
            self.clear(peg)
            self.put(lid, peg)
            self._change(peg, (lid, *above))

    def carry(self, source: int, target: int) -> None:
        """Move all of a peg's lids at once."""
        if source in PEGS and target in PEGS:
            carried = self.stacks[source]
            self.clear(source)
            self._change(target, self.stacks[target] + carried)

    def restack(self, lids: int, peg: int = 0) -> None:
        """Clear every peg and the hand, then stand a whole tower on one peg."""
        if 0 <= lids <= self.owned and peg in PEGS:
            self.set_down()
            for each in PEGS:
                self.clear(each)
            self.pause(NEW_TOWER_SECONDS)
            self._change(peg, tower(lids))
            self.pause(NEW_TOWER_SECONDS)

    def bump(self) -> None:
        """Knock the table."""
        force = self._random.uniform(5, 25)
        self._hands.queue.append(Bump(self.stacks, PEGS, force, 0.25, self.pace.rest))

    def hover(self, peg: int, seconds: float) -> None:
        """Hold the lid in hand half way down a peg, where it rubs."""
        self._hands.queue.append(Hover(self.stacks, (peg,), self._random.uniform(0, 2), seconds, 0))
