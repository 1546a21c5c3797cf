import pytest

from exhibit.game.attempt import Plan
from exhibit.game.cues import lamp
from exhibit.game.view import Coaching, moves_wasted
from exhibit.puzzle import A, B, C, Move, Rule, solve
from tests.game.scene import Scene


def test_a_hint_lights_from_then_to_and_lasts_one_move():
    scene = Scene().move("AC")
    scene.referee.reveal_hint()
    assert scene.view.hint == Move(2, A, B)
    assert [scene.cue.green, scene.wait(0.6).cue.green] == [lamp(A), lamp(B)]
    assert scene.lift("A").cue.green == scene.wait(0.5).cue.green == lamp(B)
    assert scene.place("B").view.hint is None
    assert scene.play(list(solve(3))[2:]).attempts[0].hinted
    assert not scene.carry("C", "A", 3).solve().attempts[1].hinted


def test_wasted_moves_add_up_to_the_excess():
    attempt = Scene().move("AB", "BC", "AB", "BA").play(list(solve(3))[1:]).attempts[0]
    assert moves_wasted(attempt.start, attempt.goal, attempt.rule, attempt.moves) == [1, 0, 0, 2, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(("peg", "odd", "even"), [("A", (A, C), (A, B)), ("B", (B, C), (B, A)), ("C", (C, A), (C, B))])
def test_the_tip_follows_the_tower_and_its_size(peg, odd, even):
    assert (Scene(3, 2, 1, on=peg).view.tip[1:], Scene(2, 1, on=peg).view.tip[1:]) == (odd, even)


def test_with_the_coach_off_there_are_no_hints():
    scene = Scene()
    scene.referee.coaching = Coaching(hints=False)
    assert scene.view.tip and not scene.view.coaching
    scene.move("AB").referee.reveal_hint()
    assert (scene.view.hint, scene.referee.play.hinted) == (None, False)


def test_the_tip_can_be_withheld():
    scene = Scene()
    scene.referee.coaching = Coaching(tip=False)
    assert scene.view.tip is None


def test_a_hint_before_the_first_move_counts():
    scene = Scene(on="C")
    scene.referee.reveal_hint()
    assert scene.view.hint == Move(1, C, A) and scene.solve().attempts[0].hinted


def test_help_counts_only_during_an_attempt():
    scene = Scene()
    scene.referee.mark_hinted()
    scene.solve().move("CA").referee.mark_hinted()
    scene.play(list(solve(3, C, A))[1:]).solve()
    assert [attempt.hinted for attempt in scene.attempts] == [False, True, False]


def test_the_guide_joins_an_attempt_under_way():
    scene = Scene().choose(Plan(Rule.CLOCKWISE)).move("AB")
    scene.referee.guide(scene.now)
    while not scene.attempts:
        scene.play([scene.view.hint])
    assert (scene.score, scene.attempts[0].guided, scene.attempts[0].rule) == (("solved", 21, 0), True, "clockwise")


def test_the_guide_names_a_lid_that_is_on_the_board():
    view = Scene(6, 5, 4, 3, 2, 1).choose(Plan(guided=True)).lift("A", 3).view
    assert (view.lids, view.real_lids[view.hint.lid - 1], view.hint.source) == (3, 4, A)


def test_a_hint_is_for_the_tower_left_standing():
    scene = Scene().lift("A").wait(5)
    scene.referee.reveal_hint()
    assert scene.view.hint == Move(1, A, B) and scene.solve().attempts[0].hinted
