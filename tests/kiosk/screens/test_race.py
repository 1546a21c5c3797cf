"""The record, and the race against it."""

from dataclasses import replace

import pytest

from exhibit.game.attempt import Source
from exhibit.kiosk.screens.play import race
from tests.kiosk.screens.playing import win
from tests.logbook.scenes import game
from tools.games import add_game


def test_only_beating_an_earlier_game_is_a_record(show):
    win(show, pause=3)
    assert "record" not in show.words and "the only score" in show.words and "2³ − 1 = 7" in show.words
    show.tap("Play again")
    win(show)
    assert "That's a new record!" in show.words and "Number 1 of 2" in show.words
    show.wait(4)
    assert show.speaker.heard[-1] == "record"


def test_what_outranks_time_is_shown_with_the_time_and_explains_second_place(show):
    win(show, "Red Fox", pause=8)
    show.tap("Back")
    show.move("CA", "CA", "AC")
    assert "Red Fox | 7 moves, 0 fouls, 0:1" in show.words and "You | 1 move, 1 foul" in show.words
    win(show)
    assert "Number 2 of 2 on Scores. Moves count first, then fouls, then time." in show.words


def test_each_runner_is_as_far_along_as_their_game_and_only_the_players_board_is_drawn(show, monkeypatch):
    win(show, "Red Fox", pause=5)
    show.tap("Back")
    places = {}
    monkeypatch.setattr(race, "draw_avatar", lambda canvas, box, picture: places.update({picture: box.x}))
    show.move("CB")  # no nearer
    show.wait(2)
    start, one_move = places[""], places["red-fox"] - places[""]
    show.move("BA", "CB")
    show.wait(10)
    assert one_move > 60 and (places[""] - start, places["red-fox"] - start) == pytest.approx(
        (2 * one_move, 7 * one_move)
    )
    assert show.shell.canvas.texts.count("3") == 1


def test_a_record_with_no_picture_is_raced_as_the_record(show):
    win(show)
    show.tap("Play again")
    show.move("CA")
    assert {"Record", "You"} <= set(show.shell.canvas.texts)


def test_a_hint_says_its_cost_first_and_ends_the_race_at_once(show):
    win(show)
    show.tap("Play again")
    show.move("CA")
    assert "no score | Hint" in show.words and "no score | Guide me" in show.words
    show.tap("Hint")
    assert "With help: no score" in show.words and "Record" not in show.words


@pytest.mark.parametrize("way", [("Learn", "The secret rhythm"), ("Menu", "Clockwise")])
def test_nothing_spoils_a_game_unasked(show, way):
    win(show)
    show.tap("Play again")
    show.move("CA")
    show.tap(*way)
    show.wait(1)
    show.tap("Carry on playing")
    assert "Record" in show.words
    win(show)
    assert [(each.outcome, each.hinted, each.move_count) for each in show.attempts] == [("solved", False, 7)] * 2


def test_the_race_keeps_the_ladders_secret(show):
    show.station.restack(4)
    show.wait(1)
    win(show)
    show.station.restack(3)
    show.wait(1)
    win(show)
    show.tap("Add a lid", "14")
    show.wait(2)
    show.move("CB")
    assert "? moves, 0 fouls" in show.words and "15" not in show.words


def test_a_record_whose_moves_do_not_fit_it_is_not_raced(show):
    add_game(show.logbook, replace(game(3, source=Source.SIMULATED), moves=game(4).moves), picture="red-fox")
    show.tap("Menu", "Back")
    show.move("AC")
    show.wait(20)
    assert "Finish like this" in show.words
