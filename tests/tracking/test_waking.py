"""Switched on with the lids scattered, as children or a power cut left them."""

from random import Random

import pytest

from exhibit.game.play import Phase
from exhibit.puzzle import from_stacks, to_stacks, way_home
from tests.tracking.table import BARE, COUNTERS, SENSORS, A, B, C, WatchedTable, rebuild_and_play, stacks, unseen
from tools.score.player import way_out

every_sensor = pytest.mark.parametrize("sensor", SENSORS)
counters = pytest.mark.parametrize("sensor", COUNTERS)


def wake(sensor, start, **options):
    return WatchedTable(sensor, start, rate=30, **options)


def play_on_and_play_again(table, peg):
    """Legal moves to a tower on this peg, and then an ordinary game."""
    lids = sum(map(len, table.pegs))
    for move in way_home(from_stacks(table.pegs), peg):
        table.move(move.source, move.target)
    table.wait(2)
    table.solve(lids, peg, A if peg == C else C)
    assert (table.wins, table.buzzes) == ([(lids, 2**lids - 1)], set())


@pytest.mark.parametrize(("sensor", "grams"), [*((sensor, None) for sensor in SENSORS), ("loadcell", BARE)])
@pytest.mark.parametrize("seed", range(8))
def test_legal_play_from_any_position_is_never_buzzed_and_the_first_tower_is_an_ordinary_game(sensor, grams, seed):
    chance, position = Random(seed), ()
    while len(set(position)) < 2:
        position = tuple(chance.randrange(3) for _ in range(chance.choice((3, 4, 4, 5))))
    start = "|".join("".join(map(str, stack)) for stack in to_stacks(position))
    zeros = [chance.uniform(-2.5, 2.5) * (sensor != "reed") for _ in range(3)]
    play_on_and_play_again(wake(sensor, start, grams=grams, zeros=zeros, seed=seed), chance.randrange(3))


@pytest.mark.parametrize(
    ("sensor", "hint", "is_marked"),
    [("fsr", None, True), ("fsr", "2|1|3", False), ("reed", None, False), ("loadcell", None, False)],
)
def test_a_game_is_marked_if_only_creeping_levels_say_how_many_lids_it_has(sensor, hint, is_marked):
    table = wake(sensor, "2|1|3", hint=hint)
    table.play("AC BC")
    assert [(each.lids, each.uncertain) for each in table.attempts] == [(3, is_marked)]


@pytest.mark.parametrize("grams", [7, 8])
def test_a_third_lid_that_a_drifted_zero_hides_leaves_no_certain_win_of_two(grams):
    table = wake("loadcell", "3|21|", hint="3|21|", zeros=(-grams, -1, 1.5))
    table.play("BA BC AC")
    assert table.wins == []


@pytest.mark.parametrize("zeros", [(0, 0, 0), (2, -2, 1.5), (-2, 2, 0)])
@pytest.mark.parametrize(("moves", "buzzes"), [("AB AC BC", 0), ("AB AB BA AC BC", 1)])
def test_two_lids_that_plainly_stand_alone_at_switch_on_are_an_ordinary_game(zeros, moves, buzzes):
    table = wake("loadcell", "21||", zeros=zeros)
    table.play(moves)
    assert (table.wins, len(table.buzzes)) == ([(2, 3)], buzzes)


def test_load_cells_know_scattered_lids_by_their_weight():
    table = wake("loadcell", "43|2|1")
    assert 4 not in table.referee.view.unknown
    table.play("BA")
    view = table.referee.view
    assert (view.phase, view.stacks, view.unknown, view.sure) == (Phase.SCATTERED, stacks("432||1"), set(), True)


@counters
def test_a_counter_says_which_lids_it_does_not_know_and_gives_no_hint_until_it_does(sensor):
    table = wake(sensor, "3|1|2")
    table.referee.reveal_hint()
    view = table.referee.view
    assert (view.phase, view.sure, view.unknown, view.hint) == (Phase.SCATTERED, True, {1, 2, 3}, None)
    table.play("BC")
    assert table.referee.view.unknown == {1, 2, 3}
    table.play("CA CB")
    assert table.referee.view.unknown == {2, 3}
    table.play("AB AC")
    table.play("BA BC")
    assert (table.seen, table.referee.view.unknown, table.buzzes) == ("1||32", set(), set())


@every_sensor
def test_a_foul_between_two_lids_that_have_been_seen_in_order_is_buzzed(sensor):
    table = wake(sensor, "3|1|2", pace=1.5)
    table.play("BC CA AC CA CA")
    assert len(table.buzzes) == 1


@counters
def test_a_foul_that_is_legal_in_another_position_is_not_buzzed(sensor):
    table = wake(sensor, "3|1|2", pace=1.5)
    table.play("CB")
    assert not table.buzzes


@every_sensor
@pytest.mark.parametrize("start", ["12|3|", "4|132|", "23||14", "3|14|2"])
def test_lids_left_out_of_order_are_sorted_out_with_no_buzz(sensor, start):
    table = wake(sensor, start, pace=0.8)
    for move in way_out(stacks(start)):
        table.move(move.source, move.target)
    play_on_and_play_again(table, next(peg for peg in (A, B, C) if table.pegs[peg]))


@every_sensor
def test_the_last_position_names_the_lids_at_once(sensor):
    table = wake(sensor, "41|3|2", hint="41|3|2")
    assert (table.seen, table.referee.view.unknown) == ("41|3|2", set())


@every_sensor
def test_the_last_position_may_be_out_of_order(sensor):
    assert wake(sensor, "12|3|", hint="12|3|").seen == "12|3|"


@every_sensor
@pytest.mark.parametrize("hint", ["41|3|2", "32|4|1", "52|3|1", "4321||", "||", "11|2|3", "9|87|1"])
def test_a_last_position_that_is_wrong_does_no_harm(sensor, hint):
    play_on_and_play_again(wake(sensor, "31|2|4", hint=hint), B)


def test_the_last_position_is_confirmed_by_play_when_every_zero_has_drifted():
    play_on_and_play_again(wake("loadcell", "41|3|2", hint="41|3|2", zeros=(7, -6, 8)), C)


@every_sensor
def test_a_lid_that_was_in_a_hand_at_switch_on_joins_the_game_with_no_buzz(sensor):
    table = wake(sensor, "43|2|")
    table.place(B, [1])
    table.wait(5)
    play_on_and_play_again(table, C)


@counters
def test_large_lids_that_stay_put_for_a_long_time_are_still_told_apart_in_the_end(sensor):
    for start in ("5|4|321", "4|5|321"):
        table = wake(sensor, start)
        for source, target in [(C, A), (A, B), (B, C)] * 2:
            table.solve(3, source, target)
        assert table.referee.view.unknown == {4, 5}
        play_on_and_play_again(table, C)


@every_sensor
def test_lids_that_were_shuffled_during_a_long_sleep_are_found_again(sensor):
    table = wake(sensor, "54321||")
    table.play("AB")
    unseen(table, lambda: setattr(table, "pegs", [[1], [3, 2], [5, 4]]), seconds=60)
    table.wait(4)
    play_on_and_play_again(table, A)


@counters
def test_the_visitor_after_a_guess_has_every_foul_buzzed_and_leaves_a_sound_tower(sensor):
    table = wake(sensor, "41|3|2")
    table.play("AC BA CB CA BA")
    table.wait(5)
    table.play("AC AC AC")
    assert (table.seen, len(table.buzzes)) == ("4||123", 2)


@counters
@pytest.mark.parametrize(
    ("start", "moves"), [("21||3", "AB BC CB CB BA BA AC AB AB CB"), ("2||31", "CB CB BA BC AC CB AB CB")]
)
def test_fouls_among_guessed_lids_do_not_spoil_the_next_game(sensor, start, moves):
    table = wake(sensor, start)
    table.play(moves)
    assert table.pegs[B] == [3, 2, 1]
    table.wait(3)
    assert table.seen == "|321|"
    earlier = set(table.buzzes)
    table.solve(3, B, C)
    assert (table.wins, table.buzzes) == ([(3, 7)], earlier)


def test_no_lid_is_guessed_on_an_fsr_that_reads_as_empty():
    table = wake("fsr", "3||1", hint="432||")
    assert not any(each.stacks[B] or each.lids > 2 for each in table.tracker._beam.hypotheses)
    rebuild_and_play(table, 5)
    assert (table.wins, table.buzzes) == ([(5, 31)], set())


def pause_and_solve(table, source, target):
    """The buzzes in a legal game of three lids."""
    earlier = len(table.buzzes)
    table.wait(4)
    table.solve(3, source, target)
    return len(table.buzzes) - earlier


@counters
@pytest.mark.parametrize("is_carried", [False, True])
def test_a_guess_that_ended_on_an_unseen_foul_costs_the_next_visitor_nothing(sensor, is_carried):
    table = wake(sensor, "3|21|")
    table.play("AB")
    table.wait(3)
    if is_carried:
        table.move(B, C, count=3)
        table.wait(3)
    table.play("CA CB CA BA" if is_carried else "BA BC BA CA")
    assert table.pegs[A] == [3, 2, 1] and table.seen == "132||"
    assert [pause_and_solve(table, A, C), pause_and_solve(table, C, A)] == [0, 0]
    assert table.wins[-1:] == [(3, 7)]


@counters
def test_lids_that_were_stacked_out_of_order_unseen_are_not_buzzed_all_day(sensor):
    table = wake(sensor, "||")
    table.build(B, [2, 1, 3])
    table.wait(3)
    table.play("BA BC BA CA")
    pause_and_solve(table, A, C)
    assert [pause_and_solve(table, C, A), pause_and_solve(table, A, C)] == [0, 0]
    assert table.wins[-1:] == [(3, 7)]


@counters
def test_a_foul_on_a_tower_that_was_seen_being_jumbled_is_still_buzzed(sensor):
    table = wake(sensor, "3|21|")
    table.play("BC BA CA")
    pause_and_solve(table, A, C)
    table.wait(4)
    table.play("CA CB CB AB")
    table.wait(4)
    assert table.seen == "|231|"
    earlier = len(table.buzzes)
    table.play("BA BC AC BA CB")
    assert len(table.buzzes) == earlier
    table.play("CA")
    assert len(table.buzzes) == earlier + 1
