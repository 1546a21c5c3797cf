"""A board that is no longer as it was calibrated."""

from math import pi, sin
from random import Random

import pytest

from exhibit.tracking.readings.noise import Noise
from exhibit.tracking.report import Cause
from tests.tracking.table import GAINS, GRAMS, SENSORS, ZEROS, A, B, C, WatchedTable

TOWER = sum(GRAMS["loadcell"])
BARE = (2.3, 2, 3.4, 9, 6.5, 15)


def slow_table(start, **options):
    return WatchedTable("loadcell", start, rate=11, pace=0.7, **options)


def add_grams(table, grams_on):
    """From now on, each peg reads `grams_on(peg, values)` more."""
    table.spoil = lambda values: tuple(
        round(raw + GAINS[peg] * grams_on(peg, values)) for peg, raw in enumerate(values)
    )


def rebuild_and_play(table, lids=3):
    table.clear()
    table.wait(3)
    table.build(A, range(lids, 0, -1))
    table.solve(lids)


@pytest.mark.parametrize(("sensor", "rate", "noise"), [("loadcell", 11, 600), ("loadcell", 80, 500), ("fsr", 80, 2.5)])
def test_noise_that_has_risen_is_learnt(sensor, rate, noise):
    table = WatchedTable(sensor, "321||", rate=rate, pace=0.8)
    table.spoil = lambda values: tuple(round(table.random.gauss(raw, noise)) for raw in values)
    table.wait(12)
    table.solve(3)
    assert (table.wins, table.buzzes) == ([(3, 7)], set())


def test_a_hand_that_stays_is_not_learnt_as_noise():
    table = slow_table("321||")
    table.wait(10, hand_on=A)
    assert table.tracker._pegs.gauges[A].settler.noise.deviation == 80


def test_spikes_do_not_keep_a_slow_load_cell_from_resting():
    table = slow_table("321||")
    add_grams(table, lambda peg, values: 40 * (round(table.now * 11) % 3 == peg))
    table.pace = 1
    table.solve(3)
    assert table.wins == [(3, 7)]


def test_a_spike_does_not_end_a_rest():
    table = slow_table("321||")
    table.extra[A] = 40
    table.wait(1 / 11)
    assert table.tracker._pegs.gauges[A].settler.resting


def test_a_gentle_swell_is_allowed_for():
    table = slow_table("4321||")
    add_grams(table, lambda peg, values: 0.6 * sin(2 * pi * table.now / 5 + peg))
    table.wait(15)
    table.solve(4)
    assert (table.wins, table.buzzes) == ([(4, 15)], set())


def test_a_swell_as_large_as_a_lid_brings_silence_until_it_ends():
    table = slow_table("321||", grams=BARE)
    add_grams(table, lambda peg, values: 0.8 * sin(2 * pi * table.now / 5 + peg))
    table.wait(15)
    table.solve(3)
    assert (table.seen, table.attempts, table.buzzes) == (None, [], set())
    add_grams(table, lambda peg, values: 0)
    table.wait(12)
    assert (table.seen, table.wins) == ("||321", [])


def test_a_finger_that_leans_and_shifts_is_no_swell():
    table = slow_table("321||")
    for second in range(8):
        table.extra[B] = 60 + 1.5 * (second % 2)
        table.wait(0.3, hand_on=B)
        table.wait(0.55)
    table.extra[B] = 0
    table.wait(0.5)
    table.play("AC")
    assert table.seen == "32||1"


@pytest.mark.parametrize(("share", "most_left"), [(0.05, 0.4), (0.02, 0.7)])
def test_cross_talk_is_learnt_and_taken_out(share, most_left):
    table = slow_table("4321||")
    add_grams(table, lambda peg, values: share * (values[B] - ZEROS[B]) / GAINS[B] * (peg == C))
    for source, target in ((A, B), (B, A), (A, B)):
        table.solve(4, source, target)
    table.wait(2)
    before = table.tracker._pegs.gauges[C].load
    table.clear()
    table.wait(2)
    assert table.wins == [] and len(table.story) == 91
    assert abs(table.tracker._pegs.gauges[C].load - before) * TOWER < most_left * share * table.weigh((4, 3, 2, 1))


def test_a_gain_that_has_drifted_is_learnt():
    table = slow_table("4321||")
    add_grams(table, lambda peg, values: 0.08 * (values[peg] - ZEROS[peg]) / GAINS[peg])
    for _ in range(2):
        table.solve(4, A, C)
        table.solve(4, C, A)
    assert table.wins[-3:] == [(4, 15)] * 3
    assert table.tracker.report().changed_lid is None
    assert table.tracker.report().zeros == pytest.approx((0, 0, 0), abs=0.01)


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


@pytest.mark.parametrize("grams", [-30, -27, -18, -13, -9])
def test_a_tower_that_is_believed_only_by_moving_a_zero_brings_no_buzz_or_win_until_it_is_rebuilt(grams):
    table = slow_table("321||")
    table.extra[A] = grams
    table.wait(6)
    table.solve(3, A, C)
    table.wait(2)
    table.solve(3, C, A)
    assert (table.wins, table.buzzes) == ([], set())
    rebuild_and_play(table)
    assert table.wins == [(3, 7)]


def test_nor_is_a_lid_that_has_never_moved_any_proof():
    table = slow_table("321||")
    table.unplugged, table.extra[A] = True, 13
    table.wait(3)
    table.unplugged = False
    table.wait(3)
    table.solve(3)
    assert table.seen is None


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
    assert table.tracker.stacks[A]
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
    assert table.seen is None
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


@pytest.mark.parametrize("lid", [1, 2, 3])
@pytest.mark.parametrize("grams", [-2, 2.5, 4])
def test_a_lid_that_has_changed_is_followed_and_named(lid, grams):
    table = slow_table("4321||")
    table.extra[A] = -grams  # it was swapped while the exhibit was off, and the zero has moved too
    table.grams = tuple(weight + grams * (each == lid) for each, weight in enumerate(table.grams, 1))
    table.solve(4)
    table.solve(4, C, A)
    report = table.tracker.report()
    assert (table.wins[-1], table.buzzes, report.changed_lid) == ((4, 15), set(), lid)
    assert report.weights[lid - 1] * TOWER == pytest.approx(table.grams[lid - 1], abs=0.5)


def test_a_changed_lid_is_followed_onto_a_new_tower_and_forgotten_when_it_is_mended():
    table = slow_table("||")
    calibrated, table.grams = table.grams, (5, 8.5, 14.7, 17, 23, 30)
    table.build(A, [4, 3, 2, 1], pause=2)
    table.solve(4)
    assert (table.wins, table.tracker.report().changed_lid) == ([(4, 15)], 3)
    table.clear()
    table.grams = calibrated
    rebuild_and_play(table, 4)
    table.solve(4, C, A)
    assert table.tracker.report().changed_lid is None


def test_one_odd_weighing_names_no_lid():
    table = slow_table("321||")
    table.lift(A)
    table.extra[C] = 1.5
    table.place(C, [1])
    table.wait(2)
    assert (table.seen, table.tracker.report().changed_lid) == ("32||1", None)


def test_an_fsr_whose_steps_have_grown_with_its_creep_still_counts():
    table = WatchedTable("fsr", "321||", rate=30)
    raw, creep = table.raw, [0.0]
    table.raw = lambda peg, grams: raw(peg, (grams + 40) * (1 + creep[0] * (peg == A)) - 40)
    for _ in range(50):
        creep[0] += 0.011
        table.wait(0.6)
    table.solve(3)
    assert table.wins == [(3, 7)]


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


def test_a_lid_that_hangs_on_a_reed_ladder_counts_as_landed():
    table = WatchedTable("reed", "4321||", pace=1)
    table.play("AB AC")
    table.spoil = lambda values: (values[0], values[1], 0b1001 if values[2] == 0b11 else values[2])
    table.play("BC AB")
    assert table.seen == "4|3|21"
    table.spoil = lambda values: values
    table.play("CA")
    assert (table.seen, table.buzzes, len(table.story)) == ("41|3|2", set(), 10)


def test_a_lid_that_pauses_half_way_down_a_reed_ladder_has_not_landed():
    table = WatchedTable("reed", "321||")
    table.lift(A)
    table.spoil = lambda values: (values[0], 0b1000, values[2])
    table.wait(0.5)
    table.spoil = lambda values: values
    table.wait(0.3)
    table.place(C, [1])
    assert table.story == ["lift 1 A", "place 1 C"]


@pytest.mark.parametrize("sensor", SENSORS)
def test_the_report_gives_the_last_step_and_what_else_it_might_have_been(sensor):
    table = WatchedTable(sensor, "321||")
    assert table.tracker.report().last_step is None
    table.lift(A)
    report = table.tracker.report()
    concluded, other, *_ = report.last_step.candidates
    assert (report.last_step.peg, concluded.cause, concluded.pile, other.cause) == (A, Cause.LIFT, (1,), Cause.FINGER)
    assert concluded.chance > 0.9 > 0.1 > other.chance
    assert report.last_step.size == pytest.approx(-report.weights[0], rel=0.1)
    assert report.loads == pytest.approx((sum(report.weights[1:3]), 0, 0), abs=0.02)
    assert report.load(A, round(table.raw(A, table.weigh([3, 2])))) == pytest.approx(report.loads[A], abs=0.1)
    assert report.load(A, None) is report.load(A, -1) is None


def test_one_quiet_stretch_does_not_undo_the_noise_that_has_been_learnt():
    noise, chance = Noise(calibrated=1, lid=100), Random(0)
    for second, deviation in enumerate((3, 3, 3, 3, 3, 1), 1):
        noise.add(second, [round(chance.gauss(400, deviation)) for _ in range(100)], None)
    assert noise.deviation == pytest.approx(3, rel=0.3)
