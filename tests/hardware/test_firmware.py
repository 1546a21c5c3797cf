"""The shipped firmware, run in simavr and heard through a pty by the real pyserial driver."""

import os
import re
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

import pytest

from exhibit.game.fouls import RULES
from exhibit.tracking.calibration.calibrator import calibrate
from exhibit.tracking.tracker import Tracker
from hardware import protocol
from hardware.loadcell import LoadCells
from hardware.ports import Ports
from hardware.sensor import DARK
from hardware.upload import IMAGE, SKETCH
from hardware.wiring import BRIDGE_BUZZER, BRIDGE_LEDS, BRIDGE_PINS, Wiring
from tests.hardware.arduino import FAST, LED_NAMES, LOADS, MISSING, SHORTED, SLOW
from tools.firmware import compile_sketch
from tools.simulation import SimulatedBoard
from tools.simulation.bridge import DARK_AFTER_SECONDS

ALL = (True, True, True)
FIRST_SKETCH = Path(__file__).parent / "frozen/bridge/bridge.ino"


class Bench:
    """The emulator and the driver, from the end of the sketch's first pause."""

    def __init__(self, arduino):
        self.arduino, self.sensor = arduino, LoadCells(Wiring(), Ports())
        self.run(0.5, LOADS)

    def run(self, seconds, loads=LOADS):
        readings, self.arduino.loads = [], loads
        for _ in range(round(seconds / 0.02)):
            self.arduino.run(20)
            readings += self.sensor.poll(self.arduino.now)
        return readings


@pytest.fixture
def bench(plug_in):
    def make(rates=FAST, image=None):
        bench = Bench(plug_in(image, rates=rates))
        cleanup.callback(bench.sensor.close)
        return bench

    with ExitStack() as cleanup:
        yield make


def test_the_shipped_firmware_is_built_from_the_sketch_beside_it(avr_tools, tmp_path):
    assert compile_sketch(tmp_path) == IMAGE.read_bytes(), "run `make firmware`, on Debian 12"


def test_the_sketch_needs_no_header_and_compiles_for_another_board(avr_tools, tmp_path):
    assert "#include" not in SKETCH.read_text()  # such as util/crc16.h, which an Uno R4 lacks
    assert compile_sketch(tmp_path, "leonardo")


def test_the_sketch_agrees_with_the_wiring_and_the_protocol():
    constants = dict(re.findall(r"const [\w ]+ (\w+)(?:\[\w+\])? = \{?([A\d, ]+)", SKETCH.read_text()))
    douts, clocks = (map(int, constants[name].split(",")) for name in ("DOUT_PINS", "SCK_PINS"))
    assert tuple(zip(douts, clocks, strict=True)) == BRIDGE_PINS
    assert (int(constants["VERSION"]), int(constants["BAUD"])) == (protocol.VERSION, protocol.BAUD)
    assert (tuple(constants["LED_PINS"].split(", ")), int(constants["BUZZER_PIN"])) == (BRIDGE_LEDS, BRIDGE_BUZZER)
    assert int(constants["DARK_AFTER_MS"]) / 1000 == DARK_AFTER_SECONDS


@pytest.mark.parametrize("rates", [FAST, SLOW])
def test_unsynchronised_chips_are_reported_untared_at_the_slowest_ones_rate(bench, rates):
    bridge = bench(rates)
    readings = bridge.run(1, LOADS)
    assert {values for _, values in readings} == {LOADS}
    assert abs(len(readings) - min(rates)) <= 2.5
    assert max(later - earlier for (earlier, _), (later, _) in pairwise(readings)) < 1 / min(rates) + 0.005
    assert 0.2 < bridge.arduino.longest_pulse < 50
    assert bridge.arduino.pulse_counts == [25, 25]


@pytest.mark.parametrize("microseconds", range(500_000, 502_000, 100))
def test_a_sample_that_arrives_while_the_stale_one_is_read_out_gives_no_wrong_reading(bench, microseconds):
    # The emulator staggers its chips by 0.37 of a sample. At these rates, all three convert at that moment.
    rates = [(40 + 0.37 * chip) * 1e6 / microseconds for chip in range(3)]
    assert {values for _, values in bench(rates).run(0.1)} == {LOADS}


@pytest.mark.parametrize("loads", [(2**23 - 1, -(2**23), -1), (0, 0x555555, -0x555556)])
def test_every_bit_and_the_sign_arrive(bench, loads):
    assert bench(FAST).run(0.1, loads)[-1][1] == loads


@pytest.mark.parametrize(("peg", "death"), [(0, MISSING), (1, SHORTED), (2, MISSING)])
def test_a_dead_chip_is_marked_and_the_others_keep_their_rate(bench, peg, death):
    bridge = bench([death if chip == peg else rate for chip, rate in enumerate(FAST)])
    bridge.run(0.24, LOADS)
    readings = bridge.run(0.4, LOADS)
    assert {values for _, values in readings} == {tuple(None if chip == peg else LOADS[chip] for chip in range(3))}
    assert len(readings) >= 30
    assert bridge.arduino.pulse_counts == [25, 25]


def test_with_no_chips_the_bridge_still_says_that_it_is_there(bench):
    bridge = bench([MISSING] * 3)
    assert [values for _, values in bridge.run(0.8, LOADS)] == [(None, None, None)] * 3
    assert bridge.sensor.problem is None


@pytest.mark.parametrize("rates", [FAST, SLOW])
def test_a_move_is_tracked_from_the_chips_pins(bench, rates):
    board = SimulatedBoard("loadcell")
    tracker = Tracker(calibrate("loadcell", board.calibration_readings()).calibration, RULES)
    cells, bridge, steps = board.open_rig().sensor, bench(rates), []
    weighed = [(0, (0, 0, 0))]

    def wait(seconds):
        for _ in range(round(seconds / 0.02)):
            board.advance(bridge.arduino.now)
            weighed.extend(cells.poll(bridge.arduino.now))
            for reading in bridge.run(0.02, weighed[-1][1]):
                if update := tracker.feed(*reading):
                    steps[len(steps) - update.undone :] = update.steps

    wait(0.8)
    board.lift(0)
    wait(0.6)
    board.place(2)
    wait(0.7)
    assert [(step.kind, step.peg, step.pile) for step in steps[1:]] == [("lift", 0, (1,)), ("place", 2, (1,))]
    assert (tracker.published.stacks, tracker.published.sure) == (((3, 2), (), (1,)), True)


def test_the_first_line_waits_so_that_windows_does_not_take_it_for_a_mouse(bench):
    assert not bench().sensor.raw


def test_each_led_has_its_own_pin_and_follows_within_five_milliseconds(bench):
    bridge = bench()
    bridge.run(0.1)
    for led, name in enumerate(LED_NAMES):
        lights = tuple(each == led for each in range(6))
        bridge.sensor.show(lights[:3], lights[3:], None)
        bridge.arduino.run(5)
        assert (bridge.arduino.lit, bridge.arduino.hertz) == ({name}, 0)


@pytest.mark.parametrize("tone", [440, 2000])
def test_everything_stays_on_while_the_readings_keep_their_rate(bench, tone):
    bridge = bench()
    bridge.run(0.1)
    bridge.sensor.show(ALL, ALL, tone)
    readings = []
    for _ in range(100):
        readings += bridge.run(0.02)
        assert bridge.arduino.lit == set(LED_NAMES) and bridge.arduino.hertz
    bridge.arduino.run(200)
    assert bridge.arduino.hertz == pytest.approx(tone, rel=0.02)
    assert {values for _, values in readings} == {LOADS} and abs(len(readings) / 2 - min(FAST)) <= 1
    assert bridge.arduino.longest_pulse < 50 and bridge.arduino.pulse_counts == [25, 25]


@pytest.mark.parametrize(("ending", "milliseconds"), [("closes", 10), ("hangs", 750)])
def test_it_falls_dark_and_silent_without_the_computer(bench, ending, milliseconds):
    bridge = bench()
    bridge.run(0.1)
    bridge.sensor.show(ALL, ALL, 2000)
    bridge.run(0.1)
    assert bridge.arduino.lit and bridge.arduino.hertz
    if ending == "closes":
        bridge.sensor.close()
    bridge.arduino.run(milliseconds)
    bridge.arduino.run(20)
    assert (bridge.arduino.lit, bridge.arduino.hertz, bridge.arduino.buzzer_is_high) == (set(), 0, False)


def test_a_damaged_command_is_ignored_and_a_good_one_is_found_after_noise(bench):
    arduino, good = bench().arduino, protocol.encode_command(ALL, DARK, 2000)
    with os.fdopen(os.open(arduino.name, os.O_WRONLY | os.O_NOCTTY), "wb", buffering=0) as wire:
        for place in range(len(good) - 2):
            wire.write(good[:place] + bytes([good[place] ^ 1]) + good[place + 1 :])
            arduino.run(10)
            assert (arduino.lit, arduino.hertz) == (set(), 0)
        wire.write(b"AT+GCAP\r" * 10 + good)
        arduino.run(20)
    assert arduino.lit == {"red A", "red B", "red C"}


def test_the_first_release_s_sketch_still_plays_while_it_is_sent_commands(bench, tmp_path):
    bridge = bench(image=compile_sketch(tmp_path, sketch=FIRST_SKETCH))
    bridge.sensor.show(ALL, ALL, 2000)
    readings = bridge.run(1.5)
    assert {values for _, values in readings} == {LOADS} and abs(len(readings) / 1.5 - min(FAST)) <= 1
    assert not bridge.arduino.lit
