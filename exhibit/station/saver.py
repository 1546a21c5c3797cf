"""Gets games to the disk without holding up the sensing thread: finished ones, and the one under way."""

import logging
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from exhibit.files import MEGABYTE, UserError, name_to_set_aside, read_bytes, write_text
from exhibit.game import Attempt, Outcome
from exhibit.logbook import Entry, Logbook
from exhibit.logbook.entries import is_sound, to_json
from exhibit.tracking.history import Stack, Stacks

from .snapshot import VISITOR, Player, Result

RETRY_SECONDS = 5.0
BACKUP_SECONDS = 10.0  # at least, between backups
SAVE_PATIENCE_SECONDS = 1.0  # a result that takes longer to save is shown anyway, marked unsaved
LARGEST_FILE = 50 * MEGABYTE

log = logging.getLogger(__name__)


class Saving(msgspec.Struct, eq=False):
    entry: Entry
    id: int | None = None  # in the logbook, once it is committed
    has_failed: bool = False


class Saver:
    """A queue of attempts for `writer`, which runs one job at a time. Refused ones also wait in a file."""

    def __init__(self, logbook: Logbook, writer: Executor) -> None:
        self._logbook, self.writer = logbook, writer
        self._file = logbook.database.path.with_name("unsaved.json")
        self.warning: str | None = None
        self._waiting = [Saving(entry) for entry in self._read_file()]
        self._in_file = self._waiting[:]
        self._writing: Future[None] | None = None
        self._next_try = 0.0
        self._next_backup: float | None = None

    @property
    def unsaved(self) -> int:
        return len(self._waiting)

    def new_entry(self, attempt: Attempt, player: Player) -> Entry:
        entry = self._logbook.new_entry(attempt, player.name, player.trial_for(attempt))
        if not player.person:
            return entry
        # By id alone, so that no waiting file holds a name.
        project, person = (player.project, player.person) if entry.trial else ("", "")
        return replace(entry, name="", project=project, person=person)

    def save(self, entry: Entry) -> Saving:
        saving = Saving(entry)
        self._waiting.append(saving)
        self.flush()
        return saving

    def retry(self, now: float) -> None:
        """Try the waiting attempts again, or else back up the logbook: once at the start, and after new work."""
        if self._writing and not self._writing.done():
            return
        if self._waiting and now >= self._next_try:
            self._next_try = now + RETRY_SECONDS
            self.flush()
        elif self._next_backup is None or (self._logbook.needs_tending and now >= self._next_backup):
            self._next_backup = now + BACKUP_SECONDS
            self._writing = self.writer.submit(self._logbook.tend)

    def flush(self) -> None:
        if self._waiting:
            self._writing = self.writer.submit(self._write_waiting)

    def _write_waiting(self) -> None:
        for saving in self._waiting[:]:
            try:
                saving.id = next(iter(self._logbook.add_entries([saving.entry])), None)  # none if it was already in
                self._waiting.remove(saving)
            except UserError:  # the logbook's own warning says why, and the rest would fare no better
                saving.has_failed = True
                break
            except Exception:
                if not saving.has_failed:
                    log.exception("An attempt could not be saved")
                saving.has_failed = True
        with suppress(UserError, OSError):  # on a full disk they can wait only in memory
            self._write_file(self._waiting[:])

    def _write_file(self, waiting: list[Saving]) -> None:
        if not waiting:
            self._file.unlink(missing_ok=True)
        elif waiting != self._in_file:
            write_text(self._file, to_json([saving.entry for saving in waiting]))
        self._in_file = waiting

    def _read_file(self) -> list[Entry]:
        """The waiting entries that are sound. If any is not, the file is kept as it was, under another name."""
        if not self._file.exists():
            return []
        entries: list[Entry] = []
        with suppress(UserError, ValueError, RecursionError):
            items = msgspec.json.decode(read_bytes(self._file, LARGEST_FILE), type=list[msgspec.Raw])
            entries = [entry for entry in map(_decoded, items) if entry]
            if len(entries) == len(items):
                return entries
        aside = name_to_set_aside(self._file)
        self.warning = f"A waiting result was damaged, and is kept in {aside.name}. New games are saved as usual."
        log.error("%s", self.warning)
        with suppress(OSError, UserError):
            self._file.replace(aside)
            if entries:
                write_text(self._file, to_json(entries))
        return entries


def _decoded(item: msgspec.Raw) -> Entry | None:
    with suppress(ValueError):
        entry = msgspec.json.decode(item, type=Entry)
        return entry if is_sound(entry.attempt) else None
    return None


class Results:
    def __init__(self, saver: Saver) -> None:
        self.saver, self.player = saver, VISITOR
        self._latest: Saving | None = None
        self._finished_at = 0.0

    def add(self, entry: Entry, now: float) -> None:
        """Save any attempt. Only one that reached its goal has a result to show."""
        saving = self.saver.save(entry)
        self._latest = saving if entry.attempt.outcome in (Outcome.SOLVED, Outcome.UNREPAIRED) else None
        self._finished_at = now

    def clear(self) -> None:
        self._latest = None

    def is_saving(self, now: float) -> bool:
        latest = self._latest
        if latest is None or latest.id is not None or latest.has_failed:
            return False
        return now - self._finished_at < SAVE_PATIENCE_SECONDS

    @property
    def latest(self) -> Result | None:
        latest = self._latest
        return Result(latest.entry.attempt, latest.id) if latest else None


class _Stored(msgspec.Struct):
    position: tuple[Stack, Stack, Stack] | None = None
    zeros: tuple[Annotated[float, msgspec.Meta(gt=-1e6, lt=1e6)], ...] = ()  # a wild one would overflow a cost
    game: Entry | None = None


class Checkpoint:
    """A file that the saver's thread rewrites after each move. At start, any game in it is logged as interrupted."""

    def __init__(self, path: Path, saver: Saver) -> None:
        self._path, self._saver = path, saver
        stored = _Stored()
        with suppress(UserError, ValueError, RecursionError):  # if it is missing or damaged, play goes on without
            stored = msgspec.json.decode(read_bytes(path, MEGABYTE), type=_Stored)
        if stored.game and is_sound(stored.game.attempt):
            saver.save(stored.game)
        self.position: Stacks | None = stored.position  # the real board's lids, as last seen
        self.zeros = stored.zeros  # and how far each peg had drifted by then
        self._uid: str | None = None
        self._written: object = (self.position, stored.game.attempt if stored.game else None)
        self._writing: Future[None] | None = None

    def update(self, game: Attempt | None, player: Player) -> None:
        """Does nothing while the disk is busy, so a slow card builds no queue. On a full one, the logbook warns."""
        if (self.position, game) == self._written or (self._writing and not self._writing.done()):
            return
        self._written = (self.position, game)
        entry = self.entry_for(game, player) if game else None
        state = {"position": self.position, "zeros": self.zeros, "game": entry}
        self._writing = self._saver.writer.submit(lambda: write_text(self._path, msgspec.json.encode(state).decode()))

    def entry_for(self, game: Attempt, player: Player, is_over: bool = False) -> Entry:
        """One uid lasts a whole game, so a cut just after its result is saved can't log it a second time."""
        entry = self._saver.new_entry(game, player)
        entry = replace(entry, uid=self._uid or entry.uid)
        self._uid = None if is_over else entry.uid
        return entry
