"""Moves that a hand hides. A peg with a hand on it is unknown, so a lid may have left it, or landed on it, unseen.

An account that supposes so keeps a note of the weight, and is borne out or not when the hand lets go.
"""

from math import inf

from exhibit.tracking.readings.sensors.model import Change, Model
from exhibit.tracking.report import Cause

from . import costs
from .account import HOPELESS, Account
from .explanations import CARRY_SECONDS, Accounts, Explainer, confirmed, dated, disorder, setting_aside

MOST_STEPS = 5  # two moves and a lift: more can't be hidden while a third peg comes to rest


class HiddenMoves:
    def __init__(self, model: Model, explainer: Explainer) -> None:
        self._model, self._explainer = model, explainer

    def extend(self, account: Account, change: Change) -> Accounts:
        """Every way in which one hand might have come to this change by way of the pegs that can't be read."""
        pressed, last = account.pressed_pegs(self._model.half_a_lid), account.last_step.happened
        # A finger may happen to keep still for a moment, but it hides nothing unless its peg has moved.
        unknown = {
            peg for peg, rested in enumerate(change.rested) if rested == inf or (peg in pressed and rested > last)
        }
        unknown -= {change.peg}
        if change.again or not unknown or abs(account.measured(change)) < self._model.half_a_lid:
            return
        for played in self._play(account, change, sorted({*unknown, change.peg})):
            step = played.last_step
            if step.peg != change.peg or len(played.story) == len(account.story) + 1:
                continue
            misfit = account.misfit(self._model, change, played.load(change.peg) - account.load(change.peg))
            if misfit < inf:
                cause = Cause.LIFT if step.kind == "lift" else Cause.LANDING
                yield confirmed(played.owing(account).explained(change, cause, step.pile), misfit)

    def _play(self, account: Account, change: Change, pegs: list[int]) -> Accounts:
        """A step is never undone by the next, for no sensor could show that."""
        is_one_handed = len(account.hands) <= 1
        stories = [after for peg in pegs if is_one_handed for after in self._steps(account, change, peg)]
        for peg in pegs if account.hands else ():  # or the lids that were off had gone to the table
            aside = setting_aside(account, change._replace(peg=peg))
            stories += self._steps(account.empty_handed().charged(aside), change, peg)
        for _ in range(MOST_STEPS):
            stories = [story for story in stories if story.cost < HOPELESS]
            yield from stories
            stories = [
                after
                for story in stories
                for peg in pegs
                if peg != story.last_step.peg
                for after in self._steps(story, change, peg)
                if after.last_step.kind == "place" or len(after.last_step.pile) == 1
            ]

    def _steps(self, account: Account, change: Change, peg: int) -> Accounts:
        """The lids in hand land on this peg or, if there are none, some leave it."""
        change = dated(account, change)
        if peg != change.peg:
            change = change._replace(peg=peg, happened=change.happened - CARRY_SECONDS)
            account = account.charged(costs.UNSEEN if change.rested[peg] == inf else costs.UNSEEN_AT_REST)
        if account.hands:
            pile = account.hands[0]
            yield self._explainer.place(account, change, pile, assumed=False).charged(disorder(account, peg, pile))
        else:
            for count in range(1, len(account.stacks[peg]) + 1):
                yield account.lift(peg, count, change.happened).charged(costs.LIFT + costs.TOGETHER * (count > 1))
