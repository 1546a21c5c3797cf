import platform
import weakref
import webbrowser

import pytest

from exhibit.investigation.findings import current_findings
from exhibit.kiosk.screen import Route
from exhibit.logbook import Trial
from exhibit.logbook.export import save_export
from exhibit.logbook.importing import preview
from exhibit.logbook.investigation import investigations
from tests.logbook.scenes import entry_in, game, plan_of
from tests.storage.fake_stick import FakePi
from tools.games import add_game

SHEET = "Name,Discs,Time (s),Eyes\nMo,3,9,Open\nMo,3,{},Shut\nAverage,3,12,\n"


@pytest.fixture
def stick(monkeypatch, tmp_path, home):
    platform.platform()  # it runs a program once, which the fake would refuse
    return FakePi(monkeypatch, tmp_path)


def go(show, route):
    show.kiosk.nav.home()
    show.kiosk.nav.go(route)
    show.wait(0.2)


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_sheet_is_seen_imported_and_corrected_from_the_stick(rehearse, stick, by_keys):
    show = rehearse(by_keys=by_keys)
    (stick.folder / "mine.csv").write_text(SHEET.format(155))
    go(show, Route.IMPORT_SHEET)
    show.tap("mine.csv")
    assert "2 trials" in show.words and "line 4 (Average)" in show.words and not show.logbook.recent(9)
    show.tap("Compare by “Eyes”", "Import")
    assert "Imported 2 attempts" in show.words and "Print" in show.labels and stick.done[-1].startswith("unmount")

    (stick.folder / "mine.csv").write_text(SHEET.format(15.5))
    show.tap("Back", "mine.csv", "Compare by “Eyes”")
    assert "corrected copy" in show.words
    show.tap("It is a correction")
    assert [(e.trial.condition, e.attempt.seconds) for e in show.logbook.recent(9)] == [("Shut", 15.5), ("Open", 9)]


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_question_is_answered_and_a_role_changed_with_a_tap(rehearse, stick, by_keys):
    show = rehearse(by_keys=by_keys)
    (stick.folder / "mine.csv").write_text("Name,Discs,Time,Partner,Helper\nMo,3,00:12:45,Jo,Al\n")
    go(show, Route.IMPORT_SHEET)
    show.tap("mine.csv")
    assert "could be 765 seconds" in show.words and "Import" not in show.labels
    show.tap("Seconds : hundredths", "Partner", "Who played", "Helper", "Who played")
    assert "Al" in show.words and "12.45" in show.words and not show.logbook.recent(9)
    show.tap("Import")
    assert [(entry.name, entry.attempt.seconds) for entry in show.logbook.recent(9)] == [("Al", 12.45)]


def test_the_exhibit_s_own_readings_and_moves_are_not_offered_as_sheets(rehearse, stick):
    show = rehearse(real="reed")
    (stick.folder / "moves.csv").write_text(SHEET.format(15))
    go(show, Route.SERVICE)
    show.tap("Files", "Save a report", "Done", "Save a copy", "Done", "Import a sheet")
    assert (stick.folder / "hanoi-report-1/hanoi-report.zip").exists()
    assert {label for label in show.labels if "csv" in label} == {"hanoi-1/attempts.csv", "moves.csv"}


def test_a_sheet_that_was_only_looked_at_is_freed_at_once(rehearse, stick, monkeypatch, no_rubbish_collection):
    show, previews, real = rehearse(), weakref.WeakValueDictionary(), preview.preview
    monkeypatch.setattr(preview, "preview", lambda *given, **roles: previews.setdefault(0, real(*given, **roles)))
    (stick.folder / "mine.csv").write_text(SHEET.format(15))
    go(show, Route.IMPORT_SHEET)
    show.tap("mine.csv")
    assert previews
    show.press("escape")
    assert not previews


@pytest.mark.parametrize("by_keys", [False, True])
def test_both_sides_of_a_conflict_are_shown_and_the_loser_is_kept(rehearse, stick, open_logbook, by_keys):
    show, laptop = rehearse(by_keys=by_keys), open_logbook("laptop.sqlite")
    add_game(laptop, game(), "Ada", Trial("Hand", "Left"))
    save_export(laptop, stick.folder / "work.csv")
    go(show, Route.IMPORT_SHEET)
    show.tap("work.csv", "Import")
    laptop.leave_out(1, "The phone rang")
    for logbook, ending in ((laptop, "Written at home."), (show.logbook, "Written at the fair.")):
        logbook.write_words(plan_of(logbook).id, "conclusion", "The same opening. " * 50 + ending)
    save_export(laptop, stick.folder / "work.csv")
    go(show, Route.IMPORT_SHEET)
    show.tap("work.csv")
    assert "Written at home." in show.words and "Written at the fair." in show.words and "Import" not in show.labels
    show.tap("Here", "Next")
    assert "is newer in the file" in show.words and "left out (The phone rang)" in show.words
    show.tap("Import")
    assert entry_in(show.logbook, 1).left_out and plan_of(show.logbook).words.conclusion.endswith("at the fair.")
    show.kiosk.nav.dismiss()
    show.tap("Undo", "Kept my own, not that of work.csv", "Undo it")
    assert plan_of(show.logbook).words.conclusion.endswith("at home.")


@pytest.mark.parametrize(("choice", "projects", "trials"), [("Add as a project", 2, 1), ("Pool with “Hand”", 1, 2)])
def test_somebody_else_s_logbook_is_added_or_pooled(rehearse, stick, open_logbook, choice, projects, trials):
    show = rehearse()
    for logbook in (show.logbook, open_logbook(stick.folder / "logbook.sqlite")):
        add_game(logbook, game(), "Ada", Trial("Hand", "Left"))
    go(show, Route.IMPORT_SHEET)
    show.tap("logbook.sqlite", choice)
    assert show.screen == "InvestigationScreen"
    assert (len(show.logbook.read(investigations)), show.logbook.read(current_findings).people) == (projects, trials)


def test_the_whole_logbook_is_exported_from_service(rehearse, stick):
    show = rehearse()
    add_game(show.logbook, game(), picture="red-fox")
    go(show, Route.LOGBOOK)
    show.tap("Export it all")
    assert "red-fox" in (stick.folder / "hanoi-all-1/attempts.csv").read_text(encoding="utf-8")


def test_trouble_stays_on_show_with_its_cure(rehearse, stick):
    show = rehearse()
    go(show, Route.IMPORT_SHEET)
    assert "no sheet on the USB stick" in show.words
    for number in range(9):
        (stick.folder / f"{number} {'long ' * 30}.csv").touch()
    (stick.folder / "bad.csv").write_text("lids,seconds\n" + "5,1.03\n" * 20 + "李,\0\n")
    show.tap("Try again", "bad.csv")
    assert "Line 2: " in show.words and "Was 1:03 meant?" in show.words and str(stick.folder) not in show.words
    show.tap("More")
    assert "line 6: " in show.words and "Line 2: " not in show.words


def test_a_laptop_opens_the_poster_in_its_browser(rehearse, monkeypatch, home):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    show = rehearse(real="reed")
    go(show, Route.PRINT)
    show.tap("Display board", "Done", "Report")
    pages = [home / f"Documents/Tower of Hanoi/{name}-1/{name}.html" for name in ("display-board", "report")]
    assert opened == [page.as_uri() for page in pages]
    assert "reed switches" in pages[0].read_text(encoding="utf-8")


def test_the_installed_exhibit_prints_by_way_of_the_stick(rehearse, stick):
    show = rehearse(real="loadcell", locked=True)
    go(show, Route.PRINT)
    assert "Display board" not in show.labels
    show.tap("Save a copy")
    assert "safe to pull" in show.words and (stick.folder / "hanoi-1/display-board.html").exists()


@pytest.mark.parametrize("route", [Route.PRINT, Route.IMPORT_SHEET, Route.SAVE_A_COPY])
def test_the_code_guards_them(rehearse, stick, route):
    show = rehearse()
    show.kiosk.setups.change(code="1234")
    go(show, route)
    assert show.screen == "AskCodeScreen" and not stick.done
