"""One peg's sensor: its rests as changes of load, and what has been learnt about it since calibration."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from .sensors.model import Change, Model
from .settling import DRIFT_SECONDS, Noise, Rest, Settler

NOISES_IN_A_LID = 7  # with more noise than this allows, a lid would pass for a wobble
MOST_SWAY = 0.12  # of the lightest lid, each second
LEAST_LEAP = 0.75  # of the lightest lid
GAIN_RANGE = (0.8, 1.25)


class Sway:
    """How fast the load wanders when no lid moves, as it does in a draught or on a springy floor."""

    def __init__(self) -> None:
        self.speed = 0.0
        self._speeds = deque([0.0] * 9, maxlen=9)
        self._distance = self._seconds = 0.0

    def add(self, distance: float, seconds: float) -> None:
        self._distance += distance
        self._seconds += seconds
        if self._seconds >= 0.8:
            self._speeds.append(abs(self._distance) / self._seconds)
            self._distance = self._seconds = 0.0
            self.speed = sorted(self._speeds)[4]  # the median


class Gauge:
    def __init__(self, model: Model, peg: int, levels: Sequence[float], noise: float) -> None:
        least_step = min(abs(after - before) for before, after in pairwise(levels))
        self.settler = Settler(model, Noise(noise, least_step / NOISES_IN_A_LID if model.drifts else 0))
        self.load = 0.0
        """At its last rest."""

        self.zero = 0.0
        """What the load would be with no lids on."""

        self.is_zero_known = False
        self.is_zero_suspect = False
        """A guess about the lids has made it leap outside its usual range, so a lid may be missed or imagined."""

        self.known = self.changed = 0.0
        """When its load was last known, and when that last changed by as much as a lid might."""

        self._model, self._peg = model, peg
        self._load_per_count = model.lightest / least_step
        self._gain = 1.0
        self._sway = Sway()
        self._is_step_untold = False

    @property
    def is_resting(self) -> bool:
        return self.settler.resting and not self._is_step_untold

    @property
    def is_swaying(self) -> bool:
        """Too much for its steps to be trusted."""
        return self._sway.speed > MOST_SWAY * self._model.lightest

    def start(self, t: float) -> None:
        """At switch-on, or when the clock has gone back."""
        self.known = self.changed = self.settler.last_heard = t
        self.settler.restart(t)

    def take(self, t: float, rest: Rest, is_touched: bool) -> Change | None:
        """The change that a rest shows, or None until it has lasted long enough."""
        if not rest.again and not self._is_step_untold:
            self.load = self._load_at(rest.before)  # the same as before, except at switch-on
            self._is_step_untold = True
        if not self._model.is_settled(rest.level, rest.still_for):
            return None
        load, seconds = self._load_at(rest.level), t - self.known
        step, again = load - self.load, not self._is_step_untold
        self.load, self.known, self._is_step_untold = load, t, False
        if abs(step) > self._model.half_a_lid and not again:
            self.changed = rest.happened
        elif not is_touched:
            self._sway.add(step, seconds)
        if again:
            self.zero += step if self.is_zero_known else 0
            return Change(self._peg, 0.0, load, self.changed, self._noise(0), self.zero, again=True)
        return Change(self._peg, step, load, self.changed, self._noise(seconds), self.zero)

    def is_too_light_for(self, weight: float) -> bool:
        return self.load - weight < self._model.least_zero(weight)

    def learn_zero(self, weight: float, is_a_guess: bool) -> None:
        """Lids of this weight are on the peg, and nothing else."""
        model = self._model
        if not model.drifts:
            return
        zero = max(self.load - weight, model.least_zero(weight))
        if model.weighs and self.is_zero_known and abs(zero - self.zero) > LEAST_LEAP * model.lightest:
            self.is_zero_suspect = is_a_guess and abs(zero) > model.zero_error
        self.zero, self.is_zero_known = zero, True

    def learn_gain(self, measured: float, weight: float) -> None:
        """Heavy lids say most about the gain, so one light lid that has changed hardly moves it."""
        gain = self._gain * (1 + (measured / weight - 1) * min(weight, 0.3))
        gain = min(max(gain, GAIN_RANGE[0]), GAIN_RANGE[1])
        self.load *= self._gain / gain
        self._gain = gain

    def _load_at(self, level: float) -> float:
        return self._model.load(self._peg, level) / self._gain

    def _noise(self, seconds: float) -> float:
        """The usual error in a step that took this long. The level before it was a little out of date too."""
        swayed = self._sway.speed * (min(seconds, 1) + DRIFT_SECONDS / 2)
        return max(self.settler.noise.deviation * self._load_per_count, swayed)
