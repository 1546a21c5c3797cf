from dataclasses import replace

import pytest

from exhibit.game.attempt import Outcome, Source
from exhibit.logbook import Entry, scores
from exhibit.logbook.scores import Leaderboard
from exhibit.puzzle.variants import VARIANTS
from tests.logbook.scenes import game, timed
from tools.games import add_game

THREE = Leaderboard(Source.SENSED, "classic", 3)


def leaders(logbook, board=THREE):
    return [(entry.public_name, entry.attempt.seconds) for entry in logbook.read(scores.leaderboards).get(board, [])]


def test_moves_come_before_fouls_and_fouls_before_time_with_one_place_a_name(logbook):
    for name, played in [
        ("Slow", game(3, 60)),
        ("Fouled", game(3, 9, fouls=1)),
        ("Long", game(3, 5, move_count=9)),
        ("slow", game(3, 50)),
    ]:
        add_game(logbook, played, name)
    assert leaders(logbook) == [("slow", 50), ("Fouled", 9), ("Long", 5)]
    assert logbook.read(scores.to_beat, False, 3).attempt.seconds == 50


def test_each_nameless_game_has_its_own_place(logbook):
    for seconds, name in enumerate(["", "", "Ben", "Ben", "Ada"], start=5):
        add_game(logbook, game(3, seconds), name)
    assert leaders(logbook) == [("", 5), ("", 6), ("Ben", 7), ("Ada", 9)]


def test_towers_from_any_peg_rank_together(logbook):
    for name, start, goal in (("A", 0, 2), ("B", 1, 2), ("C", 2, 0)):
        add_game(logbook, game(start=(start,) * 3, goal=(goal,) * 3), name)
    assert len(leaders(logbook)) == 3


@pytest.mark.parametrize(
    "played",
    [
        *(game(start=(0, 1, 2)), game(hinted=True), game(guided=True), game(uncertain=True), game(2), game(3, 1)),
        *(game(outcome=Outcome.UNREPAIRED), timed(3, 9), timed(3, 9, 7, source=Source.IMPORTED)),
    ],
)
def test_what_never_ranks(logbook, played):
    assert logbook.read(scores.standing, add_game(logbook, played, "Ada")) is None
    assert logbook.read(scores.leaderboards) == {}


def test_another_boards_games_never_rank(logbook):
    logbook.add_entries([Entry(game(), "h1", name="Ada", imported=True)])
    assert logbook.read(scores.leaderboards) == {}


def test_every_variant_source_and_event_has_its_own_board(logbook):
    boards = [
        Leaderboard(source, each.id, 3)
        for source in (Source.SENSED, Source.SIMULATED, Source.MANUAL)
        for each in VARIANTS
    ]
    for board in boards:
        add_game(logbook, replace(game(source=board.source), rule=board.rule), "Ada")
    logbook.start_event("Open day")
    assert logbook.read(scores.leaderboards) == {}
    logbook.start_event("SCIENCE FAIR")
    assert [leaders(logbook, board) for board in boards] == [[("Ada", 14)]] * len(boards)


def test_a_standing(logbook):
    def play(picture, seconds):
        return logbook.read(scores.standing, add_game(logbook, game(3, seconds), picture=picture))

    first = play("red-fox", 20)
    assert (first.place, first.players, first.record, first.personal_best) == (1, 1, False, False)
    level = play("blue-panda", 19.96)
    assert (level.place, level.is_tied, level.record) == (1, True, False)
    worse = play("red-fox", 30)
    assert (worse.place, worse.personal_best, worse.earlier_best.seconds) == (1, False, 20)
    best = play("blue-panda", 10)
    assert (best.place, best.players, best.personal_best, best.record) == (1, 2, True, True)


def test_a_result_gives_the_place_that_the_leaderboard_does(logbook):
    for seconds, picture in enumerate(["red-fox", "red-fox", "", "red-fox", ""], start=10):
        add_game(logbook, game(3, seconds), picture=picture)
    standing = logbook.read(scores.standing, add_game(logbook, game(3, 13.5)))
    assert (standing.place, standing.players, leaders(logbook)[2][1]) == (3, 4, 13.5)


def test_the_champion_is_first_on_the_tallest_towers_board(logbook):
    for played, picture in [(game(3), "red-fox"), (game(4, 20), ""), (game(4, 30), "blue-panda")]:
        add_game(logbook, played, picture=picture)
    add_game(logbook, timed(6, 70, 63))
    add_game(logbook, game(6, source=Source.SIMULATED))
    champions = [logbook.read(scores.champion, source).attempt for source in (Source.SENSED, Source.MANUAL)]
    assert [(each.lids, each.seconds) for each in champions] == [(4, 20), (6, 70)]
