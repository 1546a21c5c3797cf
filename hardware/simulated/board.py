"""A board to play on, with the real drivers plugged into it."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from hardware.rig import Rig, open_rig
from hardware.sensor import Reading, Values
from hardware.signals import Lights
from hardware.simulated.bridge import Bridge
from hardware.simulated.chips import Header
from hardware.simulated.faults import Fault
from hardware.simulated.hands import Gesture, Hands, Stack, Stacks
from hardware.simulated.physics import FsrPhysics, LoadCellPhysics, Physics, ReedPhysics
from hardware.wiring import Wiring

PHYSICS: dict[str, type[Physics]] = {"loadcell": LoadCellPhysics, "fsr": FsrPhysics, "reed": ReedPhysics}
LIDS = range(1, 7)
PEGS = (0, 1, 2)
EMPTY: Stacks = ((), (), ())
CONTACT = 0.08
SECOND_THOUGHTS = 0.15
"""The wait before touching the same peg again. Any quicker, and the two gestures look like one fumble."""

LONG_LOOK = 0.6
"""How long a new tower, or empty pegs, are left to be seen."""

LONGEST_BACKLOG = 4.0
"""Of a longer jump in time, the bridge's readings are kept only for this many seconds."""


def _tower(lids: int) -> Stacks:
    return tuple(range(lids, 0, -1)), (), ()


def _with(stacks: Stacks, peg: int, stack: Stack) -> Stacks:
    return (*stacks[:peg], stack, *stacks[peg + 1 :])


class SimulatedBoard:
    """Gestures queue up and play out as `advance` is called. An impossible one is ignored."""

    def __init__(self, kind: str, wiring: Wiring | None = None, lids: int = 3, seed: int = 0) -> None:
        self.stacks = _tower(lids)
        """The lids on each peg, bottom to top, once the queued gestures are done."""
        self.hand: Stack = ()
        """The lids in hand by then, in the order in which they will land."""

        self._kind, self._seed = kind, seed
        self._wiring = replace(wiring or Wiring(), serial_port="auto")
        self._random = Random(seed)
        self._physics = PHYSICS[kind](seed)
        self._header = Header(kind, self._wiring)
        self._bridge = Bridge(seed) if kind == "loadcell" else None
        self._hands = Hands(self.stacks)
        self._pause(LONG_LOOK)
        self._switched_on: float | None = None
        self._age = 0.0
        self._values: Values = (0, 0, 0)
        self._fault: Fault | None = None
        self._faulty_peg = 0

    def open_rig(self) -> Rig:
        return open_rig(self._kind, self._wiring, self._header, self._bridge)

    def outputs(self) -> tuple[Lights, Lights, float | None]:
        """The red LEDs, the green LEDs and the buzzer's tone, as read back from the pins."""
        return self._header.outputs()

    @property
    def busy(self) -> bool:
        return bool(self._hands.queue)

    def advance(self, now: float) -> None:
        """Let time pass until `now`. Call it before each poll."""
        if self._switched_on is None:
            self._switched_on = now
        age = now - self._switched_on
        if self._bridge is None:
            self._header.values = self._sample(age)
            return
        interval = 1 / self._physics.rate
        self._age = max(self._age, age - LONGEST_BACKLOG)
        while (due := self._age + interval) <= age:
            self._bridge.send(due, self._sample(due))

    def lift(self, peg: int, count: int = 1) -> None:
        if peg in PEGS and 0 < count <= len(stack := self.stacks[peg]):
            self.hand += stack[-count:]
            self._change(peg, stack[:-count])

    def place(self, peg: int, count: int = 1) -> None:
        if peg in PEGS and 0 < count <= len(self.hand):
            landing, self.hand = self.hand[:count], self.hand[count:]
            below = self.stacks[peg]
            self._change(peg, below + landing)
            if below and landing[0] > below[-1]:
                self._pause(self._physics.disbelief)

    def tap(self, peg: int) -> None:
        (self.place if self.hand else self.lift)(peg)

    def put(self, lid: int, peg: int) -> None:
        """Take a lid from the table and put it on a peg."""
        if peg in PEGS and lid in LIDS and all(lid not in stack for stack in (*self.stacks, self.hand)):
            self._change(peg, (*self.stacks[peg], lid))

    def clear(self, peg: int) -> None:
        """Take a peg's lids off together, and leave them on the table."""
        if peg in PEGS:
            self._change(peg, ())

    def restack(self, lids: int) -> None:
        """Clear every peg and the hand, then stand a tower on A."""
        if lids == 0 or lids in LIDS:
            self.hand = ()
            for peg in PEGS:
                self.clear(peg)
            self._pause(LONG_LOOK)
            self._change(0, _tower(lids)[0])
            self._pause(LONG_LOOK)

    def bump(self) -> None:
        """Knock the table."""
        force = self._random.uniform(5, 25)
        self._hands.queue.append(Gesture(self.stacks, PEGS, force, 0.25, self._physics.rest, shakes=True))

    def lean(self, peg: int) -> None:
        """Rest a finger on a peg for a second."""
        if peg in PEGS:
            self._hands.queue.append(Gesture(self.stacks, (peg,), self._random.uniform(40, 120), 1, self._physics.rest))

    def set_fault(self, fault: Fault | None, peg: int = 0) -> None:
        """Replace the present fault, at once."""
        self._fault, self._faulty_peg = fault, peg
        if self._bridge:
            self._bridge.set_fault(fault)

    def calibration_readings(self) -> Iterator[Reading]:
        """Empty pegs; then on each peg in turn, lids 6 to 1 go on about 2 s apart, and the tower is lifted off."""
        physics, hands = PHYSICS[self._kind](self._seed), Hands(EMPTY)
        hands.queue.append(Gesture(EMPTY, (), 0, 0, 3))
        for peg in PEGS:
            for height in (*LIDS, 0):
                stacks = _with(EMPTY, peg, _tower(len(LIDS))[0][:height])
                hands.queue.append(Gesture(stacks, (peg,), 20, 0.2, 1.8))
        age, interval = 0.0, 1 / physics.rate
        while hands.queue:
            age += interval
            hands.move(interval)
            a, b, c = physics.read(hands, age)
            yield age, (a, b, c)

    def _change(self, peg: int, stack: Stack) -> None:
        if stack == self.stacks[peg]:
            return
        queue = self._hands.queue
        if queue and peg in queue[-1].pegs:
            self._pause(SECOND_THOUGHTS)
        self.stacks = _with(self.stacks, peg, stack)
        queue.append(Gesture(self.stacks, (peg,), self._random.uniform(5, 40), CONTACT, self._physics.rest))

    def _pause(self, seconds: float) -> None:
        self._hands.queue.append(Gesture(self.stacks, (), 0, 0, seconds))

    def _sample(self, age: float) -> Values:
        self._hands.move(age - self._age)
        self._age = age
        counts = self._physics.read(self._hands, age)
        a, b, c = self._spoil(list(counts)) if self._fault else counts
        self._values = a, b, c
        return self._values

    def _spoil(self, counts: list[int | None]) -> list[int | None]:
        peg = self._faulty_peg
        match self._fault:
            case Fault.STUCK:
                counts[peg] = self._values[peg]
            case Fault.SATURATED:
                counts[peg] = self._physics.full_scale
            case Fault.DEAD:
                counts[peg] = None if self._bridge else 0
            case Fault.UNPLUGGED:
                return [0, 0, 0]
            case Fault.GARBAGE:
                return [self._random.randint(0, self._physics.full_scale) for _ in PEGS]
        return counts
