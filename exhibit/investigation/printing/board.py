"""Which sheets the display board has, and how large the student's words can be on them. Lengths are in points."""

import re
import textwrap
from typing import NamedTuple

from exhibit.investigation.findings import Findings

SMALLEST = 16
LETTER_WIDTH = 0.51  # of its height, with some to spare for capitals and bold
LINE_SPACING = 1.22
LEFT, MIDDLE, RIGHT = range(3)  # the wings of a folding board


class BoardSheet(NamedTuple):
    title: str
    wing: int
    extra: bool = False  # printed only if it is ticked


SHEETS = {  # by the names of their macros, in the order printed
    "title": BoardSheet("Title and question", MIDDLE),
    "prediction": BoardSheet("Prediction", LEFT),
    "variables": BoardSheet("Variables", LEFT),
    "method": BoardSheet("Method", LEFT),
    "safety": BoardSheet("Materials and safety", LEFT, extra=True),
    "results": BoardSheet("Results", MIDDLE),
    "averages": BoardSheet("Averages", MIDDLE),
    "growth": BoardSheet("One more lid", MIDDLE, extra=True),
    "conclusion": BoardSheet("Conclusion", RIGHT),
    "next_steps": BoardSheet("Next steps", RIGHT),
    "rules": BoardSheet("The rules", LEFT),
    "powers": BoardSheet("The fewest moves", RIGHT),
    "sensing": BoardSheet("How it is timed", LEFT, extra=True),
    "tip": BoardSheet("The first-move tip", RIGHT, extra=True),
    "three_lids": BoardSheet("3 lids in 7 moves", MIDDLE, extra=True),
    "four_lids": BoardSheet("4 lids in 15 moves", RIGHT, extra=True),
    "flowchart": BoardSheet("The flowchart", RIGHT, extra=True),
}


def extras_on_offer(found: Findings) -> list[str]:
    """With no conditions, growth is the result itself."""
    has_growth = found.comparison and found.growth
    return [name for name, sheet in SHEETS.items() if sheet.extra and (has_growth or name != "growth")]


def sheets_to_print(found: Findings) -> list[str]:
    """Words that are too long to share a sheet push their neighbour on to one of its own."""
    words = found.investigation.words
    ticked = set(extras_on_offer(found)) & set(found.investigation.extra_sheets)
    variables = max(words.changed, words.measured, words.kept_same, key=len)
    wanted = {
        "variables": len(words.prediction) > 400 or len(variables) > 140,
        "safety": len(words.method) > 420 or len(steps_of(words.method)) > 9 or "safety" in ticked,
        "next_steps": len(words.conclusion) > 520 or len(words.next_steps) > 260,
    }
    return [name for name, sheet in SHEETS.items() if wanted.get(name, name in ticked or not sheet.extra)]


def size_to_fit(paragraphs: list[str], width: float, height: float, largest: int) -> int:
    for size in range(largest, SMALLEST, -1):
        letters = int(width / (LETTER_WIDTH * size))
        if sum(len(textwrap.wrap(each, letters)) for each in paragraphs) * LINE_SPACING * size <= height:
            return size
    return SMALLEST


def steps_of(method: str) -> list[str]:
    """A step for each sentence, unless its writer has numbered them."""
    if re.match(r"1[.)] ", method):
        return re.split(r"(?:^|(?<=\D) )\d\d?[.)] ", method)[1:]
    return re.split(r"(?<=[.!?।]) (?=[^a-z\d])", method)
