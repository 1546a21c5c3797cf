"""Finding the lids with no history to go on: empty pegs, or a tower alone on any peg, known by their levels."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf

from msgspec.structs import replace

from exhibit.tracking.calibration.levels import FEWEST_LIDS
from exhibit.tracking.history import EMPTY, Stack, replaced, tower_of
from exhibit.tracking.readings.gauge import Gauge
from exhibit.tracking.readings.sensors.model import Change, Model

from . import costs
from .account import LOST, Account
from .explanations import CLEAN_FIT, Explainer, tower_cost

FAIR_FIT = 3.5  # levels that cost less than this are believed at once
ONE_ZERO_OUT = 7.0  # a cost up to this is one peg's zero having moved
WORST_EMPTY = 8.0  # however they read, the pegs may be empty: a rebuild must always be possible


class TowerFinder:
    def __init__(self, model: Model, explainer: Explainer, gauges: Sequence[Gauge]) -> None:
        self._model, self._explainer, self._gauges = model, explainer, gauges
        self._steps: deque[Change] = deque(maxlen=model.lids)

    def note(self, change: Change) -> None:
        """A step as large as a lid."""
        self._steps.append(change)

    def rebuilt(self, told: Account, when: float) -> Iterator[Account]:
        """The tower that the latest steps have weighed on, down to lid 1, whatever any account makes of them."""
        lids = 0
        for change, weight in zip(reversed(self._steps), told.weights, strict=False):
            if change.peg != self._steps[-1].peg or self._model.misfit(change, change.step, weight, 0) > CLEAN_FIT:
                break
            lids += 1
        if self._model.weighs and lids >= FEWEST_LIDS:
            cleared = told.jump(EMPTY, when, assumed=True)  # which ends any attempt
            yield cleared.jump(replaced(EMPTY, self._steps[-1].peg, tower_of(lids)), when, assumed=True)

    def candidates(self, told: Account, when: float, worst: float) -> Iterator[Account]:
        """Each goes on from what has been told, with a jump, and costs as much as its levels are wrong.

        Towers that fit worse than `worst` are left out.
        """
        if_empty = [self._misfit(gauge, 0) for gauge in self._gauges]
        if sum(if_empty) < inf:
            yield self._doubting(told.jump(EMPTY, when, assumed=False), min(sum(if_empty), WORST_EMPTY))
        for peg, gauge in enumerate(self._gauges):
            others = if_empty[peg - 1] + if_empty[peg - 2]
            for tower in self._explainer.towers() if others < worst else ():
                misfit = others + self._misfit(gauge, told.weight(tower))
                if misfit < worst:
                    found = told.jump(replaced(EMPTY, peg, tower), when, assumed=True)
                    found = replace(found, unproven=tower)
                    yield self._doubting(found, misfit).charged(_rarity(tower, self._model.lids))

    def _doubting(self, account: Account, misfit: float) -> Account:
        if misfit < FAIR_FIT:
            doubt = 0
        elif misfit < ONE_ZERO_OUT:
            doubt = self._explainer.poor_start
        else:
            doubt = LOST
        return replace(account, cost=misfit, doubt=doubt)

    def _misfit(self, gauge: Gauge, weight: float) -> float:
        # The fourth power charges little within the zero's usual range, and a lot just outside it.
        # Beyond that, the zero has simply moved, and one distance is nearly as likely as another.
        error = abs(gauge.load - weight) / self._model.zero_error
        if not self._model.drifts:
            return error**4 if error < 2 else inf
        by_calibration = min(error**4, 3.3 + error / 2)
        if not gauge.is_zero_known:
            return by_calibration
        usual = 0.25 * self._model.lightest + 0.01 * weight
        return min(((gauge.load - gauge.zero - weight) / usual) ** 2, by_calibration + costs.FORGOTTEN_ZERO)


def _rarity(tower: Stack, board_lids: int) -> float:
    cost = tower_cost(tower, board_lids)
    if len(tower) < 3:
        cost += costs.TINY_TOWER
    return cost
