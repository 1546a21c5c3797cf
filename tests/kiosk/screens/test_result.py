"""The ending: the result, then a nickname."""

import pytest

from exhibit.game.attempt import Source
from exhibit.kiosk.drawing.theme import GOLD
from tests.kiosk.screens.playing import win
from tests.logbook.scenes import game


def gold_buttons(show):
    canvas = show.shell.canvas
    corners = ((each.box.x + 5, each.box.centre[1]) for each in canvas.targets)
    return sum(canvas.surface.get_at(canvas.pixel_at(corner))[:3] == GOLD for corner in corners)


def test_a_returning_player_finds_their_name_and_their_best_at_each_size(show):
    for lids, name in [(4, "Ben"), (3, "Ben"), *((3, f"Player {number}") for number in range(9))]:
        show.logbook.add(game(lids, 40 + lids, source=Source.SIMULATED), name)
    show.solve()
    show.tap("Add your nickname")
    assert "Player 8" in show.labels and "Ben" not in show.labels
    show.tap("B", "Ben")
    assert "A personal best for Ben!" in show.words and "4 lids | 0:44.0 | 15 moves" in show.words
    assert "0:43.0" not in show.words


def test_the_result_asks_for_one_thing_at_a_time(show):
    show.solve()
    offers = [set(show.labels)]
    assert gold_buttons(show) == 1 and "| 3 | 2 | 1 |" in show.words
    show.tap("Skip")
    offers.append(set(show.labels))
    assert offers[0] - offers[1] == {"Add your nickname", "Skip"} and gold_buttons(show) == 1
    assert offers[1] - offers[0] == {"Add a lid", "Play again", "How did I do?"}


def test_a_name_half_typed_stays_with_its_own_game(rehearse):
    show = rehearse("reed")
    show.solve()
    show.press("n", *"Zo")
    show.solve()
    assert [entry.name for entry in show.logbook.recent(2)] == ["", "Zo"]


def test_a_nickname_is_typed_in_any_script_and_the_key_that_asked_for_it_is_not(show):
    show.solve()
    show.press("n", *"Zoë", "space", "x", "backspace", *"आशा", "a", "return")
    assert show.logbook.recent(1)[0].name == "Zoë आशाa" and show.board.hand == ()
    assert "Zoë आशाa's best" in show.words


@pytest.mark.parametrize("name", ["\xad", "\ufeff", "\u200d"])
def test_an_invisible_nickname_breaks_nothing(show, name):
    win(show, name)
    show.tap("Play again", "Scores")
    assert not show.shell.failures and show.screen != "GameScreen"


def test_the_rest_of_an_interrupted_nickname_works_no_shortcuts(rehearse):
    show = rehearse("reed")
    show.solve()
    show.press("n", *"me")
    show.move("CA")
    show.press(*"gha")
    assert show.screen == "GameScreen" and not (show.view.plan.guided or show.view.hint)
