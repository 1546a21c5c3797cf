"""The investigation's chart: the real dots, joined by person. Each doubling is the same height."""

from itertools import groupby
from math import log

from exhibit.investigation import sentences
from exhibit.investigation.chart import Chart, Dot, round_steps
from exhibit.kiosk.drawing.box import Box, Point
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.lettering import legible
from exhibit.kiosk.drawing.pen import Pen
from exhibit.kiosk.drawing.theme import LID_COLOURS, MUTED, PANEL, PAPER, RAISED, SMALL, Colour
from exhibit.language import _
from exhibit.logbook.investigation import Measure
from exhibit.numerals import lids_in_words

MOST_DOTS = 200
NARROWEST_LABEL = 40
MARKS = (  # a shape for each colour, as corners round the centre. The first is a disc
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
    ((1.3, 0), (-0.9, 1.2), (-0.9, -1.2)),
)
Marked = tuple[int, Point]  # whose, and where


def draw_trial_chart(canvas: Canvas, box: Box, chart: Chart, by_try: bool = False) -> None:
    """With `by_try` the columns are one person's tries, numbered along the bottom."""
    dots = chart.dots[-MOST_DOTS:]
    if not dots:
        return
    lines = chart.lines
    if len(chart.dots) > MOST_DOTS:
        lines = lines[-MOST_DOTS // 2 :]
    head, box = box.cut_top(22, 8)
    _draw_key(canvas, head, chart)
    has_conditions = any(column.condition for column in chart.columns)
    foot, box = box.cut_bottom(60 if has_conditions else 22, 6)
    scale, plot = box.cut_left(40, 4)
    foot = Box(plot.x, foot.y, plot.w, foot.h)
    steps = round_steps([dot.value for dot in dots] + [dot.value for line in lines for dot in line])

    def height(value: float) -> float:
        return 7 + (plot.h - 14) * log(steps[-1] / value) / log(steps[-1] / steps[0])

    def place(dot: Dot) -> Marked:
        aside = (dot.person % len(MARKS) - (min(len(chart.people), len(MARKS)) - 1) / 2) * 3  # so that ties show
        return dot.person, (plot.w * (dot.column + 0.5) / len(chart.columns) + aside, height(dot.value))

    if by_try:
        canvas.text(_("Each try, in order"), foot, SMALL - 2, MUTED, align="centre")
    else:
        _draw_columns(canvas, plot, foot, chart)
    for step in steps:
        y = plot.y + height(step)
        canvas.rect(Box(plot.x, round(y), plot.w, 1), RAISED)
        canvas.text(f"{step:g}", Box(scale.x - 8, y - 10, scale.w + 8, 20), SMALL - 2, MUTED, align="right")
    canvas.art(plot, _paint, tuple(map(place, dots)), tuple(tuple(map(place, line)) for line in lines))


def _draw_key(canvas: Canvas, box: Box, chart: Chart) -> None:
    unit, box = box.cut_left(76, 2)
    canvas.text(_("seconds") if chart.measure is Measure.TIME else _("moves"), unit, SMALL - 2, MUTED)
    if len(chart.dots) > MOST_DOTS:
        canvas.text(_("The latest {count} trials").format(count=MOST_DOTS), box, SMALL - 2, MUTED, align="right")
    elif len(chart.people) <= len(MARKS):
        cells = box.columns(max(4, len(chart.people)), 2)
        for person, (cell, name) in enumerate(zip(cells, chart.people, strict=False)):
            mark, words = cell.cut_left(14, 2)
            canvas.art(Box.around(mark.centre, 14, 14), _paint, ((person, (7, 7)),), ())
            canvas.text(legible(sentences.person(name), words.w * 1.3), words, SMALL - 2)


def _draw_columns(canvas: Canvas, plot: Box, foot: Box, chart: Chart) -> None:
    width = plot.w / len(chart.columns)
    sizes, conditions = foot.cut_bottom(22, 0)
    for lids, group in groupby(enumerate(chart.columns), lambda pair: pair[1].lids):
        columns = list(group)
        left, span = plot.x + width * columns[0][0], width * len(columns)
        canvas.rect(Box(left + 3, plot.y, span - 6, plot.h), PANEL, 6)
        size = lids_in_words(lids) if span > 70 else str(lids)
        canvas.text(size, Box(left, sizes.y, span, sizes.h), SMALL, PAPER, bold=True, align="centre")
        for index, column in columns:
            if column.condition and width >= NARROWEST_LABEL:
                cell = Box(plot.x + width * index, conditions.y, width, conditions.h)
                canvas.text(_two_lines(column.condition, width), cell, SMALL - 2, MUTED, align="centre", valign="top")
    if chart.columns[0].condition and width < NARROWEST_LABEL:
        first, second = (legible(sentences.label(column.condition), 130) for column in chart.columns[:2])
        key = _("Each line runs from “{first}” to “{second}”.").format(first=first, second=second)
        canvas.text(key, conditions, SMALL - 2, MUTED, align="centre")


def _two_lines(condition: str, width: float) -> str:
    words = sentences.label(condition).split()
    half = max(1, len(words) // 2)
    lines = [" ".join(part) for part in (words[:half], words[half:]) if part]
    return "\n".join(legible(line, width * 1.35) for line in lines)


def _colour(person: int) -> Colour:
    return LID_COLOURS[person % len(LID_COLOURS)]


def _paint(pen: Pen, dots: tuple[Marked, ...], lines: tuple[tuple[Marked, ...], ...]) -> None:
    for line in lines:
        pen.line([point for _person, point in line], _colour(line[0][0]), 2.2)
    radius = 5 if len(dots) < 80 else 3
    for person, (x, y) in dots:
        if corners := MARKS[person % len(MARKS)]:
            pen.polygon([(x + across * radius, y + down * radius) for across, down in corners], _colour(person))
        else:
            pen.circle((x, y), radius, _colour(person))
