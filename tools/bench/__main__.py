"""Runs the benchmark: the exhibit in English, with its voice and in Hindi, beside a bare program."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from compileall import compile_dir
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from exhibit.logbook.store import Logbook
from exhibit.puzzle import A, B, solve
from exhibit.puzzle.solver import way_to_order
from exhibit.tracking.calibration.calibrator import calibrate
from exhibit.tracking.calibration.levels import save_calibration
from tools.games import add_game, game
from tools.simulation import SimulatedBoard

from .table import Table
from .way_out import slowest_arrangement

LAUNCHES, STILL_SECONDS, HINTED_FOULS = 9, 20, 10
IDLE_AFTER_SECONDS = STILL_SECONDS + 10
MOVES_BEFORE_THE_CUT = 21  # which leaves two lids on each peg
TO_THE_MAP = "l 6"  # Learn, The map


class Run(NamedTuple):
    name: str
    settings: str = ""
    audio: str = "none"  # no such driver, so no speaker
    sensor: str = "loadcell"
    fouls: int = 10


class Figures(NamedTuple):
    launch: float
    memory: float
    still_cpu: float
    idle_cpu: float
    race_frame: float
    map_frame: float
    buzzer: float | None
    bridge: float | None


RUNS = (Run("English", fouls=50), Run("With the voice", audio="dummy"), Run("Hindi", 'language = "hi"'))
BARE = Run("Bare")


def start(run: Run, module: str, *arguments: object) -> tuple["subprocess.Popen[str]", float]:
    """The process, and the seconds from launch to its first frame."""
    sdl = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": run.audio, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    began, command = time.monotonic(), [sys.executable, "-m", f"tools.bench.{module}", *map(str, arguments)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | sdl)
    assert process.stdout
    return process, float(process.stdout.readline()) - began


def launch_ms(run: Run, module: str, *arguments: object) -> float:
    process, seconds = start(run, module, *arguments)
    process.communicate()
    return 1000 * seconds


@contextmanager
def set_up(run: Run) -> Iterator[tuple[Path, Table]]:
    """A new data folder and board."""
    with TemporaryDirectory() as scratch:
        folder, table = Path(scratch), Table()
        calibration = calibrate(run.sensor, SimulatedBoard(run.sensor).calibration_readings()).calibration
        save_calibration(calibration, folder / "calibration.toml")
        with closing(Logbook(folder / "logbook.sqlite")) as logbook:
            add_game(logbook, game(lids=6, pace=0.5), "Record")  # to race against
        wiring, timing = f'wiring.serial_port = "{table.port}"', f"timing.abandon = {IDLE_AFTER_SECONDS}"
        settings = (f'sensor = "{run.sensor}"', 'code = "7391"', run.settings, wiring, timing)
        (folder / "settings.toml").write_text("\n".join(settings))
        yield folder, table


@contextmanager
def running(run: Run, taps_before: Sequence[int] = ()) -> Iterator[tuple[Callable[[str], Any], Table]]:
    """Gives `ask`, which returns what was measured since it was last called, and then presses keys."""
    with set_up(run) as (folder, table):
        if taps_before:
            table.move(*taps_before)
        process, _ = start(run, "probe", folder, run.sensor)

        def ask(keys: str) -> Any:
            assert process.stdin and process.stdout
            print(keys, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            yield ask, table
        finally:
            process.terminate()
            process.communicate()


def cpu_percent(ask: Callable[[str], Any], table: Table, after: float) -> float:
    table.wait(after)
    ask("")
    table.wait(STILL_SECONDS)
    return float(100 * ask("")["cpu"] / STILL_SECONDS)


def measure(run: Run, launch: float) -> Figures:
    with running(run) as (ask, table):
        still_cpu = cpu_percent(ask, table, after=5)
        idle_cpu = cpu_percent(ask, table, after=IDLE_AFTER_SECONDS - STILL_SECONDS)
        ask("escape")
        race = play_six_lids(ask, table, "GameScreen")
        table.board.restack(6)
        table.wait(1)
        ask(f"escape escape {TO_THE_MAP}")
        on_the_map = play_six_lids(ask, table, "MapLesson")
        ask("escape escape escape")
        table.board.restack(3)
        for _ in range(run.fouls):  # each round is an attempt, drawn and then saved
            table.move(A, B, A, B, B, A, B, A)
        fouls = ask("")
    delays = buzzer_delays(fouls, table)
    assert len(delays) == run.fouls, f"only {len(delays)} of {run.fouls} fouls were buzzed"
    memory = max(each["memory"] for each in (race, on_the_map, fouls))
    timings = (race["frames"], on_the_map["frames"], delays, buzzer_delays(fouls, table, "commands"))
    return Figures(launch, memory, still_cpu, idle_cpu, *map(p99_ms, timings))


def play_six_lids(ask: Callable[[str], Any], table: Table, screen: str) -> Any:
    """All but the last move, which would bring the result."""
    table.wait(1)
    ask("")
    table.move(*(peg for move in list(solve(6))[:-1] for peg in move[1:]))
    seen = ask("")
    assert seen["screen"] == screen, f"{seen['screen']} is on show, not {screen}"
    return seen


def buzzer_delays(seen: Any, table: Table, output: str = "buzzes") -> list[float]:
    return [at - table.sent[tuple(values)] for at, values in seen[output]]


def jumbled_hint() -> str:
    """Pile the lids in the order that takes longest to think about, foul under a hint, and follow the way out."""
    thinking, stacks, route = slowest_arrangement()
    (_, smaller), *_, (_, larger) = sorted((stack[-1], peg) for peg, stack in enumerate(stacks) if stack)
    with running(RUNS[0]) as (ask, table):
        table.wait(4)
        table.move(*route)
        assert ask("h")["stacks"] == [list(stack) for stack in stacks], "the jumble was not followed"
        for _ in range(HINTED_FOULS):
            table.move(larger, smaller, smaller, larger)
        table.move(*(peg for move in way_to_order(stacks) for peg in move[1:]))
        seen = ask("")
    delays = buzzer_delays(seen, table)
    assert len(delays) >= HINTED_FOULS, f"only {len(delays)} of {HINTED_FOULS} fouls were buzzed"
    frame, buzzer = 1000 * max(seen["frames"]), 1000 * max(delays)
    return f"A hint from {stacks}: search {thinking:.1f} ms, longest frame {frame:.1f} ms, buzzer {buzzer:.1f} ms"


def scattered_waking() -> str:
    """Switch on with six lids as a game left them and no checkpoint, and play on to a tower."""
    taps = [peg for move in solve(6) for peg in move[1:]]
    with running(RUNS[0], taps[: 2 * MOVES_BEFORE_THE_CUT]) as (ask, table):
        table.wait(4)
        table.move(*taps[2 * MOVES_BEFORE_THE_CUT :])
        seen = ask("")
    assert seen["stacks"] == [[], [], [6, 5, 4, 3, 2, 1]] and not seen["buzzes"], "the scattered lids were not followed"
    frame, reading = 1000 * max(seen["frames"]), 1000 * seen["reading"]
    return f"Waking with six lids scattered: longest frame {frame:.1f} ms of 33, reading {reading:.1f} ms of 12.5"


def measure_bare(launch: float) -> Figures:
    seen = json.loads(start(BARE, "bare", STILL_SECONDS)[0].communicate()[0])
    cpu, frame = 100 * seen["cpu"] / STILL_SECONDS, p99_ms(seen["frames"])
    return Figures(launch, seen["memory"], cpu, cpu, frame, frame, None, None)


def still_cpu_with(sensor: str) -> float:
    with running(Run(sensor, sensor=sensor)) as (ask, table):
        return cpu_percent(ask, table, after=5)


def median_launches() -> list[float]:
    """For each run, and then the bare program. They take turns, so that a busy moment falls on all alike."""
    with ExitStack() as stack:
        launches = [(run, "probe", stack.enter_context(set_up(run))[0], "launch") for run in RUNS]
        rounds = [[launch_ms(*launch) for launch in (*launches, (BARE, "bare", "0", ""))] for _ in range(LAUNCHES)]
    return [median(times) for times in zip(*rounds, strict=True)]


def p99_ms(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=100, method="inclusive")[-1]


def main() -> None:
    for package in ("exhibit", "hardware"):  # as installing does
        compile_dir(package, quiet=1)
    *launches, bare_launch = median_launches()
    bare = measure_bare(bare_launch)
    ours = [measure(run, launch) for run, launch in zip(RUNS, launches, strict=True)]
    rows = (
        ("Launch to first frame", "ms", "2×"),
        ("Resident memory in play", "MB", "1.7×"),
        ("CPU on a still screen, sensing", "%", "0.3×"),
        ("CPU in the idle animation", "%", "0.5×"),
        ("Drawing a six-lid race, p99", "ms", "3×"),
        ("Drawing the six-lid map in play, p99", "ms", "4×"),
        ("Deciding reading to buzzer pin, p99", "ms", "2 ms"),
        ("Deciding reading to the bridge's command, p99", "ms", "5 ms"),
    )
    print(f"| | {' | '.join(run.name for run in RUNS)} | Bare | Target |\n|---|---|---|---|---|---|")
    for (name, unit, target), yardstick, *values in zip(rows, bare, *ours, strict=True):
        cells = [f"{value:.3g} {unit}" + (f" ({value / yardstick:.2f}×)" if yardstick else "") for value in values]
        print(f"| {name} | {' | '.join(cells)} | {f'{yardstick:.3g} {unit}' if yardstick else ''} | {target} |")
    for sensor in ("reed", "fsr"):
        cpu = still_cpu_with(sensor)
        print(f"CPU on a still screen, {sensor}: {cpu:.3g} % ({cpu / bare.still_cpu:.2f}×)")
    print(jumbled_hint())
    print(scattered_waking())


if __name__ == "__main__":
    main()
