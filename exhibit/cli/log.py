"""`hanoi log`, `hanoi report` and `hanoi poster`."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TextIO

from exhibit.config import DataFolder, load_settings
from exhibit.files import UserError
from exhibit.game import Source
from exhibit.investigation import pages
from exhibit.logbook import Entry, Logbook, impossible
from exhibit.logbook.export import as_csv, save_export
from exhibit.logbook.importing import merging, preview, telling
from exhibit.logbook.importing.merging import Copy, Side
from exhibit.logbook.sheets.answers import ROLES, Answers
from exhibit.logbook.sheets.reading import Sheet
from exhibit.puzzle.variants import CLASSIC_GAME

_LINE = "{:>5}  {:16}  {:>4}  {:>5}  {:>5}  {:>7}  {:11}  {}"


def run_log_command(folder: DataFolder, args: Namespace) -> None:
    with closing(Logbook(folder.logbook)) as logbook:
        # What was done about any damage is logged, and so printed. An empty successor must not pass for the logbook.
        has_work = logbook.read(lambda db: db.execute("SELECT 1 FROM attempts UNION SELECT 1 FROM projects").fetchone())
        if logbook.database.news and not has_work:
            raise UserError(f"{folder.logbook}: no attempt could be rescued. Import an export, if you have one.")
        if args.command == "report":
            pages.write_report(logbook, args.out)
            print(f"Wrote {args.out}. Open it in a browser to print it.")
        elif args.command == "poster":
            sensor = load_settings(folder.settings).sensor  # a guess would print the wrong "how the board knows"
            calibration = folder.load().calibration
            pages.write_poster(logbook, args.out, sensor, calibration.lids if calibration else None)
            print(f"Wrote {args.out}. Open it in a browser, and print it on A4 at 100%.")
        elif args.action == "export" and args.out:
            save_export(logbook, args.out, args.moves, args.project)
            print(f"Wrote {args.out}.")
        elif args.action == "export":
            sys.stdout.write(logbook.read(as_csv, args.moves, args.project))
        elif args.action == "import":
            replacing = args.replace if args.replace or args.add else None
            answers = answers_from(args)
            print(import_file(logbook, args.sheet, answers, replacing, args.dry_run, args.pool, args.separate))
        else:
            list_attempts(logbook, sys.stdout)


def list_attempts(logbook: Logbook, out: TextIO) -> None:
    """Every attempt, oldest first. A hidden one is marked, and a hidden nickname is left out."""
    if attempts := logbook.recent(-1, with_hidden=True):
        out.writelines(f"{line}\n" for line in _table(reversed(attempts)))
    else:
        print("No attempts yet. Play a game, or import a stopwatch sheet.", file=out)


def import_file(
    logbook: Logbook,
    path: Path,
    answers: Answers | None = None,
    replacing: bool | None = None,
    dry_run: bool = False,
    pool: bool = False,
    separate: bool = False,
) -> str:
    """Add all of a file's attempts or none, and say what happened. `replacing` is None unless the user has said."""
    plan = preview.preview(logbook, path, answers or Answers(), separate)
    if plan.copy:
        return _import_copy(logbook, plan.copy, replacing, dry_run, pool)
    if plan.sheet.problem:
        raise UserError(f"{path}: {refusal(plan.sheet)} Nothing was imported.")
    likeness = telling.likeness(plan) if replacing is None else ""
    remedy = "To take that, add --replace."
    if plan.must_ask:
        remedy = "Add --replace if it is, or --add if these are new trials."
    if plan.must_ask and likeness and not dry_run:
        raise UserError(f"{path}: {likeness} {remedy} Nothing was imported.")
    if not dry_run:
        preview.carry_out(logbook, plan, bool(replacing))

    said = [*telling.summary(plan, bool(replacing), done=not dry_run), *([likeness, remedy] if likeness else [])]
    for heading in plan.sheet.likely_variables[:3]:
        flag = f"--changed {shlex.quote(heading)}{'' if dry_run else ' --replace'}"
        said.append(f"Is “{heading}” the thing that you changed? To compare by it, import with {flag}.")
    if dry_run:
        columns = ", ".join(f"“{called}” = {column.role}" for called, column in plan.sheet.columns.items())
        return "\n".join([*_table(plan.sheet.entries), " ".join([f"Roles: {columns}.", *said, "Nothing was changed."])])
    return " ".join(said)


def _import_copy(logbook: Logbook, copy: Copy, replacing: bool | None, dry_run: bool, pool: bool) -> str:
    """Import an export or a logbook. What is here changes only with --replace, and never for something older."""
    found = logbook.read(merging.compare, copy, pool)
    if pool and not found.pool:
        raise UserError(f"{copy.name}: it has nobody else's trials of the project on show. Import it without --pool.")
    said = list(telling.copy_summary(copy, found, done=not dry_run))
    if found.pool and not pool and found.new:
        said.append(f"To pool its trials with {telling.title(found.pool)}, show that project and import with --pool.")
    choices, lines = {}, []
    for merge, difference in found.differences:
        side = Side.FILE if replacing and difference.newer is not Side.HERE else Side.HERE
        if replacing is not None:
            choices[merge.theirs.id, difference.item] = side
        what, here, there = telling.sides(difference)
        age = f"newer {difference.newer.value}" if difference.newer else "with neither newer"
        outcome = "taken" if side is Side.FILE else "not taken"
        lines.append(f"{what}, in {telling.title(merge.theirs)}, {age}: {outcome}")
        lines += [f"  here:        {here}", f"  in the file: {there}"]
    if replacing is None and any(each.newer is not Side.HERE for _, each in found.differences):
        lines.append("To take the file's side of all but what is newer here, add --replace.")
    if dry_run:
        return "\n".join([*_table(copy.entries), " ".join(said), *lines, "Nothing was changed."])
    logbook.write(merging.carry_out, copy, choices, pool)
    return "\n".join([" ".join(said), *lines])


def _table(rows: Iterable[Entry]) -> Iterator[str]:
    yield _LINE.format("#", "date", "lids", "moves", "fouls", "seconds", "outcome", "name and notes")
    for number, entry in enumerate(rows, 1):
        attempt = entry.attempt
        who = (entry.public_name or "Visitor") + (f" ({notes})" if (notes := _notes(entry)) else "")
        moves = "-" if attempt.move_count is None else attempt.move_count
        figures = (attempt.lids, moves, attempt.fouls, f"{attempt.seconds:.1f}")
        yield _LINE.format(entry.id or number, entry.date[:16], *figures, attempt.outcome, who)


def _notes(entry: Entry) -> str:
    """Whatever sets an attempt apart from a classic game, sensed here and solved unaided."""
    attempt = entry.attempt
    notes = {
        attempt.rule: attempt.rule != CLASSIC_GAME.id,
        "simulated": entry.simulated,
        "stopwatch": attempt.source is Source.MANUAL,
        "imported": entry.imported or attempt.source is Source.IMPORTED,
        "guided": attempt.guided,
        "hinted": attempt.hinted,
        "uncertain": attempt.uncertain,
        "impossible": impossible(attempt),
        "corrected": entry.corrections,
        "left out": entry.left_out,
        ": ".join(filter(None, entry.trial or ())): entry.trial,
        "hidden": entry.hidden,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def answers_from(args: Namespace) -> Answers:
    roles = {heading: role.strip().lower() for heading, _, role in (flag.rpartition("=") for flag in args.role)}
    if "" in roles or not set(ROLES) >= set(roles.values()):
        raise UserError(
            f"--role needs a heading, = and a role, as in Result=seconds. The roles are {', '.join(ROLES)}."
        )
    rows = dict.fromkeys(args.keep, True) | dict.fromkeys(args.skip, False)
    return Answers(args.changed, roles, args.lids, rows, args.namesakes)


def refusal(sheet: Sheet) -> str:
    """The sheet's problem, with the flags for each answer to it."""
    sheet.rows.clear()  # or the error's traceback would keep the whole file
    if not sheet.options:
        return sheet.problem
    flags = (shlex.join(_flags(answer)) for answer in sheet.options.values())
    return f"{sheet.problem} ({' / '.join(sheet.options)}) To settle it, add {', or '.join(flags)}."


def _flags(answer: Answers) -> Iterator[str]:
    for column, role in answer.roles.items():
        yield from ("--role", f"{column}={role}")
    for row, ticked in answer.rows.items():
        yield from ("--keep" if ticked else "--skip", row)
    if answer.lids:
        yield from ("--lids", str(answer.lids))
    if answer.namesakes:
        yield from ("--namesakes", answer.namesakes)
