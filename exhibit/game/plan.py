"""What the next attempt is to be: the classic game, a guided one, or a challenge."""

from typing import NamedTuple

from exhibit.puzzle import Position
from exhibit.puzzle.variants import CLASSIC_GAME, Variant, variant_of


class Plan(NamedTuple):
    rule: str = CLASSIC_GAME.id
    guided: bool = False
    deal: int = 0  # which scramble

    @property
    def variant(self) -> Variant:
        return variant_of(self.rule)

    @property
    def is_challenge(self) -> bool:
        return self.rule != CLASSIC_GAME.id

    def ends(self, lids: int) -> tuple[Position, Position]:
        """Where a challenge's lids start, and where they must finish."""
        return self.variant.ends(lids, self.deal)


CLASSIC = Plan()
