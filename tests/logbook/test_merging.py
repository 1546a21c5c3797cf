"""A pupil carries their project between home, the fair and their teacher's laptop."""

from dataclasses import replace

import pytest

from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.investigation.findings import current_findings
from exhibit.logbook import Trial, investigation, scores
from exhibit.logbook.entries import Went
from exhibit.logbook.investigation import Investigation, Viva, Words
from tests.logbook.scenes import changes, correct, edit, entry_in, exported, game, plan_of, state_of, timed, undo
from tools.games import add_game

LEFT, RIGHT = Trial("Hand", "Left"), Trial("Hand", "Right")
PLAN = Investigation("Hand", ("Left", "Right"), people=("Ada",), words=Words("Zoë", conclusion="No idea"))


@pytest.fixture
def home(open_logbook):
    home = open_logbook("home.sqlite")
    home.save_investigation(PLAN)
    add_game(home, timed(3, 125), "Ada", LEFT)
    add_game(home, timed(3, 10), "Ada", RIGHT)
    return home


@pytest.fixture
def fair(open_logbook, home, carry):
    carry(home, fair := open_logbook("fair.sqlite"))
    return fair


@pytest.fixture
def school(open_logbook):
    """Another pupil has a project of the same name, with an Ada of his own."""
    school = open_logbook("school.sqlite")
    school.save_investigation(replace(PLAN, words=Words("Omar", conclusion="Mine")))
    add_game(school, timed(3, 30), "Ada", LEFT)
    return school


def conclude(logbook, text):
    logbook.write_words(plan_of(logbook).id, "conclusion", text)


def conclusion(logbook):
    return plan_of(logbook).words.conclusion


def test_somebody_else_s_export_is_a_new_project_and_can_be_undone(home, school, carry):
    omars = state_of(school)
    said = carry(home, school)
    assert "A new project: “Hand” by Zoë." in said and "--pool" in said
    assert state_of(school) == state_of(home)
    undo(school)
    assert state_of(school) == omars
    carry(home, school)
    assert state_of(school) == state_of(home) and len(school.read(investigation.investigations)) == 2


def test_pooling_is_asked_for_and_keeps_namesakes_apart(home, school, carry):
    omars = state_of(school)
    assert "Pooled with “Hand” by Omar" in carry(home, school, pool=True)
    carry(home, school, pool=True)
    found = school.read(current_findings)
    assert (len(found.trials), found.people, found.investigation.words) == (3, 2, Words("Omar", conclusion="Mine"))
    undo(school)
    assert state_of(school) == omars


def test_a_project_that_was_added_first_can_still_be_pooled(home, school, carry):
    omars = plan_of(school).id
    carry(home, school)
    school.write(investigation.show, omars)
    assert carry(home, school, pool=True).startswith("Imported 2 attempts. Pooled with “Hand” by Omar")


def test_a_class_of_thirty_projects_is_exported_and_imported_whole(home, logbook, carry):
    for number in range(30):
        home.save_investigation(replace(PLAN, id=f"h{number}", words=Words(*[f"{number} शब्द" * 100] * 10)))
        add_game(home, timed(3, 20), "Ada", LEFT)
    carry(home, logbook)
    assert exported(logbook) == exported(home) and len(logbook.read(investigation.investigations)) == 31


def test_trials_of_another_test_are_not_pooled(home, school, carry):
    school.save_investigation(Investigation("Music", ("On", "Off")))
    with pytest.raises(UserError, match="without --pool"):
        carry(home, school, pool=True)


def test_a_sheet_joins_the_project_on_show_and_no_other_pupil_s(school, tmp_path):
    (sheet := tmp_path / "a.csv").write_text("Name,Lids,Seconds,Variable,Condition\nAda,3,9,Hand,Left")
    school.save_investigation(Investigation("Music", ("On", "Off"), words=Words("Zoë")))
    import_file(school, sheet)
    assert [plan.words.student for plan in school.read(investigation.investigations)] == ["", "Zoë", "Omar"]
    school.save_investigation(replace(PLAN, id="h2"))
    assert import_file(school, sheet) == "Imported 1 attempt. The trials join “Hand” by Zoë."
    assert import_file(school, sheet, separate=True) == "Imported 1 attempt."
    assert len(school.read(investigation.investigations)) == 5


def test_edits_are_told_and_then_taken_with_the_first_readings_kept(home, fair, carry):
    conclude(home, "Left is slower")
    home.leave_out(2, "The phone rang")
    correct(home, 1, attempt=timed(3, 12.5))
    correct(home, 1, went=Went.FIRST)
    before = state_of(fair)
    said = carry(home, fair)
    assert "Conclusion, in “Hand” by Zoë, newer in the file: not taken" in said and said.endswith("add --replace.")
    assert "here:        No idea\n  in the file: Left is slower" in said and "left out (The phone rang)" in said
    assert state_of(fair) == before
    carry(home, fair, replacing=True)
    assert state_of(fair) == state_of(home) and entry_in(fair, 1).corrections == (("seconds", 125),)
    assert carry(home, fair) == "Imported 0 attempts. 2 were already in the logbook."
    undo(fair)
    assert state_of(fair) == before
    carry(home, fair, replacing=True)
    assert state_of(fair) == state_of(home)


def test_an_older_export_destroys_nothing_newer(home, fair, carry):
    conclude(fair, "Newer words")
    correct(fair, 1, attempt=timed(3, 13), trial=RIGHT)
    fair.hide_attempt(2)
    edit(fair, rounds=2)
    before = state_of(fair)
    assert "newer here: not taken\n  here:        Newer words" in carry(home, fair, replacing=True)
    assert state_of(fair) == before


def test_changes_to_different_things_are_both_kept_all_the_way_round(home, fair, carry):
    conclude(home, "From home")
    edit(home, people=(*plan_of(home).people, "Ben"))
    edit(fair, rounds=2)
    add_game(fair, timed(3, 20), "Cho", LEFT)
    fair.keep_viva(plan_of(fair).id, Viva("v1", "2026-03-14", (("Why?", True),)))
    carry(home, fair, replacing=True)
    carry(fair, home, replacing=True)
    for plan in map(plan_of, (home, fair)):
        assert (plan.words.conclusion, plan.rounds, len(plan.vivas)) == ("From home", 2, 1)
        assert sorted(each.name for each in plan.roster) == ["Ada", "Ben", "Cho"]
        assert [each.code for each in plan.roster] == ["P1", "P2", "P3"]
    assert home.recent(1)[0].name == "Cho" and "\n" not in carry(home, fair) + carry(fair, home)


@pytest.mark.parametrize(("replacing", "winner", "loser"), [(True, "Home", "Fair"), (False, "Fair", "Home")])
def test_a_conflict_shows_both_sides_and_keeps_the_loser(home, fair, carry, replacing, winner, loser):
    conclude(home, "Home")
    conclude(fair, "Fair")
    assert "with neither newer: not taken\n  here:        Fair\n  in the file: Home" in carry(home, fair)
    carry(home, fair, replacing=replacing)
    assert (conclusion(fair), changes(fair)[0].earlier_words) == (winner, loser)
    assert "neither" not in carry(home, fair) + carry(fair, home, dry_run=True)
    undo(fair)
    assert conclusion(fair) == loser


def test_a_copy_with_codes_goes_home_and_back_without_losing_a_name(fair, open_logbook, carry):
    conclude(fair, "Ada was slow.")
    fair.leave_out(1, "Ada sneezed")
    before, bedroom = state_of(fair), open_logbook("bedroom.sqlite")
    carry(fair, bedroom, one_project=True)
    assert (conclusion(bedroom), entry_in(bedroom, 1).name) == ("P1 was slow.", "P1")
    assert "\n" not in carry(bedroom, fair, one_project=True, replacing=True) and state_of(fair) == before
    add_game(bedroom, timed(4, 40), "P1", LEFT)
    carry(bedroom, fair, one_project=True)
    assert fair.recent(1)[0].name == "Ada"
    assert "A person, in “Hand” by Zoë, newer in the file" in carry(fair, bedroom)


def test_a_plan_travels_whole_before_it_has_any_trials(open_logbook, carry):
    home, fair = open_logbook("a.sqlite"), open_logbook("b.sqlite")
    words = Words(method="Time them", credits="Mum", conclusion="long " * 150 + "end")
    home.save_investigation(replace(PLAN, in_groups=True, extra_sheets=("tip",), words=words))
    assert carry(home, fair) == "Imported 0 attempts. A new project: “Hand”."
    assert (plan_of(fair), fair.recent(9)) == (plan_of(home), [])


def test_what_the_board_measured_is_not_changed_by_an_edited_export(home, tmp_path):
    add_game(home, game(3, 14.0004), "Ada", LEFT)
    (tmp_path / "edited.csv").write_bytes(exported(home).replace(",14.0,", ",5.0,").encode())
    assert "1 row had other figures" in import_file(home, tmp_path / "edited.csv", replacing=True)
    assert entry_in(home, 3).attempt.seconds == 14.0004


def test_a_renamed_project_person_and_condition_each_stay_one(home, fair, carry):
    add_game(fair, timed(3, 11), "Ada", LEFT)
    plan = plan_of(home).with_condition_renamed("Left", "Weak")
    home.edit(plan.id, "x", lambda _: replace(plan.with_person(plan.roster[0]._replace(name="Eve")), variable="Arm"))
    add_game(home, timed(3, 12), "Eve", Trial("Arm", "Weak"))
    carry(home, fair, replacing=True)
    assert fair.read(investigation.investigations) == [plan_of(home)]
    trials = [(entry.name, *entry.trial, entry.corrections) for entry in fair.recent(9)]
    assert sorted(trials) == [("Eve", "Arm", "Right", ()), *[("Eve", "Arm", "Weak", ())] * 3]


def test_a_row_mended_by_a_corrected_sheet_is_not_doubled(home, fair, carry, tmp_path):
    for seconds in (310, 31):
        (tmp_path / "times.csv").write_text(f"Name,Lids,Seconds\nMo,3,9\nMo,4,{seconds}")
        import_file(home, tmp_path / "times.csv", replacing=True)
        carry(home, fair, replacing=True)
    mended = [(entry.attempt.seconds, entry.corrections) for entry in fair.recent(9) if entry.name == "Mo"]
    assert mended == [(31, (("seconds", 310),)), (9, ())]


def test_a_logbook_file_is_imported_whole_and_left_as_it_was(home, logbook):
    add_game(home, game(3, 9), picture="red-fox")
    before = home.database.path.read_bytes()
    assert import_file(logbook, home.database.path) == "Imported 3 attempts. A new project: “Hand” by Zoë."
    assert exported(logbook) == exported(home) and home.database.path.read_bytes() == before
    assert logbook.read(scores.to_beat, False, 3).picture == "red-fox"


def test_a_file_that_is_no_logbook_is_refused(logbook, tmp_path):
    (tmp_path / "other.sqlite").write_text("rubbish" * 99)
    with pytest.raises(UserError, match="not a logbook"):
        import_file(logbook, tmp_path / "other.sqlite")
