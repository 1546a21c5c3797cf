"""The exhibit as a process: signals, the watchdog, and no screen."""

import logging
import os
import select
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from tempfile import TemporaryDirectory

import pygame
import pytest

from exhibit import __version__, app
from exhibit.cli import main
from exhibit.config import DataFolder
from exhibit.kiosk import Screen
from exhibit.kiosk.shell.display import DisplayError
from exhibit.logbook.store import Logbook
from tests.rehearsal import Rehearsal
from tools.games import game

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals, fork and systemd's socket are Linux's")
GIVE_UP_SECONDS = 60  # only so that a failure ends

MID_ATTEMPT = """
import sys, threading, time
from pathlib import Path
from exhibit.app import App, DataFolder, Options
app = App(DataFolder(Path(sys.argv[1])), Options("reed", locked=True, record=Path(sys.argv[1], "game.csv")))
app.kiosk.live.station.gesture(lambda board: (board.tap(0), board.tap(2)))
def tell():
    for _ in range(1200):
        if not app.kiosk.live.snapshot.view.moves:
            time.sleep(0.05)
    time.sleep(0.5)  # a recording's times are rounded, so its replay may need one more reading to see the landing
    print("playing", flush=True)
threading.Thread(target=tell, daemon=True).start()
app.run()
"""


@pytest.fixture
def systemd(monkeypatch):
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"{folder}/notify")
        listener.settimeout(GIVE_UP_SECONDS)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        yield listener


def test_sigterm_saves_the_attempt_in_progress_and_its_recording(tmp_path, capsys):
    with subprocess.Popen([sys.executable, "-c", MID_ATTEMPT, tmp_path], stdout=subprocess.PIPE) as kiosk:
        assert kiosk.stdout.readline() == b"playing\n"
        kiosk.terminate()
        assert kiosk.wait(GIVE_UP_SECONDS) == 0
    with closing(Logbook(tmp_path / "logbook.sqlite")) as logbook:
        assert [(entry.attempt.outcome, entry.attempt.move_count) for entry in logbook.recent(9)] == [
            ("interrupted", 1)
        ]
    assert main(["replay", str(tmp_path / "game.csv"), "--data-dir", str(tmp_path)]) == 0
    assert "1. lid 1: A -> C" in capsys.readouterr().out


def test_with_no_screen_it_says_so_keeps_trying_and_blinks(tmp_path, systemd, monkeypatch):
    exhibit = app.App(DataFolder(tmp_path), app.Options("reed", locked=True))
    shown, lit = [], []

    def open_at_the_fourth_try(*settings):
        if len(lit) < 3:
            raise DisplayError("SDL: kmsdrm not available")
        return "a screen"

    monkeypatch.setattr(app, "Display", open_at_the_fourth_try)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    monkeypatch.setattr(exhibit.kiosk.live.station, "override", lambda cue, _: lit.append(cue.red))
    monkeypatch.setattr(exhibit, "_show", shown.append)
    monkeypatch.setattr(app, "LOOK_AGAIN_SECONDS", 0)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    exhibit.run()
    assert (shown, lit) == (["a screen"], [(True, True, True)] * 3)
    assert [systemd.recv(200) for _ in range(3)] == [b"READY=1", b"STATUS=SDL: kmsdrm not available", b"STOPPING=1"]
    logging.getLogger().handlers[0].close()
    assert DataFolder(tmp_path).log.read_text().count("kmsdrm not available") == 1


def test_the_version_is_that_of_the_source(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"hanoi {__version__}\n"


def test_the_watchdog_starves_when_sensing_stalls(tmp_path, systemd):
    exhibit = app.App(DataFolder(tmp_path), app.Options("reed"))
    for second in range(1, 30):
        exhibit._feed_watchdog(exhibit._sensed_at + second + 0.01 * second)
    exhibit.kiosk.logbook.close()
    fed = []
    while select.select([systemd], [], [], 0)[0]:
        fed.append(systemd.recv(200))
    assert fed == [b"WATCHDOG=1"] * 4


def test_a_screen_that_fails_as_it_closes_does_not_lose_a_result(tmp_path, monkeypatch):
    monkeypatch.setattr(pygame, "quit", lambda: None)  # other tests share the open fonts
    exhibit = app.App(DataFolder(tmp_path), app.Options("reed"))
    screen = Screen(exhibit.kiosk.nav)
    screen.leave = lambda: 1 / 0
    exhibit.kiosk.nav.open(screen)
    exhibit.kiosk.live.station.record(game(lids=3, pace=2))
    exhibit._close()
    with closing(Logbook(tmp_path / "logbook.sqlite")) as logbook:
        assert [entry.attempt.lids for entry in logbook.recent(9)] == [3]


def play_until_killed(folder, pipe):
    show = Rehearsal(folder, simulate="reed", lids=1, writer=ThreadPoolExecutor(1))
    told = None
    show.wait(3)
    while True:
        show.board.tap(show.view.start_peg), show.board.tap(show.view.goal_peg), show.board.pause(5)
        while show.board.busy:
            show.step()
            if (result := show.kiosk.live.snapshot.result) and result.entry not in (None, told):
                os.write(pipe, b"%d\n" % (told := result.entry))


@pytest.mark.filterwarnings("ignore:.*multi-threaded")  # earlier tests leave only idle threads
def test_after_200_sigkills_the_logbook_opens_with_every_result_that_was_shown(tmp_path):
    chance, shown = Random(1), set()
    with closing(Rehearsal(tmp_path / "warm-up", simulate="reed", lids=1)) as warm_up:  # so each fork starts quickly
        warm_up.wait(5)
        warm_up.solve()
    for kill in range(200):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                play_until_killed(tmp_path, writer)
            finally:
                os._exit(1)
        os.close(writer)
        if kill % 4:  # the rest fall during start-up, the very first while the logbook is being made
            select.select([reader], [], [], GIVE_UP_SECONDS)
        time.sleep(chance.uniform(0, 0.06))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        with os.fdopen(reader) as lines:
            shown.update(map(int, lines))
        with closing(Logbook(tmp_path / "logbook.sqlite")) as logbook:
            assert logbook.warning is None
            assert shown <= {entry.id for entry in logbook.recent(10_000)}
    assert len(shown) >= 150
