import gettext
import html
import re
from dataclasses import replace

import pytest

from exhibit import language
from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.game.attempt import Source
from exhibit.investigation import sentences
from exhibit.investigation.findings import current_findings
from exhibit.investigation.printing.pages import write_poster, write_report
from exhibit.investigation.printing.plot import plot
from exhibit.investigation.schedule import schedule
from exhibit.logbook.investigation import READY, Investigation, Words
from exhibit.logbook.store import Trial
from tests.logbook.scenes import game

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
        logbook.add(game(turn.lids, seconds, source=source), turn.person, turn.trial)


def test_both_pages_give_the_screens_verdict_and_the_students_words(logbook, report, poster):
    run_trials(logbook)
    found = logbook.read(current_findings)
    for page in (report(), poster()):
        said = text(page)
        assert " ".join([sentences.headline(found), *sentences.evidence(found)]) in said
        assert "“Left hand” was slower in 6 of 6 pairs, for all 3 people, typically by 25%." in said
        assert all(words in said for words in (WORDS.student, WORDS.question, WORDS.kept_same, WORDS.next_steps))
        assert page.count("<polyline") >= 6
        assert not re.search(r'(href="|url\()(?!#|data:)|src="|<script', page)


def test_an_imported_unfair_test_is_called_unfair(logbook, report, tmp_path):
    rows = "".join(f"Mo,4,{20 + trial},Loud\nDad,4,{50 + trial},Quiet\n" for trial in range(6))
    (tmp_path / "a.csv").write_text(f"name,lids,seconds,condition\n{rows}")
    import_file(logbook, tmp_path / "a.csv")
    assert "Not a fair test. Nobody tried both" in text(report())


def test_equal_doublings_are_equal_heights_on_paper(logbook):
    run_trials(logbook)
    chart = logbook.read(current_findings).chart
    height = {dot.value: mark.y for dot, mark in zip(chart.dots, plot(chart, 500, 200, 10).marks, strict=True)}
    assert height[16] - height[32] == pytest.approx(height[30] - height[60], abs=0.2) and height[16] > height[32]


def test_the_report_discloses_what_was_left_out_or_corrected(logbook, report):
    run_trials(logbook, Source.MANUAL)
    logbook.leave_out(1, "The bell rang")
    logbook.correct_figures(2, game(3, 28.5, source=Source.MANUAL))
    said = text(report())
    assert "Ada 3 Right hand 7 24.0 Left out: The bell rang" in said
    assert "The time was 30 s, and is now 28.5 s." in said
    assert "Not counted: 1 trial. Corrected: 1." in said


def test_with_no_data_the_report_is_a_sheet_to_fill_in(logbook, report):
    assert "Trial Name Lids Condition Moves Seconds Notes 1 2 3" in text(report())
    logbook.save_investigation(HAND)
    assert "Notes 1 Ada 3 Right hand 2 Ada 3 Left hand 3 Ada 4 Left hand" in text(report())


def test_visitors_are_apart_from_the_results_and_simulated_play_is_marked(logbook, report):
    run_trials(logbook, Source.SIMULATED)
    logbook.add(game(3, 99))
    results, visitors = text(report()).split("Visitors’ games")
    assert "99.0" in visitors and "99.0" not in results
    assert "These trials were on the simulated board." in results


def test_the_poster_has_every_panel_and_writes_nothing_for_the_student(poster):
    page = poster()
    assert [text(heading) for heading in re.findall("<h2>(.*?)</h2>", page)] == [
        *("My question", "My prediction", "Variables", "Materials", "Safety", "Method", "How the board knows"),
        *("Results", "My conclusion", "What I would do next", "The rules", "The first-move tip"),
        *("The fewest moves: 2n − 1", "3 lids in 7 moves", "4 lids in 15 moves", "The flowchart"),
    ]
    assert 'class="own"' not in page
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
def test_the_poster_speaks_only_of_the_sensor_in_use(poster, sensor):
    said = text(poster(sensor))
    assert [each for each, words in SENSOR_WORDS.items() if words in said] == [sensor]


def test_hand_timed_trials_with_no_board_make_a_stopwatch_poster(logbook, poster):
    run_trials(logbook, Source.MANUAL)
    assert "This board has no sensors" in poster("none")


def test_words_stay_text_and_hidden_names_stay_out(logbook, report, poster):
    markup = '<script>"{{ 7 * 7 }}李'
    logbook.start_event(markup)
    logbook.keep_viva([(markup, None)])
    logbook.save_investigation(Investigation(markup, (markup, "<i>"), words=Words(*[markup] * 8)))
    for name in (markup, "Rude!") * 3:
        for condition in (markup, "<i>"):
            last = logbook.add(game(), name, Trial(markup, condition))
    logbook.leave_out(last, markup)
    logbook.rename(1, "<i>")
    logbook.hide_name("Rude!")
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
        assert "“Left hand” was slower." in report()
    finally:
        language.use(gettext.NullTranslations())


def test_a_page_cannot_replace_the_logbook(logbook):
    with pytest.raises(UserError, match="a name that ends in"):
        write_report(logbook, logbook.database.path)


def test_a_page_carries_the_devanagari_font_only_when_a_name_needs_it(logbook, poster):
    assert 'font-family: "FiraGO"' not in poster()
    logbook.save_investigation(replace(HAND, words=Words("आशा")))
    assert 'font-family: "FiraGO"' in poster()
