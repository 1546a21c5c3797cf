"""What the screens know of the place where the user's files are, be it a USB stick or a laptop's own folders."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from fnmatch import fnmatch
from itertools import count
from pathlib import Path
from typing import NamedTuple

from exhibit.files import UserError

HIDDEN = (".", "~", "$")  # how the names begin of what computers leave beside a file, and in the bin


class UserFile(NamedTuple):
    name: str  # as its owner would look for it, such as "Downloads/times.csv"
    path: Path  # give the file to `Place.reading`, as a stick is not mounted in between


class Saved(NamedTuple):
    words: str  # where it went
    folder: Path | None = None  # if it can be opened on this computer


class Place(ABC):
    """Its methods can take seconds, so screens call them from a job. They raise UserError, with the cure."""

    where: str  # ends "There is no sheet …"
    while_busy = when_done = ""  # to say during a job, and after it
    has_desktop: bool  # if so, a browser can be opened, and files dropped on the window

    @abstractmethod
    def find(self, *patterns: str) -> list[UserFile]:
        """The files whose names, in small letters, fit a pattern such as "*.csv". The newest is first."""

    @abstractmethod
    def save(self, name: str, write: Callable[[Path], object]) -> Saved:
        """Make a new folder, `name`-1 or the next number, for `write` to fill."""

    @abstractmethod
    def _opened(self, file: UserFile) -> AbstractContextManager[Path]:
        """The file's whole path, good until the block ends."""

    @contextmanager
    def reading(self, file: UserFile) -> Iterator[Path]:
        with self._opened(file) as path:
            try:
                yield path
            except UserError as error:  # the whole path means nothing to a pupil
                raise UserError(str(error).replace(str(path), path.name)) from error


def newest_first(folders: list[Path], patterns: tuple[str, ...]) -> list[Path]:
    """The files that fit, in these folders or one down. What can't be read is passed over."""
    changed: dict[Path, float] = {}
    for folder in folders:
        for entry in _entries(folder):
            for path in (entry, *_entries(entry)):
                with suppress(OSError):
                    if any(fnmatch(path.name.lower(), pattern) for pattern in patterns) and path.is_file():
                        changed[path] = path.stat().st_mtime
    return sorted(changed, key=lambda path: (-changed[path], path))


def new_folder(parent: Path, name: str) -> Path:
    """Numbered, as a Pi's date can't be trusted."""
    folder = next(folder for number in count(1) if not (folder := parent / f"{name}-{number}").exists())
    folder.mkdir(parents=True)
    return folder


def _entries(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not path.name.startswith(HIDDEN)]
    except OSError:  # such as a file, or a folder that Windows keeps to itself
        return []
