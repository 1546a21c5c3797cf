"""Set-up and service, with no file edited."""

import subprocess
from contextlib import nullcontext

import pytest

from exhibit.cli import main
from exhibit.kiosk.screens.service import chores
from exhibit.tracking.calibrator import Prompt
from hardware.simulated import Fault
from tests.rehearsal import SIZES

NAMES = {"loadcell": "Load cells", "fsr": "Force sensors", "reed": "Reed switches"}


def follow_the_pictures(show):
    show.real.restack(0)
    show.settle()
    show.tap("The pegs are empty")
    while isinstance(prompt := show.station.snapshot.calibrating, Prompt):
        show.wait(0.8)  # to read it, and reach for the lid
        if prompt.action == "place":
            assert f"Put lid {prompt.lid} on {'ABC'[prompt.peg]}" in show.words
            show.real.put(prompt.lid, prompt.peg)
        elif prompt.action == "lift":
            show.real.clear(prompt.peg)
        deadline = show.now + 8
        while show.station.snapshot.calibrating == prompt:
            assert show.now < deadline, prompt
            show.wait(0.2)


@pytest.mark.parametrize(("sensor", "size"), list(zip(NAMES, SIZES, strict=True)))
def test_the_first_start_sets_up_a_board_in_about_a_minute(rehearse, sensor, size):
    show = rehearse(sensor, configured=False, locked=True, size=size, by_keys=sensor == "loadcell")
    began = show.now
    show.tap(NAMES[sensor])
    follow_the_pictures(show)
    assert "Ready to play!" in show.words and show.now - began < 60
    show.tap("Play")
    show.real.restack(3)
    show.settle()
    show.wait(1)
    show.solve()
    assert show.attempts[0].source == "sensed"
    assert show.kiosk.folder.load().calibration.sensor == sensor


def test_leaving_set_up_half_way_returns_to_the_simulator(rehearse):
    show = rehearse("reed", configured=False)
    show.tap("Menu", "Connect a real board", "Reed switches")
    assert "take every lid off" in show.words
    show.tap("Back")
    assert show.station.snapshot.simulated and show.kiosk.folder.load().calibration is None


def test_a_failed_calibration_keeps_the_old_one(rehearse):
    show = rehearse("loadcell", lids=0)
    before = show.kiosk.folder.calibration.read_bytes()
    show.press("f10")
    show.tap("Recalibrate")
    show.wait(3)
    show.tap("The pegs are empty")
    show.wait(15)
    show.tap("I did, but it didn't see")
    assert "Peg A sensed no lid" in show.words and show.kiosk.folder.calibration.read_bytes() == before
    show.tap("Try again")
    show.wait(3)
    follow_the_pictures(show)
    assert "Ready to play!" in show.words


def test_set_up_waits_for_the_bridge(rehearse):
    show = rehearse("loadcell", configured=False, locked=True, fault=Fault.UNPLUGGED)
    show.tap("Load cells")
    show.wait(1)
    assert "Waiting for the sensors" in show.words
    show.real.set_fault(None)
    show.wait(3)
    assert "The pegs are empty" in show.labels


def test_the_diagnosis_names_a_dead_peg_and_its_cure(rehearse):
    show = rehearse("loadcell")
    show.real.set_fault(Fault.DEAD, 2)
    show.wait(9)
    show.press("f10")
    show.tap("Diagnosis")
    assert "Peg C's sensor gives no reading" in show.words and "to mend" in show.words


def test_saved_readings_replay(rehearse, tmp_path, monkeypatch, capsys):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(chores, "stick_folder", lambda: nullcontext(stick))
    show = rehearse("loadcell")
    show.solve()
    show.press("f10")
    show.tap("Save readings")
    assert "safe to pull out" in show.words
    saved = stick / "hanoi-readings-1"
    arguments = ["replay", saved / "readings.csv", "--data-dir", stick]
    assert main(list(map(str, arguments))) == 0
    assert "attempt 1 solved: lids 3, moves 7" in capsys.readouterr().out


def test_a_teacher_s_file_loads_from_the_stick_unless_it_has_a_mistake(rehearse, tmp_path, monkeypatch):
    (stick := tmp_path / "stick").mkdir()
    monkeypatch.setattr(chores, "stick_folder", lambda: nullcontext(stick))
    show = rehearse()
    show.press("f10")
    (stick / "Questions.TXT").write_text("Question: Why pencils?\nAnswer: They were handy.", encoding="utf-16")
    show.tap("Load questions")
    assert "Loaded 1 question" in show.words
    (stick / "Questions.TXT").write_text("Question: Why lids?")
    show.tap("Dismiss", "Load questions")
    assert "line 1" in show.words and "pencils" in show.kiosk.folder.questions.read_text()


def test_the_installed_exhibit_shuts_the_computer_down(rehearse, monkeypatch):
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command[:2]))
    show = rehearse("reed", locked=True)
    show.press("f10")
    show.tap("Shut down")
    assert commands == []
    show.tap("Shut down")
    assert commands == [["systemctl", "poweroff"]]
