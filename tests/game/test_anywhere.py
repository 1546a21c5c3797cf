"""The board as the last visitor left it."""

import pytest

from exhibit.game.attempt import Outcome, Source
from exhibit.game.cues import Cue, lamp
from exhibit.game.fouls import RULES, Offence
from exhibit.game.play import Phase
from exhibit.game.referee import LidSet, Refereeing
from exhibit.game.repair import Repair
from exhibit.puzzle import A, B, C, Move, solve, tower, way_home
from exhibit.tracking.history import EMPTY, Landing, Step, Update
from tests.game.scene import Scene


def left_scattered():
    """Lid 3 on A, lid 2 on B and lid 1 on C, with nobody there."""
    scene = Scene().move("AC", "AB").wait(91)
    scene.attempts.clear()
    return scene


def via_table(scene, source, target):
    tower = scene.stacks["ABC".index(source)]
    for _ in tower:
        scene.lift(source)
    for lid in tower:
        scene.place(target, lid)
    return scene


@pytest.mark.parametrize(("peg", "start", "goal"), [("A", A, C), ("B", B, C), ("C", C, A)])
def test_a_tower_on_any_peg_is_a_game(peg, start, goal):
    scene = Scene(on=peg)
    assert (scene.view.phase, scene.view.goal_peg, scene.view.minimum) == (Phase.READY, goal, 7)
    (attempt,) = scene.solve().attempts
    assert scene.score == ("solved", 7, 0)
    assert (attempt.start, attempt.goal, attempt.scattered) == (tower(3, start), tower(3, goal), False)


def test_the_next_visitor_starts_where_the_last_one_finished():
    scene = Scene().solve().solve().solve()
    assert [(a.outcome, a.start[0], a.seconds) for a in scene.attempts] == [("solved", peg, 13) for peg in (A, C, A)]


def test_a_lid_may_be_added_underneath_or_on_top():
    scene = Scene(3, 2, on="C").lift("C", 2).place("C", 4).place("C", 3, 2).place("C", 1)
    assert (scene.view.lids, scene.view.carried) == (4, False)
    assert (scene.solve().score, scene.buzzes) == (("solved", 15, 0), 0)


def test_adding_a_lid_to_a_finished_tower_on_the_wrong_peg_is_a_new_game():
    scene = Scene(3, 2).play(solve(2, A, B)).place("B", 1)
    assert (scene.score, scene.buzzes, scene.view.phase, scene.view.lids) == (("abandoned", 3, 0), 0, Phase.READY, 3)


def test_a_lone_lid_is_a_game_only_once_it_has_stood():
    scene = Scene(2, 1).lift("A").wait(2).move("AC")
    assert (scene.attempts, scene.view.phase, scene.wait(4).view.phase) == ([], Phase.IDLE, Phase.READY)
    assert scene.move("CC", "CA").score == ("solved", 1, 0)


@pytest.mark.parametrize(("source", "seconds", "wins"), [("sensed", 2, 1), ("sensed", 4, 0), ("simulated", 9, 1)])
def test_a_lone_lid_that_has_been_on_the_table_starts_a_tower_and_wins_nothing(source, seconds, wins):
    scene = Scene(3)
    scene.referee.source = Source(source)
    assert len(scene.lift("A").wait(seconds).place("C").attempts) == wins


def test_a_lid_that_was_lost_in_a_jump_is_not_buzzed_as_a_second_hand():
    scene = Scene().move("AC").jump((), (), (2, 1)).move("CB")
    assert (scene.buzzes, scene.move("CB").buzzes) == (0, 1)


@pytest.mark.parametrize(("seconds", "told_together", "buzzes"), [(5, 2, False), (5, 1, True), (0, 2, True)])
def test_a_landing_that_was_only_inferred_is_not_buzzed_for_a_lid_on_the_table(seconds, told_together, buzzes):
    scene = Scene().move("AC").lift("A").wait(seconds).lift("C")
    landed, lifted = scene.now + 0.5, scene.now + 1
    steps = (
        Step("place", 1, (1,), ((3,), (1,), ()), landed, lifted),
        Step("lift", 0, (3,), ((), (1,), ()), lifted, lifted),
    )
    scene.wait(1).referee.apply(Update(0, steps[:told_together], sure=True))
    assert (bool(scene.view.buzz), scene.referee.play.uncertain) == (buzzes, not buzzes)


@pytest.mark.parametrize(("delay", "is_marked"), [(2, False), (4, True)])
def test_a_win_that_is_worked_out_long_afterwards_is_marked(delay, is_marked):
    scene = Scene(2, 1).move("AB", "AC").lift("B")
    scene.delay = delay
    assert [each.uncertain for each in scene.place("C").attempts] == [is_marked]


def test_a_small_tower_that_is_retold_as_a_lone_lid_wins_nothing_in_hindsight():
    scene = Scene(2, 1, on="C").wait(60).lift("C", 2).place("A", 3)
    found, told = 1, scene.now + 1
    retold = (
        Step("jump", None, (), ((), (), (3,)), found, told, assumed=True),
        Step("lift", C, (3,), EMPTY, scene.now - 1, told),
        Step("place", A, (3,), ((3,), (), ()), scene.now, told),
    )
    scene.wait(1).referee.apply(Update(3, retold, sure=True))
    assert scene.attempts == []


def test_a_muddle_that_is_retold_as_a_lid_landing_alone_wins_nothing_in_hindsight():
    scene = Scene(2, 1).lift("A", 2).place("C", 1).wait(10).undo(1)
    scene.delay = 10
    scene.wait(-11).place("C", 2).wait(5)
    scene.delay = 0.2
    assert scene.move("CA").attempts == []
    assert scene.wait(5).move("AC").score == ("solved", 1, 0)


def test_a_move_that_was_in_the_air_when_a_retold_game_ended_begins_an_uncertain_one():
    scene = Scene(2, 1).move("AB", "AC", "BC")
    scene.undo(7).now = 0
    scene.jump((3, 2, 1), (), ()).wait(2).move("AC").lift("A").lift("C")
    scene.place("B").place("B").move("AC", "BA", "BC", "AC")
    assert [(each.lids, each.uncertain) for each in scene.attempts] == [(2, False), (3, True)]


def test_the_rest_of_a_game_that_a_hand_ended_by_passing_for_a_tower_is_uncertain():
    scene = Scene().move("AC", "AB").jump((5, 4, 3, 2, 1), (), ()).undo(1)
    scene.move("CB", "AC", "BA", "BC", "AC")
    assert [(each.outcome, each.uncertain) for each in scene.attempts][1:] == [("solved", True)]


def test_the_rest_of_a_game_whose_start_was_taken_for_a_smaller_one_is_uncertain():
    scene = Scene(2, 1).move("AB", "AC", "BC")
    ended, scene.now = scene.undo(7).now, 0
    scene.jump((3, 2, 1), (), ()).move("AB", "AC", "BC")
    assert scene.now == ended
    scene.move("AB", "CA", "CB", "AB")
    assert [(each.lids, each.scattered, each.uncertain) for each in scene.attempts] == [
        (2, False, False),
        (3, True, True),
    ]


@pytest.mark.parametrize(("seconds", "wins"), [(0, 0), (5, 1)])
def test_a_lid_is_not_known_to_stand_alone_while_the_tracker_is_unsure(seconds, wins):
    scene = Scene(1, on="C")
    scene.referee.apply(Update(0, (), sure=False))
    scene.wait(10).referee.apply(Update(0, (), sure=True))
    assert scene.wait(seconds).view.phase is (Phase.READY if wins else Phase.IDLE)
    assert len(scene.move("CA").attempts) == wins


def test_a_revision_does_not_bring_back_the_time_that_a_lid_stood_while_the_tracker_was_unsure():
    scene = Scene(1, on="C")
    scene.referee.apply(Update(0, (), sure=False))
    scene.sure = False
    scene.wait(10).place("B", 2)
    scene.referee.apply(Update(0, (), sure=True))
    scene.sure = True
    assert scene.undo(1).move("CA").attempts == []


def test_a_lone_lid_that_was_seen_late_is_shown_as_a_game_once_it_has_stood():
    scene = Scene(2, 1).lift("A", 2)
    scene.delay = 2
    assert [scene.place("C", 1).wait(4).view.phase, scene.wait(2).view.phase] == [Phase.IDLE, Phase.READY]


@pytest.mark.parametrize(("source", "target"), ["AC", "AB", "BA", "BC", "CA", "CB"])
@pytest.mark.parametrize("way", [via_table, lambda scene, source, target: scene.carry(source, target, 3)])
def test_a_tower_moved_other_than_by_playing_is_no_win_and_no_foul(way, source, target):
    scene = way(Scene(on=source), source, target)
    assert (scene.attempts, scene.buzzes, scene.view.carried, scene.view.phase) == ([], 0, True, Phase.READY)
    assert not scene.lift(target).view.carried


def test_the_word_about_carrying_fades():
    assert not Scene().carry("A", "C", 3).wait(21).view.carried


def test_tidying_onto_a_is_no_win_when_a_is_the_goal():
    scene = Scene(on="C").play(list(solve(3, C, A))[:4]).carry("B", "A", 2)
    assert (scene.score, scene.buzzes, scene.view.carried) == (("abandoned", 4, 0), 0, True)


def test_last_moves_that_overlap_still_win_on_a():
    scene = Scene(on="C").play(list(solve(3, C, A))[:5]).lift("B").lift("C").place("A").place("A")
    assert scene.score == ("solved", 7, 1)


def test_playing_on_after_a_tidy_short_cut_is_silent_but_no_win():
    scene = Scene(4, 3, 2, 1, on="C").play(list(solve(4, C, A))[:8]).move("BC").carry("B", "A", 2).move("CB", "BA")
    assert (scene.score[::2], scene.buzzes) == (("unrepaired", 0), 0)


def test_tidying_that_stops_short_leaves_a_smaller_game():
    scene = Scene().move("AC", "AB").lift("C").move("BA").wait(5)
    assert (scene.score, scene.buzzes, scene.view.lids) == (("abandoned", 2, 0), 0, 2)


def test_a_tower_finished_by_a_foul_is_soon_the_next_game():
    scene = Scene().play(list(solve(3))[:4]).carry("B", "C", 2).wait(10)
    assert (scene.view.repair.home, scene.attempts) == (B, [])
    assert (scene.wait(11).score, scene.view.phase) == (("abandoned", 4, 1), Phase.READY)


@pytest.mark.parametrize("peg", [A, B, C])
def test_a_newcomer_plays_on_from_scattered_lids_to_any_tower(peg):
    scene = left_scattered()
    assert (scene.view.phase, scene.view.scattered, scene.view.goal_peg) == (Phase.SCATTERED, True, A)
    scene.move("CB").play(way_home((B, B, A), peg))
    (attempt,) = scene.attempts
    assert (attempt.outcome, attempt.scattered) == ("solved", True)
    assert (attempt.start, attempt.goal, scene.view.scattered) == ((C, B, A), tower(3, peg), False)


def test_scattered_lids_have_hints_and_fouls():
    scene = left_scattered()
    scene.referee.reveal_hint()
    assert scene.view.hint == Move(2, B, A)
    assert (scene.move("AB").view.repair, scene.buzzes) == (Repair(Offence.LARGER_ON_SMALLER, B, (3,), A), 1)


def test_tidying_scattered_lids_is_no_attempt():
    scene = left_scattered().lift("C").move("BA").place("A", 1)
    assert (scene.attempts, scene.buzzes, scene.view.phase) == ([], 0, Phase.READY)


def test_piling_scattered_lids_into_a_tower_is_no_attempt():
    scene = left_scattered().jump((), (2, 1), (3,)).carry("B", "C", 2)
    assert (scene.attempts, scene.buzzes, scene.view.carried) == ([], 0, True)


def test_a_lid_that_the_last_visitor_set_aside_starts_no_clock():
    scene = Scene().lift("A").wait(100).place("B", 1)
    assert scene.view.phase is Phase.SCATTERED


def test_a_larger_lid_on_a_smaller_is_flagged_outside_an_attempt():
    scene = Scene(2, 1, on="C").place("C", 3)
    assert (scene.view.repair, scene.cue) == (Repair(Offence.LARGER_ON_SMALLER, C, (3,), None), Cue(lamp(C), tone=2000))
    assert scene.move("CC").buzzes == 1
    assert (scene.lift("C").wait(5).view.repair, scene.view.phase, scene.attempts) == (None, Phase.READY, [])


def test_a_guess_at_disorder_is_not_flagged():
    scene = Scene(2, 1).place("A", 3, assumed=True)
    assert (scene.buzzes, scene.view.repair, scene.view.phase) == (0, None, Phase.IDLE)


def test_a_fouling_lid_on_a_second_smaller_one_is_a_second_foul():
    scene = Scene().move("AC", "AB", "AB", "BC")
    assert (scene.buzzes, scene.view.fouls, scene.view.repair.peg, scene.view.repair.home) == (2, 2, C, A)


def test_beside_the_stopwatch_fouls_sound_but_no_game_is_logged():
    scene = Scene()
    scene.referee.refereeing = Refereeing.FOULS
    assert scene.move("AC", "AC").view.repair == Repair(Offence.LARGER_ON_SMALLER, C, (2,), A)
    scene.move("CA").play(list(solve(3))[1:])
    assert (scene.attempts, scene.buzzes) == ([], 1)


def test_service_work_is_not_judged():
    scene = Scene().move("AC")
    scene.referee.refereeing = Refereeing.NOTHING
    assert (scene.move("AC").view.repair, scene.buzzes, scene.score) == (None, 0, (Outcome.INTERRUPTED, 1, 0))


@pytest.mark.parametrize(
    ("lid_set", "numbers"), [(LidSet(6, True), (2, 4, 5)), (LidSet(6, False), ())], ids=["weighs", "counts"]
)
def test_lids_show_their_real_numbers_where_the_sensor_knows_them(lid_set, numbers):
    scene = Scene(5, 4, 2)
    scene.referee.lid_set = lid_set
    assert scene.view.real_lids == numbers


def test_a_counting_sensor_knows_the_lids_when_all_are_in_play():
    assert Scene(6, 5, 4, 3, 2, 1, weighs=False).view.real_lids and not Scene(weighs=False).view.real_lids


def test_new_numbers_for_the_same_picture_leave_the_attempt_certain():
    scene = Scene().move("AC").jump((6, 5), (), (4,)).play(list(solve(3))[1:])
    assert (scene.score, scene.attempts[0].uncertain) == (("solved", 7, 0), False)


def test_a_game_told_twice_is_logged_once():
    assert Scene().solve().retell(14).score == ("solved", 7, 0)


@pytest.mark.parametrize(
    ("landing", "foul", "tidying"),
    [
        (Landing(((3,), (), (1,)), B, (2,), held=(2,)), False, False),
        (Landing(((3,), (), (1,)), C, (2,), held=(2,)), True, False),
        (Landing(((3,), (), ()), B, (2,), held=(2, 1)), True, False),
        (Landing(((3,), (), ()), A, (2,), held=(1, 2)), False, True),
        (Landing(((3,), (2,), ()), C, (1,), held=()), True, False),
        (Landing(((), (), (3,)), C, (2, 1), held=()), False, False),
        (Landing(EMPTY, C, (3, 2, 1), held=(3, 2, 1)), False, False),
    ],
)
def test_the_tracker_is_told_the_same_rules(landing, foul, tidying):
    assert (RULES.is_foul(landing), RULES.is_tidying(landing)) == (foul, tidying)
