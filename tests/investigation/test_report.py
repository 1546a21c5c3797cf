import gettext
import html
import re
from dataclasses import replace
from random import Random

import pytest

from exhibit import language
from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.game.attempt import Source
from exhibit.investigation import sentences
from exhibit.investigation.findings import current_findings, findings
from exhibit.investigation.layout import Ink, lay_out
from exhibit.investigation.pages import SHEETS, size_to_fit, steps_of, write_poster, write_report
from exhibit.investigation.schedule import schedule
from exhibit.investigation.summaries import growth_chart
from exhibit.logbook import Trial
from exhibit.logbook.investigation import READY, Investigation, Viva, Words
from tests.logbook.scenes import correct, edit, game, made_up_trials, plan_of
from tools.games import add_game

HAND = replace(READY[1], people=("Ada", "Ben", "Cy"), sizes=(3, 4))
WORDS = Words("Mo Ali", "Which hand?", "The right.", "My hand.", "Time.", "The lids.", "I was right.", "Try feet.")


@pytest.fixture
def report(logbook, tmp_path):
    def write():
        write_report(logbook, tmp_path / "page.html")
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return write


@pytest.fixture
def poster(logbook, tmp_path):
    def write(sensor="loadcell"):
        write_poster(logbook, tmp_path / "page.html", sensor)
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return write


def text(page):
    bare = re.sub(r"<style>.*?</style>|</?(b|bdi|sup)>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", bare)).split())


def run_trials(logbook, source=Source.SENSED):
    logbook.save_investigation(replace(HAND, words=WORDS))
    for turn in schedule(HAND):
        seconds = 2**turn.lids * len(turn.person) * (1.25 if turn.trial.condition == "Left hand" else 1)
        add_game(logbook, game(turn.lids, seconds, source=source), turn.person, turn.trial)


def test_both_pages_give_the_screens_verdict_and_the_students_words(logbook, report, poster):
    run_trials(logbook)
    found = logbook.read(current_findings)
    for page in (report(), poster()):
        said = text(page)
        assert all(sentence in said for sentence in [sentences.headline(found), *sentences.evidence(found)])
        assert all(sentence in said for sentence in sentences.how_we_know(found))
        assert "32.0 s" in said and "40.0 s" in said and "Lids Right hand Left hand 3 21.3 26.7 4 42.7 53.3" in said
        assert "came first in 3 of 6 pairs" in said and "Credits. Software" in said
        assert "“Left hand” was slower in 6 of 6 pairs, typically by 25%." in said
        assert all(words in said for words in (WORDS.student, WORDS.question, WORDS.kept_same, WORDS.next_steps))
        assert page.count("<polyline") == 3
        assert not re.search(r'(href="|url\()(?!#|data:)|src="|<script', page)


def test_an_imported_unfair_test_is_called_unfair(logbook, report, tmp_path):
    rows = "".join(f"Mo,4,{20 + trial},Loud\nDad,4,{50 + trial},Quiet\n" for trial in range(6))
    (tmp_path / "a.csv").write_text(f"name,lids,seconds,condition\n{rows}")
    import_file(logbook, tmp_path / "a.csv")
    assert "Not a fair test. Nobody tried both" in text(report())


def test_a_report_has_no_other_pupil_s_work_and_every_judge_s_marks(logbook, report):
    run_trials(logbook)
    logbook.keep_viva(plan_of(logbook).id, Viva("v0", "2026-03-14", (("Asked of Mo", True),)))
    logbook.save_investigation(replace(HAND, id="h2", words=Words("Omar")))
    for id, right in (("v1", True), ("v2", False)):
        logbook.keep_viva("h2", Viva(id, "2026-03-14", (("Why?", right),)))
    said = text(report())
    assert "Omar" in said and "1 of 1 right" in said and "0 of 1 right" in said
    assert not re.search("Mo Ali|Which hand|Asked of Mo|Raw trials|Ada", said)


def test_bars_rise_from_zero_and_growth_stands_beside_the_theory(logbook):
    run_trials(logbook)
    found = logbook.read(current_findings)

    def heights(chart, *inks):
        return [block.h for block in lay_out(chart, 500, 300, 10).blocks if block.ink in inks]

    right, left = heights(found.chart, Ink.FIRST, Ink.SECOND)
    three, four = heights(growth_chart(found.trials), Ink.FIRST)
    seven, fifteen = heights(growth_chart(found.trials), Ink.THEORY)
    assert (left / right, four / three, fifteen / seven) == pytest.approx((1.25, 2, 15 / 7))


def test_thirty_people_each_have_a_dot_and_none_hides_a_figure():
    plan = replace(HAND, people=tuple(f"P{number}" for number in range(30)))
    drawing = lay_out(findings(plan, made_up_trials(plan, Random(1))).chart, 440, 330, 15)
    figures = [label.place for label in drawing.labels if label.words.endswith(" s")]
    assert (len(drawing.dots), len(drawing.links), len(figures)) == (60, 30, 2)
    assert not any(each.x <= x <= each.x + each.w for each in figures for x, _ in drawing.dots)


def test_the_report_discloses_what_was_left_out_or_corrected(logbook, report):
    run_trials(logbook, Source.MANUAL)
    logbook.leave_out(1, "The bell rang")
    correct(logbook, 2, attempt=game(3, 28.5, source=Source.MANUAL))
    said = text(report())
    assert "P1 3 Right hand 7 24.0 Left out: The bell rang" in said
    assert "The time was 30 s, and is now 28.5 s." in said
    assert "Not counted: 1 trial. Corrected: 1." in said


def test_with_no_data_the_report_is_a_sheet_to_fill_in(logbook, report):
    assert "Trial Person Lids Condition Moves Seconds Notes 1 2 3" in text(report())
    logbook.save_investigation(HAND)
    assert "Notes 1 P1 3 Right hand 2 P1 3 Left hand 3 P1 4 Left hand" in text(report())


def test_visitors_are_apart_from_the_results_and_simulated_play_is_marked(logbook, report):
    run_trials(logbook, Source.SIMULATED)
    add_game(logbook, game(3, 99))
    results, visitors = text(report()).split("Visitors’ games")
    assert "99.0" in visitors and "99.0" not in results
    assert "These trials were on the simulated board." in results


def sheets(page):
    return re.findall(r"Sheet \d+ of \d+: (.*?)<", page)


def test_the_display_board_is_eight_sheets_and_writes_nothing_for_the_student(poster):
    page = poster()
    assert sheets(page) == [
        *("Title and question", "Prediction", "Method", "Results", "Averages", "Conclusion"),
        *("The rules", "The fewest moves"),
    ]
    assert 'class="own"' not in page and "Where the sheets go" in page


def test_long_words_get_smaller_and_then_a_sheet_of_their_own(logbook, poster):
    assert [size_to_fit(["word " * count], 728, 180, 66) for count in (5, 40, 400)] == [66, 29, 16]
    logbook.save_investigation(replace(HAND, words=Words(*["word " * 200] * 10)))
    assert {"Variables", "Materials and safety", "Next steps"} < {*sheets(poster())}


def test_the_students_own_method_is_printed_with_the_order_that_was_used(logbook, poster):
    run_trials(logbook)
    edit(logbook, words=Words(method="Sit down. Go!", credits="Mum drilled."))
    said = text(poster())
    assert "My method Sit down. Go! In all, 12 trials by 3 people counted." in said and "Mum drilled." in said
    assert steps_of("1. Wait 2.5 s. 2) Go, e.g. now") == ["Wait 2.5 s.", "Go, e.g. now"]
    assert steps_of("Wait 2.5 s, e.g. count. Go.") == ["Wait 2.5 s, e.g. count.", "Go."]


def test_ticked_sheets_are_printed_too(logbook, poster):
    logbook.save_investigation(replace(HAND, extra_sheets=(*SHEETS, "one from a later release")))
    page = poster()
    assert len(sheets(page)) == 14  # growth waits for trials
    said = text(page)
    assert "10 2 × 511 + 1 1,023 1,024 − 1 17.1 minutes" in said and "584.9 billion years" in said
    assert " ".join(map("".join, re.findall(r"Lid (\d): (\w) → (\w)", said)[:8])) == "1AC 2AB 1CB 3AC 1BA 2BC 1AC 1AB"
    assert "1, 3 or 5 lids, lid 1 goes to C" in said and "2, 4 or 6 lids, lid 1 goes to B" in said


SENSOR_WORDS = {
    "loadcell": "load cell",
    "fsr": "force-sensing",
    "reed": "reed switch",
    "stopwatch": "stopwatch",
    "none": "simulated",
}


@pytest.mark.parametrize("sensor", SENSOR_WORDS)
def test_the_poster_speaks_only_of_the_sensor_in_use(logbook, poster, sensor):
    logbook.save_investigation(replace(HAND, extra_sheets=("sensing",)))
    said = text(poster(sensor))
    assert [each for each, words in SENSOR_WORDS.items() if words in said] == [sensor]


def test_hand_timed_trials_with_no_board_make_a_stopwatch_poster(logbook, poster):
    run_trials(logbook, Source.MANUAL)
    edit(logbook, extra_sheets=("sensing",))
    assert "This board has no sensors" in poster("none")


def test_words_stay_text_and_names_stay_out(logbook, report, poster):
    markup = '<script>"{{ 7 * 7 }}李'
    logbook.start_event(markup)
    logbook.save_investigation(
        Investigation(markup, (markup, "<i>"), words=Words(*[markup] * 10), extra_sheets=tuple(SHEETS))
    )
    for name in (markup, "Rude!") * 3:
        for condition in (markup, "<i>"):
            last = add_game(logbook, game(), name, Trial(markup, condition))
    logbook.leave_out(last, markup)
    logbook.keep_viva(plan_of(logbook).id, Viva("v1", markup, ((markup, None),)))
    correct(logbook, 1, person="", name="<b>")
    for page in (report(), poster()):
        assert markup in text(page)
        assert not re.search("<script|<i>|Rude!", page)


def test_the_pages_stay_in_english(logbook, report):
    class Translated(gettext.NullTranslations):
        def gettext(self, message):
            return message.replace("slower", "SLOWER")

    run_trials(logbook)
    language.use(Translated())
    try:
        assert "“Left hand” was slower, for" in report()
    finally:
        language.use(gettext.NullTranslations())


def test_a_page_cannot_replace_the_logbook(logbook):
    with pytest.raises(UserError, match="a name that ends in"):
        write_report(logbook, logbook.database.path)


def test_a_page_carries_the_devanagari_font_only_when_a_name_needs_it(logbook, poster):
    assert 'font-family: "FiraGO"' not in poster()
    logbook.save_investigation(replace(HAND, words=Words("आशा")))
    assert 'font-family: "FiraGO"' in poster()
