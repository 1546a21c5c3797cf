"""Counts, medians and personal bests, worked out when attempts are written so that reading them costs nothing."""

import json
import math
import sqlite3
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

RANK_ORDER = "move_count, fouls, seconds, id"


class Tally(NamedTuple):
    """A group of solved attempts. All after `mean_moves` are seconds."""

    trials: int
    fewest_moves: int | None
    mean_moves: float | None
    best: float
    worst: float
    median: float
    lower_quartile: float
    upper_quartile: float
    median_at_least: float  # with the next: where the median of endless such trials would lie, 19 times in 20
    median_at_most: float


def refresh(db: sqlite3.Connection, ids: Iterable[int], former_player: str = "") -> None:
    """Work out again every group that these attempts belong to, or did."""
    listed = json.dumps(list(ids))

    def groups(columns: str, only: str = "1") -> list[sqlite3.Row]:
        among = "id IN (SELECT value FROM json_each(?))"
        return db.execute(f"SELECT DISTINCT {columns} FROM attempts WHERE {among} AND {only}", [listed]).fetchall()

    for group in groups("simulated, lids"):
        _retally(db, "recorded", "by_time", dict(group))
    for group in groups("simulated, lids, variable, condition", "variable != ''"):
        _retally(db, "compared", "by_condition", dict(group))
    for group in groups("simulated, lids, player"):
        for player in {group["player"], former_player} - {""}:
            _recount_curve(db, {**group, "player": player})
    for group in groups("simulated, lids, rule, event, player", "NOT imported"):
        for player in {group["player"], former_player} - {""}:
            _mark_personal_best(db, {**group, "player": player})


def median_doubt(trials: int) -> int:
    """How many times to drop from each end so that the rest span the true median at least 95 times in 100.

    Each time falls below the true median as a coin falls heads, so this needs no bell curve. It is the usual normal
    approximation to that binomial. Below six trials even the whole range falls short: 94 in 100 for five.
    """
    return max(0, math.floor((trials - 1.96 * math.sqrt(trials) - 1) / 2))


def _matching(group: dict[str, object]) -> str:
    return " AND ".join(f"{column} = :{column}" for column in group)


def _retally(db: sqlite3.Connection, kind: str, index: str, group: dict[str, object]) -> None:
    members = f"FROM attempts INDEXED BY {index} WHERE {kind} AND {_matching(group)}"
    key = {"variable": "", "condition": "", **group}
    db.execute(f"DELETE FROM tallies WHERE {_matching(key)}", key)
    trials, fewest, mean = db.execute(f"SELECT count(*), min(move_count), avg(move_count) {members}", group).fetchone()
    if not trials:
        return

    @cache
    def nth(place: int) -> float:
        # SQLite skips along its index. Fetching every time would hand Python's lock to and fro once a row.
        order, skip = ("ASC", place) if place < trials / 2 else ("DESC", trials - 1 - place)
        query = f"SELECT seconds {members} ORDER BY seconds {order} LIMIT 1 OFFSET {skip}"
        return float(db.execute(query, group).fetchone()[0])

    def quantile(share: float) -> float:
        place: float = share * (trials - 1)
        below, above = nth(math.floor(place)), nth(math.ceil(place))
        return below + (above - below) * (place % 1)

    doubt = median_doubt(trials)
    times = [*map(quantile, (0, 1, 0.5, 0.25, 0.75)), nth(doubt), nth(trials - 1 - doubt)]  # in Tally's order
    row = [key["simulated"], key["variable"], key["lids"], key["condition"], trials, fewest, mean, *times]
    db.execute(f"INSERT INTO tallies VALUES ({', '.join('?' * len(row))})", row)


def _recount_curve(db: sqlite3.Connection, group: dict[str, object]) -> None:
    db.execute(
        "REPLACE INTO curves SELECT :simulated, :lids, :player, count(*), max(id) "
        f"FROM attempts INDEXED BY by_player WHERE recorded AND {_matching(group)}",
        group,
    )


def _mark_personal_best(db: sqlite3.Connection, group: dict[str, object]) -> None:
    rivals = f"SELECT id FROM attempts INDEXED BY by_rival WHERE ranked AND {_matching(group)}"
    best = f"{rivals} ORDER BY {RANK_ORDER} LIMIT 1"
    db.execute(f"UPDATE attempts SET outdone = 1 WHERE id IN ({rivals} AND NOT outdone)", group)
    db.execute(f"UPDATE attempts SET outdone = 0 WHERE id = ({best})", group)
