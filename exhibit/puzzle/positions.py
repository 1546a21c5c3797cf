"""Positions, and the moves between them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, permutations, product
from operator import gt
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


def checked_count(lids: int) -> int:
    if lids < 0 or lids != int(lids):
        raise ValueError(f"the number of lids must be a whole number, and can't be negative: got {lids!r}")
    return int(lids)


def check_pegs(pegs: Iterable[int], count: int = 3) -> None:
    for peg in pegs:
        if peg not in range(count):
            raise ValueError(f"there is no peg {peg!r}: the pegs here are the numbers 0 to {count - 1}")


def tower(lids: int, peg: int = A) -> Position:
    """Every lid on one peg."""
    check_pegs([peg], 4)
    return (peg,) * checked_count(lids)


def tower_peg(position: Position) -> int | None:
    """The peg that holds every lid, if one does."""
    return position[0] if len(set(position)) == 1 else None


def all_positions(lids: int) -> Iterator[Position]:
    """The 3ⁿ ways to stand n lids on three pegs."""
    return product(range(3), repeat=checked_count(lids))


def in_order(stack: Sequence[int]) -> bool:
    """Whether these lids, bottom to top, have none on a smaller one."""
    return all(map(gt, stack, stack[1:]))


def all_in_order(stacks: Iterable[Sequence[int]]) -> bool:
    return all(map(in_order, stacks))


def to_stacks(position: Position, pegs: int = 3) -> tuple[tuple[int, ...], ...]:
    """Each peg's lids, bottom to top."""
    check_pegs(position, pegs)
    return tuple(tuple(lid for lid in range(len(position), 0, -1) if position[lid - 1] == peg) for peg in range(pegs))


def from_stacks(stacks: Sequence[Sequence[int]]) -> Position | None:
    """The position that these stacks show, or None unless they hold lids 1 to n with none on a smaller one."""
    pegs = {lid: peg for peg, stack in enumerate(stacks) for lid in stack}
    count = sum(map(len, stacks))
    if sorted(pegs) != list(range(1, count + 1)) or not all_in_order(stacks):
        return None
    return tuple(pegs[lid] for lid in sorted(pegs))


def classic_moves(position: Position) -> Iterator[Move]:
    for source, target in permutations(range(3), 2):
        if source in position:
            smaller_lids = position[: position.index(source)]
            if target not in smaller_lids:
                yield Move(len(smaller_lids) + 1, source, target)


def after(position: Position, move: Move) -> Position:
    """The position once `move` is made. It is not checked against the rules."""
    if not 1 <= move.lid <= len(position):
        raise ValueError(f"there is no lid {move.lid}: this position has {len(position)}")
    if move.target < 0:
        raise ValueError(f"there is no peg {move.target}")
    return (*position[: move.lid - 1], move.target, *position[move.lid :])


def visited(start: Position, moves: Iterable[Move]) -> list[Position]:
    """Every position along the way, the start included."""
    return list(accumulate(moves, after, initial=start))
