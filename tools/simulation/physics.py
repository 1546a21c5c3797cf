"""The sensors' physics, with drift and disturbances."""

from collections import deque
from math import exp, sin, sqrt, tau
from operator import add

from hardware.protocol import FULL_SCALE
from hardware.simulated.physics import (
    CONTACT,
    FsrPhysics,
    Gesture,
    Hands,
    LoadCellPhysics,
    Pace,
    ReedPhysics,
    Stack,
    WeighingPhysics,
)
from tools.simulation.disturbances import Disturbances
from tools.simulation.drift import NO_DRIFT, Drift
from tools.simulation.grip import NO_GRIP, GrippingHands

CREEP_SECONDS = 120


class Bump(Gesture):
    """The table is knocked."""


class Hover(Gesture):
    """A lid is held part of the way down the peg."""


class Creep:
    """A sensor slowly gives way under its load, and as slowly recovers."""

    def __init__(self, seconds: float, loads: list[float]) -> None:
        self.loads = loads
        """The loads that the pegs have got used to."""
        self._seconds = seconds
        self._age = 0.0

    def follow(self, loads: list[float], age: float) -> None:
        share = 1 - exp((self._age - age) / self._seconds)
        self._age = age
        self.loads = [old + (new - old) * share for old, new in zip(self.loads, loads, strict=True)]


class DriftingPhysics(WeighingPhysics):
    platform_grams: float
    noise = 1.0
    """How many times noisier the readings are than a sound sensor's."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._weights: dict[Stack, float] = {}
        self._drift = NO_DRIFT
        self._disturbances = Disturbances(seed)
        self._creep = Creep(CREEP_SECONDS, [0, 0, 0])

    def set_drift(self, drift: Drift) -> None:
        self._drift, self.noise = drift, drift.noise
        self._weights.clear()

    def _weigh(self, stack: Stack) -> float:
        if stack not in self._weights:
            self._weights[stack] = sum(self.lid_grams[lid - 1] + self._drift.heavier[lid - 1] for lid in stack)
        return self._weights[stack]

    def _swing(self, gesture: Gesture, progress: float) -> float:
        if isinstance(gesture, Bump | Hover):
            return sin(3 * tau * progress) * (1 - progress)
        return super()._swing(gesture, progress)

    def _loads(self, hands: Hands, age: float) -> list[float]:
        drift = self._drift
        shake = drift.footsteps and drift.footsteps * self._disturbances.footfall(age)
        grip = hands.grip if isinstance(hands, GrippingHands) else NO_GRIP
        pegs = zip(super()._loads(hands, age), self._disturbances.hand(grip, age), strict=True)
        loads = [load + other + shake * (load + self.platform_grams) for load, other in pegs]
        if drift is NO_DRIFT:
            return loads
        self._creep.follow(loads, age)
        a, b, c = loads
        return [
            zero + gain * (load + drift.cross_talk * beside + drift.creep * crept)
            for load, beside, crept, zero, gain in zip(
                loads, (b, a + c, b), self._creep.loads, drift.zero, drift.gain, strict=True
            )
        ]


class DriftingLoadCells(DriftingPhysics, LoadCellPhysics):
    """Each seed has its own cells, whose zeros wander, and the HX711s take time to settle."""

    platform_grams = 60
    wander_grams = 1.5
    settling_readings = 4
    """The data sheet gives 400 ms at 10 a second, and 50 ms at 80."""

    def __init__(self, seed: int, rate: float) -> None:
        super().__init__(seed)
        between = self._random.uniform
        self._cells = [(between(-5e5, 5e5), sign * between(1700, 2000), between(2400, 4800)) for sign in (1, -1, 1)]
        self._deviation = self.noise_grams * sqrt(rate / LoadCellPhysics.rate)  # a slower chip averages for longer
        self._latest: deque[list[float]] = deque(maxlen=self.settling_readings)
        # Time for the chip to settle, and then for a few readings that agree.
        self.pace = Pace(CONTACT, self.settling_readings / rate + max(0.17, 4 / rate))

    def read(self, hands: Hands, age: float) -> list[int]:
        self._latest.append(self._loads(hands, age))
        counts = []
        for latest, (zero, gain, wander_period) in zip(zip(*self._latest, strict=True), self._cells, strict=True):
            grams = sum(latest) / len(latest) + self.wander_grams * sin(tau * age / wander_period)
            counts.append(self._convert(grams, zero, gain))
        return counts

    def _loads(self, hands: Hands, age: float) -> list[float]:
        return list(map(add, super()._loads(hands, age), self._disturbances.joint(self._drift.loose_joint, age)))

    def _convert(self, grams: float, zero: float, gain: float) -> int:
        if self._drift.spikes and self._random.random() < self._drift.spikes:
            return self._random.randrange(-FULL_SCALE, FULL_SCALE)
        return round(zero + gain * self._random.gauss(grams, self._deviation * self.noise))


class DriftingFsrs(DriftingPhysics, FsrPhysics):
    """Its conductance also lags a little behind the load."""

    lag_share = 0.03
    lag_seconds = 8
    _lag: Creep | None = None

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.empty_ohms = tuple(self._random.uniform(11_000, 12_500) for _ in range(3))

    def _loads(self, hands: Hands, age: float) -> list[float]:
        loads = super()._loads(hands, age)
        self._lag = self._lag or Creep(self.lag_seconds, loads)
        self._lag.follow(loads, age)
        return [grams + self.lag_share * (old - grams) for grams, old in zip(loads, self._lag.loads, strict=True)]


class DisturbedReeds(ReedPhysics):
    """A hovering lid closes the top switch, and a bump makes the contacts bounce."""

    def read(self, hands: Hands, age: float) -> list[int]:
        masks, gesture = super().read(hands, age), hands.touching
        for peg in gesture.pegs if gesture else ():
            if isinstance(gesture, Hover) and len(gesture.after[peg]) < 5:
                masks[peg] |= 0b100000
            if isinstance(gesture, Bump) and self._random.random() < 0.1:
                masks[peg] &= ~(self._random.getrandbits(6) & self._random.getrandbits(6))
        return masks
