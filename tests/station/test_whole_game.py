"""From the real drivers to the pins and the logbook."""

import pytest

from exhibit.game.cues import BUZZ, FANFARE, QUIET, lamp
from exhibit.puzzle import A, B, solve
from exhibit.station.snapshot import VISITOR, Player
from exhibit.station.tape import Tape
from exhibit.tracking.recording import read_recording
from hardware.rig import SENSORS


@pytest.mark.parametrize("sensor", SENSORS)
def test_six_lids_with_a_foul_and_its_repair(rehearse, sensor):
    show = rehearse(sensor, lids=6)
    began = show.now
    show.move("AB")
    assert set(show.cues) <= {QUIET}
    show.move("AB")
    show.wait(1)
    assert show.cues[-2:] == [(lamp(B), lamp(A), BUZZ[0][0]), (lamp(B), lamp(A), None)]
    assert "Put lid 2 back on A" in show.words
    show.move("BA")
    assert show.real.outputs() == QUIET
    *most, last = list(solve(6))[1:]
    show.play(most)
    show.move("ABC"[last.source])
    finished = show.now
    show.move("C")
    show.wait(4)
    tones = [tone for _, _, tone in show.cues if tone]
    assert tones.count(BUZZ[0][0]) == 1 and set(tones) == {tone for tone, _ in BUZZ + FANFARE if tone}
    assert show.real.outputs() == QUIET
    (attempt,) = show.attempts
    assert (attempt.lids, attempt.move_count, attempt.fouls) == (6, 63, 1)
    assert (attempt.outcome, attempt.source, attempt.uncertain) == ("solved", "sensed", False)
    assert attempt.seconds == pytest.approx(finished - began, abs=0.15)
    assert [move[:3] for move in attempt.moves] == list(solve(6))
    assert show.screen == "ResultScreen"


@pytest.mark.parametrize("sensor", SENSORS)
def test_a_visitor_makes_a_smaller_game_by_taking_lids_off(rehearse, sensor):
    show = rehearse(sensor, lids=6)
    for _ in range(3):
        show.real.lift(A)
        show.real.hand = ()  # onto the table
        show.settle()
        show.wait(1)
    show.wait(5)
    assert show.view.lids == 3
    show.solve()
    assert [(a.lids, a.outcome, a.move_count, a.fouls) for a in show.attempts] == [(3, "solved", 7, 0)]


@pytest.mark.parametrize("sensor", SENSORS)
def test_the_tower_is_carried_back_for_a_second_game(rehearse, sensor):
    show = rehearse(sensor)
    show.solve()
    show.real.lift(2, 3)
    show.real.place(A, 3)
    show.settle()
    show.wait(1)
    assert (show.screen, "Last result" in show.labels) == ("GameScreen", True)
    show.move("AC")
    assert "Last result" not in show.labels
    show.play(list(solve(3))[1:])
    assert [(attempt.outcome, attempt.fouls) for attempt in show.attempts] == [("solved", 0)] * 2


@pytest.mark.parametrize("sensor", SENSORS)
def test_the_simulator_plays_by_keys_and_says_what_it_is(rehearse, sensor):
    show = rehearse(simulate=sensor, lids=2)
    show.press(*"abacbc")
    show.settle()
    assert [(attempt.source, attempt.outcome) for attempt in show.attempts] == [("simulated", "solved")]
    assert "SIMULATED" in show.words


def test_mute_keeps_the_lights(rehearse):
    show = rehearse("reed")
    show.press("f10")
    show.tap("Mute", "Back")
    show.move("AB", "AB")
    assert show.cues[-1] == (lamp(B), lamp(A), None) and not any(tone for _, _, tone in show.cues)
    assert show.kiosk.folder.load().settings.mute


def test_a_sign_in_tags_attempts_and_expires(rehearse):
    show = rehearse("reed")
    show.station.set_player(Player("Asha"))
    show.solve()
    assert show.logbook.recent(1)[0].name == "Asha" and "Signed in: Asha" in show.words
    show.skip(301)
    assert show.station.snapshot.player == VISITOR


def test_live_readings_are_recorded(rehearse, tmp_path):
    show = rehearse("reed", record=tmp_path / "live.csv")
    show.move("AC")
    show.station.close()
    readings = [values for _, values in read_recording(tmp_path / "live.csv")]
    assert (readings[0], readings[-1]) == ((0b111, 0, 0), (0b11, 0, 0b1))


def test_the_tape_keeps_ten_minutes():
    tape = Tape()
    for t in range(2000):
        tape.add((float(t), (t, None, -t)))
    kept = list(tape.since(0))
    assert 600 <= len(kept) <= 610 and kept[-1] == (1999.0, (1999, None, -1999))
