"""The mathematics of the Tower of Hanoi. The names in `__all__` are public, and later releases keep them."""

from .counts import duration_in_words, four_peg_moves
from .positions import PEG_NAMES, A, B, C, Move, Position, after, all_positions, from_stacks, to_stacks, tower
from .solver import solve, solve_four_pegs, way_home
from .variants import Rule, distance, legal_moves, minimum_moves, shortest_way

__all__ = [
    "PEG_NAMES",
    "A",
    "B",
    "C",
    "Move",
    "Position",
    "Rule",
    "after",
    "all_positions",
    "distance",
    "duration_in_words",
    "four_peg_moves",
    "from_stacks",
    "legal_moves",
    "minimum_moves",
    "shortest_way",
    "solve",
    "solve_four_pegs",
    "to_stacks",
    "tower",
    "way_home",
]
