from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from exhibit.cli.log import import_file
from exhibit.game.attempt import Outcome, Source
from exhibit.investigation import sentences
from exhibit.investigation.comparison import Verdict
from exhibit.investigation.findings import current_findings, findings
from exhibit.investigation.pages import what_was_done
from exhibit.investigation.schedule import schedule, turns_left
from exhibit.logbook import Entry, Trial
from exhibit.logbook.entries import Exclusion, Went
from exhibit.logbook.investigation import ONE_MORE_LID, READY, Investigation, Measure
from tests.logbook.scenes import FRIENDS, game, made_up_trials, timed
from tools.games import add_game

HAND = Investigation("Hand", ("Right", "Left"), people=FRIENDS)
EIGHT = replace(HAND, people=(*FRIENDS, "Flo", "Gus", "Hal"))
LIDS = Investigation(ONE_MORE_LID, people=FRIENDS)


def trial(name, condition, seconds, lids=3, moves=None, date="", **changes):
    variable = "Hand" if condition else ONE_MORE_LID
    return Entry(timed(lids, seconds, moves, **changes), "", date, name=name, trial=Trial(variable, condition))


def pairs(*ratios, name="Ada"):
    """Left takes these times as long as Right, and they take turns at coming first."""
    made = []
    for number, ratio in enumerate(ratios):
        pair = [trial(name, "Right", 10), trial(name, "Left", 10 * ratio)]
        made += pair[::-1] if number % 2 else pair
    return made


def said(found):
    return " ".join([sentences.headline(found), *sentences.evidence(found)])


def share_claimed(runs, plan=EIGHT, **world):
    """How often any difference is claimed, and how often the true one. Each condition takes turns at being slower."""
    chance, claimed, right = Random(1), 0, 0
    for run in range(runs):
        slower = plan.conditions[run % 2]
        found = findings(plan, made_up_trials(plan, chance, slower, **world))
        if found.verdict is Verdict.DIFFERENCE:
            claimed += 1
            right += (found.comparison.measure, found.comparison.higher) == (Measure.TIME, slower)
    return claimed / runs, right / runs


@pytest.mark.parametrize("differing", [0, 0.2])
def test_with_no_real_effect_it_claims_one_in_at_most_5_in_100(differing):
    assert share_claimed(1_000, differing=differing)[0] <= 0.05


def test_it_finds_an_effect_of_a_quarter_in_at_least_95_in_100():
    assert share_claimed(500, effect=1.25)[1] >= 0.95


def people(*ratios):
    """Each has two pairs."""
    return [entry for number, ratio in enumerate(ratios) for entry in pairs(ratio, ratio, name=f"P{number}")]


def test_six_people_are_counted_as_people_however_many_pairs_they_played():
    agree = findings(HAND, people(*[1.24] * 8))
    assert "slower for all 8 people, typically by 24%" in said(agree) and "1 time in 128" in said(agree)
    assert sentences.how_we_know(agree)[-1] == "Here 2 of the 256 ways did."
    disagree = findings(HAND, people(*[1.12] * 5, 0.6) * 3)
    assert disagree.verdict is Verdict.COULD_BE_LUCK and "for 5 of 6 people, and “Right” for 1" in said(disagree)
    assert "It would take over 60 people to settle it." in said(disagree)


def test_a_near_miss_says_how_many_people_would_settle_it():
    assert "test again with about 13 people" in said(findings(HAND, people(1.3, 1.2, 1.1, 1.4, 0.9, 1.05)))


def from_a_sheet(went=lambda number: (Went.UNSAID, Went.UNSAID), date=lambda number, side: ""):
    """Eight people, with the right hand's column before the left's."""
    return [
        replace(
            trial(f"P{number}", hand, seconds, date=date(number, side), source=Source.IMPORTED), went=went(number)[side]
        )
        for number in range(8)
        for side, (hand, seconds) in enumerate((("Right", 20), ("Left", 25)))
    ]


@pytest.mark.parametrize(
    ("trials", "verdict", "order"),
    [
        (from_a_sheet(), Verdict.DIFFERENCE, "Nobody recorded which came first"),
        (from_a_sheet(date=lambda number, side: "2026-03-01"), Verdict.DIFFERENCE, "Nobody recorded"),
        (from_a_sheet(date=lambda number, side: f"2026-03-0{2 - side}"), Verdict.SAME_ORDER, "“Left” came first"),
        (from_a_sheet(lambda number: (Went.FIRST, Went.LATER)[:: (-1) ** number]), Verdict.DIFFERENCE, "4 of 8"),
        (from_a_sheet(lambda number: (Went.LATER, Went.FIRST)), Verdict.SAME_ORDER, "“Left” came first in 8"),
        (
            from_a_sheet(lambda number: (Went.FIRST if number < 3 else Went.UNSAID, Went.UNSAID)),
            Verdict.DIFFERENCE,
            "rest is unknown",
        ),
        ([replace(entry, went=Went.UNKNOWN) for entry in pairs(2) * 9], Verdict.DIFFERENCE, "Nobody recorded"),
    ],
)
def test_an_order_that_nobody_recorded_is_unknown_and_not_unfair(trials, verdict, order):
    found = findings(HAND, trials)
    assert found.verdict is verdict and order in " ".join(what_was_done(found))


def test_repeats_in_blocks_pair_first_with_first():
    quick = [trial("Ada", "Right", 90 - 8 * k, source=Source.IMPORTED) for k in range(8)]
    slow = [trial("Ada", "Left", 1.1 * (90 - 8 * k), source=Source.IMPORTED) for k in range(8)]
    interleaved = [entry for pair in zip(quick, slow, strict=True) for entry in pair]
    for trials in (quick + slow, slow + quick, interleaved):
        assert "8 of 8 pairs, typically by 10%. Luck alone would make so big a difference 1 time in 128" in said(
            findings(HAND, trials)
        )


def test_rows_say_nothing_of_the_order_where_it_was_written_down():
    written = from_a_sheet(lambda number: (Went.FIRST, Went.LATER) if number < 6 else (Went.UNSAID, Went.UNSAID))
    turned = [*written[:-2], *written[:-3:-1]]
    assert findings(HAND, written).verdict is findings(HAND, turned).verdict is Verdict.DIFFERENCE


@pytest.mark.parametrize(
    ("slower", "words"), [(22, "about 1 time in 34."), (24, "about 1 time in 300."), (26, "less than 1 time in 1,000.")]
)
def test_beyond_thirty_people_only_the_known_digits_are_printed(slower, words):
    """The sign test gives 1 in 34, 1 in 300 and 1 in 5,202."""
    assert words in said(findings(HAND, people(*[1.25] * slower, *[0.8] * (31 - slower))))


def test_a_sheet_of_friends_who_differ_far_more_than_their_hands_do(logbook, tmp_path):
    rows = []
    for person, lids, (_, hand) in schedule(HAND):
        seconds = 2**lids * (1 + FRIENDS.index(person)) * (1.27 if hand == "Left" else 1)
        rows.append(f"{person},{lids},{2**lids - 1},{seconds},Hand,{hand}")
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("\n".join(["name,lids,moves,seconds,variable,condition", *rows]))
    import_file(logbook, sheet)
    found = logbook.read(current_findings)
    assert said(found) == (
        "“Left” was slower, for these 5 people. “Left” was slower in 15 of 15 pairs, typically by 27%. "
        "Luck alone would make so big a difference 1 time in 16,384. "
        "With fewer than six people, it is about these people only. The moves were the same in every pair."
    )
    assert [(bar.condition, round(bar.value, 1), len(bar.dots)) for bar in found.chart.bars] == [
        *(("Right", 56, 5), ("Left", 71.1, 5))
    ]


@pytest.mark.parametrize(
    ("trials", "verdict", "words"),
    [
        ([], Verdict.NO_TRIALS, "No trials yet"),
        ([trial("Ada", "Left", 9)], Verdict.TOO_FEW, "Pairs so far: 0"),
        (pairs(*[2] * 5), Verdict.TOO_FEW, "Pairs so far: 5"),
        (pairs(*[2] * 6), Verdict.DIFFERENCE, "for 1 person. “Left” was slower in 6 of 6 pairs, typically by 100%"),
        (pairs(*[0.5] * 6), Verdict.DIFFERENCE, "“Right” was slower in 6 of 6"),
        (pairs(2, 2, 2, 2, 2, 1), Verdict.COULD_BE_LUCK, "5 of 6 pairs"),
        (pairs(*[2] * 8) + pairs(0.9, name="Ben"), Verdict.DIFFERENCE, "for these 2 people"),
        (pairs(*[2] * 7, 0.5), Verdict.COULD_BE_LUCK, "1 time in 14"),
        (pairs(2) * 9, Verdict.SAME_ORDER, "Not a fair test. “Right” came first in 9 of 9"),
        (pairs(2) * 9 + pairs(2, 2), Verdict.SAME_ORDER, "10 of 11"),
        ([trial("Ada", "Right", 9)] * 6 + [trial("Ada", "Left", 19)] * 6, Verdict.SAME_ORDER, "6 of 6"),
        ([trial("Ada", "Right", 18), trial("Gran", "Left", 50)] * 30, Verdict.DIFFERENT_PEOPLE, "Nobody tried both"),
        ([trial("Ada", "Right", 9), trial("Ada", "Left", 50, lids=5)] * 6, Verdict.DIFFERENT_LIDS, "same number"),
    ],
)
def test_verdicts(trials, verdict, words):
    found = findings(HAND, trials)
    assert found.verdict is verdict and words in said(found)


def test_groups_are_compared_with_one_figure_for_each_person():
    young = [trial(f"Child {n}", "Right", 10 + n) for n in range(4)]
    old = [trial(f"Adult {n}", "Left", 20 + n) for n in range(4)]
    assert findings(HAND, young[:3] * 9 + old).verdict is Verdict.DIFFERENT_PEOPLE
    found = findings(HAND, young * 9 + old)
    assert (found.verdict, [bar.value for bar in found.chart.bars]) == (Verdict.DIFFERENCE, [11.5, 21.5])
    assert "The 4 people in “Left” typically took 87% longer" in said(found) and "1 time in 35" in said(found)
    assert findings(HAND, [*young, *old[1:], trial("Quick", "Left", 5)]).verdict is Verdict.COULD_BE_LUCK


def test_groups_are_averaged_over_the_sizes_that_everyone_played():
    plan = replace(EIGHT, in_groups=True, sizes=(3, 4))
    trials = [trial(name, tag.condition, 10 * lids, lids) for name, lids, tag in schedule(plan)]
    found = findings(plan, [*trials, trial("Ada", "Right", 500, 6)])
    assert (found.comparison.groups, [bar.value for bar in found.chart.bars]) == ((4, 4), [35, 35])
    assert said(findings(plan, trials[:6])).startswith("Too few trials to tell. It takes 4 people in each group")


def test_the_measure_that_was_not_chosen_needs_stronger_evidence():
    def more_moves(count):
        return [
            replace(entry, attempt=replace(entry.attempt, move_count=9 if entry.trial.condition == "Left" else 7))
            for entry in pairs(*[1] * count)
        ]

    assert findings(HAND, more_moves(7)).verdict is Verdict.COULD_BE_LUCK
    assert findings(replace(HAND, measure=Measure.MOVES), more_moves(7)).verdict is Verdict.DIFFERENCE
    found = findings(HAND, more_moves(8))
    assert (sentences.headline(found), found.chart.measure) == ("“Left” took more moves, for 1 person.", Measure.MOVES)


def test_a_third_condition_shares_the_allowance_for_luck():
    three = replace(HAND, conditions=("Right", "Left", "Both"))
    assert findings(three, pairs(*[2] * 6)).verdict is Verdict.DIFFERENCE
    assert findings(three, [*pairs(*[2] * 6), trial("Ada", "Both", 9)]).verdict is Verdict.COULD_BE_LUCK


@pytest.mark.parametrize("ways", [3, 4, 5])
def test_of_any_two_ways_each_is_the_earlier_equally_often(ways):
    plan = replace(EIGHT, conditions=tuple("ABCDE"[:ways]))
    played = [turn.trial.condition for turn in schedule(plan)]
    orders = [played[start : start + ways] for start in range(0, len(played), ways)]
    for one, other in combinations(plan.conditions, 2):
        assert sum(order.index(one) < order.index(other) for order in orders) == len(orders) / 2
    found = findings(plan, made_up_trials(plan, Random(1), "B", 1.6))
    assert said(found).startswith("“B” was slower.") and "This is “B” against “A”" in said(found)


def test_a_third_way_has_no_bar_from_those_who_reached_only_the_small_tower():
    three = replace(HAND, conditions=("Right", "Left", "Both"))
    trials = [trial("Ada", hand, 10 * lids, lids) for lids in (3, 4) for hand in three.conditions]
    assert [bar.value for bar in findings(three, trials).chart.bars] == [35, 35, 35]
    assert [bar.value for bar in findings(three, trials[:-1]).chart.bars] == [35, 35]


def test_it_says_why_the_bars_tell_another_story():
    gran = [trial("Gran", "Right", 300), trial("Gran", "Left", 270)]
    found = findings(HAND, [*people(*[1.3] * 8), *gran, trial("Guest", "Left", 9)])
    right, left = (bar.value for bar in found.chart.bars)
    assert left < right and sentences.headline(found) == "“Left” was slower."
    assert "The bars show a different gap" in said(found) and "1 trial has no match" in said(found)
    assert "bars" not in said(findings(HAND, people(*[1.3] * 8)))


def test_a_measure_that_was_hardly_recorded_neither_leads_nor_is_judged():
    counted = [trial("Guest", "Right", 9, moves=7), trial("Guest", "Left", 9, moves=9)]
    found = findings(replace(HAND, measure=Measure.MOVES), [*people(1.2, 0.8, 1.1, 0.9, 1.3, 0.7), *counted])
    assert (found.verdict, found.chart.measure) == (Verdict.COULD_BE_LUCK, Measure.TIME) and "moves" not in said(found)


def test_trials_that_alternated_the_tip_still_count_with_a_warning():
    alternating = replace(EIGHT, conditions=("Without the tip", "Tip"))
    trials = [
        replace(entry, trial=Trial("Hand", "With the tip")) if entry.trial.condition == "Tip" else entry
        for entry in made_up_trials(alternating, Random(1))
    ]
    found = findings(replace(EIGHT, conditions=READY[2].conditions), trials)
    assert (len(found.pairs), found.left) == (24, []) and "nobody can unlearn a tip" in said(found)


def test_those_who_played_one_size_cannot_bend_the_growth():
    own = [trial(name, "", pace * 2.13**lids, lids) for name, pace, sizes in PLAYERS for lids in sizes]
    slow = [trial(f"Guest {n}", "", 90) for n in range(14)]
    for trials in (own, own + slow):
        growth = findings(LIDS, trials).growth
        assert (round(growth.factor, 2), growth.people) == (2.13, 2)
    assert findings(LIDS, [*slow, trial("Ada", "", 20, 4)]).verdict is Verdict.DIFFERENT_PEOPLE
    assert "Not everyone is in every bar" in said(findings(LIDS, own))


PLAYERS = (("Ada", 1, (3, 4)), ("Gran", 5, (4, 5, 6)))


def test_a_steady_pace_matches_the_theory():
    found = findings(LIDS, [trial("Ada", "", 2**lids - 1, lids, 2**lids - 1) for lids in (3, 4, 5)])
    assert found.growth.factor == pytest.approx(found.growth.theory) == pytest.approx((31 / 7) ** 0.5)
    assert sentences.headline(found) == "Each extra lid multiplied the time by 2.10."
    assert "twice the moves, plus one, so a steady player takes 2.10 times as long" in said(found)
    assert "Not everyone" not in said(found)


def test_growth_never_mixes_conditions():
    assert findings(HAND, [trial("Ada", "Right", 9), trial("Ada", "Left", 50, lids=4)]).growth is None


def test_visitors_never_move_the_results(logbook):
    logbook.add_entries(made_up_trials(LIDS, Random(1)))
    before = logbook.read(current_findings)
    add_game(logbook, game(3, 99), "Ada")
    add_game(logbook, timed(6, 20), "Ada")
    assert logbook.read(current_findings) == before and before.verdict is Verdict.GROWTH


@pytest.mark.parametrize(
    ("spoilt", "reason"),
    [
        (trial("Ada", "Left", 1.03, 5), Exclusion.TOO_QUICK),
        (trial("Ada", "Left", 0), Exclusion.TOO_QUICK),
        (trial("Ada", "Left", 9, moves=6), Exclusion.TOO_FEW_MOVES),
        (trial("Ada", "Left", 9, outcome=Outcome.ABANDONED), Exclusion.UNFINISHED),
        (trial("Ada", "Left", 9, outcome=Outcome.UNREPAIRED), Exclusion.UNREPAIRED),
        (trial("Ada", "Left", 9, hinted=True), Exclusion.HINTED),
        (trial("Ada", "Left", 9, guided=True), Exclusion.GUIDED),
        (trial("Ada", "Left", 9, uncertain=True), Exclusion.UNCERTAIN),
        (trial("Ada", "Left", 9, start=(0, 1, 0)), Exclusion.SCATTERED),
        (trial("Ada", "Left", 9, rule="clockwise"), Exclusion.CHALLENGE),
        (trial("Ada", "Left", 9, source=Source.SIMULATED), Exclusion.SIMULATED),
        (trial("", "Left", 9), Exclusion.NO_NAME),
        (replace(trial("Ada", "Left", 9), trial=Trial("Hand")), Exclusion.NO_CONDITION),
        (replace(trial("Ada", "Left", 9), hidden=True), Exclusion.HIDDEN),
        (replace(trial("Ada", "Left", 9), left_out="Sneezed"), Exclusion.LEFT_OUT),
    ],
)
def test_what_does_not_count_is_disclosed_with_its_reason(spoilt, reason):
    found = findings(HAND, [*pairs(2), spoilt])
    assert (found.trials, found.exclusions) == (pairs(2), [(spoilt, reason)])
    assert sentences.why_not_counted(spoilt, reason)


def test_help_counts_when_it_is_the_condition():
    assert len(findings(HAND, [trial("Ada", "Left", 9, hinted=True), trial("Ada", "Right", 9)]).trials) == 2


def test_a_sheet_with_no_names_is_one_persons():
    assert findings(HAND, pairs(*[2] * 6, name="")).comparison.people == 1


def test_simulated_trials_stand_in_only_until_there_is_a_real_one():
    rehearsed = [trial("Ada", "Left", 9, source=Source.SIMULATED)]
    assert "simulated board" in said(findings(HAND, rehearsed))
    assert not findings(HAND, rehearsed + pairs(2)).simulated


def test_the_order_alternates_within_and_between_people():
    firsts = [turn.trial.condition[0] for turn in schedule(HAND)[::2]]
    assert "".join(firsts) == "RLRLRLRLRLRLRLR"
    assert [turn.lids for turn in schedule(LIDS)[:6]] == [3, 4, 5, 5, 4, 3]
    assert [turn.tip for turn in schedule(replace(READY[2], people=("Ada", "Ben")))] == [False] * 3 + [True] * 3


def test_what_is_left_follows_from_the_trials_that_count():
    twice = replace(HAND, people=("Ada",), sizes=(3,), rounds=2)
    left = turns_left(twice, [trial("ADA", "right", 9), trial("Ben", "Left", 9)])
    assert [turn.trial.condition for turn in left] == ["Left", "Left", "Right"]
