"""The patterns behind the puzzle, for the lessons and the viva. Internal."""

LEGEND_DISKS = 64
UNIVERSE_YEARS = 13.8e9


def lid_for_move(number: int) -> int:
    """The lid that a best game moves on this move: the place of the lowest 1 in binary."""
    return (number & -number).bit_length()


def gray_code(number: int) -> int:
    return number ^ number >> 1


def is_odd_in_pascal(row: int, column: int) -> bool:
    """Lucas's theorem: C(row, column) is odd when the column's bits all lie within the row's."""
    return column & row == column
