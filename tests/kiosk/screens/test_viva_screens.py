import re

import pytest

from exhibit.investigation.findings import public_findings
from exhibit.logbook.entries import MAX_SENTENCE_LENGTH
from exhibit.logbook.investigation import Investigation, Words
from exhibit.logbook.names import MAX_NAME_LENGTH
from exhibit.viva.teacher import LONGEST
from tests.kiosk.tour_lessons import add_trials, tour_viva
from tests.logbook.scenes import game
from tests.rehearsal import SIZES
from tools.games import add_game

START = "Three-minute viva"


def kept_marks(show):
    return [[right for _, right in viva.marks] for viva in show.logbook.read(public_findings).investigation.vivas]


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
def test_every_question_fits(rehearse, size):
    show, stops = rehearse(size=size, simulate="reed"), []
    add_trials(show)
    tour_viva(show, stops.append)
    assert sum(stop.endswith("-answer") for stop in stops) == 25
    assert [len(marks) for marks in kept_marks(show)] == [25]
    assert not any(re.search(r"\b[QMLSDB]\d\b", text) for text in show.shown)


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_sitting_is_totalled_and_the_next_judge_starts_fresh(rehearse, by_keys):
    show = rehearse(by_keys=by_keys)
    show.tap("Viva")
    assert "n lids need 2ⁿ − 1 moves" in show.words
    show.tap(START)
    assert "1 of 6" in show.words and "63" not in show.words
    show.tap("Show the answer", "Right", "Show the answer", "Not yet", *["Skip"] * 4)
    show.tap("The mathematics", "Show the answer", "Right", "Back")
    assert "2 right out of 3 marked" in show.words
    show.tap("Back", "Choose a topic")
    assert "2 right out of 3 marked" in show.words
    show.tap("Next judge", START)
    assert "1 of 6" in show.words
    show.tap("Back")
    assert "marked" not in show.words
    show.tap("The mathematics", "Show the answer", "Not yet")
    assert kept_marks(show) == [[True, False, True], [False]]


def test_a_round_never_cuts_the_judge_off(rehearse):
    show = rehearse()
    show.tap("Viva", START)
    show.skip(290)
    assert show.screen == "QuestionScreen"
    show.skip(15)
    assert show.screen == "IdleScreen"


def test_it_opens_on_the_student_s_project_which_visitors_never_move(rehearse):
    show = rehearse()
    add_trials(show)
    for _ in range(14):
        add_game(show.logbook, game(3, 200), "")
    show.tap("Viva")
    assert all(words in show.words for words in ("A project by Ada", "IS MY LEFT HAND SLOWER?", "9 of 9 pairs"))
    show.tap("Choose a topic", "My own data", "Show the answer")
    assert "multiplied the time by 2.00" in show.words


def test_visitors_games_alone_are_not_the_student_s_data(rehearse):
    show = rehearse()
    for lids in (3, 4):
        add_game(show.logbook, game(lids, 2**lids), "Sam")
    show.tap("Viva", "Choose a topic", "My own data", "Show the answer")
    assert "Too few trials so far" in show.words


@pytest.mark.parametrize("words_a_sentence", [3, 20, 34, 150])
def test_the_student_s_words_fit_and_no_sentence_is_cut_short(rehearse, words_a_sentence):
    show, sentence = rehearse(), f"Many{' word' * words_a_sentence}. "
    add_trials(show)
    words = Words("W" * MAX_NAME_LENGTH, *[(sentence * (MAX_SENTENCE_LENGTH // len(sentence) or 1)).strip()] * 7)
    show.logbook.save_investigation(Investigation("HAND", ("RIGHT", "LEFT"), words=words))
    show.tap("Viva")
    assert "My prediction" in show.words and "My conclusion" in show.words
    assert ("See the report" in show.words) == (words_a_sentence == 150)
    show.tap("Choose a topic", "Making it", "Skip", "Skip", "Show the answer")
    assert all(text.endswith("word.") for text in show.shown if "Many" in text)


def test_the_standard_four_are_one_tap_away(rehearse):
    show = rehearse()
    show.tap("Viva", "The standard four", "Show the answer")
    assert "1 of 4" in show.words and "63 moves" in show.words


@pytest.mark.parametrize("sensor", ["loadcell", "fsr", "reed"])
def test_the_judge_tries_to_fool_it(rehearse, sensor):
    show = rehearse(sensor)
    show.tap("Viva", "Try to fool it")
    show.move("AB", "AB")
    show.wait(1)
    assert show.screen == "FoolScreen" and any(tone for _, _, tone in show.cues)
    assert all(words in show.words for words in ("Big lid on a small one", "from B back to A", "landed on B"))
    show.move("BA")
    assert "Caught you!" in show.words
    show.solve()
    assert [attempt.hinted for attempt in show.attempts] == [False]


def test_with_no_sensors_there_is_nothing_to_fool(rehearse, tmp_path):
    (tmp_path / "settings.toml").write_text('sensor = "stopwatch"')
    show = rehearse()
    show.tap("Viva")
    assert "The standard four" in show.labels and "Try to fool it" not in show.labels
    assert "How it knows" not in show.words
    show.tap("Choose a topic")
    assert "The mathematics" in show.labels and "The sensors" not in show.labels
    show.tap("Back", START, *["Skip"] * 6)
    assert show.screen == "MarksScreen"


def test_a_judge_sees_the_project_on_show_and_no_participant_s_name(rehearse):
    show = rehearse()
    add_trials(show)
    words = Words("Omar", "Can Zuleika do it?", conclusion="Zuleika was quickest.")
    show.logbook.save_investigation(Investigation("Music", ("On", "Off"), people=("Zuleika",), words=words))
    show.tap("Viva")
    assert "P1 was quickest." in show.words
    show.tap("Choose a topic", "My own data", "Show the answer")
    assert "Too few trials so far" in show.words
    show.skip(400)
    show.wait(30)
    assert show.screen == "IdleScreen" and not any("Zuleika" in text for text in show.shown)


def test_a_position_is_set_out_with_no_buzz_and_no_attempt(rehearse):
    show = rehearse("loadcell")
    show.tap("Viva", "Choose a topic", "With the lids", "Skip", "Skip")
    show.move("AC")
    assert "That's it!" in show.words
    show.tap("Skip", "Skip")
    assert "That's it!" not in show.words
    show.move("AC")
    assert "That's it!" in show.words
    assert not show.attempts and not any(any(red) or tone for red, _, tone in show.cues)


@pytest.mark.parametrize("way", [[], [START], ["Choose a topic", "With the lids"]])
def test_everywhere_else_in_the_viva_a_foul_is_flagged(rehearse, way):
    show = rehearse("reed")
    show.tap("Viva", *way)
    show.move("AB", "AB")
    assert any(any(red) for red, _, _ in show.cues)


def test_a_question_about_the_lids_keeps_up_with_them(rehearse):
    show = rehearse("reed")
    show.tap("Viva", "Choose a topic", "With the lids")
    show.move("AC")
    show.tap("Show the answer")
    assert "| 6 moves |" in show.words


@pytest.mark.parametrize(("taps", "hinted"), [([], False), (["Show the answer"], True)])
def test_an_answer_seen_mid_game_is_help_and_a_question_is_not(rehearse, taps, hinted):
    show = rehearse("reed", lids=2)
    show.move("AB")
    show.tap("Viva", START, *taps, "Back", "Back", "Back")
    show.move("AC", "BC")
    assert [(attempt.outcome, attempt.hinted) for attempt in show.attempts] == [("solved", hinted)]


def test_the_student_may_play_but_a_forgotten_viva_gives_way(rehearse):
    show = rehearse("reed")
    show.tap("Viva", START)
    show.move("AC")
    assert show.screen == "QuestionScreen"
    for move in ("AB", "CB", "AC"):
        show.skip(62)
        show.move(move)
    assert show.screen == "GameScreen"


def test_a_mistake_names_its_line_and_the_viva_goes_on(rehearse, tmp_path):
    longest = (
        f"Q: {'wordy ' * (LONGEST['question'] // 6)}\nA: Yes, it is. {'lengthy ' * (LONGEST['answer'] // 8 - 2)}\n"
    )
    (tmp_path / "questions.txt").write_text(f"Topic: Building\nQuestion: \u00ad\n\n{longest * 9}", encoding="utf-8")
    show = rehearse()
    show.tap("Viva")
    assert "questions.txt, line 2" in show.words
    show.tap("Dismiss", "Choose a topic", "Next", "Building")
    show.press(*["space"] * 18)
    assert "9 questions asked" in show.words


def test_letters_that_the_font_lacks_are_reported(rehearse, tmp_path):
    (tmp_path / "questions.txt").write_text("Question: Why 盖子?\nAnswer: 因为", encoding="utf-8")
    show = rehearse()
    show.tap("Viva")
    assert "can't draw every letter of “Why" in show.words
    show.tap("Dismiss", "Choose a topic", "Next", "From the teacher", "Show the answer")


def test_the_question_on_growth_has_the_chart_of_growth(rehearse):
    show = rehearse()
    add_trials(show)
    show.tap("Viva", "Choose a topic", "My own data", "Show the answer")
    assert "multiplied the time" in show.words and "LEFT" not in show.words
