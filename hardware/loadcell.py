"""Three load cells, and the LEDs and buzzer, through the Arduino bridge on a USB serial port."""

import sys
import time
from collections import deque
from contextlib import suppress
from math import inf
from select import select

from hardware.ports import Ports
from hardware.protocol import MAX_LINE_LENGTH, VERSION, BridgeClock, Decoder, Frame, encode_command
from hardware.sensor import DARK, HardwareError, Lights, Reading
from hardware.wiring import Wiring

SILENCE = 0.6  # seconds without a frame that count as trouble. Even with no chips, four come each second
START_UP = 3.0  # opening the port resets the Arduino, whose bootloader then waits for an upload
REOPEN_AFTER = 10.0  # a port that has been mute this long is reopened, which restarts a hung Arduino
SEARCH_EVERY = 0.5
SCAN_PROCESSES_EVERY = 2.0
REPEAT_COMMAND_EVERY = 0.2
MAX_BYTES = 16_384
RAW_READS_KEPT = 400
ALL_OFF = encode_command(DARK, DARK, None)
NO_BRIDGE = "The Arduino is not connected. Plug in its USB cable, or try another: some cables only charge."
SET_UP = "firmware, in Set up the board"


class _Link:
    """One open port, which may or may not lead to the bridge."""

    def __init__(self, name: str, ports: Ports, now: float, start_up: float) -> None:
        self.name = name
        self.port = ports.open(name)
        self.decoder = Decoder()
        self.opened, self.started_by = now, now + start_up
        self.last_byte = -inf
        self.last_frame = -inf
        self.garbled = 0
        """Bytes since the last frame."""

    @property
    def is_bridge(self) -> bool:
        return self.last_frame > -inf or self.decoder.version != VERSION

    def decode(self, data: bytes, now: float) -> list[Frame]:
        self.last_byte = now
        frames = self.decoder.feed(data)
        if frames:
            self.last_frame, self.garbled = now, 0
        else:
            self.garbled += len(data)
        return frames

    def is_starting(self, now: float) -> bool:
        return not self.is_bridge and now < self.started_by

    def problem(self, now: float) -> str:
        if self.decoder.version != VERSION:
            return f"The Arduino speaks protocol {self.decoder.version}, not {VERSION}. Give it the {SET_UP}."
        if self.is_starting(now):
            return "Waiting for the Arduino to start."
        if not self.is_bridge:
            return (
                f"The device on {self.name} sends no readings. Plug in the exhibit's own Arduino. "
                f"If this is the one, try another USB cable or, if it is new, give it the {SET_UP}."
            )
        if self.garbled > MAX_LINE_LENGTH and now - self.last_byte < START_UP:
            return f"The Arduino is sending garbage. Close any other program on {self.name}, or try another cable."
        return "The Arduino has gone quiet, and may be restarting. If this lasts, unplug it and plug it in again."


class LoadCells:
    """Listens to every likely port at once, and keeps the first that sends a good frame. Writes only to that one."""

    period = 0.02

    def __init__(self, wiring: Wiring, ports: Ports) -> None:
        self.problem: str | None = "Looking for the Arduino."
        self.raw: deque[bytes] = deque(maxlen=RAW_READS_KEPT)  # the latest bytes, for a report
        self.upload_ports: tuple[str, ...] = ()  # the bridge, or else every port that has had time to answer
        self._wanted = wiring.serial_port
        self._ports = ports
        self._links: list[_Link] = []
        self.clock = BridgeClock()
        self._next_search = self._next_scan = self._next_repeat = -inf
        self._refusal: HardwareError | None = None
        self._other_reader: HardwareError | None = None
        self._command = ALL_OFF

    def poll(self, now: float) -> list[Reading]:
        if self.problem and now >= self._next_search:
            self._search(now)
        readings = self._receive(now)
        if not readings:
            self.problem = self._diagnose(now)
        waiting = self._other_reader or any(link.is_starting(now) for link in self._links)
        self.upload_ports = () if waiting else tuple(link.name for link in self._links)
        if self._command != ALL_OFF and now >= self._next_repeat and not self.problem:
            self._next_repeat = now + REPEAT_COMMAND_EVERY
            self._send()
        return readings

    def await_reading(self, seconds: float) -> None:
        """Sleep for so long at most. Windows' `select` takes no port, so there the port is polled often instead."""
        if self.problem or sys.platform == "win32":
            time.sleep(seconds if self.problem else min(seconds, 0.001))
        else:
            select([self._links[0].port], [], [], seconds)

    def show(self, red: Lights, green: Lights, tone: float | None) -> None:
        if (command := encode_command(red, green, tone)) != self._command:
            self._command = command
            self._send()

    def close(self) -> None:
        self.show(DARK, DARK, None)
        self._next_search = inf
        for link in tuple(self._links):
            self._drop(link)

    def _send(self) -> None:
        if not self.problem:  # so the only link is the bridge, and it has just been heard
            with suppress(Exception):  # the command is repeated, and the next read reports a hang-up
                self._links[0].port.write(self._command)

    def _receive(self, now: float) -> list[Reading]:
        for link in tuple(self._links):
            try:
                data = link.port.read(MAX_BYTES)
            except Exception:  # a hang-up is a SerialException, an OSError or a termios.error, by platform and luck
                self._drop(link)
                continue
            if data:
                self.raw.append(data)
                if frames := link.decode(data, now):
                    if self.problem:
                        self._keep_only(link)
                    return self.clock.stamp(frames, now)
        return []

    def _search(self, now: float) -> None:
        self._next_search = now + SEARCH_EVERY
        self._refusal = None
        strangers = {link.name for link in self._links if not link.is_bridge}
        for link in tuple(self._links):
            if now - max(link.opened, link.last_byte) > REOPEN_AFTER:
                self._drop(link)
        try:
            names = self._ports.usb_names() if self._wanted.lower() == "auto" else [self._wanted]
        except Exception:  # pyserial's listing trips over a device that vanishes under it
            return
        for name in names:
            if all(link.name != name for link in self._links):
                try:
                    self._links.append(_Link(name, self._ports, now, 0 if name in strangers else START_UP))
                except HardwareError as error:
                    self._refusal = error
        if now >= self._next_scan:
            self._next_scan = now + SCAN_PROCESSES_EVERY
            self._other_reader = next(filter(None, map(self._ports.other_reader, names)), None)

    def _keep_only(self, bridge: _Link) -> None:
        for link in tuple(self._links):
            if link is not bridge:
                self._drop(link)
        self.clock.reset()
        self.problem = self._refusal = self._other_reader = None
        self._next_scan = -inf

    def _drop(self, link: _Link) -> None:
        self._links.remove(link)
        with suppress(Exception):
            link.port.close()

    def _diagnose(self, now: float) -> str | None:
        likeliest = max(self._links, key=lambda link: (link.is_bridge, link.last_byte), default=None)
        if likeliest and now - likeliest.last_frame < SILENCE:
            return None
        if self._other_reader:
            return str(self._other_reader)
        if likeliest and (likeliest.is_bridge or not self._refusal):
            return likeliest.problem(now)
        return str(self._refusal or NO_BRIDGE)
