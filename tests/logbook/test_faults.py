import os
import random
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from exhibit.files import UserError
from exhibit.investigation import findings
from exhibit.logbook import database, scores, store
from exhibit.logbook.exclusions import Exclusion
from exhibit.logbook.store import Trial
from exhibit.puzzle import Rule
from tests.logbook.scenes import a_day_at_the_fair, exported, game

resource = pytest.importorskip("resource")
NOBODY = 65534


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
        logbook.add(game(6), "Lost")
    return words in logbook.warning


def recovers(logbook):
    logbook.add(game(), "Later")
    return logbook.warning is None and names(logbook) == ["Later", "Ada"]


@pytest.mark.parametrize("at_boot", [False, True])
def test_a_disk_with_no_room_warns_and_recovers(logbook, open_logbook, at_boot):
    logbook.add(game(), "Ada")
    if at_boot:
        logbook.close()
    with no_room_to_write():
        logbook = open_logbook() if at_boot else logbook
        assert refuses(logbook, "full")
        assert names(logbook) == ["Ada"]
    assert recovers(logbook)


def test_a_disk_that_fills_part_way_through_an_attempt_keeps_none_of_it(logbook):
    logbook.add(game(), "Ada")
    logbook.database.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchone())
    with pytest.raises(UserError, match="The disk is full, so"):
        logbook.add(game(6, rule=Rule.NEIGHBOURS))
    assert recovers(logbook)


def test_a_read_only_disk_still_shows_its_results(open_logbook):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "logbook.sqlite")
        with closing(open_logbook(path)) as yesterday:
            yesterday.add(game(), "Ada")
        with read_only(path.parent):
            logbook = open_logbook(path)
            assert "read-only" in logbook.warning
            assert refuses(logbook, "read-only")
            assert names(logbook) == ["Ada"]
        assert recovers(logbook)


def test_a_folder_that_cannot_be_made_reads_as_empty(open_logbook, tmp_path):
    (tmp_path / "file").touch()
    logbook = open_logbook("file/logbook.sqlite")
    assert refuses(logbook, "data folder")
    assert (names(logbook), logbook.event()) == ([], "Science fair")
    with pytest.raises(UserError, match="data folder"):
        exported(logbook)


def test_a_locked_logbook_can_be_read_and_is_not_taken_for_damaged(open_logbook, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0)
    logbook = open_logbook()
    logbook.add(game(), "Ada")
    with closing(sqlite3.connect(logbook.database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert refuses(logbook, "locked")
        assert names(logbook) == ["Ada"]
    assert recovers(logbook)


def test_each_damaged_file_is_kept_under_its_own_name(open_logbook, tmp_path):
    for number in (1, 2):
        (tmp_path / "logbook.sqlite").write_text(f"rubbish {number}" * 99)
        with closing(open_logbook()) as logbook:
            assert f"logbook-damaged-{number}.sqlite" in logbook.warning
            logbook.add(game(), "Ada")
            assert (names(logbook), logbook.warning) == (["Ada"], None)
    assert [path.read_text()[:9] for path in sorted(tmp_path.glob("*-damaged-*"))] == ["rubbish 1", "rubbish 2"]


def test_a_command_does_not_pass_off_a_fresh_logbook_as_the_damaged_one(open_logbook, tmp_path):
    (tmp_path / "logbook.sqlite").write_text("rubbish" * 99)
    with pytest.raises(UserError, match=r"logbook-damaged-1\.sqlite"):
        exported(open_logbook())


@pytest.mark.parametrize("found_by", ["reading", "writing"])
def test_damage_found_later_is_set_aside_and_the_next_attempt_is_saved(logbook, open_logbook, tmp_path, found_by):
    logbook.add(game(), "Ada")
    logbook.close()
    whole = logbook.database.path.read_bytes()
    page = whole.rindex(b"Ada") // 4096 * 4096
    damaged = whole[:page] + b"\xff" * 4096 + whole[page + 4096 :]
    logbook.database.path.write_bytes(damaged)
    logbook = open_logbook()
    assert logbook.warning is None
    names(logbook) if found_by == "reading" else logbook.add(game(), "Bo")
    assert "damaged" in logbook.warning
    logbook.add(game(), "Cy")
    assert names(logbook) == (["Cy"] if found_by == "reading" else ["Cy", "Bo"])
    assert (tmp_path / "logbook-damaged-1.sqlite").read_bytes() == damaged


def test_a_logbook_moved_by_another_process_is_begun_again(logbook, tmp_path, open_logbook):
    logbook.add(game(), "Ada")
    for path in list(tmp_path.iterdir()):
        path.rename(path.with_name(f"moved-{path.name}"))
    logbook.add(game(), "Bo")
    assert names(open_logbook()) == ["Bo"]
    assert names(open_logbook("moved-logbook.sqlite")) == ["Ada"]


def test_no_scrambling_of_the_file_stops_the_exhibit(logbook, open_logbook, tmp_path):
    a_day_at_the_fair(logbook)
    logbook.close()
    whole, chance = logbook.database.path.read_bytes(), random.Random(5)
    for round in range(60):
        data, start = bytearray(whole), chance.randrange(len(whole))
        data[start : start + 300] = chance.randbytes(300)
        (tmp_path / f"{round}.sqlite").write_bytes(data)
        with closing(open_logbook(f"{round}.sqlite")) as scrambled:
            scrambled.recent(50), scrambled.entry(9), scrambled.event()
            (
                scrambled.read(findings.all_findings),
                scrambled.read(scores.leaderboards),
                scrambled.read(store.latest_viva),
            )
            with suppress(UserError):
                assert scrambled.add(game(), "Ada") > 0
    assert list(tmp_path.glob("*-damaged-1.sqlite"))


@pytest.mark.parametrize(
    "odd",
    [
        *("rule = 'bicolour'", "outcome = 'drawn'", "source = 'camera'", "start = 'XYZ'", "lids = 'three'"),
        *("lids = 1000000", "seconds = 'soon'", "seconds = 1e999", "move_count = 'many'", "fouls = x'ff'"),
    ],
)
def test_one_odd_value_spoils_only_its_own_row(logbook, tmp_path, odd):
    for name in ("Ada", "Odd"):
        logbook.add(game(), name, Trial("Hand", "Left"))
    logbook.database.write(lambda db: db.execute(f"UPDATE attempts SET {odd} WHERE id = 2"))
    found = logbook.read(findings.current_findings)
    assert [entry.name for entry in found.trials] == ["Ada"]
    assert [(entry.name, reason) for entry, reason in found.exclusions] == [("Odd", Exclusion.UNREADABLE)]
    assert [len(leaders) for leaders in logbook.read(scores.leaderboards).values()] == [1]
    assert "Odd" in exported(logbook)
    assert logbook.warning is None and not list(tmp_path.glob("*damaged*"))


@pytest.mark.parametrize(
    "odd",
    [
        "UPDATE attempts SET name = CAST(x'41ff' AS TEXT)",
        "UPDATE attempts SET event = 'gone', variable = 'gone'",
        "UPDATE moves SET target = 9",
        "UPDATE investigations SET plan = '[', conditions = '7'",
        "INSERT INTO vivas VALUES (1, '', 'not JSON')",
    ],
)
def test_odd_values_elsewhere_hide_nothing(logbook, odd):
    logbook.add(game(), "Ada", Trial("Hand", "Left"))
    logbook.database.write(lambda db: db.execute(odd))
    assert logbook.entry(1).attempt.seconds == 14
    assert logbook.read(findings.current_findings) and logbook.read(store.latest_viva) is None
    assert "14.0" in exported(logbook, moves=False) and exported(logbook, moves=True)
    assert logbook.warning is None


def test_a_logbook_cut_to_nothing_gives_a_notice(logbook, open_logbook):
    assert logbook.warning is None
    logbook.add(game(), "Ada")
    logbook.close()
    logbook.database.path.write_bytes(b"")
    assert "a new one has begun" in open_logbook().warning


def test_the_log_of_a_deleted_logbook_is_not_played_into_the_next(logbook, open_logbook, tmp_path):
    logbook.add(game(), "Ada")
    (tmp_path / "next.sqlite-wal").write_bytes((tmp_path / "logbook.sqlite-wal").read_bytes())
    fresh = open_logbook("next.sqlite")
    assert (names(fresh), fresh.warning) == ([], None)
