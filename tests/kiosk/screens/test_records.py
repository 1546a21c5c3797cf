from dataclasses import replace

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
from tests.logbook.scenes import game, timed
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
    assert {"Not a fair test.", "“Left hand” was slower.", "No clear difference: it could be luck."} <= show.shown


def test_the_longest_and_strangest_words_fit(rehearse):
    show, wide = rehearse(), "W" * 80
    plan = Investigation(wide, ("左手", "M" * 80, "\u0928" * 30), people=(wide, "李明"), sizes=(1, 2, 3, 4, 5, 6))
    show.logbook.start_event(wide)
    show.logbook.add(game(source=Source.SIMULATED), wide)
    for person, lids, trial in schedule(plan):
        id = show.logbook.add(timed(lids, 99_999 if trial.condition == "左手" else 0.3 * 2**lids), person, trial)
    show.logbook.leave_out(id, "W" * 400)
    open_investigation(show, replace(plan, rounds=2, words=Words(*["W" * 400] * 8)), "Record sheet", "Back")
    show.tap("My words", "Plan", "Trials", f"Game {id}", "Back", "Run the trials")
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
    for left in (4, 3, 2, 1):
        assert f"{left} trial" in show.words and not show.view.coaching
        tips.append("Tip:" in show.words)
        assert tips[-1] == (show.view.tip is not None)
        show.solve()
        show.wait(2)
    assert tips == [False, True, True, False]
    assert [(entry.name, entry.trial.condition == "With the tip") for entry in found(show).trials] == [
        *(("Ada", False), ("Ada", True), ("Ben", True), ("Ben", False))
    ]
    show.tap("See the results")
    assert "Pairs so far: 2" in show.words


def test_the_run_survives_a_tea_break_and_a_restart_and_visitors_stay_out_of_it(rehearse, tmp_path):
    before = Rehearsal(tmp_path)
    open_investigation(before, HAND, "Run the trials")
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
    open_investigation(show, HAND, "Run the trials")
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
    show.tap("Play again")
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


def test_tagging_merging_and_undoing(rehearse):
    show = rehearse()
    show.logbook.add(game())
    show.logbook.add_import("sheet.csv", [Entry(timed(3, 9), "h1", name="Ben", trial=LEFT, imported=True)])
    open_investigation(show, HAND, "Trials", "Tag a game", "Game 1", "Left hand")
    enter(show, "adda")
    show.tap("Merge names", "adda", "Ada", "Undo an import", "sheet.csv, 1 row", "Undo it")
    (entry,) = found(show).trials
    assert (entry.name, entry.trial, dict(entry.corrections)[Field.VARIABLE]) == ("Ada", LEFT, "")
    show.tap("Game 1")
    assert "Time" not in show.labels
    show.tap("Not a trial")
    assert found(show).logged == []


def test_with_a_code_anyone_may_look_but_nobody_may_change(rehearse):
    show = rehearse()
    show.kiosk.setups.change(code="2468")
    show.logbook.add(game(), "Ada", LEFT)
    open_investigation(show, HAND)
    harmless = {"My words", "Plan", "Trials", "Results", "Record sheet", "Back", "Viva"}
    for page in ("Results", "My words", "Plan", "Trials"):
        show.tap(page)
        for label in set(show.labels) - harmless:
            show.tap(label)
            assert show.screen == "AskCodeScreen", label
            show.press("escape")
    show.tap("Game 1")
    show.press(*"2468")
    assert show.screen == "MendScreen"
    show.tap("Back", "Type one in")
    assert show.screen == "TypeInScreen"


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
    open_investigation(show, HAND, "Run the trials")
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
