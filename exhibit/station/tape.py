"""The last ten minutes of readings, packed small."""

from array import array
from collections import deque
from collections.abc import Iterator
from math import isnan, nan

from hardware.sensor import Reading

KEPT_SECONDS = 600
REEL_SECONDS = 10


class Tape:
    """Written by the sensing thread, and safe to read from another."""

    def __init__(self) -> None:
        self._reels: deque[array[float]] = deque(maxlen=KEPT_SECONDS // REEL_SECONDS + 1)
        self._reel_ends = float("-inf")

    def add(self, reading: Reading) -> None:
        t, values = reading
        if t >= self._reel_ends:
            self._reels.append(array("d"))
            self._reel_ends = t + REEL_SECONDS
        self._reels[-1].fromlist([t, *(nan if value is None else value for value in values)])

    def since(self, start: float) -> Iterator[Reading]:
        for reel in self._reels.copy():
            if reel and reel[-4] >= start:
                numbers = iter(reel[:])
                for t, a, b, c in zip(numbers, numbers, numbers, numbers, strict=True):
                    if t >= start:
                        yield t, (_whole(a), _whole(b), _whole(c))


def _whole(value: float) -> int | None:
    return None if isnan(value) else int(value)
