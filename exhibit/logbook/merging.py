"""An export of work that this logbook already has: what has been edited since, on the other computer."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from exhibit.game.attempt import Source

from .entries import Entry, Field, Trial, Value, key_of
from .investigation import Investigation, distinct

FIGURES = (Field.LIDS, Field.MOVES, Field.SECONDS)


class Mend(NamedTuple):
    old: Entry
    new: Entry


@dataclass
class Merge:
    """Until `renamed` is taken, the rest goes by this logbook's names for the investigations."""

    new: list[Entry] = field(default_factory=list)
    investigations: list[Investigation] = field(default_factory=list)
    edited: list[Mend] = field(default_factory=list)
    reworded: dict[Investigation, Investigation] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)
    overruled: int = 0  # rows that differ but stay, as the board measured them or they were corrected here


def merge(logged: list[Entry], known: list[Investigation], rows: list[Entry], plans: list[Investigation]) -> Merge:
    pairs, found = list(_paired(logged, rows)), Merge()
    here, there = ({each.key: each for each in side} for side in (known, plans))
    moved = {new.trial.variable: old.trial.variable for old, new in pairs if old and old.trial and new.trial}
    names = {new: old for new, old in moved.items() if key_of(new) not in here and key_of(old) not in there}
    found.renamed = {old: new for new, old in names.items()}
    for old, new in pairs:
        if new.trial and new.trial.variable in names:
            new = replace(new, trial=Trial(names[new.trial.variable], new.trial.condition))
        if not old:
            found.new.append(new)
            continue
        taken = _with_edits(old, new)
        found.edited += [Mend(old, taken)] if taken != old else []
        renamed = new.name not in ("", taken.name)
        found.overruled += renamed or _figures(taken) != _figures(new) or _tag(taken) != _tag(new)
    for plan in (replace(plan, variable=names.get(plan.variable, plan.variable)) for plan in plans):
        if (own := here.get(plan.key)) and not own.blank and (plan := _with_words(own, plan)) != own:
            found.reworded[own] = plan
        found.investigations.append(plan)
    return found


def _paired(logged: list[Entry], rows: list[Entry]) -> Iterator[tuple[Entry | None, Entry]]:
    """By id. But a row that a corrected sheet has mended has a new id, and is known by its first readings."""
    by_id, ids = {entry.uid: entry for entry in logged}, {row.uid for row in rows}
    strays = [entry for entry in logged if entry.uid not in ids and entry.attempt.source is Source.IMPORTED]
    by_reading: dict[tuple[Value, ...], list[Entry]] = {}
    for entry in reversed(strays):
        by_reading.setdefault(_first_readings(entry), []).append(entry)
    for row in {row.uid: row for row in rows}.values():
        alike = by_reading.get(_first_readings(row)) if strays and row.uid not in by_id else None
        mended = alike and (row.corrections or alike[-1].corrections or not alike[-1].date)
        yield alike.pop() if alike and mended else by_id.get(row.uid), row


def _with_edits(old: Entry, new: Entry) -> Entry:
    """What was corrected here, and is still as first read there, is not undone. Nor is anything hidden shown."""
    stale = {field for field, first in old.corrections if new.value(field) == first}
    refigured = old.hand_timed and _figures(old) != _figures(new) and stale.isdisjoint(FIGURES)
    retagged = _tag(old) != _tag(new) and stale.isdisjoint((Field.VARIABLE, Field.CONDITION))
    return replace(
        old,
        attempt=new.attempt if refigured else old.attempt,
        name=old.name if Field.NAME in stale else new.name or old.name,
        trial=new.trial if retagged else old.trial,
        left_out=new.left_out,
        hidden=old.hidden or new.hidden,
        went=new.went or old.went,
    )


def _with_words(own: Investigation, other: Investigation) -> Investigation:
    """What the other has left empty takes nothing away."""
    words = replace(own.words, **{name: text for name, text in asdict(other.words).items() if text})
    conditions = distinct(own.conditions + other.conditions)
    return replace(
        own if other.blank else other,
        variable=own.variable,
        conditions=conditions,
        words=words,
        people=other.people or own.people,
    )


def _tag(entry: Entry) -> list[str]:
    return [key_of(name) for name in entry.trial or ()]


def _figures(entry: Entry) -> tuple[Value, ...]:
    return entry.attempt.lids, entry.attempt.move_count, round(entry.attempt.seconds, 3)


def _first_readings(entry: Entry) -> tuple[Value, ...]:
    first = dict(entry.corrections)
    return tuple(first.get(field, entry.value(field)) for field in (Field.NAME, Field.CONDITION, *FIGURES))
