import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from exhibit.files import UserError
from exhibit.investigation import findings
from exhibit.logbook import Logbook, Trial, scores
from exhibit.logbook.disk import backups
from exhibit.logbook.entries import Exclusion
from exhibit.logbook.investigation import Investigation, Words
from exhibit.puzzle import Rule
from tests.logbook.scenes import exported, game, plan_of
from tools.games import add_game

resource = pytest.importorskip("resource")
NOBODY = 65534
HAND = Investigation("Hand", ("Left", "Right"), words=Words("Zoë", "Which hand?"))


@contextmanager
def no_room_to_write():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it stands down for the while."""
    user = os.geteuid()
    for path in (folder, *folder.iterdir()):
        path.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755)


def names(logbook):
    return [entry.name for entry in logbook.recent(9)]


def refuses(logbook, words):
    with pytest.raises(UserError, match=words):
        add_game(logbook, game(6), "Lost")
    return words in logbook.warning


def recovers(logbook):
    add_game(logbook, game(), "Later")
    return logbook.warning is None and names(logbook) == ["Later", "Ada"]


@pytest.mark.parametrize("at_boot", [False, True])
def test_a_disk_with_no_room_warns_and_recovers(logbook, open_logbook, at_boot):
    add_game(logbook, game(), "Ada")
    if at_boot:
        logbook.close()
    with no_room_to_write():
        logbook = open_logbook() if at_boot else logbook
        assert refuses(logbook, "full")
        assert names(logbook) == ["Ada"]
    assert recovers(logbook)


def test_a_disk_that_fills_part_way_through_an_attempt_keeps_none_of_it(logbook, monkeypatch):
    def connect(*given, connect=backups.connect):
        (db := connect(*given)).execute("PRAGMA max_page_count = 1")
        return db

    add_game(logbook, game(), "Ada")
    with monkeypatch.context() as full, pytest.raises(UserError, match="The disk is full, so"):
        full.setattr(backups, "connect", connect)
        add_game(logbook, game(6, rule=Rule.NEIGHBOURS))
    assert recovers(logbook)


def test_a_read_only_disk_still_shows_its_results(open_logbook):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "logbook.sqlite")
        with closing(open_logbook(path)) as yesterday:
            add_game(yesterday, game(), "Ada")
        with read_only(path.parent):
            logbook = open_logbook(path)
            logbook.tend()
            assert "read-only" in logbook.warning
            assert refuses(logbook, "read-only")
            assert names(logbook) == ["Ada"]
        logbook.tend()
        assert recovers(logbook)


def test_a_folder_that_cannot_be_made_never_reads_as_empty(open_logbook, tmp_path):
    (tmp_path / "file").touch()
    logbook = open_logbook("file/logbook.sqlite")
    assert refuses(logbook, "data folder")
    with pytest.raises(UserError, match="data folder"):
        names(logbook)


@contextmanager
def locked(logbook, monkeypatch):
    monkeypatch.setattr(backups, "LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(logbook.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def test_a_locked_logbook_is_not_taken_for_damaged(logbook, monkeypatch):
    add_game(logbook, game(), "Ada")
    with locked(logbook, monkeypatch):
        assert refuses(logbook, "locked")
    assert recovers(logbook)


def test_an_edit_while_it_is_locked_saves_no_blank_plan(logbook, monkeypatch):
    logbook.save_investigation(HAND)
    before = plan_of(logbook)
    with locked(logbook, monkeypatch), pytest.raises(UserError, match="locked"):
        logbook.edit(before.id, "x", lambda plan: replace(plan, rounds=2))
    assert plan_of(logbook) == before and before.words == HAND.words


def test_words_typed_on_a_full_disk_wait(logbook):
    logbook.save_investigation(HAND)
    id = plan_of(logbook).id
    with no_room_to_write():
        logbook.write_words(id, "conclusion", "It took ages to type.")
        logbook.tend()
    assert "full" in logbook.warning and logbook.needs_tending
    logbook.tend()
    assert (plan_of(logbook).words.conclusion, logbook.warning) == ("It took ages to type.", None)


@pytest.mark.parametrize("text", ["[{", '{"h1": {"mood": "odd"}}'])
def test_a_spoilt_file_of_waiting_words_holds_nothing_up(open_logbook, tmp_path, text):
    (tmp_path / "unsaved-words.json").write_text(text)
    assert add_game(open_logbook(), game()) == 1


def test_waiting_words_outlast_a_power_cut(logbook, monkeypatch, tmp_path):
    logbook.save_investigation(HAND)
    id = plan_of(logbook).id
    with locked(logbook, monkeypatch):
        logbook.write_words(id, "conclusion", "It took ages to type.")
    (after := Logbook(logbook.database.path)).tend()
    assert plan_of(after).words.conclusion == "It took ages to type." and not list(tmp_path.glob("unsaved*"))


@pytest.mark.parametrize(
    "odd",
    [
        *("rule = 'bicolour'", "outcome = 'drawn'", "source = 'camera'", "start = 'XYZ'", "lids = 'three'"),
        *("lids = 1000000", "seconds = 'soon'", "seconds = 1e999", "move_count = 'many'", "fouls = x'ff'"),
    ],
)
def test_one_odd_value_spoils_only_its_own_row(logbook, tmp_path, odd):
    for name in ("Ada", "Odd"):
        add_game(logbook, game(), name, Trial("Hand", "Left"))
    logbook.database.write(lambda db: db.execute(f"UPDATE attempts SET {odd} WHERE id = 2"))
    found = logbook.read(findings.current_findings)
    assert [entry.name for entry in found.trials] == ["Ada"]
    assert [(entry.name, reason) for entry, reason in found.exclusions] == [("Odd", Exclusion.UNREADABLE)]
    assert all(leader.id != 2 for board in logbook.read(scores.leaderboards).values() for leader in board)
    assert "Odd" in exported(logbook)
    assert logbook.warning is None and not list(tmp_path.glob("*damaged*"))
