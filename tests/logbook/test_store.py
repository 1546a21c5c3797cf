import subprocess
import sys
from dataclasses import replace

import pytest

from exhibit.files import UserError
from exhibit.logbook import Trial, investigation, store
from exhibit.logbook.entries import Went
from exhibit.logbook.investigation import Investigation, Person, Words
from exhibit.puzzle import Rule
from tests.logbook.scenes import correct, entry_in, exported_rows, game
from tools.games import add_game


def test_an_attempt_comes_back_whole_after_a_restart(logbook, open_logbook):
    played = game(rule=Rule.CLOCKWISE, fouls=2, hinted=True)
    id = add_game(logbook, played, "  Zoë\x1b \n", Trial("Hand", "Left"))
    logbook.close()
    entry = entry_in(open_logbook(), id)
    assert (entry.attempt, entry.name, entry.trial, entry.event) == (played, "Zoë", ("Hand", "Left"), "Science fair")


def test_a_picture_is_stored_with_the_game_or_after_it_and_exported(logbook):
    add_game(logbook, game(), picture="red-fox")
    logbook.set_picture(add_game(logbook, game()), "blue-owl")
    assert [(entry.picture, entry.corrections) for entry in logbook.recent(9)] == [("blue-owl", ()), ("red-fox", ())]
    assert [row["picture"] for row in exported_rows(logbook)] == ["red-fox", "blue-owl"]


def test_lists_follow_the_order_of_play_when_the_clock_runs_backwards(logbook, monkeypatch):
    for year in range(2030, 2025, -1):
        monkeypatch.setattr(store, "now", lambda year=year: f"{year}-01-01 10:00:00")
        add_game(logbook, game())
    assert [entry.id for entry in logbook.recent(9)] == [5, 4, 3, 2, 1]


def test_a_hidden_attempt_is_listed_only_on_request(logbook):
    logbook.hide_attempt(add_game(logbook, game()))
    assert logbook.recent(5) == []
    assert [entry.hidden for entry in logbook.recent(5, with_hidden=True)] == [True]


def test_a_missing_attempt_cannot_be_corrected(logbook):
    with pytest.raises(UserError, match="no longer"):
        logbook.leave_out(9, "Sneezed")


def test_a_project_comes_back_whole_and_the_last_one_shown_is_current(logbook, open_logbook):
    words = Words("Zoë", "Is it? " * 40 + "Yes.", next_steps="More people")
    roster = (Person("ha", 1, "Ada"), Person("hb", 2, "Ada"))
    hand = Investigation("Hand", ("Left", "Right"), "moves", ("hb",), (2, 6), 2, words, id="h1", roster=roster)
    logbook.save_investigation(hand)
    logbook.save_investigation(replace(hand, id="h2", words=Words("Omar")))
    assert [each.words.student for each in logbook.read(investigation.investigations)] == ["Omar", "Zoë"]
    logbook.write(investigation.show, "h1")
    entry = entry_in(logbook, add_game(logbook, game(), trial=Trial("hand", "LEFT")))
    assert (entry.project, entry.trial) == ("h1", ("Hand", "Left"))
    assert open_logbook().read(investigation.current) == hand


def test_who_went_first_is_kept_and_is_no_correction(logbook):
    id = add_game(logbook, game(), "Ada", Trial("Hand", "Left"))
    correct(logbook, id, went=Went.LATER)
    assert (entry_in(logbook, id).went, entry_in(logbook, id).corrections) == (Went.LATER, ())


@pytest.mark.parametrize("blank", ["\u00ad", "\ufeff", " \u200d\u200b", "\u0301", "\u202e\ufe0f"])
def test_a_name_that_cannot_be_seen_is_no_name(logbook, blank):
    add_game(logbook, game(), blank)
    add_game(logbook, game(), blank, Trial("Hand"))
    assert [entry.name for entry in logbook.recent(9)] == ["", ""]
    with pytest.raises(UserError, match="needs a name"):
        logbook.start_event(blank)


def test_invisible_marks_make_no_second_person_but_joiners_stay(logbook):
    assert entry_in(logbook, add_game(logbook, game(), "\ufeffA\u00adda")).name == "Ada"
    assert entry_in(logbook, add_game(logbook, game(), "क्\u200dष")).name == "क्\u200dष"


def test_opening_touches_no_file(logbook, tmp_path):
    assert not list(tmp_path.iterdir())


def test_every_commit_waits_for_the_disk(logbook):
    settings = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
    assert tuple(logbook.write(lambda db: db.execute(settings).fetchone())) == ("delete", 3)


def test_play_loads_none_of_the_heavy_libraries():
    check = "import sys, exhibit.logbook.store, exhibit.logbook.scores; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout.split()
    assert "exhibit.logbook.store" in loaded
    assert not {"jinja2", "dateutil"} & {*loaded}
