"""A board in use, and everything that listens to its readings or keeps them."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from math import inf, isnan, nan
from typing import NamedTuple

from exhibit.files import UserError
from exhibit.game import Referee
from exhibit.tracking.calibration.calibrator import Assessment, Calibrator, Prompt
from exhibit.tracking.calibration.levels import Calibration
from exhibit.tracking.readings.recording import RecordingWriter
from hardware.sensor import Reading

from .board import Board

KEPT_SECONDS = 600
CHUNK_SECONDS = 10
SILENCE_SECONDS = 0.3  # longer than any healthy gap between readings


class RecentReadings:
    """A ring buffer of readings, written by the sensing thread and safe to read from another."""

    def __init__(self, readings: Iterable[Reading] = ()) -> None:
        # A chunk is its start, and flat runs of (seconds since then, A, B, C). A 32-bit float holds 24 bits exactly.
        self._chunks: deque[tuple[float, array[float]]] = deque(maxlen=KEPT_SECONDS // CHUNK_SECONDS + 1)
        self.latest = -inf
        for reading in readings:
            self.add(reading)

    def add(self, reading: Reading) -> None:
        t, (a, b, c) = reading
        self.latest = t
        if not self._chunks or t >= self._chunks[-1][0] + CHUNK_SECONDS:
            self._chunks.append((t, array("f")))
        began, chunk = self._chunks[-1]
        chunk.fromlist([t - began, nan if a is None else a, nan if b is None else b, nan if c is None else c])

    def since(self, start: float = -inf) -> Iterator[Reading]:
        for began, chunk in self._chunks.copy():
            if began + CHUNK_SECONDS >= start:
                numbers = iter(chunk[:])
                for offset, a, b, c in zip(numbers, numbers, numbers, numbers, strict=True):
                    if (t := round(began + offset, 5)) >= start:
                        yield t, (_whole(a), _whole(b), _whole(c))


class Run(NamedTuple):
    """One period of reading a real board, for Diagnosis and for a report."""

    sensor: str
    readings: RecentReadings
    calibration: Calibration | None = None
    problem: str | None = None  # why the readings stopped
    mistimed: bool = False
    raw: bytes = b""  # the last that came from a serial port


def _whole(value: float) -> int | None:
    return None if isnan(value) else int(value)


class Recorder:
    """Writes the readings to a file, if asked to. A full disk stops the recording, but not the game."""

    def __init__(self, writer: RecordingWriter | None) -> None:
        self._writer = writer
        self.warning: str | None = None

    def add(self, reading: Reading) -> None:
        if self._writer:
            try:
                self._writer.write(*reading)
            except UserError as error:
                self._writer, self.warning = None, str(error)

    def close(self) -> None:
        if self._writer:
            self._writer.close()


class Calibrating:
    """A calibration under way."""

    def __init__(self, sensor: str) -> None:
        self._calibrator = Calibrator(sensor)
        self.state: Prompt | Assessment | str = self._calibrator.prompt
        """The next thing to do; then the verdict, or why it failed."""

    def feed(self, reading: Reading | None) -> None:
        """Take a reading. None ends the calibration early, and `state` then says what was missing."""
        if isinstance(self.state, Prompt):
            try:
                if reading:
                    self._calibrator.feed(*reading)
                prompt = self._calibrator.prompt
                self.state = prompt if reading and prompt.action != "done" else self._calibrator.finish()
            except UserError as error:
                self.state = str(error)


class Sensing:
    """With no calibration the sensor is read, but no game is followed."""

    def __init__(self, board: Board, calibration: Calibration | None, referee: Referee, recorder: Recorder) -> None:
        self.board, self.calibration, self._recorder = board, calibration, recorder
        self.pipeline = None
        if calibration:
            from .pipeline import Pipeline  # so that the tracker loads after the first frame is up

            self.pipeline = Pipeline(calibration, referee)
        self.calibrating: Calibrating | None = None
        self.recent = RecentReadings()
        self._last_reading = 0.0

    @property
    def problem(self) -> str | None:
        faults = self.pipeline and self.pipeline.health.faults
        return self.board.problem or (faults[min(faults)] if faults else None)

    @property
    def is_still(self) -> bool:
        return self.pipeline is not None and self.pipeline.tracker.pegs.are_still and not self.calibrating

    def poll(self, now: float) -> bool:
        """Take whatever has been measured. True if the tracker had news."""
        news = False
        for reading in self.board.poll(now):
            self._last_reading = now
            news |= self._take(reading)
        if self.pipeline and now - self._last_reading > SILENCE_SECONDS:
            news |= self.pipeline.tick(now) is not None
        if self.pipeline and self.board.mistimed:
            self.pipeline.referee.mark_uncertain()
        return news

    def _take(self, reading: Reading) -> bool:
        self.recent.add(reading)
        self._recorder.add(reading)
        if self.calibrating:
            self.calibrating.feed(reading)
        return self.pipeline is not None and self.pipeline.feed(*reading) is not None
