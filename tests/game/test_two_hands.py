"""Whatever a child has in their hands, doing as the screen says is never buzzed."""

from random import Random

import pytest

from exhibit.game.attempt import Plan
from exhibit.game.cues import lamp
from exhibit.game.fouls import Offence
from exhibit.game.play import Phase, lone_tower
from exhibit.game.repair import PutDown
from exhibit.puzzle import PEG_NAMES, A, B, Rule
from tests.game.scene import Scene

SPARE_LID = 6


def muddle(chance):
    """Moves, lids lifted with both hands or in pairs, pauses, and a lid from outside the game."""
    scene = Scene(*range(chance.randint(2, 5), 0, -1), on=chance.choice("AABC"), weighs=chance.random() < 0.5)
    scene.choose(Plan(chance.choice([*Rule, *[Rule.CLASSIC] * 4])))
    for _ in range(chance.randrange(1, 16)):
        source, target = chance.choices("ABC", k=2)
        height, count = len(scene.stacks[PEG_NAMES.index(source)]), chance.choice((1, 1, 1, 2))
        deed = chance.choice(["move"] * 4 + ["lift", "place"] * 3 + ["wait", "spare"])
        if deed == "move" and height >= count:
            scene.carry(source, target, count)
        elif deed == "lift" and height >= count and len(scene.hand) < 3:
            scene.lift(source, count)
        elif deed == "place" and scene.hand:
            scene.place(target, chance.choice(scene.hand))
        elif deed == "wait":
            scene.wait(chance.choice((5, 25)))
        elif deed == "spare" and SPARE_LID not in sum(scene.stacks, tuple(scene.hand)):
            scene.place(target, SPARE_LID)
    return scene


def put(scene, pile, peg):
    """Put these lids on a peg, or on the table, lifting any that are not yet in hand."""
    scene.referee.lid_set = scene.referee.lid_set._replace(lids=scene.view.lids)  # so the view gives the real numbers
    lids = [scene.view.real_lids[lid - 1] for lid in pile]
    for name, stack in zip(PEG_NAMES, scene.stacks, strict=False):
        if on_peg := [lid for lid in lids if lid in stack]:
            assert list(stack[-len(on_peg) :]) == on_peg
            scene.lift(name, len(on_peg))
    return scene.wait(5) if peg is None else scene.place(PEG_NAMES[peg], *lids)


def obey(scene):
    scene.wait(1)
    if not (scene.view.repair or scene.view.hint):
        scene.referee.guide(scene.now)
    view = scene.view
    if view.in_the_way:
        put(scene, view.in_the_way.pile, view.in_the_way.peg)
    elif view.hint:
        put(scene, [view.hint.lid], view.hint.target)
    elif view.repair and view.repair.offence is Offence.EXTRA_LID:
        scene.lift(PEG_NAMES[view.repair.peg])
    elif view.repair:
        put(scene, view.repair.pile, view.repair.home)
    else:
        assert view.phase is Phase.IDLE
        scene.wait(5)


def obey_to_a_tower(scene):
    buzzes = scene.buzzes
    for _ in range(400):
        if not any(scene.stacks) or (lone_tower(scene.stacks) is not None and not scene.view.held):
            return
        obey(scene)
        assert scene.buzzes == buzzes
    pytest.fail(f"no tower was reached from {scene.stacks}")


@pytest.mark.parametrize("seed", [*range(60), 1201, 3961])  # those two bury a spare lid
def test_from_any_muddle_the_advice_leads_to_a_tower_in_silence(seed):
    obey_to_a_tower(muddle(Random(seed)))


def test_what_looked_like_tidying_is_counted_as_a_foul_but_not_buzzed_at_the_next_good_move():
    scene = Scene(4, 3, 2, 1).move("AC").lift("A").move("CA").place("B", 2)
    assert (scene.view.fouls, scene.buzzes) == (1, 0)


def test_lids_lifted_together_go_back_together():
    scene = Scene(4, 3, 2, 1).move("AC").lift("A", 2)
    assert (scene.view.in_the_way, scene.wait(1).cue.green) == (PutDown((3, 2), A, False), lamp(A))


def test_emptying_two_full_hands_as_asked_is_no_new_foul():
    scene = Scene(4, 3, 2, 1).move("AB", "AC").lift("A").lift("C").move("BC")
    assert (scene.buzzes, scene.view.repair.pile, scene.view.repair.home) == (1, (2,), A)
    assert (scene.place("A", 2).view.repair.home, scene.buzzes, scene.view.fouls) == (B, 1, 1)


def test_a_lid_that_no_peg_can_take_is_left_on_the_table_and_the_rest_are_a_game():
    scene = Scene(5, 4, 3, 2, 1).move("AB").jump((5, 4), (3, 1), (2,)).lift("A").move("BA")
    assert (scene.view.repair.home, scene.buzzes) == (None, 1)
    assert (scene.wait(5).view.phase, scene.view.lids, scene.view.held) == (Phase.SCATTERED, 4, ())


@pytest.mark.parametrize(("pause", "buzzes"), [(0, 1), (1, 0)])
def test_a_counting_sensor_asks_for_the_first_lid_but_two_handed_play_is_still_a_foul(pause, buzzes):
    scene = Scene(weighs=False).move("AC").lift("A").lift("A").wait(pause)
    assert scene.view.in_the_way == PutDown((2,), B, is_first=True)
    assert scene.place("B", 2).place("A", 3).buzzes == buzzes
