"""Watches one peg's raw readings, and says when it has come to rest."""

from collections import deque
from math import inf
from typing import NamedTuple

from .sensors.model import Model

LEAST_READINGS = 3
WOBBLE_PER_NOISE = 5.5  # the span of a few dozen readings, in standard deviations
DRIFT_SECONDS = 1.0  # a resting level follows anything slower than this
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
        self.disturbed = self.last_heard = -inf
        self._model = model
        self._wobble = self._quiet_wobble = max(model.least_wobble, WOBBLE_PER_NOISE * noise)
        self._level: float | None = None
        # While it is restless: the latest readings, and those of them that lie within one wobble.
        self._trail: deque[tuple[float, int]] = deque(maxlen=400)
        self._still: deque[int] = deque(maxlen=400)
        # While it rests: the readings that count as no change, and those seen since the last report.
        self._low, self._high = inf, -inf
        self._total = self._count = 0
        self._since = self._happened = self._reported = self._next_report = 0.0

    def disturb(self, t: float) -> None:
        """Wait for a new rest, and report it even if nothing seems to have moved."""
        self.resting, self.disturbed = False, t
        self._low, self._high = inf, -inf
        self._trail.clear()
        self._still.clear()

    def feed(self, t: float, raw: int | None) -> Rest | None:
        if raw is None:
            return None
        if self._low <= raw <= self._high:
            self.last_heard = t
            self._total += raw
            self._count += 1
            return self._rest_on(t) if t >= self._next_report else None
        if not self._model.is_reading(raw):
            return None
        if self.resting or not self._trail:
            self.disturb(t)
        elif t - self.disturbed > SHAKY_SECONDS:
            self._wobble = min(self._wobble * (1 + min(t - self.last_heard, 0.1)), 8 * self._quiet_wobble)
        self.last_heard = t
        return self._settle(t, raw)

    def _settle(self, t: float, raw: int) -> Rest | None:
        still = self._still
        self._trail.append((t, raw))
        if still and abs(raw - still[-1]) > self._wobble:
            still.clear()
        still.append(raw)
        while max(still) - min(still) > self._wobble:
            still.popleft()
        since = self._trail[-len(still)][0]
        if len(still) < LEAST_READINGS or (t - since < self._model.settle_seconds and len(still) != still.maxlen):
            return None
        level = sum(still) / len(still)
        before = level if self._level is None else self._level
        self.resting, self._since, self._happened = True, since, since
        for then, reading in reversed(self._trail):
            if abs(reading - before) < abs(reading - level):
                break
            self._happened = then
        return self._report(t, level, before, again=False)

    def _rest_on(self, t: float) -> Rest:
        assert self._level is not None
        still_for = t - self._since
        share = min((t - self._reported) / min(still_for, DRIFT_SECONDS), 1)
        level = self._level + (self._total / self._count - self._level) * share
        if still_for > SHAKY_SECONDS:
            self._wobble = max(0.95 * self._wobble, self._quiet_wobble)
        return self._report(t, level, level, again=True)

    def _report(self, t: float, level: float, before: float, again: bool) -> Rest:
        still_for = t - self._since
        self._level, self._low, self._high = level, level - 0.8 * self._wobble, level + 0.8 * self._wobble
        self._total = self._count = 0
        self._reported, self._next_report = t, t + min(0.9 * still_for + 0.001, LONGEST_BETWEEN_REPORTS)
        return Rest(level, before, self._happened, still_for, again)
