"""Decides when the best hypothesis can be trusted, and turns it into an update for the referee."""

from collections.abc import Sequence

from exhibit.puzzle.positions import in_order
from exhibit.tracking.history import EMPTY, MAX_UNDONE, MIN_LIDS, Caveats, Stacks, Step, Update
from exhibit.tracking.readings.pegs import Pegs
from exhibit.tracking.report import Silence

from .beam import Beam
from .costs import PRUNE_MARGIN, TINY_MARGIN
from .hypothesis import ON_TRIAL, Event, Hypothesis

PATIENCE_SECONDS = 2.5  # most puzzles solve themselves sooner, and are not worth a visitor's notice
HURRIED_SECONDS = 0.6  # four steps in less time are outrunning the sensor, which may have missed one
STEPS_IN_A_MOVE = 2
MAX_FRESH_STEPS = 5  # a position, and the two moves that confirm it


class Publisher:
    def __init__(self) -> None:
        self.path: tuple[Event, ...] = ()
        """The latest steps published: those that can still be taken back."""

        self.stacks: Stacks = EMPTY
        self.caveats = Caveats()
        self.silence: Silence | None = Silence.RESTLESS
        """Why it has said that it is unsure, if it has."""

        self._troubled_since: float | None = None

    @property
    def sure(self) -> bool:
        return self.silence is None

    def choose(self, plausible: Sequence[Hypothesis]) -> Hypothesis:
        """The hypothesis to act on: the cheapest, unless another that is plausible needs nothing to be taken back."""
        cheapest = plausible[0]
        as_trusted = (each for each in plausible if each.doubt <= cheapest.doubt)
        return next((each for each in as_trusted if not self.undone_by(each)), cheapest)

    def undone_by(self, hypothesis: Hypothesis) -> tuple[Event, ...]:
        """The published steps that it would take back."""
        return self.path[len(hypothesis.path) - len(self.new_events(hypothesis)) :]

    def new_events(self, hypothesis: Hypothesis) -> tuple[Event, ...]:
        """Its path, from where that parts with the published one."""
        shared = min(len(self.path), len(hypothesis.path))
        while self.path[:shared] != hypothesis.path[:shared]:
            shared -= 1
        return hypothesis.path[shared:]

    def publish(self, best: Hypothesis, silence: Silence | None, caveats: Caveats, now: float) -> Update | None:
        """The update that brings the referee to this path. With a `silence`, it sounds no buzzer and wins no prize."""
        events, undone = self.new_events(best), len(self.undone_by(best))
        self.path, self.stacks = best.path, best.stacks
        return self.update(undone, tuple(event.step._replace(decided=now) for event in events), silence, caveats, now)

    def commit(self) -> tuple[Event, ...]:
        """Once the path is long, make its older half final, which keeps memory flat. Returns that half."""
        count = len(self.path) - MAX_UNDONE // 2 if len(self.path) > MAX_UNDONE else 0
        final, self.path = self.path[:count], self.path[count:]
        return final

    def update(
        self, undone: int, steps: tuple[Step, ...], silence: Silence | None, caveats: Caveats, now: float
    ) -> Update | None:
        """An update with these steps, or None if there are none and nothing else has changed."""
        before = self.sure, self.caveats
        self.silence = self._admitted(silence, now)
        self.caveats = caveats = caveats._replace(blocked=None) if self.sure else caveats
        return Update(undone, steps, self.sure, caveats) if undone or steps or (self.sure, caveats) != before else None

    def _admitted(self, silence: Silence | None, now: float) -> Silence | None:
        """The silence, unless it may yet pass unnoticed."""
        if silence is None:
            self._troubled_since = None
            return None
        if self._troubled_since is None:
            self._troubled_since = now
        is_patient = self.sure and silence.may_pass and now - self._troubled_since < PATIENCE_SECONDS
        return None if is_patient else silence


def why_silent(pegs: Pegs, beam: Beam, published: Publisher, now: float, in_a_gap: bool) -> Silence | None:
    """The first reason in docs/tracking.md that holds, or None if the best hypothesis can be published as sure."""
    if now - pegs.last_heard > PATIENCE_SECONDS:
        return Silence.NO_READINGS
    if in_a_gap:
        return Silence.RESTLESS
    if any(gauge.drifts_too_fast for gauge in pegs.gauges):
        return Silence.DRIFTING
    if not beam.hypotheses or (best := published.choose(beam.plausible)).doubt > ON_TRIAL:
        return Silence.LOST
    if best.doubt:
        return Silence.ON_TRIAL
    events = published.new_events(best)
    is_a_win = bool(events) and best.completes_a_tower
    if _is_a_foul_disputed(beam, best, events, published.sure):
        return Silence.DISPUTED
    last = best.last_step.pile
    if is_a_win and beam.is_disputed(lambda rival: (rival.is_scattered or last in rival.hands) and not rival.is_calm):
        return Silence.DISPUTED
    is_hurried = len(best.path) > 4 and best.last_step.happened - best.path[-4].step.happened < HURRIED_SECONDS
    is_a_hurried_foul = is_hurried and any(event.may_buzz for event in events)
    if is_a_hurried_foul or _is_old_news(events, published.sure, len(published.undone_by(best))):
        return Silence.OLD_NEWS
    if is_a_win and (_is_a_win_disputed(beam, best) or (len(events) > STEPS_IN_A_MOVE and not published.sure)):
        return Silence.DOUBTFUL_WIN
    # A hand trembles, and is no worry. But it must let go before the tracker can be sure again.
    if any(pegs.gauges[peg].is_resting or not published.sure for peg in best.pressed_pegs(pegs.model.half_a_lid)):
        return Silence.STRANGE_LOAD
    return None


def _is_a_foul_disputed(beam: Beam, best: Hypothesis, events: Sequence[Event], is_sure: bool) -> bool:
    fouls = {_outline(event) for event in events if event.may_buzz}

    def disagrees(rival: Hypothesis) -> bool:
        if not is_sure and rival.stacks == best.stacks:  # nothing will be buzzed, so only the position matters
            return False
        return not fouls <= {_outline(event) for event in rival.path if event.may_buzz}

    return bool(fouls) and beam.is_disputed(disagrees)


def _outline(foul: Event) -> object:
    """What rivals must agree on. They may mix up lids of like weight, and still see the same kind of foul just then."""
    step = foul.step
    return step.peg, step.happened, len(step.pile), *map(in_order, step.stacks)


def _is_old_news(events: Sequence[Event], was_sure: bool, undone: int) -> bool:
    """Whether these events come too late, in too great a heap, or as a pile in place of moves, to be relied on."""
    has_a_foul = any(event.may_buzz for event in events)
    is_long = len(events) > MAX_FRESH_STEPS
    if not was_sure:
        return has_a_foul or is_long
    steps_allowed = 0 if undone else STEPS_IN_A_MOVE  # after a foul. With more, a buzz would blame a later step
    goes_on_past_a_foul = any(event.may_buzz for event in events[: -1 - steps_allowed])
    may_be_quick_moves = undone > STEPS_IN_A_MOVE and any(each.may_buzz and each.step.pile[1:] for each in events)
    return (has_a_foul and is_long) or goes_on_past_a_foul or may_be_quick_moves


def _is_a_win_disputed(beam: Beam, best: Hypothesis) -> bool:
    is_a_move = len({event.step.peg for event in best.path[-2:]} - {None}) == 2
    if beam.is_disputed(lambda rival: rival.is_scattered or (is_a_move and rival.heights != best.heights)):
        return True
    if best.lids < MIN_LIDS and beam.is_disputed(lambda each: each.is_scattered and any(each.unproven), TINY_MARGIN):
        return True  # a zero that has drifted may hide a third lid, which so short a game never touches
    if best.lids > 1 or not _moved_all_at_once(best):
        return False
    # A game of one lid has one step for its proof, and a rebuild begins in just the same way. A pile may also weigh
    # just what one lid does, which counts however unlikely it is, for nothing in such a game could have shown it.
    may_be_a_pile = beam.is_disputed(lambda rival: rival.lids > 1 and _moved_all_at_once(rival), PRUNE_MARGIN)
    return may_be_a_pile or beam.is_disputed(lambda rival: rival.stacks != best.stacks)


def _moved_all_at_once(hypothesis: Hypothesis) -> bool:
    """Whether its last two steps took every lid off a peg together, and put them on one."""
    return [event.step.pile for event in hypothesis.path[-2:]] == [sum(hypothesis.stacks, ())] * 2
