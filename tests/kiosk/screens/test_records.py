from dataclasses import replace
from random import Random

import pytest

from exhibit.config import STOPWATCH, DataFolder, Settings, Setup
from exhibit.files import UserError
from exhibit.game.attempt import Outcome, Source
from exhibit.investigation.findings import current_findings
from exhibit.investigation.schedule import schedule
from exhibit.kiosk.screen import Route
from exhibit.kiosk.screens.common.asking import ask_seconds
from exhibit.logbook.entries import Field
from exhibit.logbook.investigation import READY, Investigation, Words
from exhibit.logbook.store import Entry, Trial
from exhibit.puzzle.variants import VARIANTS
from exhibit.tracking.calibration.calibrator import calibrate
from hardware.simulated import SimulatedBoard
from tests.kiosk.tour_records import go, tour
from tests.logbook.scenes import game, made_up_trials, timed
from tests.rehearsal import Rehearsal

LIDS, HAND, TIP, _ = (replace(design, people=("Ada", "Ben"), sizes=(3,)) for design in READY)
LEFT = Trial("Hand", "Left hand")


def enter(show, text):
    show.press(*("space" if letter == " " else letter for letter in text), "return")


def found(show):
    return show.logbook.read(current_findings)


def open_investigation(show, plan, *labels):
    show.logbook.save_investigation(plan)
    go(show, Route.INVESTIGATION)
    show.tap(*labels)
    show.wait(1)


def time_by_hand(show, seconds):
    show.tap("Start")
    show.skip(seconds - 1)
    show.tap("Stop")


@pytest.fixture
def free_build(rehearse, tmp_path):
    DataFolder(tmp_path).save(Setup(Settings(sensor=STOPWATCH)))
    return rehearse()


@pytest.mark.parametrize(("size", "by_keys"), [((800, 480), True), ((1280, 720), False)])
def test_every_screen_fits_and_can_be_reached(rehearse, size, by_keys):
    show = rehearse(size=size, by_keys=by_keys)
    tour(show)
    assert {
        "Not a fair test.",
        "“Left hand” was slower, for these 5 people.",
        "No clear difference: it could be luck.",
    } <= show.shown


def test_the_longest_and_strangest_words_fit(rehearse):
    show, wide = rehearse(), "W" * 80
    plan = Investigation(wide, ("左手", "M" * 80, "\u0928" * 30), people=(wide, "李明"), sizes=(1, 2, 3, 4, 5, 6))
    show.logbook.start_event(wide)
    show.logbook.add(game(source=Source.SIMULATED), wide)
    for person, lids, trial in schedule(plan):
        id = show.logbook.add(timed(lids, 99_999 if trial.condition == "左手" else 0.3 * 2**lids), person, trial)
    show.logbook.leave_out(id, "W" * 400)
    open_investigation(show, replace(plan, rounds=2, words=Words(*["W" * 1000] * 10)), "More results")
    show.tap("How I know", "Growth", "Back")
    show.tap("My words", "Plan", "Trials", "Who went first", "Back", f"Game {id}", "Back", "Run the trials")
    go(show, Route.SCORES)
    show.tap("Place 1")
    assert show.screen == "ReplayScreen"


def test_scores_has_a_board_for_every_variant_and_survives_an_unknown_one(rehearse):
    show = rehearse()
    for rule in ("bicolour", *(variant.id for variant in VARIANTS)):
        show.logbook.add(replace(game(source=Source.SIMULATED), rule=rule), f"P {rule}")
    go(show, Route.SCORES)
    for variant in VARIANTS:
        show.tap("Game", variant.name)
        assert f"P {variant.id}" in show.words
    show.tap("Latest games", "Next")
    assert "bicolour" in show.words and "can't be read" in show.words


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


def test_the_trials_run_in_turn_and_set_up_the_tip(rehearse):
    show = rehearse(real="reed")
    open_investigation(show, TIP, "Run the trials")
    tips = []
    for words in ("Practice game", "Without the tip", "Practice game", "With the tip"):
        assert words in show.words and not show.view.coaching
        tips.append("Tip:" in show.words)
        assert tips[-1] == (show.view.tip is not None)
        show.solve()
        show.wait(2)
    assert tips == [False, False, False, True]
    assert [(entry.name, entry.trial.condition) for entry in found(show).trials] == [
        *(("Ada", "Without the tip"), ("Ben", "With the tip"))
    ]
    assert [entry.name for entry in found(show).practice_games] == ["Ada", "Ben"]
    show.tap("See the results")
    assert "4 people in each group" in show.words and "count" not in show.words


def test_an_earlier_plan_that_alternated_the_tip_runs_in_groups(rehearse):
    show = rehearse()
    open_investigation(show, replace(TIP, in_groups=False), "Plan")
    assert "Only one way" in show.words and "Each person tries" not in show.labels
    assert [(turn.person, turn.tip) for turn in found(show).left] == [("Ada", False), ("Ben", True)]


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


def test_the_stopwatch_keeps_a_count_that_nobody_confirms(free_build):
    show = free_build
    show.press("space", *["return"] * 9)
    show.skip(20)
    show.press("space")
    show.skip(70)
    assert [each.move_count for each in show.attempts] == [9]


def test_one_tap_does_a_trial_again_and_the_first_go_is_kept(rehearse):
    show = rehearse(real="reed")
    open_investigation(show, HAND, "Run the trials", "Someone else first", "Ben", "Skip the practice")
    turn = show.station.snapshot.player
    show.solve()
    show.wait(2)
    show.tap("Do that one again")
    show.wait(1)
    assert show.station.snapshot.player == turn and "4 trials left" in show.words
    assert [entry.left_out for entry, _ in found(show).spoilt] == ["It was played again."]


def test_a_thinker_is_asked_before_a_trial_is_given_up(rehearse):
    show = rehearse(real="reed")
    open_investigation(show, HAND, "Run the trials", "Skip the practice")
    show.move("AC")
    for _ in range(3):
        show.skip(64)
        assert "Still playing?" in show.words
        show.press("x")
    show.solve()
    show.wait(2)
    assert len(found(show).trials) == 1


def test_the_stopwatch_counts_moves_and_asks_before_it_gives_up(free_build):
    show = free_build
    show.press("space", *["return"] * 5)
    show.skip(1_100)
    assert "Still playing?" in show.words
    show.tap("Carry on")
    show.skip(600)
    show.press(*["return"] * 4, "space")
    show.tap("9 moves")
    assert [(each.outcome, each.move_count) for each in show.attempts] == [(Outcome.SOLVED, 9)]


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


def test_the_run_survives_a_tea_break_and_a_restart_and_visitors_stay_out_of_it(rehearse, tmp_path):
    before = Rehearsal(tmp_path)
    open_investigation(before, HAND, "Run the trials", "Skip the practice")
    before.wait(3)
    before.solve()
    before.wait(1)
    before.skip(3_600)
    before.solve()
    before.wait(1)
    before.close()
    show = rehearse()
    assert [(entry.name, bool(entry.trial)) for entry in show.logbook.recent(9)] == [("", False), ("Ada", True)]
    go(show, Route.INVESTIGATION)
    show.tap("Run the trials")
    assert all(words in show.words for words in ("3 trials left", "Ada", "Left hand"))
    show.tap("Someone else first", "Ben")
    assert show.station.snapshot.player.name == "Ben"


def test_a_game_of_the_wrong_size_is_not_the_trial(rehearse):
    show = rehearse(real="reed")
    open_investigation(show, replace(HAND, sizes=(4,)), "Run the trials")
    assert "First build a tower of 4 lids." in show.words
    show.solve()
    show.wait(2)
    assert found(show).logged == [] and "4 trials left" in show.words


def test_the_free_build_runs_trials_on_the_stopwatch_and_a_spoilt_one_comes_round_again(free_build):
    show = free_build
    open_investigation(show, HAND, "Run the trials", "Skip the practice")
    time_by_hand(show, 9)
    show.tap("Not finished")
    show.wait(1)
    assert "That one doesn't count. It was not finished." in show.words and "4 trials left" in show.words
    time_by_hand(show, 12)
    show.tap("More than that")
    enter(show, "9")
    show.wait(1)
    (trial,) = found(show).trials
    assert (trial.name, trial.trial.condition, trial.attempt.move_count) == ("Ada", "Right hand", 9)
    assert trial.attempt.seconds == pytest.approx(12, abs=0.4) and "3 trials left" in show.words


def test_the_stopwatch_is_the_free_builds_home_and_stays_the_stopwatch(free_build):
    show = free_build
    assert show.screen == "StopwatchScreen" and "SIMULATED" not in show.words
    show.tap("More")
    time_by_hand(show, 20)
    show.tap("15 moves")
    show.wait(1)
    assert show.screen == "ResultScreen"
    show.tap("Skip", "Play again")
    assert show.screen == "StopwatchScreen" and "4 lids" in show.words and "0:20." in show.words


def test_the_stopwatch_refuses_what_no_hand_could_do(rehearse):
    show = rehearse()
    go(show, Route.STOPWATCH)
    show.tap("Start", "Stop")
    assert "Stop" in show.labels
    show.wait(1)
    show.tap("Stop")
    assert "No hand moves that fast" in show.words
    show.tap("Dismiss")
    time_by_hand(show, 5)
    for moves, complaint in (("6", "at least 7 moves"), ("99", "No hand"), ("7.5", "whole number")):
        show.tap("More than that")
        enter(show, moves)
        assert complaint in show.words
        show.tap("Dismiss")
    assert show.attempts == []
    show.skip(70)
    assert [(each.outcome, each.move_count) for each in show.attempts] == [(Outcome.SOLVED, None)]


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


def test_the_service_screen_hides_a_rude_name_and_starts_an_event(rehearse):
    show = rehearse()
    show.logbook.add(game(source=Source.SIMULATED), "Rude")
    go(show, Route.LOGBOOK)
    show.tap("Leaders", "Game 1", "Hide the name", "Back", "Hidden")
    assert "Rude" in show.words
    go(show, Route.SCORES)
    assert "Rude" not in show.words and "Visitor" in show.words
    go(show, Route.LOGBOOK)
    show.tap("Event", "Start a new event")
    enter(show, "open day")
    go(show, Route.SCORES)
    assert "open day" in show.words and "Be the first!" in show.words


def test_a_lid_moved_under_a_question_does_not_end_the_trials(rehearse):
    show = rehearse(real="reed")
    open_investigation(show, HAND, "Run the trials", "Someone else first")
    show.solve()
    show.wait(1)
    show.tap("Use the stopwatch")
    time_by_hand(show, 12)
    show.tap("More than that")
    show.move("CA")
    enter(show, "9")
    assert show.screen == "RunScreen"
    assert [(entry.name, entry.attempt.move_count) for entry in show.logbook.recent(9)] == [("Ada", 9), ("Ada", 7)]


def test_a_screen_that_fails_does_not_turn_visitors_games_into_trials(rehearse):
    show = rehearse(real="reed")
    open_investigation(show, HAND, "Run the trials")
    show.forgiving = True
    show.kiosk.jobs.run(lambda: 1 / 0)
    show.wait(1)
    show.solve()
    assert show.shell.failures == 1 and show.logbook.recent(1)[0].trial is None


def test_the_next_trial_waits_for_a_logbook_that_refuses_the_last(rehearse, monkeypatch):
    def refuse(entries):
        raise UserError("locked")

    show = rehearse(real="reed")
    open_investigation(show, HAND, "Run the trials", "Skip the practice")
    with monkeypatch.context() as locked:
        locked.setattr(show.logbook, "add_entries", refuse)
        show.solve()
        show.wait(2)
        assert "not saved yet" in show.words and not show.station.snapshot.player.trial
    show.wait(7)
    assert "3 trials left" in show.words


def test_a_plan_with_more_lids_than_the_board_is_sent_back(rehearse, tmp_path):
    calibration = calibrate("reed", SimulatedBoard("reed", owned=4).calibration_readings()).calibration
    DataFolder(tmp_path).save(Setup(Settings(sensor="reed"), calibration))
    show = rehearse(real="reed", configured=False)
    open_investigation(show, replace(HAND, sizes=(3, 4, 5)), "Run the trials")
    assert show.screen == "InvestigationScreen" and "This board has 4 lids" in show.words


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
