"""Runs a board: readings in; LEDs, buzzer, snapshots and saved attempts out.

`step` and `close` belong to the sensing thread. Every other method may be called from any thread: it is queued.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial, wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from exhibit.config import NO_SENSOR, Settings, Setup
from exhibit.files import UserError
from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.game.cues import QUIET, Cue, Cues
from exhibit.game.plan import CLASSIC, Plan
from exhibit.game.referee import Referee
from exhibit.tracking.calibration import Calibration
from exhibit.tracking.calibrator import calibrate
from exhibit.tracking.health import Health
from exhibit.tracking.recording import RecordingWriter
from hardware.rig import SENSORS, Rig, open_rig
from hardware.sensor import Reading
from hardware.wiring import Wiring

from .board import Board, simulated_board
from .calibrating import Calibrating
from .follower import Follower
from .scribe import Page, Scribe
from .snapshot import VISITOR, Player, Result, Snapshot
from .tape import Tape

if TYPE_CHECKING:
    from hardware.simulated import SimulatedBoard

HURRIED_PERIOD = 0.002
SAVE_PATIENCE_SECONDS = 1.0
SILENCE_SECONDS = 0.3  # longer than any healthy gap between readings

P = ParamSpec("P")


def queued(method: Callable[Concatenate["Station", P], None]) -> Callable[Concatenate["Station", P], None]:
    @wraps(method)
    def send(station: "Station", /, *args: P.args, **kwargs: P.kwargs) -> None:
        station._commands.append(partial(method, station, *args, **kwargs))

    return send


class Station:
    def __init__(
        self,
        scribe: Scribe,
        opener: Callable[[str, Wiring], Rig] = open_rig,
        recorder: RecordingWriter | None = None,
    ) -> None:
        self.snapshot = Snapshot()
        self.tape = Tape()
        self.board = Board()
        self._scribe, self._opener, self._recorder = scribe, opener, recorder
        self._commands: deque[Callable[[], None]] = deque()
        self._setup = Setup()
        self._referee = Referee(self._setup.settings.timing, Source.SENSED, self._attempt_ended)
        self._follower: Follower | None = None
        self._health: Health | None = None
        self._calibrating: Calibrating | None = None
        self._cues = Cues()
        self._override, self._override_ends = QUIET, float("-inf")
        self._player = VISITOR
        self._finished: tuple[Page, Future[None], float] | None = None
        self._warning: str | None = None
        self._judging = True
        self._now = self._last_reading = self._player_seen = 0.0

    @property
    def calibration(self) -> Calibration | None:
        return self._setup.calibration

    @property
    def period(self) -> float:
        """Until the next step. Readings queue up in a serial port, so fetch them sooner when a foul may land."""
        sensor = SENSORS.get(self.snapshot.sensor or "")
        return HURRIED_PERIOD if self.snapshot.view.held and sensor and sensor.bus == "serial" else self.board.period

    def step(self, now: float) -> bool:
        """Do what is due. True if there is a new snapshot."""
        self._now = now
        self._obey()
        for reading in self.board.poll(now):
            self._take(reading)
        if self._follower and now - self._last_reading > SILENCE_SECONDS:
            self._follower.feed(now, None)
        self._referee.tick(now)
        snapshot = self._publish(now)
        changed = snapshot != self.snapshot
        if changed:
            self.snapshot = snapshot
        return changed

    def close(self) -> None:
        self._obey()
        self.board.close()
        self._referee.end(Outcome.INTERRUPTED)
        if self._recorder:
            self._recorder.close()

    @queued
    def connect(self, setup: Setup) -> None:
        """Use the real board. With no calibration its sensor is read, but no game is followed."""
        sensor, wiring = setup.settings.sensor, setup.settings.wiring
        self._switch_to(Board(None if sensor == NO_SENSOR else partial(self._opener, sensor, wiring)), setup)

    @queued
    def simulate(self, settings: Settings, sensor: str, lids: int) -> None:
        simulated = simulated_board(settings, sensor, lids)
        calibration = calibrate(sensor, simulated.calibration_readings()).calibration
        self._switch_to(Board(simulated.open_rig, simulated), Setup(settings, calibration))

    @queued
    def restack(self, lids: int) -> None:
        """Swap in a simulated board with this tower already standing, which is quicker than acting it out."""
        if self.board.simulated and self.calibration:
            simulated, play = simulated_board(self._setup.settings, self.calibration.sensor, lids), self._referee.play
            self.board.close()
            self.board = Board(simulated.open_rig, simulated)
            self._referee.choose(play.plan if play.began is None else CLASSIC, self._now)
            self._follower = Follower(self.calibration, self._referee)

    @queued
    def restart(self) -> None:
        """Open the same board afresh."""
        self._switch_to(self.board, self._setup)

    @queued
    def gesture(self, act: "Callable[[SimulatedBoard], None]") -> None:
        """Do something to the simulated board's lids."""
        if self.board.simulated:
            act(self.board.simulated)

    @queued
    def start_calibrating(self) -> None:
        self._calibrating = Calibrating(self._setup.settings.sensor)

    @queued
    def finish_calibrating(self) -> None:
        if self._calibrating:
            self._calibrating.feed(None)

    @queued
    def choose(self, plan: Plan) -> None:
        self._referee.choose(plan, self._now)
        self._finished = None

    @queued
    def hint(self) -> None:
        self._referee.reveal_hint()

    @queued
    def mark_hinted(self) -> None:
        self._referee.mark_hinted()

    @queued
    def nudge(self) -> None:
        self._referee.nudge(self._now)
        self._player_seen = self._now

    @queued
    def set_judging(self, judging: bool) -> None:
        self._judging = judging
        self._referee.set_judging(judging)

    @queued
    def set_player(self, player: Player) -> None:
        self._player, self._player_seen = player, self._now

    @queued
    def set_settings(self, settings: Settings) -> None:
        """For the settings that leave the board as it is, such as `mute`."""
        self._setup = self._setup._replace(settings=settings)

    @queued
    def override(self, cue: Cue, seconds: float) -> None:
        """Show this on the LEDs and buzzer in place of the game. It always runs out, so nothing is left sounding."""
        self._override, self._override_ends = cue, self._now + seconds

    @queued
    def record(self, attempt: Attempt) -> None:
        """Log an attempt that was timed by hand."""
        self._attempt_ended(attempt)

    def _obey(self) -> None:
        while self._commands:
            self._commands.popleft()()

    def _switch_to(self, board: Board, setup: Setup) -> None:
        self._referee.end(Outcome.INTERRUPTED)
        self.board.close()
        self.board, self._setup, self.tape = board, setup, Tape()
        source = Source.SIMULATED if board.simulated else Source.SENSED
        self._referee = Referee(setup.settings.timing, source, self._attempt_ended)
        self._referee.set_judging(self._judging)
        self._follower = Follower(setup.calibration, self._referee) if setup.calibration else None
        self._health = Health(setup.calibration.sensor) if setup.calibration else None
        self._calibrating = None

    def _take(self, reading: Reading) -> None:
        self._last_reading = self._now
        if self._follower and self._health:
            self._health.feed(*reading)
            if (update := self._follower.feed(*reading)) and update.steps:
                self._player_seen = self._now
        if self._calibrating:
            self._calibrating.feed(reading)
        self.tape.add(reading)
        if self._recorder:
            try:
                self._recorder.write(*reading)
            except UserError as error:
                self._recorder, self._warning = None, str(error)

    def _attempt_ended(self, attempt: Attempt) -> None:
        page = Page(attempt, self._player)
        saving = self._scribe.save(page)
        reached_goal = attempt.outcome in (Outcome.SOLVED, Outcome.UNREPAIRED)
        self._finished = (page, saving, self._now) if reached_goal else None
        if attempt.outcome is Outcome.SOLVED:
            self._cues.celebrate(self._now)

    def _publish(self, now: float) -> Snapshot:
        settings, board = self._setup.settings, self.board
        if now - self._player_seen > settings.timing.sign_in:
            self._player = VISITOR
        self._referee.coaching = settings.coach and self._player.coached
        fault = self._health.fault if self._health else None
        if fault:
            self._referee.doubt()
        problem = self._setup.problem or board.problem or (fault.message if fault else None)
        view = self._referee.view(now)
        cue = self._cues.at(view, now)
        cue = self._override if now < self._override_ends else QUIET if problem else cue
        cue = board.show(cue._replace(tone=None) if cue.tone and settings.mute else cue)
        if view.began is not None:
            self._finished = None
        result, saving = None, False
        if self._finished:
            page, write, finished_at = self._finished
            saving = not write.done() and now - finished_at < SAVE_PATIENCE_SECONDS
            result = None if saving else Result(page.attempt, page.player.name, page.entry)
        return Snapshot(
            view=view,
            cue=cue,
            sensor=self.calibration.sensor if self.calibration else settings.sensor,
            simulated_lids=board.simulated_lids,
            has_buzzer=board.has_buzzer,
            problem=problem,
            warning=self._warning,
            player=self._player,
            result=result,
            saving=saving,
            calibrating=self._calibrating.state if self._calibrating else None,
        )
