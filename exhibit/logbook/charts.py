"""The report's charts, as SVG to go inside the page. With no data, each is graph paper to plot on by hand."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from .results import Comparison, Growth, Point, SheetRow

INK, FAINT, BLUE, ORANGE, TEAL = "#1b2540", "#dde2ec", "#2463c9", "#e0701a", "#12897b"
WIDTH = 3.45  # inches: half of the page


def time_against_lids(sheet: Sequence[SheetRow], growth: Growth | None, doubling_scale: bool) -> str:
    with _style():
        axes = _axes(2.85, "Number of lids", "Time (seconds)")
        timed = {row.lids: row.tally for row in sheet if row.tally and row.tally.median > 0}
        if doubling_scale:
            axes.set_yscale("log", base=2)
            axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
            axes.yaxis.set_minor_locator(NullLocator())
        if timed:
            spread = [
                [tally.median - tally.lower_quartile for tally in timed.values()],
                [tally.upper_quartile - tally.median for tally in timed.values()],
            ]
            medians = [tally.median for tally in timed.values()]
            axes.errorbar(list(timed), medians, spread, fmt="o", color=INK, capsize=3, label="Median and middle half")
        else:
            axes.set_ylim((1, 256) if doubling_scale else (0, 160))
            axes.set_yticks([2**power for power in range(9)] if doubling_scale else range(0, 161, 20))
        if growth:
            lids = [tenths / 10 for tenths in range(10 * min(timed), 10 * max(timed) + 1)]
            fitted, predicted = list(map(growth.fitted, lids)), list(map(growth.predicted, lids))
            axes.plot(lids, fitted, color=BLUE, zorder=1, label=f"Fitted: × {growth.factor:.2f} a lid")
            axes.plot(lids, predicted, "--", color=ORANGE, zorder=1, label=f"Theory: × {growth.theory:.2f} a lid")
        if timed:
            axes.legend(loc="best")
        if not doubling_scale:
            axes.set_ylim(bottom=0)
        axes.set_xticks([row.lids for row in sheet])
        axes.set_xlim(0.5, sheet[-1].lids + 0.5)
        return _svg(axes)


def conditions(comparison: Comparison) -> str:
    """A box for the middle half of each condition's times, with whiskers to the quickest and the slowest."""
    with _style():
        tried = {name: tally for name, tally in comparison.tallies.items() if tally}
        axes = _axes(0.6 + 0.36 * max(2, len(tried)), f"Time for {comparison.lids} lids (seconds)", "")
        for place, (tally, colour) in enumerate(zip(tried.values(), cycle((BLUE, ORANGE, TEAL)))):
            axes.plot([tally.best, tally.worst], [place, place], "|-", color=colour, markersize=8, linewidth=1.2)
            middle = tally.upper_quartile - tally.lower_quartile
            axes.barh(place, middle, 0.5, tally.lower_quartile, color=colour, zorder=3)
            axes.plot(tally.median, place, "o", color="white", markeredgecolor=INK, zorder=4)
        axes.set_yticks(range(len(tried)), [textwrap.fill(name, 14, max_lines=2, placeholder="…") for name in tried])
        axes.set_ylim(len(tried) - 0.4, -0.6)
        axes.set_xlim(0, 1.08 * max(1, *(tally.worst for tally in tried.values())))
        axes.grid(False, axis="y")
        return _svg(axes)


def learning_curve(points: Sequence[Point]) -> str:
    with _style():
        axes = _axes(2.35, "Trial", "Time (seconds)")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if points:
            times = [point.seconds for point in points]
            axes.plot(
                [point.trial for point in points], times, "o-", color=TEAL, markersize=4 if len(points) < 40 else 2
            )
            axes.set_ylim(0, 1.12 * max(1, *times))
        else:
            axes.set(xlim=(0.5, 10.5), ylim=(0, 60), xticks=range(1, 11), yticks=range(0, 61, 10))
        return _svg(axes)


@contextmanager
def _style() -> Iterator[None]:
    with warnings.catch_warnings(), matplotlib.rc_context():
        # The browser draws the text, with its own fonts for any script that matplotlib's lacks.
        warnings.filterwarnings("ignore", ".*(missing from|does not support).*")
        matplotlib.rc("svg", fonttype="none", hashsalt="hanoi")
        matplotlib.rc("text", color=INK, parse_math=False)  # a name with dollar signs is not mathematics
        matplotlib.rc("font", size=9)
        matplotlib.rc("axes", edgecolor=INK, labelcolor=INK, grid=True, axisbelow=True)
        matplotlib.rc("axes.spines", top=False, right=False)
        matplotlib.rc("grid", color=FAINT)
        matplotlib.rc("legend", fontsize=8.5, frameon=False)
        yield


def _axes(height: float, across: str, up: str) -> Axes:
    return Figure(figsize=(WIDTH, height), layout="constrained").add_subplot(xlabel=across, ylabel=up)


def _svg(axes: Axes) -> str:
    out = io.StringIO()
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(out, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return "<svg" + out.getvalue().partition("<svg")[2]
