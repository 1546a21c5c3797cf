"""A force-sensing resistor under each peg, measured by an MCP3008 on SPI0."""

import warnings

from hardware.gpio import Pins
from hardware.sensor import HardwareError, Reading
from hardware.wiring import Wiring

ENABLE_SPI = "Run `sudo raspi-config nonint do_spi 0` and `sudo usermod -aG spi $USER`, then restart the Pi."


class ForceSensors:
    """Reads each peg as 0 to 1023, rising with its load."""

    period = 0.01

    def __init__(self, wiring: Wiring, pins: Pins) -> None:
        from gpiozero import MCP3008, SPISoftwareFallback

        self.problem: str | None = None
        # With SPI off, gpiozero only warns, and then toggles the pins itself, far too slowly for 300 readings a second.
        with warnings.catch_warnings(action="error", category=SPISoftwareFallback):
            try:
                self._channels = [
                    MCP3008(channel, select_pin=wiring.fsr_chip_select, pin_factory=pins)
                    for channel in wiring.fsr_channels
                ]
            except SPISoftwareFallback as error:
                raise HardwareError("SPI is switched off, or this user may not use it.", ENABLE_SPI) from error

    def poll(self, now: float) -> list[Reading]:
        try:
            a, b, c = [channel.raw_value for channel in self._channels]
        except Exception as error:  # lgpio's errors share no base with gpiozero's
            self.problem = f"The MCP3008 can't be read ({error}). Restart the Pi."
            return []
        self.problem = None
        return [(now, (a, b, c))]

    def close(self) -> None:
        for channel in self._channels:
            channel.close()
