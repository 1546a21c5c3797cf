"""The investigation's one chart, as values: the real dots, joined by person."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from exhibit.logbook.entries import Entry, key_of
from exhibit.logbook.investigation import Investigation, Measure

from .comparison import Comparison, condition_of, figure, group_figures
from .growth import Practice, medians_by_size

MOST_GRID_LINES = 7


class Column(NamedTuple):
    lids: int
    condition: str = ""


class Dot(NamedTuple):
    person: int  # a place in `Chart.people`
    column: int  # a place in `Chart.columns`
    value: float


class Chart(NamedTuple):
    """Meant for a scale on which each doubling is the same height, so that equal per cents slope alike."""

    measure: Measure
    people: list[str]  # empty for someone whose name is missing or hidden
    columns: list[Column]
    dots: list[Dot]
    lines: list[tuple[Dot, ...]]


def growth_chart(trials: Sequence[Entry]) -> Chart:
    """A column for each size, and a line through each person's medians."""
    places, people = _people(trials)
    played = [entry.attempt.lids for entry in trials]
    sizes = range(min(played), max(played) + 1) if played else range(0)
    dots = [Dot(places[entry.player], sizes.index(entry.attempt.lids), entry.attempt.seconds) for entry in trials]
    lines = [
        tuple(Dot(places[player], sizes.index(lids), seconds) for lids, seconds in medians.items())
        for (player, _), medians in medians_by_size(trials, Measure.TIME).items()
        if len(medians) > 1
    ]
    return Chart(Measure.TIME, people, [Column(lids) for lids in sizes], dots, lines)


def comparison_chart(trials: Sequence[Entry], comparison: Comparison, investigation: Investigation) -> Chart:
    """Two columns for each size, and a line for each pair. Groups have one size, and one dot for each person."""
    measure = comparison.measure
    conditions = [each for each in investigation.conditions if each in (comparison.higher, comparison.lower)]
    keys = [key_of(each) for each in conditions]
    trials = [entry for entry in trials if condition_of(entry) in keys and figure(entry, measure)]
    places, people = _people(trials)
    sizes = [comparison.group_lids] if comparison.groups else sorted({entry.attempt.lids for entry in trials})
    columns = [Column(lids, condition) for lids in sizes for condition in conditions]

    def dot(entry: Entry) -> Dot:
        column = 2 * sizes.index(entry.attempt.lids) + keys.index(condition_of(entry))
        return Dot(places[entry.player], column, figure(entry, measure) or 0)

    if not comparison.groups:
        lines: list[tuple[Dot, ...]] = [(dot(first), dot(second)) for first, second in comparison.pairs]
        return Chart(measure, people, columns, [dot(entry) for entry in trials], lines)
    dots = [
        Dot(places[player], column, value)
        for column, condition in enumerate(conditions)
        for player, value in group_figures(trials, condition, comparison.group_lids, measure).items()
    ]
    return Chart(measure, people, columns, dots, [])


def practice_chart(curve: Practice) -> Chart:
    """A column for each try."""
    dots = [Dot(0, column, entry.attempt.seconds) for column, entry in enumerate(curve.trials)]
    return Chart(Measure.TIME, [curve.person], [Column(curve.lids)] * len(dots), dots, list(pairwise(dots)))


def round_steps(values: Sequence[float]) -> list[float]:
    """Numbers such as 5, 10, 20, 50 that span the values."""
    low, high = min(values) / 1.01, max(values) * 1.01
    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    for leading in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1,)):
        steps = [first * 10.0**power for power in powers for first in leading]
        bottom, top = max(step for step in steps if step <= low), min(step for step in steps if step >= high)
        steps = [step for step in steps if bottom <= step <= top]
        if len(steps) <= MOST_GRID_LINES:
            return steps
    return [steps[0], steps[-1]]


def _people(trials: Sequence[Entry]) -> tuple[dict[str, int], list[str]]:
    names: dict[str, str] = {}
    for entry in trials:
        names.setdefault(entry.player, entry.public_name)
    return {player: place for place, player in enumerate(names)}, list(names.values())
