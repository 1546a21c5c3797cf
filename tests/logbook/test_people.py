"""People are not spellings, their names stay off paper, and they can be forgotten."""

import json
import re
from dataclasses import replace

import pytest

from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.investigation.findings import current_findings
from exhibit.kiosk.screens.paper.printing import save_work
from exhibit.logbook import Trial, investigation, privacy
from exhibit.logbook.investigation import Investigation, Viva, Words
from exhibit.storage.devices import Laptop
from tests.logbook.scenes import changes, correct, edit, entry_in, game, plan_of, timed, undo
from tools.games import add_game

LEFT, RIGHT = Trial("Hand", "Left"), Trial("Hand", "Right")
HAND = Investigation("Hand", ("Left", "Right"), people=("Zuleika", "आरव"), sizes=(3,), words=Words("Priya"))


@pytest.fixture
def logbook(logbook):
    logbook.save_investigation(HAND)
    for name in HAND.people:
        add_game(logbook, timed(3, 10), name, LEFT)
        add_game(logbook, timed(3, 12), name, RIGHT)
    return logbook


def change_person(logbook, number, **fields):
    logbook.edit(plan_of(logbook).id, "x", lambda plan: plan.with_person(plan.roster[number - 1]._replace(**fields)))


def files_with(folder, name):
    spellings = (name.encode().lower(), json.dumps(name)[1:-1].encode().lower())
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if any(each in path.read_bytes().lower() for each in spellings)]


def test_a_rename_is_one_step_and_the_plan_follows(logbook):
    change_person(logbook, 1, name="Zu")
    found = logbook.read(current_findings)
    assert ([entry.name for entry in found.trials][:2], found.left, found.corrected) == (["Zu", "Zu"], [], [])


def test_two_children_with_one_name_are_two_people(logbook, tmp_path):
    change_person(logbook, 2, name="zuleika")
    found = logbook.read(current_findings)
    assert (found.people, len(found.pairs)) == (2, 2)
    assert {entry.name for entry in found.trials} == {"Zuleika (P1)", "zuleika (P2)"}
    (tmp_path / "a.csv").write_text("Name,Lids,Seconds,Condition\nZuleika,4,30,Left")
    with pytest.raises(UserError, match="P1 and P2 have the same name"):
        import_file(logbook, tmp_path / "a.csv")
    (tmp_path / "a.csv").write_text("Name,Lids,Seconds,Condition\np2,4,30,Left")
    import_file(logbook, tmp_path / "a.csv")
    assert logbook.recent(1)[0].code == "P2"


def test_a_sheet_that_already_has_codes_keeps_them(logbook, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Lids,Seconds\nP10,4,30\nMo,4,31\np2,4,32")
    import_file(logbook, tmp_path / "a.csv")
    assert [entry.code for entry in logbook.recent(3)] == ["P2", "P11", "P10"]


def test_two_spellings_become_one_person_and_nobody_else_s_code_changes(logbook):
    add_game(logbook, timed(3, 11), "Zulieka", LEFT)
    add_game(logbook, timed(3, 11), "Cho", LEFT)
    change_person(logbook, 3, same_as=plan_of(logbook).roster[0].id)
    assert [entry.code for entry in logbook.recent(2)] == ["P4", "P1"]
    assert [each.name for each in plan_of(logbook).participants] == ["Zuleika", "आरव", "Cho"]


def test_nobody_changes_group_when_another_leaves(logbook):
    logbook.save_investigation(replace(investigation.READY[2], people=("Ada", "Ben", "Cho")))
    edit(logbook, people=(*plan_of(logbook).people[1:], "Dev"))
    groups = {plan_of(logbook).name_of(id): way for id, way in plan_of(logbook).group_of_each().items()}
    assert groups == {"Ben": "With the tip", "Cho": "Without the tip", "Dev": "Without the tip"}


def test_conditions_are_renamed_swapped_and_joined(logbook):
    def rename(old, new):
        logbook.edit(plan_of(logbook).id, "x", lambda plan: plan.with_condition_renamed(old, new))
        return plan_of(logbook).conditions, entry_in(logbook, 1).condition, entry_in(logbook, 2).condition

    assert rename("Left", "Weak") == (("Weak", "Right"), "Weak", "Right")
    assert logbook.read(current_findings).left == []
    rename("Right", "Left")
    assert rename("Weak", "Right") == (("Right", "Left"), "Right", "Left")
    assert rename("Left", "right") == (("Right",), "Right", "Right")
    assert rename("Right", "Both") == (("Both",), "Both", "Both")


def test_a_growing_sheet_follows_a_rename(logbook, tmp_path):
    (sheet := tmp_path / "a.csv").write_text(rows := "Name,Lids,Seconds,Condition\nBenn,3,9,Left\n")
    import_file(logbook, sheet)
    change_person(logbook, 3, name="Ben")
    sheet.write_text(rows + "Benn,3,8,Right")
    import_file(logbook, sheet)
    assert [entry.name for entry in logbook.recent(2)] == ["Ben", "Ben"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Ada's time beat ADA and Adam.", "P1's time beat P1 and Adam."),
        ("Will the left be slower? Will was, and will be.", "Will the left be slower? P2 was, and will be."),
        ("Jack and आरव, not आरवी", "P3/P4 and P5, not आरवी"),
        ("Big lids slowed Mei, Mei Lin and Big Sam. Child lock.", "Big lids slowed P8, P8 and P9. Child lock."),
        ("mei lin and jack will win", "P8 and P3/P4 will win"),
        ("A dropped 3 lids: not in ada_times.csv", "A dropped 3 lids: not in P1_times.csv"),
    ],
)
def test_names_in_the_pupil_s_own_words_become_codes(written, shown):
    names = ("ada", "Will", "Jack (8A)", "Jack (8C)", "आरव", "A", "3", "Mei Lin", "Big Sam", "Child 1")
    assert privacy.Coder((name, f"P{number}") for number, name in enumerate(names, 1))(written) == shown


def test_a_saved_copy_is_one_project_and_names_no_participant(logbook, home):
    mine = plan_of(logbook).id
    logbook.write_words(mine, "conclusion", "Zuleika beat आरव.")
    logbook.leave_out(1, "Zuleika sneezed")
    correct(logbook, 2, person="", name="Quentin")
    add_game(logbook, game(), "Nickname")
    logbook.save_investigation(replace(HAND, id="h2", people=("Xavier",), words=Words("Omar", "His question")))
    add_game(logbook, timed(3, 77.7), "Xavier", LEFT)
    logbook.keep_viva("h2", Viva("v1", "2026-03-14", (("His viva", True),)))
    logbook.write(investigation.show, mine)
    folder = save_work(Laptop(), logbook, "reed").folder
    assert len(list(folder.iterdir())) == 4
    for path in folder.iterdir():
        text = re.sub(r"base64,[^)]*", "", path.read_text(encoding="utf-8"))
        assert not re.search(r"Zuleika|आरव|Quentin|Nickname|Xavier|Omar|His question|His viva|>77\.7<|,77\.7,", text)
        assert path.name == "moves.csv" or ("P1 beat P2." in text and "Priya" in text)
    assert logbook.read(privacy.on_show).words.conclusion == "P1 beat P2."


def test_a_forgotten_name_is_in_no_file_and_no_undo_brings_it_back(logbook, tmp_path, tmp_path_factory):
    plan = plan_of(logbook)
    (sheet := tmp_path_factory.mktemp("stick") / "zuleika.csv").write_text(
        "Name,Lids,Time,Condition\nZooleika,4,30,Left"
    )
    import_file(logbook, sheet)
    change_person(logbook, 3, same_as=plan.people[0])
    logbook.write_words(plan.id, "conclusion", "Zuleika was quick.")
    logbook.leave_out(3, "Zuleika talked")
    logbook.leave_out(3, "")
    logbook.tend()
    change_person(logbook, 1, name="Zuzu")
    (tmp_path / "logbook-damaged-1.sqlite").write_bytes(logbook.database.path.read_bytes())
    (tmp_path / "logbook-damaged-2.sqlite").write_text("Somebody else")
    (tmp_path / "hanoi.log.1").write_text("KeyError: 'ZULEIKA'")
    (tmp_path / "logbook.sqlite.new.part").write_text("Zuleika")
    assert len(files_with(tmp_path, "Zuleika")) == 5
    logbook.forget(plan.people[0])
    assert [files_with(tmp_path, name) for name in ("Zuleika", "Zooleika", "Zuzu")] == [[], [], []]
    assert len(files_with(tmp_path, "आरव")) == 2 and (tmp_path / "logbook-damaged-2.sqlite").exists()
    found = logbook.read(current_findings)
    assert (len(found.trials), found.trials[0].name) == (5, "P1")
    assert found.investigation.words.conclusion == "P1 was quick."
    undo(logbook, len(changes(logbook)) - 2)
    assert plan_of(logbook).roster[0].name == "" and not files_with(tmp_path, "Zuleika")


def test_a_namesake_is_forgotten_only_on_request(logbook, tmp_path):
    person = plan_of(logbook).people[0]
    add_game(logbook, game(), "zuleika")
    logbook.save_investigation(replace(HAND, id="h2"))
    other = plan_of(logbook).people[0]
    assert logbook.read(privacy.namesakes, person) == {other}
    logbook.forget(person)
    assert plan_of(logbook).name_of(other) == "Zuleika"
    logbook.forget(other, with_namesakes=True)
    assert files_with(tmp_path, "Zuleika") == []


def test_an_older_export_does_not_bring_a_forgotten_name_back(logbook, open_logbook, carry):
    carry(logbook, other := open_logbook("other.sqlite"))
    logbook.forget(plan_of(logbook).people[0])
    carry(other, logbook, replacing=True)
    assert entry_in(logbook, 1).name == "P1"


def test_starting_again_clears_everybody_from_every_file(logbook, tmp_path):
    add_game(logbook, game(), "Nickname")
    logbook.tend()
    (tmp_path / "logbook-damaged-1.sqlite").write_bytes(logbook.database.path.read_bytes())
    logbook.start_again()
    assert [files_with(tmp_path, name) for name in ("Zuleika", "आरव", "Priya", "Nickname")] == [[]] * 4
    assert (plan_of(logbook), add_game(logbook, game()), logbook.warning) == (None, 1, None)


def test_an_error_that_quotes_a_name_is_shown_and_not_logged(rehearse, caplog):
    def refuse():
        raise UserError("Zuleika has no time.")

    show = rehearse()
    show.kiosk.jobs.run(refuse)
    show.wait(1)
    assert "Zuleika" in show.words and "Zuleika" not in caplog.text


@pytest.fixture
def watched(logbook):
    """A project whose variable and conditions name a participant. Two of them would have the same code."""
    edit(logbook, variable="Zuleika watching", in_groups=True)
    for old, new in (("Left", "With Zuleika"), ("Right", "With P1")):
        logbook.edit(plan_of(logbook).id, "x", lambda plan, names=(old, new): plan.with_condition_renamed(*names))
    add_game(logbook, timed(3, 9), "आरव", Trial("Zuleika watching", "Near zuleika"))
    correct(logbook, 5, trial=Trial("Zuleika watching", "With Zuleika"))
    add_game(logbook, timed(3, 8), "आरव", Trial("Zuleika watching", "Near zuleika"))
    return logbook


def conditions_played(logbook):
    plan = plan_of(logbook)
    return len(plan.conditions), [
        plan.conditions.index(each.condition) for each in logbook.read(current_findings).logged
    ]


def test_a_name_in_the_variable_or_a_condition_is_coded_on_paper(watched):
    folder = save_work(Laptop(), watched, "reed").folder
    assert files_with(folder, "Zuleika") == []
    assert all(words in (folder / "report.html").read_text() for words in ("P1 watching", "Near P1", ") With P1"))


def test_a_name_in_the_variable_or_a_condition_is_forgotten(watched, tmp_path):
    before = conditions_played(watched)
    watched.forget(plan_of(watched).people[0])
    assert files_with(tmp_path, "Zuleika") == []
    assert (plan_of(watched).variable, conditions_played(watched)) == ("P1 watching", before)


def test_a_copy_with_coded_conditions_comes_back_as_the_same_conditions(watched, open_logbook):
    before, other = conditions_played(watched), open_logbook("other.sqlite")
    import_file(other, save_work(Laptop(), watched, "reed").folder / "attempts.csv")
    add_game(other, timed(4, 30), "P2", Trial("P1 watching", "Near P1"))
    said = import_file(watched, save_work(Laptop(), other, "reed").folder / "attempts.csv")
    assert "not taken" not in said and conditions_played(watched) == (3, [*before[1], 2])


def test_an_older_export_does_not_bring_a_forgotten_name_back_in_a_condition(watched, open_logbook, carry):
    carry(watched, other := open_logbook("other.sqlite"))
    watched.forget(plan_of(watched).people[0])
    carry(other, watched, replacing=True)
    assert "zuleika" not in repr(watched.read(current_findings)).lower()
