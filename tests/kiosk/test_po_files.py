import shutil
from pathlib import Path

import polib
import pytest

from exhibit.kiosk.languages import SHIPPED, find_languages

LIDS = "{lids} lid", "{lids} lids"
PLURAL = 'msgid "{lids} lid"\nmsgid_plural "{lids} lids"\n'


@pytest.fixture
def read(tmp_path):
    def read_french(text):
        (tmp_path / "fr.po").write_text(text, encoding="utf-8")
        languages, problems = find_languages(tmp_path, "en")
        return languages.get("fr", languages["en"]).catalogue, " ".join(problems)

    return read_french


def header(rule):
    return f'msgid ""\nmsgstr ""\n"Plural-Forms: {rule}\\n"\n\n'


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('msgid "Peg {peg}"\nmsgstr "Tige {tige}"', 2, "{tige} is not in the English"),
        ('msgid "Peg {peg}"\nmsgstr "Tige {peg.__class__}"', 2, "is not in the English"),
        ('msgid "Peg {peg}"\nmsgstr "Tige {peg"', 2, "{ is not in the English"),
        ('# mine\n\nmsgid "Peg {peg}"\nmsgstr "Tige"', 4, "{peg} is missing"),
        ('msgid "Scores"\nmsgstr "Points"\n\n#: x\nmsgid "Peg {peg}"\nmsgstr "Tige"', 6, "{peg} is missing"),
        ('msgid "Learn"\nmsgstr "Apprendre', 2, "at each end"),
        ('msgid "Learn"\nmsgstr ""\n"Apprendre', 3, "at each end"),
        ('msgid "Learn"\nmsgstr “Apprendre”', 2, "at each end"),
        ('msgid "Learn"\nApprendre', 2, "Syntax"),
        ('msgid "Learn"\nmsgstr[0] "Apprendre"', 2, "no plural"),
        ('msgid "Learn"\nmsgid_plural "{x}"\nmsgstr[0] "{x}"\nmsgstr[1] "{x}"', 3, "no plural"),
        ('msgid "Learn"\nmsgstr " "', 2, "can't be shown"),
        ('msgid "Learn"\nmsgstr "a\0"', 2, "can't be shown"),
        pytest.param(f'msgid "Learn"\nmsgstr "{"a" * 100_000}"', 2, "limit", id="long"),
        (PLURAL + 'msgstr "{lids} couvercles"', 3, "has a plural"),
        (PLURAL + 'msgstr[0] "{lids} couvercle"', 3, "msgstr[1]"),
        (PLURAL + 'msgstr[0] "un couvercle"\nmsgstr[1] "des couvercles"', 3, "{lids} is missing"),
        (PLURAL + 'msgstr[0] "{lids} a"\nmsgstr[1] "{lids} b"\nmsgstr[2] "{lids} c"', 3, "Plural-Forms"),
        *((header(rule), 3, "Plural-Forms") for rule in ("n", "nplurals=2; plural=n!;", "nplurals=2; plural=n%0;")),
        (header("nplurals=2; plural=1/(n-3);"), 3, "Plural-Forms"),
    ],
)
def test_a_mistake_is_named_by_its_line_and_the_english_is_shown(read, text, line, cause):
    catalogue, problem = read(text)
    assert problem.startswith("fr.po") and f"line {line}" in problem and cause in problem
    assert [catalogue.gettext(each) for each in ("Learn", "Peg {peg}")] == ["Learn", "Peg {peg}"]
    assert catalogue.ngettext(*LIDS, 3) == "{lids} lids"


def test_a_copy_of_the_template_has_a_plural_rule_to_change_and_a_singular_may_spell_its_number(read):
    template = polib.pofile(str(SHIPPED / "messages.pot"))
    template.find(LIDS[0]).msgstr_plural = {0: "un couvercle", 1: "{lids} couvercles"}
    catalogue, problem = read(str(template).replace("plural=(n != 1)", "plural=(n > 1)"))
    assert not problem
    assert [catalogue.ngettext(*LIDS, lids) for lids in (0, 2)] == ["un couvercle", "{lids} couvercles"]


def test_the_shipped_hindi_passes_a_teachers_checks(read):
    assert read((SHIPPED / "hi.po").read_text(encoding="utf-8"))[1] == ""


def test_a_translation_made_for_release_1_1_is_read_whole(tmp_path):
    """The frozen file is the start of that release's Hindi. Never edit it."""
    frozen = shutil.copy(Path(__file__).parents[1] / "frozen/release-1.1/hi.po", tmp_path / "mr.po")
    languages, problems = find_languages(tmp_path, "mr")
    assert not problems
    for entry in polib.pofile(str(frozen)):
        assert languages["mr"].catalogue.gettext(entry.msgid) == (entry.msgstr or entry.msgstr_plural[0])
