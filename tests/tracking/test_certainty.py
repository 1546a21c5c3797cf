"""A game that is logged as certain is right. Where a hand or a fault could have hidden more, it is marked."""

from random import Random

import pytest

from exhibit.puzzle import solve
from tests.tracking.table import SENSORS, A, B, C, HeldTable, WatchedTable, slow_table, unseen

every_sensor = pytest.mark.parametrize("sensor", SENSORS)
GAME = "AC AB CB AC BA BC AC"


def marks(table):
    return [attempt.uncertain for attempt in table.attempts]


@every_sensor
def test_a_gap_in_a_game_marks_that_game_and_no_other(sensor):
    table = WatchedTable(sensor, "321||", rate=30)
    unseen(table, lambda: None)
    table.play("AC AB")
    unseen(table, lambda: table.play("CA AC"), seconds=0)
    table.play("CB AC BA BC AC")
    table.solve(3, C, A)
    assert marks(table) == [True, False]


@pytest.mark.parametrize("moves", ["AB BC AB CB", "AC AB CA AB"])
def test_a_wasted_move_by_way_of_a_held_peg_marks_the_game(moves):
    table = HeldTable("loadcell", "321||", rate=30)
    table.hold(B if moves.startswith("AB") else A)
    table.play(moves)
    table.hold(None)
    table.play("AC BA BC AC")
    assert marks(table) == [True]


@pytest.mark.parametrize(("held", "marked"), [(0.3, False), (4, True)])
def test_a_first_lift_that_a_hand_hides_for_long_marks_the_game(held, marked):
    table = HeldTable("loadcell", "321||", rate=30)
    table.hold(A)
    lid = table.lift(A)
    table.wait(held)
    table.hold(None)
    table.place(C, lid)
    table.play(GAME[3:])
    assert marks(table) == [marked]
    assert marked or table.attempts[0].seconds == pytest.approx(13 * 0.6 + held + 0.8, abs=0.5)


def test_so_does_a_last_landing():
    table = HeldTable("loadcell", "321||", rate=30)
    table.play(GAME[:-3])
    table.hold(C)
    lid = table.lift(A)
    table.wait(4)
    table.place(C, lid)
    table.hold(None)
    assert marks(table) == [True]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("peg", "level", "seconds"), [(A, 0, 0.15), (B, 0, 0.3), (C, 0, 0.15), (B, 1, 0.15)])
def test_a_reed_that_flickers_under_a_resting_lid_buzzes_nobody(seed, peg, level, seconds):
    table = WatchedTable("reed", "4321||", seed=seed, pace=0.9)

    def flickering(values):
        is_open = Random(f"{seed} {table.now // seconds}").random() < 1 / 3
        return tuple(mask & ~(is_open * (each == peg) << level) for each, mask in enumerate(values))

    table.spoil = flickering
    table.solve(4)
    table.wait(2)
    assert not table.buzzes
    assert table.wins in ([], [(4, 15)])


@every_sensor
@pytest.mark.parametrize("seconds", [0.2, 0.6, 1.5])
def test_a_lid_that_is_dragged_up_and_falls_back_is_no_foul(sensor, seconds):
    table = WatchedTable(sensor, "321||", pace=seconds)
    clinging, lid = table.lift(A, 2)
    table.pace = 0.6
    table.place(A, [clinging])
    table.place(C, [lid])
    table.play(GAME[3:])
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_nor_is_one_that_falls_back_on_reeds_just_after_the_other_has_landed():
    table = WatchedTable("reed", "321||", pace=0.35)
    clinging, lid = table.lift(A, 2)
    table.place(C, [lid])
    table.place(A, [clinging])
    table.pace = 0.6
    table.play(GAME[3:])
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


@pytest.mark.parametrize(("peg", "at_switch_on"), [(A, False), (B, False), (C, False), (B, True), (C, True)])
def test_games_are_followed_with_a_phone_on_a_platform_and_after_it_is_gone(peg, at_switch_on):
    table = slow_table("321||", zeros=[180 * (at_switch_on and each == peg) for each in range(3)])
    table.extra[peg] = 180
    table.wait(8)
    assert table.referee.view.blocked == peg
    table.solve(3)
    table.solve(3, C, A)
    assert table.referee.view.blocked is None
    table.extra[peg] = 0
    table.wait(8)
    table.solve(3)
    assert (table.wins, table.buzzes) == ([(3, 7)] * 3, set())


def test_a_load_that_might_be_lids_has_its_peg_named_until_it_is_taken_off():
    table = slow_table("||321")
    table.solve(3, C, A)
    table.extra[B] = 62
    table.wait(8)
    assert (table.seen, table.referee.view.blocked) == (None, B)
    table.extra[B] = 0
    table.wait(2)
    assert (table.seen, table.referee.view.blocked) == ("321||", None)


@pytest.mark.parametrize("sensor", ["fsr", "reed"])
def test_tidying_with_two_lids_in_hand_and_a_third_on_another_peg_is_not_buzzed(sensor):
    table = WatchedTable(sensor, "4321||", pace=0.9)
    table.play("AB AC BC AB CA AB")
    small, large = table.lift(B), table.lift(B)
    table.place(A, large)
    table.wait(1)
    table.place(B, small)
    assert not table.buzzes


def test_a_last_lid_that_is_held_part_way_down_a_reed_ladder_marks_the_game():
    table = WatchedTable("reed", "321||")
    table.play(GAME[:-3])
    lid = table.lift(A)
    table.spoil = lambda masks: (masks[A], masks[B], masks[C] | 0b100000)
    table.wait(3)
    table.spoil = lambda masks: masks
    table.place(C, lid)
    assert marks(table) == [True]


def test_a_win_waits_for_the_hand_that_presses_its_last_lid_down():
    table = WatchedTable("fsr", "54321||", rate=50)
    *moves, last = solve(5)
    for move in moves:
        table.move(move.source, move.target)
    table.pegs[C] += table.lift(last.source)
    table.extra[C] = 25
    table.wait(0.3)
    table.extra[C] = 0
    table.wait(2)
    assert table.wins == [(5, 31)]


def test_a_counter_does_not_renumber_a_rebuilt_tower_in_mid_game():
    table = WatchedTable("reed", "54321||", rate=30)
    table.play("AB AC BC AB")
    table.lift(C, 2)
    table.clear()
    table.wait(1)
    table.build(A, (3, 2, 1), pause=0.1)
    table.wait(3)
    table.updates.clear()
    table.solve(3)
    assert table.wins == [(3, 7)] and not any(update.undone for update in table.updates)


def test_two_lids_carried_over_reeds_and_back_leave_no_doubt_about_their_order():
    table = WatchedTable("reed", "321||", rate=50, pace=0.55)
    table.play("AC AB CB")
    for source, target in ((B, C), (C, B)):
        table.move(source, target, 2)
        table.wait(2)
    table.play("AC BA BA")
    table.wait(1)
    table.play("AC AC")
    table.wait(1)
    assert (len(table.buzzes), table.wins) == (2, [(3, 7)])
