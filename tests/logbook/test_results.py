import math
import random
import statistics
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exhibit.game.attempt import Outcome, Source
from exhibit.logbook import results
from exhibit.logbook.store import Entry, Logbook, Trial
from exhibit.logbook.tallies import median_doubt
from exhibit.puzzle import Rule
from tests.logbook.scenes import game


def board(logbook, lids=3, rule=Rule.CLASSIC, simulated=False):
    return [entry.shown_name for entry in logbook.read(results.leaderboard, simulated, lids, rule, 99)]


def tally(logbook, lids=3, simulated=False):
    return logbook.read(results.record_sheet, simulated)[lids - 1].tally


def compare(logbook, lids=3, **times):
    logbook.choose_variable("Hand", ["left", "right"])
    for condition, each in times.items():
        for seconds in each:
            logbook.add(game(lids, seconds), trial=Trial("Hand", condition))
    return logbook.read(results.comparisons, False, logbook.variable())


def test_fewest_moves_win_then_fouls_then_time_then_whoever_was_first(logbook):
    logbook.add(game(seconds=5, move_count=8), "Hasty")
    logbook.add(game(seconds=6, fouls=1), "Fouler")
    logbook.add(game(seconds=30), "Slow")
    logbook.add(game(seconds=20), "First")
    logbook.add(game(seconds=20), "Second")
    logbook.add(game(2), "Two lids")
    logbook.add(game(rule=Rule.CLOCKWISE), "Clockwise")
    assert board(logbook) == ["First", "Second", "Slow", "Fouler", "Hasty"]
    assert (board(logbook, 2), board(logbook, rule=Rule.CLOCKWISE)) == ([], ["Clockwise"])


@pytest.mark.parametrize(
    ("change", "on_the_sheet"),
    [
        ({"source": Source.MANUAL}, True),
        ({"source": Source.IMPORTED}, True),
        ({"source": Source.SIMULATED}, False),
        ({"guided": True}, False),
        ({"hinted": True}, False),
        ({"uncertain": True}, False),
        ({"outcome": Outcome.UNREPAIRED}, False),
        ({"outcome": Outcome.ABANDONED}, False),
        ({"rule": Rule.CLOCKWISE}, False),
    ],
)
def test_only_sensed_unaided_games_rank(logbook, change, on_the_sheet):
    logbook.add(game(**change), "Ada")
    assert board(logbook) == []
    assert (tally(logbook) is not None) == on_the_sheet


def test_simulated_play_has_results_of_its_own(logbook):
    logbook.add(game(seconds=4, source=Source.SIMULATED), "Screen")
    logbook.add(game(seconds=20), "Table")
    assert (board(logbook, simulated=True), tally(logbook, simulated=True).median) == (["Screen"], 4)
    assert (board(logbook), tally(logbook).median) == (["Table"], 20)


def test_an_earlier_event_resumes_and_the_record_sheet_spans_them_all(logbook):
    logbook.add(game(), "Ada")
    logbook.start_event("Open day")
    logbook.add(game(), "Bo")
    assert board(logbook) == ["Bo"]
    logbook.start_event("SCIENCE  fair")
    assert (logbook.event(), board(logbook), tally(logbook).trials) == ("Science fair", ["Ada"], 2)


def test_a_hidden_nickname_stays_hidden_in_any_case_until_it_is_shown_again(logbook):
    logbook.add(game(seconds=9), "Rude")
    logbook.hide_name("rude")
    logbook.add(game(seconds=8), "RUDE")
    assert (board(logbook), logbook.read(results.learners, False, 5)) == (["Visitor"], [])
    logbook.hide_name("Rude", hidden=False)
    assert (board(logbook), logbook.read(results.learners, False, 5)) == (["RUDE"], [("RUDE", 3, 2)])


NAMES = st.sampled_from(["", "Ada", "ADA", "Bo"])
STEPS = st.tuples(st.sampled_from(["add", "add", "hide", "show", "rename"]), st.integers(1, 40), NAMES)


@settings(max_examples=30)
@given(st.lists(STEPS, min_size=5, max_size=25))
def test_kept_results_equal_those_counted_afresh(tmp_path_factory, steps):
    logbook, played = Logbook(tmp_path_factory.mktemp("any") / "logbook.sqlite"), {}
    for step, number, name in steps:
        if step == "add" or not played:
            played[logbook.add(game(seconds=number), name)] = {"seconds": number, "name": name, "hidden": False}
        elif step == "rename":
            logbook.rename(id := number % len(played) + 1, name)
            played[id]["name"] = name
        else:
            logbook.hide_attempt(id := number % len(played) + 1, step == "hide")
            played[id]["hidden"] = step == "hide"
    shown = sorted((row["seconds"], id, row["name"].lower()) for id, row in played.items() if not row["hidden"])
    times, who = [row[0] for row in shown], [row[2] for row in shown]
    places = [name or "visitor" for place, name in enumerate(who) if not name or name not in who[:place]]
    assert [name.lower() for name in board(logbook)] == places
    learners = {learner.name.lower(): learner.trials for learner in logbook.read(results.learners, False, 9)}
    assert learners == {name: who.count(name) for name in who if name and who.count(name) > 1}
    found = tally(logbook)
    assert (found.trials if found else 0) == len(times)
    if len(times) > 1:
        assert (found.best, found.worst) == (times[0], times[-1])
        quartiles = statistics.quantiles(times, method="inclusive")
        assert [found.lower_quartile, found.median, found.upper_quartile] == pytest.approx(quartiles)
    logbook.close()


def test_the_sheet_shows_the_theory_before_any_play(logbook):
    row = logbook.read(results.record_sheet, False)[4]
    assert (row.lids, row.minimum, row.doubling, row.tally) == (5, 31, "2 × 15 + 1", None)


def test_growth_is_fitted_to_the_medians(logbook):
    logbook.add(game(3, 10))
    assert results.growth(logbook.read(results.record_sheet, False)) is None
    for lids, seconds in [(4, 30), (5, 90), (5, 89), (5, 900)]:
        logbook.add(game(lids, seconds))
    growth = results.growth(logbook.read(results.record_sheet, False))
    assert (growth.factor, growth.theory, growth.fitted(6)) == pytest.approx((3, math.sqrt(31 / 7), 270))


def test_a_steady_pace_matches_the_theory(logbook):
    for lids in (2, 3, 6):
        logbook.add(game(lids, 1.5 * (2**lids - 1)))
    growth = results.growth(logbook.read(results.record_sheet, False))
    assert (growth.factor, growth.predicted(5)) == pytest.approx((growth.theory, 46.5))


@pytest.mark.parametrize(
    ("left", "right", "verdict"),
    [
        ([90, 91, 92, 93], [10, 11, 12, 13, 14], "Too few trials to tell. Each needs 5, and “left” has 4."),
        ([13, 16, 17, 18, 19], [10, 11, 12, 13, 14], "No clear difference"),
        ([15, 16, 17, 18, 19], [10, 11, 12, 13, 14], "“right” was about 5.0 s quicker than “left”"),
        ([1, *range(30, 40)], [*range(10, 20), 99], "“right” was about 19.0 s quicker"),
    ],
)
def test_the_verdict_claims_only_what_the_trials_show(logbook, left, right, verdict):
    assert compare(logbook, left=left, right=right)[0].verdict().startswith(verdict)


def test_different_numbers_of_lids_are_never_compared(logbook):
    compare(logbook, lids=3, left=range(10, 16))
    found = compare(logbook, lids=5, right=range(60, 66))
    assert [(each.lids, each.verdict()[:7]) for each in found] == [(3, "Too few"), (5, "Too few")]


def test_a_tagged_trial_may_use_hints_but_not_the_guide(logbook):
    logbook.add(game(hinted=True), trial=Trial("Help", "Hints"))
    logbook.add(game(guided=True), trial=Trial("Help", "Hints"))
    assert logbook.read(results.comparisons, False, logbook.variable())[0].trials == 1


def test_the_range_given_for_a_median_misses_it_at_most_one_time_in_twenty():
    for trials in range(6, 400):
        misses = 2 * sum(math.comb(trials, below) for below in range(median_doubt(trials) + 1))
        assert misses / 2**trials <= 0.05


def test_a_learning_curve_numbers_the_latest_trials_from_the_first(logbook):
    for seconds in (30, 25, 22, 21):
        logbook.add(game(seconds=seconds), "Ada")
    logbook.add(game(4, 50), "Ada")
    (learner,) = logbook.read(results.learners, False, 5)
    assert logbook.read(results.learning_curve, False, learner, 2) == [(3, 22, 7), (4, 21, 7)]


def test_no_kiosk_query_does_more_work_in_a_fuller_logbook(logbook):
    chance, three_lids = random.Random(2), game(moves=())

    def steps_after_adding(ids):
        trial = Trial("Hand", "left")
        logbook.add_entries(
            [
                Entry(replace(three_lids, seconds=chance.uniform(5, 60)), str(n), name=f"p{n % 12}", trial=trial)
                for n in ids
            ]
        )
        steps = []
        logbook.read(lambda db: db.set_progress_handler(lambda: steps.append(1), 1))
        board(logbook), tally(logbook), logbook.recent(6), logbook.entry(1)
        logbook.read(results.comparisons, False, logbook.variable()), logbook.read(results.hidden, 6)
        logbook.read(results.learning_curve, False, logbook.read(results.learners, False, 5)[0], 10)
        return len(steps)

    assert steps_after_adding(range(150)) * 1.1 > steps_after_adding(range(150, 3000)) > 0
