import pytest
from hypothesis import given
from hypothesis import strategies as st

from exhibit.game.cues import QUIET
from exhibit.logbook import results
from exhibit.logbook.store import Trial
from exhibit.puzzle import all_positions
from exhibit.station.snapshot import Player
from exhibit.viva.bank import built_in
from exhibit.viva.question import Facts
from exhibit.viva.teacher import LONGEST, Wording, load_wordings, parse_questions, with_wordings

CLEAN = "Topic: Building\nQuestion: Why pencils?\nAnswer: They are smooth, and cheap.\n"
WANTED = [Wording("Why pencils?", "They are smooth, and cheap.", "Building")]


def test_the_figures_in_the_answers():
    answers = {question.code: question.answer for question in built_in(Facts((1, 1, 0), "fsr", []))}
    figures = {
        "Q1": "63",
        "M1": "17 times",
        "M2": "12.1 days",
        "M4": "Lid 3.",
        "M5": "729",
        "M6": "17 moves",
        "L1": "4.",
    }
    assert [code for code, figure in figures.items() if figure not in answers[code]] == []


def test_every_position_makes_questions_that_are_not_yet_answered():
    for position in all_positions(3):
        best_move = next(q for q in built_in(Facts(position, "reed", [])) if q.code == "L3")
        assert len(best_move.picture.moves) == 1 and best_move.picture.start == position


def test_moving_lids_answers_without_a_buzz_an_attempt_or_leaving(rehearse):
    show = rehearse("loadcell")
    show.press("v", "t")
    show.tap("With the lids")
    show.move("AC")
    show.tap("Show the answer")
    assert "| 6. Start with" in show.words
    show.tap("Next", "Skip")
    show.move("AB")
    assert "That's it!" in show.words
    show.tap("Skip", "Skip")
    assert "That's it!" not in show.words
    show.move("BC")
    assert "That's it!" in show.words
    assert (show.screen, show.attempts, set(show.cues) - {QUIET}) == ("VivaScreen", [], set())


def test_it_waits_five_minutes_and_resumes(rehearse):
    show = rehearse()
    show.press("v", "space", "y")
    show.skip(290)
    assert show.screen == "VivaScreen"
    show.skip(15)
    assert show.screen == "GameScreen"
    show.press("v")
    assert "2 of 4" in show.words
    show.press("right", "right", "right", "k")
    assert [mark for _, mark in show.logbook.read(results.latest_viva).marks] == [True]


def test_answers_use_the_student_s_own_data(rehearse):
    show = rehearse("reed", lids=2)
    show.solve()
    show.real.restack(3)
    show.settle()
    show.solve()
    show.press("v", "t")
    show.tap("My own data", "Show the answer")
    assert "Each extra lid multiplied the time by 2." in show.words


def test_a_mistake_names_its_line_and_the_viva_goes_on(rehearse, tmp_path):
    longest = f"Question: {'wordy ' * (LONGEST['question'] // 6)}\nAnswer: {'lengthy ' * (LONGEST['answer'] // 8)}\n"
    (tmp_path / "questions.txt").write_text(f"{CLEAN}\nQuestion: No answer?\n\n{longest * 9}")
    show = rehearse()
    show.press("v")
    assert "questions.txt, line 5" in show.words
    show.tap("Dismiss", "Topics", "Building")
    assert "Why pencils?" in show.words and "1 of 8" in show.words
    show.press(*["space"] * 16)
    assert "the end of the round" in show.words


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace("\n", "\r\n"), "utf-16"),
        (CLEAN, "utf-8-sig"),
        (f"Mrs Rao’s questions\n\n# a note\nVersion: 1\n{CLEAN}\n\n", "cp1252"),
        ("TOPIC : Building\nq1: Why pencils?\nA1: They are smooth,\n   and cheap.", "utf-8"),
        ('Topic,Building\n,\nQuestion,Why pencils?\nAnswer,"They are smooth, and cheap."', "utf-8"),
        ("Topic;Building;\nQuestion\tWhy pencils?\nAnswer;They are smooth, and cheap.;", "utf-8"),
    ],
)
def test_files_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "q.txt").write_bytes(text.encode(encoding))
    assert load_wordings(tmp_path / "q.txt") == (WANTED, [])


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (f"{CLEAN}\nReplaces: Q1\nQuestion: Six?\nAnswer: 63", "line 5: this has no question"),
        ("Answer: 42", "line 1: this has no question"),
        (f"{CLEAN}Qestion: Why?", "line 4: start this line"),
        ("Question: Why?\nReplaces: Z9", "line 1: “Replaces:” needs the code"),
        (f"Question: {'why ' * 50}\nAnswer: So.", "line 1: the question is over 160"),
        (f"Version: 2\n{CLEAN}", "line 1: this release reads version 1"),
        ("Question,Answer\nWhy?,Because.", "table's heading"),
        ("Why pencils? They are cheap.", "no line starts with"),
    ],
)
def test_mistakes(text, mistake):
    assert mistake in parse_questions(text, "q.txt")[1][0]


def test_rewording_keeps_the_answer_and_the_place():
    questions = built_in(Facts((0, 0), "reed", []))
    wordings, _ = parse_questions("Question: Six lids: how few?\nReplaces: q1", "q.txt")
    first, *rest = with_wordings(questions, wordings)
    assert (first.text, first.answer, len(rest)) == ("Six lids: how few?", questions[0].answer, len(questions) - 1)


PIECES = st.sampled_from(
    ["Question:", "Answer:", "Topic;", "Replaces: M1", "Version:", "Q:", "\n", "\n", '"', "#", ","]
)


@given(st.lists(PIECES | st.text(max_size=8), max_size=30).map("".join))
def test_any_text_gives_questions_or_mistakes(text):
    wordings, mistakes = parse_questions(text, "q.txt")
    assert all(wording.question and (wording.answer or wording.replaces) for wording in wordings)
    assert all(mistake.startswith("q.txt, line ") for mistake in mistakes)


def test_the_comparison_is_an_answer(rehearse):
    show = rehearse("reed", lids=1)
    show.logbook.choose_variable("Hand", ["Left", "Right"])
    show.station.set_player(Player(trial=Trial("Hand", "Left")))
    show.solve()
    show.press("v", "t")
    show.tap("My own data", "Skip", "Skip", "Show the answer")
    assert "Too few trials to tell. Each needs 5, and “Right” has 0." in show.words


def test_a_glance_at_the_viva_does_not_end_a_game(rehearse):
    show = rehearse("reed", lids=2)
    show.move("AB")
    show.tap("Viva", "Back")
    show.move("AC", "BC")
    assert [attempt.outcome for attempt in show.attempts] == ["solved"]


def test_visitors_do_not_keep_a_forgotten_viva_open(rehearse):
    show = rehearse("reed")
    show.press("v")
    for _ in range(4):
        show.move("AA")
        show.skip(76)
    assert show.screen == "GameScreen"


def test_the_manual_s_example(request):
    manual = (request.config.rootpath / "docs/formats.md").read_text(encoding="utf-8")
    wordings, mistakes = parse_questions(manual.split("```text")[1].split("```")[0], "example")
    assert ([wording.replaces for wording in wordings], mistakes) == (["", "Q1"], [])


def test_letters_that_the_font_lacks_are_reported(rehearse, tmp_path):
    (tmp_path / "questions.txt").write_text("Question: Why ढक्कन?\nAnswer: So.", encoding="utf-8")
    show = rehearse()
    show.press("v")
    assert "can't draw every letter of “Why" in show.words
