"""The commands and flags of `hanoi`, and what each one runs. A command imports what it needs when it runs."""

import argparse
import gc
import os
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from exhibit import __version__
from exhibit.config import DataFolder
from exhibit.puzzle import duration_in_words, minimum_moves, solve
from exhibit.tracking.history import MAX_LIDS, MIN_LIDS
from hardware.rig import SENSORS

MAX_LIDS_PRINTED = 64


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")

    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="", flush=True)  # argparse's own would hide a full disk until Python exits


def lids_up_to(high: int, low: int = 1) -> Callable[[str], int]:
    """An argparse type for a number of lids."""

    def lids(text: str) -> int:
        if text.strip() not in map(str, range(low, high + 1)):
            raise argparse.ArgumentTypeError(f"give a whole number of lids from {low} to {high}, not {text[:20]!r}")
        return int(text)

    return lids


def build_parser() -> Parser:
    common = Parser(add_help=False)
    common.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="holds settings, calibration and logbook",
    )
    parser = Parser(
        "hanoi", description="The Tower of Hanoi exhibit. With no command, opens the kiosk.", parents=[common]
    )
    parser.add_argument("--version", action="version", version=f"hanoi {__version__}")
    parser.add_argument("--simulate", nargs="?", const="loadcell", choices=SENSORS, help="play on a simulated board")
    parser.add_argument(
        "--lids", type=lids_up_to(MAX_LIDS), default=3, metavar="N", help="lids on the simulated board (3)"
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="save the sensors' readings")
    parser.add_argument("--kiosk", action="store_true", help="full screen, and visitors can't quit")
    parser.add_argument("--hush", action="store_true", help="switch the LEDs and buzzer off, and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, under: "argparse._SubParsersAction[Parser]" = commands) -> Parser:
        return under.add_parser(name, help=summary, description=summary, parents=[common])

    for name, summary in (("solve", "the moves for N lids"), ("table", "the moves and times for 1 to N lids")):
        command(name, f"print {summary}").add_argument("n", type=lids_up_to(MAX_LIDS_PRINTED), metavar="N")
    command("check", "test this computer and its board").add_argument("--sensor", choices=SENSORS, help="(as set)")
    calibrate = command("calibrate", "make a calibration from a recording")
    calibrate.add_argument("--sensor", choices=SENSORS, help="(as set)")
    calibrate.add_argument("--from", dest="recording", type=Path, metavar="FILE", required=True, help="the recording")
    calibrate.add_argument("--board", type=Path, metavar="FILE", help="where to save it (the data folder)")
    calibrate.add_argument(
        "--lids",
        dest="owned_lids",
        type=lids_up_to(MAX_LIDS, MIN_LIDS),
        metavar="N",
        help="how many lids the board has (as seen)",
    )
    replay = command("replay", "play a recording back, and print its moves, fouls and attempts")
    replay.add_argument("recording", type=Path, metavar="FILE")
    replay.add_argument("--board", type=Path, metavar="FILE", help="the calibration, if not the usual one")
    replay.add_argument("--json", action="store_true", help="print each position as a line of JSON")
    actions = command("log", "list the attempts").add_subparsers(dest="action", metavar="ACTION")
    export = command("export", "print the logbook as CSV", actions)
    export.add_argument("--moves", action="store_true", help="a row per move")
    export.add_argument("--out", type=Path, metavar="FILE.csv", help="write it to this file; safer than > on Windows")
    export.add_argument("--project", action="store_true", help="only the project on show, with its people as codes")
    sheet = command("import", "add a sheet of times, an export or a logbook: .csv, .xlsx, .ods or .sqlite", actions)
    sheet.add_argument("sheet", type=Path, metavar="FILE")
    sheet.add_argument("--dry-run", action="store_true", help="show what would be read, and change nothing")
    sheet.add_argument("--changed", default="", metavar="COLUMN", help="the heading of the thing that was changed")
    sheet.add_argument(
        "--role", action="append", default=[], metavar="COLUMN=ROLE", help="what a column holds, as in Result=seconds"
    )
    sheet.add_argument("--lids", type=int, default=0, metavar="N", help="how many lids, where the sheet doesn't say")
    sheet.add_argument("--skip", action="append", default=[], metavar="ROW", help="a row that is no trial: 7, or TAB:7")
    sheet.add_argument("--keep", action="append", default=[], metavar="ROW", help="a trial that looks like a summary")
    sheet.add_argument("--namesakes", choices=("apart", "together"), default="", help="a name with too many trials")
    sheet.add_argument("--pool", action="store_true", help="add somebody else's trials to the project on show")
    sheet.add_argument("--separate", action="store_true", help="begin a new project with this sheet")
    earlier = sheet.add_mutually_exclusive_group()
    earlier.add_argument(
        "--replace", action="store_true", help="it corrects an earlier sheet, or is an export with newer edits"
    )
    earlier.add_argument("--add", action="store_true", help="its trials are new, however like earlier ones they look")
    for name, summary in (("report", "write the report"), ("poster", "write the display board")):
        command(name, summary).add_argument("--out", type=Path, metavar="FILE.html", required=True)
    return parser


def print_table(max_lids: int) -> None:
    width = max(len("moves"), len(f"{minimum_moves(max_lids):,}"))
    print(f"lids  {'moves':>{width}}  at one move a second")
    for lids in range(1, max_lids + 1):
        moves = minimum_moves(lids)
        print(f"{lids:>4}  {moves:>{width},}  {duration_in_words(moves)}")


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("hanoi-exhibit", appauthor=False)


def run(args: argparse.Namespace) -> int:
    folder = DataFolder((args.data_dir if "data_dir" in args else default_folder()).expanduser().absolute())
    if args.command == "solve":
        for number, move in enumerate(solve(args.n), start=1):
            print(f"{number}. {move}")
    elif args.command == "table":
        print_table(args.n)
    elif args.command == "replay":
        from .replay import replay

        replay(folder, args.recording, args.board, args.json)
    elif args.command in ("log", "report", "poster"):
        from .log import run_log_command

        run_log_command(folder, args)
    elif args.command or args.hush:
        from . import board

        if args.command == "check":
            return 0 if board.check(folder, args.sensor) else 1
        if args.command == "calibrate":
            board.calibrate_from(folder, args.sensor, args.recording, args.board, args.owned_lids)
        else:
            board.hush(folder)
    else:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        gc.disable()  # importing makes no garbage, so collecting only slows the start
        from exhibit.app import App, Options

        gc.freeze()
        gc.enable()
        with folder.claimed():
            App(folder, Options(args.simulate, args.lids, args.kiosk, args.record)).run()
    return 0
