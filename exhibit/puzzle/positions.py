"""Positions, moves, and the rules that say which moves are allowed."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, permutations, product
from typing import NamedTuple

A, B, C = range(3)
PEG_NAMES = "ABCD"

Position = tuple[int, ...]
"""The peg of each lid, smallest first: (0, 0, 2) has lids 1 and 2 on A, and lid 3 on C."""


class Move(NamedTuple):
    lid: int
    source: int
    target: int

    def __str__(self) -> str:
        return f"lid {self.lid}: {PEG_NAMES[self.source]} -> {PEG_NAMES[self.target]}"


class Rule(StrEnum):
    CLASSIC = "classic"
    CLOCKWISE = "clockwise"
    NEIGHBOURS = "neighbours"
    SCRAMBLE = "scramble"  # classic moves, between two positions that need not be towers

    def allows(self, source: int, target: int) -> bool:
        """Whether a lid may travel between these pegs, whatever is on them."""
        if self is Rule.CLOCKWISE:
            return target == (source + 1) % 3
        if self is Rule.NEIGHBOURS:
            return abs(source - target) == 1
        return source != target


def tower(lids: int, peg: int = A) -> Position:
    return (peg,) * lids


def all_positions(lids: int) -> Iterator[Position]:
    return product(range(3), repeat=lids)


def to_stacks(position: Position, pegs: int = 3) -> tuple[tuple[int, ...], ...]:
    """Each peg's lids, bottom to top."""
    return tuple(tuple(lid for lid in range(len(position), 0, -1) if position[lid - 1] == peg) for peg in range(pegs))


def from_stacks(stacks: Sequence[Sequence[int]]) -> Position | None:
    """The position that these stacks show, or None unless they hold lids 1 to n with none on a smaller one."""
    pegs = {lid: peg for peg, stack in enumerate(stacks) for lid in stack}
    count = sum(map(len, stacks))
    if sorted(pegs) != list(range(1, count + 1)) or any(list(s) != sorted(s, reverse=True) for s in stacks):
        return None
    return tuple(pegs[lid] for lid in sorted(pegs))


def legal_moves(position: Position, rule: Rule = Rule.CLASSIC) -> Iterator[Move]:
    for source, target in permutations(range(3), 2):
        if source in position and rule.allows(source, target):
            smaller_lids = position[: position.index(source)]
            if target not in smaller_lids:
                yield Move(len(smaller_lids) + 1, source, target)


def after(position: Position, move: Move) -> Position:
    """The position once `move` is made. It is not checked against the rules."""
    return (*position[: move.lid - 1], move.target, *position[move.lid :])


def visited(start: Position, moves: Iterable[Move]) -> list[Position]:
    """Every position along the way, the start included."""
    return list(accumulate(moves, after, initial=start))
