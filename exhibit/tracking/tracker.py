"""Follows the lids by beam search. Whenever a peg comes to rest, the beam is expanded and its best path published."""

from .calibration.levels import Calibration
from .history import Caveats, Rules, Span, Update, Values
from .readings.pegs import Pegs
from .report import Report
from .search.beam import Beam
from .search.expansion import MAX_JUMP
from .search.hidden import MIN_STOP_SECONDS, Gap, last_unseen_stop
from .search.hypothesis import Hypothesis
from .search.learning import Learner
from .search.naming import Counting, Weighing
from .search.publisher import Publisher, why_silent
from .search.recovery import PositionFinder
from .sensors.model import Change


class Tracker:
    def __init__(self, calibration: Calibration, rules: Rules) -> None:
        model = self.model = calibration.model()
        self.pegs = Pegs(model, calibration.levels, calibration.noise)
        self._expander = (Weighing if model.weighs else Counting)(model, rules)
        self._learner = Learner(model, self.pegs)
        self._beam = Beam(model, self._expander)
        self.published = Publisher()
        self.finder = PositionFinder(model, self.pegs.gauges, self.published)
        self._gap: Gap | None = None  # after switch-on or a break in the readings, until all three pegs have rested

    def report(self) -> Report:
        learner, last_step = self._learner, self._beam.last_step()
        zeros = tuple(gauge.zero for gauge in self.pegs.gauges)
        return Report(self.model, learner.weights, zeros, learner.changed_lid, last_step, self.published.silence)

    def feed(self, t: float, values: Values) -> Update | None:
        for peg, since in self.pegs.lost(t):
            self._gap = self._gap or Gap(self.model, self._expander, since)
            self._gap.awaited.add(peg)
        rests = self.pegs.feed(t, values)
        if not rests:
            return self.tick(t) if self._gap else None
        for change in self.pegs.changes(t, rests):
            self._take(change)
        best = next(iter(self._beam.hypotheses), None)
        self.pegs.expect_fingers(best.pressed_pegs(self.model.half_a_lid) if best else ())
        # The pegs may be empty, or hold a tower, whatever the steps have added up to.
        if not self._gap and self.pegs.are_resting and (found := self.finder.look(best, self._learner.weights, t)):
            self._beam.start_from(self._beam.hypotheses + found)
        return self.tick(t)

    def tick(self, t: float) -> Update | None:
        """Publish whatever can be published. Call it as time passes with no readings."""
        self._beam.assume_order(t)
        silence = why_silent(self.pegs, self._beam, self.published, t, in_a_gap=self._gap is not None)
        if silence and silence.holds_steps_back:
            caveats = self.published.caveats._replace(blocked=self._blocked_peg())
            return self.published.update(0, (), silence, caveats, t)
        best = self.published.choose(self._beam.plausible)
        update = self.published.publish(best, silence, self._caveats(best, t), t)
        if best.is_calm:
            self._learner.learn(best, has_stepped=bool(update and update.steps))
        self._beam.commit(self.published.commit())
        return update

    def _take(self, change: Change) -> None:
        if self._gap is None:
            self._beam.expand(change)
            self.finder.note(change)
        elif self._gap.hear(change):
            self._beam.start_from(self._gap.expand(self._beam.hypotheses))
            self._gap = None

    def _caveats(self, best: Hypothesis, t: float) -> Caveats:
        blind_at = max(self.published.caveats.blind_at, best.blind_at)
        events, unknown = self.published.new_events(best), self._beam.disputed_lids(best)
        if events:
            blind_at = max(blind_at, last_unseen_stop(best.path, self.pegs.gauges))
        denied = {each.step.peg for each in self.published.undone_by(best) if each.step.kind == "place"}
        denied -= {each.step.peg for each in events if each.step.kind == "place"}  # a brief stop can pass for a shove
        unread = (gauge.unread_seconds(Span(best.last_step.happened, t)) for gauge in self.pegs.gauges)
        may_have_stopped = denied and max(t - self.published.path[-1].step.happened, *unread) > MIN_STOP_SECONDS
        may_be_miscounted = unknown and self.model.drifts and not self.model.weighs  # and creep for a lid
        is_part_way_down_a_ladder = best.completes_a_tower and not self.model.drifts and best.explanation.measured % 1
        if may_have_stopped or may_be_miscounted or is_part_way_down_a_ladder:
            blind_at = max(blind_at, best.last_step.happened)
        return Caveats(unknown, blind_at, self._blocked_peg())

    def _blocked_peg(self) -> int | None:
        """A peg on which something lies that is no lid."""
        if not self._beam.hypotheses:
            return None
        best = self._beam.hypotheses[0]
        pegs = [peg for peg in range(3) if best.jumps[peg] + best.fingers[peg] > MAX_JUMP * self.model.lightest]
        return next((peg for peg in pegs if best.jumps[peg] or self.pegs.gauges[peg].is_resting), None)
