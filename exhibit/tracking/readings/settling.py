"""Watches one peg's raw readings, learns how noisy they are, and says when it has come to rest."""

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from operator import sub
from typing import NamedTuple

from .sensors.model import Model

LEAST_READINGS = 3
WOBBLE_PER_NOISE = 5.5  # the span of a few dozen readings, in standard deviations
DRIFT_SECONDS = 1.0  # a resting level follows anything slower than this
LONGEST_BETWEEN_REPORTS = 0.5
NOISE_SECONDS = 1.0  # noise is measured over stretches at least this long
NOISE_READINGS = 16  # and of at least this many readings
NOISE_STRETCHES = 4  # a hand seldom stays for so many on end
MOMENT_SECONDS = 0.09  # long enough for a shaking table to move
NOISE_PER_DIFFERENCE = 2.1  # 1.8 for a bell curve, and the least of several measurements is on the low side


class Rest(NamedTuple):
    level: float
    before: float
    """The level just before the peg was disturbed, so that drift is no part of the step."""

    happened: float
    """When the reading last crossed half way between the two."""

    still_for: float
    again: bool
    """This rest was reported before, and has lasted."""


class Motion(Enum):
    RESTING = auto()
    TWITCHING = auto()  # one reading has left the resting level: a spike, unless the next does too
    MOVING = auto()


RESTING, TWITCHING, MOVING = Motion  # plain names are quicker to look up, hundreds of times a second


class Noise:
    """The standard deviation of the readings: that of the quietest recent stretch, for hands only ever add to it."""

    def __init__(self, calibrated: float, most: float) -> None:
        self.deviation = self._calibrated = calibrated
        self._most = most
        self._stretches = deque([calibrated], maxlen=NOISE_STRETCHES)

    def measure(self, readings: Sequence[int], seconds: float) -> None:
        """Going by the smaller differences between readings a moment apart leaves out steps, spikes and drift."""
        apart = max(round(len(readings) * MOMENT_SECONDS / seconds), 1)
        differences = sorted(map(abs, map(sub, readings[apart:], readings)))
        smaller = differences[: len(differences) * 3 // 5]
        deviation = NOISE_PER_DIFFERENCE * sum(smaller) / len(smaller)
        if deviation < 2 * self._most:  # or else it is a hand
            self._stretches.append(deviation)
            quietest = min(*self._stretches, self._most)
            self.deviation = quietest if quietest > 1.3 * self._calibrated else self._calibrated


class Settler:
    def __init__(self, model: Model, noise: Noise) -> None:
        self.noise = noise
        self.motion = MOVING
        self.disturbed = self.last_heard = 0.0
        self._model = model
        self._wobble = self._wobble_now()
        self._levels: deque[float] = deque(maxlen=1)  # the last resting level, once there has been one
        self._stretch: list[int] = []  # the readings since noise was last measured
        self._stretch_began = 0.0
        # While it moves: the latest readings, and how many of the last of them lie within one wobble.
        self._trail: deque[tuple[float, int]] = deque(maxlen=400)
        self._still: list[int] = []
        self._before_spike: list[int] = []
        # While it rests: the readings that count as no change, and those seen since the last report.
        self._steady = range(0)
        self._unreported: list[int] = []
        self._since = self._happened = self._reported = self._next_report = 0.0

    @property
    def resting(self) -> bool:
        return self.motion is not MOVING

    def restart(self, t: float) -> None:
        """Wait for a new rest, and report it even if nothing seems to have moved."""
        self.motion, self.disturbed, self._steady = MOVING, t, range(0)
        self._stretch_began = t
        self._forget_trail()

    def feed(self, t: float, raw: int | None) -> Rest | None:
        if raw is None:
            return None
        if raw in self._steady:  # nearly every reading of the day takes this path
            self.motion, self.last_heard = RESTING, t
            self._unreported.append(raw)
            return self._rest_on(t) if t >= self._next_report else None
        if not self._model.is_reading(raw):
            return None
        self.last_heard = t
        self._listen(t, [raw])
        if self.motion is RESTING:
            self.motion, self.disturbed = TWITCHING, t
            self._forget_trail()
        else:
            self.motion, self._steady = MOVING, range(0)
        self._extend_trail(t, raw)
        return self._come_to_rest(t) if self._is_still(t) else None

    def _wobble_now(self) -> float:
        return max(self._model.least_wobble, WOBBLE_PER_NOISE * self.noise.deviation)

    def _listen(self, t: float, readings: list[int]) -> None:
        self._stretch += readings
        if t - self._stretch_began >= NOISE_SECONDS and len(self._stretch) >= NOISE_READINGS:
            self.noise.measure(self._stretch, t - self._stretch_began)
            self._stretch, self._stretch_began, self._wobble = [], t, self._wobble_now()

    def _forget_trail(self) -> None:
        self._trail.clear()
        self._still.clear()

    def _extend_trail(self, t: float, raw: int) -> None:
        wobble, still, earlier = self._wobble, self._still, self._before_spike
        self._before_spike = []
        if still and abs(raw - still[-1]) > wobble:
            if len(earlier) >= 2 and abs(raw - earlier[-1]) <= wobble:  # the last reading was a spike
                self._trail.pop()
                still = self._still = earlier
            else:
                self._before_spike, still = still, []
                self._still = still
        self._trail.append((t, raw))
        still.append(raw)
        while len(still) > 1 and (max(still) - min(still) > wobble or len(still) > len(self._trail)):
            del still[0]

    def _is_still(self, t: float) -> bool:
        count = len(self._still)
        return count >= LEAST_READINGS and t - self._trail[-count][0] >= self._model.settle_seconds

    def _come_to_rest(self, t: float) -> Rest:
        level = sum(self._still) / len(self._still)
        before = self._levels[0] if self._levels else level
        self.motion = RESTING
        self._since = self._happened = self._trail[-len(self._still)][0]
        for then, reading in reversed(self._trail):
            if abs(reading - before) < abs(reading - level):
                break
            self._happened = then
        return self._report(t, level, before, again=False)

    def _rest_on(self, t: float) -> Rest:
        self._listen(t, self._unreported)
        share = min((t - self._reported) / min(t - self._since, DRIFT_SECONDS), 1)
        level = self._levels[0] + (sum(self._unreported) / len(self._unreported) - self._levels[0]) * share
        return self._report(t, level, level, again=True)

    def _report(self, t: float, level: float, before: float, again: bool) -> Rest:
        still_for, reach = t - self._since, 0.8 * self._wobble
        self._levels.append(level)
        self._steady = range(round(level - reach), round(level + reach) + 1)
        self._unreported = []
        self._reported, self._next_report = t, t + min(0.9 * still_for + 0.001, LONGEST_BETWEEN_REPORTS)
        return Rest(level, before, self._happened, still_for, again)
