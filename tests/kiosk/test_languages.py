"""Every screen that a visitor, student or judge reads: in Hindi, and in a made-up language a third longer."""

import ast
import re
from functools import cache
from math import ceil
from pathlib import Path

import polib
import pygame
import pytest
from babel.messages.extract import extract_from_dir

import exhibit
from exhibit.fonts import DEVANAGARI, LATIN
from exhibit.kiosk.drawing import lettering
from exhibit.kiosk.languages import SHIPPED
from tests.kiosk import tour_lessons, tour_play, tour_records
from tests.rehearsal import SIZES

TOURS = {"play": tour_play, "lessons": tour_lessons, "records": tour_records}
ACCENTED = str.maketrans("abcdefghijklmnopqrstuvwxyz", "áþçďéƒĝĥíĵķĺмñóρġŕšţúνŵχýž")
GAP = r"(\{[^{}]*\})"
TYPED = {"Ctrl", "Ada", "Ben", "Zoe", "English"}  # anything else that the tours type is in capitals


@cache
def messages():
    """Each as a tuple of its singular and any plural."""
    found = extract_from_dir(Path(exhibit.__file__).parent)
    return {message if isinstance(message, tuple) else (message,) for _, _, message, _, _ in found}


def stretched(message):
    """Every word is a third longer, and none looks English."""

    def stretch(word):
        return (word[0] + word[0][-ceil(len(word[0]) / 3) :].lower() * (len(word[0]) > 1)).translate(ACCENTED)

    pieces = re.split(GAP, message)
    pieces[::2] = [re.sub("[A-Za-z]+", stretch, piece) for piece in pieces[::2]]
    return "".join(pieces)


def write_language(folder, code, translations):
    catalogue = polib.POFile()
    for source, words in translations.items():
        plural = {"msgid_plural": source[1], "msgstr_plural": dict(enumerate(words))} if source[1:] else {}
        catalogue.append(polib.POEntry(msgid=source[0], msgstr="" if plural else words[0], **plural))
    (folder / "languages").mkdir(exist_ok=True)
    catalogue.save(folder / "languages" / f"{code}.po")


def speak(show, code):
    languages = show.kiosk.languages
    languages.offer({language.code: language for language in languages.offered}, code)
    assert languages.current.code == code
    show.translated.clear()
    show.shell.canvas.clipped.clear()
    show.press("tab")


def english_in(show):
    return {text for text in show.translated if set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", text)) - TYPED}


@pytest.mark.parametrize("part", TOURS)
def test_every_screen_is_translated_and_has_room_for_a_third_more(rehearse, tmp_path, part):
    write_language(tmp_path, "long", {source: tuple(map(stretched, source)) for source in messages()})
    show = rehearse(simulate="loadcell")
    speak(show, "long")
    TOURS[part].tour(show)
    assert not english_in(show)


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]], ids=str)
@pytest.mark.parametrize("part", TOURS)
def test_every_screen_fits_in_hindi(rehearse, part, size):
    show = rehearse(simulate="loadcell", size=size)
    speak(show, "hi")
    TOURS[part].tour(show)
    assert not english_in(show)


@pytest.mark.parametrize("name", ["messages.pot", "hi.po"])
def test_the_catalogues_hold_todays_messages(name):
    entries = polib.pofile(str(SHIPPED / name))
    assert {entry.msgid for entry in entries} == {source[0] for source in messages()}, "run `make words`"


def test_no_message_is_inside_an_f_string_where_python_3_11_would_not_extract_it():
    hidden = [
        f"{path.name}:{part.lineno}"
        for path in Path(exhibit.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.JoinedStr)
        for part in ast.walk(node)
        if isinstance(part, ast.Call) and re.match(r"(_|N_|n?gettext)\(['\"]", ast.unparse(part))
    ]
    assert hidden == []


def test_hindi_is_whole_and_drops_no_gap():
    for entry in polib.pofile(str(SHIPPED / "hi.po")):
        words = entry.msgstr_plural.get(1, entry.msgstr)
        assert entry.translated(), entry.msgid
        assert set(re.findall(GAP, words)) == set(re.findall(GAP, entry.msgid_plural or entry.msgid)), entry.msgid


def test_one_tap_switches_and_the_next_visitor_gets_the_default_back(rehearse):
    show = rehearse("reed")
    show.tap("हिन्दी")
    assert "English" in show.labels and "Can you move the tower?" not in show.words
    show.skip(91)
    assert "Can you move the tower?" in show.words


def test_an_exhibit_can_start_in_hindi(rehearse, tmp_path):
    (tmp_path / "settings.toml").write_text('language = "HI"')
    show = rehearse()
    show.tap("English")
    show.skip(91)
    assert show.kiosk.languages.current.code == "hi"


def test_a_teacher_corrects_one_sentence_and_the_rest_stay(rehearse, tmp_path):
    write_language(tmp_path, "hi", {("Learn",): ("पढ़ो",)})
    show = rehearse()
    show.tap("हिन्दी")
    assert "पढ़ो" in show.labels and "Scores" not in show.labels


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_teacher_adds_a_language_in_notepad(rehearse, tmp_path, encoding):
    (tmp_path / "languages").mkdir()
    text = 'msgid "English"\r\nmsgstr "Français"\r\n\r\nmsgid "Scores"\r\nmsgstr "Résultats"\r\n'
    (tmp_path / "languages" / "FR.PO").write_bytes(text.encode(encoding))
    show = rehearse()
    show.tap("हिन्दी", "Français")
    assert "Résultats" in show.labels and "Learn" in show.labels


def test_a_mistake_is_named_on_screen_and_costs_only_its_sentence(rehearse, tmp_path):
    write_language(tmp_path, "fr", {("Learn",): ("{x}",), ("Scores",): ("Résultats",)})
    show = rehearse()
    assert "fr.po: line 6" in show.kiosk.nav.notice.words
    speak(show, "fr")
    assert {"Learn", "Résultats"} <= set(show.labels)


def test_a_font_that_has_been_resized_measures_as_a_new_one_does():
    pygame.font.init()
    for size in (20, 60, 20, 35, 60, 60, 20):
        assert lettering.font(size, True).size("Tower")[0] == pygame.Font(LATIN.bold, size).size("Tower")[0]


def test_conjuncts_and_vowel_signs_are_shaped():
    pygame.font.init()
    face = lettering.font(100, False, DEVANAGARI)
    assert face.size("क्ष")[0] < 0.7 * (face.size("क")[0] + face.size("ष")[0])
    assert lettering.legible("आशा") == "आशा" and lettering.legible("明") != "明"
