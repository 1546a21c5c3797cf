"""The investigation as one page, with its fonts and charts inside it, to print and pin up."""

import base64
import sqlite3
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import jinja2

from exhibit.puzzle import duration_in_words, minimum_moves
from exhibit.words import counted

from . import charts, entries, results
from .results import Comparison, Growth, Learner, Point, SheetRow

MOST_COMPARISONS = 12
MOST_TRIALS_CHARTED = 200
FONTS = {400: "SourceSansPro-Regular.otf", 700: "SourceSansPro-Bold.otf"}


class Findings(NamedTuple):
    """Everything from real play, or everything from the simulated board."""

    simulated: bool
    sheet: list[SheetRow]
    growth: Growth | None
    comparisons: list[tuple[str, Comparison]]
    learner: Learner | None
    curve: list[Point]


def render(db: sqlite3.Connection) -> str:
    kinds = [simulated for simulated in (False, True) if results.has_results(db, simulated)] or [False]
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(thousands="{:,}".format, tenths="{:,.1f}".format, counted=counted)
    pages.globals.update(charts=charts, minimum_moves=minimum_moves, duration_in_words=duration_in_words)
    folder = Path(font_source_sans_pro.__file__).with_name("files")
    return pages.get_template("report.html").render(
        event=entries.current_event(db),
        findings=[_findings(db, simulated) for simulated in kinds],
        viva=results.latest_viva(db),
        fonts={weight: base64.b64encode((folder / name).read_bytes()).decode() for weight, name in FONTS.items()},
    )


def _findings(db: sqlite3.Connection, simulated: bool) -> Findings:
    sheet = results.record_sheet(db, simulated)
    comparisons = [
        (variable.name, comparison)
        for variable in entries.variables(db)
        for comparison in results.comparisons(db, simulated, variable)
    ]
    comparisons = [pair for pair in comparisons if sum(map(bool, pair[1].tallies.values())) > 1] or comparisons[:1]
    learner = next(iter(results.learners(db, simulated, most=1, busiest=True)), None)
    curve = results.learning_curve(db, simulated, learner, MOST_TRIALS_CHARTED) if learner else []
    return Findings(simulated, sheet, results.growth(sheet), comparisons[:MOST_COMPARISONS], learner, curve)
