"""A board whose gains, cross-talk or lids are no longer as they were calibrated."""

import pytest

from exhibit.tracking.history import replaced
from tests.tracking.table import (
    GAINS,
    TOWER,
    ZEROS,
    A,
    B,
    C,
    WatchedTable,
    add_grams,
    rebuild_and_play,
    slow_table,
)


@pytest.mark.parametrize(("share", "most_left"), [(0.05, 0.4), (0.02, 0.7)])
def test_cross_talk_is_learnt_and_taken_out(share, most_left):
    table = slow_table("4321||")
    add_grams(table, lambda peg, values: share * (values[B] - ZEROS[B]) / GAINS[B] * (peg == C))
    for source, target in ((A, B), (B, A), (A, B)):
        table.solve(4, source, target)
    table.wait(2)
    before = table.tracker.pegs.gauges[C].load
    table.clear()
    table.wait(2)
    assert table.wins == [] and len(table.story) == 91
    assert abs(table.tracker.pegs.gauges[C].load - before) * TOWER < most_left * share * table.weigh((4, 3, 2, 1))


def test_a_gain_that_has_drifted_is_learnt():
    table = slow_table("4321||")
    add_grams(table, lambda peg, values: 0.08 * (values[peg] - ZEROS[peg]) / GAINS[peg])
    for _ in range(2):
        table.solve(4, A, C)
        table.solve(4, C, A)
    assert table.wins[-3:] == [(4, 15)] * 3 and set(table.wins) == {(4, 15)}
    assert table.tracker.report().changed_lid is None
    assert table.tracker.report().zeros == pytest.approx((0, 0, 0), abs=0.01)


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


@pytest.mark.parametrize("readings_later", range(1, 5))
def test_a_spike_just_as_cross_talk_is_first_learnt_moves_no_zero(readings_later):
    table = slow_table("|654321|")
    add_grams(table, lambda peg, values: 0.02 * (values[B] - ZEROS[B]) / GAINS[B] * (peg == C))
    flexing = table.spoil
    table.wait(3)
    table.spoil = lambda values: (None, *flexing(values)[1:])  # so that A is the last to rest
    table.wait(1)
    table.lift(B, 3)
    table.wait(2)
    table.spoil = flexing
    table.wait(readings_later / table.rate)
    table.spoil = lambda values: replaced(flexing(values), B, 8_000_000)
    table.wait(1 / table.rate)
    table.spoil = flexing
    table.wait(3)
    assert abs(table.tracker.pegs.gauges[C].load) * TOWER < 2
