"""Keeps the state of play in step with the tracker's history and with the passing of time."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from exhibit.puzzle import Move, Position, Rule, shortest_way
from exhibit.tracking.history import Step, Update
from exhibit.tracking.publisher import MOST_UNDONE

from .attempt import Attempt, Outcome, Source
from .between import at_rest
from .coach import pitfall_now
from .judge import follow, judge
from .plan import CLASSIC, Plan
from .play import Phase, Play, in_order, is_ready_tower
from .view import Stillness, View, repair_needed

Seconds = Annotated[float, Meta(ge=1, le=86_400)]
SET_ASIDE_SECONDS = 4.0


class Timing(Struct, frozen=True, forbid_unknown_fields=True):
    hint: Annotated[Seconds, Meta(description="seconds of stillness before a hint is offered")] = 20
    still_playing: Annotated[Seconds, Meta(description='... before "Still playing?"')] = 60
    abandon: Annotated[Seconds, Meta(description="... before the attempt is abandoned and the screen goes idle")] = 90
    sign_in: Annotated[Seconds, Meta(description="... before a signed-in student is signed out")] = 300
    viva: Annotated[Seconds, Meta(description="... before the viva goes idle")] = 300


class Referee:
    def __init__(self, timing: Timing, source: Source, on_end: Callable[[Attempt], None]) -> None:
        self.timing, self.source, self._on_end = timing, source, on_end
        self.play = Play()
        self.coaching = True
        self._earlier: deque[Play] = deque(maxlen=MOST_UNDONE)
        self._judging = self._sure = True
        self._hint_for: Position | None = None
        self._last_step = self._last_sign_of_life = float("-inf")
        self._steps = 0
        self._viewed: tuple[object, ...] = ()
        self._view = View()

    def apply(self, update: Update) -> None:
        for _ in range(min(update.undone, len(self._earlier))):
            self.play = self._earlier.pop()
        self._sure = update.sure
        for step in update.steps:
            self._take(step)

    def tick(self, now: float) -> None:
        play = self.play
        if self._stillness(now) is Stillness.GONE and (
            play.phase in (Phase.PLAYING, Phase.ARRANGING) or play.plan != CLASSIC
        ):
            self.end(Outcome.ABANDONED)
        elif play.phase is not Phase.READY and self._is_set_aside(now) and is_ready_tower(play.stacks):
            if play.phase is Phase.IDLE:
                self.play = at_rest(play)
            elif len(play.off_pegs) > 1:  # given up for a smaller tower
                self.end(Outcome.ABANDONED)

    def nudge(self, now: float) -> None:
        """Somebody is still there."""
        self._last_sign_of_life = now

    def choose(self, plan: Plan, now: float) -> None:
        """Set the next attempt's plan. An attempt under way is given up."""
        self.end(Outcome.ABANDONED)
        self._amend(lambda play: replace(play, plan=plan))
        self.nudge(now)

    def reveal_hint(self) -> None:
        if self.play.phase is Phase.PLAYING and self.coaching:
            self._hint_for = self.play.position
            self.mark_hinted()

    def mark_hinted(self) -> None:
        self._amend(lambda play: replace(play, hinted=play.phase is Phase.PLAYING))

    def doubt(self) -> None:
        if self.play.began is not None and not self.play.uncertain:
            self._amend(lambda play: replace(play, uncertain=play.began is not None))

    def set_judging(self, judging: bool) -> None:
        """While off, as in the viva, the lids are followed but not judged. Moving one then ends any attempt."""
        self._judging = judging

    def end(self, outcome: Outcome) -> None:
        """Close the attempt, if one has begun. No later revision reopens it, and its plan ends with it."""
        play = self.play
        self._amend(lambda play: at_rest(replace(play, plan=CLASSIC)))
        self._hint_for = None
        if play.began is not None:
            self._on_end(play.to_attempt(outcome, self._last_step - play.began, self.source))

    def view(self, now: float) -> View:
        """The same object for as long as nothing has changed."""
        stillness, set_aside = self._stillness(now), self._is_set_aside(now)
        state = (self.play, self._sure, self._hint_for, self.coaching, self._judging, stillness, set_aside)
        if state != self._viewed:
            self._viewed, self._view = state, self._describe(stillness, set_aside)
        return self._view

    def _take(self, step: Step) -> None:
        if not self._judging and self.play.began is not None:
            self.end(Outcome.INTERRUPTED)
        before = self.play
        self._earlier.append(before)
        self._steps += 1
        self._last_step = step.happened
        if any(before.stacks) or step.kind != "jump":  # a tower found standing at switch-on is no visitor
            self.nudge(step.decided)
        if self._judging:
            self.play = judge(before, step)
        else:
            self.play = at_rest(follow(before, step), in_transit=step.kind == "lift")
        if self.play.position != self._hint_for:
            self._hint_for = None
        if self.play.outcome:
            self.end(self.play.outcome)

    def _amend(self, change: Callable[[Play], Play]) -> None:
        """What people ask for must survive the tracker changing its mind, so it is applied to the past too."""
        self.play = change(self.play)
        self._earlier = deque(map(change, self._earlier), maxlen=MOST_UNDONE)

    def _stillness(self, now: float) -> Stillness:
        still, timing = now - self._last_sign_of_life, self.timing
        if still >= timing.abandon:
            return Stillness.GONE
        if still >= timing.still_playing:
            return Stillness.STILL_PLAYING
        return Stillness.OFFER_HINT if still >= timing.hint else Stillness.ACTIVE

    def _is_set_aside(self, now: float) -> bool:
        """Outside an attempt, a lid that stays off is on the table. The simulated board has no table."""
        return self.source is not Source.SIMULATED and now - self._last_step >= SET_ASIDE_SECONDS

    def _describe(self, stillness: Stillness, set_aside: bool) -> View:
        play = self.play
        between = play.phase in (Phase.IDLE, Phase.READY)
        if between and (set_aside or len(play.off_pegs) > 1):
            play = at_rest(replace(play, held=()))
        start, goal = play.plan.ends(len(play.lids))
        moves = play.numbered_moves
        coached = self.coaching and play.plan == CLASSIC and not play.unrepaired
        return View(
            phase=play.phase,
            sure=self._sure,
            plan=play.plan,
            lids=len(play.lids),
            stacks=tuple(tuple(map(play.number, stack)) for stack in play.stacks),
            held=tuple((play.number(held.lid), held.source) for held in play.off_pegs),
            position=play.position,
            start=start,
            goal=goal,
            minimum=play.minimum,
            began=play.began,
            moves=moves,
            fouls=play.fouls,
            repair=repair_needed(play),
            unrepaired=play.unrepaired,
            assumed=play.assumed,
            hint=self._next_move(play, start, goal),
            pitfall=pitfall_now(start, goal, moves) if coached else None,
            stillness=stillness,
            steps=self._steps,
        )

    def _next_move(self, play: Play, start: Position, goal: Position) -> Move | None:
        if not self._judging or play.phase is Phase.IDLE or play.foul or not in_order(play.stacks):
            return None
        if play.plan.rule is Rule.SCRAMBLE and play.phase is not Phase.PLAYING:
            return next(shortest_way(play.position, start), None)
        if play.plan.guided or self._hint_for == play.position:
            return next(shortest_way(play.position, goal, play.plan.rule), None)
        return None
