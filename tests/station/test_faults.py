"""The board going wrong on the day. Nothing may lose an attempt or leave the buzzer on."""

import time

import pytest

from exhibit.game.cues import BUZZ, lamp
from exhibit.puzzle import A, B, C, solve
from hardware.rig import SENSORS
from hardware.sensor import HardwareError
from tools.simulation import Drift, Fault

REST_OF_THE_GAME = list(solve(3))[1:]
DARK = (lamp(None), lamp(None), None)


@pytest.mark.parametrize("fault", [Fault.UNPLUGGED, Fault.GARBAGE])
@pytest.mark.parametrize("cure", [None, Fault.RENAMED])
def test_play_resumes_within_three_seconds_of_the_bridge_coming_back(bench, fault, cure):
    show = bench("loadcell")
    show.move("AC", "AC")
    show.real.set_fault(fault)
    show.wait(4)
    assert show.snapshot.problem and show.real.outputs() == DARK
    show.real.set_fault(cure)
    show.wait(3)
    assert show.real.outputs() == (lamp(C), lamp(A), None)
    show.move("CA")
    show.play(REST_OF_THE_GAME)
    assert [(a.outcome, a.move_count, a.fouls) for a in show.attempts] == [("solved", 7, 1)]


def test_the_bridge_resets_mid_game(bench):
    show = bench("loadcell")
    began = show.now
    show.move("AC")
    show.real.set_fault(Fault.RESET)
    show.wait(4)
    show.play(REST_OF_THE_GAME)
    assert show.attempts[0].seconds == pytest.approx(show.now - began, abs=0.8)


def test_the_bridge_is_missing_at_boot(bench):
    show = bench("loadcell", fault=Fault.UNPLUGGED)
    assert show.snapshot.problem and not show.snapshot.simulated
    show.real.set_fault(None)
    show.wait(3)
    show.solve()
    assert show.attempts[0].outcome == "solved"


def test_a_bridge_whose_clock_is_wrong_makes_attempts_uncertain(bench):
    show = bench("loadcell", lids=2)
    show.real.set_drift(Drift(clock=0.9))
    show.wait(25)
    show.solve()
    assert show.station.board.mistimed and [(a.outcome, a.uncertain) for a in show.attempts] == [("solved", True)]


def test_pins_that_will_not_open_are_tried_again(bench):
    show = bench()
    working = show.real.open_rig

    def refuse():
        raise HardwareError("No GPIO.", "Install it.")

    show.real.open_rig = refuse
    show.station.restart()
    show.wait(1)
    assert show.snapshot.problem == "No GPIO. Install it."
    show.real.open_rig = working
    show.wait(3)
    assert show.snapshot.problem is None


@pytest.mark.parametrize(
    ("sensor", "fault"),
    [
        ("loadcell", Fault.STUCK),
        ("loadcell", Fault.SATURATED),
        ("loadcell", Fault.DEAD),
        ("fsr", Fault.SATURATED),
        ("fsr", Fault.DEAD),
        ("reed", Fault.SATURATED),
    ],
)
def test_a_failed_sensor_is_named_in_silence(bench, sensor, fault):
    show = bench(sensor)
    show.real.set_fault(fault, B)
    show.wait(12)
    assert "Peg B" in show.snapshot.problem and set(show.cues) == {DARK}
    show.real.set_fault(None)
    show.wait(4)
    show.solve()
    assert show.attempts[-1].outcome == "solved"


def test_a_sensor_failing_part_way_makes_the_attempt_uncertain(bench):
    show = bench("loadcell")
    show.move("AC")
    show.real.set_fault(Fault.STUCK, B)
    show.wait(12)
    show.station.close()
    assert show.attempts[0].uncertain


def test_the_wall_clock_jumping_changes_no_time(bench, monkeypatch):
    show = bench()
    began = show.now
    show.move("AC")
    monkeypatch.setattr(time, "time", lambda: 0.0)
    show.play(REST_OF_THE_GAME)
    assert show.attempts[0].seconds == pytest.approx(show.now - began, abs=0.7)


@pytest.mark.parametrize("sensor", SENSORS)
def test_closing_mid_buzz_silences_the_pins_and_saves_the_attempt(bench, sensor):
    show = bench(sensor)
    show.move("AC", "A")
    show.real.place(C)
    for _ in range(500):
        if show.real.outputs()[2] != BUZZ[0][0]:
            show.step()
    assert show.real.outputs()[2] == BUZZ[0][0]
    show.station.close()
    assert show.real.outputs() == DARK
    assert [(attempt.outcome, attempt.fouls) for attempt in show.attempts] == [("interrupted", 1)]
