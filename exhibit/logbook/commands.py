"""What `hanoi log` and `hanoi report` do. Each raises UserError for bad input or a logbook that can't be read."""

from pathlib import Path
from typing import TextIO

from exhibit.files import UserError, write_text
from exhibit.words import counted

from . import entries
from .export import write_csv
from .store import Logbook

_LINE = "{:>5}  {:16}  {:>4}  {:>5}  {:>5}  {:>7}  {:11}  {}"


def list_attempts(logbook: Logbook, out: TextIO) -> None:
    """Every attempt, oldest first. A hidden one is marked, and a hidden nickname is left out."""
    logbook.database.check()
    with logbook.database.snapshot() as db:
        if not db.execute("SELECT 1 FROM attempts").fetchone():
            print("No attempts yet. Play a game, or import a stopwatch sheet.", file=out)
            return
        print(_LINE.format("#", "date", "lids", "moves", "fouls", "seconds", "outcome", "name and notes"), file=out)
        for entry in entries.select(db, "ORDER BY id"):
            attempt = entry.attempt
            notes = [note for note in entry.notes if note != attempt.outcome]
            notes += [": ".join(entry.trial)] if entry.trial else []
            notes += ["hidden"] if entry.hidden else []
            who = entry.shown_name + (f" ({', '.join(notes)})" if notes else "")
            moves = "-" if attempt.move_count is None else attempt.move_count
            figures = (attempt.lids, moves, attempt.fouls, f"{attempt.seconds:.1f}")
            print(_LINE.format(entry.id, entry.date[:16], *figures, attempt.outcome, who), file=out)


def export(logbook: Logbook, out: TextIO, moves: bool = False) -> None:
    """`out` must be UTF-8, opened with newline=""."""
    logbook.database.check()
    with logbook.database.snapshot() as db:
        write_csv(db, out, moves)


def import_file(logbook: Logbook, path: Path) -> str:
    """Add all of a file's attempts or none, and say what happened."""
    from .sheets import read_sheet

    logbook.database.check()
    sheet = read_sheet(path)
    added = len(logbook.add_entries(sheet.entries))
    summary = f"Imported {counted(added, 'attempt')}."
    if known := len(sheet.entries) - added:
        summary += f" {known:,} {'was' if known == 1 else 'were'} already in the logbook."
    if sheet.unused_columns:
        summary += f" Columns not used: {', '.join(sheet.unused_columns[:10])}."
    return f"{summary} {logbook.warning}" if logbook.warning else summary


def write_report(logbook: Logbook, path: Path) -> None:
    from .report import render

    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{path}: not a place for the report. Give a name that ends in .html.")
    logbook.database.check()
    with logbook.database.snapshot() as db:
        page = render(db)
    write_text(path, page)
