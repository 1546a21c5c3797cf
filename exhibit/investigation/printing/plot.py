"""Where a chart's dots and labels go on paper. Lengths are in points, so that lettering prints at its stated size."""

import textwrap
from itertools import groupby
from math import ceil, log
from typing import NamedTuple

from exhibit.investigation import sentences
from exhibit.investigation.chart import Chart, Dot, round_steps

SHAPES = 6  # with more people than this there is no key, and all look alike
MOST_DOTS = 1_000
LETTER_WIDTH = 0.52  # of its height, roughly


class Mark(NamedTuple):
    x: float
    y: float
    person: int


class Label(NamedTuple):
    x: float
    width: float
    lines: list[str]


class Plot(NamedTuple):
    left: float
    bottom: float
    grid: list[tuple[float, str]]  # each line's height and value
    groups: list[Label]  # the sizes, or the tries
    columns: list[Label]  # the conditions
    numbered: list[str]  # the conditions, when there is room only to number them
    marks: list[Mark]
    lines: list[list[Mark]]
    people: list[str]


def plot(chart: Chart, width: float, height: float, lettering: float, by_try: bool = False) -> Plot:
    """Each doubling is the same height. With `by_try` the columns are one person's tries."""
    dots, lines = chart.dots[-MOST_DOTS:], chart.lines[-MOST_DOTS // 2 :]
    conditions = [] if by_try else [sentences.label(each.condition) for each in chart.columns if each.condition]
    left, top, bottom = 3.8 * lettering, 0.6 * lettering, height - (3.9 if conditions else 1.7) * lettering
    pitch = (width - left) / len(chart.columns)
    steps = round_steps([dot.value for dot in dots] + [dot.value for line in lines for dot in line])
    people = [sentences.person(name) for name in chart.people] if len(chart.people) <= SHAPES else []

    def y_of(value: float) -> float:
        return round(top + (bottom - top) * log(steps[-1] / value) / log(steps[-1] / steps[0]), 1)

    def mark(dot: Dot) -> Mark:
        aside = (dot.person % SHAPES - (min(len(chart.people), SHAPES) - 1) / 2) * min(4, pitch / 12)  # so ties show
        return Mark(round(left + pitch * (dot.column + 0.5) + aside, 1), y_of(dot.value), dot.person if people else 0)

    letters = max(1, int(pitch / (LETTER_WIDTH * lettering)))
    wrapped = [textwrap.wrap(name, letters, break_long_words=False) for name in conditions]
    cramped = any(len(name) > 2 or max(map(len, name), default=0) > letters for name in wrapped)
    return Plot(
        left,
        bottom,
        grid=[(y_of(step), f"{step:,g}") for step in steps],
        groups=_tries(len(chart.columns), left, pitch, lettering) if by_try else _sizes(chart, left, pitch, lettering),
        columns=[
            Label(left + pitch * place, pitch, [str(place % 2 + 1)] if cramped else name)
            for place, name in enumerate(wrapped)
        ],
        numbered=conditions[:2] if cramped else [],
        marks=[mark(dot) for dot in dots],
        lines=[[mark(dot) for dot in line] for line in lines],
        people=people,
    )


def _sizes(chart: Chart, left: float, pitch: float, lettering: float) -> list[Label]:
    labels = []
    for lids, columns in groupby(chart.columns, lambda column: column.lids):
        width = pitch * len(list(columns))
        words = f"{lids} {'lid' if lids == 1 else 'lids'}" if width > 3.5 * lettering else str(lids)
        labels.append(Label(left, width, [words]))
        left += width
    return labels


def _tries(tries: int, left: float, pitch: float, lettering: float) -> list[Label]:
    every = ceil(2.5 * lettering / pitch)
    return [Label(left + pitch * place, pitch, [str(place + 1)]) for place in range(every - 1, tries, every)]
