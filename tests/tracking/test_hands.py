"""The other hand, a shaking floor and a loose joint: none of them is an event."""

from math import exp, sin, tau

import pytest

from tests.tracking.table import BARE, GAINS, ZEROS, A, B, C, HeldTable, WatchedTable, slow_table

GAME = "AC AB CB AC BA BC AC"
every_rig = pytest.mark.parametrize(("sensor", "rate"), [("loadcell", 11), ("loadcell", 80), ("fsr", 50)])


@every_rig
@pytest.mark.parametrize("peg", [A, B, C])
def test_a_whole_game_is_followed_with_a_hand_on_any_peg(sensor, rate, peg):
    table = HeldTable(sensor, "321||", rate=rate, pace=0.9)
    table.hold(peg)
    table.play(GAME)
    table.hold(None)
    assert (table.wins, table.buzzes, table.was_always_sure) == ([(3, 7)], set(), True)


@every_rig
def test_a_lid_that_lands_beside_a_held_peg_came_from_it_and_that_is_known_at_once(sensor, rate):
    table = HeldTable(sensor, "321||", rate=rate, pace=0.9)
    table.hold(A)
    table.wait(8)
    table.play("AC")
    assert (table.seen, table.story) == ("32||1", ["lift 1 A", "place 1 C"])


@pytest.mark.parametrize("rate", [11, 80])
@pytest.mark.parametrize(("force", "felt"), [(90, 0), (-20, 0), (100, 0.012)])
def test_a_foul_from_a_held_peg_is_buzzed_at_once(rate, force, felt):
    table = HeldTable("loadcell", "321||", rate=rate, pace=0.9)
    table.play("AC")
    table.force, table.felt, table.held = force, felt, A
    table.play("AC")
    assert (table.seen, len(table.buzzes)) == ("3||12", 1)


@pytest.mark.parametrize(("held", "buzzes"), [(None, 1), (B, 0)])
def test_a_pile_that_could_be_three_quick_moves_by_way_of_an_unreadable_peg_is_marked_and_not_buzzed(held, buzzes):
    table = HeldTable("loadcell", "321||", pace=0.9)
    table.hold(held)
    table.move(A, C, count=2)
    play = table.referee.play
    assert (len(table.buzzes), play.fouls, play.uncertain) == (buzzes, 1, not buzzes)


@pytest.mark.parametrize("sensor", ["loadcell", "fsr"])
@pytest.mark.parametrize("stay", [0.3, 0.35, 0.5])
def test_a_stop_that_is_seen_and_then_taken_for_a_shove_marks_the_game(sensor, stay):
    table = HeldTable(sensor, "321||", pace=0.9)
    table.hold(C)
    table.lift(A)
    table.pace = stay
    table.place(B, [1])
    table.lift(B)
    table.pace = 0.9
    table.wait(0.5)
    table.place(C, [1])
    table.play("AB")
    table.hold(None)
    table.play("CB AC BA BC AC")
    assert [(each.move_count, each.uncertain) for each in table.attempts] == [(8, False) if stay > 0.4 else (7, True)]


def test_a_landing_that_a_lingering_finger_puts_in_doubt_for_a_moment_marks_nothing():
    table = WatchedTable("fsr", "321||", pace=0.9)
    table.play("AC AB CB")
    table.lift(A)
    table.pace, table.extra[C] = 0.35, 16
    table.place(C, [3])
    table.pace, table.extra[C] = 0.9, 2
    table.wait(1)
    table.play("BA BC AC")
    assert any(update.undone and not update.steps for update in table.updates) and table.wins == [(3, 7)]


def test_a_move_that_a_hand_half_hides_is_no_weighing_to_learn_a_gain_from():
    table = HeldTable("loadcell", "321||", pace=0.9)
    table.hold(B)
    table.play("AB AC BC")
    table.hold(None)
    table.wait(2)
    assert table.seen == "3||21"
    assert [gauge._gain for gauge in table.tracker.pegs.gauges] == pytest.approx([1, 1, 1], abs=0.01)


def test_a_foul_under_a_hand_is_buzzed_when_the_hand_lets_go():
    table = HeldTable("loadcell", "321||", rate=30)
    table.play("AC")
    table.hold(C)
    table.play("AC")
    table.wait(5)
    table.hold(None)
    assert (table.seen, len(table.buzzes)) == ("3||12", 1)


def test_a_lid_that_was_set_aside_did_not_land_under_the_hand():
    table = HeldTable("loadcell", "4321||", rate=30)
    table.lift(A)
    table.wait(6)
    table.hold(A)
    table.play("AC AB")
    table.hold(None)
    assert (table.seen, table.buzzes) == ("4|3|2", set())


@every_rig
def test_the_largest_lid_that_lands_under_a_hand_was_not_set_aside_however_long_it_took(sensor, rate):
    table = HeldTable(sensor, "321||", rate=rate, pace=0.9)
    table.play("AC AB CB")
    table.hold(C)
    table.move(A, C)
    table.wait(5)
    table.play("BA BC AC")
    table.hold(None)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_a_shove_that_a_neighbour_feels_is_not_a_lid_that_came_and_went():
    table = HeldTable("loadcell", "321||")
    table.hold(A)
    for grams in (3.2, 0):
        table.extra[B] = grams
        table.wait(0.35)
    table.play("AC")
    assert table.story == ["lift 1 A", "place 1 C"]


def test_a_tower_is_carried_off_a_held_peg():
    table = HeldTable("loadcell", "||321", rate=30)
    table.hold(C)
    table.move(C, A, count=3)
    assert table.story == ["lift 321 C", "place 321 A"]


def test_a_hand_that_holds_a_peg_cannot_be_holding_a_lid_too():
    table = HeldTable("fsr", "321||", rate=50, pace=1.2)
    table.hold(C)
    table.play("AC AB")
    table.hold(None)
    table.play("BC")
    assert (table.seen, len(table.buzzes)) == ("3||12", 1)


def test_a_foul_is_not_invented_when_a_hand_pauses_between_two_moves():
    table = HeldTable("loadcell", "321||", rate=11, pace=0.9)
    table.hold(C)
    table.move(A, C)
    table.tremor = 0
    table.lift(A)
    table.tremor = 0.2
    table.place(B, [2])
    table.hold(None)
    assert (table.seen, table.buzzes) == ("3|2|1", set())


def test_a_game_that_ends_under_a_hand_is_not_timed_short():
    table = HeldTable("loadcell", "321||", rate=30, pace=0.8)
    table.hold(C)
    table.play(GAME)
    table.hold(None)
    assert table.attempts[0].seconds == pytest.approx(13 * 0.8, abs=0.3)


def test_a_gentle_hand_is_not_learnt_as_noise():
    table = HeldTable("loadcell", "321||")
    table.force, table.tremor = 17, 0.02  # as heavy as lid 4
    table.hold(B)
    table.wait(12)
    assert (table.story, table.buzzes) == ([], set())


def test_a_hand_that_wavers_and_pauses_has_not_let_go():
    table = WatchedTable("loadcell", "321||", rate=11)
    for grams in [*[-4, -5.8, -4.4, -5.6, -4.2, -6] * 5, -5, -5, -5, -5, -4, -6, -4.5, 0]:
        table.extra[A] = grams
        table.wait(1 / 11)
    table.wait(1)
    assert len(table.updates) == 1


@pytest.mark.parametrize("grams", [None, BARE])
@pytest.mark.parametrize("hertz", [5, 7, 10])
def test_footsteps_are_averaged_out(grams, hertz):
    table = WatchedTable("loadcell", "321||", grams=grams, pace=0.8)

    def shaken(values):
        since = table.now % 0.55
        swing = 0.01 * exp(-since / 0.25) * sin(tau * hertz * since)
        return tuple(round(raw + swing * (raw - ZEROS[peg] + 60 * GAINS[peg])) for peg, raw in enumerate(values))

    table.spoil = shaken
    table.wait(5)
    table.play(GAME)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_one_jolt_of_the_table_does_not_turn_a_trembling_hand_into_a_lid():
    table = WatchedTable("loadcell", "321||")
    for reading in range(120):
        jolt = {60: 3, 61: -3}.get(reading, 0)
        table.extra = [-5 + 0.8 * sin(reading), jolt, jolt]  # the hand holds up as much as lid 1 weighs
        table.wait(1 / 80)
    assert table.story == []


@pytest.mark.parametrize("jump", [-900, 300])
@pytest.mark.parametrize("peg", [A, B, C])
def test_a_loose_joint_hides_its_peg_as_a_hand_does(jump, peg):
    table = slow_table("321||")
    table.play("AC AB")
    table.extra[peg] = jump
    table.play("CB")
    table.lift(A)
    table.extra[peg] = 0
    table.place(C, [3])
    table.play("BA BC AC")
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_a_loose_joint_is_not_passed_on_as_cross_talk():
    table = WatchedTable("loadcell", "4321||", rate=11, pace=0.8)
    table.spoil = lambda raws: (raws[A], raws[B] + round(0.02 * (raws[A] - ZEROS[A]) * GAINS[B] / GAINS[A]), raws[C])
    table.wait(3)
    table.solve(4)
    told, flexing = len(table.updates), table.spoil
    table.spoil = lambda raws: (raws[A] + 900 * GAINS[A], *flexing(raws)[1:])
    table.wait(2)
    assert not any(update.steps for update in table.updates[told:])
    gauge = table.tracker.pegs.gauges[B]
    assert gauge.load - gauge.zero == pytest.approx(0, abs=0.02)


def test_a_landing_that_stood_for_a_while_and_is_then_taken_for_a_finger_marks_the_game():
    table = WatchedTable("fsr", "321||")
    table.lift(A)
    table.extra[B] = 14
    table.place(B, [1])
    table.extra[B] = 0
    table.wait(0.3)
    table.move(B, C)
    table.play("AB CB AC BA BC AC")
    assert [(each.move_count, each.uncertain) for each in table.attempts] == [(7, True)]


def test_a_stop_under_a_hand_that_then_lets_go_slowly_marks_the_game():
    table = HeldTable("loadcell", "321||", rate=11, pace=0.9)
    table.hold(B)
    table.lift(A)
    table.place(B, [1])
    table.lift(B)
    table.held = None
    table.spoil = lambda values: (values[A], values[B] + table.random.randint(-3000, 3000), values[C])
    table.wait(0.5)
    table.spoil = lambda values: values
    table.place(C, [1])
    table.play("AB CB AC BA BC AC")
    assert [(each.move_count, each.uncertain) for each in table.attempts] == [(7, True)]


def test_a_landing_is_not_put_before_a_lift_that_was_over_when_its_peg_was_first_touched():
    table = WatchedTable("fsr", "||4321", rate=50)
    table.play("CB")
    first = table.lift(C)
    table.spoil = lambda values: (values[A], values[B] + table.random.randint(-9, 9), values[C])  # slow to rest
    second = table.lift(B)
    table.wait(0.1, hand_on=A)
    table.spoil = lambda values: values
    table.wait(0.3, hand_on=A)
    table.place(A, first)
    table.place(A, second)
    assert table.story[2:] == ["lift 2 C", "lift 1 B", "place 2 A", "place 1 A"]
    assert len(table.buzzes) == 1
