"""What a file would do to the logbook, worked out before anything is changed. A sheet may correct an earlier one."""

import sqlite3
from collections import defaultdict, deque
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from typing import NamedTuple

from exhibit.files import MEGABYTE, UserError, read_bytes
from exhibit.game import Source
from exhibit.language import counted
from exhibit.logbook import Entry, Investigation, Logbook, Trial, entries, history, investigation, key_of
from exhibit.logbook.disk import backups, schema
from exhibit.logbook.export import everything
from exhibit.logbook.history import IMPORT, Change, Edit
from exhibit.logbook.importing.merging import Copy
from exhibit.logbook.investigation import ONE_MORE_LID, Words
from exhibit.logbook.names import distinct, new_id, tidy
from exhibit.logbook.sheets.answers import Answers
from exhibit.logbook.sheets.reading import UNNAMED_VARIABLE, Sheet, read_sheet
from exhibit.logbook.sheets.words import loosely

DROPPED = "not in {sheet}"  # the reason given for a row that a corrected sheet no longer has
LOGBOOK_FILES = (".sqlite",)
MAX_LOGBOOK_BYTES = 200 * MEGABYTE


class Mend(NamedTuple):
    old: Entry
    new: Entry


@dataclass
class Preview:
    name: str
    sheet: Sheet
    copy: Copy | None = None  # if it is an export or a logbook, which `merging` imports. Then the rest is empty
    joins: list[Investigation] = field(default_factory=list)  # the projects that its trials go to
    begins: list[Investigation] = field(default_factory=list)
    new: list[Entry] = field(default_factory=list)  # the rows that those projects lack
    edited: list[Mend] = field(default_factory=list)
    returned: list[Mend] = field(default_factory=list)  # rows that an earlier correction dropped, and this sheet has
    earlier: list[str] = field(default_factory=list)  # the names of the sheets that this one may correct
    must_ask: bool = False  # it is so like them that adding it would probably double trials


def preview(logbook: Logbook, path: Path, answers: Answers, separate: bool = False) -> Preview:
    """Read a file, and compare a sheet with the logbook. With `separate`, the sheet joins no project."""
    if path.suffix.lower() in LOGBOOK_FILES:
        return Preview(tidy(path.name), Sheet(), _read_logbook(path))
    plan = Preview(tidy(path.name), read_sheet(path, answers))
    if plan.sheet.exported and not plan.sheet.problem:
        plan.copy = Copy(plan.name, plan.sheet.investigations, plan.sheet.entries)
    elif plan.sheet.entries:
        logbook.read(_place, plan, separate)
    return plan


def carry_out(logbook: Logbook, plan: Preview, replacing: bool) -> None:
    """Import a sheet, and put its project on show. A row that a correction drops is only left out."""

    def work(db: sqlite3.Connection) -> None:
        for project in plan.begins:
            history.create(db, project)
        mends = plan.returned + (plan.edited if replacing else [])
        in_sheet = {entry.uid for entry in plan.sheet.entries}
        targets = [project.id for project in plan.joins + plan.begins]
        for id in dict.fromkeys(targets + [mend.old.project for mend in mends]):
            edit = Edit(db, id, IMPORT, plan.name)
            own, new = [mend for mend in mends if mend.old.project == id], [e for e in plan.new if e.project == id]
            if own or new:
                edit.depend_on(entry.id for entry in entries.trials_of(db, id) if entry.uid in in_sheet)
            edit.update(own)
            edit.add(new)
            is_spent = edit.plan.words == Words() and all(entry.left_out for entry in entries.trials_of(db, id))
            if id not in targets and is_spent:  # its trials have all moved to the project of another variable
                edit.save(replace(edit.plan, removed=True))
        if targets:
            investigation.show(db, targets[0])

    logbook.write(work)


def cells_of(entry: Entry) -> dict[str, str]:
    """The cells that a pupil might mend."""
    attempt = entry.attempt
    moves = "" if attempt.move_count is None else counted(attempt.move_count, "move")
    figures = {"lids": counted(attempt.lids, "lid"), "moves": moves, "time": f"{attempt.seconds:g} s"}
    return {"name": entry.name, "condition": entry.condition, **figures, "date": entry.date}


def _read_logbook(path: Path) -> Copy:
    """What a logbook file holds, even a damaged or older one. It is read from a copy, and so never changed."""
    with TemporaryDirectory() as folder, closing(backups.connect(None)) as db:
        (copy := Path(folder, "logbook.sqlite")).write_bytes(read_bytes(path, MAX_LOGBOOK_BYTES))
        for ending in ("-wal", "-journal"):
            if Path(f"{path}{ending}").is_file():
                copyfile(f"{path}{ending}", f"{copy}{ending}")
        schema.rebuild(db)
        try:
            if not backups.salvage(copy, db):
                raise UserError(f"{path}: not a logbook, or too damaged to read. Try one from the backups folder.")
        except schema.NewerSchema as error:
            raise UserError(f"{path}: a newer release wrote it. Upgrade the exhibit.") from error
        plans, attempts = everything(db)
        return Copy(tidy(path.name), plans, list(attempts))


def _place(db: sqlite3.Connection, plan: Preview, separate: bool) -> None:
    """Give each of a sheet's trials its project and person, and compare them with what those projects have."""
    uids = {entry.uid for entry in plan.sheet.entries}
    known = [] if separate else investigation.investigations(db)
    trials = {project.id: entries.trials_of(db, project.id) for project in known}
    # Another pupil's project is left alone, unless this sheet is already in it.
    pupils = {"", *(key_of(project.words.student) for project in known[:1])}
    known = [p for p in known if key_of(p.words.student) in pupils or any(e.uid in uids for e in trials[p.id])]
    by_variable = defaultdict(list)
    for entry in plan.sheet.entries:
        by_variable[key_of(entry.trial.variable if entry.trial else ONE_MORE_LID)].append(entry)
    placed: dict[str, Entry] = {}
    for rows in by_variable.values():
        variable = rows[0].trial.variable if rows[0].trial else ONE_MORE_LID
        project = _project_for(variable, {row.condition for row in rows} - {""}, known)
        if project:
            plan.joins.append(project)
        else:
            ways = (trial.condition for trial in plan.sheet.conditions if key_of(trial.variable) == key_of(variable))
            plan.begins.append(project := Investigation(variable, distinct(ways), id=new_id()))
        placed |= {row.uid: row for row in _as_trials(rows, project, trials.get(project.id, []), plan.name)}
    plan.sheet.entries = [placed[entry.uid] for entry in plan.sheet.entries]
    targets = {project.key: project.id for project in plan.joins + plan.begins}
    known = [project for project in known if targets.get(project.key, project.id) == project.id]
    imports = [each for project in known for each in history.changes(db, project.id) if each.label == IMPORT]
    _compare(plan, [entry for project in known for entry in trials[project.id]], imports)


def _project_for(variable: str, conditions: set[str], known: list[Investigation]) -> Investigation | None:
    """The first project with this variable or, if the sheet names none, with these conditions."""
    for project in known:
        has_them = conditions and {_spelling_in(project, each) for each in conditions} <= set(project.conditions)
        if loosely(variable) == loosely(project.variable) or (variable == UNNAMED_VARIABLE and has_them):
            return project
    return None


def _spelling_in(project: Investigation, condition: str) -> str:
    """A condition as the project spells it: under Hand, "Left" is "Left hand"."""

    def shortened(words: str) -> list[str]:
        return [word for word in loosely(words).split() if word != project.key]

    spellings = (*project.conditions, *(first for first, _ in project.renamed))
    found = next((each for each in spellings if condition and shortened(each) == shortened(condition)), condition)
    return project.label_of(project.stored_as(found))


def _as_trials(rows: list[Entry], project: Investigation, logged: list[Entry], file: str) -> list[Entry]:
    """The rows as a project's trials. A name is the person with its earlier rows, or else with that name or code."""
    by_uid = {entry.uid: entry for entry in logged if entries.Field.NAME not in dict(entry.corrections)}
    people = {row.player: by_uid[row.uid].person for row in rows if row.uid in by_uid}
    spellings = {condition: _spelling_in(project, condition) for condition in {row.condition for row in rows}}
    trials = []
    for row in rows:
        if row.player not in people and len(ids := project.by_name.get(row.player, ())) > 1:
            codes = " and ".join(sorted(project.person(id).code for id in ids))
            raise UserError(f"{file}: {codes} have the same name. Write their codes in the sheet instead.")
        row = replace(row, project=project.id, trial=Trial(project.variable, spellings[row.condition]))
        person = people.get(row.player) or project.id_of(row.name)
        trials.append(row.played_by(person, project) if person else row)
    return trials


def _compare(plan: Preview, logged: list[Entry], imports: list[Change]) -> None:
    rows, uids = {entry.uid: entry for entry in plan.sheet.entries}, {entry.uid for entry in logged}
    plan.new = [entry for entry in plan.sheet.entries if entry.uid not in uids]
    dropped_already = {DROPPED.format(sheet=each.detail) for each in imports}
    by_import = defaultdict(list)
    for old in (entry for entry in logged if entry.attempt.source is Source.IMPORTED):
        by_import[old.batch].append(old)
        if (row := rows.get(old.uid)) and old.left_out in dropped_already:
            plan.returned.append(Mend(old, replace(old, left_out="")))
        elif row and row.went and row.went != old.went:  # a uid leaves the order out
            plan.edited.append(Mend(old, replace(old, went=row.went)))
    for earlier in imports:
        before = by_import[earlier.id]
        if missing := [entry for entry in before if entry.uid not in rows and entry.left_out not in dropped_already]:
            _note_likeness(plan, earlier.detail, before, missing)


def _note_likeness(plan: Preview, earlier: str, before: list[Entry], missing: list[Entry]) -> None:
    """If the sheet is like an earlier import, add what it mends and drops. `missing` are the rows that it lacks."""
    rows = {entry.uid: entry for entry in plan.sheet.entries}
    taken = {entry.uid for entry in before} | {mend.new.uid for mend in plan.edited}
    mends = _pair_up(missing, [entry for uid, entry in rows.items() if uid not in taken])
    shared, shorter = sum(entry.uid in rows for entry in before), min(len(before), len(rows))
    same_sheet = shared >= shorter / 2 or (earlier == plan.name and bool(shared or mends))
    if not same_sheet and shared + len(mends) < shorter:
        return
    unlogged = {entry.uid for entry in plan.new}
    mended = {
        old.id: replace(new, hidden=old.hidden or new.hidden, left_out=old.left_out, went=new.went or old.went)
        for old, new in mends  # a sheet can't know what has been hidden or left out since
        if new.uid in unlogged and new.project == old.project
    }
    gone = [mend.old for mend in mends] if earlier == history.EARLIER_IMPORTS else missing
    reason = DROPPED.format(sheet=plan.name)
    plan.edited += [Mend(old, mended.get(old.id) or replace(old, left_out=reason)) for old in gone]
    if gone and earlier not in plan.earlier:
        plan.earlier.append(earlier)
    if same_sheet and gone and unlogged:
        plan.must_ask = True


def _pair_up(old: list[Entry], new: list[Entry]) -> list[Mend]:
    """Pairs each old row, in order, with at most one new row that differs in one cell, or in new columns."""
    cells = {entry.uid: cells_of(entry) for entry in old + new}
    filled = {name for entry in old for name, cell in cells[entry.uid].items() if cell}
    mends: list[Mend] = []
    for mended in ("time", "moves", "name", "lids", "condition", "date"):
        the_rest = {uid: tuple(key_of(row[name]) for name in sorted(filled - {mended})) for uid, row in cells.items()}
        waiting: dict[object, deque[Entry]] = defaultdict(deque)
        for entry in new:
            waiting[the_rest[entry.uid]].append(entry)
        mends += [Mend(entry, alike.popleft()) for entry in old if (alike := waiting[the_rest[entry.uid]])]
        paired = {entry.uid for mend in mends for entry in mend}
        old, new = ([entry for entry in side if entry.uid not in paired] for side in (old, new))
    return mends
