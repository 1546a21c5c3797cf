"""Keeps the state of play in step with the tracker's history and with the passing of time."""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from exhibit.puzzle import Position
from exhibit.tracking.history import MAX_UNDONE, Caveats, Span, Step, Update

from .attempt import CLASSIC, Attempt, Outcome, Plan, Source
from .fouls import Offence
from .judge import at_rest, attempt_begun_by, is_renumbering, judge, watch
from .play import STANDING_SECONDS, Buzz, Phase, Play, estimate, lone_tower
from .repair import put_down
from .state import FAIR, Fouled, Over
from .view import Coaching, Stillness, View, describe

Seconds = Annotated[float, Meta(ge=1, le=86_400)]
LATE_SECONDS = 3.0  # a later buzz would blame whatever the player is doing now, and a later win is hindsight
MAX_TIME_ERROR = 1.0  # seconds: a game whose time may be further out is uncertain
SAME_LANDING_SECONDS = 0.7  # a hand may linger on a peg for this long, and move the tracker's idea of the moment
SAME_MOMENT_SECONDS = 0.15  # a step that the tracker publishes again may shift by this much


class Patience(Struct, frozen=True, forbid_unknown_fields=True):
    """How long the referee waits for a player who has stopped."""

    hint: Annotated[Seconds, Meta(description="seconds of stillness before a hint is offered")] = 20
    still_playing: Annotated[Seconds, Meta(description='... before "Still playing?"')] = 60
    abandon: Annotated[Seconds, Meta(description="... before the attempt is abandoned and the screen goes idle")] = 90


class Refereeing(Enum):
    GAMES = auto()
    FOULS = auto()  # only a larger lid on a smaller, while the stopwatch keeps the score
    NOTHING = auto()  # for calibration, service, and a question that asks for a position


class LidSet(NamedTuple):
    """The lids that a board owns."""

    lids: int = 0
    told_apart: bool = False  # whether its sensor knows which lid is which


class Referee:
    """Call `tick` as time passes and `apply` with the tracker's updates, and read `view`."""

    def __init__(self, patience: Patience, source: Source, on_end: Callable[[Attempt], None]) -> None:
        self.patience, self.source, self._on_end = patience, source, on_end
        self.lid_set = LidSet()
        self.coaching = Coaching()
        self.refereeing = Refereeing.GAMES
        self.sensor_failed = False
        self.play = Play()
        self.last_sign_of_life = 0.0
        self.buzz: Buzz | None = None
        """The latest foul to be sounded."""

        self._earlier: deque[Play] = deque(maxlen=MAX_UNDONE)  # the play before each step that may be taken back
        self._earlier_signs: deque[float] = deque(maxlen=MAX_UNDONE)  # a step that never happened was no visitor
        self._sure, self._caveats = True, Caveats()
        self._hint_for: Position | None = None
        self._stillness = Stillness.GONE
        self._at_a_standstill = False  # no lid has moved for STANDING_SECONDS
        self._now = self._last_step = 0.0
        self._last_foul: Buzz | None = None  # sounded or not
        self._ended_at = self._closed_at = -inf  # when the last attempt's last step happened, and when it was told
        self._was_revised = False  # the tracker has since changed its mind about that attempt's moves
        self._steps = 0
        self._viewed: tuple[object, ...] = ()
        self._view = View()

    @property
    def view(self) -> View:
        """The same object for as long as nothing has changed."""
        asked_for = (self._hint_for, self.coaching, self.refereeing)
        tracked = (self.play, self._sure, self._caveats, self.lid_set)
        state = (tracked, asked_for, self._stillness, self._at_a_standstill)
        if state != self._viewed:
            self._viewed, self._view = state, self._describe()
        return self._view

    def apply(self, update: Update) -> None:
        for _ in range(min(update.undone, len(self._earlier))):
            self.play, self.last_sign_of_life = self._earlier.pop(), self._earlier_signs.pop()
            self._was_revised |= self.last_sign_of_life < self._closed_at
        if update.sure and not self._sure:
            self._amend(self._with_lone_lid_timed_again)
        self._sure, self._caveats = update.sure, update.caveats
        for step in update.steps:
            self._take(step, is_newest=step is update.steps[-1])

    def tick(self, now: float) -> None:
        self._now = now
        if self.sensor_failed:
            self.mark_uncertain()
        self._at_a_standstill = now - max(self._last_step, self.play.alone_since or 0) >= STANDING_SECONDS
        if self._stillness is Stillness.GONE:
            return
        self._stillness = self._stillness_after(now - self.last_sign_of_life)
        if self._stillness is Stillness.GONE:
            self._forget_visitor()
        elif self._at_a_standstill and self.play.phase is Phase.PLAYING and self._is_given_up():
            self.end(Outcome.ABANDONED)

    def nudge(self, now: float) -> None:
        """Note that somebody is still there."""
        self.last_sign_of_life, self._stillness = now, Stillness.ACTIVE

    def choose(self, plan: Plan, now: float) -> None:
        """Set the next attempt's plan. An attempt under way is given up."""
        self.nudge(now)
        self.end(Outcome.ABANDONED)
        self._set_plan(plan)

    def guide(self, now: float) -> None:
        """Lead every move from here on. An attempt under way carries on."""
        self.nudge(now)
        self._amend(lambda play: replace(play, plan=play.plan._replace(guided=True)))

    def reveal_hint(self) -> None:
        if self.view.phase is not Phase.IDLE and self.view.coaching:
            self._hint_for = self.view.position
            self.mark_hinted()

    def mark_hinted(self) -> None:
        """Mark the attempt under way, if any, as having had help on show."""
        if self.play.phase is Phase.PLAYING and not self.play.hinted:
            self._amend(lambda play: replace(play, hinted=play.phase is Phase.PLAYING))

    def mark_uncertain(self) -> None:
        """Mark the attempt under way, if any, as one whose readings or clock can't be trusted."""
        if self.play.phase is Phase.PLAYING and not self.play.uncertain:
            self._amend(lambda play: replace(play, uncertain=play.phase is Phase.PLAYING))

    def end(self, outcome: Outcome) -> None:
        """Close the attempt, if one has begun. No later revision reopens it. Its plan stays until it is solved."""
        attempt, began = self.play, self.play.began
        if began is None:
            return
        if self._caveats.blind_at >= began or attempt.time_error > MAX_TIME_ERROR:
            attempt = replace(attempt, uncertain=True)
        self._hint_for, self._was_revised, self._closed_at = None, False, self.last_sign_of_life
        if not (outcome is Outcome.ABANDONED and attempt.uncertain):  # whose moves may yet prove to be another game's
            self._ended_at = self._last_step
        self._set_plan(CLASSIC if outcome is Outcome.SOLVED else attempt.plan)
        # Lids that sat out the whole attempt are on the table, and no longer on their way anywhere.
        self.play = replace(self.play, held=attempt.off_pegs)
        self._on_end(attempt.to_attempt(outcome, self._last_step - began, self.source))

    def _take(self, step: Step, is_newest: bool) -> None:
        if self.refereeing is not Refereeing.GAMES:
            self.end(Outcome.INTERRUPTED)
        before = replace(self.play, told_apart=self.lid_set.told_apart)
        self._earlier.append(before)
        self._earlier_signs.append(self.last_sign_of_life)
        if step.kind == "place" and before.off_pegs and step.stacks == before.stacks_at(before.goal):
            happened, error = estimate(step.happened, step.span, Span(before.off_pegs[-1].lifted, inf))
            step, before = step._replace(happened=happened), replace(before, time_error=before.time_error + error)
        self._last_step, self._at_a_standstill = step.happened, False
        # Lids that are found standing, or only given new numbers, are no visitor.
        if step.kind != "jump" or (any(before.stacks) and not is_renumbering(before.stacks, step.stacks)):
            self._steps += 1
            self.nudge(step.decided)
        self.play = self._judged(before, step)
        self._sound_any_new_foul(step.decided, is_newest)
        if self._hint_for is not None:
            self.mark_hinted()  # it may have been asked for before the first move
            if self.play.position != self._hint_for:
                self._hint_for = None
        if isinstance(state := self.play.state, Over):
            if self._in_doubt or step.decided - step.happened > LATE_SECONDS:
                self.mark_uncertain()
            self.end(state.outcome)

    def _with_lone_lid_timed_again(self, play: Play) -> Play:
        """There may have been others beside it while the tracker was unsure."""
        if play.alone_since is None:
            return play
        play = replace(play, alone_since=self._now)
        return play if play.phase is Phase.PLAYING else at_rest(play, self._now)

    def _judged(self, before: Play, step: Step) -> Play:
        if before.phase is Phase.PLAYING:
            return judge(before, step)
        may_begin = self.refereeing is Refereeing.GAMES and not self._starts_a_new_tower(before, step)
        attempt = attempt_begun_by(before, step) if may_begin else None
        if attempt is None:
            return watch(before, step)
        if step.happened <= self._ended_at + SAME_MOMENT_SECONDS:
            self._was_revised = True
            return watch(before, step)
        # Play that goes on from a revised move is the rest of a game, and its first moves were counted elsewhere.
        if self._was_revised and (attempt.scattered or (attempt.began or 0) < self._ended_at):
            attempt = replace(attempt, uncertain=True)
        return judge(attempt, step)

    def _starts_a_new_tower(self, before: Play, step: Step) -> bool:
        """Whether the pegs have stood empty, so that whatever lands has come from the table."""
        has_stayed_off = all(held.has_stayed_off(step.happened) for held in before.held)
        return self._has_table and not any(before.stacks) and has_stayed_off

    def _sound_any_new_foul(self, now: float, is_newest: bool) -> None:
        """A foul is sounded at once or never, and not again if the tracker publishes it a second time."""
        foul, last = self.play.buzz, self._last_foul
        if foul is None or (last and foul.happened <= last.happened + _leeway(foul, last)):
            return
        self._last_foul = foul
        # The tracker forgets a lid on the table, so it takes no care over a landing that it only infers meanwhile.
        unvouched = (held.lost or (held.has_stayed_off(now) and not is_newest) for held in self.play.off_pegs)
        is_a_guess = foul.offence is Offence.TWO_HANDS and any(unvouched)
        may_be_tidying = bool(self._caveats.unknown) and foul.offence is not Offence.LARGER_ON_SMALLER
        if self._in_doubt or is_a_guess or may_be_tidying or now - foul.happened > LATE_SECONDS:
            self.mark_uncertain()
        elif self.refereeing is not Refereeing.NOTHING:
            self.buzz = foul

    def _is_given_up(self) -> bool:
        """Whether no peg can take a lid that is off, or a tower stands alone and nobody seems to be playing."""
        play = self.play
        if play.off_pegs and put_down(play).peg is None:
            return True
        if lone_tower(play.stacks) is None:
            return False
        if isinstance(play.state, Fouled) or any(held.passed for held in play.off_pegs):  # time to read the repair
            return self._stillness >= Stillness.OFFER_HINT
        return self._has_table and (play.state != FAIR or len(play.off_pegs) > 1)

    def _forget_visitor(self) -> None:
        self.end(Outcome.ABANDONED)
        self._hint_for = None
        if self._has_table:
            self._amend(lambda play: replace(play, held=()))
        self._amend(lambda play: replace(play, carried=False))
        self._set_plan(CLASSIC)

    def _set_plan(self, plan: Plan) -> None:
        self._amend(lambda play: at_rest(replace(play, plan=plan), self._now, play.off_pegs[-1:]))

    def _amend(self, change: Callable[[Play], Play]) -> None:
        """Apply a change to the play and to its past, so that it survives a revision by the tracker."""
        self.play = change(self.play)
        self._earlier = deque(map(change, self._earlier), maxlen=MAX_UNDONE)

    @property
    def _in_doubt(self) -> bool:
        return self.sensor_failed or not self._sure

    @property
    def _has_table(self) -> bool:
        """False on the simulated board, where a lid that is off the pegs can only be in the hand."""
        return self.source is not Source.SIMULATED

    def _stillness_after(self, seconds: float) -> Stillness:
        if seconds >= self.patience.abandon:
            return Stillness.GONE
        if seconds >= self.patience.still_playing:
            return Stillness.STILL_PLAYING
        return Stillness.OFFER_HINT if seconds >= self.patience.hint else Stillness.ACTIVE

    def _describe(self) -> View:
        play = self.play
        if play.phase is not Phase.PLAYING and (self._at_a_standstill or not self._has_table):
            # A lid that has stayed off is on the table, and one that has stayed alone is a game.
            play = at_rest(play, self._now, () if self._has_table else play.held)
        view = describe(play, self.coaching, hint_wanted=self._hint_for == play.position)
        if self.refereeing is not Refereeing.GAMES:
            view = replace(view, hint=None, in_the_way=None, carried=False)
        if self.refereeing is Refereeing.NOTHING:
            view = replace(view, repair=None, on_smaller=())
        if self._stillness is Stillness.GONE and view.repair:  # nothing blinks at an empty hall
            view = replace(view, hint=None)
        if unknown := self._caveats.unknown:  # any advice might be a foul
            view = replace(view, unknown=frozenset(map(play.number, unknown)), hint=None, coaching=False)
        numbers_known = self.lid_set.told_apart or play.lids == self.lid_set.lids
        return replace(
            view,
            sure=self._sure,
            blocked=self._caveats.blocked,
            buzz=self.buzz,
            stillness=self._stillness,
            carried=view.carried and self._stillness is Stillness.ACTIVE,
            steps=self._steps,
            board_lids=self.lid_set.lids,
            real_lids=play.game_lids if numbers_known else (),
        )


def _leeway(foul: Buzz, last: Buzz) -> float:
    """How much later than the last foul this one may be, and still be the same."""
    return SAME_LANDING_SECONDS if foul.peg == last.peg else SAME_MOMENT_SECONDS
