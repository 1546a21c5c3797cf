"""How the logbook's costs grow with the number of attempts. Run: python -m tools.bench_logbook"""

import os
import random
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pygame

from exhibit.app import Options, assemble
from exhibit.config import DataFolder
from exhibit.game.attempt import Attempt, Outcome, Source, TimedMove
from exhibit.investigation import findings
from exhibit.kiosk.screen import Route
from exhibit.kiosk.shell.shell import Shell
from exhibit.kiosk.voice.speaker import Speaker
from exhibit.logbook import scores
from exhibit.logbook.export import export
from exhibit.logbook.store import Entry, Logbook, Trial
from exhibit.puzzle import C, solve, tower

SIZES = (500, 5_000)
ROUTES = (Route.SCORES, Route.INVESTIGATION, Route.LOGBOOK)
RUNS = 5
FRAME_SECONDS = 1 / 60


def game(lids: int, pace: float) -> Attempt:
    moves = tuple(TimedMove(*move, (n + 0.4) * pace, (n + 1) * pace) for n, move in enumerate(solve(lids)))
    count = len(moves)
    return Attempt(
        lids, Outcome.SOLVED, Source.SENSED, count * pace, count, count, tower(lids), tower(lids, C), moves=moves
    )


def fill(path: Path, size: int) -> None:
    """The worst case: one event, and every attempt both ranks and is a trial. One player makes a fifth of them."""
    chance, logbook = random.Random(size), Logbook(path)
    logbook.add_entries(
        [
            Entry(
                game(chance.choice((3, 3, 3, 3, 3, 3, 4, 4, 5, 6)), chance.uniform(1, 4)),
                uid=f"h{number:015x}",
                date="2026-03-14 10:00:00",
                name="Ada" if number % 5 == 4 else f"Player {chance.randrange(size // 3)}",
                trial=Trial("Hand", chance.choice(("Left", "Right"))),
            )
            for number in range(size)
        ]
    )
    logbook.close()


def export_all(logbook: Logbook) -> None:
    with Path(os.devnull).open("w", encoding="utf-8", newline="") as out:
        export(logbook, out)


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


def longest_frame(shell: Shell, route: Route) -> tuple[float, float]:
    """From the tap until the screen has its answer: the drawing thread's own CPU, and the clock on the wall.

    Only the second shows any wait for the thread that reads the logbook, but other programs disturb it too.
    """
    nav = shell.kiosk.nav
    frames: list[tuple[float, float]] = []
    nav.home()
    shell.frame(nav.now, [])
    while not frames or shell.kiosk.jobs.busy:
        cpu, wall = time.thread_time(), time.perf_counter()
        if not frames:
            nav.go(route)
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
        "an attempt's rank": partial(logbook.read, scores.standing, size),
        "save an attempt": partial(logbook.add, game(3, 2), "Ada"),
        "export": partial(export_all, logbook),
    }
    costs = {}
    for route in ROUTES:
        cpu, wall = zip(*(longest_frame(shell, route) for _ in range(RUNS)), strict=True)
        costs[f"{route.name.lower()}: longest frame, CPU ms"] = statistics.median(cpu)
        costs[f"{route.name.lower()}: longest frame, wall ms"] = statistics.median(wall)
    for name, job in jobs.items():
        costs[f"{name}, CPU ms"] = statistics.median(cpu_milliseconds(job) for _ in range(RUNS))
    costs["findings, peak MB"] = peak_megabytes(jobs["findings"])
    logbook.close()
    return costs


def main() -> None:
    pygame.font.init()
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (measure(Path(scratch, str(size)), size) for size in SIZES)
    print(f"{f'median of {RUNS}':40}", *(f"{size:>8,}" for size in SIZES), f"{'ratio':>7}")
    for name in small:
        print(f"{name:40} {small[name]:8.1f} {large[name]:8.1f} {large[name] / small[name]:7.1f}")


if __name__ == "__main__":
    main()
