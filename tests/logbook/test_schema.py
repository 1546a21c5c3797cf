import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from exhibit.files import UserError
from exhibit.logbook import commands, results, schema
from exhibit.puzzle import Rule
from tests.logbook.scenes import exported, exported_rows, game

FROZEN = Path(__file__).with_name("frozen")


@pytest.fixture
def version_1(tmp_path):
    path = tmp_path / "logbook.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FROZEN / "version-1.sql").read_text(encoding="utf-8"))
    return path


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def assert_whole(logbook, open_logbook):
    from_export = open_logbook("imported.sqlite")
    commands.import_file(from_export, FROZEN / "version-1.csv")
    assert len(exported_rows(logbook)) == 5
    assert exported(logbook) == exported(from_export)
    assert (logbook.event(), logbook.variable()) == ("Open day", ("Hand", ("Left", "Right")))
    assert logbook.read(results.latest_viva).marks == [("Why double, plus one?", True)]
    assert logbook.read(results.record_sheet, False)[2].tally.median == 17.5
    assert [entry.name for entry in logbook.read(results.leaderboard, False, 3, Rule.CLASSIC, 5)] == ["=Rude"]


def test_a_version_1_logbook_opens_whole_and_takes_more(version_1, open_logbook):
    logbook = open_logbook()
    assert_whole(logbook, open_logbook)
    assert logbook.add(game()) == 6


def test_a_later_step_is_applied_once(version_1, open_logbook, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "ALTER TABLE attempts ADD mood TEXT;\n"])
    open_logbook().close()
    assert version(version_1) == len(schema.MIGRATIONS)
    assert_whole(open_logbook(), open_logbook)


def test_a_step_that_fails_changes_nothing(version_1, open_logbook, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM moves;\nDROP TABLE nothing_here;\n"])
        assert "nothing_here" in open_logbook().warning
    assert version(version_1) == 1
    assert_whole(open_logbook(), open_logbook)


def test_a_newer_logbook_is_left_untouched(version_1, open_logbook):
    with closing(sqlite3.connect(version_1)) as db:
        db.execute("PRAGMA user_version = 99")
    before = version_1.read_bytes()
    logbook = open_logbook()
    assert "newer release" in logbook.warning
    for use in (lambda: logbook.add(game()), lambda: exported(logbook)):
        with pytest.raises(UserError, match="Upgrade"):
            use()
    logbook.close()
    assert version_1.read_bytes() == before
