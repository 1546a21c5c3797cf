import pytest

from exhibit.files import UserError
from exhibit.tracking.calibrator import Calibrator, calibrate
from tests.tracking.table import SENSORS, A, B, C, Table

TOWER = [6, 5, 4, 3, 2, 1]


def routine(table, pegs=(A, B, C), lids=TOWER):
    table.wait(3)
    for peg in pegs:
        table.build(peg, lids)
        table.clear()
        table.wait(1.5)
    return table.readings


def refusal(sensor, readings):
    with pytest.raises(UserError) as caught:
        calibrate(sensor, readings)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("sensor", SENSORS)
def test_the_routine_measures_every_level(sensor):
    table = Table(sensor)
    calibration, advice = calibrate(sensor, routine(table))
    assert (calibration.sensor, advice) == (sensor, ())
    for measured, true in zip(calibration.levels, table.calibration().levels, strict=True):
        assert measured == pytest.approx(true, abs=abs(true[-1] - true[0]) / 150)


@pytest.mark.parametrize("sensor", SENSORS)
def test_somebody_who_only_follows_the_prompts_is_done_in_about_a_minute(sensor):
    table, calibrator, progress = Table(sensor), Calibrator(sensor), []
    table.take = calibrator.feed
    while (prompt := calibrator.prompt).action != "done" and table.now < 70:
        assert prompt.stacks == tuple(map(tuple, table.pegs))
        progress.append(prompt.progress)
        if prompt.action == "place":
            table.place(prompt.peg, [prompt.lid])
        elif prompt.action == "lift":
            table.lift(prompt.peg, 6)
        while calibrator.prompt == prompt and table.now < 70:
            table.wait(0.1)
    assert len(progress) == 22
    assert progress == sorted(set(progress))
    assert calibrator.finish().advice == ()


def test_a_lid_taken_back_and_a_leaning_finger_are_forgiven():
    table = Table("loadcell")
    table.wait(3)
    table.build(A, [6, 4])
    table.lift(A)
    table.wait(2, hand_on=A)
    table.wait(1.5)
    table.build(A, TOWER[1:])
    table.clear()
    calibration, _ = calibrate("loadcell", routine(table, pegs=(B, C)))
    assert calibration.model().weights == pytest.approx(table.calibration().model().weights, rel=0.03)


@pytest.mark.parametrize("sensor", SENSORS)
def test_a_tower_still_standing_at_the_start_may_be_taken_off(sensor):
    table = Table(sensor, "321||")
    table.wait(6)
    table.clear()
    calibration, _ = calibrate(sensor, routine(table))
    assert calibration.levels[A] == pytest.approx(table.calibration().levels[A], rel=0.01)


def test_lids_that_weigh_alike_or_little_get_advice():
    table = Table("loadcell", grams=(1.2, 4, 8, 8.1, 12, 16), rate=10.7)
    light, alike = calibrate("loadcell", routine(table)).advice
    assert light.startswith("Lid 1 is only just heavy enough")
    assert "washer inside lid 4" in alike


@pytest.mark.parametrize("lid", [1, 3, 5])
def test_a_lid_too_light_to_sense_is_named(lid):
    grams = [5, 8, 12, 17, 23, 30]
    grams[lid - 1] = 0.1
    message = refusal("loadcell", routine(Table("loadcell", grams=grams)))
    assert f"Lid {lid} was not sensed on peg A" in message
    assert "washer" in message


@pytest.mark.parametrize("sensor", SENSORS)
def test_swapped_channels_are_caught_at_the_first_lid(sensor):
    table = Table(sensor)
    table.spoil = lambda values: (values[1], values[0], values[2])
    table.take = Calibrator(sensor).feed
    table.wait(3)
    with pytest.raises(UserError, match=r"on peg B during peg A's turn.*swap"):
        table.build(A, [6])


@pytest.mark.parametrize(("sensor", "reading"), [("loadcell", None), ("loadcell", 5000), ("fsr", 0), ("reed", 0)])
def test_a_dead_channel_is_named(sensor, reading):
    table = Table(sensor)
    table.spoil = lambda values: (values[0], reading, values[2])
    assert "peg b" in refusal(sensor, routine(table)).lower()


def test_two_reed_levels_alike_are_refused():
    table = Table("reed")
    table.spoil = lambda values: (values[0], values[1], 0b1111 if values[2] == 0b111 else values[2])
    message = refusal("reed", routine(table))
    assert "peg C" in message
    assert "Two levels read alike" in message


def test_a_reed_switch_closed_on_an_empty_peg_is_named():
    table = Table("reed")
    table.spoil = lambda values: (values[0], values[1] | 1, values[2])
    table.wait(5)
    assert "Peg B" in refusal("reed", table.readings)


def test_lids_put_on_in_another_order_are_refused():
    table = Table("loadcell")
    routine(table, pegs=(A, B))
    assert "differently on peg C" in refusal("loadcell", routine(table, pegs=(C,), lids=[6, 5, 3, 4, 2, 1]))


def test_unequal_lids_are_refused_by_an_fsr():
    assert "45 g" in refusal("fsr", routine(Table("fsr", grams=(45, 45, 120, 15, 45, 45))))


def test_finishing_early_names_the_step_that_was_never_seen():
    table = Table("fsr")
    assert "no readings" in refusal("fsr", [])
    routine(table, pegs=(A,))
    assert "Peg B sensed no lid" in refusal("fsr", table.readings)
    table.build(B, [6, 5])
    assert "Lid 4 was not sensed on peg B" in refusal("fsr", table.readings)
    table.build(B, [4, 3, 2, 1])
    assert "never seen to leave peg B" in refusal("fsr", table.readings)


def test_lids_put_on_smallest_first_get_that_advice_first():
    advice = calibrate("loadcell", routine(Table("loadcell"), lids=TOWER[::-1])).advice
    assert "largest first" in advice[0]


def test_a_noisy_reading_now_and_then_does_not_hide_a_lid():
    table = Table("fsr")
    table.wait(3)
    table.spoil = lambda values: tuple(raw + 7 * (len(table.readings) % 60 == 0) for raw in values)
    assert calibrate("fsr", routine(table)).advice == ()
