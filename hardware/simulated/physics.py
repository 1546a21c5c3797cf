"""The physical model: a player's hands, whose gestures take time, and what each kind of sensor then reads."""

from abc import ABC, abstractmethod
from collections import deque
from math import pi, sin, sqrt
from random import Random
from typing import NamedTuple

Stack = tuple[int, ...]
Stacks = tuple[Stack, ...]
CONTACT = 0.08


class Pace(NamedTuple):
    """How quickly lids are lifted and placed, in seconds."""

    contact: float
    """How long the hand is on the peg."""

    rest: float
    """The stillness after it."""


class Gesture(NamedTuple):
    after: Stacks
    pegs: tuple[int, ...]
    """The pegs that feel it."""

    press: float
    """How hard it pushes down, in grams."""

    contact: float
    rest: float
    """Seconds of stillness after the seconds of contact."""


class Hands:
    def __init__(self, stacks: Stacks) -> None:
        self.resting = stacks
        """The lids on the pegs, leaving out the gesture under way."""

        self.touching: Gesture | None = None
        self.progress = 0.0
        """How far through its contact that gesture is, from 0 to 1."""

        self.queue: deque[Gesture] = deque()
        self._spent = 0.0

    def move(self, seconds: float) -> None:
        self._spent += seconds
        while self.queue:
            gesture = self.queue[0]
            if self._spent < gesture.contact:
                self.touching, self.progress = gesture, self._spent / gesture.contact
                return
            self.touching, self.resting = None, gesture.after
            if self._spent < gesture.contact + gesture.rest:
                return
            self._spent -= gesture.contact + gesture.rest
            self.queue.popleft()
        self._spent = 0.0


class Physics(ABC):
    rate: float
    """Readings a second."""

    pace: Pace
    """The quickest pace of gestures that this sensor follows with ease."""

    foul_rest = 0.3
    """Extra seconds of stillness before a larger lid on a smaller one can be told from a finger."""

    def __init__(self, seed: int) -> None:
        """One seed always builds the same board."""
        self._random = Random(seed)

    @abstractmethod
    def read(self, hands: Hands, age: float) -> list[int]:
        """Each peg's raw reading, `age` seconds after switching on."""


class WeighingPhysics(Physics):
    lid_grams: tuple[float, ...]

    def _weigh(self, stack: Stack) -> float:
        return sum(self.lid_grams[lid - 1] for lid in stack)

    def _loads(self, hands: Hands, age: float) -> list[float]:
        """The grams that each peg's sensor feels."""
        grams = [self._weigh(stack) for stack in hands.resting]
        gesture, progress = hands.touching, hands.progress
        if gesture is None:
            return grams
        for peg in gesture.pegs:
            change = self._weigh(gesture.after[peg]) - grams[peg]
            # A lid weighs on its peg as soon as it lands, and until the very end of a lift.
            borne = min(1, 3 * progress) if change > 0 else max(0, 3 * progress - 2)
            grams[peg] += change * borne + gesture.press * self._swing(gesture, progress) * self._random.gauss(1, 0.05)
        return grams

    def _swing(self, gesture: Gesture, progress: float) -> float:
        """The share of the gesture's press that is felt, this far through it."""
        return sqrt(sin(pi * progress))


class LoadCellPhysics(WeighingPhysics):
    """1 kg bar cells, B's wired the other way round, under lids with washers, and read by HX711s."""

    rate = 80
    pace = Pace(CONTACT, 0.22)
    lid_grams = (5.2, 8.6, 12.7, 17.4, 23.1, 29.8)
    noise_grams = 0.06
    cells = ((344_000, 1930), (-241_000, -1850), (284_000, 1790))  # each one's zero, and counts for a gram

    def read(self, hands: Hands, age: float) -> list[int]:
        pegs = zip(self._loads(hands, age), self.cells, strict=True)
        return [round(zero + gain * self._random.gauss(grams, self.noise_grams)) for grams, (zero, gain) in pegs]


class FsrPhysics(WeighingPhysics):
    """Conductance follows a power of the load; each FSR is the top half of a divider."""

    rate = 100
    pace = Pace(CONTACT, 0.25)
    foul_rest = 1.1
    lid_grams = (44.2, 45.6, 44.7, 45.9, 44.4, 45.3)
    platform_grams: float = 40
    divider_ohms = 3300
    empty_ohms: tuple[float, ...] = (12_270, 12_140, 11_630)
    noise = 1.0  # counts

    def read(self, hands: Hands, age: float) -> list[int]:
        counts = []
        for grams, empty_ohms in zip(self._loads(hands, age), self.empty_ohms, strict=True):
            felt = max(1, self.platform_grams + grams)
            ohms = empty_ohms * (self.platform_grams / felt) ** 0.72
            exact = 1024 * self.divider_ohms / (self.divider_ohms + ohms)
            counts.append(round(self._random.gauss(exact, self.noise)))
        return counts


class ReedPhysics(Physics):
    """A sliding magnet closes each switch that it passes, and the contacts bounce."""

    rate: float = 100
    pace = Pace(CONTACT, 0.15)

    def read(self, hands: Hands, age: float) -> list[int]:
        masks = [(1 << len(stack)) - 1 for stack in hands.resting]
        gesture = hands.touching
        if gesture is None:
            return masks
        for peg in gesture.pegs:
            before, after = len(hands.resting[peg]), len(gesture.after[peg])
            staying, moving = min(before, after), abs(after - before)
            raised = hands.progress if after < before else 1 - hands.progress
            sliding = ((1 << moving) - 1) << (staying + int(raised * (7 - staying)))
            bouncing = self._random.getrandbits(6) & self._random.getrandbits(6)
            masks[peg] = ((1 << staying) - 1 | sliding & ~bouncing) & 0b111111
        return masks
