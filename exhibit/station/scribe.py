"""Saves attempts without ever holding up the sensing thread."""

from collections import deque
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass

from exhibit.files import UserError
from exhibit.game.attempt import Attempt
from exhibit.logbook.store import Logbook

from .snapshot import Player

MOST_UNSAVED = 2_000


@dataclass
class Page:
    attempt: Attempt
    player: Player
    entry: int | None = None  # set once it is committed


class Scribe:
    def __init__(self, logbook: Logbook, writer: Executor) -> None:
        self._logbook, self._writer = logbook, writer
        self._unsaved: deque[Page] = deque(maxlen=MOST_UNSAVED)

    def save(self, page: Page) -> Future[None]:
        return self._writer.submit(self._write, page)

    def _write(self, page: Page) -> None:
        """Attempts that met a full disk wait their turn, and go in with the next one that can."""
        self._unsaved.append(page)
        with suppress(UserError):  # the logbook's own warning says why
            while self._unsaved:
                first = self._unsaved[0]
                first.entry = self._logbook.add(first.attempt, first.player.name, first.player.trial)
                self._unsaved.popleft()
