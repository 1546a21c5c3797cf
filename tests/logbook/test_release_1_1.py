"""The logbook and export that release 1.1 wrote must open whole in every later release."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from exhibit.cli.log import import_file
from exhibit.logbook import changes, entries, investigation, store
from tests.logbook.scenes import exported_rows

FROZEN = Path(__file__).with_name("frozen")


@pytest.fixture
def migrated(tmp_path, open_logbook):
    with closing(sqlite3.connect(tmp_path / "logbook.sqlite")) as db:
        db.executescript((FROZEN / "version-2.sql").read_text(encoding="utf-8"))
    return open_logbook()


@pytest.fixture
def imported(open_logbook):
    logbook = open_logbook("imported.sqlite")
    import_file(logbook, FROZEN / "version-2.csv")
    return logbook


@pytest.fixture(params=["migrated", "imported"])
def either(request):
    return request.getfixturevalue(request.param)


def test_every_cell_of_every_attempt_is_kept(either):
    with (FROZEN / "version-2.csv").open(encoding="utf-8", newline="") as file:
        then = list(csv.DictReader(file))
    columns = [column for column in then[0] if column not in ("format", "investigations")]
    assert len(then) == 26
    assert [[row[column] for column in columns] for row in exported_rows(either)] == [
        [row[column] for column in columns] for row in then
    ]


def test_every_investigation_keeps_its_design_and_words(either):
    known = {each.variable: each for each in either.read(investigation.investigations)}
    hand, tip = known["Hand"], known["First-move tip"]
    assert known.keys() == {"Hand", "First-move tip", "Condition", "Number of lids"}
    assert either.read(investigation.current) == hand
    assert (hand.conditions, hand.people) == (("Right hand", "Left hand"), ("Ada", "आरव", "Zoë"))
    assert (hand.sizes, hand.rounds, hand.measure, tip.measure) == ((3, 4), 2, "time", "moves")
    assert hand.words == investigation.Words(
        student="प्रिया",
        question="Is the left hand slower?",
        prediction="हाँ, बायाँ हाथ धीमा होगा",
        changed="The hand",
        measured="Seconds; to a tenth",
        kept_same='The lids, the "table"',
        conclusion="=It was slower for everyone.",
        next_steps="Try left-handed people.",
    )


def test_the_logbook_keeps_its_events_and_viva_marks(migrated):
    assert migrated.read(entries.events, 9) == ["विज्ञान मेला", "Science fair"]
    assert migrated.read(store.latest_viva).marks == [
        ("Why double, plus one?", True),
        ("Which lid goes first, and where?", False),
        ("पेंसिल क्यों चुनीं?", None),
    ]


def test_an_old_correction_from_a_sheet_can_still_be_undone(migrated):
    music, correction, first = migrated.read(changes.imports)
    assert [(each.name, each.added, each.corrected) for each in (first, correction, music)] == [
        ("sizes.csv", 4, 0),
        ("sizes.csv", 0, 2),
        ("music.csv", 4, 0),
    ]
    migrated.undo_import(correction.id)
    assert (migrated.entry(13).attempt.seconds, migrated.entry(15).left_out) == (310, "")


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Lids,Quiet (s),Music (s)\nAda,3,12,14\nBen,3,15,19\n",
        "Name,Lids,Moves,Seconds,Date\nमीरा,3,7,12.5,2026-03-14\nमीरा,4,17,31,2026-03-14\nमीरा,5,35,1:23,2026-03-14\n",
        (FROZEN / "version-2.csv").read_text(encoding="utf-8"),
    ],
    ids=["side by side", "corrected", "export"],
)
def test_what_was_imported_then_is_not_doubled_now(either, sheet, tmp_path):
    path = tmp_path / "again.csv"
    path.write_text(sheet, encoding="utf-8")
    before = exported_rows(either)
    assert "Imported 0 attempts" in import_file(either, path)
    assert exported_rows(either) == before
