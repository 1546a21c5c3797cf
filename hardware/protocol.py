"""The bridge's line protocol (`HANOI,1,5012,385402,-48830,x*CRC`, see docs/formats.md), and its timestamps."""

import re
from binascii import crc_hqx
from math import inf
from typing import NamedTuple

from hardware.sensor import Lights, Reading, Values

VERSION = 1
BAUD = 115_200
MAX_LINE_LENGTH = 200
MILLIS_WRAP = 2**32
FULL_SCALE = 2**23
STALE = b"x"

# Every version keeps this envelope, so that a newer bridge can be told from noise.
_ENVELOPE = re.compile(rb"(HANOI,(\d{1,3}),([^*]*))\*([0-9A-F]{4})\r?\Z")
_FIELDS = re.compile(rb"(\d{1,10})" + rb",(x|-?\d{1,7})" * 3)
MAX_DRIFT = 0.01  # how slow the bridge's clock may run: an Uno keeps time with a ceramic resonator, not a crystal
MAX_SPEED_ERROR = 0.025  # beyond this the clock is mistimed. It allows for drift, and for late delivery
MAX_GAP_SECONDS = 0.6  # a longer gap on either clock is a stall or a sleep, and says nothing about speed
CHECK_SECONDS = 5.0
CHECK_DELIVERIES = 10


class Frame(NamedTuple):
    millis: int
    values: Values


def encode_command(red: Lights, green: Lights, tone: float | None) -> bytes:
    leds = sum(lit << bit for bit, lit in enumerate(red + green))
    return with_checksum(b"SHOW,%d,%d" % (leds, round(tone or 0)))


def with_checksum(body: bytes) -> bytes:
    return b"%b*%04X\r\n" % (body, crc_hqx(body, 0xFFFF))


class Decoder:
    """Turns bytes, however they are cut up, into frames. Drops whatever isn't one."""

    def __init__(self) -> None:
        self.version = VERSION
        """The version on the last intact line."""
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Frame]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-MAX_LINE_LENGTH:]
        return [frame for line in lines if (frame := self._decode(line[-MAX_LINE_LENGTH:]))]

    def _decode(self, line: bytes) -> Frame | None:
        # A reset leaves half a line, or noise, in front of the next good one.
        envelope = _ENVELOPE.match(line, line.rfind(b"HANOI,"))
        if not envelope or crc_hqx(envelope[1], 0xFFFF) != int(envelope[4], 16):
            return None
        self.version = int(envelope[2])
        fields = _FIELDS.fullmatch(envelope[3])
        if self.version != VERSION or not fields or (millis := int(fields[1])) >= MILLIS_WRAP:
            return None
        return Frame(millis, (_count(fields[2]), _count(fields[3]), _count(fields[4])))


def _count(field: bytes) -> int | None:
    return count if field != STALE and -FULL_SCALE <= (count := int(field)) < FULL_SCALE else None


class BridgeClock:
    """Estimates the offset between the clocks as the minimum lag, since a frame can arrive late but never early."""

    def __init__(self) -> None:
        self.mistimed = False  # it runs at the wrong speed, so the readings' times can't be trusted
        self._millis = 0
        self._elapsed = self._check_began = 0.0
        self._offset = inf
        self._latest = self._delivered = -inf
        self._lags: list[float] = []
        self._previous_min_lag: float | None = None

    def reset(self) -> None:
        """Start afresh after a silence, in which the bridge may have restarted."""
        self._offset = inf
        self._restart_check()

    def stamp(self, frames: list[Frame], now: float) -> list[Reading]:
        """The frames as readings, whose times keep the frames' spacing, never go back and never pass `now`."""
        began, longest_gap = self._elapsed, now - self._delivered
        moments = []
        for millis, _ in frames:
            step = (millis - self._millis) % MILLIS_WRAP
            self._millis = millis
            if step < MILLIS_WRAP // 2:
                self._elapsed += step / 1000
                longest_gap = max(longest_gap, step / 1000)
            else:
                self.reset()
            moments.append(self._elapsed)
        if longest_gap > MAX_GAP_SECONDS:
            self._restart_check()
        self._delivered, lag = now, now - self._elapsed
        self._check_speed(lag, now)
        # A mistimed clock would fall ever further behind, so its frames are timed by their arrival.
        self._offset = lag if self.mistimed else min(self._offset + (self._elapsed - began) * MAX_DRIFT, lag)

        readings = []
        for moment, (_, values) in zip(moments, frames, strict=True):
            self._latest = max(self._latest, min(moment + self._offset, now))
            readings.append((self._latest, values))
        return readings

    def _restart_check(self) -> None:
        self._lags, self._previous_min_lag = [], None

    def _check_speed(self, lag: float, now: float) -> None:
        """If the two clocks keep pace, the minimum lag is the same from one check to the next."""
        if not self._lags:
            self._check_began = now
        self._lags.append(lag)
        if len(self._lags) < CHECK_DELIVERIES:
            return
        # Skip the lowest: a slow step between taking `now` and reading the port makes one delivery seem early.
        min_lag, seconds = sorted(self._lags)[1], now - self._check_began
        if min_lag > self._offset + MAX_GAP_SECONDS:  # no backlog lasts this long, so the bridge's clock stood still
            self._offset = inf
        if seconds >= CHECK_SECONDS:
            if self._previous_min_lag is not None:
                self.mistimed = abs(min_lag - self._previous_min_lag) > MAX_SPEED_ERROR * seconds
            self._lags, self._previous_min_lag = [], min_lag
