import re

import pytest

from exhibit.files import UserError
from exhibit.game.attempt import Source
from exhibit.logbook import commands
from exhibit.logbook.store import Trial
from tests.logbook.scenes import a_day_at_the_fair, game


@pytest.fixture
def report(logbook, tmp_path):
    def write():
        commands.write_report(logbook, tmp_path / "report.html")
        return (tmp_path / "report.html").read_text(encoding="utf-8")

    return write


def sheet_rows(page, lids):
    """The cells of this row, in each record sheet on the page."""
    tables = re.findall(r'<table class="sheet">(.*?)</table>', page, re.DOTALL)
    rows = [re.findall(r"<td.*?</td>", table.split("<tr>")[lids + 1]) for table in tables]
    return [[re.sub("<.*?>", "", cell) for cell in row] for row in rows]


def test_an_empty_logbook_gives_a_sheet_to_fill_in(report):
    page = report()
    assert sheet_rows(page, 5) == [["5", "31", "2 × 15 + 1", "", "", "", ""]]
    assert all(words in page for words in ("My conclusion", "1,023", "584.9 billion years", "Time (seconds)"))


def test_a_day_of_play_fills_a_page_that_needs_no_other_file(logbook, report):
    a_day_at_the_fair(logbook)
    page = report()
    assert all(words in page for words in ("Fitted: ×", "Left hand", "2 of 4 right", "<bdi>Ada</bdi> with 4 lids"))
    assert "Simulated" not in page
    assert not re.search(r'(href="|url\()(?!#|data:)|src="|<script', page)


def test_simulated_play_is_stamped_and_follows_real_play(logbook, report):
    logbook.add(game(seconds=4, source=Source.SIMULATED))
    assert sheet_rows(page := report(), 3) == [["3", "7", "2 × 3 + 1", "7 ★", "1", "4.0", "4.0"]]
    assert 'Record sheet <span class="stamp">Simulated board' in page
    logbook.add(game(seconds=20, move_count=None, source=Source.MANUAL))
    assert [row[3:] for row in sheet_rows(report(), 3)] == [
        ["not counted", "1", "20.0", "20.0"],
        ["7 ★", "1", "4.0", "4.0"],
    ]


@pytest.mark.filterwarnings("error::UserWarning")
def test_names_stay_text_and_hidden_things_stay_out(logbook, report):
    markup = "<script>$\\x$李"
    logbook.start_event(markup)
    logbook.keep_viva([(markup, None)])
    for name in (markup, markup, "Rude!", "Rude!", "Rude!"):
        logbook.add(game(), name, Trial(markup, markup))
    logbook.hide_name("Rude!")
    logbook.hide_attempt(logbook.add(game(seconds=1)))
    page = report()
    assert "&lt;script&gt;$\\x$李" in page
    assert "<script" not in page and "Rude!" not in page
    assert sheet_rows(page, 3)[0][4:] == ["5", "14.0", "14.0"]


def test_the_report_cannot_replace_the_logbook(logbook):
    with pytest.raises(UserError, match="a name that ends in"):
        commands.write_report(logbook, logbook.database.path)
