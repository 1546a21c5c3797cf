"""The one path that every reading takes, live, simulated or replayed: health check, tracker, then referee."""

from exhibit.game.fouls import RULES
from exhibit.game.referee import LidSet, Referee
from exhibit.tracking.calibration.health import Health
from exhibit.tracking.calibration.levels import Calibration
from exhibit.tracking.history import Stacks, Update, Values
from exhibit.tracking.tracker import Tracker


class Pipeline:
    def __init__(self, calibration: Calibration, referee: Referee) -> None:
        self.tracker = Tracker(calibration, RULES)
        self.referee = referee
        self.health = Health(calibration.sensor, calibration)
        referee.lid_set = LidSet(self.tracker.model.lids, self.tracker.model.weighs)

    def recall(self, position: Stacks, zeros: tuple[float, ...]) -> None:
        """Take the lids and the load cells' zeros at switch-off as hints. Either may have moved since."""
        self.tracker.finder.hint = position
        for gauge, zero in zip(self.tracker.pegs.gauges, zeros, strict=False):
            gauge.zero = zero if self.tracker.model.weighs else 0.0

    def feed(self, t: float, values: Values) -> Update | None:
        """Take a reading. Returns the tracker's update, if any."""
        self.health.feed(t, values)
        return self._pass_on(self.tracker.feed(t, values))

    def tick(self, t: float) -> Update | None:
        """Let time pass with no reading."""
        return self._pass_on(self.tracker.tick(t))

    def _pass_on(self, update: Update | None) -> Update | None:
        self.referee.sensor_failed = bool(self.health.faults)
        if update:
            self.referee.apply(update)
        return update
