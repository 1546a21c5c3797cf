"""The SQLite file, and carrying on when it is damaged, locked, too new, or on a full or read-only disk."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import RLock
from typing import TypeVar
from urllib.parse import quote

from exhibit.files import UserError

from . import schema

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

LOCK_WAIT_SECONDS = 1.0  # short enough to save the last attempt and still stop promptly
FAULTS = (sqlite3.Error, UnicodeDecodeError)  # the second when SQLite quotes damaged bytes in its complaint
COMPANIONS = ("-wal", "-shm", "-journal", "")  # the file itself last, so that its log is never left behind it


class Database:
    """One connection for writing and one for reading. In WAL mode neither waits for the other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warning: str | None = None
        self._write_lock, self._read_lock = RLock(), RLock()  # taken in this order
        self._writer: sqlite3.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        self._inode = 0  # of the file, once the writer has it fully open
        self._just_began_again = False
        with suppress(UserError):
            self._with_writer(lambda db: None)

    def write(self, work: Work[T]) -> T:
        """Do the work in one transaction, which is on the disk when this returns."""

        def transaction(db: sqlite3.Connection) -> T:
            with db:
                db.execute("BEGIN IMMEDIATE")
                return _checking_for_damage(work, db)

        with self._write_lock:
            self._just_began_again = False
            result = self._with_writer(transaction)
            if not self._just_began_again:  # that news must last long enough to be seen
                self.warning = None
            return result

    def read(self, work: Work[T]) -> T:
        """For screens, which must go on: a logbook that can't be read gives a warning and reads as empty."""
        with suppress(UserError), self.snapshot() as db:
            return _checking_for_damage(work, db)
        with closing(_connect(":memory:")) as empty:
            schema.migrate(empty)
            return work(empty)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """The logbook as it stands at one moment. Raises UserError if it can't be read."""
        reader = None
        try:
            with self._read_lock:
                reader = self._reader = self._reader or self._open_reader()
                with reader:
                    reader.execute("BEGIN")
                    yield reader
        except FAULTS as error:
            if _is_damage(error):
                with self._write_lock, suppress(UserError):
                    if reader is self._reader:  # or the writer has found the damage too, and dealt with it
                        self._set_aside()
                        self._with_writer(lambda db: None)
            else:
                self.warning = _in_words(error)
            raise UserError(f"{self.path}: {self.warning}") from error

    def check(self) -> None:
        """For commands, which must not pass off the successor of a damaged logbook as the real one."""
        if self._just_began_again:
            self._just_began_again = False
            raise UserError(f"{self.path}: {self.warning}")

    def close(self) -> None:
        with self._write_lock:
            self._close_reader()
            if self._writer:
                self._writer.close()
            self._writer = None

    def _with_writer(self, work: Work[T]) -> T:
        try:
            try:
                return work(self._open_writer())
            except FAULTS as error:
                if not _is_damage(error):
                    raise
                self._set_aside()
                return work(self._open_writer())
        except (*FAULTS, OSError) as error:
            self.warning = _in_words(error)
            # Opened afresh next time, in case it is mended. But a full disk might not let it be opened again.
            if self._writer and not (self._inode and _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)):
                self.close()
            raise UserError(f"{self.path}: {self.warning}") from error

    def _open_writer(self) -> sqlite3.Connection:
        if self._writer and not (self.path.exists() and self.path.stat().st_ino == self._inode):
            self.close()  # moved from under us, perhaps by a command that found it damaged
        if not self._writer:
            self._inode = 0
            self._close_reader()  # if opened while the disk was read-only, it would pass that on to the writer
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self._create()
            elif self.path.stat().st_size == 0:
                self._set_aside()  # with its log, which may still hold some attempts
                self._create()
            self._writer = writer = _connect(_uri(self.path.absolute()), LOCK_WAIT_SECONDS)
            schema.version_of(writer)  # before anything changes the file
            writer.execute("PRAGMA journal_mode = WAL")
            writer.execute("PRAGMA synchronous = FULL")
            schema.migrate(writer)
            self._inode = self.path.stat().st_ino
            self._close_reader()  # one opened meanwhile may be blind to changes
        return self._writer

    def _create(self) -> None:
        """A new logbook gets its name only once it is whole, so an empty file always means that something was lost."""
        draft = self.path.with_name(f"{self.path.name}.new")
        with closing(_connect(_uri(draft.absolute()), LOCK_WAIT_SECONDS)) as db:
            schema.migrate(db)
            db.execute("VACUUM")
        if not self.path.exists():
            for ending in COMPANIONS[:-1]:  # a deleted logbook's log would be played into the new one
                Path(f"{self.path}{ending}").unlink(missing_ok=True)
            draft.replace(self.path)

    def _close_reader(self) -> None:
        with self._read_lock:
            if self._reader:
                self._reader.close()
            self._reader = None

    def _open_reader(self) -> sqlite3.Connection:
        try:
            return self._open_to_read("mode=ro")
        except sqlite3.OperationalError as error:
            # WAL needs a scratch file, which a full or read-only disk refuses. With no log, it can be done without.
            log = Path(f"{self.path}-wal")
            if _code(error) == sqlite3.SQLITE_BUSY or (log.is_file() and log.stat().st_size):
                raise
            return self._open_to_read("immutable=1")

    def _open_to_read(self, how: str) -> sqlite3.Connection:
        db = _connect(f"{_uri(self.path.absolute())}?{how}")
        try:
            if schema.version_of(db) == len(schema.MIGRATIONS):
                return db
            copy = _connect(":memory:")  # an older logbook that could not be migrated where it lies
            db.backup(copy)
            schema.migrate(copy)
        except FAULTS:
            db.close()
            raise
        db.close()
        return copy

    def _set_aside(self) -> None:
        with self._read_lock:
            self.close()
            names = (self.path.with_stem(f"{self.path.stem}-damaged-{number}") for number in count(1))
            aside = next(name for name in names if not name.exists())
            try:
                for ending in COMPANIONS:
                    with suppress(FileNotFoundError):
                        Path(f"{self.path}{ending}").replace(f"{aside}{ending}")
            except OSError as error:
                self.warning = "The logbook is damaged and can't be set aside, so nothing is saved. Check the disk."
                raise UserError(f"{self.path}: {self.warning}") from error
        self.warning = f"The logbook was damaged. It is kept as {aside.name}, and a new one has begun."
        self._just_began_again = True


def _uri(path: Path) -> str:
    """Not `as_uri`, which makes a network share's server the URI's host. SQLite refuses any host."""
    return "file:" + quote(bytes(path), safe="")


def _connect(uri: str, wait: float = 0.05) -> sqlite3.Connection:
    db = sqlite3.connect(uri, uri=True, timeout=wait, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    db.text_factory = lambda text: text.decode(errors="replace")  # one garbled name must not hide the rest
    return db


def _checking_for_damage(work: Work[T], db: sqlite3.Connection) -> T:
    """Damage can show as an answer that makes no sense. So can a bug, which is no reason to set a logbook aside."""
    try:
        return work(db)
    except (TypeError, ValueError, LookupError) as error:
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise schema.Damaged from error
        raise sqlite3.DataError(error) from error


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_damage(error: Exception) -> bool:
    return (
        isinstance(error, schema.Damaged | UnicodeDecodeError)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error).startswith("unsupported file format")
    )


def _in_words(error: Exception) -> str:
    if isinstance(error, schema.NewerSchema):
        return "The logbook is from a newer release, so nothing is saved. Upgrade the exhibit."
    if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "Another program has locked the logbook, so nothing is saved. Close that program."
    if _code(error) == sqlite3.SQLITE_FULL:
        return "The disk is full, so nothing is saved. Free some space."
    if _code(error) == sqlite3.SQLITE_IOERR:
        return "The disk is full or failing, so nothing is saved. Free some space, or check the disk."
    if isinstance(error, OSError) or _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
        return "The disk is read-only or full, so nothing is saved. Check the data folder."
    return f"The logbook can't be used ({error}), so nothing is saved. Move it away to begin a new one."
