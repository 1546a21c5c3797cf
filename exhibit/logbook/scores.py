"""The current event's leaderboards. Sensed, simulated and stopwatch games each have their own, and never mix."""

import sqlite3
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from exhibit.game.attempt import Outcome, Source
from exhibit.puzzle.variants import CLASSIC_GAME

from . import entries
from .entries import Entry, key_of
from .exclusions import flaw
from .investigation import distinct

PLACES = 5
FEWEST_LIDS_RANKED = 3
THIS_EVENT = "event = (SELECT key FROM events ORDER BY chosen DESC LIMIT 1)"


class Leaderboard(NamedTuple):
    source: Source
    rule: str
    lids: int


class Standing(NamedTuple):
    rank: int  # among everyone else's best
    out_of: int
    makes_board: bool  # it is the player's best, and within the top PLACES
    record: bool  # nothing on this board was as good
    personal_best: bool  # it beats an earlier game under the same name
    own_best: Entry | None  # the best of their other games


class Crowd(NamedTuple):
    visitors: int
    games: int
    solved: int


def ranks(entry: Entry) -> bool:
    """Only games played here, with their moves counted."""
    attempt = entry.attempt
    played_here = not entry.imported and attempt.source is not Source.IMPORTED
    if entry.hand_timed and entry.trial:
        return False  # its figures may have been typed in
    return played_here and attempt.move_count is not None and attempt.lids >= FEWEST_LIDS_RANKED and flaw(entry) is None


def board_of(entry: Entry) -> Leaderboard:
    return Leaderboard(entry.attempt.source, entry.attempt.rule, entry.attempt.lids)


def leaderboards(db: sqlite3.Connection) -> dict[Leaderboard, list[Entry]]:
    """The top places of every board that has any."""
    games: dict[Leaderboard, list[Entry]] = {}
    for entry in filter(ranks, entries.select(db, f"WHERE {THIS_EVENT}")):
        games.setdefault(board_of(entry), []).append(entry)
    return {board: _places(games[board])[:PLACES] for board in sorted(games)}


def to_beat(db: sqlite3.Connection, simulated: bool, lids: int, rule: str = CLASSIC_GAME.id) -> Entry | None:
    """The best that the board has watched. `best_on` gives the stopwatch's."""
    return best_on(db, Leaderboard(Source.SIMULATED if simulated else Source.SENSED, rule, lids))


def best_on(db: sqlite3.Connection, board: Leaderboard) -> Entry | None:
    return min(_rivals(db, board), key=_merit, default=None)


def standing(db: sqlite3.Connection, id: int) -> Standing | None:
    """None if this attempt doesn't rank. A nameless game is placed as a newcomer's, so that it can be named."""
    entry = next(entries.select(db, "WHERE id = ?", id), None)
    if not entry or not ranks(entry):
        return None
    rest = [each for each in _rivals(db, board_of(entry)) if each.id != id]
    own = [each for each in rest if entry.name and each.player == entry.player]
    others = _places(each for each in rest if not entry.name or each.player != entry.player)
    own_best, best = min(own, key=_merit, default=None), min(rest, key=_merit, default=None)
    rank = 1 + sum(_merit(each) < _merit(entry) for each in others)
    improved = own_best is None or _merit(entry) < _merit(own_best)
    record = best is None or _merit(entry) < _merit(best)
    return Standing(
        rank,
        out_of=len(others) + 1,
        makes_board=improved and rank <= PLACES,
        record=record,
        personal_best=improved and own_best is not None,
        own_best=own_best,
    )


def champion(db: sqlite3.Connection, simulated: bool) -> Entry | None:
    """The best on the tallest classic tower, preferring a game that the board watched, and then one with a name."""
    games = [entry for entry in games_played(db, simulated) if entry.attempt.rule == CLASSIC_GAME.id and ranks(entry)]
    return min(games, key=lambda e: (e.hand_timed, not e.public_name, -e.attempt.lids, _merit(e)), default=None)


def crowd(db: sqlite3.Connection, simulated: bool) -> Crowd:
    """Each nickname is a visitor. So is each nameless game, unless it adds a lid to the game just solved."""
    games = [entry for entry in games_played(db, simulated) if not (entry.trial or entry.imported or entry.hidden)]
    nameless = sum(not entry.name for entry in games)
    for earlier, later in pairwise(games):
        climbed = earlier.attempt.outcome is Outcome.SOLVED and later.attempt.lids == earlier.attempt.lids + 1
        if climbed and not (earlier.name and later.name):
            nameless -= 1
    visitors = max(nameless, 0) + len({entry.player for entry in games if entry.name})
    return Crowd(visitors, len(games), sum(entry.attempt.outcome is Outcome.SOLVED for entry in games))


def recent_names(db: sqlite3.Connection, most: int = 4) -> list[str]:
    """Newest first, from the last hundred named games."""
    games = entries.select(db, "WHERE name != '' AND NOT (hidden OR imported) ORDER BY id DESC LIMIT 100")
    return list(distinct(entry.public_name for entry in games)[:most])


def games_played(db: sqlite3.Connection, simulated: bool) -> list[Entry]:
    """At this event, oldest first."""
    return list(entries.select(db, f"WHERE {THIS_EVENT} AND (source = 'simulated') = ? ORDER BY id", simulated))


def _rivals(db: sqlite3.Connection, board: Leaderboard) -> list[Entry]:
    games = entries.select(db, f"WHERE {THIS_EVENT} AND source = ? AND rule = ? AND lids = ?", *board)
    return list(filter(ranks, games))


def _merit(entry: Entry) -> tuple[int, int, float, int]:
    """Less is better."""
    return entry.attempt.move_count or 0, entry.attempt.fouls, entry.attempt.seconds, entry.id


def _places(games: Iterable[Entry]) -> list[Entry]:
    """Best first, with one place for each nickname and one for all the nameless."""
    best: dict[str, Entry] = {}
    for entry in sorted(games, key=_merit):
        best.setdefault(key_of(entry.public_name), entry)
    return list(best.values())
