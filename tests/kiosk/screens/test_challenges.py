"""Playing under another rule."""

import pytest

from exhibit.game.play import Phase
from exhibit.kiosk.figures.board import BoardPicture
from exhibit.puzzle.counts import duration_in_words
from exhibit.puzzle.variants import CHALLENGES
from tests.kiosk.screens.playing import win


def test_no_star_marks_the_goal_while_the_tower_must_first_be_carried_from_it(rehearse, monkeypatch):
    show, goals = rehearse("reed"), []
    win(show)
    show.tap("Play again", "Menu", "Clockwise")
    monkeypatch.setattr("exhibit.kiosk.figures.board._draw_plank", lambda *details: goals.append(details[-2]))
    show.press("tab")
    assert "stand the tower on A" in show.words and set(goals) == {None}


@pytest.mark.parametrize(("name", "is_offered"), [("Neighbours", True), ("Scramble", False)])
def test_a_challenge_from_a_tall_tower_offers_three_and_still_gives_its_rule(rehearse, name, is_offered):
    show = rehearse("reed", lids=6)
    show.tap("Menu", name)
    show.wait(1)
    assert ("Start with three" in show.words, "start-easy" in show.speaker.heard) == (is_offered, is_offered)
    assert not is_offered or (show.view.variant.description in show.words and "728" in show.words)


@pytest.mark.parametrize(
    ("name", "arrows"),
    [("Clockwise", "AB BC CA"), ("Neighbours", "AB BA BC CB"), ("One-way lids", "AB")],
)
def test_a_challenges_rule_is_drawn_as_arrows_on_the_board(show, monkeypatch, name, arrows):
    show.tap("Menu", name)
    show.settle()
    drawn = []
    monkeypatch.setattr(BoardPicture, "show_rule", lambda picture, canvas, ways, ink: drawn.append(ways))
    show.press("tab")
    assert " ".join("ABC"[source] + "ABC"[target] for source, target in drawn[-1]) == arrows


@pytest.mark.parametrize("variant", CHALLENGES, ids=lambda variant: variant.id)
def test_a_challenge_is_projected_by_its_own_rule_and_kept(show, variant):
    show.tap("Menu", variant.name)
    show.settle()
    while show.view.phase is Phase.ARRANGING:
        assert "Start like this" in show.words
        show.play([show.view.hint])
    assert "Finish like this" in show.words
    win(show)
    attempt = show.attempts[-1]
    assert (attempt.rule, attempt.move_count) == (variant.id, variant.minimum(3))
    assert "Nobody can do this challenge in fewer" in show.words
    show.tap("How did I do?")
    assert duration_in_words(attempt.seconds / attempt.move_count * variant.minimum(10)) in show.words
    show.tap("Back", "Play again")
    show.settle()
    assert show.view.variant is variant


def test_quick_taps_on_more_all_count_and_keep_the_challenge(show):
    show.tap("Menu", "Clockwise", "More", "More", "More")
    show.settle()
    assert (show.view.lids, show.view.minimum, show.attempts) == (6, 447, [])
