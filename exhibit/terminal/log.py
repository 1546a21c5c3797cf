"""`hanoi log` and `hanoi report`."""

import sys
from argparse import Namespace
from contextlib import closing

from exhibit.config import DataFolder
from exhibit.logbook import commands
from exhibit.logbook.store import Logbook


def run_log_command(folder: DataFolder, args: Namespace) -> None:
    with closing(Logbook(folder.logbook)) as logbook:
        if args.command == "report":
            commands.write_report(logbook, args.out)
            print(f"Wrote {args.out}. Open it in a browser to print it.")
        elif args.action == "export":
            commands.export(logbook, sys.stdout, args.moves)
        elif args.action == "import":
            print(commands.import_file(logbook, args.sheet))
        else:
            commands.list_attempts(logbook, sys.stdout)
