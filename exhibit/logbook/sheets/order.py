"""Which condition went first, from a column that says so. What can't be followed is left unknown."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from exhibit.logbook.entries import Entry, Went

from .headings import UNUSED, Column
from .tables import Row
from .words import NUMBERS, ORDER, shared_words, words_in


def with_order(trials: list[tuple[Entry, Row]], columns: list[Column]) -> tuple[list[Entry], list[Column]]:
    """The user's own choice of column is followed or, with none, the first that can be. That one gets the role."""
    likely = [each for each in columns if each.role == UNUSED and not each.chosen and each.words & ORDER]
    for column in [each for each in columns if each.role == "order"] or likely:
        entries = _ordered(trials, column)
        if any(entry.went for entry in entries):
            return entries, [each._replace(role="order") if each is column else each for each in columns]
    return [entry for entry, _ in trials], columns


def _ordered(trials: list[tuple[Entry, Row]], column: Column) -> list[Entry]:
    names = _short_names(list({entry.trial.condition for entry, _ in trials if entry.trial}))
    played: Counter[object] = Counter()
    pairs: dict[object, dict[int, int]] = defaultdict(dict)  # the places of one person's trial of each condition
    for at, (entry, row) in enumerate(trials):
        played[turn := (entry.player, entry.attempt.lids, entry.trial)] += 1
        place = _place(entry.trial.condition if entry.trial else "", row.cell(column.at), column.heading, names)
        pairs[entry.player, entry.attempt.lids, played[turn]][at] = place
    entries = [entry for entry, _ in trials]
    for pair in pairs.values():
        first, *later = sorted(pair.values())
        for at in pair if later and 0 < first < later[0] else ():
            entries[at] = replace(entries[at], went=Went.FIRST if pair[at] == first else Went.LATER)
    return entries


def _place(condition: str, cell: str, heading: str, names: dict[str, str]) -> int:
    """1 if this condition went first, or 0 if the cell doesn't say. It may say "Left", "L then R", "yes" or "2nd"."""
    said, asked = (" ".join(words_in(text)) for text in (cell, heading))
    if said not in names and said in ("yes", "y", "true", "no", "n", "false"):  # under "Left first?"
        first = next((names[name] for name in names if f" {name} " in f" {asked} "), condition)
        return 1 if (condition == first) == said.startswith(("y", "t")) else 2
    said = " ".join(said) if said not in names and set(said) <= names.keys() else said  # "LR"
    name = next((name for name in names if re.match(rf"{re.escape(name)}( (?!second|last|after|2$)|$)", said)), "")
    return (1 if names[name] == condition else 2) if name else NUMBERS.get(said.removesuffix(".0"), 0)


def _short_names(conditions: list[str]) -> dict[str, str]:
    """What each may be called, longest first: "left hand", "left" and "l". None could be another's too."""
    forms, shared = [], shared_words(conditions)
    for condition in conditions:
        own = " ".join(word for word in words_in(condition) if word not in shared)
        forms += [(name, condition) for name in {" ".join(words_in(condition)), own, own[:1]} - {""}]
    uses = Counter(name for name, _ in forms)
    return {name: condition for name, condition in sorted(forms, key=lambda form: -len(form[0])) if uses[name] == 1}
