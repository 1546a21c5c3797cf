"""A second `bench` is the same exhibit, switched on again with no chance to close the first."""

import pytest

from exhibit.game.attempt import Outcome
from exhibit.kiosk.screens.common.asking import by_hand
from exhibit.puzzle import A, B
from tests.station.bench import refuse
from tools.simulation import SimulatedBoard
from tools.simulation.drift import Drift


def summary(show):
    return [(attempt.outcome, attempt.move_count, attempt.fouls) for attempt in show.attempts]


def test_the_game_that_was_cut_off_is_logged_once_as_interrupted(bench):
    bench().move("AC", "AB", "AB", "BA", "CB")
    assert summary(bench()) == [("interrupted", 3, 1)]
    after = bench()
    assert summary(after) == [("interrupted", 3, 1)]
    assert after.attempts[0].seconds == after.attempts[0].moves[-1].landed > 0


def test_a_cut_just_after_a_win_is_saved_adds_no_interrupted_game(bench, monkeypatch):
    before = bench(lids=2)
    before.move("AB", "AC")
    monkeypatch.setattr("exhibit.station.saver.write_text", refuse)
    before.move("BC")
    monkeypatch.undo()
    assert summary(bench()) == [("solved", 3, 0)]


def test_a_game_timed_by_hand_meanwhile_does_not_take_the_place_of_the_one_cut_off(bench):
    before = bench()
    before.move("AC")
    before.station.record(by_hand(3, 20.0, 7, Outcome.SOLVED))
    before.wait(1)
    assert summary(bench()) == [("solved", 7, 0), ("interrupted", 1, 0)]


def drifted(board, grams):
    board.set_drift(Drift(zero=(-grams, -grams, 0)))
    return board


def test_zeros_that_had_drifted_by_more_than_a_lid_are_recalled_after_a_cut(bench):
    before = bench("loadcell")
    for tenths in range(70):
        drifted(before.real, tenths / 10)
        before.wait(0.5)
    before.move("AC", "AB", "CB", "AC", "BA", "BC", "AC")
    after = bench("loadcell", real=drifted(SimulatedBoard("loadcell", lids=3), 7))  # carried back to A meanwhile
    after.solve()
    assert [(each.lids, each.move_count, each.uncertain) for each in after.attempts] == [(3, 7, False)] * 2


@pytest.mark.parametrize("zeros", [[0.054, 0, 0], [-0.054, -0.089, 0.131], [1e300, 0, 0]])
def test_stored_zeros_that_are_wrong_do_no_harm(bench, tmp_path, zeros):
    (tmp_path / "checkpoint.json").write_text(f'{{"position": [[], [], [3, 2, 1]], "zeros": {zeros}}}')
    show = bench("loadcell")
    show.solve()
    assert [(each.lids, each.move_count, each.uncertain) for each in show.attempts] == [(3, 7, False)]


def test_a_still_board_writes_nothing(bench, monkeypatch):
    show, writes = bench(), []
    monkeypatch.setattr("exhibit.station.saver.write_text", lambda *_: writes.append(show.now))
    show.wait(30)
    assert not writes
    show.move("AC", "AB")
    show.wait(10)
    assert len(writes) == 2


@pytest.mark.parametrize("damage", [b"", b"\0" * 512, b'{"position": [[1]]}', b'{"game": {"uid": 3}}'])
def test_a_damaged_checkpoint_does_not_stop_play(bench, tmp_path, damage):
    (tmp_path / "checkpoint.json").write_bytes(damage)
    show = bench(lids=2)
    show.solve()
    assert summary(show) == [("solved", 3, 0)]


def test_a_guess_is_never_stored_as_the_position(bench):
    show = bench("reed")
    show.real.tap(A)
    show.real.tap(B)
    while show.real.busy:  # the station is off meanwhile
        show.now += 0.01
        show.real.advance(show.now)
    show.station._checkpoint.position = None
    show.station.restart()
    show.wait(3)
    assert show.view.unknown and show.station._checkpoint.position is None
