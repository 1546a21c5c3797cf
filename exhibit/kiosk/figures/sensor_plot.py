"""A scrolling plot of each peg's raw readings."""

from collections import defaultdict
from statistics import median

from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.theme import HEADING, MUTED, SKY, SMALL
from exhibit.kiosk.widgets import panel
from exhibit.puzzle import PEG_NAMES

SECONDS, COLUMNS = 8, 80
LEAST_SPAN = 8  # of raw units, so that a quiet peg looks quiet


def draw_sensor_plots(canvas: Canvas, box: Box, kiosk: Kiosk) -> None:
    """All three on one scale, each about its own middle. A column is a bar from its lowest reading to its highest."""
    start = (kiosk.now * COLUMNS // SECONDS - COLUMNS + 1) * SECONDS / COLUMNS
    traces: list[dict[int, list[int]]] = [defaultdict(list) for _ in range(3)]
    for t, values in kiosk.station.tape.since(start):
        for trace, value in zip(traces, values, strict=True):
            if value is not None:
                trace[min(int((t - start) * COLUMNS / SECONDS), COLUMNS - 1)].append(value)
    ranges = [_resting_range([readings[-1] for readings in trace.values()]) for trace in traces]
    span = 1.4 * max(LEAST_SPAN, *(high - low for low, high in ranges))
    for peg, (row, trace) in enumerate(zip(box.rows(3, 6), traces, strict=True)):
        label, plot = panel(canvas, row).inset(-4, -4).cut_left(76, 4)
        name, number = label.rows(2, 0)
        canvas.text(PEG_NAMES[peg], name, HEADING, bold=True, align="centre")
        canvas.text(f"{trace[max(trace)][-1]:,}" if trace else "nothing", number, SMALL - 2, MUTED, align="centre")
        width, last = plot.w / COLUMNS, None
        for column, readings in trace.items():
            joined = readings if last is None else [last, *readings]
            heights = [(value - sum(ranges[peg]) / 2) / span for value in (max(joined), min(joined))]
            top, foot = (plot.centre[1] - max(-0.5, min(0.5, height)) * (plot.h - 3) for height in heights)
            canvas.rect(Box(plot.x + column * width, top - 1.5, width, foot - top + 3), SKY)
            last = readings[-1]
    canvas.animate(SECONDS / COLUMNS)


def _resting_range(levels: list[int]) -> tuple[float, float]:
    """A hand's press is far heavier than a lid, so brief peaks are left to run off the scale."""
    steady = [median(levels[max(0, end - 7) : end]) for end in range(1, len(levels) + 1)] or [0]
    return min(steady), max(steady)
