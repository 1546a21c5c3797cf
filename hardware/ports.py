"""Serial ports: finding them, opening them, and saying why not."""

import errno
from typing import Protocol

from hardware.machine import join_groups
from hardware.protocol import BAUD
from hardware.sensor import HardwareError

NO_BRIDGE = "The bridge is not connected."
PLUG_IN = "Plug in the Arduino's USB cable, or try another: some cables only charge."
MEND_DRIVER = "Plug the Arduino in again. If it has a CH340 chip, install an older CH340 driver: see the build page."
DEVICE_NOT_WORKING = 31


class Port(Protocol):
    def read(self, size: int, /) -> bytes:
        """What is waiting, at once."""

    def close(self) -> None: ...


class Ports:
    """This computer's ports. The simulated board has its own."""

    def usb_names(self) -> list[str]:
        from serial.tools.list_ports import comports

        # Built-in and Bluetooth ports have no vendor number, and opening the latter can take seconds.
        return sorted(port.device for port in comports() if port.vid is not None)

    def open(self, name: str) -> Port:
        from serial import Serial

        try:
            return Serial(name, BAUD, timeout=0, exclusive=True)
        except Exception as error:  # pyserial lets termios.error and ValueError through, besides OSError
            raise refusal(name, error) from error


def refusal(name: str, error: Exception) -> HardwareError:
    number = getattr(error, "errno", None)
    # On Windows pyserial keeps the cause only as text, which ends with Windows' own number for it.
    if str(error).endswith(f", {DEVICE_NOT_WORKING})"):
        return HardwareError(f"Windows' driver for {name} has failed.", MEND_DRIVER)
    # "Access denied" there means that the port is taken.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
        return HardwareError(f"Another program is using {name}.", "Close the Arduino IDE, or a second exhibit.")
    if number == errno.EACCES:
        return HardwareError(f"This user may not open {name}.", join_groups("dialout"))
    return HardwareError(f"The bridge is not at {name}.", 'Plug in its USB cable, or set serial_port to "auto".')
