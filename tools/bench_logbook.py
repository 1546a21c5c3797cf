"""How the logbook's costs grow with the number of attempts. Run: python tools/bench_logbook.py"""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from exhibit.game.attempt import Attempt, Outcome, Source, TimedMove
from exhibit.logbook import commands, results
from exhibit.logbook.store import Entry, Logbook, Trial, Variable
from exhibit.puzzle import C, Rule, solve, tower

SIZES = (500, 5_000, 50_000)
HAND = Variable("Hand", ("Left", "Right"))


def game(lids: int, pace: float) -> Attempt:
    moves = tuple(TimedMove(*move, (n + 0.4) * pace, (n + 1) * pace) for n, move in enumerate(solve(lids)))
    count = len(moves)
    return Attempt(
        lids, Outcome.SOLVED, Source.SENSED, count * pace, count, count, tower(lids), tower(lids, C), moves=moves
    )


def filled(path: Path, size: int) -> Logbook:
    """One event. Every attempt is solved and tagged, most have three lids, and one player makes a fifth of them."""
    chance, logbook = random.Random(size), Logbook(path)
    logbook.choose_variable(*HAND)
    logbook.add_entries(
        [
            Entry(
                game(chance.choice((3, 3, 3, 3, 3, 3, 4, 4, 5, 6)), chance.uniform(1, 4)),
                uid=f"h{number:015x}",
                date="2026-03-14 10:00:00",
                name="Ada" if number % 5 == 0 else f"Player {chance.randrange(size // 3)}",
                trial=Trial(HAND.name, chance.choice(HAND.conditions)),
            )
            for number in range(size)
        ]
    )
    return logbook


def export(logbook: Logbook, path: Path, moves: bool = False) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        commands.export(logbook, out, moves)


def jobs(logbook: Logbook, folder: Path) -> dict[str, tuple[int, Callable[[], object]]]:
    """Each job, with how many times to run it."""
    ada, csv = results.Learner("Ada", 3, 30), folder / "attempts.csv"
    return {
        "leaderboard": (200, partial(logbook.read, results.leaderboard, False, 3, Rule.CLASSIC, 6)),
        "record sheet and growth": (200, lambda: results.growth(logbook.read(results.record_sheet, False))),
        "comparison": (200, partial(logbook.read, results.comparisons, False, HAND)),
        "players": (200, partial(logbook.read, results.learners, False, 6)),
        "learning curve": (200, partial(logbook.read, results.learning_curve, False, ada, 30)),
        "page of attempts": (200, partial(logbook.recent, 6, before=250)),
        "open the logbook": (20, lambda: Logbook(logbook.database.path).close()),
        "save an attempt": (20, partial(logbook.add, game(3, 2), "Ada", Trial("Hand", "Left"))),
        "report": (3, partial(commands.write_report, logbook, folder / "report.html")),
        "export": (1, partial(export, logbook, csv)),
        "export --moves": (1, partial(export, logbook, Path(os.devnull), moves=True)),
        "import": (1, lambda: commands.import_file(Logbook(folder / "copy.sqlite"), csv)),
    }


def milliseconds(job: Callable[[], object]) -> float:
    """Of this process's CPU time, which other programs and the disk disturb least."""
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {size: Path(scratch, str(size)) for size in SIZES}
        every = [jobs(filled(folder / "logbook.sqlite", size), folder) for size, folder in folders.items()]
        print(f"{'median ms':26}", *(f"{size:>10,}" for size in SIZES), f"{'ratio':>7}")
        for name, (runs, _) in every[0].items():
            rounds = [[milliseconds(each[name][1]) for each in every] for _ in range(runs)]  # the sizes take turns
            costs = [statistics.median(times) for times in zip(*rounds, strict=True)]
            print(f"{name:26}", *(f"{cost:10.2f}" for cost in costs), f"{costs[-1] / costs[0]:7.1f}", flush=True)
        print(f"The largest export is {(folders[SIZES[-1]] / 'attempts.csv').stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
