"""Which condition went first, from a column that says so. What can't be followed is left unknown."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from exhibit.logbook.entries import Entry, Went

from .words import NUMBERS, words_in


def with_order(entries: list[Entry], cells: list[str], heading: str) -> Iterator[Entry]:
    """Each entry has its cell: "Left", "L then R", "yes" under "Left first?", or its own place, such as "2nd"."""
    names = _short_names({entry.trial.condition for entry in entries if entry.trial})
    played: Counter[object] = Counter()
    pairs: dict[object, list[int]] = defaultdict(list)  # the places of one person's trial of each condition
    placed = []
    for entry, cell in zip(entries, cells, strict=True):
        played[turn := (entry.player, entry.attempt.lids, entry.trial)] += 1
        pair = pairs[entry.player, entry.attempt.lids, played[turn]]
        pair.append(_place(entry.trial.condition if entry.trial else "", cell, heading, names))
        placed.append((entry, pair[-1], pair))
    for entry, place, pair in placed:
        known = len(pair) > 1 and min(pair) > 0 and pair.count(min(pair)) == 1
        yield replace(entry, went=Went.FIRST if place == min(pair) else Went.LATER) if known else entry


def _place(condition: str, cell: str, heading: str, names: dict[str, str]) -> int:
    """1 if this condition went first, more if it went later, and 0 if the cell doesn't say."""
    said, asked = (" ".join(words_in(text)) for text in (cell, heading))
    if said not in names and said in ("yes", "y", "true", "no", "n", "false"):
        first = next((names[name] for name in names if f" {name} " in f" {asked} "), condition)
        return 1 if (condition == first) == said.startswith(("y", "t")) else 2
    said = " ".join(said) if said not in names and set(said) <= names.keys() else said  # "LR"
    name = next((name for name in names if re.match(rf"{re.escape(name)}( (?!second|last|after|2$)|$)", said)), "")
    return (1 if names[name] == condition else 2) if name else NUMBERS.get(said, 0)


def _short_names(conditions: set[str]) -> dict[str, str]:
    """What each may be called, longest first: "left hand", "left" and "l". None could be another's too."""
    shared = {
        word for each in conditions for word in words_in(each) if all(word in words_in(other) for other in conditions)
    }
    own = {each: " ".join(word for word in words_in(each) if word not in shared) for each in conditions}
    forms = [
        (name, each) for each in conditions for name in {" ".join(words_in(each)), own[each], own[each][:1]} - {""}
    ]
    uses = Counter(name for name, _ in forms)
    return {name: each for name, each in sorted(forms, key=lambda form: -len(form[0])) if uses[name] == 1}
