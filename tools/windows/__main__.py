"""Run `make test-windows`. It needs Debian and micromamba, tries the last commit, and works in build/windows."""

import csv
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing

from exhibit import __version__
from exhibit.config import DataFolder
from exhibit.logbook.entries import trials_of
from exhibit.logbook.investigation import investigations
from exhibit.logbook.store import Logbook

from . import port, wine
from .wine import USER, photograph, press, run, wait_for, windows, windows_path

DOWNLOAD = USER / "Downloads/विज्ञान मेला (1)"
INSTALLED = USER / ".hanoi-exhibit"
SHORTCUT = USER / "Desktop/Tower of Hanoi.lnk"
DATA = DataFolder(USER / "AppData/Local/hanoi-exhibit")
SAID = wine.CACHE / "launcher.txt"
SETTING_UP_SECONDS = 900
SHORTEST_WAY = ("ac", "ab", "cb", "ac", "ba", "bc", "ac")
TIME_A_NOTE = """import sys, timeit; sys.path[0] = sys.argv[1]; from exhibit.kiosk.voice.speaker import Speaker
print(timeit.timeit(lambda: Speaker().play_tone(440), number=1))"""
COPY = USER / "Documents/Tower of Hanoi/hanoi-1"
CODE, PUPIL = "0427", "मीरा"
# The keys of menu items. A button that has none is reached with Tab.
MY_INVESTIGATION, PROJECTS, LIDS, HAND, IMPORT = "1", "2", "1", "2", "2"
FIRST_BUTTON, START_A_PROJECT = ("Tab", "Return"), ("shift+Tab", "shift+Tab", "shift+Tab", "Return")
SAVE_A_COPY, IMPORT_A_SHEET = ("F10", *CODE, "4", "1"), ("F10", *CODE, "4", "3")


def check(passed: object, what: str) -> None:
    if not passed:
        sys.exit(f"FAILED: {what}. See {SAID} and {wine.SCREENSHOTS}")
    print(f"ok  {what}", flush=True)


def launch(*arguments: str) -> str:
    """What the launcher says. A key is ready for it, if it waits to be read."""
    command = ["wine", "cmd", "/c", "call", windows_path(DOWNLOAD / "start/Windows.bat"), *arguments]
    # Python under Wine needs a pipe to write to. Its end is not waited for, as the exhibit's window keeps it open.
    with SAID.open("wb") as said:
        copier = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=said)
    assert copier.stdin
    with copier.stdin as pipe:
        subprocess.run(command, input=b"\n", stdout=pipe, stderr=pipe, cwd=USER, timeout=SETTING_UP_SECONDS)
    time.sleep(1)
    return SAID.read_text(errors="replace")


def open_shortcut() -> None:
    nowhere = subprocess.DEVNULL
    subprocess.run(["wine", "start", windows_path(SHORTCUT)], stdout=nowhere, stderr=nowhere, check=True)


def wait_for_window() -> str:
    (window,) = wait_for("the exhibit's window", windows)
    time.sleep(5)  # for its first screen, and for the board to be ready
    return window


def close_window() -> None:
    press("alt+F4")
    wait_for("the window to close", lambda: not windows())
    time.sleep(3)


def logged() -> list[tuple[str, str, int | None, bool]]:
    with closing(Logbook(DATA.logbook)) as logbook:
        attempts = [entry.attempt for entry in logbook.recent(9)]
    return [(attempt.source, attempt.outcome, attempt.move_count, attempt.uncertain) for attempt in attempts]


def first_start() -> None:
    run("git", "-C", wine.PROJECT, "archive", "--output", wine.CACHE / "hanoi.zip", "HEAD")
    run("unzip", "-q", wine.CACHE / "hanoi.zip", "-d", DOWNLOAD)
    check("needs Python 3.11 or later" in launch(), "with no Python, the launcher says what to get")
    wine.install_python(with_manager=True)
    said = launch()
    check("Installing Python" in said, "the install manager's download can be seen")
    check("Opening the exhibit" in said and SHORTCUT.exists(), "the first start sets up, and leaves a shortcut")
    wine.install_python(with_manager=False)
    os.environ["PIP_NO_INDEX"] = "1"  # from here on, nothing can be fetched


def game_in_the_window() -> None:
    window = wait_for_window()
    photograph("first-start")
    width, height = wine.size_of(window)
    check(1280 < width < wine.DESKTOP[0] and height < wine.DESKTOP[1], f"at 150% the window is {width}×{height}")
    press("F11", pause=4)
    photograph("full-screen")
    check(wine.size_of(windows()[0]) == wine.DESKTOP, "F11 fills the screen")
    press("F11", pause=4)
    check(wine.size_of(windows()[0]) == (width, height), "and F11 goes back")
    press(*"".join(SHORTEST_WAY))
    time.sleep(3)
    photograph("won")
    close_window()
    check(logged() == [("simulated", "solved", 7, False)], "a game played in the window is logged")


def game_on_load_cells() -> None:
    board, began = port.plug_in(DATA), time.monotonic()
    open_shortcut()
    wait_for("the exhibit's window", windows)
    print(f"    the shortcut opened the window in {time.monotonic() - began:.1f} s")
    wait_for_window()
    photograph("choose-a-code")
    press(*CODE, *CODE)
    check(DATA.load().settings.code == CODE, "with a board and no code, one is asked for")
    for peg in "".join(SHORTEST_WAY):
        board.tap("abc".index(peg))
        time.sleep(1)
    time.sleep(5)
    photograph("won-on-load-cells")
    close_window()
    check(logged()[0] == ("sensed", "solved", 7, False), f"a game on load cells at {port.NAME} is logged, unmarked")


def projects_in(folder: DataFolder) -> dict[str, int]:
    """Each project's pupil, with its number of trials."""
    with closing(Logbook(folder.logbook)) as logbook:
        return {plan.words.student: len(logbook.read(trials_of, plan.id)) for plan in logbook.read(investigations)}


def write_my_name(name: str) -> None:
    """Type something else first, then paste the name over it."""
    press(*FIRST_BUTTON, "x", "ctrl+a")
    wine.copy(name)
    press("ctrl+v")
    photograph("pasted")
    press("Return", "Escape")


def two_projects() -> None:
    open_shortcut()
    wait_for_window()
    press("t", *CODE, MY_INVESTIGATION, HAND)
    write_my_name("Ben")
    press(PROJECTS, *START_A_PROJECT, LIDS, *FIRST_BUTTON)
    write_my_name(PUPIL)
    photograph("projects")
    check(projects_in(DATA) == {"Ben": 0, PUPIL: 0}, "two projects are made, with a name pasted into each")

    (USER / "Downloads/समय.csv").write_text("Name,Discs,Time (s)\nZoë,3,21.5\nआशा,4,48\n", encoding="utf-8-sig")
    press(*IMPORT_A_SHEET)
    photograph("choose-a-sheet")
    press(*FIRST_BUTTON, pause=3)
    photograph("preview")
    press(IMPORT, pause=3)
    check(projects_in(DATA) == {"Ben": 0, PUPIL: 2}, "a CSV is imported from Downloads, into the project on show")
    press(*SAVE_A_COPY)
    pages = wait_for("the saved copy", lambda: len(found := list(COPY.glob("*.html"))) == 2 and found)
    press("shift")
    photograph("saved")
    printed = [page.read_text(encoding="utf-8") for page in pages or ()]
    is_own = all(PUPIL in page and not re.search(r"\sBen\s|>Ben<|Zoë|आशा", page) for page in printed)
    check(is_own, "its report and display board name its pupil, and no other child")

    open_shortcut()
    wait_for("a message", lambda: len(windows()) == 2)
    time.sleep(1)
    photograph("already-open")
    press("Return")
    check(b"already open" in (INSTALLED / "last-error.txt").read_bytes(), "a second one says so in a window")
    close_window()


def carry_and_back() -> None:
    (share := wine.PREFIX / "dosdevices/unc/school/pupils").mkdir(parents=True)  # Wine's stand-in for a server
    at_school = ("--data-dir", r"\\school\pupils\hanoi")
    launch("log", "import", windows_path(COPY / "attempts.csv"), *at_school)
    check(projects_in(DataFolder(share / "hanoi")) == {PUPIL: 2}, "that project alone is carried to a network share")
    more, back = USER / "Downloads/more.csv", USER / "Downloads/वापस.csv"
    more.write_text("Name,Discs,Time (s)\nP1,5,95\n", encoding="utf-8")
    launch("log", "import", windows_path(more), *at_school)
    launch("log", "export", "--project", "--out", windows_path(back), *at_school)
    launch("log", "import", windows_path(back))
    check(projects_in(DATA) == {"Ben": 0, PUPIL: 3}, "it comes back with the trial that was added there")
    launch("log", "export", "--out", windows_path(back))
    with back.open(encoding="utf-8-sig", newline="") as file:
        names = [row["name"] for row in csv.DictReader(file) if row["name"]]
    check(names == ["Zoë", "आशा", "Zoë"], "and P1 is Zoë again")


def commands() -> None:
    check(launch("--version").strip() == f"hanoi {__version__}", "a later start fetches nothing")
    python = INSTALLED / "python/Scripts/python.exe"
    seconds = float(run("wine", python, "-c", TIME_A_NOTE, windows_path(INSTALLED / "program")).split()[-1])
    check(seconds < 1, f"with no sound device the first note takes {seconds * 1000:.0f} ms")
    (DOWNLOAD / "exhibit/__init__.py").write_text('__version__ = "99.0.0"')
    check("hanoi 99.0.0" in launch("--version"), "a newer download is noticed")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Wine is closed then too
    wine.install_tools()
    with wine.new_laptop():
        for step in (first_start, game_in_the_window, game_on_load_cells, two_projects, carry_and_back, commands):
            step()
    print(f"Every check passed. Look at the pictures in {wine.SCREENSHOTS}")
