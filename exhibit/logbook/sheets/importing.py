"""What a sheet would do to the logbook, worked out before anything is changed. A sheet may correct an earlier one."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from exhibit.game.attempt import Source
from exhibit.logbook import changes, entries, investigation
from exhibit.logbook.entries import Entry, Trial, key_of, tidy
from exhibit.logbook.investigation import Investigation
from exhibit.logbook.store import Logbook
from exhibit.numerals import counted

from .reading import UNNAMED_VARIABLE, Sheet, read_sheet

NAMED = 5  # how many rows or columns a message lists
DROPPED = "not in {sheet}"  # the reason given for a row that a corrected sheet no longer has


class Content(NamedTuple):
    """The cells that a pupil might mend."""

    seconds: float
    moves: int | None
    name: str
    lids: int
    condition: tuple[str, ...]
    date: str
    the_rest: tuple[object, ...]


class Mend(NamedTuple):
    old: Entry
    new: Entry


@dataclass
class Preview:
    name: str
    sheet: Sheet
    new: list[Entry]  # the rows that the logbook lacks
    edited: int  # rows of an export that the logbook has, but with other figures
    # If this sheet corrects earlier ones:
    earlier: list[str] = field(default_factory=list)  # their names
    mended: list[Mend] = field(default_factory=list)
    dropped: list[Entry] = field(default_factory=list)
    returned: list[Entry] = field(default_factory=list)  # rows that an earlier correction dropped, and this sheet has
    must_ask: bool = False  # it is so like them that adding it would probably double trials


def preview(logbook: Logbook, path: Path, changed: str = "") -> Preview:
    logbook.database.check()
    sheet = read_sheet(path, changed)
    with logbook.database.snapshot() as db:
        _join_investigations(sheet, investigation.investigations(db))
        return _compare(db, tidy(path.name), sheet)


def _join_investigations(sheet: Sheet, known: list[Investigation]) -> None:
    """Typed trials join an investigation that has their conditions: "Left" is "Left hand", under Hand or Condition."""
    typed = {entry.trial for entry in sheet.entries if entry.trial and entry.attempt.source is Source.IMPORTED}
    respelt: dict[Trial | None, Trial] = {}
    for variable in {trial.variable for trial in typed if trial.condition}:
        trials = [trial for trial in typed if trial.variable == variable]
        for each in known:
            conditions = {_shortened(condition, each): condition for condition in each.conditions}
            may_join = key_of(variable) in (each.key, key_of(UNNAMED_VARIABLE))
            if may_join and all(_shortened(trial.condition, each) in conditions for trial in trials):
                respelt |= {
                    trial: Trial(each.variable, conditions[_shortened(trial.condition, each)]) for trial in trials
                }
                break
    sheet.entries = [
        replace(entry, trial=respelt[entry.trial]) if entry.trial in respelt else entry for entry in sheet.entries
    ]


def _shortened(condition: str, within: Investigation) -> str:
    """A condition without its investigation's own word."""
    return " ".join(word for word in key_of(condition).split() if word != within.key)


def carry_out(logbook: Logbook, plan: Preview, replacing: bool) -> None:
    """All or nothing. A mended row keeps its first reading, and a dropped one is only left out."""
    corrected = {old.id: replace(old, left_out="") for old in plan.returned}
    if replacing:
        corrected |= {old.id: new for old, new in plan.mended}
        corrected |= {old.id: replace(old, left_out=DROPPED.format(sheet=plan.name)) for old in plan.dropped}
    had_none = not logbook.read(investigation.current)
    logbook.add_import(plan.name, plan.new, plan.sheet.investigations, corrected)
    if had_none and plan.sheet.investigations:
        logbook.save_investigation(plan.sheet.investigations[0])


def summary(plan: Preview, replacing: bool, done: bool = True) -> list[str]:
    """Everything that the user should know, in sentences."""
    added = len(plan.new) - (len(plan.mended) if replacing else 0)
    said = [f"{'Imported' if done else 'Would import'} {counted(added, 'attempt')}."]
    if known := len(plan.sheet.entries) - len(plan.new):
        said.append(f"{known:,} {'was' if known == 1 else 'were'} already in the logbook.")
    if replacing and plan.mended:
        said.append(f"{'Corrected' if done else 'Would correct'} {len(plan.mended):,}: {_mends(plan)}.")
    if replacing and plan.dropped:
        rows = _some(map(_describe, plan.dropped))
        said.append(f"{'Left' if done else 'Would leave'} out {len(plan.dropped):,} that it no longer has: {rows}.")
    if plan.returned:
        said.append(f"Left out before, and counted again: {_some(map(_describe, plan.returned))}.")
    return said + remarks(plan)


def remarks(plan: Preview) -> list[str]:
    """What was not read, or may not count."""
    sheet, said = plan.sheet, []
    if plan.edited:
        said.append(f"{counted(plan.edited, 'row')} had other figures than the logbook's own, which it keeps.")
    if flagged := sum(bool(entries.impossible(entry.attempt)) for entry in plan.new):
        said.append(f"Impossible, so flagged and not counted: {flagged:,}.")
    if sheet.unused_rows:
        said.append(f"Rows left out, as they are not trials: {_some(sheet.unused_rows)}.")
    if sheet.unused_columns:
        said.append(f"Columns not used: {_some(sheet.unused_columns)}.")
    if len(sheet.tabs) + len(sheet.unused_tabs) > 1:
        said.append(f"Tabs read: {_some(map(tidy, sheet.tabs))}.")
    typed = [entry for entry in plan.new if entry.attempt.source is Source.IMPORTED]
    if 0 < (nameless := sum(not entry.name for entry in typed)) < len(typed):
        said.append(f"With no name, so not counted: {nameless:,}. Write the name on every row.")
    elif nameless > 1 and (sheet.unused_columns or len(sheet.tabs) > 1):
        said.append("No column is headed Name, so the trials count as one person's.")
    if any(entry.trial and entry.trial.variable == UNNAMED_VARIABLE for entry in typed):
        said.append(f"The trials join an investigation called “{UNNAMED_VARIABLE}”, as no other has their conditions.")
    if sheet.conditions_across:
        said.append("The conditions are side by side, so the left one is taken as played first.")
    return said


def likeness(plan: Preview) -> str:
    """How this sheet differs from the earlier ones that it may correct. Empty if there are none."""
    differences = [_mends(plan)] if plan.mended else []
    if plan.dropped:
        differences.append(f"it no longer has {_some(map(_describe, plan.dropped))}")
    return f"It may be a corrected copy of {_some(plan.earlier)}: {'; '.join(differences)}." if differences else ""


def _compare(db: sqlite3.Connection, name: str, sheet: Sheet) -> Preview:
    logged = {entry.uid: entry for entry in entries.select(db, "ORDER BY id")}
    rows = {entry.uid: entry for entry in sheet.entries}
    new = {uid: entry for uid, entry in rows.items() if uid not in logged}
    edited = [uid for uid in rows.keys() & logged.keys() if _content(rows[uid]) != _content(logged[uid])]
    plan = Preview(name, sheet, list(new.values()), sum(not logged[uid].corrections for uid in edited))
    if any(entry.attempt.source is not Source.IMPORTED for entry in sheet.entries):
        return plan  # an export's rows are told apart by their ids

    by_import = defaultdict(list)
    for entry in logged.values():
        if entry.attempt.source is Source.IMPORTED:
            by_import[entry.batch].append(entry)
    imports = changes.imports(db)
    dropped_already = {DROPPED.format(sheet=each.name) for each in imports}
    plan.returned = [entry for uid, entry in logged.items() if uid in rows and entry.left_out in dropped_already]
    for earlier in imports:
        before = by_import[earlier.id]
        missing = [entry for entry in before if entry.uid not in rows and entry.left_out not in dropped_already]
        if missing:
            _note_likeness(plan, earlier, before, missing)
    return plan


def _note_likeness(plan: Preview, earlier: changes.Import, before: list[Entry], missing: list[Entry]) -> None:
    """If the sheet is like an earlier import, add what it mends and drops. `missing` are the rows that it lacks."""
    rows = {entry.uid: entry for entry in plan.sheet.entries}
    taken = {entry.uid for entry in before} | {mend.new.uid for mend in plan.mended}
    mends = _pair_up(missing, [entry for uid, entry in rows.items() if uid not in taken])
    shared, shorter = sum(entry.uid in rows for entry in before), min(len(before), len(rows))
    same_sheet = shared >= shorter / 2 or (earlier.name == plan.name and bool(shared or mends))
    if not same_sheet and shared + len(mends) < shorter:
        return
    new = {entry.uid for entry in plan.new}
    fresh = [mend for mend in mends if mend.new.uid in new]
    # The first release's imports are all one batch, where a row that this sheet lacks may be another sheet's.
    gone = missing if earlier.date else [mend.old for mend in mends]
    kept = {mend.old.id for mend in fresh}
    plan.mended += fresh
    plan.dropped += [entry for entry in gone if entry.id not in kept]
    if gone and earlier.name not in plan.earlier:
        plan.earlier.append(earlier.name)
    if same_sheet and gone and new:
        plan.must_ask = True


def _pair_up(old: list[Entry], new: list[Entry]) -> list[Mend]:
    """Pairs each old row, in order, with at most one new row that differs in one cell, or in new columns."""
    mends: list[Mend] = []
    added = [cell for cell in Content._fields if not any(getattr(_content(entry), cell) for entry in old)]
    for cell in Content._fields:
        blank = dict.fromkeys([cell, *added])
        waiting: dict[object, deque[Entry]] = defaultdict(deque)
        for entry in new:
            waiting[_content(entry)._replace(**blank)].append(entry)  # type: ignore[arg-type]
        for entry in old:
            if alike := waiting.get(_content(entry)._replace(**blank)):  # type: ignore[arg-type]
                mends.append(Mend(entry, alike.popleft()))
        paired = {entry.uid for mend in mends for entry in mend}
        old, new = ([entry for entry in side if entry.uid not in paired] for side in (old, new))
    return mends


def _content(entry: Entry) -> Content:
    attempt, trial = entry.attempt, entry.trial
    condition = tuple(map(key_of, trial)) if trial and trial.condition else ()
    the_rest = (attempt.fouls, attempt.rule, attempt.outcome)
    seconds = round(attempt.seconds, 3)
    return Content(seconds, attempt.move_count, entry.player, attempt.lids, condition, entry.date, the_rest)


def _mends(plan: Preview) -> str:
    said = []
    for old, new in plan.mended:
        changed = [now for was, now in zip(_cells(old), _cells(new), strict=True) if now != was]
        said.append(f"{_describe(old)} now has “{', '.join(filter(None, changed)) or 'another detail'}”")
    return _some(said)


def _describe(entry: Entry) -> str:
    return f"“{', '.join(filter(None, _cells(entry)))}”"


def _cells(entry: Entry) -> tuple[str, ...]:
    attempt = entry.attempt
    moves = "" if attempt.move_count is None else counted(attempt.move_count, "move")
    condition = entry.trial.condition if entry.trial else ""
    return entry.public_name, condition, counted(attempt.lids, "lid"), moves, f"{attempt.seconds:g} s", entry.date[:10]


def _some(items: Iterable[str]) -> str:
    listed = list(items)
    more = f", and {len(listed) - NAMED:,} more" if len(listed) > NAMED else ""
    return ", ".join(listed[:NAMED]) + more
