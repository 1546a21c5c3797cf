"""A whole board's electronics, opened together: one kind of sensor, the LEDs and the buzzer."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import Literal, NamedTuple

from msgspec import Struct, field

from hardware.gpio import ForceSensors, Pins, PinSignals, ReedLadders, close_pins, open_pins, require_spi
from hardware.loadcell import LoadCells
from hardware.machine import is_raspberry_pi
from hardware.ports import Ports
from hardware.sensor import DARK, HardwareError, Lights, Sensor, Signals
from hardware.wiring import Wiring, conflict


class SensorKind(NamedTuple):
    bus: Literal["serial", "spi", "gpio"]
    """What it plugs into. A serial sensor needs no Pi."""

    open: Callable[[Wiring, Pins, Ports], Sensor]


SENSORS = {
    "loadcell": SensorKind("serial", lambda wiring, _, ports: LoadCells(wiring, ports)),
    "fsr": SensorKind("spi", lambda wiring, pins, _: ForceSensors(wiring, pins)),
    "reed": SensorKind("gpio", lambda wiring, pins, _: ReedLadders(wiring, pins)),
}


class Rig(Struct):
    sensor: Sensor
    has_pins: bool = False
    """Whether a Pi's header is open. Nothing tells whether a bridge has a buzzer wired to it."""

    _signals: list[Signals] = field(default_factory=list)
    _opened: ExitStack = field(default_factory=ExitStack)

    def show(self, red: Lights, green: Lights, tone: float | None) -> None:
        """Drive the LEDs and buzzer on both the bridge and the Pi, so that they may be wired to either."""
        for signals in self._signals:
            signals.show(red, green, tone)

    def close(self) -> None:
        """Switch off the LEDs and buzzer, and let go of every pin and port. Safe to repeat, and never raises."""
        try:
            self._opened.close()  # which carries on through a failure, and raises it at the end
        except Exception:
            logging.getLogger(__name__).exception("Part of the board would not close")


def open_rig(kind: str, wiring: Wiring, pins: Pins = None, ports: Ports | None = None) -> Rig:
    """Open this computer's devices, or the given ones. A missing bridge is no error: see `sensor.problem`."""
    if clash := conflict(wiring, kind):
        raise HardwareError(clash)
    try:
        with ExitStack() as opened:
            real = pins is None
            if real and (SENSORS[kind].bus != "serial" or is_raspberry_pi()):
                pins = open_pins(wiring)
            signals: list[Signals] = []
            if pins is not None:
                opened.callback(close_pins, pins)
                signals.append(PinSignals(wiring, pins))
                opened.callback(signals[0].show, DARK, DARK, None)
            if real and SENSORS[kind].bus == "spi":
                require_spi(wiring)
            sensor = SENSORS[kind].open(wiring, pins, ports or Ports())
            opened.callback(sensor.close)
            if isinstance(sensor, LoadCells):
                signals.insert(0, sensor)  # first, as it never raises
            return Rig(sensor, pins is not None, signals, opened.pop_all())
    except HardwareError:
        raise
    except Exception as error:  # lgpio's errors share no base with gpiozero's
        raise HardwareError(
            f"A GPIO pin can't be opened ({error}).",
            "Stop whatever else uses it (a second exhibit, or SPI, I2C or 1-Wire in raspi-config), or choose another.",
        ) from error
