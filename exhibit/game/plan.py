"""What the next attempt is to be: the classic game, a guided one, or a challenge."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from exhibit.puzzle import A, B, C, Position, Rule, all_positions, distance, tower


class Plan(NamedTuple):
    rule: Rule = Rule.CLASSIC
    guided: bool = False
    deal: int = 0  # which scramble

    def ends(self, lids: int) -> tuple[Position, Position]:
        """Where the lids start, and where they must finish."""
        if self.rule is Rule.SCRAMBLE and lids > 1:
            return scramble(lids, self.deal)
        return tower(lids, A), tower(lids, C)


CLASSIC = Plan()


@lru_cache(maxsize=8)
def scramble(lids: int, deal: int) -> tuple[Position, Position]:
    """All scrambles of one size are equally long, so they can share a leaderboard.

    The largest lid starts on A, which keeps setting out short. From three lids up, it must move twice in every
    third deal: it has to change places with the tower of all the others.
    """
    chance = Random(deal)
    other = chance.choice((B, C))
    swap = (*tower(lids - 1, other), A), (*tower(lids - 1, A), other)
    if deal % 3 == 0 or lids < 3:
        return swap
    mixed = [position for position in all_positions(lids) if len(set(position)) > 1]
    while True:
        goal = chance.choice(mixed)
        if starts := [start for start in mixed if start[-1] == A and distance(start, goal) == distance(*swap)]:
            return chance.choice(starts), goal
