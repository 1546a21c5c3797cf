from dataclasses import replace

import pytest

from exhibit.files import UserError
from exhibit.game.attempt import Source
from exhibit.investigation import sentences
from exhibit.investigation.findings import current_findings
from exhibit.logbook import changes, investigation
from exhibit.logbook.entries import Field
from exhibit.logbook.investigation import Investigation, Words
from exhibit.logbook.store import Entry, Trial
from tests.logbook.scenes import game, timed

LEFT, RIGHT = Trial("Hand", "Left"), Trial("Hand", "Right")


def row(seconds, trial=LEFT):
    return Entry(timed(3, seconds, source=Source.IMPORTED), f"h{seconds}", name="Ada", trial=trial, imported=True)


def times(logbook):
    return [entry.attempt.seconds for entry in reversed(logbook.recent(99))]


def test_the_first_reading_is_kept_however_often_it_is_mended(logbook):
    id = logbook.add(timed(3, 125), "Adda", LEFT)
    for seconds in (12, 12.5):
        logbook.correct_figures(id, timed(3, seconds))
    logbook.rename(id, "Ada")
    logbook.tag(id, RIGHT)
    (entry,) = logbook.read(current_findings).corrected
    assert [sentences.correction(entry, each) for each in entry.corrections] == [
        "The name was “Adda”, and is now “Ada”.",
        "The condition was “Left”, and is now “Right”.",
        "The time was 125 s, and is now 12.5 s.",
    ]
    logbook.tag(id, LEFT)
    assert Field.CONDITION not in dict(logbook.entry(id).corrections)


def test_what_the_board_measured_cannot_be_changed(logbook):
    with pytest.raises(UserError, match="Leave it out"):
        logbook.correct_figures(logbook.add(game(), "Ada", LEFT), game(3, 5))


def test_a_first_nickname_is_no_correction_but_a_tag_is(logbook):
    id = logbook.add(game())
    logbook.rename(id, "Ada")
    assert logbook.entry(id).corrections == ()
    logbook.tag(id, LEFT)
    assert logbook.read(current_findings).trials[0].corrections == ((Field.VARIABLE, ""), (Field.CONDITION, ""))


def test_a_hidden_name_is_not_given_away_by_its_correction(logbook):
    id = logbook.add(game(), "Rude", LEFT)
    logbook.hide_name("Rude")
    logbook.rename(id, "Ada")
    entry = logbook.entry(id)
    assert "Rude" not in sentences.correction(entry, entry.corrections[0])


def test_two_spellings_become_one_person_in_the_plan_too(logbook):
    logbook.save_investigation(Investigation("Hand", ("Left", "Right"), people=("Ada", "Adda")))
    logbook.add(game(), "Ada", LEFT)
    logbook.add(game(), "ADDA", RIGHT)
    logbook.merge_names("Adda", "Ada")
    found = logbook.read(current_findings)
    assert (found.investigation.people, len(found.comparison.pairs)) == (("Ada",), 1)
    assert found.corrected[0].corrections == ((Field.NAME, "ADDA"),)


def test_a_trial_left_out_can_count_again(logbook):
    id = logbook.add(game(), "Ada", LEFT)
    logbook.leave_out(id, "The phone rang")
    assert sentences.why_not_counted(*logbook.read(current_findings).exclusions[0]) == "Left out: The phone rang"
    logbook.leave_out(id, "")
    assert len(logbook.read(current_findings).trials) == 1


def test_undoing_an_import_takes_out_only_what_it_brought(logbook):
    logbook.add(game(3, 9), "Ada")
    logbook.add_import("one.csv", [row(10)])
    logbook.add_import("two.csv", [row(10), row(11, Trial("Music", "On"))])
    assert logbook.add_import("two.csv", [row(10)]) == []
    two, one = logbook.read(changes.imports)
    assert [(each.name, each.added) for each in (one, two)] == [("one.csv", 1), ("two.csv", 1)]
    logbook.undo_import(two.id)
    assert times(logbook) == [9, 10] and logbook.read(investigation.current).variable == "Hand"


def test_a_corrected_sheet_mends_its_row_in_place_and_can_be_undone(logbook):
    first, _ = logbook.add_import("sheet.csv", [row(125), row(20)])
    assert logbook.add_import("sheet.csv", [row(12.5), row(20)], corrected={first: row(12.5)}) == []
    assert times(logbook) == [12.5, 20] and logbook.entry(first).corrections == ((Field.SECONDS, 125),)
    logbook.undo_import(logbook.read(changes.imports)[0].id)
    assert times(logbook) == [125, 20] and logbook.entry(first).corrections == ()
    assert logbook.add_import("sheet.csv", [row(125)]) == []


def test_a_later_mend_outlives_the_undoing_of_a_corrected_sheet(logbook):
    (id,) = logbook.add_import("sheet.csv", [row(125)])
    logbook.add_import("sheet.csv", [], corrected={id: row(12.5)})
    logbook.correct_figures(id, row(13).attempt)
    logbook.undo_import(logbook.read(changes.imports)[0].id)
    assert times(logbook) == [13] and logbook.entry(id).corrections == ((Field.SECONDS, 125),)


def test_an_import_never_overwrites_the_students_words(logbook):
    mine = Investigation("Hand", ("Left", "Right"), words=Words("Zoë"))
    logbook.add_import("a.csv", [row(10)], [mine])
    logbook.add_import("b.csv", [row(11)], [replace(mine, words=Words("Someone else"))])
    assert logbook.read(investigation.current) == mine


def test_an_import_goes_on_show_in_place_of_an_investigation_with_nothing_in_it(logbook):
    logbook.save_investigation(investigation.READY[0])
    logbook.add_import("a.csv", [row(10)])
    assert logbook.read(investigation.current).variable == "Hand"
    logbook.save_investigation(Investigation("Music", ("On", "Off"), words=Words("Zoë")))
    logbook.add_import("b.csv", [row(11)])
    assert logbook.read(investigation.current).variable == "Music"
