"""The patterns behind the puzzle, for the lessons and the viva. Internal."""

from fractions import Fraction
from functools import cache

from .counts import minimum_moves
from .positions import A, B, C, Position, all_positions

MEAN_DISTANCE_LIMIT = Fraction(466, 885)  # of 2ⁿ: a theorem of Chan and of Hinz
UNIVERSE_YEARS = 13.8e9


def lid_for_move(number: int) -> int:
    """The lid that a best game moves on this move: the place of the lowest 1 in binary."""
    return (number & -number).bit_length()


def gray_code(number: int) -> int:
    return number ^ number >> 1


def is_odd_in_pascal(row: int, column: int) -> bool:
    """Lucas's theorem: C(row, column) is odd when the column's bits all lie within the row's."""
    return column & row == column


def moves_to_tower(position: Position, peg: int) -> int:
    moves = 0
    for lid in range(len(position), 0, -1):
        if position[lid - 1] != peg:
            moves += 2 ** (lid - 1)
            peg = 3 - peg - position[lid - 1]
    return moves


@cache
def mean_distance_to_tower(lids: int) -> Fraction:
    return Fraction(sum(moves_to_tower(position, C) for position in all_positions(lids)), 3**lids)


@cache
def mean_distance(lids: int) -> Fraction:
    """Over all ordered pairs of positions, equal ones included.

    In a third of them the largest lid stays put. In the rest it goes, say, from A to B: directly, or by way of C.
    """
    if lids == 0:
        return Fraction(0)
    gathered = [[moves_to_tower(position, peg) for peg in (A, B, C)] for position in all_positions(lids - 1)]
    detour = minimum_moves(lids - 1) + 2
    total = sum(min(start[C] + 1 + end[C], start[B] + detour + end[A]) for start in gathered for end in gathered)
    return (mean_distance(lids - 1) + 2 * Fraction(total, len(gathered) ** 2)) / 3
