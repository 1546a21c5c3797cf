"""Watches one peg's raw readings, and says when it has come to rest."""

from collections import deque
from typing import NamedTuple

from .sensors.model import Model

LEAST_READINGS = 3
WOBBLE_PER_NOISE = 5.5  # the span of a few dozen readings, in standard deviations
DRIFT_SECONDS = 1.5  # a resting level follows anything slower than this
SHAKY_SECONDS = 4.0  # restless for longer than a hand stays: the table must be shaking
LONGEST_BETWEEN_REPORTS = 0.5


class Rest(NamedTuple):
    level: float
    before: float
    """The level just before the peg was disturbed, so that drift is no part of the step."""

    happened: float
    """When the reading last crossed half way between the two."""

    still_for: float
    again: bool
    """This rest was reported before, and has lasted."""


class Settler:
    def __init__(self, model: type[Model], noise: float) -> None:
        self.resting = False
        self.disturbed = 0.0
        self.last_heard = float("-inf")
        self._is_reading = model.is_reading
        self._settle_seconds = model.settle_seconds
        self._wobble = self._quiet_wobble = max(model.least_wobble, WOBBLE_PER_NOISE * noise)
        self._level: float | None = None
        self._recent: deque[tuple[float, int]] = deque(maxlen=400)
        self._since = self._next_report = self._happened = 0.0

    def restart(self, t: float) -> None:
        """After a gap in the readings, report the next rest even if nothing seems to have moved."""
        self.resting, self.disturbed = False, t
        self._recent.clear()

    def feed(self, t: float, raw: int | None) -> Rest | None:
        if raw is None or not self._is_reading(raw):
            return None
        elapsed, self.last_heard = t - self.last_heard, t
        level = self._level
        if level is None:
            if not self._recent:
                self.disturbed = t
        elif self.resting:
            if abs(raw - level) <= 0.8 * self._wobble:
                self._level = level = level + (raw - level) * elapsed / (elapsed + DRIFT_SECONDS)
                return self._report(t, level, level, again=True) if t >= self._next_report else None
            self.restart(t)
        self._recent.append((t, raw))
        return self._settle(t, raw, elapsed)

    def _settle(self, t: float, raw: int, elapsed: float) -> Rest | None:
        if t - self.disturbed > SHAKY_SECONDS:
            self._wobble = min(self._wobble * (1 + min(elapsed, 0.1)), 8 * self._quiet_wobble)
        low = high = raw
        total = 0
        for count, (then, reading) in enumerate(reversed(self._recent), 1):
            low, high, total = min(low, reading), max(high, reading), total + reading
            if high - low > self._wobble:
                break
            if count >= LEAST_READINGS and t - then >= self._settle_seconds:
                return self._come_to_rest(t, then, total / count)
        return None

    def _come_to_rest(self, t: float, since: float, level: float) -> Rest:
        before = level if self._level is None else self._level
        self._happened = since
        for then, reading in reversed(self._recent):
            if abs(reading - before) < abs(reading - level):
                break
            self._happened = then
        self.resting, self._level, self._since = True, level, since
        return self._report(t, level, before, again=False)

    def _report(self, t: float, level: float, before: float, again: bool) -> Rest:
        still_for = t - self._since
        self._next_report = t + min(0.9 * still_for, LONGEST_BETWEEN_REPORTS)
        if still_for > SHAKY_SECONDS:
            self._wobble = max(0.95 * self._wobble, self._quiet_wobble)
        return Rest(level, before, self._happened, still_for, again)
