"""From the real drivers to the pins and the logbook."""

import pytest

from exhibit.config import STOPWATCH, Settings, Setup
from exhibit.game.attempt import Attempt, Outcome, Plan, Source
from exhibit.game.cues import BUZZ, FANFARE, LID_NOTES, RECORD_FANFARE, lamp
from exhibit.game.play import Phase
from exhibit.game.referee import Refereeing
from exhibit.logbook import Trial
from exhibit.puzzle import A, B, C, solve, tower, way_home
from exhibit.station.sensing import RecentReadings
from exhibit.station.snapshot import VISITOR, Player
from exhibit.tracking.readings.recording import RecordingWriter, read_recording
from hardware.rig import SENSORS
from hardware.wiring import Wiring

FOUL_TONE = BUZZ[0][0]
DARK = (lamp(None), lamp(None), None)
each_sensor = pytest.mark.parametrize("sensor", SENSORS)


@each_sensor
def test_six_lids_with_a_foul_and_its_repair(bench, sensor):
    show = bench(sensor, lids=6)
    began = show.now
    show.move("AB", "AB")
    show.wait(1)
    assert show.cues[-2:] == [(lamp(B), lamp(A), FOUL_TONE), (lamp(B), lamp(A), None)]
    show.move("BA")
    assert show.real.outputs() == DARK
    *most, last = list(solve(6))[1:]
    show.play(most)
    show.move("ABC"[last.source])
    finished = show.now
    show.move("C")
    show.wait(4)
    notes = [LID_NOTES[move.lid - 1] for move in most]
    assert show.tones[:2] == [LID_NOTES[0], FOUL_TONE] and show.tones[2 : 2 + len(most)] == notes
    assert set(show.tones[2 + len(most) :]) == {tone for tone, _ in FANFARE if tone}
    assert show.real.outputs() == DARK
    (attempt,) = show.attempts
    assert (attempt.lids, attempt.move_count, attempt.fouls) == (6, 63, 1)
    assert (attempt.outcome, attempt.source, attempt.uncertain) == ("solved", "sensed", False)
    assert attempt.seconds == pytest.approx(finished - began, abs=0.15)
    assert [move[:3] for move in attempt.moves] == list(solve(6))
    assert show.snapshot.result.attempt == attempt


@each_sensor
def test_a_queue_of_visitors_who_never_restack(bench, sensor):
    show = bench(sensor, lids=4, peg=B)
    show.real.take(B)
    show.settle()
    show.wait(5)
    show.solve()
    show.solve()
    show.real.carry(A, C)
    show.settle()
    show.wait(2)
    assert show.view.carried and show.view.goal_peg == A
    show.move("CA", "CB")
    show.skip(91)
    assert (show.view.phase, show.snapshot.result) == (Phase.SCATTERED, None)
    show.move("CA", "AC")
    show.play(way_home((A, B, C), C))
    assert [(a.outcome, a.lids, a.start, a.fouls) for a in show.attempts] == [
        ("solved", 3, tower(3, B), 0),
        ("solved", 3, tower(3, C), 0),
        ("abandoned", 3, tower(3, C), 0),
        ("solved", 3, (A, B, C), 1),
    ]
    assert show.tones.count(FOUL_TONE) == 1


@each_sensor
def test_the_simulated_tower_grows_where_it_stands(bench, sensor):
    show = bench()
    show.station.simulate(sensor, 1)
    show.wait(3)
    show.solve()
    show.station.restack(2, C)
    show.wait(3)
    assert (show.view.stacks, show.snapshot.simulated_lids, show.view.carried) == (((), (), (2, 1)), 2, False)
    show.solve()
    assert [(a.source, a.outcome, a.lids) for a in show.attempts] == [("simulated", "solved", n) for n in (1, 2)]


def test_restacking_gives_up_the_attempt_but_not_the_challenge(bench):
    show = bench()
    show.station.simulate("reed", 3)
    show.station.choose(Plan("clockwise"))
    show.wait(3)
    show.move("AB")
    show.station.restack(4)
    show.wait(3)
    assert (show.attempts[0].outcome, show.view.plan.rule, show.view.lids) == ("abandoned", "clockwise", 4)


def test_a_game_beside_the_stopwatch_is_logged_once(bench):
    show = bench()
    show.station.set_refereeing(Refereeing.FOULS)
    show.solve()
    show.station.record(Attempt(3, Outcome.SOLVED, Source.MANUAL, 9.0, None, 7, tower(3, A), tower(3, C)))
    show.wait(0.1)
    assert [attempt.source for attempt in show.attempts] == ["manual"] and show.snapshot.result.entry


def test_the_free_build_has_no_board_and_no_problem(bench):
    show = bench()
    show.station.connect(Setup(Settings(sensor=STOPWATCH)))
    show.wait(1)
    assert (show.snapshot.problem, show.snapshot.simulated, show.view.phase) == (None, False, Phase.IDLE)


def test_mute_takes_effect_at_once_and_keeps_the_lights(bench):
    show = bench()
    show.config.change(mute=True)
    show.move("AB", "AB")
    assert show.cues[-1] == (lamp(B), lamp(A), None) and not show.tones


def test_a_buzzer_that_only_beeps_keeps_quiet_for_good_moves(bench):
    show = bench(wiring=Wiring(buzzer_type="active"))
    show.move("AB")
    assert not show.tones
    show.move("AB")
    assert len(show.tones) == 1


def test_a_record_has_its_own_fanfare(bench):
    show = bench()
    show.station.celebrate_record()
    show.wait(4)
    assert set(show.tones) == {tone for tone, _ in RECORD_FANFARE if tone} and show.real.outputs() == DARK


def test_a_sign_in_tags_only_the_trial_asked_for_and_expires(bench):
    show, trial = bench(lids=2), Trial("Tip", "Without")
    show.station.set_player(Player("Asha", trial, lids=2, tip=False))
    show.move("AB", "BA")
    assert show.view.tip is None and show.view.coaching
    show.solve()
    show.real.put_under(3, C)
    show.settle()
    show.solve()
    assert [(entry.name, entry.trial) for entry in show.logbook.recent(2)] == [("Asha", None), ("Asha", trial)]
    show.skip(301)
    assert show.snapshot.player == VISITOR and show.view.tip


@each_sensor
def test_a_still_board_publishes_nothing(bench, sensor):
    show = bench(sensor)
    show.wait(3)
    show.snapshots = 0
    show.wait(10)
    assert show.snapshots == 0 and show.station.report.model.lids == show.view.board_lids == 6


def test_a_serial_board_is_read_seldom_when_still_and_at_every_reading_when_a_foul_may_land(bench, monkeypatch):
    show, waits = bench("loadcell"), []
    show.wait(3)
    monkeypatch.setattr("time.sleep", lambda seconds: waits.append("the clock"))
    monkeypatch.setattr(show.station.board.bridge, "await_reading", lambda seconds: waits.append("a reading"))
    assert show.station.period > show.station.board.period
    show.station.sleep(1)
    show.move("A")
    show.wait(3)
    show.station.sleep(1)
    assert waits == ["the clock", "a reading"] and show.station.period == show.station.board.period


@pytest.mark.parametrize("sensor", ["reed", "fsr"])
def test_a_polled_board_is_read_seldom_when_still_and_in_full_from_the_first_reading_that_stirs(bench, sensor):
    show = bench(sensor)
    show.wait(3)
    assert show.station.period > show.station.board.period
    show.real.lift(A)
    while show.station.period > show.station.board.period:
        show.step()
    assert not show.view.held  # which is known only once the peg has settled
    show.wait(2.5)
    assert show.view.held and show.station.period == show.station.board.period


def test_live_readings_are_recorded(bench, tmp_path):
    show = bench(recorder=RecordingWriter(tmp_path / "live.csv"))
    show.move("AC")
    show.station.close()
    readings = [values for _, values in read_recording(tmp_path / "live.csv")]
    assert (readings[0], readings[-1]) == ((0b111, 0, 0), (0b11, 0, 0b1))


def test_ten_minutes_of_readings_are_kept():
    recent = RecentReadings()
    for t in range(2000):
        recent.add((float(t), (t, None, -t)))
    kept = list(recent.since(0))
    assert 600 <= len(kept) <= 610 and kept[-1] == (1999.0, (1999, None, -1999))


def test_kept_readings_lose_no_count_of_a_load_cell_and_no_millisecond_of_a_long_day():
    readings = [(round(86_400 + n * 0.013, 3), (2**23 - 1 - n, n - 2**23, n)) for n in range(2000)]
    assert list(RecentReadings(readings).since()) == readings
