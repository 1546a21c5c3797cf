"""Things going wrong on the day. None may lose a saved attempt or leave the buzzer on."""

import time

import pytest

from exhibit.game.cues import QUIET
from exhibit.kiosk.screens.menu import MenuScreen
from exhibit.puzzle import B, solve
from hardware.rig import SENSORS
from hardware.sensor import HardwareError
from hardware.simulated import Fault

REST_OF_THE_GAME = list(solve(3))[1:]
TROUBLE = "I can't feel the lids"


@pytest.mark.parametrize("fault", [Fault.UNPLUGGED, Fault.GARBAGE])
@pytest.mark.parametrize("cure", [None, Fault.RENAMED])
def test_play_resumes_within_three_seconds_of_the_bridge_coming_back(rehearse, fault, cure):
    show = rehearse("loadcell")
    show.move("AC", "AC")
    show.real.set_fault(fault)
    show.wait(4)
    assert TROUBLE in show.words and show.real.outputs() == QUIET
    show.real.set_fault(cure)
    show.wait(3)
    assert "Put lid 2 back on A" in show.words
    show.move("CA")
    show.play(REST_OF_THE_GAME)
    assert [(a.outcome, a.move_count, a.fouls) for a in show.attempts] == [("solved", 7, 1)]


def test_the_bridge_resets_mid_game(rehearse):
    show = rehearse("loadcell")
    began = show.now
    show.move("AC")
    show.real.set_fault(Fault.RESET)
    show.wait(4)
    show.play(REST_OF_THE_GAME)
    assert show.attempts[0].seconds == pytest.approx(show.now - began, abs=0.6)


def test_the_bridge_is_missing_at_boot(rehearse):
    show = rehearse("loadcell", fault=Fault.UNPLUGGED)
    assert TROUBLE in show.words and not show.station.snapshot.simulated
    show.real.set_fault(None)
    show.wait(3)
    show.solve()
    assert show.attempts[0].outcome == "solved"


def test_pins_that_will_not_open_are_tried_again(rehearse):
    show = rehearse("reed")
    working = show.real.open_rig

    def refuse():
        raise HardwareError("No GPIO.", "Install it.")

    show.real.open_rig = refuse
    show.station.restart()
    show.wait(1)
    assert "No GPIO. Install it." in show.words
    show.real.open_rig = working
    show.wait(3)
    assert TROUBLE not in show.words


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
def test_a_failed_sensor_is_named_in_silence(rehearse, sensor, fault):
    show = rehearse(sensor)
    show.real.set_fault(fault, B)
    show.wait(12)
    assert "Peg B" in show.words and set(show.cues) <= {QUIET}
    show.real.set_fault(None)
    show.wait(4)
    show.solve()
    assert show.attempts[-1].outcome == "solved"


def test_the_show_goes_on_with_no_sensor(rehearse):
    show = rehearse("loadcell", fault=Fault.UNPLUGGED)
    show.tap("Use the stopwatch", "More", "Start")
    show.skip(200)
    show.tap("Stop")
    assert (show.screen, "3:21.0" in show.words or "3:21.1" in show.words) == ("ResultScreen", True)
    show.tap("Back", "Learn", "Binary", "Viva", "Show the answer")
    show.kiosk.home()
    show.wait(0.2)
    show.tap("Play on screen")
    show.wait(2)
    show.solve()
    assert [(attempt.source, attempt.lids) for attempt in show.attempts] == [("manual", 4), ("simulated", 3)]
    show.skip(100)
    assert TROUBLE in show.words and not show.station.snapshot.simulated


@pytest.mark.parametrize("name", ["settings.toml", "calibration.toml"])
def test_a_damaged_file_at_boot_offers_the_last_good_one(rehearse, tmp_path, name):
    rehearse("reed").close()
    (tmp_path / name).write_text("sensor = = reed")
    show = rehearse("reed", configured=False)
    assert name in show.words and "Set up the board" in show.labels and not show.station.snapshot.simulated
    show.tap("Use the last good set-up")
    show.wait(2)
    show.solve()
    assert show.attempts[0].source == "sensed" and show.kiosk.folder.load().problem is None
    assert (tmp_path / f"{name}.bad-1").read_text() == "sensor = = reed"


def test_a_screen_that_raises_is_logged_and_left(rehearse, monkeypatch, caplog):
    show = rehearse("reed")
    show.forgiving = True
    show.move("AC")
    monkeypatch.setattr(MenuScreen, "draw", lambda *_: 1 / 0)
    show.tap("Menu")
    show.wait(1)
    assert "ZeroDivisionError" in caplog.text and show.screen == "GameScreen" and "Hint" in show.labels
    show.play(REST_OF_THE_GAME)
    assert show.attempts[0].outcome == "solved"


def test_on_a_full_disk_play_goes_on_and_the_attempt_is_saved_later(rehearse, monkeypatch):
    show = rehearse("reed", lids=2)
    show.logbook.database.write(lambda db: db.execute("PRAGMA query_only = ON"))
    show.solve()
    assert "This result is not saved." in show.words and show.logbook.warning[:40] in show.words
    show.real.restack(1)
    show.settle()
    show.solve()
    assert [attempt.lids for attempt in show.attempts] == [2, 1]


def test_a_damaged_logbook_is_set_aside(rehearse, tmp_path):
    (tmp_path / "logbook.sqlite").write_bytes(b"not a database" * 500)
    show = rehearse("reed")
    show.solve()
    assert show.attempts[0].outcome == "solved"
    assert any(path.read_bytes().startswith(b"not a database") for path in tmp_path.glob("logbook*"))


def test_the_wall_clock_jumping_changes_no_time(rehearse, monkeypatch):
    show = rehearse("reed")
    began = show.now
    show.move("AC")
    monkeypatch.setattr(time, "time", lambda: 0.0)
    monkeypatch.setattr("exhibit.logbook.store._now", lambda: "1970-01-01 00:00:00")
    show.play(REST_OF_THE_GAME)
    assert show.attempts[0].seconds == pytest.approx(show.now - began, abs=0.5)


@pytest.mark.parametrize("sensor", SENSORS)
def test_closing_mid_buzz_silences_the_pins_and_saves_the_attempt(rehearse, sensor):
    show = rehearse(sensor)
    show.move("AC", "A")
    show.real.place(2)
    while not show.real.outputs()[2]:
        show.step()
    show.station.close()
    assert show.real.outputs() == QUIET
    assert [(attempt.outcome, attempt.fouls) for attempt in show.attempts] == [("interrupted", 1)]


@pytest.mark.parametrize("text", ["", 'sensor = "reed"\n[timing]\nhint = 0'])
def test_bad_settings_survive_muting_and_never_become_the_simulator(rehearse, tmp_path, text):
    rehearse("reed").close()
    (tmp_path / "settings.toml").write_text(text)
    show = rehearse("reed", configured=False)
    show.press("f10")
    show.tap("Mute", "Back")
    assert (tmp_path / "settings.toml").read_text() == text and "Use the last good set-up" in show.labels


def test_deleted_settings_never_become_the_simulator_on_a_later_boot(rehearse, tmp_path):
    rehearse("reed").close()
    (tmp_path / "settings.toml").unlink()
    rehearse("reed", configured=False).close()
    show = rehearse("reed", configured=False)
    assert "Use the last good set-up" in show.labels and not show.station.snapshot.simulated
