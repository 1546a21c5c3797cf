"""Planning an investigation, typing in its times and reading its results."""

from dataclasses import replace
from random import Random

import pygame

from exhibit.game.attempt import Source
from exhibit.kiosk.screen import Route
from exhibit.kiosk.screens.common.asking import ask_seconds
from exhibit.logbook import Entry, Trial
from exhibit.logbook.investigation import READY, Investigation, Words
from tests.kiosk.screens.investigating import HAND, LIDS, enter, found, open_investigation
from tests.kiosk.tour_records import go
from tests.logbook.scenes import add_import, entry_in, game, made_up_trials, timed
from tests.station.bench import refuse
from tools.games import add_game

LEFT = Trial("Hand", "Left hand")


def test_a_student_sets_up_their_own_idea_in_their_own_words(rehearse):
    show = rehearse()
    go(show, Route.INVESTIGATION)
    show.tap("My own idea")
    for answer in ("music", "off", "off", "on"):
        enter(show, answer)
    show.kiosk.nav.dismiss()
    assert found(show).investigation.words == Words()
    show.tap("My prediction")
    enter(show, "it will help")
    show.tap("My conclusion")
    show.press(*"half")
    show.skip(400)
    go(show, Route.INVESTIGATION)
    show.tap("People", "Add a person")
    enter(show, "ada")
    show.tap("Plan", "5", "2", "More", "Moves")
    words = Words(prediction="it will help", conclusion="half")
    plan = found(show).investigation
    assert [*map(plan.name_of, plan.people)] == ["ada"]
    expected = Investigation("music", ("off", "on"), "moves", plan.people, (2, 3, 4), 2, words)
    assert replace(plan, id="", roster=()) == expected
    assert "That makes 12 trials." in show.words


def test_a_verdict_half_way_through_says_that_trials_are_still_to_come(rehearse):
    show, plan = rehearse(), replace(HAND, sizes=(2, 3, 4, 5))
    show.logbook.add_entries(made_up_trials(plan, Random(1))[:-3])
    open_investigation(show, plan)
    assert "For these 2 people, it could be luck." in show.words and "3 trials are still to come" in show.words


def test_two_children_of_one_name_join_and_one_is_renamed_merged_and_forgotten(rehearse):
    show = rehearse()
    open_investigation(show, HAND, "People", "Add a person")
    enter(show, "ada")
    show.tap("Another person called ada")
    assert "P1 | Ada" in show.words and "P3 | ada" in show.words
    show.tap("Plan")
    assert "That makes 6 trials." in show.words
    show.tap("People", "P3", "Rename")
    enter(show, "m")
    assert "adam" in show.words
    show.tap("P3", "The same person as…", "Ben")
    assert "P3" not in show.labels and len(found(show).left) == 4
    show.tap("Undo", "Merged P3 with another person", "Undo it", "P3", "Take them off the plan")
    assert "adam" in show.words and len(found(show).left) == 4
    show.tap("P2", "Forget this person")
    assert show.labels.index("Keep it") < show.labels.index("Forget this person")
    show.tap("Forget this person")
    assert "Ben" not in show.words and [each.name for each in found(show).investigation.roster] == ["Ada", "", "adam"]


def test_a_class_of_thirty_is_one_table_that_scrolls_and_a_slip_is_pointed_out(rehearse):
    show, plan = rehearse(), replace(HAND, people=tuple(f"Child {n}" for n in range(1, 31)), sizes=(3, 4, 5))
    trials = made_up_trials(plan, Random(1))
    trials[2] = replace(trials[2], attempt=replace(trials[2].attempt, seconds=450))
    show.logbook.add_entries(trials)
    open_investigation(show, plan, "People")
    assert "450 ?" in show.words and "P1" in show.labels and "P30" not in show.labels
    show.frame(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert "P1" not in show.labels and "P3" in show.labels
    show.tap("Previous")
    assert "P1" in show.labels
    show.press(*["page down"] * 5)
    assert "Child 30" in show.words
    show.wait(1)
    show.tap("Trials")
    assert show.labels[0] == "Game 3" and "Check it" in show.words


def test_two_pupils_share_a_laptop_and_it_is_cleared_for_next_year(rehearse):
    show = rehearse()
    add_game(show.logbook, game(), "Ada", LEFT)
    open_investigation(show, replace(HAND, words=Words("Mo", "Which hand?")))
    go(show, Route.PROJECTS)
    show.tap("Start a new project", "Hand", "My name")
    enter(show, "jo")
    assert (found(show).investigation.words, found(show).logged) == (Words("jo"), [])
    show.tap("Back", "Remove")
    assert found(show).investigation.words.student == "Mo"
    show.tap("Bring it back", "Hand · Mo")
    assert show.screen == "InvestigationScreen" and len(found(show).logged) == 1
    show.tap("Back")
    for word, is_cleared in (("yes", False), ("clear", True)):
        show.kiosk.nav.dismiss()
        show.tap("Start again for next year", "Clear it all")
        enter(show, word)
        assert (found(show) is None) == is_cleared


def test_words_that_cannot_be_saved_stay_on_screen_until_they_are(rehearse, monkeypatch):
    show = rehearse()
    open_investigation(show, HAND, "My conclusion")
    with monkeypatch.context() as full:
        full.setattr(show.logbook.database, "write", refuse)
        enter(show, "it was luck")
        assert "it was luck" in show.words and not found(show).investigation.words.conclusion
    show.wait(11)
    assert found(show).investigation.words.conclusion == "it was luck"


def test_twenty_sizes_fit_the_chart(rehearse):
    show = rehearse()
    for lids in range(1, 21):
        add_game(show.logbook, timed(lids, 1.5 * 2**lids), "Ada", Trial(LIDS.variable))
    open_investigation(show, LIDS)
    assert "1500000" in show.words and not show.shell.canvas.clipped


def test_a_student_says_who_went_first(rehearse):
    show = rehearse()
    trials = [
        Entry(timed(3, 9, source=Source.IMPORTED), f"h{n}", name="Ada", trial=Trial("Hand", hand))
        for n, hand in enumerate(HAND.conditions)
    ]
    show.logbook.add_entries(trials)
    open_investigation(show, HAND, "Trials", "Who went first")
    assert not found(show).pairs[0].order_known
    show.tap("Left hand")
    assert [(pair.first.trial, pair.order_known) for pair in found(show).pairs] == [(LEFT, True)]
    show.tap("Not known")
    assert not found(show).pairs[0].order_known


def test_a_project_can_be_renamed_and_regrouped(rehearse):
    show = rehearse()
    talking = replace(READY[3], people=HAND.people, words=Words("Mo"))
    open_investigation(show, talking, "Plan", "The thing to change")
    enter(show, " aloud")
    show.tap("Each person tries", "Only one way", "The ways to try", "Rename “While talking”")
    enter(show, " fast")
    show.tap("People", "P1", "Group: In silence", "While talking fast")
    plan = found(show).investigation
    assert (plan.variable, plan.words) == ("Talking aloud", Words("Mo"))
    assert {plan.name_of(id): way for id, way in plan.groups} == dict.fromkeys(("Ada", "Ben"), "While talking fast")


def test_the_method_follows_the_plan_until_it_is_edited_and_words_can_be_rubbed_out(rehearse):
    show = rehearse()
    open_investigation(show, replace(HAND, words=Words("M")), "My method", "Done", "My name", "Rub out", "Done")
    assert found(show).investigation.words == Words()
    show.tap("My method")
    enter(show, " rest")
    assert found(show).investigation.words.method.endswith("goes wrong. rest")


def test_extra_sheets_are_ticked_on_the_print_screen(rehearse):
    show = rehearse()
    open_investigation(show, HAND, "Results", "Print", "The flowchart", "The first-move tip", "The flowchart")
    assert found(show).investigation.extra_sheets == ("tip",) and "9 sheets" in show.words


def test_paper_timings_are_typed_in_and_mended(rehearse):
    show = rehearse()
    open_investigation(show, HAND, "Trials", "Type one in")
    for seconds in ("1.03", "1:75", "2:05"):
        assert not found(show).logged
        show.tap("Time")
        enter(show, seconds)
        show.kiosk.nav.dismiss()
        show.tap("Save")
        show.kiosk.nav.dismiss()
    assert "Left hand" in show.words
    show.tap("Back", "Game 1", "Time")
    enter(show, "12.5")
    show.tap("Condition", "Left hand", "Name", "Ben", "Lids", "4 lids", "Leave it out")
    enter(show, "sneezed")
    entry = entry_in(show.logbook, 1)
    assert (entry.name, entry.trial, entry.left_out) == ("Ben", LEFT, "sneezed")
    assert (entry.attempt.seconds, entry.attempt.minimum) == (12.5, 15)
    assert dict(entry.corrections) == {"name": "P1", "condition": "Right hand", "lids": 3, "seconds": 125}


def test_undo_asks_first_and_says_what_goes_with_it(rehearse):
    show = rehearse()
    open_investigation(show, HAND)
    add_import(show.logbook, "sheet.csv", [Entry(game(), "h1", name="Ben", trial=LEFT)])
    show.logbook.leave_out(1, "Sneezed")
    show.tap("Undo", "Imported sheet.csv")
    assert "1 later change goes with it." in show.words and show.labels.index("Keep it") < show.labels.index("Undo it")
    show.tap("Undo it")
    assert show.screen == "InvestigationScreen" and found(show).logged == []


def test_with_a_code_the_investigation_opens_only_past_it(rehearse):
    show = rehearse()
    show.kiosk.setups.change(code="2468")
    open_investigation(show, HAND)
    assert show.screen == "AskCodeScreen"
    show.press(*"2468")
    show.tap("Results", "Print")
    assert show.screen == "PrintScreen"


def test_a_trial_with_no_condition_shows_only_its_player_in_hindi(rehearse):
    show = rehearse(real="reed")
    show.press("i")
    open_investigation(show, LIDS, "Run the trials")
    assert "Content-Type" not in show.words


def test_a_decimal_comma_on_the_number_pad_is_a_point(rehearse):
    show, typed = rehearse(), []
    ask_seconds(show.kiosk.nav, typed.append)
    enter(show, "12,5")
    assert typed == [12.5]
