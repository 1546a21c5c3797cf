"""The one path that every reading takes, live, simulated or replayed: tracker, then referee."""

from exhibit.game.referee import Referee
from exhibit.tracking.calibration import Calibration
from exhibit.tracking.history import Update, Values
from exhibit.tracking.tracker import Tracker


class Follower:
    def __init__(self, calibration: Calibration, referee: Referee) -> None:
        self.tracker, self.referee = Tracker(calibration), referee

    def feed(self, t: float, values: Values | None) -> Update | None:
        """Take a reading, or None for a bare tick. Returns the tracker's news, if any."""
        update = self.tracker.tick(t) if values is None else self.tracker.feed(t, values)
        if update:
            self.referee.apply(update)
        return update
