from dataclasses import replace

import pytest

from exhibit.game.attempt import Outcome, Source
from exhibit.logbook import scores
from exhibit.logbook.scores import Leaderboard
from exhibit.logbook.store import Entry, Trial
from exhibit.puzzle.variants import VARIANTS
from tests.logbook.scenes import game, timed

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
        logbook.add(played, name)
    assert leaders(logbook) == [("slow", 50), ("Fouled", 9), ("Long", 5)]
    assert logbook.read(scores.to_beat, False, 3).attempt.seconds == 50


def test_each_nameless_game_has_its_own_place_and_a_hidden_name_keeps_one(logbook):
    for seconds, name in enumerate(["", "", "Rude", "Rude", "Ada"], start=5):
        logbook.add(game(3, seconds), name)
    logbook.hide_name("RUDE")
    assert leaders(logbook) == [("", 5), ("", 6), ("", 7), ("Ada", 9)]
    logbook.hide_name("rude", False)
    assert leaders(logbook) == [("", 5), ("", 6), ("Rude", 7), ("Ada", 9)]


def test_towers_from_any_peg_rank_together(logbook):
    for name, start, goal in (("A", 0, 2), ("B", 1, 2), ("C", 2, 0)):
        logbook.add(game(start=(start,) * 3, goal=(goal,) * 3), name)
    assert len(leaders(logbook)) == 3


@pytest.mark.parametrize(
    "played",
    [
        *(game(start=(0, 1, 2)), game(hinted=True), game(guided=True), game(uncertain=True), game(2), game(3, 1)),
        *(game(outcome=Outcome.UNREPAIRED), timed(3, 9), timed(3, 9, 7, source=Source.IMPORTED)),
    ],
)
def test_what_never_ranks(logbook, played):
    assert logbook.read(scores.standing, logbook.add(played, "Ada")) is None
    assert logbook.read(scores.leaderboards) == {}


def test_another_boards_games_never_rank(logbook):
    logbook.add_import("other.csv", [Entry(game(), "h1", name="Ada", imported=True)])
    assert logbook.read(scores.leaderboards) == {}


def test_every_variant_source_and_event_has_its_own_board(logbook):
    boards = [
        Leaderboard(source, each.id, 3)
        for source in (Source.SENSED, Source.SIMULATED, Source.MANUAL)
        for each in VARIANTS
    ]
    for board in boards:
        logbook.add(replace(game(source=board.source), rule=board.rule), "Ada")
    logbook.start_event("Open day")
    assert logbook.read(scores.leaderboards) == {}
    logbook.start_event("SCIENCE FAIR")
    assert [leaders(logbook, board) for board in boards] == [[("Ada", 14)]] * len(boards)


def test_a_standing(logbook):
    def play(name, seconds):
        return logbook.read(scores.standing, logbook.add(game(3, seconds), name))

    first = play("Ada", 20)
    assert (first.rank, first.games, first.record, first.personal_best) == (1, 1, False, False)
    assert not play("Ben", 20).record
    worse = play("Ada", 30)
    assert (worse.personal_best, [best.seconds for best in worse.bests]) == (False, [20])
    best = play("Ben", 10)
    assert (best.rank, best.games, best.personal_best, best.record) == (1, 4, True, True)


def test_the_seventh_best_of_nine_games_is_told_so(logbook):
    names = "", "", "", "Ada", "Ada", "", "Ben", "Cho"
    for seconds, name in zip((10, 11, 12, 13, 14, 15, 30, 31), names, strict=True):
        logbook.add(game(3, seconds), name)
    standing = logbook.read(scores.standing, logbook.add(game(3, 20)))
    assert (standing.rank, standing.games, standing.outranked_by_slower) == (7, 9, False)


def test_the_champion_the_crowd_and_known_names(logbook):
    for played, name in [(game(3), ""), (game(4), ""), (game(3), ""), (game(4, 30), "Ada"), (game(3), "Ben")]:
        logbook.add(played, name)
    logbook.add(game(3, outcome=Outcome.ABANDONED), "ADA")
    logbook.add(timed(6, 70, 63), "Rude")
    logbook.add(game(3), "Pupil", Trial("Hand", "Left"))
    logbook.add(game(6, source=Source.SIMULATED), "Sim")
    logbook.hide_name("Rude")
    assert logbook.read(scores.champion, False).name == "Ada"
    assert logbook.read(scores.crowd, False) == (4, 7, 6)
    assert logbook.read(scores.standing, 1).known_names == ["Sim", "Pupil", "ADA", "Ben"]
