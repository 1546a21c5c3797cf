"""A board's lids, and what a player can do with them."""

from random import Random

from hardware.simulated.hands import NO_GRIP, Gesture, Grip, Hands, Pace, Stack, Stacks

PEGS = (0, 1, 2)
EMPTY: Stacks = ((), (), ())

SAME_PEG_SECONDS = 0.15
"""The wait before touching the same peg again. Any quicker, and the two gestures look like one fumble."""

NEW_TOWER_SECONDS = 0.6
"""How long a new tower, or empty pegs, are left to be seen."""


def tower(lids: int) -> Stack:
    return tuple(range(lids, 0, -1))


def with_stack(stacks: Stacks, peg: int, stack: Stack) -> Stacks:
    return (*stacks[:peg], stack, *stacks[peg + 1 :])


class Lids:
    """Gestures queue up, and play out as time passes. An impossible one is ignored."""

    def __init__(self, stacks: Stacks, owned: int, pace: Pace, foul_rest: float, seed: int) -> None:
        self.owned = owned
        """How many lids the board has, numbered from 1, the smallest."""

        self.stacks = stacks
        """The lids on each peg, bottom to top, once the queued gestures are done."""

        self.hand: Stack = ()
        """The lids in hand by then, in the order in which they will land."""

        self.pace = pace
        """The pace of gestures from now on. It starts as the quickest that this sensor follows with ease."""

        self._foul_rest = foul_rest
        self._random = Random(seed)
        self._hands = Hands(stacks)

    @property
    def table(self) -> Stack:
        """The lids that are on no peg and in no hand, largest first."""
        return tuple(lid for lid in tower(self.owned) if all(lid not in held for held in (*self.stacks, self.hand)))

    @property
    def busy(self) -> bool:
        return bool(self._hands.queue)

    def pause(self, seconds: float) -> None:
        self._hands.queue.append(Gesture(self.stacks, (), 0, 0, seconds))

    def lift(self, peg: int, count: int = 1) -> None:
        """Take lids off together. A second lift before they land is the other hand."""
        if peg in PEGS and 0 < count <= len(stack := self.stacks[peg]):
            self.hand += stack[-count:]
            self._change(peg, stack[:-count])

    def place(self, peg: int, count: int = 1) -> None:
        """Land the lids that have been in hand longest."""
        if peg in PEGS and 0 < count <= len(self.hand):
            landing, self.hand = self.hand[:count], self.hand[count:]
            below = self.stacks[peg]
            self._change(peg, below + landing)
            if below and landing[0] > below[-1]:
                self.pause(self._foul_rest)

    def tap(self, peg: int) -> None:
        (self.place if self.hand else self.lift)(peg)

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
        self._hands.queue.append(Gesture(self.stacks, PEGS, force, 0.25, self.pace.rest, shakes=True))

    def lean(self, peg: int) -> None:
        """Rest a finger on a peg for a second."""
        if peg in PEGS:
            self._hands.queue.append(Gesture(self.stacks, (peg,), self._random.uniform(40, 120), 1, self.pace.rest))

    def hold(self, grip: Grip = NO_GRIP) -> None:
        """Keep the other hand on a peg, through the gestures that follow. With no grip, let go."""
        self._hands.queue.append(Gesture(self.stacks, (), 0, 0, 0, grip=grip))

    def hover(self, peg: int, seconds: float) -> None:
        """Hold the lid in hand half way down a peg, where it rubs."""
        self._hands.queue.append(Gesture(self.stacks, (peg,), self._random.uniform(0, 2), seconds, 0, hovers=True))

    def _change(self, peg: int, stack: Stack) -> None:
        if stack == self.stacks[peg]:
            return
        queue = self._hands.queue
        if queue and peg in queue[-1].pegs:
            self.pause(SAME_PEG_SECONDS)
        self.stacks = with_stack(self.stacks, peg, stack)
        queue.append(Gesture(self.stacks, (peg,), self._random.uniform(5, 40), *self.pace))
