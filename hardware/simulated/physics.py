"""What each kind of sensor reads under lids and hands."""

from abc import ABC, abstractmethod
from math import exp, pi, sin, tau
from random import Random

from hardware.protocol import FULL_SCALE
from hardware.simulated.hands import Hands, Stack


class Physics(ABC):
    rate: float
    """Readings a second."""

    full_scale: int
    rest: float
    """The stillness after a gesture that lets this sensor be followed, in seconds."""

    disbelief = 0.3
    """The further stillness before a larger lid on a smaller one can be told from a finger."""

    def __init__(self, seed: int) -> None:
        """One seed always builds the same board."""
        self._random = Random(seed)

    @abstractmethod
    def read(self, hands: Hands, age: float) -> list[int]:
        """Each peg's raw reading, `age` seconds after switching on."""


class _Weighing(Physics):
    lid_grams: tuple[float, ...]

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._weighed: tuple[Stack, ...] = ()
        self._resting: list[float] = []

    def _weigh(self, stack: Stack) -> float:
        return sum(self.lid_grams[lid - 1] for lid in stack)

    def _grams(self, hands: Hands) -> list[float]:
        if hands.resting is not self._weighed:
            self._weighed, self._resting = hands.resting, [self._weigh(stack) for stack in hands.resting]
        gesture, progress = hands.touching, hands.progress
        if gesture is None:
            return self._resting
        grams = self._resting.copy()
        for peg in gesture.pegs:
            change = self._weigh(gesture.after[peg]) - grams[peg]
            # A lid weighs on its peg as soon as it lands, and until the very end of a lift.
            borne = min(1, 3 * progress) if change > 0 else max(0, 3 * progress - 2)
            swing = sin(3 * tau * progress) * (1 - progress) if gesture.shakes else sin(pi * progress) ** 0.5
            grams[peg] += change * borne + gesture.press * swing * self._random.gauss(1, 0.05)
        return grams


class LoadCellPhysics(_Weighing):
    """1 kg bar cells, B's wired the other way round, under lids with washers."""

    rate = 80
    full_scale = FULL_SCALE - 1
    rest = 0.18
    lid_grams = (5.2, 8.6, 12.7, 17.4, 23.1, 29.8)
    noise_grams = 0.06
    drift_grams = 1.5

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        between = self._random.uniform
        self._cells = [(between(-5e5, 5e5), sign * between(1700, 2000), between(2400, 4800)) for sign in (1, -1, 1)]

    def read(self, hands: Hands, age: float) -> list[int]:
        gauss = self._random.gauss
        return [
            round(zero + gain * (gauss(grams, self.noise_grams) + self.drift_grams * sin(tau * age / drift_period)))
            for grams, (zero, gain, drift_period) in zip(self._grams(hands), self._cells, strict=True)
        ]


class FsrPhysics(_Weighing):
    """Conductance follows a power of the load, and creeps after it. Each FSR is the top half of a divider."""

    rate = 100
    full_scale = 1023
    rest = 0.25
    disbelief = 1.1
    lid_grams = (44.2, 45.6, 44.7, 45.9, 44.4, 45.3)
    platform_grams = 40
    divider_ohms = 3300
    creep_share = 0.03
    creep_seconds = 8

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._empty_ohms = [self._random.uniform(11_000, 12_500) for _ in range(3)]
        self._crept: list[float] = []
        self._age = 0.0

    def read(self, hands: Hands, age: float) -> list[int]:
        loads = self._grams(hands)
        crept = self._crept = self._crept or loads.copy()
        catch_up = 1 - exp((self._age - age) / self.creep_seconds)
        self._age = age
        counts = []
        for peg, grams in enumerate(loads):
            crept[peg] += (grams - crept[peg]) * catch_up
            felt = max(1, self.platform_grams + grams + self.creep_share * (crept[peg] - grams))
            ohms = self._empty_ohms[peg] * (self.platform_grams / felt) ** 0.72
            counts.append(round(self._random.gauss(1024 * self.divider_ohms / (self.divider_ohms + ohms), 1)))
        return counts


class ReedPhysics(Physics):
    """A sliding magnet closes each switch that it passes, and the contacts bounce."""

    rate = 100
    full_scale = 0b111111
    rest = 0.15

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
            masks[peg] = ((1 << staying) - 1 | sliding & ~bouncing) & self.full_scale
            if gesture.shakes and self._random.random() < 0.1:
                masks[peg] &= ~bouncing
        return masks
