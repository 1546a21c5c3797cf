"""Every line that the voice can say."""

from collections.abc import Iterator
from itertools import permutations

from exhibit.kiosk.voice import lines
from exhibit.puzzle.variants import CHALLENGES
from exhibit.tracking.history import MAX_LIDS


def every_line() -> Iterator[lines.Line]:
    yield from map(lines.plain, lines.PLAIN)
    yield from map(lines.rule, CHALLENGES)
    for kind, words in lines.ABOUT_PEGS.items():
        yield from (lines.about(kind, *pegs) for pegs in permutations(range(3), words.count("{")))
    yield from (lines.pile(peg, lids) for peg in range(3) for lids in range(MAX_LIDS + 1))
    yield from map(lines.score, range(1, lines.MAX_MOVES_SAID + 1))
