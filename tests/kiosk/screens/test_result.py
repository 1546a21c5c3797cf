"""The ending: the result, and the player's picture."""

import pytest

from exhibit.fonts import emoji
from exhibit.game.attempt import Source
from exhibit.kiosk.drawing import icons
from exhibit.kiosk.drawing.theme import GOLD
from exhibit.kiosk.figures.avatars import ANIMALS, NO_ANIMAL
from exhibit.logbook import Trial
from exhibit.station.snapshot import Player
from tests.kiosk.screens.playing import painted, win
from tests.logbook.scenes import game
from tools.games import add_game


def gold_buttons(show):
    canvas = show.shell.canvas
    corners = ((each.box.x + 5, each.box.centre[1]) for each in canvas.targets)
    return sum(canvas.surface.get_at(canvas.pixel_at(corner))[:3] == GOLD for corner in corners)


def gold_stars(show):
    return sum(painter is icons.star and box.w > 60 for painter, box in painted(show))


def test_a_picture_takes_two_taps_and_a_returning_player_finds_it_again(show):
    add_game(show.logbook, game(3, 40, source=Source.SIMULATED), picture="red-fox")
    show.solve()
    show.tap("Choose your picture", "Fox")
    assert "Red Fox | Has played. Is it you? | Yellow Fox |  |" in show.words
    show.tap("Red Fox")
    assert "only score" in show.words and "your best yet" in show.words and gold_buttons(show) == 1
    show.tap("Play again")
    win(show, pause=3)
    assert "Red Fox" in show.labels and "Your best is still 7 moves, 0 fouls, 0:0" in show.words


def test_a_picture_is_kept_only_for_a_player_who_asks_to_go_again(show):
    win(show, "Red Fox")
    show.tap("Back")
    win(show, "Blue Panda")
    show.tap("Play again")
    show.skip(91)
    win(show)
    show.tap("Back")
    win(show, "Pink Crab")
    show.tap("Back")
    win(show)
    assert [entry.picture for entry in show.logbook.recent(9)] == ["", "pink-crab", "", "blue-panda", "red-fox"]


def test_every_picture_has_its_file_and_none_is_spare():
    needed = {emoji(name) for name in (*ANIMALS, NO_ANIMAL, "trophy", "party popper")}
    assert set(emoji(NO_ANIMAL).parent.glob("*.png")) == needed


@pytest.mark.parametrize(
    "typed", [{"name": "Rude"}, {"picture": "Rude"}, {"name": "Rude", "trial": Trial("Hand", "Left")}]
)
def test_no_typed_word_reaches_a_public_screen(show, typed):
    add_game(show.logbook, game(3, 40, source=Source.SIMULATED), **typed)
    show.tap("Scores", "Back")
    win(show)
    add_game(show.logbook, game(4, 40, source=Source.SIMULATED), **typed)
    show.skip(91)
    for _ in range(9):
        show.skip(6)
    assert "4 lids: 15 moves, 0 fouls, 0:40.0" in show.shown and not any("Rude" in text for text in show.shown)


def test_a_participant_is_not_named_and_gets_no_picture(show):
    show.station.set_player(Player("Rude", Trial("Hand", "Left")))
    win(show)
    assert not {"Choose your picture", "Challenge a friend"} & set(show.labels)
    assert not any("Rude" in text for text in show.shown)


def test_whoever_finishes_past_a_foul_is_cheered_and_gets_a_star(rehearse):
    show = rehearse("reed")
    show.move("AB", "AB", "AC", "BC", "BC")
    show.wait(3)
    assert show.attempts[-1].outcome == "unrepaired" and "Well done!" in show.words
    assert gold_stars(show) == 1 and "finished" in show.words and any(cue[2] == 523 for cue in show.cues)
