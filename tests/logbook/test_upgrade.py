"""The logbooks and exports that earlier releases wrote must open whole. The frozen files are never edited."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.investigation.findings import current_findings, public_findings
from exhibit.logbook import entries, history, investigation
from exhibit.logbook.disk import schema
from exhibit.logbook.entries import Exclusion, flaw
from exhibit.logbook.investigation import Words
from tests.logbook.scenes import entry_in, exported, exported_rows, game, plan_of
from tools.games import add_game

FROZEN = Path(__file__).with_name("frozen")
VERSIONS = (1, 2, 3)
WAYS = ("upgraded", "its export imported", "the file imported")


def thaw(version, path, *statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FROZEN / f"version-{version}.sql").read_text(encoding="utf-8"))
        db.executescript(";".join(["PRAGMA journal_mode = WAL", *statements]))
    return path


@pytest.fixture
def old(tmp_path, open_logbook):
    def old(version, way="upgraded", *statements):
        if way == "upgraded":
            return open_logbook(thaw(version, tmp_path / "logbook.sqlite", *statements))
        file = thaw(version, tmp_path / "old.sqlite") if way == WAYS[2] else FROZEN / f"version-{version}.csv"
        import_file(logbook := open_logbook("imported.sqlite"), file)
        return logbook

    return old


def projects(logbook):
    return {plan.variable: plan for plan in logbook.read(investigation.investigations)}


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("version", VERSIONS)
def test_every_cell_of_every_attempt_is_kept(old, version, way):
    with (FROZEN / f"version-{version}.csv").open(encoding="utf-8", newline="") as file:
        then = list(csv.DictReader(file))
    columns = [column for column in then[0] if column not in ("format", "investigations")]
    logbook = old(version, way)
    now = exported_rows(logbook)
    assert [[row[column] for column in columns] for row in now] == [[row[column] for column in columns] for row in then]
    assert add_game(logbook, game()) == len(then) + 1 and logbook.warning is None


@pytest.mark.parametrize("way", WAYS)
def test_release_1_1_s_investigations_become_projects(old, way):
    known = projects(old(2, way))
    hand, tip = known["Hand"], known["First-move tip"]
    assert next(iter(known)) == "Hand" and known.keys() == {"Hand", "First-move tip", "Condition", "Number of lids"}
    assert (hand.conditions, [*map(hand.name_of, hand.people)]) == (("Right hand", "Left hand"), ["Ada", "आरव", "Zoë"])
    assert (hand.sizes, hand.rounds, hand.measure, tip.measure) == ((3, 4), 2, "time", "moves")
    assert hand.words == Words(
        student="प्रिया",
        question="Is the left hand slower?",
        prediction="हाँ, बायाँ हाथ धीमा होगा",
        changed="The hand",
        measured="Seconds; to a tenth",
        kept_same='The lids, the "table"',
        conclusion="=It was slower for everyone.",
        next_steps="Try left-handed people.",
    )


@pytest.mark.parametrize("way", WAYS)
def test_release_1_2_s_investigations_become_projects(old, way):
    logbook = old(3, way)
    hand, tip, lids, *_ = projects(logbook).values()
    assert [each.name for each in hand.roster] == ["Ada", "आरव", "Zoë", "Ben", "Cho"] and len(hand.people) == 3
    assert (hand.extra_sheets, hand.words.method, hand.words.credits) == (
        ("flowchart",),
        "1. Ask. 2. Time them.",
        "Mum",
    )
    assert len(hand.words.conclusion) == 487 and (tip.words.student, lids.variable) == ("Omar", "Number of lids")
    assert [tip.name_of(id) for id, way in tip.groups if way == "With the tip"] == ["Ben", "Dev"]
    found = logbook.read(current_findings)
    assert (len(found.trials), found.people, len(found.corrected), len(found.left)) == (11, 5, 5, 5)
    assert "Zoe" not in repr(logbook.read(public_findings))


@pytest.mark.parametrize(
    ("version", "events", "marks"),
    [
        (1, ["Open day", "Science fair"], [[True]]),
        (2, ["विज्ञान मेला", "Science fair"], [[False], [True, False, None]]),
        (3, ["विज्ञान मेला", "Science fair"], [[False], [True, False, None]]),
    ],
)
def test_events_and_viva_marks_are_kept(old, version, events, marks):
    logbook = old(version)
    assert logbook.read(entries.events, 9) == events
    (owner,) = (plan for plan in projects(logbook).values() if plan.vivas)
    assert [[right for _, right in viva.marks] for viva in owner.vivas] == marks
    assert owner.variable == ("Earlier viva marks" if version == 3 else "Hand")  # two pupils shared that one


def test_old_marks_with_no_investigation_make_no_project(old):
    logbook = old(3, "upgraded", "DELETE FROM investigations", "DELETE FROM attempts WHERE variable != ''")
    assert not projects(logbook) and len(logbook.read(public_findings).investigation.vivas) == 2


@pytest.mark.parametrize(("version", "mended", "dropped"), [(2, 13, 15), (3, 20, 22)])
def test_an_old_correction_from_a_sheet_can_still_be_undone(old, version, mended, dropped):
    logbook = old(version)
    id = projects(logbook)["Number of lids"].id
    correction, first = logbook.read(history.changes, id)
    logbook.write(history.undo, id, correction.id)
    entry = entry_in(logbook, mended)
    assert (entry.attempt.seconds, entry.corrections, entry_in(logbook, dropped).left_out) == (310, (), "")
    logbook.write(history.undo, id, first.id)
    assert (first.detail, entry_in(logbook, mended)) == ("sizes.csv", None)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("version", "sheet"),
    [
        (2, "Name,Lids,Quiet (s),Music (s)\nAda,3,12,14\nBen,3,15,19\n"),
        (
            2,
            "Name,Lids,Moves,Seconds,Date\nमीरा,3,7,12.5,2026-03-14\nमीरा,4,17,31,2026-03-14\nमीरा,5,35,1:23,2026-03-14",
        ),
        (3, "Name,Lids,Left hand (s),Right hand (s)\nBen,3,15,12\nCho,3,19,14\n"),
        *((version, "") for version in VERSIONS),
    ],
)
def test_what_was_imported_or_exported_then_is_not_doubled_now(old, version, way, sheet, tmp_path):
    logbook = old(version, way)
    (tmp_path / "again.csv").write_text(sheet, encoding="utf-8")
    before = logbook.recent(-1, with_hidden=True), projects(logbook)
    said = import_file(logbook, tmp_path / "again.csv" if sheet else FROZEN / f"version-{version}.csv")
    assert said.startswith("Imported 0 attempts") and "\n" not in said
    assert (logbook.recent(-1, with_hidden=True), projects(logbook)) == before


def test_two_copies_from_release_1_2_are_one_project_after_both_upgrade(old, open_logbook, carry, tmp_path):
    fair = old(3)
    differently = ("DELETE FROM attempts WHERE id = 10", "UPDATE investigations SET plan = replace(plan, 'Mum', 'Dad')")
    home = open_logbook(thaw(3, tmp_path / "home.sqlite", *differently))
    said = carry(home, fair, one_project=True)
    assert said.count("in the file:") == 1 and "Credits, in “Hand” by प्रिया, with neither newer" in said
    assert (len(projects(fair)), len(plan_of(fair).roster), len(projects(fair)["Earlier viva marks"].vivas)) == (
        4,
        5,
        2,
    )


def test_a_name_is_forgotten_from_what_release_1_2_kept(old, tmp_path):
    logbook = old(3)
    logbook.forget(plan_of(logbook).people[2], with_namesakes=True)
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert [name for name in ("Zoë", "Zoe", "Zo\\u00eb", "Ada") if name.encode() in kept] == ["Ada"]


def test_a_first_release_sheet_becomes_trials_with_impossible_rows_flagged(old):
    as_a_sheet = "UPDATE attempts SET source = 'imported', imported = 1, hidden = 0 WHERE id IN (3, 4)"
    logbook = old(1, "upgraded", as_a_sheet, "UPDATE attempts SET seconds = 1.03 WHERE id = 4")
    hand, lids = projects(logbook).values()
    assert (hand.variable, lids.variable) == ("Hand", "Number of lids")
    assert [flaw(entry) for entry in logbook.read(entries.trials_of, lids.id)] == [None, Exclusion.TOO_QUICK]


@pytest.mark.parametrize(
    "odd",
    [
        "UPDATE attempts SET name = CAST(x'41ff' AS TEXT)",
        "UPDATE attempts SET event = 'gone', variable = 'gone'",
        "UPDATE attempts SET seconds = 'soon', fouls = x'ff', move_count = 1e999",
        "UPDATE moves SET target = 9, lifted = 1e999",
        "UPDATE investigations SET plan = '[', conditions = '7'",
        "INSERT INTO vivas VALUES (9, '', 'not JSON')",
    ],
)
def test_odd_values_that_another_program_left_cost_no_attempt(old, odd):
    logbook = old(3, "upgraded", odd)
    assert len(exported_rows(logbook)) == 27 and logbook.read(current_findings) and logbook.warning is None


def test_the_old_file_is_backed_up_first_and_a_failed_upgrade_changes_nothing(old, monkeypatch, tmp_path):
    logbook = old(3)
    with monkeypatch.context() as broken:
        broken.setattr(schema, "TABLES", schema.TABLES + "DROP TABLE nothing_here;\n")
        with pytest.raises(UserError, match="nothing_here"):
            logbook.event()
    assert version_of(logbook.database.path) == 3
    assert len(exported_rows(logbook)) == 27 and version_of(logbook.database.path) == 4
    assert version_of(tmp_path / "backups/logbook-version-3.sqlite") == 3


def test_a_newer_logbook_is_left_untouched(old, open_logbook):
    logbook = old(3, "upgraded", "PRAGMA user_version = 99")
    path, before = logbook.database.path, logbook.database.path.read_bytes()
    for use in (
        lambda: add_game(logbook, game()),
        lambda: exported(logbook),
        lambda: import_file(open_logbook("b"), path),
    ):
        with pytest.raises(UserError, match="Upgrade"):
            use()
    assert "newer release" in logbook.warning and path.read_bytes() == before
