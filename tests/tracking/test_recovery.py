from random import Random

import pytest

from tests.tracking.table import COUNTERS, SENSORS, A, B, C, WatchedTable, stacks, unseen

every_sensor = pytest.mark.parametrize("sensor", SENSORS)


def rearrange(table, text):
    table.pegs = [list(peg) for peg in stacks(text)]


@every_sensor
def test_a_reset_bridge_changes_nothing(sensor):
    table = WatchedTable(sensor, "321||")
    lids = table.lift(A)
    unseen(table, lambda: None, seconds=2)
    table.place(C, lids)
    assert table.story == ["lift 1 A", "place 1 C"]


@every_sensor
def test_a_clock_that_starts_again_is_a_gap_like_any_other(sensor):
    table = WatchedTable(sensor, "321||")
    table.play("AC")
    table.now = 0
    table.take = table.tracker.feed
    table.wait(1)
    table.play("AB")
    assert table.seen == "3|2|1"


@every_sensor
def test_a_move_made_in_a_gap_is_told_as_a_move(sensor):
    table = WatchedTable(sensor, "321||")
    table.play("AB")
    unseen(table, lambda: table.play("BC"))
    assert table.story[2:] == ["lift 1 B", "place 1 C"]


def test_one_foul_in_a_gap_is_followed_but_a_way_that_needs_a_foul_among_other_moves_is_not_guessed():
    table = WatchedTable("loadcell", "321||", rate=30)
    table.play("AC")
    unseen(table, lambda: table.play("AC"), seconds=0.5)
    table.wait(2)
    assert table.seen == "3||12"
    # Lids 1 and 2 reach B in order by three legal moves, or out of order by two.
    table = WatchedTable("loadcell", "321||", rate=30)
    unseen(table, lambda: table.play("AC AB CB"), seconds=0.1)
    assert table.seen == "3|21|"
    assert (2, 1) not in [hypothesis.stacks[B][::-1] for hypothesis in table.tracker._beam.hypotheses]


def test_a_way_through_a_gap_that_fits_badly_is_not_trusted():
    table = WatchedTable("fsr", "||321")
    unseen(table, lambda: rearrange(table, "123||"), seconds=8)
    table.wait(4)
    assert table.seen in (None, "321||")


def test_two_moves_made_in_a_gap_are_a_jump():
    table = WatchedTable("loadcell", "321||")
    unseen(table, lambda: table.play("AC AB"), seconds=0.5)
    assert (table.seen, table.story) == ("3|2|1", ["jump"])


@pytest.mark.parametrize("sensor", COUNTERS)
def test_a_counter_that_cannot_tell_what_a_gap_hid_waits_for_play_to_show_it(sensor):
    table = WatchedTable(sensor, "4321||")
    unseen(table, lambda: table.play("AC AB"), seconds=0.5)
    table.wait(3)
    assert table.referee.view.unknown == {1, 2}
    table.play("CB")
    table.play("AC")
    assert (table.seen, table.referee.view.unknown) == ("4|21|3", set())


@every_sensor
def test_one_silent_peg_makes_it_unsure_and_never_a_two_handed_foul(sensor):
    table = WatchedTable(sensor, "321||")
    table.spoil = lambda values: (values[0], values[1], None)
    table.play("AC")
    table.wait(2)
    assert table.seen is None
    table.spoil = lambda values: values
    table.wait(1)
    table.play("AB")
    assert table.story == ["lift 1 A", "place 1 C", "lift 2 A", "place 2 B"]


@every_sensor
def test_silence_makes_it_unsure_once_and_readings_bring_it_back(sensor):
    table = WatchedTable(sensor, "321||")
    assert table.tracker.tick(table.now + 0.5) is None
    assert table.tracker.tick(table.now + 3)[:3] == (0, (), False)
    assert table.tracker.tick(table.now + 4) is None
    unseen(table, lambda: None, seconds=4)
    assert (table.seen, table.story) == ("321||", [])


@pytest.mark.parametrize("sensor", COUNTERS)
def test_a_peg_that_reads_the_same_after_a_gap_has_the_lids_it_had(sensor):
    table = WatchedTable(sensor, "321||", rate=30)
    table.play("AB AC")
    unseen(table, lambda: table.play("BC"), seconds=30)
    assert {hypothesis.stacks[A] for hypothesis in table.tracker._beam.hypotheses if not hypothesis.doubt} == {(3,)}


def test_a_dispute_that_never_ends_does_not_fill_the_memory(monkeypatch):
    table = WatchedTable("reed", "321||", rate=30, pace=0.3)
    monkeypatch.setattr("exhibit.tracking.search.publisher._is_a_foul_disputed", lambda *arguments: True)
    for _ in range(10):
        table.solve(3, A, C)
        table.solve(3, C, A)
    assert max(len(hypothesis.path) for hypothesis in table.tracker._beam.hypotheses) < 256


def test_a_strange_weight_makes_it_unsure_until_it_is_taken_off():
    table = WatchedTable("loadcell", "321||")
    table.play("AC")
    table.extra[B] = 200
    table.wait(5)
    assert table.seen is None
    table.extra[B] = 0
    table.wait(1)
    assert (table.seen, table.story) == ("32||1", ["lift 1 A", "place 1 C"])


def test_a_switch_that_sticks_above_the_pile_is_no_lid():
    table = WatchedTable("reed", "321||")
    table.spoil = lambda values: (values[0], 0b1000, values[2])
    table.wait(7)
    assert table.story == []
    table.spoil = lambda values: values
    table.wait(1)
    assert table.seen == "321||"


@pytest.mark.parametrize("tower", ["654", "321", "642", "5", ""])
def test_a_load_cell_recognises_any_tower_after_a_gap_however_far_its_zero_has_drifted(tower):
    table = WatchedTable("loadcell", "654321||", grams=(3, 6, 12, 24, 48, 96))
    for _ in range(100):
        table.extra = [drift + 0.1 for drift in table.extra]
        table.wait(1)
    table.play("AB AC")
    unseen(table, lambda: rearrange(table, f"{tower}||"), seconds=60)
    table.wait(2)
    assert table.seen == f"{tower}||"


@every_sensor
@pytest.mark.parametrize("seed", range(6))
def test_after_any_mischief_rebuilding_the_tower_recovers_it(sensor, seed):
    table, random = WatchedTable(sensor, "654321||", seed=seed), Random(seed)
    for _ in range(25):
        table.pace, table.unplugged = random.choice((0.12, 0.3, 0.6)), random.random() < 0.15
        peg, spare = random.choice((A, B, C)), list({*range(1, 7)}.difference(*table.pegs))
        if spare and random.random() < 0.6:
            table.place(peg, random.sample(spare, random.randint(1, len(spare))))
        elif table.pegs[peg]:
            table.lift(peg, random.randint(1, len(table.pegs[peg])))
    table.pace, table.unplugged = 0.6, False
    table.clear()
    table.wait(5)
    assert table.seen == "||"
    table.build(A, [4, 3, 2, 1], pause=0.5)
    table.play("AB AC")
    # A counter may give the four lids other numbers, but in the same order of size.
    by_size = dict(zip(sorted(table.seen.replace("|", "")), "1234", strict=True))
    assert table.seen.translate(str.maketrans(by_size)) == "43|1|2"


def after_mischief_that_moves_zeros(seed):
    table, random = WatchedTable("loadcell", "4321||", rate=11, seed=seed), Random(seed)
    for _ in range(15):
        table.pace, table.unplugged = random.choice((0.15, 0.3, 0.7)), random.random() < 0.15
        peg, spare = random.choice((A, B, C)), list({*range(1, 7)}.difference(*table.pegs))
        if random.random() < 0.15:
            table.extra[peg] += random.uniform(-30, 30)
        if spare and random.random() < 0.6:
            table.place(peg, random.sample(spare, random.randint(1, len(spare))))
        elif table.pegs[peg]:
            table.lift(peg, random.randint(1, len(table.pegs[peg])))
    table.pace, table.unplugged = 0.7, False
    return table


# Seed 59 needs a gap to raise doubt, 90 empty pegs to be possible at any level, and 93 a foul to count as a guess.
# Seed 13 is left out: its zero jumps by just the weight of a lid, which docs/tracking.md lists as a limit.
@pytest.mark.parametrize("seed", [*range(13), *range(14, 24), 59, 90, 93])
def test_a_rebuild_recovers_it_even_if_zeros_jumped_during_the_mischief(seed):
    table = after_mischief_that_moves_zeros(seed)
    buzzes = set(table.buzzes)
    table.clear()
    table.wait(4)
    table.build(A, [4, 3, 2, 1])
    table.solve(4)
    assert (table.wins[-1:], table.buzzes) == ([(4, 15)], buzzes)


@pytest.mark.parametrize("seed", [92, 300])
def test_a_guess_that_brings_a_zero_back_to_its_usual_range_is_believed(seed):
    table = after_mischief_that_moves_zeros(seed)
    table.clear()
    table.wait(4)
    assert table.seen == "||"


def test_a_rebuilt_tower_mistaken_for_another_of_the_same_weight_is_put_right_by_play():
    table = WatchedTable("loadcell", "654321||", grams=(2, 3, 5, 8, 8.2, 13))
    table.lift(A, 5)
    rearrange(table, "43||")  # as heavy as lid 6, and swapped too fast to see
    table.build(A, [2, 1])
    table.play("AB AC BC AB")
    assert table.seen == "4|3|21"


def test_reeds_unplugged_in_mid_game_are_a_gap_and_not_empty_pegs():
    table = WatchedTable("reed", "4321||")
    table.play("AB AC")
    table.spoil = lambda values: (0, 0, 0)
    table.wait(5)
    assert table.seen is None
    table.spoil = lambda values: values
    table.wait(1)
    assert (table.seen, len(table.story)) == ("43|1|2", 4)


def test_a_hasty_rebuild_cures_reeds_that_never_saw_the_pegs_empty():
    table = WatchedTable("reed", "4321||", rate=40)
    table.play("AB AB")
    table.wait(4)
    table.clear()
    table.wait(0.4)
    table.build(A, (3, 2, 1), pause=0.1)
    table.wait(3)
    earlier = set(table.buzzes)
    table.solve(3)
    assert (table.wins, table.buzzes) == ([(3, 7)], earlier)


def test_a_rebuild_cures_an_fsr_though_a_finger_stays_a_moment_on_the_first_lid():
    table = WatchedTable("fsr", "321||", rate=40)
    table.play("AB AB AB")
    table.lift(B)
    table.wait(4)
    table.clear()
    table.wait(1.5)
    table.extra[A] = 14
    table.place(A, [3])
    table.extra[A] = 0
    table.wait(0.3)
    table.build(A, (2, 1), pause=0)
    table.wait(3)
    assert table.seen == "321||"
