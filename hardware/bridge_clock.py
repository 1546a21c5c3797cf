"""The bridge's milliseconds, told on the caller's clock."""

from math import inf

from hardware.protocol import MILLIS_WRAP, Frame
from hardware.sensor import Reading

MOST_DRIFT = 0.01
"""How slow the bridge's clock may run. An Uno keeps time with a ceramic resonator, not a crystal."""


class BridgeClock:
    """A frame can arrive late but never early, so the promptest one shows best how the two clocks differ."""

    def __init__(self) -> None:
        self._millis = 0
        self._elapsed = 0.0
        self._offset = inf
        self._latest = -inf

    def forget(self) -> None:
        """Start afresh after a silence, in which the bridge may have restarted."""
        self._offset = inf

    def stamp(self, frames: list[Frame], now: float) -> list[Reading]:
        """Times that keep the frames' spacing, never go back and never pass `now`."""
        began = self._elapsed
        moments = []
        for millis, _ in frames:
            step = (millis - self._millis) % MILLIS_WRAP
            self._millis = millis
            if step < MILLIS_WRAP // 2:
                self._elapsed += step / 1000
            else:
                self.forget()
            moments.append(self._elapsed)
        self._offset = min(self._offset + (self._elapsed - began) * MOST_DRIFT, now - self._elapsed)

        readings = []
        for moment, (_, values) in zip(moments, frames, strict=True):
            self._latest = max(self._latest, min(moment + self._offset, now))
            readings.append((self._latest, values))
        return readings
