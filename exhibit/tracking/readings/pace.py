"""Notices play that is too quick for the sensors, in which two steps on one peg may pass for one."""

from collections import deque

HURRY_SECONDS = 3.0  # how long the muddle of two steps may take to show


class Pace:
    def __init__(self) -> None:
        self._steps: deque[tuple[int, float]] = deque(maxlen=4)
        self._hurried_until = 0.0

    def add(self, peg: int, disturbed: float, happened: float, stilled: float) -> None:
        """A step, with the times at which its peg began and ceased to move. Did a lid move elsewhere meanwhile?"""
        if any(other != peg and disturbed < when < stilled for other, when in self._steps):
            self._hurried_until = stilled + HURRY_SECONDS
        self._steps.append((peg, happened))

    def is_hurried(self, now: float) -> bool:
        return now < self._hurried_until
