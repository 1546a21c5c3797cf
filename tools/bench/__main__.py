"""Runs the benchmark. The simulated board lives here, outside the exhibit's process, and speaks to it over a pty."""

import json
import os
import pty
import subprocess
import sys
import time
import tty
from compileall import compile_dir
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from exhibit.config import DataFolder, Settings, Setup
from exhibit.game.referee import Timing
from exhibit.puzzle import A, B, solve
from exhibit.tracking.calibrator import calibrate
from hardware.protocol import encode
from hardware.sensor import Values
from hardware.simulated import SimulatedBoard
from hardware.wiring import Wiring

LAUNCHES, STILL_SECONDS, FOULS = 9, 20, 100
READING_SECONDS = 1 / 80
ENVIRONMENT = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def start(module: str, *arguments: object) -> tuple["subprocess.Popen[str]", float]:
    """The process, and the seconds from launch to its first frame."""
    began, command = time.monotonic(), [sys.executable, "-m", f"tools.bench.{module}", *map(str, arguments)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT)
    assert process.stdout
    return process, float(process.stdout.readline()) - began


def launch_seconds(module: str, *arguments: object) -> float:
    process, seconds = start(module, *arguments)
    process.communicate()
    return seconds


class Table:
    """A load-cell board on a pty, played in real time."""

    def __init__(self) -> None:
        self.board = SimulatedBoard("loadcell", lids=6)
        self.sent: dict[Values, float] = {}
        self._sensor = self.board.open_rig().sensor
        self._master, self._slave = pty.openpty()
        tty.setraw(self._slave)
        self.port = os.ttyname(self._slave)

    def wait(self, seconds: float) -> None:
        """Until the board is still, and then this long."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            self.board.advance(now)
            for t, values in self._sensor.poll(now):
                self.sent[values] = time.monotonic()
                os.write(self._master, encode(round(t * 1000), values))
            end = now + seconds if self.board.busy else end
            time.sleep(READING_SECONDS - time.monotonic() % READING_SECONDS)

    def move(self, *pegs: int) -> None:
        for peg in pegs:
            self.board.tap(peg)
        self.wait(0.2)


def measure_exhibit(folder: Path, table: Table) -> dict[str, Any]:
    process, _ = start("probe", folder, "run")

    def ask(keys: str = "") -> Any:
        assert process.stdin and process.stdout
        print(keys, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    try:
        table.wait(3)
        ask()
        table.wait(STILL_SECONDS)
        still = ask("l 5 1 w")  # Learn, Go further, The map, Try it with the lids
        table.wait(1)
        ask()
        table.move(*(peg for move in solve(6) for peg in move[1:]))
        game = ask("escape escape escape")
        table.board.restack(3)
        for _ in range(FOULS):  # each round is an attempt, drawn and then saved
            table.move(A, B, A, B, B, A, B, A)
        fouls = ask()
    finally:
        process.terminate()
        process.communicate()
    delays = [at - table.sent[tuple(values)] for at, values in fouls["buzzes"]]
    assert len(delays) == FOULS, f"only {len(delays)} of {FOULS} fouls were buzzed"
    return {
        "cpu": still["cpu"],
        "frames": game["frames"],
        "memory": max(game["memory"], fouls["memory"]),
        "delays": delays,
    }


def p99(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=100, method="inclusive")[-1]


def main() -> None:
    for package in ("exhibit", "hardware"):  # as installing does
        compile_dir(package, quiet=1)
    with TemporaryDirectory() as scratch:
        folder, table = Path(scratch), Table()
        settings = Settings(sensor="loadcell", wiring=Wiring(serial_port=table.port), timing=Timing(abandon=600))
        DataFolder(folder).save(Setup(settings, calibrate("loadcell", table.board.calibration_readings()).calibration))
        pairs = [(launch_seconds("bare", 0), launch_seconds("probe", folder, "launch")) for _ in range(LAUNCHES)]
        bare = json.loads(start("bare", STILL_SECONDS)[0].communicate()[0])
        ours = measure_exhibit(folder, table)
    bare_launch, launch = (1000 * median(times) for times in zip(*pairs, strict=True))
    rows = (
        ("Launch to first frame", "ms", launch, bare_launch, 3),
        ("Resident memory in play", "MB", ours["memory"], bare["memory"], 2),
        ("CPU on a still screen", "%", 100 * ours["cpu"] / STILL_SECONDS, 100 * bare["cpu"] / STILL_SECONDS, 1.5),
        ("Drawing the six-lid map in play, p99", "ms", p99(ours["frames"]), p99(bare["frames"]), 4),
    )
    print("| | Exhibit | Bare | Ratio | Target |\n|---|---|---|---|---|")
    for name, unit, value, yardstick, target in rows:
        print(f"| {name} | {value:.3g} {unit} | {yardstick:.3g} {unit} | {value / yardstick:.2f}× | {target}× |")
    print(f"| Deciding reading to buzzer pin, p99 | {p99(ours['delays']):.2g} ms | | | under 10 ms |")
    ours_median, bare_median = (1000 * median(run["frames"]) for run in (ours, bare))
    print(f"\nMedian frame: {ours_median:.2f} ms of {len(ours['frames'])}; bare {bare_median:.2f} ms.")


main()
