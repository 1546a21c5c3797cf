import pytest
from msgspec.structs import replace

from exhibit.tracking.calibration.health import Health, measure
from exhibit.tracking.sensors.model import Symptom
from tests.tracking.table import NOISE, SENSORS, A, B, Table


def watched(sensor, start="321||"):
    table = Table(sensor, start)
    health = Health(sensor, table.calibration())
    table.take = health.feed
    return table, health


@pytest.mark.parametrize(
    ("sensor", "reading", "kind"),
    [
        ("loadcell", None, "dead"),
        ("loadcell", -1, "dead"),
        ("loadcell", 2**23 - 1, "saturated"),
        ("loadcell", -(2**23), "saturated"),
        ("loadcell", 123_456, "stuck"),
        ("fsr", 0, "dead"),
        ("fsr", 1023, "saturated"),
        ("fsr", 400, "stuck"),
        ("reed", None, "dead"),
        ("reed", 0b111111, "saturated"),
        ("reed", 0b001000, "stuck"),
    ],
)
def test_a_lasting_fault_names_its_peg_and_clears_with_good_readings(sensor, reading, kind):
    table, health = watched(sensor)
    table.spoil = lambda values: (values[0], reading, values[2])
    table.wait(1.5)
    assert not health.faults
    table.wait(8)
    assert list(health.faults) == [B]
    assert health.faults[B].startswith(f"Peg B's sensor {Symptom[kind.upper()].value}.")
    table.spoil = lambda values: values
    table.wait(2.1)
    assert not health.faults


@pytest.mark.parametrize("sensor", SENSORS)
def test_a_healthy_board_has_no_fault_at_rest_or_in_play(sensor):
    table, health = Table(sensor, "654321||"), Health(sensor)
    table.wait(20)
    table.play("AB AC BC")
    table.wait(4, hand_on=A)
    table.wait(20)
    for reading in table.readings:
        health.feed(*reading)
        assert not health.faults


@pytest.mark.parametrize("calibrated", [False, True])
def test_an_fsr_too_quiet_to_flicker_is_healthy_while_the_other_pegs_are_in_use(calibrated):
    table = Table("fsr", "321||")
    health = Health("fsr", replace(table.calibration(), noise=(0.8, 0.12, 0.8)) if calibrated else None)
    table.spoil = lambda values: (values[0], 233, values[2])
    table.play("AC CA " * 8)
    for reading in table.readings:
        health.feed(*reading)
        assert not health.faults


@pytest.mark.parametrize("sensor", SENSORS)
def test_rate_and_noise_are_measured_through_a_move_and_missing_samples(sensor):
    table = Table(sensor, "321||")
    table.spoil = lambda values: (values[0], values[1], None)
    table.wait(4)
    table.play("AB")
    table.wait(4)
    rate, (a, _, c) = measure(sensor, table.readings)
    assert rate == pytest.approx(80)
    assert a.noise == pytest.approx(NOISE[sensor], rel=0.2, abs=0.1)
    assert (a.good, c.good) == (1, 0)


def test_no_readings_measure_as_nothing():
    assert measure("reed", []).rate == 0
