import pytest

from exhibit.kiosk.screens.play.idle import TURN_SECONDS
from exhibit.logbook.investigation import Investigation, Words
from tests.logbook.scenes import game
from tools.games import add_game

ENGLISH, HINDI = "Can you move the tower?", "हिन्दी में खेलने के लिए सुनहरा बटन छुओ"


def idle(rehearse, turns=0):
    show = rehearse("reed")
    show.skip(91)
    show.wait(turns * TURN_SECONDS)
    return show


def test_it_invites_in_each_language_and_gives_news_in_the_usual_one(rehearse):
    show = idle(rehearse)
    for words in (ENGLISH, HINDI, "584.9 billion years", ENGLISH):
        assert words in show.words
        show.wait(TURN_SECONDS)


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("label", "code"), [(ENGLISH, "en"), ("हिन्दी", "hi")])
def test_only_its_own_button_chooses_a_language(rehearse, turns, label, code):
    show = idle(rehearse, turns)
    show.tap(label)
    assert (show.screen, show.kiosk.languages.current.code) == ("GameScreen", code)


@pytest.mark.parametrize("question", ["Is my left hand slower?", "W" * 1000, "Why is it so slow " * 50, "क्या " * 200])
def test_it_is_the_pupils_exhibit(rehearse, question):
    show = rehearse("reed")
    show.logbook.save_investigation(Investigation("Hand", ("Left", "Right"), words=Words("Asha", question)))
    show.skip(91)
    assert {"Tower of Hanoi", "A project by Asha", "2ⁿ − 1", "63"} <= show.shown and question[:23] in show.words


def test_a_lifted_lid_chooses_nothing(rehearse):
    show = idle(rehearse, turns=1)
    show.move("A")
    assert (show.screen, show.kiosk.languages.current.code) == ("GameScreen", "en")


def test_there_is_one_board(rehearse):
    assert idle(rehearse).shell.canvas.texts.count("A") == 1


def test_an_exhibit_set_to_hindi_invites_in_english_too(rehearse, tmp_path):
    (tmp_path / "settings.toml").write_text('language = "hi"')
    show = rehearse()
    show.skip(91)
    assert ENGLISH not in show.words
    show.wait(TURN_SECONDS)
    assert "Touch the gold button to play in English" in show.words


def test_the_champion_is_news(rehearse):
    show = rehearse("reed")
    for picture in ("red-fox", "blue-panda"):
        add_game(show.logbook, game(3, 20), picture=picture)
    show.skip(91)
    for _ in range(9):
        show.skip(TURN_SECONDS - 1)
    assert "Champion: Red Fox" in show.shown


def test_it_draws_few_frames(rehearse):
    show, drawn = idle(rehearse), 0
    for tick in range(6000):
        drawn += bool(show.shell.frame(show.now + tick / 100, []))
    assert 60 < drawn < 5 * 60


def test_a_short_time_out_does_not_keep_starting_it_again(rehearse, tmp_path):
    (tmp_path / "settings.toml").write_text("[timing]\nhint = 2\nstill_playing = 4\nabandon = 6")
    show = rehearse()
    show.wait(14)
    assert HINDI in show.words


def test_the_free_builds_home_has_the_tower_the_rules_and_the_table(free_build):
    assert all(words in free_build.words for words in ("A | B | C | 3 | 2 | 1", "Never big on small", "1,023"))
