"""Planning an investigation, typing in its times and reading its results."""

from dataclasses import replace
from random import Random

from exhibit.game.attempt import Source
from exhibit.kiosk.screen import Route
from exhibit.kiosk.screens.common.asking import ask_seconds
from exhibit.logbook.entries import Field
from exhibit.logbook.investigation import Investigation, Words
from exhibit.logbook.store import Entry, Trial
from tests.kiosk.screens.investigating import HAND, LIDS, enter, found, open_investigation
from tests.kiosk.tour_records import go
from tests.logbook.scenes import game, made_up_trials, timed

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
    show.tap("Plan", "Add a person")
    enter(show, "ada")
    show.tap("5", "2", "More", "Moves")
    words = Words(prediction="it will help", conclusion="half")
    assert found(show).investigation == Investigation("music", ("off", "on"), "moves", ("ada",), (2, 3, 4), 2, words)
    assert "That makes 12 trials." in show.words


def test_a_verdict_half_way_through_says_that_trials_are_still_to_come(rehearse):
    show, plan = rehearse(), replace(HAND, sizes=(2, 3, 4, 5))
    show.logbook.add_entries(made_up_trials(plan, Random(1))[:-3])
    open_investigation(show, plan)
    assert "For these 2 people, it could be luck." in show.words and "3 trials are still to come" in show.words


def test_a_second_person_of_the_same_name_is_told_what_to_do(rehearse):
    show = rehearse()
    open_investigation(show, HAND, "Plan", "Add a person")
    enter(show, "ada")
    assert "already in the plan" in show.words and found(show).investigation.people == ("Ada", "Ben")


def test_nothing_is_removed_without_a_count_or_by_a_double_tap(rehearse):
    show = rehearse()
    show.logbook.add(game(), "Ada", LEFT)
    show.logbook.add_import("sheet.csv", [Entry(timed(3, 9), "h1", name="Ben", trial=LEFT, left_out="Sneezed")])
    open_investigation(show, HAND, "Plan", "The thing to change", "Remove this one")
    assert "2 trials? This can't be undone." in show.words
    assert show.labels.index("Keep it") < show.labels.index("Remove it")
    show.tap("Keep it", "Trials", "Undo an import", "sheet.csv, 1 row")
    assert show.labels.index("Keep it") < show.labels.index("Undo it") and len(found(show).logged) == 2


def test_twenty_sizes_fit_the_chart_and_the_table_has_them_all(rehearse):
    show = rehearse()
    for lids in range(1, 21):
        show.logbook.add(timed(lids, 1.5 * 2**lids), "Ada", Trial(LIDS.variable))
    open_investigation(show, LIDS)
    assert "1500000" in show.words and not show.shell.canvas.clipped
    show.tap("More results", "Next", "Next")
    assert "1,048,575" in show.words and "1572864" in show.words and not show.shell.canvas.clipped


def test_a_student_says_who_went_first(rehearse):
    show = rehearse()
    trials = [
        Entry(timed(3, 9, source=Source.IMPORTED), f"h{n}", name="Ada", trial=Trial("Hand", hand))
        for n, hand in enumerate(HAND.conditions)
    ]
    show.logbook.add_import("sheet.csv", trials)
    open_investigation(show, HAND, "Trials", "Who went first")
    assert not found(show).pairs[0].order_known
    show.tap("Left hand")
    assert [(pair.first.trial, pair.order_known) for pair in found(show).pairs] == [(LEFT, True)]
    show.tap("Not known")
    assert not found(show).pairs[0].order_known


def test_a_new_investigation_offers_the_same_people_and_can_be_renamed_regrouped_and_removed(rehearse):
    show = rehearse()
    open_investigation(show, replace(HAND, words=Words("Mo", "Which hand?")), "Plan", "The thing to change")
    show.tap("Talking", "The same student and people", "The thing to change", "Rename this one")
    enter(show, " aloud")
    show.tap("Each person tries", "Only one way", "People", "Ada: In silence", "While talking")
    plan = found(show).investigation
    assert (plan.variable, plan.words) == ("Talking aloud", Words("Mo"))
    assert plan.group_of_each() == {"Ada": "While talking", "Ben": "While talking"}
    show.tap("The thing to change", "Remove this one", "Remove it")
    assert found(show).investigation.variable == "Hand"
    show.tap("The thing to change", "Remove this one", "Remove it")
    assert "Pick one thing" in show.words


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
    entry = show.logbook.entry(1)
    assert (entry.name, entry.trial, entry.left_out) == ("Ben", LEFT, "sneezed")
    assert (entry.attempt.seconds, entry.attempt.minimum) == (12.5, 15)
    assert dict(entry.corrections) == {"name": "Ada", "condition": "Right hand", "lids": 3, "seconds": 125}


def test_merging_undoing_and_untagging(rehearse):
    show = rehearse()
    show.logbook.tag(show.logbook.add(game(), "adda"), LEFT)
    show.logbook.add_import("sheet.csv", [Entry(timed(3, 9), "h1", name="Ben", trial=LEFT, imported=True)])
    open_investigation(show, HAND, "Trials")
    show.tap("Merge names", "adda", "Ada", "Undo an import", "sheet.csv, 1 row", "Undo it")
    (entry,) = found(show).trials
    assert (entry.name, entry.trial, dict(entry.corrections)[Field.VARIABLE]) == ("Ada", LEFT, "")
    show.tap("Game 1")
    assert "Time" not in show.labels
    show.tap("Not a trial")
    assert found(show).logged == []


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
