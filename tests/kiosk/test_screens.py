"""Every screen, by pointer and by keyboard, at every size. The fixture checks for clipped text and missing glyphs."""

import pytest

from exhibit.game.play import Phase
from exhibit.puzzle import shortest_way, solve
from tests.rehearsal import SIZES

EVERY_WAY = [(SIZES[0], False), (SIZES[0], True), (SIZES[1], False), (SIZES[2], False)]


@pytest.fixture(params=EVERY_WAY, ids=lambda way: f"{way[0][0]}-{'keys' if way[1] else 'pointer'}")
def show(request, rehearse):
    size, by_keys = request.param
    return rehearse(size=size, by_keys=by_keys, simulate="reed")


def test_a_game_from_invitation_to_review(show):
    assert "Can you move the tower?" in show.words and "1,023" in show.words
    show.tap("More")
    show.settle()
    assert "4 lids: can you do it in 15?" in show.words and "lid 1 goes to B first" in show.words
    show.tap("Fewer")
    show.settle()
    show.tap("Peg A", "Peg B")
    show.settle()
    assert "That way leads to B" in show.words
    show.move("AB")
    assert "Big lid on a small one" in show.words
    show.move("BA")
    show.skip(21)
    assert "Try a hint" in show.words
    show.tap("Hint")
    assert "Move lid 1 from B to C" in show.words
    show.tap("Show the whole way", "Pause", "Step on", "Step on", "Step back", "Play")
    assert "7 moves from here" in show.words and "Move 1 of 7" in show.words
    show.move("BC")
    assert show.screen == "GameScreen"
    show.skip(61)
    assert "Still playing?" in show.words
    show.play(list(solve(3))[1:])
    assert "1 move fewer" in show.words and "2³ − 1 = 7" in show.words
    show.tap("Add a nickname", "Z", "o", "x", "Rub out", "e", "Done")
    assert show.logbook.recent(1)[0].name == "Zoe" and "Saved for Zoe" in show.words
    show.tap("How did I do?")
    assert "1 move wasted" in show.words and "trillion years" in show.words
    show.tap("Back", "Play again")
    show.settle()
    show.tap("Last result")
    assert show.screen == "ResultScreen"


@pytest.mark.parametrize(
    ("way", "watching", "playing"),
    [
        (["Double, plus one"], "31 + 1 + 31 = 63 moves", "3 + 1 + 3 = 7 moves"),
        (["The secret rhythm"], "A → B → C → A", "lid 2: A → B"),
        (["Binary"], "Move 2 is 10 in binary", "Move 1 is 1 in binary"),
        (["Go further", "The map"], "1,092 lines", "27 ways to stack"),
        (["Go further", "Pascal's triangle"], "64 rows", "8 rows"),
    ],
)
def test_a_lesson_plays_and_then_answers_to_the_lids(show, way, watching, playing):
    show.tap("Learn", *way, "More", "More", "More", "Step on", "Step on")
    lesson = show.screen
    assert watching in show.words
    show.tap("Try it with the lids", "Peg A", "Peg C")
    show.settle()
    assert playing in show.words
    show.move("AC")
    assert (show.screen, "Big lid on a small one" in show.words) == (lesson, True)
    show.move("CA")
    show.tap("Watch again")
    assert watching in show.words


def test_growth(show):
    show.tap("Learn", "How fast it grows")
    assert "17 times" not in show.words
    show.tap("30")
    assert "8 lids take 255 moves" in show.words and "17 times" in show.words
    show.tap("Explore", "20")
    assert "1,048,575 moves" in show.words and "12.1 days" in show.words
    show.tap("64", "Log scale", "5 s", "Fewer", "The legend")
    assert all(fact in show.words for fact in ("18,446,744,073,709,551,615", "584.9 billion years", "42 times", "1883"))
    show.move("AC")
    assert "2³ − 1 = 7 moves" in show.words


def test_distances_and_the_fourth_peg(show):
    show.tap("Menu", "Go further", "Average distance")
    assert all(fact in show.words for fact in ("466/885", "42.00", "33.37", "7 from C"))
    show.tap("Back", "A fourth peg", "More", "More", *["Step on"] * 17)
    assert "saves 46 moves" in show.words and "4 pegs: done in 17!" in show.words


@pytest.mark.parametrize(("challenge", "minimum"), [("Clockwise", 21), ("Neighbours", 26), ("Scramble", 5)])
def test_a_challenge(show, challenge, minimum):
    show.tap("Learn", "Go further", "Challenges", challenge)
    while challenge == "Scramble" and show.view.phase is not Phase.PLAYING:
        assert "Start like this" in show.words
        show.play([show.view.hint])
    assert "Finish like this" in show.words
    show.play(shortest_way(show.view.start, show.view.goal, show.view.plan.rule))
    assert (show.attempts[0].rule, show.attempts[0].move_count) == (challenge.lower(), minimum)
    assert "Perfect!" in show.words
    show.tap("How did I do?")
    assert "Not one move wasted" in show.words


def test_guided_play_and_the_stopwatch(show):
    show.tap("Menu", "Guide me")
    assert "Follow the green lights" in show.words
    show.tap("Normal game", "Menu", "Stopwatch", "Start")
    show.wait(1)
    show.tap("Stop")
    assert "You solved 3 lids!" in show.words and show.attempts[0].source == "manual"


def test_the_whole_viva(show):
    show.tap("Viva")
    assert "six lids" in show.words and "63" not in show.words
    show.tap("Show the answer")
    assert "63" in show.words
    show.tap("Right", "Show the answer", "Not yet", "Show the answer", "Next", "Skip")
    assert "1 right out of 2 marked" in show.words
    show.tap("Keep for the report", "Previous", "Show the answer", "Right")
    asked = 0
    for topic in ("The mathematics", "With the lids", "The sensors", "My own data"):
        show.tap("More questions", topic)
        while "Show the answer" in show.labels:
            show.tap("Show the answer", "Right")
            asked += 1
    assert asked == 17
    show.tap("New viva")
    assert "1 of 4" in show.words


def test_the_service_screens(show):
    show.press("f10")
    show.tap("Diagnosis")
    assert "Page 1 of" in show.words
    show.tap("More", "Check again", "Back", "Live sensors", "Peg A", "Peg B")
    show.settle()
    show.tap("Back", "Lights and buzzer", "Green B")
    assert show.station.snapshot.cue.green == (False, True, False)
    show.tap("High note")
    assert show.station.snapshot.cue.tone == 880
    show.tap("Back")
    assert show.station.snapshot.cue.tone is None
    show.tap("Mute", "Unmute", "Change sensor", "Back", "Shut down", "Keep it on")
    assert (show.screen, show.attempts) == ("ServiceScreen", [])
