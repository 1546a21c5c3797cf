"""What the tracker learns about the board, whenever its best hypothesis leaves nothing unexplained."""

from exhibit.tracking.history import replaced
from exhibit.tracking.readings.pegs import Pegs
from exhibit.tracking.sensors.model import SensorModel

from .hypothesis import Hypothesis

TIMES_TO_BE_SURE = 3  # a lift, its landing, and one more: so at least two moves
SAME_WEIGHT_SHARE = 0.05  # two weighings of one lid differ by less than this share of it,
SAME_WEIGHT_LIDS = 0.2  # plus this share of the lightest lid


class Learner:
    """Any sensor learns its zeros. One that weighs learns its gains and cross-talk too, and that a lid has changed."""

    def __init__(self, model: SensorModel, pegs: Pegs) -> None:
        self.weights = model.weights
        self.changed_lid: int | None = None
        self._model, self._pegs = model, pegs
        self._last_seen = list(model.weights)
        self._times_seen = [0] * model.lids

    def learn(self, best: Hypothesis, has_stepped: bool) -> None:
        for peg, gauge in enumerate(self._pegs.gauges):
            gauge.learn_zero(best.load(peg))
        if not self._model.weighs:
            return
        self._pegs.learn_cross_talk()
        _, pile, measured = best.explanation
        if has_stepped and pile and measured and best.last_step.peg is not None:
            self._pegs.gauges[best.last_step.peg].learn_gain(abs(measured), best.weight(pile))
            if len(pile) == 1:
                self._weigh(pile[0] - 1, abs(measured))

    def _weigh(self, index: int, weight: float) -> None:
        """A lid has changed when it gives the same wrong weight, lift after landing."""
        is_as_before = self._are_alike(weight, self._last_seen[index])
        self._times_seen[index] = self._times_seen[index] + 1 if is_as_before else 1
        self._last_seen[index] = weight
        if self._times_seen[index] < TIMES_TO_BE_SURE:
            return
        calibrated = self._model.weights
        if self._are_alike(weight, calibrated[index]):
            self.weights = replaced(self.weights, index, calibrated[index])
        elif not self._are_alike(weight, self.weights[index]):
            self.weights = replaced(self.weights, index, weight)
        self.changed_lid = next((lid for lid, now in enumerate(self.weights, 1) if now != calibrated[lid - 1]), None)

    def _are_alike(self, weight: float, other: float) -> bool:
        return abs(weight - other) < SAME_WEIGHT_SHARE * other + SAME_WEIGHT_LIDS * self._model.lightest
