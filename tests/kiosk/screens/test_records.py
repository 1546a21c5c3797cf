"""The tour of the logbook's screens, and the scores."""

import re
from dataclasses import replace

import pytest

from exhibit.game.attempt import Source
from exhibit.investigation.schedule import schedule
from exhibit.kiosk.screen import Route
from exhibit.logbook.investigation import Investigation, Words
from exhibit.puzzle.variants import VARIANTS
from tests.kiosk.screens.investigating import enter, open_investigation
from tests.kiosk.tour_records import go, tour
from tests.logbook.scenes import game, timed
from tools.games import add_game


@pytest.mark.parametrize(("size", "by_keys"), [((800, 480), True), ((1280, 720), False)])
def test_every_screen_fits_and_can_be_reached(rehearse, size, by_keys):
    show = rehearse(size=size, by_keys=by_keys)
    tour(show)
    assert {
        "Not a fair test.",
        "“Left hand” was slower, for these 5 people.",
        "No clear difference: it could be luck.",
    } <= show.shown


def test_the_longest_and_strangest_words_fit(rehearse):
    show, wide = rehearse(), "W" * 80
    plan = Investigation(wide, ("左手", "M" * 80, "\u0928" * 30), people=(wide, "李明"), sizes=(1, 2, 3, 4, 5, 6))
    show.logbook.start_event(wide)
    add_game(show.logbook, game(source=Source.SIMULATED), wide)
    for person, lids, trial in schedule(plan):
        id = add_game(show.logbook, timed(lids, 99_999 if trial.condition == "左手" else 0.3 * 2**lids), person, trial)
    show.logbook.leave_out(id, "W" * 400)
    open_investigation(show, replace(plan, rounds=2, words=Words(*["W" * 1000] * 10)))
    show.tap(
        "My words",
        "Plan",
        "People",
        "Undo",
        "Back",
        "Trials",
        "Who went first",
        "Back",
        "Game 33",
        "Back",
        "Run the trials",
    )
    go(show, Route.SCORES)
    assert show.screen == "ScoresScreen"


def test_scores_has_a_board_for_every_variant_and_survives_an_unknown_one(rehearse):
    show = rehearse()
    for seconds, rule in enumerate(("bicolour", *(variant.id for variant in VARIANTS)), start=10):
        add_game(show.logbook, replace(game(3, seconds, source=Source.SIMULATED), rule=rule))
    go(show, Route.SCORES)
    for seconds, variant in enumerate(VARIANTS, start=11):
        show.tap("Game", variant.name)
        assert f"0:{seconds}.0" in show.words
    go(show, Route.LOGBOOK)
    show.tap("Next")
    assert "bicolour" in show.words and "can't be read" in show.words


def test_the_service_screen_hides_a_game_and_starts_an_event(rehearse):
    show = rehearse()
    add_game(show.logbook, game(source=Source.SIMULATED), "Rude")
    go(show, Route.LOGBOOK)
    show.tap("Game 1", "Hide the game")
    assert "Rude" in show.words
    go(show, Route.SCORES)
    assert "Rude" not in show.words and "Be the first!" in show.words
    add_game(show.logbook, game(source=Source.SIMULATED))
    go(show, Route.LOGBOOK)
    show.tap("Event", "Start a new event")
    enter(show, "open day")
    go(show, Route.SCORES)
    assert "open day" in show.words and "Be the first!" in show.words


def test_games_shown_with_the_same_time_share_a_place(rehearse):
    show = rehearse("reed")
    for seconds in (10.04, 9.96, 12):
        add_game(show.logbook, game(3, seconds))
    show.tap("Scores")
    assert re.findall(r"(\d) \| Visitor", show.words) == ["1", "1", "3"]
