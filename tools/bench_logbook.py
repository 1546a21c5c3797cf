"""How the logbook's costs grow with the number of attempts. Run: python -m tools.bench_logbook [SMALL LARGE]"""

import gc
import random
import sqlite3
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from exhibit.app import Options, assemble
from exhibit.config import DataFolder
from exhibit.investigation import findings
from exhibit.kiosk.screen import Route
from exhibit.kiosk.shell.shell import Shell
from exhibit.kiosk.voice.speaker import Speaker
from exhibit.logbook import Entry, Logbook, Trial, history, scores
from exhibit.logbook.export import as_csv
from exhibit.logbook.investigation import READY, Words
from tools.games import add_game, game

SIZES = (5_000, 50_000)
PROJECTS = 30
SHOWN = f"h{PROJECTS - 1}"
ROUTES = (Route.SCORES, Route.INVESTIGATION, Route.PROJECTS, Route.LOGBOOK)
RUNS = 5
FRAME_SECONDS = 1 / 60


def fill(path: Path, size: int) -> None:
    """One event and 30 projects. The one on show is the worst case: it has half of the attempts, from one import."""
    chance, logbook = random.Random(size), Logbook(path)
    for number in range(PROJECTS):
        logbook.save_investigation(replace(READY[1], id=f"h{number}", words=Words(*["Some words. " * 20] * 10)))
        is_last = number == PROJECTS - 1
        count = size // 2 if is_last else size // 2 // (PROJECTS - 1)
        trials = [
            Entry(
                game(chance.choice((3, 3, 3, 3, 3, 3, 4, 4, 5, 6)), chance.uniform(1, 4)),
                uid=f"h{number:03x}{trial:012x}",
                date="2026-03-14 10:00:00",
                name=f"Player {chance.randrange(count // 6 + 1)}",
                trial=Trial("Hand", chance.choice(READY[1].conditions)),
            )
            for trial in range(count)
        ]
        logbook.add_entries(trials, "Imported")


def edit_and_undo(logbook: Logbook) -> None:
    logbook.write_words(SHOWN, "conclusion", "Something else.")
    logbook.write(history.undo, SHOWN, logbook.read(history.changes, SHOWN)[0].id)


def undo_the_import(logbook: Logbook) -> None:
    """All but the commit, so that it can be done again."""

    def work(db: sqlite3.Connection) -> None:
        history.undo(db, SHOWN, history.changes(db, SHOWN)[-1].id)
        db.rollback()

    logbook.write(work)


def export_all(logbook: Logbook) -> None:
    logbook.read(as_csv)


def cpu_milliseconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def longest_frame(shell: Shell, begin: Callable[[], object]) -> tuple[float, float]:
    """From `begin` until its jobs are done: the drawing thread's own CPU, and the clock on the wall.

    Only the second shows any wait for the thread that uses the logbook, but other programs disturb it too.
    """
    nav = shell.kiosk.nav
    frames: list[tuple[float, float]] = []
    while not frames or shell.kiosk.jobs.busy:
        cpu, wall = time.thread_time(), time.perf_counter()
        if not frames:
            begin()
        nav.now += FRAME_SECONDS
        shell.touched = nav.now
        shell.frame(nav.now, [])
        frames.append((time.thread_time() - cpu, time.perf_counter() - wall))
        time.sleep(FRAME_SECONDS)
    return 1000 * max(cpu for cpu, _ in frames), 1000 * max(wall for _, wall in frames)


def measure(folder: Path, size: int) -> dict[str, float]:
    fill(DataFolder(folder).logbook, size)
    kiosk = assemble(DataFolder(folder), Options(), ThreadPoolExecutor(1), ThreadPoolExecutor(1), Speaker())
    logbook, shell = kiosk.logbook, Shell(kiosk, pygame.Surface((800, 480)))
    jobs: dict[str, Callable[[], object]] = {
        "findings": partial(logbook.read, findings.current_findings),
        "leaderboards": partial(logbook.read, scores.leaderboards),
        "an attempt's rank": partial(logbook.read, scores.standing, size // 2),
        "export": partial(export_all, logbook),
    }
    writes: dict[str, Callable[[], object]] = {
        "save a trial": partial(add_game, logbook, game(3, 2), "Player 1", Trial("Hand", "Left hand")),
        "back up": logbook.database.back_up,
        "edit and undo": partial(edit_and_undo, logbook),
        "undo an import": partial(undo_the_import, logbook),
    }
    costs = {}

    def go(route: Route) -> None:
        kiosk.nav.home()
        kiosk.nav.go(route)

    longest_frame(shell, partial(go, Route.IDLE))  # the writes run while the idle screen is moving
    beginnings: dict[str, Callable[[], object]] = {"nothing": partial(kiosk.jobs.run, partial(time.sleep, 0.2))}
    beginnings |= {name: partial(kiosk.jobs.run, job) for name, job in writes.items()}
    beginnings |= {f"open {route.name.lower()}": partial(go, route) for route in ROUTES}
    for name, begin in beginnings.items():
        cpu, wall = zip(*(longest_frame(shell, begin) for _ in range(RUNS)), strict=True)
        costs[f"{name}: longest frame, CPU ms"] = statistics.median(cpu)
        costs[f"{name}: longest frame, wall ms"] = statistics.median(wall)
    for name, job in (writes | jobs).items():
        costs[f"{name}, CPU ms"] = statistics.median(cpu_milliseconds(job) for _ in range(RUNS))
    costs["findings, peak MB"] = peak_megabytes(jobs["findings"])
    logbook.close()
    return costs


def main() -> None:
    pygame.font.init()
    sys.setswitchinterval(0.001)  # the exhibit's is shorter still, which favours its frames
    gc.freeze()
    sizes = tuple(map(int, sys.argv[1:])) or SIZES
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (measure(Path(scratch, str(size)), size) for size in sizes)
    print(f"{f'median of {RUNS}':44}", *(f"{size:>8,}" for size in sizes), f"{'ratio':>7}")
    for name in small:
        print(f"{name:44} {small[name]:8.1f} {large[name]:8.1f} {large[name] / small[name]:7.1f}")


if __name__ == "__main__":
    main()
