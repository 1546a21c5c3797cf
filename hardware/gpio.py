"""The Raspberry Pi's header, opened through lgpio: the one back end of gpiozero that works on a Pi 5."""

from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from hardware.sensor import HardwareError
from hardware.wiring import Wiring

Pins: TypeAlias = Any
"""A gpiozero pin factory. The library has no type annotations."""

ROOT = Path("/")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The chip behind the header on a Pi 5, a Pi 4 and earlier models. Its number has changed between kernels."""

INSTALL_LGPIO = "Run `sudo apt install python3-lgpio`, then install the exhibit again."
JOIN_GPIO = "Run `sudo usermod -aG gpio $USER`, then restart the Pi."
USE_A_PI = "Run the exhibit on a Raspberry Pi, or choose load cells or the simulator."


def is_raspberry_pi() -> bool:
    try:
        return (ROOT / "proc/device-tree/model").read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def load_lgpio() -> Any:
    try:
        # Importing lgpio makes a FIFO in the working directory, which may be read-only.
        with TemporaryDirectory() as scratch, chdir(scratch):
            lgpio = import_module("lgpio")
    except (ImportError, OSError) as error:
        raise HardwareError(f"The GPIO library can't be loaded ({error}).", INSTALL_LGPIO) from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise HardwareError("The installed lgpio is an empty placeholder.", f"Uninstall it with pip. {INSTALL_LGPIO}")
    return lgpio


def find_chip(lgpio: Any, wiring: Wiring) -> int:
    """The N of the header's /dev/gpiochipN. Claims no pin."""
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in ROOT.glob("dev/gpiochip[0-9]*"))
    chosen = wiring.gpio_chip
    if chosen != "auto":
        if chosen not in numbers:
            raise HardwareError(f"There is no /dev/gpiochip{chosen}.", 'Set gpio_chip to "auto".')
        numbers = [chosen]
    refused = False
    for number in numbers:
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS or number == chosen:
            return number
    if refused:
        raise HardwareError("This user may not open the GPIO chip.", JOIN_GPIO)
    raise HardwareError(
        "No GPIO chip looks like a Pi's header.", "Set gpio_chip to the number that `gpiodetect` shows."
    )


def open_pins(wiring: Wiring) -> Pins:
    if not is_raspberry_pi():
        raise HardwareError("This computer has no GPIO pins.", USE_A_PI)
    chip = find_chip(load_lgpio(), wiring)
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)
