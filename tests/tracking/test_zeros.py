"""A board whose zeros are wrong, and the games and rebuilds that cure it."""

import pytest

from tests.tracking.table import BARE, TOWER, A, B, C, WatchedTable, rebuild_and_play, slow_table


@pytest.mark.parametrize("grams", [-12, -7, 7, 9, 12, 17])
@pytest.mark.parametrize("start", [A, B, C])
@pytest.mark.parametrize("moved", [A, C])
def test_a_zero_that_is_out_at_switch_on_sounds_no_buzzer_and_a_rebuild_cures_it(grams, start, moved):
    table = slow_table(
        "|".join("321" * (peg == start) for peg in range(3)), zeros=[grams * (p == moved) for p in range(3)]
    )
    table.solve(3, start, A if start == C else C)
    rebuild_and_play(table)
    assert not table.buzzes
    assert table.wins in ([(3, 7)], [(3, 7)] * 2)
    assert table.tracker.report().zeros[moved] * TOWER == pytest.approx(grams, abs=1)


def test_with_a_zero_far_out_it_is_unsure_until_play_confirms_the_tower():
    table = slow_table("321||", zeros=(0, 9, 0))
    table.wait(5)
    assert table.seen is None
    table.solve(3)
    assert table.wins == [(3, 7)]


@pytest.mark.parametrize("grams", [-30, -27, -18, -13])
def test_a_tower_that_is_believed_only_by_moving_a_zero_brings_no_buzz_or_win_until_play_or_a_rebuild_proves_it(grams):
    table = slow_table("321||")
    table.extra[A] = grams
    table.wait(6)
    table.solve(3, A, C)
    assert table.wins == []
    table.wait(2)
    table.solve(3, C, A)
    assert table.wins in ([], [(3, 7)]) and not table.buzzes
    table.attempts.clear()
    rebuild_and_play(table)
    assert table.wins == [(3, 7)]


def test_a_zero_that_jumps_during_a_gap_is_not_taken_for_a_lid_under_the_tower():
    table = slow_table("||321")
    table.solve(3, C, A)
    table.unplugged, table.extra[A] = True, 13
    table.wait(3)
    table.unplugged = False
    table.wait(3)
    table.solve(3)
    assert (table.seen, table.wins) == ("||321", [(3, 7)] * 2)


def test_a_zero_that_falls_by_the_weight_of_a_lid_in_the_tower_is_put_right_by_play():
    table = slow_table("321||")
    table.extra[A] = -9
    table.wait(6)
    table.solve(3)
    table.solve(3, C, A)
    assert (set(table.wins), table.buzzes) == ({(3, 7)}, set())


def test_a_whole_game_proves_such_a_tower_too():
    table = slow_table("321||")
    table.extra[A] = -16
    table.wait(6)
    table.solve(3, A, C)
    assert table.wins == []
    table.wait(2)
    table.solve(3, C, A)
    assert table.wins == [(3, 7)]


def test_and_so_does_a_rebuild_of_two_lids():
    table = slow_table("321||")
    table.extra[A] = -16
    table.wait(6)
    table.play("AC AB CB AC")
    rebuild_and_play(table, lids=2)
    assert table.wins == [(2, 3)]


def test_an_fsr_has_no_weights_to_prove_a_tower_by_so_it_waits_for_none():
    table = WatchedTable("fsr", "321||", rate=30)
    table.extra[A] = -17
    table.wait(6)
    rebuild_and_play(table)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_a_tower_that_explains_every_move_since_switch_on_needs_no_such_proof():
    table = slow_table("321||", zeros=(-9, 0, 0))
    assert table.seen != "321||"
    table.solve(3)
    assert table.wins == [(3, 7)]


@pytest.mark.parametrize("grams", [-6, -8, -10])
def test_a_game_whose_start_was_taken_for_a_lone_lid_is_logged_whole(grams):
    table = slow_table("321||", zeros=(grams, 0, 0), grams=BARE)
    table.solve(3)
    assert (len(table.attempts), table.wins) == (1, [(3, 7)])


@pytest.mark.parametrize("lids", [4, 5])
def test_a_rebuild_keeps_a_bottom_lid_that_was_first_found_by_its_level(lids):
    table = WatchedTable("loadcell", "||")
    table.extra[B] = -20
    table.wait(4)
    table.extra[B] = 0
    table.wait(1)
    table.build(A, range(lids, 0, -1), pause=0.5)
    table.wait(2)
    table.solve(lids)
    assert (table.wins, table.buzzes) == ([(lids, 2**lids - 1)], set())


@pytest.mark.parametrize("grams", [15, 19, 28])
def test_lids_that_are_only_a_zero_error_go_when_the_tower_is_rebuilt_on_another_peg(grams):
    table = slow_table("321||", zeros=(grams, 0, 0), grams=BARE)
    table.solve(3)
    assert table.tracker.published.stacks[A]
    table.clear()
    table.wait(3)
    table.build(B, [3, 2, 1])
    table.solve(3, B, C)
    assert table.wins == [(3, 7)]


@pytest.mark.parametrize("sensor", ["loadcell", "fsr"])
def test_a_rebuild_cures_it_however_wrong_all_three_zeros_are(sensor):
    zeros = (40, -55, 33) if sensor == "loadcell" else (35, 38, 35)
    table = WatchedTable(sensor, "|321|", zeros=zeros, rate=20)
    table.wait(3)
    assert table.seen is None or table.referee.view.unknown  # an FSR's zeros pass for scattered lids
    rebuild_and_play(table)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_a_rebuild_cures_it_when_the_lids_were_cleared_unseen_and_every_zero_jumped():
    table = slow_table("4321||")
    table.play("AB AC")
    table.unplugged, table.pegs, table.extra = True, [[], [], []], [140, -155, 133]
    table.wait(3)
    table.unplugged = False
    rebuild_and_play(table)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_a_lid_that_was_only_a_zero_error_goes_when_the_rest_are_gathered_and_rebuilt():
    table = slow_table("|321|", zeros=(0, 17, 0))
    table.solve(3, B, C)
    assert table.seen == "|4|321"
    for _ in range(3):
        table.lift(C)
    table.build(A, [3, 2, 1], pause=0)
    assert table.seen == "321||"


def test_so_does_one_that_seemed_to_land_when_a_zero_jumped():
    table = slow_table("321||")
    table.play("AC")
    table.extra[B] = 17
    table.wait(6)
    assert table.seen == "32|4|1"
    rebuild_and_play(table)
    assert table.seen == "||321"


def test_a_real_base_that_has_not_moved_yet_stays_under_a_small_game():
    table = slow_table("4321||")
    table.lift(A, 2)
    table.wait(5)
    table.play("AB")
    assert table.seen == "4|3|"


def test_a_zero_that_jumps_in_mid_game_is_learnt_from_the_next_move():
    table = slow_table("4321||")
    table.play("AB AC")
    table.extra[B] = 7
    table.wait(5)
    assert table.seen is None
    table.play("BC")
    assert (table.seen, table.buzzes) == ("43||21", set())


def test_a_small_shift_of_zero_brings_no_doubt():
    table = slow_table("321||")
    table.extra[A] = 2.6
    table.wait(6)
    assert all(update.sure for update in table.updates)
    assert table.tracker.report().zeros[A] * TOWER == pytest.approx(2.6, abs=0.3)


def test_an_fsr_whose_creep_outlasts_its_tower_is_seen_to_be_empty():
    table = WatchedTable("fsr", "321||", rate=30)
    for _ in range(50):
        table.extra[A] += 0.9
        table.wait(0.6)
    table.lift(A, 3)
    assert table.seen == "||"


def test_a_rebuild_cures_an_fsr_whose_creep_passed_for_a_lid_at_switch_on():
    table = WatchedTable("fsr", "4321||", rate=30, zeros=(32, 0, 0))
    table.wait(3)
    assert table.seen == "54321||"
    rebuild_and_play(table)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_an_fsr_lets_go_of_a_last_lid_that_it_does_not_feel():
    table = WatchedTable("fsr", "4321||", rate=30)
    table.lift(A, 3)
    table.pegs[A], table.extra[A] = [], 45
    for _ in range(30):  # lid 4 has gone, and what was taken for it fades
        table.extra[A] -= 0.7
        table.wait(0.5)
    table.build(A, [3, 2, 1])
    table.solve(3)
    assert table.wins == [(3, 7)]


def test_a_rebuild_cures_an_fsr_whose_zero_has_swallowed_a_lid():
    table = WatchedTable("fsr", "|321|")
    for _ in range(180):  # as slowly as creep
        table.extra[A] += 0.25
        table.wait(0.5)
    assert table.tracker.pegs.gauges[A].zero > 0.8
    table.extra[A] = 0
    table.wait(0.6)
    table.clear()
    table.wait(0.5)
    table.build(A, (4, 3, 2, 1), pause=0.3)
    table.wait(3)
    table.solve(4)
    assert (table.wins, table.buzzes) == ([(4, 15)], set())
