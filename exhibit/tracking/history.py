"""What the tracker hands on: a history that it may revise."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations
from math import inf
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
Stack = tuple[int, ...]
"""The lids on a peg, bottom to top. Lid 1 is the smallest."""

Stacks = tuple[Stack, ...]
"""Pegs A, B and C, as 0, 1 and 2. A lid in a hand or on the table is on none."""

Values = tuple[int | None, int | None, int | None]
"""A raw reading for each peg; None where there is nothing fresh."""

EMPTY: Stacks = ((), (), ())
MIN_LIDS, MAX_LIDS = 3, 6  # that a board can own

MAX_UNDONE = 64
"""No update takes back more steps than this."""

BOTH_HANDS_SECONDS = 2.0
"""A lid that came off a lone tower this long before the next was set aside, and is not in the other hand."""


class Span(NamedTuple):
    start: float
    end: float


class Step(NamedTuple):
    kind: Literal["lift", "place", "jump"]
    """A jump is any change but lids leaving or landing on the top of one peg, such as the first position seen."""

    peg: int | None
    pile: Stack
    """The lids that left or landed together, bottom to top. A jump has no peg and no pile."""

    stacks: Stacks
    """The board afterwards."""

    happened: float
    decided: float
    assumed: bool = False
    """The sensors could not tell which lid this was, so it rests on a stated assumption."""

    span: Span | None = None
    """The earliest and latest that it can have happened. A hand on the peg makes that long."""


class Caveats(NamedTuple):
    """What the published steps leave open."""

    unknown: frozenset[int] = frozenset()
    """Lids that were found scattered, and that play has not yet told apart."""

    blind_at: float = -inf
    """The latest time at which moves may have been missed."""

    blocked: int | None = None
    """A peg with something on it that is no lid, while that keeps the tracker unsure."""


class Update(NamedTuple):
    """Take back the last `undone` steps, then add `steps`."""

    undone: int
    steps: tuple[Step, ...]
    sure: bool
    caveats: Caveats = Caveats()


class Landing(NamedTuple):
    """Lids about to land, in one of the tracker's hypotheses."""

    before: Stacks
    peg: int
    pile: Stack
    held: Stack
    """The lids in people's hands just before. Those landing are among them, unless they come from the table."""


class Rules(NamedTuple):
    """What the tracker is told of the game."""

    is_foul: Callable[[Landing], bool]
    """Whether this landing might be buzzed. If so, it is published only when every plausible hypothesis agrees."""

    is_tidying: Callable[[Landing], bool]
    """Whether this landing is a step in putting the tower back, and so no surprise whichever lid was lifted first."""


def tower_of(count: int) -> Stack:
    """The smallest `count` lids, in order."""
    return tuple(range(count, 0, -1))


def ordered(lids: Iterable[int]) -> Stack:
    return tuple(sorted(lids, reverse=True))


@lru_cache(maxsize=256)
def piles_of(lids: Stack, weights: tuple[float, ...]) -> list[tuple[Stack, float]]:
    """Each ordered pile that can be made of these lids, which come largest first, and its weight."""
    piles = [pile for count in range(1, len(lids) + 1) for pile in combinations(lids, count)]
    return [(pile, sum(weights[lid - 1] for lid in pile)) for pile in piles]


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def only_on(stacks: Stacks, peg: int) -> bool:
    """Whether the other two pegs are empty."""
    return not (stacks[peg - 1] or stacks[peg - 2])
