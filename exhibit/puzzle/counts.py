"""How many moves, and how long they take."""

from functools import cache

from .positions import Rule

SECONDS_IN = {"years": 365 * 86_400, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
LARGE_NUMBERS = {"trillion": 10**12, "billion": 10**9, "million": 10**6}


def minimum_moves(lids: int, rule: Rule = Rule.CLASSIC) -> int:
    """The fewest moves that carry a tower from A to C."""
    if lids < 0:
        raise ValueError("the number of lids can't be negative")
    if rule is Rule.CLOCKWISE:
        one_peg_on = two_pegs_on = 0
        for _ in range(lids):
            one_peg_on, two_pegs_on = 2 * two_pegs_on + 1, 2 * two_pegs_on + one_peg_on + 2
        return two_pegs_on
    return int((3 if rule is Rule.NEIGHBOURS else 2) ** lids) - 1


def four_peg_split(lids: int) -> int:
    """How many small lids it is best to park on a spare peg."""
    return min(range(lids), key=lambda parked: 2 * four_peg_moves(parked) + minimum_moves(lids - parked))


@cache
def four_peg_moves(lids: int) -> int:
    """The fewest moves with a fourth peg."""
    if lids == 0:
        return 0
    parked = four_peg_split(lids)
    return 2 * four_peg_moves(parked) + minimum_moves(lids - parked)


def duration_in_words(seconds: float) -> str:
    """Such as "31 seconds", "12.1 days" or "584.9 billion years", with years of 365 days."""
    unit = next((name for name, size in SECONDS_IN.items() if seconds >= size), "seconds")
    amount = seconds / SECONDS_IN[unit]
    if large := next((name for name, size in LARGE_NUMBERS.items() if amount >= size), None):
        amount, unit = amount / LARGE_NUMBERS[large], f"{large} {unit}"
    figure = f"{amount:,.0f}" if amount >= 1000 else f"{amount:.1f}".removesuffix(".0")
    return f"{figure} {unit.removesuffix('s') if figure == '1' and not large else unit}"
