"""Adding attempts, mending them with the original kept, and imports that can be undone."""

import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from exhibit.game.attempt import Source

from . import entries, investigation
from .entries import Entry, Field, key_of


class Import(NamedTuple):
    id: int
    name: str
    date: str
    added: int
    corrected: int  # earlier rows that it changed or left out


def insert(db: sqlite3.Connection, entry: Entry, batch: int | None = None) -> int | None:
    """The new row's id, or None if the logbook already has this attempt."""
    if db.execute("SELECT 1 FROM attempts WHERE uid = ?", [entry.uid]).fetchone():
        return None
    if entry.name_hidden:
        db.execute("INSERT OR IGNORE INTO hidden_names VALUES (?)", [entry.player])
    row = {**_row(db, entry), "batch": batch}
    statement = f"INSERT INTO attempts ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    row_id = db.execute(statement, [*row.values()]).lastrowid
    moves = ((row_id, number, *move) for number, move in enumerate(entry.attempt.moves, 1))
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", moves)
    originals = ((row_id, *correction) for correction in entry.corrections)
    db.executemany("INSERT INTO corrections (attempt, field, was) VALUES (?, ?, ?)", originals)
    return row_id


def correct(db: sqlite3.Connection, old: Entry, new: Entry, batch: int | None = None) -> None:
    """Make `old` read as `new`, keeping what each changed column held."""
    before, after = entries.columns(old), entries.columns(new)
    row = _row(db, new)
    for column in before:
        if before[column] != after[column]:
            db.execute(f"UPDATE attempts SET {column} = ? WHERE id = ?", [row[column], old.id])
            kept = [old.id, column, before[column], batch]
            db.execute("INSERT INTO corrections (attempt, field, was, batch) VALUES (?, ?, ?, ?)", kept)


def correct_from_sheet(db: sqlite3.Connection, corrected: Mapping[int, Entry], batch: int) -> None:
    """Each row keeps its place in the order of trials. A sheet can't know what was hidden or left out since."""
    for old in list(entries.select(db, "")):
        if new := corrected.get(old.id):
            left_out = new.left_out if new.uid == old.uid else old.left_out
            new = replace(new, event=new.event or old.event, hidden=old.hidden or new.hidden, left_out=left_out)
            correct(db, old, replace(new, went=new.went or old.went), batch)


def imports(db: sqlite3.Connection) -> list[Import]:
    """Newest first."""
    added = dict(db.execute("SELECT batch, count(*) FROM attempts GROUP BY batch").fetchall())
    corrected = dict(db.execute("SELECT batch, count(DISTINCT attempt) FROM corrections GROUP BY batch").fetchall())
    rows = db.execute("SELECT id, name, date FROM imports ORDER BY id DESC")
    return [Import(id, name, date, added.get(id, 0), corrected.get(id, 0)) for id, name, date in rows]


def undo_import(db: sqlite3.Connection, batch: int) -> None:
    """Take out the rows that it added, and put back those that it corrected."""
    changes = db.execute("SELECT id, attempt, field, was FROM corrections WHERE batch = ?", [batch]).fetchall()
    for id, attempt, column, was in changes:
        later = "SELECT min(id) FROM corrections WHERE attempt = ? AND field = ? AND id > ?"
        if newer := db.execute(later, [attempt, column, id]).fetchone()[0]:
            db.execute("UPDATE corrections SET was = ? WHERE id = ?", [was, newer])  # that later change stands
        else:
            value = key_of(was) if column in ("event", Field.VARIABLE) else was
            db.execute(f'UPDATE OR IGNORE attempts SET "{column}" = ? WHERE id = ?', [value, attempt])
    db.execute("DELETE FROM corrections WHERE batch = ?", [batch])
    for table in ("moves", "corrections"):
        db.execute(f"DELETE FROM {table} WHERE attempt IN (SELECT id FROM attempts WHERE batch = ?)", [batch])
    db.execute("DELETE FROM attempts WHERE batch = ?", [batch])
    db.execute("DELETE FROM imports WHERE id = ?", [batch])
    for each in _unused(db):  # if it was never chosen, only an import made it
        db.execute("DELETE FROM investigations WHERE key = ? AND chosen < 1", [each.key])


def put_unused_last(db: sqlite3.Connection) -> None:
    """A design that was picked and never used must not hide the trials that have just come in."""
    for each in _unused(db):
        db.execute("UPDATE investigations SET chosen = -2 WHERE key = ?", [each.key])


def _unused(db: sqlite3.Connection) -> list[investigation.Investigation]:
    used = {key for (key,) in db.execute("SELECT DISTINCT variable FROM attempts")}
    return [each for each in investigation.investigations(db) if each.blank and each.key not in used]


def _row(db: sqlite3.Connection, entry: Entry) -> dict[str, Any]:
    event = entry.event or entries.current_event(db)
    entries.note_event(db, event)
    trial = entry.trial
    if not (trial and key_of(trial.variable)):
        trial = entries.Trial(entries.ONE_MORE_LID) if entry.attempt.source is Source.IMPORTED else None
    variable, condition = investigation.note_trial(db, trial) if trial else ("", "")
    return {**entries.columns(entry), "event": key_of(event), "variable": key_of(variable), "condition": condition}
