"""The record, and the race against it."""

from dataclasses import replace

from exhibit.game.attempt import Source
from exhibit.puzzle import A, C, solve, to_stacks
from exhibit.puzzle.positions import visited
from tests.kiosk.screens.playing import win
from tests.logbook.scenes import game


def dawdle(show, seconds):
    """A perfect game, with a pause after its first move."""
    view = show.view
    first, *rest = solve(view.lids, view.start_peg, view.goal_peg)
    show.play([first])
    show.wait(seconds)
    show.play(rest)


def test_only_beating_an_earlier_game_is_a_record(show):
    dawdle(show, 3)
    assert "record" not in show.words and "the first score" in show.words and "2³ − 1 = 7" in show.words
    show.tap("Skip", "Play again")
    win(show)
    assert "That's a new record!" in show.words and "Ranked 1 out of 2 games" in show.words
    show.wait(4)
    assert show.speaker.heard[-1] == "record"


def test_what_outranks_time_is_shown_with_the_time_and_explains_second_place(show):
    dawdle(show, 8)
    show.press("n", *"Ada", "return", "return")
    assert "To beat: 7 moves, 0 fouls, 0:1" in show.words and "by Ada" in show.words
    show.move("CA", "CA", "AC")
    assert "to beat | 7 moves, 0 fouls" in show.words
    win(show)
    assert "Ranked 2 out of 2 games. Moves count first, then fouls, then time." in show.words


def test_the_record_runs_beside_the_player_move_by_move_on_the_players_own_pegs(show, monkeypatch):
    dawdle(show, 5)
    show.press("n", *"Ada", "return", "return")
    seen = []
    monkeypatch.setattr("exhibit.kiosk.screens.play.race.to_stacks", lambda at: seen.append(at) or to_stacks(at))
    show.move("CA")
    show.wait(3)
    assert seen[-1] == (A, C, C) and "Ada" in show.words and "15" not in show.shell.canvas.texts
    show.wait(10)
    assert list(dict.fromkeys(seen))[-7:] == visited((C, C, C), solve(3, C, A))[1:]


def test_a_record_with_no_name_is_raced_as_the_record(show):
    win(show)
    show.tap("Play again")
    show.move("CA")
    assert "Record | You" in show.words


def test_the_race_keeps_the_ladders_secret(show):
    show.station.restack(4)
    show.wait(1)
    win(show)
    show.station.restack(3)
    show.wait(1)
    win(show)
    show.tap("Add a lid", "14", "Add it")
    show.wait(2)
    assert "To beat: ? moves, 0 fouls" in show.words
    show.move("CB")
    assert "? moves, 0 fouls" in show.words and "15" not in show.words


def test_a_record_whose_moves_do_not_fit_it_is_not_raced(show):
    show.logbook.add(replace(game(3, source=Source.SIMULATED), moves=game(4).moves), "Ada")
    show.tap("Menu", "Back")
    assert "by Ada" in show.words
    show.move("AC")
    show.wait(20)
    assert "Finish like this" in show.words
