"""Watches one peg's raw readings, estimates their noise, and says when they have come to rest."""

from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from operator import sub
from statistics import fmean, median
from typing import NamedTuple

from exhibit.tracking.history import Span, Values
from exhibit.tracking.sensors.model import SensorModel

STRETCH_SECONDS = 1.0  # noise is measured over stretches at least this long
STRETCH_READINGS = 16  # and of at least this many readings
STRETCHES = 5  # a touch seldom lasts for four of them
MOMENT_SECONDS = 0.09  # long enough for a shaking table to move
QUIET_SHARE = 0.6  # of the differences between readings; the larger ones may be steps or spikes
NOISE_PER_DIFFERENCE = 2.1  # 1.8 for a bell curve, and a quiet one of several measurements is on the low side
MIN_RISE = 1.3  # times the calibrated noise: less may be chance
NOISES_IN_A_LID = 7  # with more noise than this allows, a lid would pass for a noise band
SHAKE_SECONDS = 0.4  # a floor rings at 5 to 10 swings a second, so this holds a few
MIN_SHAKEN_READINGS = 6  # fewer make no average
MIN_READINGS = 3  # two may agree by chance
BAND_PER_NOISE = 5.5  # the span of a few dozen readings, in standard deviations
STEADY_REACH = 0.8  # of a noise band, either side of a resting level: noise alone hardly ever goes further
DRIFT_SECONDS = 1.0  # a resting level follows anything slower than this
MAX_REPORT_INTERVAL = 0.5  # seconds; a new rest is reported sooner, whenever it has lasted about twice as long
MAX_TRAIL_LENGTH = 400  # readings: some seconds, at any rate
TOUCH_SECONDS = 2.0  # a hand that only moves a lid is gone sooner
LULL_SECONDS = 0.6  # a hand that wavers keeps still for less than this
LULL_READINGS = 7  # and for fewer readings than this, which matters only to a slow load cell
LETTING_GO_SECONDS = 0.35  # as a slow load cell shows it
MAX_HAND_SECONDS = 20.0  # a peg that is restless for longer is noisy
HEAVIEST_PEG = 4  # a peg swings in proportion to its mass, and a full one has at most this many times an empty one's
SHAKE_AVERAGED = 8  # half of SHAKE_SECONDS averages a swing down to less than this fraction of its span


class Noise:
    """The standard deviation of the readings, from the recent stretches.

    Hands only ever add to it, so a quiet stretch is believed. But not the quietest, which may be so by luck.
    """

    def __init__(self, calibrated: float, lid: float) -> None:
        """`lid` is the least that a lid adds to a reading."""
        self.deviation = self._calibrated = calibrated
        self._lid, self._most = lid, lid / NOISES_IN_A_LID
        self._stretches = deque([calibrated] * 2, maxlen=STRETCHES)
        self._readings: list[int] = []
        self.began = 0.0

    def add(self, t: float, readings: list[int], bare_level: float | None) -> None:
        """`bare_level` is what the peg reads with no hand on it, if that is known."""
        self._readings += readings
        if t - self.began < STRETCH_SECONDS or len(self._readings) < STRETCH_READINGS:
            return
        deviation = self._measure(t - self.began)
        is_a_hand = bare_level is not None and abs(median(self._readings) - bare_level) > self._lid / 2
        if deviation < (self.deviation if is_a_hand else 2 * self._most):
            self._stretches.append(deviation)
            quiet = min(sorted(self._stretches)[1], self._most)
            self.deviation = quiet if quiet > MIN_RISE * self._calibrated else self._calibrated
        self._readings, self.began = [], t

    def _measure(self, seconds: float) -> float:
        """Going by the smaller differences between readings a moment apart leaves out steps, spikes and drift."""
        apart = max(round(len(self._readings) * MOMENT_SECONDS / seconds), 1)
        differences = sorted(map(abs, map(sub, self._readings[apart:], self._readings)))
        smaller = differences[: int(len(differences) * QUIET_SHARE)]
        return NOISE_PER_DIFFERENCE * sum(smaller) / len(smaller)


class Floor:
    """Measures vibration. A floor shakes all three pegs, and a hand only the one that it touches."""

    def __init__(self) -> None:
        self.recent: deque[tuple[float, Values]] = deque(maxlen=64)  # SHAKE_SECONDS, at any sensor's rate

    def swing(self, since: float) -> int:
        """The span of the quietest peg's readings, at the quieter end of this time: one jolt is not a shaking."""
        recent = [values for t, values in self.recent if t >= since]
        third = len(recent) // 3
        return min(_quietest_span(recent[:third]), _quietest_span(recent[-third:]))


def _quietest_span(readings: list[Values]) -> int:
    good = [[raw for raw in peg if raw is not None] for peg in zip(*readings, strict=True)]
    return min([max(raws) - min(raws) for raws in good if raws], default=0)


class Rest(NamedTuple):
    level: float
    happened: float
    """When the reading last crossed half way from the last level to this."""

    span: Span
    """From when it last read as before, until it came to rest. A rest that lasts is reported again and again."""


class Motion(Enum):
    RESTING = auto()
    TWITCHING = auto()  # one reading has left the resting level: a spike, unless the next does too
    MOVING = auto()


RESTING, TWITCHING, MOVING = Motion  # plain names are quicker to look up, hundreds of times a second


class Settler:
    def __init__(self, model: SensorModel, noise: float, floor: Floor, lid: float) -> None:
        """`lid` is the least that a lid adds to a reading."""
        self.noise = Noise(noise, lid if model.drifts else 0)
        self.is_pressed = self._has_stepped = False
        self.motion = MOVING
        self.disturbed = self.last_heard = 0.0
        self._model, self._floor, self._lid = model, floor, lid
        self._noise_band = max(model.min_noise_band, BAND_PER_NOISE * noise)
        self._level: float | None = None  # the last resting level
        self.bare_level: float | None = None  # and the last that had no finger in it
        self._peak: float | None = None  # the highest reading of the present touch, unless some were missed
        # While it moves: the latest readings, and how many of the last of them lie within one noise band.
        self._trail: deque[tuple[float, int]] = deque(maxlen=MAX_TRAIL_LENGTH)
        self._still: list[int] = []
        self._before_spike: list[int] = []
        # While it rests: the readings that count as no change, and those seen since the last report.
        self._steady = range(0)
        self._unreported: list[int] = []
        self.since = self._happened = self._earliest = self._reported = self._next_report = 0.0

    def expect_finger(self, is_pressed: bool) -> None:
        """Whether a finger is thought to be part of its last level."""
        self.is_pressed = is_pressed
        if not is_pressed:
            self.bare_level = self._level

    def restart(self, t: float) -> None:
        """Wait for a new rest, and report it even if nothing seems to have moved."""
        self.motion, self.disturbed, self._steady = MOVING, t, range(0)
        self.noise.began, self._peak = t, None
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
            self._stir(t)
        else:
            self.motion, self._steady = MOVING, range(0)
        self._extend_trail(t, raw)
        still = self._still if self._is_still(t) else self._only_shaken(t)
        return self._come_to_rest(t, still) if still else None

    def _stir(self, t: float) -> None:
        self.motion = TWITCHING
        if not self._trail or t - self._trail[-1][0] > LULL_SECONDS or self._peak is None:
            self._peak = self._level
        self._forget_trail()
        was_a_lull = t - self.since < LULL_SECONDS and not self._has_stepped
        if not (was_a_lull or self.is_pressed):  # or else it is still the same touch
            self.disturbed = t

    def _listen(self, t: float, readings: list[int]) -> None:
        may_be_held = TOUCH_SECONDS < t - self.disturbed < MAX_HAND_SECONDS
        self.noise.add(t, readings, self.bare_level if may_be_held else None)
        self._noise_band = max(self._model.min_noise_band, BAND_PER_NOISE * self.noise.deviation)

    def _forget_trail(self) -> None:
        self._trail.clear()
        self._still.clear()

    def _extend_trail(self, t: float, raw: int) -> None:
        noise_band, still, earlier = self._noise_band, self._still, self._before_spike
        self._before_spike = []
        if still and abs(raw - still[-1]) > noise_band:
            if len(earlier) >= 2 and abs(raw - earlier[-1]) <= noise_band:  # the last reading was a spike
                self._trail.pop()
                still = self._still = earlier
            else:
                self._before_spike, still = still, []
                self._still = still
        self._trail.append((t, raw))
        self._peak = None if self._peak is None else max(self._peak, raw)
        still.append(raw)
        while len(still) > 1 and (max(still) - min(still) > noise_band or len(still) > len(self._trail)):
            del still[0]

    def _is_still(self, t: float) -> bool:
        count = len(self._still)
        if count < MIN_READINGS:
            return False
        level = self._still[-1]
        before = level if self._level is None or self._peak is None else self._level
        if t - self._trail[-count][0] < self._model.settle_time(level, before, self._peak or 0):
            return False
        return count >= LULL_READINGS or not self._may_be_a_lull()

    def _may_be_a_lull(self) -> bool:
        """Whether a wavering hand may only have paused. Letting go is sudden, or leaves the level as it was."""
        level, since = self._still[-1], self._trail[-len(self._still)][0]
        is_as_before = self._level is not None and abs(level - self._level) <= self._noise_band
        if is_as_before or since - self.disturbed < TOUCH_SECONDS:
            return False
        return all(abs(raw - level) < self._lid / 2 for then, raw in self._trail if then > since - LETTING_GO_SECONDS)

    def _only_shaken(self, t: float) -> list[int]:
        """The latest readings, if they swing about one level, and no more than the floor would swing them."""
        readings, since = [], t
        for since, raw in reversed(self._trail):
            readings.append(raw)
            if abs(raw - readings[0]) > self._model.max_shake * self._lid:
                return []
            if t - since >= SHAKE_SECONDS and len(readings) >= MIN_SHAKEN_READINGS:
                break
        else:
            return []
        span, half = max(readings) - min(readings), len(readings) // 2
        is_level = abs(sum(readings[:half]) - sum(readings[-half:])) / half < span / SHAKE_AVERAGED
        return readings if is_level and span <= HEAVIEST_PEG * self._floor.swing(since) else []

    def _come_to_rest(self, t: float, still: Sequence[int]) -> Rest:
        level = sum(still) / len(still)
        before = level if self._level is None else self._level
        self.motion, self._has_stepped = RESTING, abs(level - before) > self._lid / 2
        if self._has_stepped:
            self._peak = level
        self.since = self._happened = self._trail[-len(still)][0]
        for then, reading in reversed(self._trail):
            if abs(reading - before) < abs(reading - level):
                break
            self._happened = then
        self._earliest = min(self.left_at(), self.since)
        return self._report(t, level)

    def left_at(self) -> float:
        """When it last left its resting level, having kept near it for longer than a hand takes to sweep through."""
        if self.is_pressed or self._level is None or not self._trail:
            return self._earliest if self.is_pressed else self.disturbed
        away = near = left = self._trail[0][0]
        for then, reading in self._trail:
            if abs(reading - self._level) > self._lid / 2:
                away, left = then, near
            elif then - away > LETTING_GO_SECONDS:
                near = then
        return left if away > self._trail[0][0] else near

    def _rest_on(self, t: float) -> Rest:
        self._listen(t, self._unreported)
        share = min((t - self._reported) / min(t - self.since, DRIFT_SECONDS), 1)
        assert self._level is not None
        return self._report(t, self._level + (fmean(self._unreported) - self._level) * share)

    def _report(self, t: float, level: float) -> Rest:
        still_for, reach = t - self.since, STEADY_REACH * self._noise_band
        self._level = level
        self._steady = range(round(level - reach), round(level + reach) + 1)
        self._unreported = []
        self._reported, self._next_report = t, t + min(0.9 * still_for + 0.001, MAX_REPORT_INTERVAL)
        return Rest(level, self._happened, Span(self._earliest, self.since))
