"""A board that is noisier than when it was calibrated."""

from math import pi, sin
from random import Random

import pytest

from exhibit.tracking.readings.settling import Noise
from tests.tracking.table import BARE, A, B, WatchedTable, add_grams, slow_table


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
    assert table.tracker.pegs.gauges[A].settler.noise.deviation == 80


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
    assert table.tracker.pegs.gauges[A].is_resting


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


def test_one_quiet_stretch_does_not_undo_the_noise_that_has_been_learnt():
    noise, chance = Noise(calibrated=1, lid=100), Random(0)
    for second, deviation in enumerate((3, 3, 3, 3, 3, 1), 1):
        noise.add(second, [round(chance.gauss(400, deviation)) for _ in range(100)], None)
    assert noise.deviation == pytest.approx(3, rel=0.3)
