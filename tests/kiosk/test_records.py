from dataclasses import replace

import pytest

from exhibit.game.attempt import Outcome, Source, TimedMove
from exhibit.logbook import commands, report  # noqa: F401 (matplotlib must load before commands are faked)
from exhibit.logbook.store import Trial
from exhibit.puzzle import Rule
from tests.logbook.fake_stick import FakePi
from tests.logbook.scenes import a_day_at_the_fair, game
from tests.rehearsal import SIZES

TABS = {
    "Record sheet": "SheetScreen",
    "Growth": "GrowthScreen",
    "Practice": "PracticeScreen",
    "Compare": "ComparisonScreen",
    "Games": "AttemptsScreen",
    "Leaders": "LeaderboardScreen",
}
each_way = pytest.mark.parametrize("by_keys", [False, True])


def awkward_day(logbook, sheet):
    """The widest words and the largest numbers that a logbook can hold."""
    wide = "W" * 80
    a_day_at_the_fair(logbook, Source.SIMULATED)
    sheet.write_text("name,lids,moves,seconds\n李明,20,2000000,604800\n🙂,10,,0.1\n", encoding="utf-8")
    commands.import_file(logbook, sheet)
    logbook.start_event(wide)
    logbook.choose_variable(wide, ["左手", "M" * 80, wide, "Four", "Five"])
    for trial in range(6):
        logbook.add(game(3, 5000 + trial, move_count=1234, fouls=123), "", Trial(wide, wide))
        logbook.add(game(3, 9 + trial), wide, Trial(wide, "M" * 80))
    logbook.add(game(4), "مريم", Trial(wide, "左手"))
    flags = dict.fromkeys(("hinted", "guided", "uncertain"), True)
    tangle = game(6, 999, Rule.NEIGHBOURS, outcome=Outcome.UNREPAIRED, source=Source.SIMULATED, fouls=12, **flags)
    logbook.add(replace(tangle, moves=(TimedMove(6, 2, 1, 0, 3), *tangle.moves)), wide, Trial(wide, wide))
    logbook.add(game(move_count=0, moves=(), seconds=0, outcome=Outcome.ABANDONED))


@pytest.mark.parametrize(("size", "by_keys"), list(zip(SIZES, (True, False, False), strict=True)))
@pytest.mark.parametrize("full", [False, True])
def test_every_screen_fits(rehearse, tmp_path, size, by_keys, full):
    show = rehearse("reed", size=size, by_keys=by_keys)
    if full:
        awkward_day(show.logbook, tmp_path / "sheet.csv")
    show.tap("Scores")
    for tab, screen in TABS.items():
        show.tap(tab)
        if "Show simulated" in show.labels:
            show.tap("Show simulated", "Show real")
        assert show.screen == screen
    if full:
        show.tap("Place 2", "Back", "Compare", "More", "Games", "Game 61", "Back", "Game 60", "Step on")
        assert "Move 1 of 729" in show.words
        show.tap("Back")
    show.tap("Back", "Menu", "My trials", "Change" if full else "Choose")
    assert show.screen == "VariableScreen"
    show.press("f10")
    show.tap("Logbook", "Events", "Back", "Hide or show", "On a leaderboard", "Hidden")
    assert "Nothing here" in show.words


@each_way
def test_a_game_just_played_is_on_the_board_and_can_be_watched(rehearse, by_keys):
    show = rehearse("reed", by_keys=by_keys)
    show.solve()
    show.tap("Add a nickname")
    show.press(*"Ada", "return", "escape")
    show.tap("Scores")
    assert "1 | new! | Ada | 7 | 0" in show.words and "Simulated" not in show.words
    show.tap("4")
    assert "Be the first!" in show.words
    show.tap("3", "Clockwise")
    assert "Be the first!" in show.words
    show.tap("Classic", "Place 1")
    show.wait(4.5)
    assert "Move 3 of 7" in show.words and "4 | 3 | A → C" in show.words


def test_simulated_play_fills_the_sheet_and_never_joins_real_play(rehearse):
    show = rehearse()
    show.logbook.add(game(4, 61.5, source=Source.MANUAL, move_count=None, moves=()))
    show.solve()
    show.tap("Back", "Scores", "Record sheet")
    assert "Simulated play" in show.words and "2 × 3 + 1 | 7 | 7 | 1" in show.words and "1:01.5" not in show.words
    show.tap("Show real")
    assert "2 × 3 + 1 | 7 | – | –" in show.words and "2 × 7 + 1 | 15 | – | 1 | 1:01.5" in show.words


def test_an_imported_sheet_shows_at_once_beside_the_simulated_board(rehearse, tmp_path):
    show = rehearse()
    (tmp_path / "sheet.csv").write_text("lids,seconds\n3,10\n4,30\n")
    commands.import_file(show.logbook, tmp_path / "sheet.csv")
    show.tap("Scores", "Growth")
    assert "× 3.00" in show.words and "× 2.14" in show.words and "Simulated play" not in show.words


@each_way
def test_a_student_signs_in_changes_one_thing_and_compares(rehearse, by_keys):
    show = rehearse(by_keys=by_keys)
    show.tap("Menu", "My trials", "Sign in")
    show.press(*"Ada", "return")
    show.tap("Choose", "My own idea")
    for answer in ("Music", "Loud", "Quiet"):
        show.press(*answer, "return")
    show.tap("Add a way")
    show.press(*"None", "return")
    show.tap("Quiet", "Off", "Play")
    assert show.station.snapshot.player == ("Ada", ("Music", "Quiet"), False)
    show.solve()
    show.tap("Back", "Menu", "My trials", "Compare the results")
    assert "Loud | 0 | Quiet | 1" in show.words and "Too few trials" in show.words


def test_a_new_variable_drops_the_old_tag_and_signing_out_drops_everything(rehearse):
    show = rehearse()
    show.tap("Scores", "Compare", "Set up my trials", "Choose", "Hand", "Left hand", "Change", "Talking")
    assert show.station.snapshot.player.trial is None
    show.tap("In silence", "Sign in", "A", "Done", "Sign out")
    assert show.station.snapshot.player == ("", None, True)


@each_way
def test_lists_turn_their_pages(rehearse, by_keys):
    show = rehearse("reed", by_keys=by_keys)
    for seconds, name in enumerate("AABBCCDDEE", start=10):
        show.logbook.add(game(seconds=seconds), name)
    show.tap("Scores", "Games", "Next")
    assert "Game 1" in show.labels and "Next" not in show.labels
    show.tap("Previous")
    assert "Game 10" in show.labels and "Previous" not in show.labels
    show.tap("Practice", "Next", "A, 3 lids")
    assert "Trial 1: 10.0 s.  Trial 2: 11.0 s." in show.words


@each_way
def test_hiding_and_events_can_be_undone(rehearse, by_keys):
    show = rehearse("reed", by_keys=by_keys)
    show.logbook.add(game(), "Rude")

    def leaders_after(*labels, typing=()):
        show.press("f10")
        show.tap("Logbook", *labels)
        show.press(*typing, *["escape"] * 3)
        show.tap("Scores")
        return show.words

    assert "1 | Visitor" in leaders_after("Hide or show", "Hide name")
    assert "Be the first" in leaders_after("Hide or show", "On a leaderboard", "Hide game")
    assert "1 | Rude" in leaders_after("Hide or show", "Hidden", "Show game", "Show name")
    fresh = leaders_after("Events", "Start a new event", typing=(*"Fete", "return"))
    assert "Fete" in fresh and "Be the first" in fresh
    assert "1 | Rude" in leaders_after("Events", "Science fair")


@each_way
def test_the_copy_says_when_the_stick_is_safe_to_pull_out(rehearse, monkeypatch, tmp_path, by_keys):
    show = rehearse(by_keys=by_keys)
    pi = FakePi(monkeypatch, tmp_path)
    stick = pi.disks.pop()
    show.press("f10")
    show.tap("Logbook", "Copy to USB")
    assert "No USB stick found" in show.words
    pi.disks.append(stick)
    show.tap("Try again")
    show.skip(120)
    assert "safe to pull" in show.words and (pi.folder / "hanoi-1" / "report.html").exists()
