"""Finding, losing and finding again a bridge, through pyserial on ptys."""

import errno
import os
import random
import select
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from hardware.loadcell import LoadCells
from hardware.ports import Ports, refusal
from hardware.protocol import encode_command
from hardware.sensor import DARK
from hardware.wiring import Wiring
from tools.simulation.bridge import encode

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pty")
VALUES = (10, -20, None)
RED_A = (True, False, False), DARK, 2000


def good(now):
    return encode(int(now * 1000), VALUES)


class Desk:
    """A computer whose only serial ports are ptys."""

    def __init__(self):
        self.devices = {}
        self.now = 0.0
        self.sensor = LoadCells(Wiring(), Ports())

    def plug(self, says=good, vid=0x1A86):
        master, slave = os.openpty()
        name = os.ttyname(slave)
        pytest.importorskip("tty").setraw(slave)
        self.devices[name] = SimpleNamespace(device=name, vid=vid, says=says, ends=(master, slave))
        return self.devices[name]

    def unplug(self, device):
        for end in self.devices.pop(device.device).ends:
            os.close(end)

    def wait(self, seconds):
        readings = []
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            for device in self.devices.values():
                os.write(device.ends[0], device.says(self.now))
            readings += self.sensor.poll(self.now)
        return readings

    def hears_the_bridge_within(self, seconds):
        time, values = self.wait(seconds)[-1]
        return values == VALUES and self.now - 0.03 < time <= self.now and self.sensor.problem is None

    def close(self):
        self.sensor.close()
        for device in list(self.devices.values()):
            self.unplug(device)


def mute(now):
    return b""


@pytest.fixture
def desk(monkeypatch):
    with closing(Desk()) as desk:
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: list(desk.devices.values()))
        yield desk


def test_a_bridge_missing_at_boot_is_found_when_it_comes(desk):
    assert desk.wait(2) == []
    assert "not connected" in desk.sensor.problem
    desk.plug()
    assert desk.hears_the_bridge_within(0.6)


def test_a_reading_or_a_hang_up_ends_the_wait_for_one(desk):
    bridge = desk.plug()
    assert desk.hears_the_bridge_within(1)
    os.write(bridge.ends[0], good(desk.now + 0.02))
    desk.sensor.await_reading(3600)
    assert desk.sensor.poll(desk.now + 0.02)
    desk.unplug(bridge)
    desk.sensor.await_reading(3600)
    assert not desk.sensor.poll(desk.now + 0.04)
    desk.sensor.await_reading(0)  # with no port left to wait on
    assert "not connected" in desk.sensor.problem


def test_an_unplugged_bridge_comes_back_under_another_name(desk):
    first = desk.plug()
    desk.wait(1)
    second = desk.plug(mute, vid=None)
    desk.unplug(first)
    assert desk.wait(0.02) == []
    assert "not connected" in desk.sensor.problem
    second.vid, second.says = 0x2341, lambda now: good(now - 1)
    assert desk.hears_the_bridge_within(0.6)


def test_a_restart_is_reported_and_outlived(desk):
    bridge = desk.plug()
    desk.wait(1)
    bridge.says = mute
    desk.wait(1.5)
    assert "restarting" in desk.sensor.problem
    bridge.says = lambda now: good(now - 1.2)
    assert desk.hears_the_bridge_within(0.02)


@pytest.mark.parametrize(
    ("says", "complaint"),
    [
        (lambda now: random.Random(now).randbytes(60), "garbage"),
        (lambda now: encode(1, VALUES, version=2), "protocol 2, not 1"),
    ],
)
@pytest.mark.parametrize("worked_first", [True, False])
def test_bad_data_is_named_and_good_data_resumes_at_once(desk, says, complaint, worked_first):
    bridge = desk.plug()
    desk.wait(worked_first)
    bridge.says = says
    assert desk.wait(4) == []
    assert (complaint if worked_first or "protocol" in complaint else "try another USB cable") in desk.sensor.problem
    bridge.says = good
    assert desk.hears_the_bridge_within(0.02)


def test_a_blank_arduino_is_given_time_then_named_then_reopened(desk, monkeypatch):
    opened, really_open = [], Ports.open
    monkeypatch.setattr(Ports, "open", lambda self, name: opened.append(name) or really_open(self, name))
    desk.plug(mute)
    desk.wait(2)
    assert desk.sensor.problem == "Waiting for the Arduino to start."
    assert desk.sensor.upload_ports == ()
    desk.wait(7)
    assert ("Set up the board" in desk.sensor.problem, len(opened)) == (True, 1)
    desk.wait(2)
    assert (len(opened), desk.sensor.upload_ports) == (2, (opened[0],))


def test_the_bridge_is_picked_out_and_other_devices_are_let_go(desk):
    others = [desk.plug(mute), desk.plug(lambda now: b"$GPGGA,,,\r\n")]
    desk.plug()
    assert desk.hears_the_bridge_within(0.06)
    for other in others:
        Ports().open(other.device).close()


def test_only_usb_ports_are_tried(desk):
    desk.plug(vid=None)
    assert desk.wait(1) == []


def test_a_port_that_another_program_holds_is_waited_for(desk):
    bridge = desk.plug()
    with ExitStack() as other_program:
        other_program.callback(Ports().open(bridge.device).close)
        assert desk.wait(1) == []
        assert "Another program" in desk.sensor.problem
    assert desk.hears_the_bridge_within(0.6)


def test_a_failed_listing_is_tried_again(desk, monkeypatch):
    desk.plug()
    with monkeypatch.context() as broken:
        broken.setattr("serial.tools.list_ports.comports", lambda: int(None, 16))
        assert desk.wait(0.1) == []
    assert desk.hears_the_bridge_within(0.6)


def test_a_closed_driver_stays_closed(desk):
    desk.plug()
    desk.wait(0.1)
    desk.sensor.close()
    assert desk.wait(1) == []


@pytest.mark.parametrize(
    "words", ["A device attached to the system is not functioning.", "Ein Gerät funktioniert nicht."]
)
def test_a_ch340_driver_s_fault_is_not_taken_for_a_busy_port(words):
    fault = OSError(f"Original message: PermissionError(13, {words!r}, None, 31)")
    assert "CH340 driver" in refusal("COM3", fault).remedy


def test_access_denied_means_a_missing_group_on_linux_and_a_taken_port_on_windows():
    assert "dialout" in refusal("/dev/ttyUSB0", OSError(errno.EACCES, "Permission denied")).remedy
    windows = OSError("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)")
    assert refusal("COM3", windows).problem == "Another program is using COM3."


def heard_by(device):
    return os.read(device.ends[0], 100_000) if select.select([device.ends[0]], [], [], 0)[0] else b""


def test_a_command_leaves_at_once_and_is_repeated_only_while_something_is_on(desk):
    bridge = desk.plug()
    desk.wait(1)
    assert heard_by(bridge) == b""
    desk.sensor.show(*RED_A)
    assert heard_by(bridge) == encode_command(*RED_A)
    desk.wait(1)
    assert heard_by(bridge) == encode_command(*RED_A) * 5
    desk.sensor.show(DARK, DARK, None)
    desk.wait(1)
    assert heard_by(bridge) == encode_command(DARK, DARK, None)


def test_only_a_port_that_has_proved_to_be_the_bridge_is_written_to(desk):
    others = [desk.plug(mute), desk.plug(lambda now: b"HANOI?\r\n"), desk.plug(lambda now: encode(1, VALUES, 2))]
    desk.wait(1)
    desk.sensor.show(*RED_A)
    desk.wait(11)
    bridge = desk.plug()
    desk.wait(0.6)
    assert heard_by(bridge).startswith(encode_command(*RED_A))
    desk.unplug(bridge)
    desk.wait(2)
    desk.sensor.close()
    assert list(map(heard_by, others)) == [b""] * 3


def test_a_bridge_that_never_reads_does_not_hold_up_the_sensing_thread(desk):
    desk.plug()
    desk.wait(0.1)
    with os.fdopen(os.open(desk.sensor.upload_ports[0], os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as port:
        while port.write(b"x"):
            pass
    desk.sensor.show(*RED_A)
    assert desk.hears_the_bridge_within(0.5)


def test_some_other_arduino_is_told_to_plug_in_the_bridge(desk):
    desk.plug(lambda now: b"Temperature: 21\r\n")
    desk.wait(4)
    assert "Plug in the exhibit's own Arduino" in desk.sensor.problem and "upload" not in desk.sensor.problem.lower()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells")
def test_a_second_reader_is_named_and_no_upload_is_offered(desk):
    bridge = desk.plug(mute)  # as it seems, when the other program takes every byte
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=bridge.ends[1]):
        desk.wait(4)
        assert desk.sensor.problem == f"Another program, cat, is using {bridge.device}. Close it."
        assert desk.sensor.upload_ports == ()
    desk.wait(2.5)
    assert "Another program" not in desk.sensor.problem
