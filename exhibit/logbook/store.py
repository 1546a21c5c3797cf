"""The logbook, as the rest of the exhibit sees it."""

import json
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from threading import RLock
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec

from exhibit.files import MEGABYTE, UserError, read_bytes, write_text
from exhibit.game import Attempt
from exhibit.language import N_

from . import entries, history, investigation, privacy
from .disk import schema
from .disk.database import Database
from .entries import PRACTICE_GAME, Entry, Trial
from .history import Edit
from .investigation import Investigation, Viva, Words
from .names import key_of, new_id

P = ParamSpec("P")
T = TypeVar("T")
Edited = Callable[[Investigation], Investigation]
WaitingWords = dict[str, dict[str, str]]  # what could not be saved yet, by project and field

WROTE = N_("Changed “{detail}”")  # the detail is a field of `Words`
MARKED = N_("A judge's marks")


class Logbook:
    """Attempts and projects, for use from a job. A failed read or write raises UserError, and sets `warning`."""

    def __init__(self, path: Path) -> None:
        self.database = Database(Path(path))
        self._words_file = self.database.path.with_name("unsaved-words.json")
        self._lock = RLock()
        self.waiting_words: WaitingWords = {}
        with suppress(UserError, ValueError):
            self.waiting_words = msgspec.json.decode(read_bytes(self._words_file, MEGABYTE), type=WaitingWords)

    @property
    def warning(self) -> str | None:
        return self.database.warning

    @property
    def needs_tending(self) -> bool:
        return bool(self.waiting_words) or self.database.has_new_work

    def tend(self) -> None:
        """Save any waiting words, and make a backup. If it can't, `warning` says why."""
        with suppress(UserError):
            if self.waiting_words:
                self.write(lambda db: None)
            self.database.back_up()

    def close(self) -> None:
        if self.needs_tending:
            self.tend()

    def read(self, query: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query in one transaction, as in `logbook.read(investigation.current)`."""
        return self.database.read(lambda db: query(db, *args, **kwargs))

    def write(self, work: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Do the work in one transaction, after any waiting words."""

        def after_words(db: sqlite3.Connection) -> T:
            for project, words in self.waiting_words.items():
                for field, text in words.items():
                    edit = Edit(db, project, WROTE, field)
                    edit.save(replace(edit.plan, words=msgspec.convert(asdict(edit.plan.words) | {field: text}, Words)))
            return work(db, *args, **kwargs)

        with self._lock:
            result = self.database.write(after_words)
            if self.waiting_words:
                self.waiting_words = {}
                self._words_file.unlink(missing_ok=True)
            return result

    def event(self) -> str:
        return self.read(entries.events, 1)[0]

    def start_event(self, name: str) -> None:
        """Begin fresh leaderboards or, given an earlier event's name, go back to its own."""
        if not key_of(name):
            raise UserError("An event needs a name.")
        choose = "UPDATE events SET chosen = (SELECT max(chosen) + 1 FROM events) WHERE key = ?"
        self.write(lambda db: db.execute(choose, [entries.note_event(db, name)]))

    def recent(self, most: int, with_hidden: bool = False) -> list[Entry]:
        """The latest attempts, newest first and without their moves. `most` is −1 for all of them."""
        clause = f"{'' if with_hidden else 'WHERE NOT hidden'} ORDER BY id DESC LIMIT ?"
        return self.read(lambda db: list(entries.select(db, clause, most)))

    def new_entry(self, attempt: Attempt, name: str = "", trial: Trial | None = None, picture: str = "") -> Entry:
        """An unsaved entry, dated now. However often it is given to `add_entries`, it is saved once."""
        if trial and trial.condition == PRACTICE_GAME:
            return Entry(attempt, new_id(), now(), name=name, trial=Trial(trial.variable), left_out=PRACTICE_GAME)
        return Entry(attempt, new_id(), now(), name=name, trial=trial, picture=picture)

    def add_entries(self, new: Sequence[Entry], label: str = "") -> list[int]:
        """Save all or none of those not yet here, and return their ids. With a label, that can be undone."""

        def work(db: sqlite3.Connection) -> list[int]:
            ids = []
            for (project, variable), run in groupby(new, lambda entry: (entry.project, entry.trial and entry.trial[0])):
                ids += Edit(db, _find_project(db, project, variable) if variable else "", label).add(list(run))
            return ids

        return self.write(work)

    def set_picture(self, id: int, picture: str) -> None:
        """Give a visitor's game the picture that its player chose."""
        self.write(lambda db: db.execute("UPDATE attempts SET picture = ? WHERE id = ?", [picture, id]))

    def correct(self, label: str, changes: Mapping[int, Mapping[str, Any]]) -> None:
        """Change some fields of one person's attempts, by id. First readings are kept. `label` is for Undo."""

        def work(db: sqlite3.Connection) -> None:
            pairs = [(old := entries.by_id(db, id), replace(old, **fields)) for id, fields in changes.items()]
            if any(new.attempt != old.attempt and not old.hand_timed for old, new in pairs):
                raise UserError("The board measured that game, so its figures can't be changed. Leave it out instead.")
            Edit(db, old.project, label, old.code or "?").update(pairs)

        self.write(work)

    def hide_attempt(self, id: int, hidden: bool = True) -> None:
        self.correct(N_("Hid or showed a game of {detail}"), {id: {"hidden": hidden}})

    def leave_out(self, id: int, reason: str) -> None:
        """Exclude a trial from the results or, with no reason, count it again."""
        label = N_("Left out a trial of {detail}") if reason else N_("Counted a trial of {detail} again")
        self.correct(label, {id: {"left_out": reason}})

    def save_investigation(self, plan: Investigation) -> None:
        """Store a plan and put it on show. With no id, it replaces the latest plan with the same variable."""

        def work(db: sqlite3.Connection) -> None:
            edit = Edit(db, _find_project(db, plan.id, plan.variable, match_variable=not plan.id))
            edit.save(replace(plan, roster=plan.roster or edit.plan.roster))
            investigation.show(db, edit.plan.id)

        self.write(work)

    def edit(self, project: str, label: str, edited: Edited, detail: str = "") -> None:
        """Change a project as it is stored, in the same transaction that reads it."""

        def work(db: sqlite3.Connection) -> None:
            edit = Edit(db, project, label, detail)
            edit.save(edited(edit.plan))

        self.write(work)

    def write_words(self, project: str, field: str, text: str) -> None:
        """Save a field of `Words`. If that fails it waits, as games do: in a file or, on a full disk, in memory."""
        with self._lock:
            self.waiting_words = self.waiting_words | {project: self.waiting_words.get(project, {}) | {field: text}}
            try:
                self.write(lambda db: None)
            except UserError:
                with suppress(UserError):
                    write_text(self._words_file, json.dumps(self.waiting_words))

    def keep_viva(self, project: str, viva: Viva) -> None:
        """Save a judge's marks so far. All of one judge's are one change."""

        def work(db: sqlite3.Connection) -> None:
            is_new = viva.id not in [each.id for each in investigation.load(db, project).vivas]
            edit = Edit(db, project, MARKED if is_new else "")
            edit.save(replace(edit.plan, vivas=(viva,)))

        self.write(work)

    def forget(self, person: str, with_namesakes: bool = False) -> None:
        """Remove someone's name from the logbook, its history, its backups and any file that was set aside."""
        names: set[str] = set()

        def has_a_name(data: bytes) -> bool:
            spellings = {each for name in names for each in (name, name.title(), name.upper())}
            return any(each.encode() in data or json.dumps(each)[1:-1].encode() in data for each in spellings)

        self.write(lambda db: None)
        self.database.erase(lambda db: names.update(privacy.forget(db, person, with_namesakes)), has_a_name)

    def start_again(self) -> None:
        """Empty the logbook for good: every project, game and backup."""
        self.write(lambda db: None)
        self.database.erase(schema.rebuild, lambda data: True)


def now() -> str:
    return datetime.now().isoformat(" ", "seconds")


def _find_project(db: sqlite3.Connection, id: str, variable: str, match_variable: bool = True) -> str:
    """The project with this id, or else the latest to change this variable, or else a new one."""
    if db.execute("SELECT 1 FROM projects WHERE id = ?", [id]).fetchone():
        return id
    alike = (plan.id for plan in investigation.every_project(db) if plan.key == key_of(variable) and not plan.removed)
    return (next(alike, "") if match_variable else "") or history.create(db, Investigation(variable, id=id))
