import pytest

from exhibit.tracking.report import Cause
from tests.tracking.table import COUNTERS, SENSORS, A, B, C, WatchedTable

every_sensor = pytest.mark.parametrize("sensor", SENSORS)
counters = pytest.mark.parametrize("sensor", COUNTERS)
ALIKE = (2.4, 2.4, 3.5, 10, 6, 15)


@every_sensor
@pytest.mark.parametrize("start", ["||", "321||", "|4321|", "||654321"])
def test_empty_pegs_or_a_tower_are_recognised_at_switch_on(sensor, start):
    assert WatchedTable(sensor, start).seen == start


@every_sensor
def test_a_very_fast_game_is_followed_step_for_step(sensor):
    table = WatchedTable(sensor, "654321||", pace=0.25)
    table.solve(6)
    table.wait(0.3)
    assert table.seen == "||654321"
    assert [step.kind for step in table.history[1:]] == ["lift", "place"] * 63
    assert not any(update.undone for update in table.updates)


def test_a_slow_load_cell_follows_light_lids_of_which_two_weigh_alike():
    table = WatchedTable("loadcell", "54321||", grams=ALIKE, rate=10.7)
    table.solve(5)
    assert table.seen == "||54321"
    assert len(table.story) == 62


@every_sensor
def test_steps_are_dated_when_the_lid_moved_not_when_the_peg_settled(sensor):
    table = WatchedTable(sensor, "321||")
    began = table.now
    table.move(A, C)
    lift, landing = table.history[1:]
    assert lift.happened == pytest.approx(began + 0.1, abs=0.1)
    assert landing.happened == pytest.approx(began + 0.7, abs=0.1)
    assert landing.decided > landing.happened


@every_sensor
def test_a_larger_lid_on_a_smaller_is_called_within_a_second_and_its_repair_followed(sensor):
    table = WatchedTable(sensor, "321||", pace=1)
    table.play("AC AC")
    assert table.seen == "3||12"
    table.play("CB")
    assert table.seen == "3|2|1"


@every_sensor
def test_with_a_lid_in_each_hand_the_first_lifted_lands_first(sensor):
    table = WatchedTable(sensor, "321||")
    first, second = table.lift(A), table.lift(A)
    table.place(C, first)
    assert table.seen == "3||1"
    table.place(B, second)
    assert table.story == ["lift 1 A", "lift 2 A", "place 1 C", "place 2 B"]
    assert table.history[3].assumed == (sensor in COUNTERS)


def test_a_load_cell_knows_when_the_second_lid_lands_first():
    table = WatchedTable("loadcell", "321||")
    table.lift(A)
    table.move(A, B)
    assert table.seen == "3|2|"


@every_sensor
def test_a_whole_tower_is_carried_back(sensor):
    table = WatchedTable(sensor, "321||")
    table.solve(3)
    table.move(C, A, count=3)
    assert table.story[-2:] == ["lift 321 C", "place 321 A"]


@every_sensor
def test_a_tower_is_taken_down_lid_by_lid_and_rebuilt_in_order(sensor):
    table = WatchedTable(sensor, "321||")
    table.solve(3)
    for _ in range(3):
        table.lift(C)
    table.build(A, [3, 2, 1])
    assert table.seen == "321||"


@every_sensor
@pytest.mark.parametrize(("old", "new"), [("321", "54321"), ("654321", "21"), ("4321", "54321"), ("654321", "54321")])
def test_a_ready_made_tower_replaces_one_of_another_size(sensor, old, new):
    table = WatchedTable(sensor, f"{old}||")
    table.clear()
    table.place(A, map(int, new))
    table.wait(0.6)
    assert table.seen == f"{new}||"


@every_sensor
@pytest.mark.parametrize("pause", [0, 5])
def test_lids_taken_off_and_left_on_the_table_take_no_part_in_the_game(sensor, pause):
    table = WatchedTable(sensor, "654321||")
    for _ in range(3):
        table.lift(A)
    table.wait(pause)
    assert table.seen == "654||"
    table.solve(3)
    assert table.seen == "||654"
    assert "jump" not in table.story


@counters
def test_a_counter_learns_that_a_lid_was_set_aside_and_not_held(sensor):
    table = WatchedTable(sensor, "4321||")
    table.lift(A)
    table.play("AC AB")
    assert table.story == ["lift 1 A", "lift 2 A", "place 2 C", "lift 3 A", "place 3 B"]


@counters
def test_a_counter_renumbers_a_growing_tower_with_a_jump(sensor):
    table = WatchedTable(sensor, "321||")
    table.build(A, [4])
    assert (table.seen, table.story) == ("4321||", ["jump"])


@every_sensor
def test_a_jumbled_tower_stays_jumbled_however_long_it_stands_and_is_sorted_out_with_no_buzz(sensor):
    table = WatchedTable(sensor, "321||", pace=1.5, rate=30)
    table.play("AC AB AB CB")
    table.wait(100)
    assert (table.seen, len(table.buzzes), table.wins) == ("|231|", 1, [])
    table.play("BA BC BC AC")
    assert (table.seen, len(table.buzzes)) == ("||321", 1)


@every_sensor
@pytest.mark.parametrize(("lands_as", "moves"), [([2, 3, 1], "AB AC AC BC"), ([3, 2, 1], "AC AB CB AC BA BC AC")])
def test_a_jumbled_tower_that_is_carried_may_have_been_sorted_on_the_way_or_not(sensor, lands_as, moves):
    table = WatchedTable(sensor, "321||", pace=1.5, rate=30)
    table.play("AC AB AB CB")
    table.lift(B, 3)
    table.place(A, lands_as)
    table.wait(5)
    table.play(moves)
    assert (table.seen, len(table.buzzes)) == ("||321", 1)


def test_a_tower_that_weighs_the_same_as_one_lid_is_corrected_by_a_revision():
    table = WatchedTable("loadcell", grams=(5, 8, 12, 25, 32, 40))
    table.place(A, [3, 2, 1])
    table.wait(3)
    assert table.seen == "4||"
    table.play("AC")
    assert table.story == ["place 321 A", "lift 1 A", "place 1 C"]


@every_sensor
def test_a_trembling_finger_changes_nothing(sensor):
    table = WatchedTable(sensor, "321||")
    table.play("AC")
    table.wait(2, hand_on=C)
    table.wait(1)
    assert (table.seen, table.story) == ("32||1", ["lift 1 A", "place 1 C"])


@pytest.mark.parametrize("sensor", ["loadcell", "fsr"])
def test_a_steady_finger_as_heavy_as_a_spare_lid_is_no_foul(sensor):
    table = WatchedTable(sensor, "321||")
    table.play("AC")
    table.extra[C] = table.weigh([4])
    table.wait(0.7)
    table.extra[C] = 0
    table.wait(1)
    assert [len(update.steps) for update in table.updates] == [1, 1, 1]


@every_sensor
def test_a_hand_that_steadies_the_peg_does_not_hide_the_move(sensor):
    table = WatchedTable(sensor, "321||")
    table.wait(0.3, hand_on=A)
    table.pegs = [[3, 2], [], [1]]
    table.wait(2, hand_on=A)
    table.wait(1)
    assert [step.kind for update in table.updates[1:] for step in update.steps] == ["lift", "place"]
    assert table.seen == "32||1"


def test_a_drifting_zero_is_no_lid():
    table = WatchedTable("loadcell", "321||", grams=ALIKE, rate=10.7)
    for _ in range(600):
        table.extra[A] += 0.02
        table.wait(1)
    table.play("AC")
    assert table.story == ["lift 1 A", "place 1 C"]


def test_an_fsr_that_has_crept_by_a_whole_lid_still_counts():
    table = WatchedTable("fsr", "54321||")
    for _ in range(90):
        table.extra[A] += 0.5
        table.wait(1)
    table.play("AC AB CB")
    assert table.seen == "543|21|"


def test_play_is_followed_on_a_table_that_has_begun_to_shake():
    table = WatchedTable("loadcell", "321||")
    table.spoil = lambda values: tuple(round(table.random.gauss(raw, 500)) for raw in values)
    table.wait(15)
    table.solve(3)
    assert table.seen == "||321"


@every_sensor
def test_missing_and_corrupt_samples_are_passed_over(sensor):
    table = WatchedTable(sensor, "4321||")
    junk = (None, None, -1, 2**23 - 1, 2**20 - 1)
    table.spoil = lambda values: tuple(table.random.choice(junk) if table.random.random() < 0.1 else v for v in values)
    table.solve(4)
    assert table.seen == "||4321"
    assert len(table.story) == 30


def test_a_long_day_leaves_only_a_short_history_behind():
    table = WatchedTable("reed", "54321||", pace=0.35)
    for _ in range(3):
        table.solve(5)
        table.solve(5, C, A)
    assert len(table.story) == 6 * 62
    assert max(len(hypothesis.path) for hypothesis in table.tracker._beam.hypotheses) <= 64


@pytest.mark.parametrize("seed", range(4))
def test_a_first_lid_that_weighs_like_its_neighbour_is_named_by_those_that_follow(seed):
    table = WatchedTable("loadcell", grams=(2.4, 4, 7, 7, 11, 15), rate=10.7, seed=seed)
    table.build(A, [3, 2, 1])
    assert table.story == ["place 3 A", "place 2 A", "place 1 A"]


@every_sensor
def test_lids_gathered_from_b_and_c_go_back_on_a_in_order(sensor):
    table = WatchedTable(sensor, "4321||")
    table.play("AB AC BC AB")
    for peg in (C, C, B):
        table.lift(peg)
    table.build(A, [3, 2, 1], pause=0)
    assert table.story[-3:] == ["place 3 A", "place 2 A", "place 1 A"]
    assert not any(update.undone for update in table.updates)


@counters
def test_two_handed_play_that_looked_like_tidying_is_put_right_by_the_second_lid(sensor):
    table = WatchedTable(sensor, "321||")
    table.play("AC AB")
    first, second = table.lift(C), table.lift(B)
    table.place(A, first)
    table.place(C, second)
    assert table.seen == "31||2"


@every_sensor
def test_a_spare_lid_put_on_and_taken_off_again_takes_no_further_part(sensor):
    table = WatchedTable(sensor, "321||")
    table.play("AC AB CB")
    table.build(C, [4], pause=6)
    table.lift(C)
    table.play("AC")
    assert table.seen == "|21|3"


@counters
def test_a_lid_long_off_the_pegs_loses_to_the_one_just_lifted(sensor):
    table = WatchedTable(sensor, "4321||")
    table.play("AC AB")
    table.lift(C)
    table.wait(5)
    table.play("AC")
    assert table.seen == "4|2|3"


@pytest.mark.parametrize("pause", [0.3, 2])
@pytest.mark.parametrize("lids", ["312", "132", "123", "4231", "645"])
def test_a_load_cell_sees_a_tower_being_built_out_of_order(lids, pause):
    table = WatchedTable("loadcell")
    table.build(A, map(int, lids), pause)
    table.wait(15)
    assert table.seen == f"{lids}||"


@pytest.mark.parametrize("start", ["654||", "54321||"])
def test_the_largest_three_lids_are_told_from_five_of_nearly_their_weight_at_switch_on(start):
    assert WatchedTable("loadcell", start, grams=(5.2, 8.6, 12.7, 17.4, 23.1, 29.8)).seen == start


def test_a_lid_that_hangs_on_a_reed_ladder_counts_as_landed():
    table = WatchedTable("reed", "4321||", pace=1)
    table.play("AB AC")
    table.spoil = lambda values: (values[0], values[1], 0b1001 if values[2] == 0b11 else values[2])
    table.play("BC AB")
    assert table.seen == "4|3|21"
    table.spoil = lambda values: values
    table.play("CA")
    assert (table.seen, table.buzzes, len(table.story)) == ("41|3|2", set(), 10)


def test_no_lid_is_supposed_to_land_unseen_on_a_reed_ladder_that_is_being_emptied():
    table = WatchedTable("reed", "4321||", pace=0.7)
    table.play("AB AC BC AB CA CB AB AC BA")
    played = len(table.story)
    table.clear()
    table.wait(2)
    assert (table.seen, sorted(table.story[played:])) == ("||", ["lift 1 A", "lift 32 B", "lift 4 C"])


def test_a_lid_that_pauses_half_way_down_a_reed_ladder_has_not_landed():
    table = WatchedTable("reed", "321||")
    table.lift(A)
    table.spoil = lambda values: (values[0], 0b1000, values[2])
    table.wait(0.5)
    table.spoil = lambda values: values
    table.wait(0.3)
    table.place(C, [1])
    assert table.story == ["lift 1 A", "place 1 C"]


@every_sensor
def test_the_report_gives_the_last_step_and_what_else_it_might_have_been(sensor):
    table = WatchedTable(sensor, "321||")
    assert table.tracker.report().last_step is None
    table.lift(A)
    report = table.tracker.report()
    concluded, other, *_ = report.last_step.candidates
    assert (report.last_step.peg, concluded.cause, concluded.pile, other.cause) == (A, Cause.LIFT, (1,), Cause.FINGER)
    assert concluded.chance > 0.9 > 0.1 > other.chance
    assert report.last_step.size == pytest.approx(-report.weights[0], rel=0.1)
    loads = [gauge.load - gauge.zero for gauge in table.tracker.pegs.gauges]
    assert loads == pytest.approx([sum(report.weights[1:3]), 0, 0], abs=0.02)
    assert report.load(A, round(table.raw(A, table.weigh([3, 2])))) == pytest.approx(loads[A], abs=0.1)
    assert report.load(A, None) is report.load(A, -1) is None
