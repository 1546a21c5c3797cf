"""Shortest ways: by recursion for the classic game, by search for any rule and any goal."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from .counts import four_peg_split
from .positions import A, B, C, Move, Position, Rule, after, legal_moves

MOST_LIDS_SEARCHED = 10


def solve(lids: int, source: int = A, target: int = C) -> Iterator[Move]:
    """The 2ⁿ − 1 moves that carry a tower from one peg to another, one at a time."""
    if lids > 0 and source != target:
        spare = 3 - source - target
        yield from solve(lids - 1, source, spare)
        yield Move(lids, source, target)
        yield from solve(lids - 1, spare, target)


def way_home(position: Position, target: int = C) -> Iterator[Move]:
    """The one shortest way from any position to a tower."""
    if not position:
        return
    *smaller, largest = position
    if largest == target:
        yield from way_home(tuple(smaller), target)
    else:
        spare = 3 - largest - target
        yield from way_home(tuple(smaller), spare)
        yield Move(len(position), largest, target)
        yield from solve(len(smaller), spare, target)


@lru_cache(maxsize=16)
def distances_to(goal: Position, rule: Rule = Rule.CLASSIC) -> dict[Position, int]:
    """Every position's distance from the goal, by breadth-first search backwards. Shared: do not change it."""
    if len(goal) > MOST_LIDS_SEARCHED:
        raise ValueError(f"a search takes at most {MOST_LIDS_SEARCHED} lids; use way_home for more")
    found, waiting = {goal: 0}, deque([goal])
    while waiting:
        position = waiting.popleft()
        for back in legal_moves(position):
            earlier = after(position, back)
            if earlier not in found and rule.allows(back.target, back.source):
                found[earlier] = found[position] + 1
                waiting.append(earlier)
    return found


def distance(start: Position, goal: Position, rule: Rule = Rule.CLASSIC) -> int:
    """The fewest moves between two positions of up to ten lids."""
    if len(start) != len(goal):
        raise ValueError("the start and the goal must have the same number of lids")
    return distances_to(goal, rule)[start]


def shortest_way(start: Position, goal: Position, rule: Rule = Rule.CLASSIC) -> Iterator[Move]:
    """A way between two positions of up to ten lids that takes the fewest moves."""
    position = start
    for left in reversed(range(distance(start, goal, rule))):
        move = next(m for m in legal_moves(position, rule) if distance(after(position, m), goal, rule) == left)
        yield move
        position = after(position, move)


def solve_four_pegs(lids: int, source: int = A, target: int = 3, spares: tuple[int, int] = (B, C)) -> Iterator[Move]:
    """Frame and Stewart's way: park the small lids using four pegs, move the rest with three, fetch them back."""
    if lids > 0:
        parked, (park, spare) = four_peg_split(lids), spares
        three = (source, spare, target)
        yield from solve_four_pegs(parked, source, park, (spare, target))
        yield from (Move(m.lid + parked, three[m.source], three[m.target]) for m in solve(lids - parked))
        yield from solve_four_pegs(parked, park, target, (source, spare))
