"""What the sensing thread publishes. All of it is immutable."""

from typing import NamedTuple

from exhibit.game import QUIET, Attempt, Cue, View
from exhibit.logbook import Trial
from exhibit.puzzle.variants import CLASSIC_GAME
from exhibit.tracking.calibration.calibrator import Assessment, Prompt


class Player(NamedTuple):
    """Who is signed in, and the trial that they are to play. It lapses when they walk away."""

    name: str = ""
    trial: Trial | None = None
    coached: bool = True  # False hides hints
    lids: int = 0  # the trial's size, or 0 for any
    tip: bool = True  # False hides the first-move tip
    project: str = ""  # the ids of the trial's project and person
    person: str = ""

    def trial_for(self, attempt: Attempt) -> Trial | None:
        """Only a classic game from a tower, of the size asked for, is the trial."""
        is_trial = attempt.rule == CLASSIC_GAME.id and not attempt.scattered and self.lids in (0, attempt.lids)
        return self.trial if is_trial else None


VISITOR = Player()


class Result(NamedTuple):
    attempt: Attempt
    entry: int | None  # its id in the logbook, or None while it is unsaved


class Snapshot(NamedTuple):
    view: View = View()
    cue: Cue = QUIET
    sensor: str | None = None  # None until a board is connected
    simulated_lids: int = 0
    has_buzzer: bool = False
    problem: str | None = None  # why the lids can't be followed
    warning: str | None = None  # something is amiss, but play goes on
    changed_lid: int | None = None  # a real lid that no longer weighs what it did at calibration
    player: Player = VISITOR
    result: Result | None = None  # the last finished game, until the next begins or its player leaves
    saving: bool = False  # a game has just finished, and its result is on the way
    unsaved: int = 0  # how many attempts are still waiting for the logbook
    calibrating: Prompt | Assessment | str | None = None  # the next thing to do, the verdict, or why it failed

    @property
    def simulated(self) -> bool:
        return self.simulated_lids > 0
