"""One board, real or simulated, opened as soon as it can be."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from exhibit.game import Cue
from exhibit.puzzle import A
from hardware.loadcell import LoadCells
from hardware.rig import SENSORS, Rig
from hardware.sensor import HardwareError, Reading

if TYPE_CHECKING:
    from hardware.simulated.board import SimulatedBoard

RETRY_SECONDS = 2.0
UNOPENED_PERIOD = 0.05

log = logging.getLogger(__name__)


def simulated_board(sensor: str, lids: int, peg: int = A) -> "Board":
    from hardware.simulated.board import SimulatedBoard  # a real board never needs it

    simulated = SimulatedBoard(sensor, lids, peg)
    return Board(partial(Rig, simulated), simulated, sensor)


class Board:
    """A rig that is opened when first polled, and retried. With no `opener` it has no readings and no problem."""

    def __init__(
        self,
        opener: Callable[[], Rig] | None = None,
        simulated: "SimulatedBoard | None" = None,
        sensor: str | None = None,
    ) -> None:
        self.simulated, self.sensor = simulated, sensor
        self.simulated_lids = sum(map(len, simulated.stacks)) if simulated else 0
        self.warning: str | None = None  # why the LEDs and buzzer are not working
        self._opener = opener
        self._rig: Rig | None = None
        self._failure: str | None = None
        self._next_try = 0.0
        self._logged: str | None = None

    @property
    def period(self) -> float:
        return self._rig.sensor.period if self._rig else UNOPENED_PERIOD

    @property
    def queues_readings(self) -> bool:
        """Whether readings wait in a serial port's buffer, so that they can be fetched in batches."""
        return self.sensor in SENSORS and SENSORS[self.sensor].bus == "serial"

    @property
    def problem(self) -> str | None:
        return self._rig.sensor.problem if self._rig else self._failure

    @property
    def bridge(self) -> LoadCells | None:
        rig = self._rig  # read once, as the screens ask from their own thread
        return rig.sensor if rig and isinstance(rig.sensor, LoadCells) else None

    @property
    def mistimed(self) -> bool:
        return (bridge := self.bridge) is not None and bridge.clock.mistimed

    @property
    def has_buzzer(self) -> bool:
        return not self.warning and self._rig is not None and self._rig.has_pins

    def poll(self, now: float) -> list[Reading]:
        if self._rig is None and self._opener and now >= self._next_try:
            try:
                self._rig = self._opener()
            except HardwareError as error:
                self._failure, self._next_try = str(error), now + RETRY_SECONDS
        readings = self._rig.sensor.poll(now) if self._rig else []
        if self.problem != self._logged:
            self._logged = self.problem
            log.warning("Board: %s", self.problem or "Readings are coming.")
        return readings

    def show(self, cue: Cue) -> None:
        """Drive the LEDs and buzzer. A failure is only a warning, and the next call tries again."""
        try:
            if self._rig:
                self._rig.show(cue.red, cue.green, cue.tone)
                self.warning = None
        except Exception as error:  # lgpio's errors share no base with gpiozero's
            if not self.warning:
                log.exception("A pin could not be written")
            self.warning = f"The lights and buzzer are not working ({error}). Play goes on without them."

    def close(self) -> None:
        """Release every pin and port. Never raises."""
        if self._rig:
            self._rig.close()
        self._rig = None
