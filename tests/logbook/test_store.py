import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from exhibit.files import UserError
from exhibit.logbook import results, store
from exhibit.logbook.store import Trial, Variable
from exhibit.puzzle import Rule
from tests.logbook.scenes import game


def test_an_attempt_comes_back_whole_after_a_restart(logbook, open_logbook):
    played = game(rule=Rule.CLOCKWISE, fouls=2, hinted=True)
    id = logbook.add(played, "  Zoë\x1b \n", Trial("Hand", "Left"))
    logbook.close()
    entry = open_logbook().entry(id)
    assert (entry.attempt, entry.name, entry.trial, entry.event) == (played, "Zoë", ("Hand", "Left"), "Science fair")


def test_pages_follow_the_order_of_play_when_the_clock_runs_backwards(logbook, monkeypatch):
    for year in range(2030, 2025, -1):
        monkeypatch.setattr(store, "_now", lambda year=year: f"{year}-01-01 10:00:00")
        logbook.add(game())
    first = logbook.recent(3)
    assert [entry.id for entry in first + logbook.recent(3, before=first[-1].id)] == [5, 4, 3, 2, 1]


def test_a_hidden_attempt_is_listed_only_on_request(logbook):
    logbook.hide_attempt(logbook.add(game()))
    assert logbook.recent(5) == []
    assert [entry.hidden for entry in logbook.recent(5, with_hidden=True)] == [True]


def test_a_missing_attempt_cannot_be_renamed(logbook):
    with pytest.raises(UserError, match="no longer"):
        logbook.rename(9, "Ada")


def test_a_variable_keeps_the_conditions_that_have_trials(logbook):
    logbook.choose_variable("Hand", ["Left", "Rihgt"])
    logbook.add(game(), trial=Trial("hand", "LEFT"))
    logbook.choose_variable("Music", ["On", "Off"])
    assert logbook.variable() == Variable("Music", ("On", "Off"))
    logbook.choose_variable("HAND", ["Right", "Both"])
    assert logbook.variable() == Variable("Hand", ("Left", "Right", "Both"))
    with pytest.raises(UserError, match="two different"):
        logbook.choose_variable("Eyes", ["open", "OPEN"])


def test_the_latest_viva_is_the_one_shown(logbook):
    logbook.keep_viva([("Why?", False)])
    logbook.keep_viva([("Why?", True), ("How?", None)])
    assert logbook.read(results.latest_viva).marks == [("Why?", True), ("How?", None)]


def test_reading_and_writing_never_wait_for_each_other(logbook):
    logbook.add(game())
    writing, have_read = Event(), Event()

    def slow_write(db):
        db.execute("UPDATE attempts SET name = 'Ada'")
        writing.set()
        assert have_read.wait(20)

    with ThreadPoolExecutor(1) as writer:
        written = writer.submit(logbook.database.write, slow_write)
        assert writing.wait(20)
        assert logbook.entry(1).name == ""
        have_read.set()
        written.result()
        with logbook.database.snapshot() as db:
            db.execute("SELECT * FROM attempts")
            assert writer.submit(logbook.add, game()).result(20) == 2


def test_every_commit_waits_for_the_disk(logbook):
    settings = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
    assert tuple(logbook.database.write(lambda db: db.execute(settings).fetchone())) == ("wal", 2)


def test_play_loads_none_of_the_heavy_libraries():
    check = "import sys, exhibit.logbook.stick, exhibit.logbook.results; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout.split()
    assert "exhibit.logbook.store" in loaded
    assert not {"matplotlib", "jinja2", "dateutil"} & {*loaded}
