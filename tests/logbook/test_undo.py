"""Corrections keep their first readings, and every change to a project can be taken back."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.investigation import sentences
from exhibit.investigation.findings import current_findings
from exhibit.logbook import Logbook, Trial, history, investigation
from exhibit.logbook.entries import Field, Went
from exhibit.logbook.investigation import Investigation, Viva
from tests.logbook.scenes import changes, correct, edit, entry_in, game, plan_of, state_of, timed, undo
from tools.games import add_game

LEFT, RIGHT = Trial("Hand", "Left"), Trial("Hand", "Right")
HAND = Investigation("Hand", ("Left", "Right"), people=("Ada", "Adda"))


def times(logbook):
    return [entry.attempt.seconds for entry in reversed(logbook.recent(99))]


@pytest.fixture
def load(logbook, tmp_path):
    def load(*seconds, name="times.csv", **options):
        rows = "".join(f"Child {number},3,{each}\n" for number, each in enumerate(seconds))
        (tmp_path / name).write_text(f"Name,Lids,Seconds\n{rows}")
        return import_file(logbook, tmp_path / name, **options)

    return load


def test_the_first_reading_is_kept_however_often_it_is_mended(logbook):
    id = add_game(logbook, timed(3, 125), "Ben", LEFT)
    for seconds in (12, 12.5):
        correct(logbook, id, attempt=timed(3, seconds))
    correct(logbook, id, person="", name="Ada", trial=RIGHT)
    (entry,) = logbook.read(current_findings).corrected
    assert [sentences.correction(entry, each) for each in entry.corrections] == [
        "Who played it was corrected.",
        "The condition was “Left”, and is now “Right”.",
        "The time was 125 s, and is now 12.5 s.",
    ]
    correct(logbook, id, trial=LEFT)
    assert dict(entry_in(logbook, id).corrections) == {Field.NAME: "P1", Field.SECONDS: 125}


def test_what_the_board_measured_cannot_be_changed(logbook):
    with pytest.raises(UserError, match="Leave it out"):
        correct(logbook, add_game(logbook, game(), "Ada", LEFT), attempt=game(3, 5))


def merge_people(plan):
    return plan.with_person(plan.roster[1]._replace(same_as=plan.roster[0].id))


CHANGES = {
    "words": lambda book, id: book.write_words(id, "conclusion", "It was luck."),
    "other words": lambda book, id: book.write_words(id, "conclusion", "It was not."),
    "plan": lambda book, id: book.edit(id, "x", lambda plan: replace(plan, rounds=plan.rounds + 1, sizes=(2,))),
    "name": lambda book, id: book.edit(id, "x", lambda plan: replace(plan, variable="Arm")),
    "join": lambda book, id: book.edit(id, "x", lambda plan: replace(plan, people=(*plan.people, "Cy"))),
    "rename": lambda book, id: book.edit(id, "x", lambda plan: plan.with_person(plan.roster[0]._replace(name="Eve"))),
    "merge": lambda book, id: book.edit(id, "x", merge_people),
    "way": lambda book, id: book.edit(id, "x", lambda plan: plan.with_condition_renamed(plan.conditions[0], "Weak")),
    "leave out": lambda book, id: book.leave_out(1, "Sneezed"),
    "time": lambda book, id: correct(book, 1, attempt=timed(3, 99)),
    "order": lambda book, id: book.correct("x", {1: {"went": Went.LATER}, 2: {"went": Went.FIRST}}),
    "type in": lambda book, id: book.add_entries(
        [replace(book.new_entry(timed(4, 30), "Dev", Trial("Hand", "Both")), project=id)], "x"
    ),
    "viva": lambda book, id: book.keep_viva(id, Viva("v1", "2026-03-14", (("Why?", True),))),
}


def begin(logbook):
    logbook.save_investigation(HAND)
    add_game(logbook, timed(3, 10), "Ada", LEFT)
    add_game(logbook, timed(3, 12), "Adda", RIGHT)
    return plan_of(logbook).id


@pytest.mark.parametrize("kind", CHANGES)
def test_each_kind_of_change_is_undone(logbook, kind):
    id, before = begin(logbook), state_of(logbook)
    CHANGES[kind](logbook, id)
    assert state_of(logbook) != before and len(changes(logbook)) == 1
    undo(logbook)
    assert (state_of(logbook), changes(logbook)) == (before, [])


@settings(max_examples=20)
@given(st.lists(st.sampled_from(sorted(CHANGES)), max_size=6), st.randoms(use_true_random=False))
def test_undoing_every_change_in_any_order_gives_the_project_back(tmp_path_factory, kinds, chance):
    logbook = Logbook(tmp_path_factory.mktemp("undo") / "logbook.sqlite")
    id, before = begin(logbook), state_of(logbook)
    for kind in kinds:
        CHANGES[kind](logbook, id)
    while left := changes(logbook):
        logbook.write(history.undo, id, chance.choice(left).id)
    assert state_of(logbook) == before


def test_a_removed_project_comes_back_with_its_trials(logbook):
    id, before = begin(logbook), state_of(logbook)
    edit(logbook, removed=True)
    assert (plan_of(logbook), logbook.recent(9)) == (None, [])
    logbook.write(history.undo, id, logbook.read(history.changes, id)[0].id)
    assert state_of(logbook) == before


def test_an_early_change_is_undone_without_later_work(logbook):
    id = begin(logbook)
    logbook.write_words(id, "question", "Oops")
    logbook.write_words(id, "conclusion", "Left is slower")
    add_game(logbook, game(3, 20), "Ada", RIGHT)
    undo(logbook, 1)
    assert (plan_of(logbook).words.question, plan_of(logbook).words.conclusion) == ("", "Left is slower")
    assert times(logbook) == [10, 12, 20]


def test_undo_keeps_the_person_and_the_way_that_later_trials_need(logbook):
    id = begin(logbook)
    logbook.edit(id, "x", lambda plan: replace(plan.with_conditions(["Both"]), people=(*plan.people, "Cy")))
    played = add_game(logbook, game(), "Cy", Trial("Hand", "Both"))
    undo(logbook)
    plan = plan_of(logbook)
    assert (entry_in(logbook, played).name, plan.conditions[-1], len(plan.people)) == ("Cy", "Both", 2)


def test_undoing_a_rename_takes_trials_played_since_with_it(logbook):
    CHANGES["way"](logbook, begin(logbook))
    add_game(logbook, game(), "Ada", Trial("Hand", "Weak"))
    undo(logbook)
    assert [entry.condition for entry in logbook.recent(9)] == ["Left", "Right", "Left"]
    assert plan_of(logbook).conditions == HAND.conditions


def test_one_project_s_undo_leaves_another_alone(logbook):
    first = begin(logbook)
    logbook.write_words(first, "question", "Mine")
    logbook.save_investigation(replace(HAND, id="h2"))
    assert changes(logbook) == [] and logbook.read(investigation.load, first).words.question == "Mine"


@pytest.mark.parametrize("draft", [(10, 11, 120, 13), (10, 11, 12, 13)], ids=["corrected", "only longer"])
def test_undoing_a_draft_sheet_takes_its_correction_too_and_never_leaves_part_of_it(logbook, load, draft):
    load(*draft)
    load(10, 11, 12, 13, 14, 15, replacing=True)
    undo(logbook)
    assert times(logbook) == [*draft] and not entry_in(logbook, 3).corrections
    load(10, 11, 12, 13, 14, 15, replacing=True)
    assert times(logbook) == [10, 11, 12, 13, 14, 15]
    undo(logbook, 1)
    assert times(logbook) == []


def test_undoing_an_import_takes_out_only_what_it_brought_and_it_can_come_again(logbook, load):
    load(10, 11)
    load(20, 21, 22, name="more.csv", replacing=False)
    undo(logbook, 1)
    assert times(logbook) == [20, 21, 22]
    assert load(10, 11, replacing=False).startswith("Imported 2 attempts.")


KILLED = """
import os, sys
from pathlib import Path
from exhibit.cli.log import import_file
from exhibit.logbook import history, investigation
from exhibit.logbook.disk import backups
from exhibit.logbook.store import Logbook

folder, work = Path(sys.argv[1]), sys.argv[2]
connect, whole = backups.connect, (folder / "logbook.sqlite").read_bytes()

def dying_after(writes):
    def count(statement):
        nonlocal writes
        writes -= statement.startswith(("REPLACE", "INSERT", "UPDATE", "DELETE", "COMMIT"))
        if writes < 0:
            os._exit(9)

    def connect_and_count(*given):
        db = connect(*given)
        db.execute("PRAGMA cache_size = 1")  # so that half a change really reaches the file
        db.set_trace_callback(count)
        return db

    return connect_and_count

for writes in range(999):
    (path := folder / f"killed-{writes:03}.sqlite").write_bytes(whole)
    if not os.fork():
        logbook, backups.connect = Logbook(path), dying_after(writes)
        if work == "import":
            import_file(logbook, folder / "work.csv", replacing=True)
        else:
            logbook.write(history.undo, logbook.read(investigation.current).id, 1)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.parametrize("work", ["import", "undo"])
def test_a_kill_in_mid_change_leaves_all_of_it_or_none(logbook, open_logbook, carry, tmp_path, work):
    home = open_logbook("home.sqlite")
    id = begin(home)
    carry(home, logbook)
    for kind in ("words", "time", "type in", "way", "viva"):
        CHANGES[kind](home, id)
    carry(home, open_logbook("spare.sqlite"))
    before = state_of(logbook)
    subprocess.run([sys.executable, "-c", KILLED, tmp_path, work], check=True, cwd=Path(__file__).parents[2])
    assert list(tmp_path.glob("killed-*-journal"))
    *killed, finished = (Logbook(path) for path in sorted(tmp_path.glob("killed-*.sqlite")))
    assert len(killed) > 5 and state_of(finished) != before
    assert all(state_of(each) == before and not each.warning for each in killed)
