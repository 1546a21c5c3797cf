import sys

import pytest

from hardware import machine
from tests.hardware.fake_pi import FakeLgpio, write_files


@pytest.fixture
def root(tmp_path, monkeypatch):
    """An empty stand-in for /dev, /proc and /sys."""
    monkeypatch.setattr(machine, "ROOT", tmp_path)
    return tmp_path


@pytest.fixture
def pi(root, monkeypatch):
    """A Pi 5 with SPI on and its header on gpiochip4, under gpiozero's real lgpio back end."""
    lgpio = FakeLgpio({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"})
    devices = dict.fromkeys(("dev/gpiochip0", "dev/gpiochip4", "dev/spidev0.0", "dev/spidev0.1"), "")
    write_files(root, {"proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0", **devices})
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    yield lgpio
    sys.modules.pop("gpiozero.pins.lgpio", None)
