"""Runs a board: readings in; LEDs, buzzer, snapshots and saved attempts out.

`step`, `sleep` and `close` belong to the sensing thread. Methods marked `queued` may be called from any thread.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial, wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from exhibit.config import Config, Setup
from exhibit.game import QUIET, Attempt, Cue, Outcome, Plan, Referee, Refereeing, Source, Stillness, View
from exhibit.game.cues import BUZZ_TONE, RECORD_FANFARE, Cues
from exhibit.game.view import Coaching
from exhibit.logbook import Entry
from exhibit.puzzle import A
from exhibit.tracking.calibration.calibrator import calibrate
from exhibit.tracking.calibration.levels import Calibration
from exhibit.tracking.readings.recording import RecordingWriter
from exhibit.tracking.report import Report
from hardware.rig import SENSORS, Rig, open_rig
from hardware.wiring import Wiring

from .board import Board, simulated_board
from .saver import Checkpoint, Results, Saver
from .sensing import Calibrating, RecentReadings, Recorder, Sensing
from .snapshot import VISITOR, Player, Snapshot

if TYPE_CHECKING:
    from hardware.simulated.board import SimulatedBoard

RESTING_PERIOD = 0.2  # waking up costs more than reading, so a still board's readings are fetched in batches
GLANCING_PERIOD = 0.05  # reeds and FSRs keep no readings, so when still they are read less often, until one stirs
LIVELY_SECONDS = 2.0
FAILURE_SHOWN_SECONDS = 60.0
REVIEW_SECONDS = 0.2  # with no news, the snapshot is looked over only this often

P = ParamSpec("P")


def queued(method: Callable[Concatenate["Station", P], None]) -> Callable[Concatenate["Station", P], None]:
    """Make a call wait for the sensing thread's next step."""

    @wraps(method)
    def send(station: "Station", /, *args: P.args, **kwargs: P.kwargs) -> None:
        station._commands.append(partial(method, station, *args, **kwargs))

    return send


class Station:
    def __init__(
        self,
        saver: Saver,
        opener: Callable[[str, Wiring], Rig] = open_rig,
        recorder: RecordingWriter | None = None,
        *,
        config: Config,
    ) -> None:
        self.snapshot = Snapshot()
        self.report: Report | None = None
        """What the tracker has measured. It drifts on a still board, so it is kept out of the snapshot."""

        self._config, self._opener, self._recorder = config, opener, Recorder(recorder)
        self._commands: deque[Callable[[], None]] = deque()
        self._results, self._cues = Results(saver), Cues()
        self._checkpoint = Checkpoint(config.folder.checkpoint, saver)
        self._referee = Referee(self._config.settings.timing, Source.SENSED, self._attempt_ended)
        self._sensing = Sensing(Board(), None, self._referee, self._recorder)
        self._setup_problem: str | None = None
        self._failure, self._failure_until = "", 0.0
        self._now = self._next_review = self._lively_until = self._player_seen = 0.0

    @property
    def board(self) -> Board:
        return self._sensing.board

    @property
    def calibration(self) -> Calibration | None:
        return self._sensing.calibration

    @property
    def recent(self) -> RecentReadings:
        return self._sensing.recent

    @property
    def period(self) -> float:
        """Seconds until the next step."""
        board, is_in_play = self.board, self.snapshot.view.held or self._now < self._lively_until
        if is_in_play or self._cues.playing or (board.simulated and board.simulated.busy):
            return board.period
        if board.queues_readings:
            return RESTING_PERIOD
        return GLANCING_PERIOD if self._sensing.is_still else board.period

    def sleep(self, seconds: float) -> None:
        """Wait for the next step. With a lid in hand a foul may be about to land, so a reading ends the wait."""
        bridge = self.board.bridge if self.snapshot.view.held else None
        (bridge.await_reading if bridge else time.sleep)(seconds)

    def step(self, now: float) -> bool:
        """Do what is due. True if there is a new snapshot."""
        self._now = now
        commanded = bool(self._commands)
        self._run_commands()
        news = self._sensing.poll(now)
        if commanded or news:
            self._lively_until = now + LIVELY_SECONDS
        elif not (self._cues.playing or self.snapshot.saving or now >= self._next_review):
            return False
        self._next_review = now + REVIEW_SECONDS
        self._buzz_at_once()
        self._referee.tick(now)
        self._results.saver.retry(now)
        snapshot = self._review(now)
        if is_new := snapshot != self.snapshot:
            self.snapshot = snapshot
        self._update_checkpoint()
        return is_new

    def close(self) -> None:
        with ExitStack() as last_first:  # each runs, whichever fails
            last_first.callback(self._recorder.close)
            last_first.callback(self._update_checkpoint)
            last_first.callback(self._results.saver.flush)
            last_first.callback(lambda: self._referee.end(Outcome.INTERRUPTED))
            last_first.callback(lambda: self.board.close())
            self._run_commands()

    def recover(self, error: Exception) -> None:
        """After a `step` that raised: silence the board, say so, and open it afresh at the next step."""
        self._failure = f"The board stopped ({error}) and was restarted. If this goes on, see Service, Diagnosis."
        self._failure_until = self._now + FAILURE_SHOWN_SECONDS
        self.snapshot = self.snapshot._replace(cue=QUIET, problem=self._failure)
        with suppress(Exception):  # it may be the board itself that is failing
            self.board.close()
        self.restart()

    # Which board

    @queued
    def connect(self, setup: Setup) -> None:
        """Use the real board. A build that has no sensor gets no board, and nothing is wrong with that."""
        sensor, wiring = setup.settings.sensor, setup.settings.wiring
        opener = partial(self._opener, sensor, wiring) if sensor in SENSORS else None
        self._switch_to(Board(opener, sensor=sensor), setup.calibration, setup.problem)

    @queued
    def simulate(self, sensor: str, lids: int) -> None:
        board = simulated_board(sensor, lids)
        assert board.simulated
        self._switch_to(board, calibrate(sensor, board.simulated.calibration_readings()).calibration)

    @queued
    def restart(self) -> None:
        """Open the same board afresh."""
        self._switch_to(self.board, self.calibration, self._setup_problem)

    @queued
    def start_calibrating(self) -> None:
        if self.board.sensor:
            self._sensing.calibrating = Calibrating(self.board.sensor)

    @queued
    def finish_calibrating(self) -> None:
        if self._sensing.calibrating:
            self._sensing.calibrating.feed(None)

    # The simulated lids

    @queued
    def gesture(self, act: "Callable[[SimulatedBoard], None]") -> None:
        if self.board.simulated:
            act(self.board.simulated)

    @queued
    def restack(self, lids: int, peg: int = A) -> None:
        """Swap in a simulated board with this tower already standing, which is quicker than acting it out."""
        if self.board.simulated and self.board.sensor:
            plan = self._referee.play.plan
            board = simulated_board(self.board.sensor, lids, peg)
            self._referee.end(Outcome.ABANDONED)
            self._switch_to(board, self.calibration)
            self._referee.choose(plan, self._now)

    # The game

    @queued
    def choose(self, plan: Plan) -> None:
        self._referee.choose(plan, self._now)
        self._results.clear()

    @queued
    def guide(self) -> None:
        """Lead the game as it stands, even a challenge or one under way."""
        self._referee.guide(self._now)

    @queued
    def hint(self) -> None:
        self._referee.reveal_hint()

    @queued
    def mark_hinted(self) -> None:
        self._referee.mark_hinted()

    @queued
    def nudge(self) -> None:
        """Somebody has touched the screen."""
        self._referee.nudge(self._now)

    @queued
    def set_refereeing(self, refereeing: Refereeing) -> None:
        self._referee.refereeing = refereeing

    @queued
    def set_player(self, player: Player) -> None:
        self._results.player, self._player_seen = player, self._now

    @queued
    def record(self, attempt: Attempt) -> None:
        """Log an attempt that was timed by hand."""
        self._referee.nudge(self._now)
        self._save(self._results.saver.new_entry(attempt, self._results.player))

    # Lights and sound

    @queued
    def override(self, cue: Cue, seconds: float) -> None:
        """Show this in place of the game. It always runs out, so nothing is left sounding."""
        self._cues.override(cue, until=self._now + seconds)

    @queued
    def celebrate_record(self) -> None:
        self._cues.celebrate(self._now, RECORD_FANFARE)

    def _run_commands(self) -> None:
        while self._commands:
            self._commands.popleft()()

    def _switch_to(self, board: Board, calibration: Calibration | None, problem: str | None = None) -> None:
        old, source = self._referee, Source.SIMULATED if board.simulated else Source.SENSED
        old.end(Outcome.INTERRUPTED)
        self.board.close()
        self._referee = Referee(self._config.settings.timing, source, self._attempt_ended)
        self._referee.refereeing = old.refereeing
        self._sensing = Sensing(board, calibration, self._referee, self._recorder)
        if self._sensing.pipeline and self._checkpoint.position and not board.simulated:
            self._sensing.pipeline.recall(self._checkpoint.position, self._checkpoint.zeros)
        self._setup_problem = problem

    def _attempt_ended(self, attempt: Attempt) -> None:
        self._save(self._checkpoint.entry_for(attempt, self._results.player, is_over=True))

    def _save(self, entry: Entry) -> None:
        self._results.add(entry, self._now)
        if entry.attempt.outcome in (Outcome.SOLVED, Outcome.UNREPAIRED):
            self._cues.celebrate(self._now)

    def _update_checkpoint(self) -> None:
        play, source = self._referee.play, self._referee.source
        is_known = self.snapshot.view.sure and not self.snapshot.view.unknown
        has_moved = any(play.board) and play.board != self._checkpoint.position
        if source is Source.SENSED and is_known and has_moved and self.report:
            self._checkpoint.position, self._checkpoint.zeros = play.board, self.report.zeros
        seconds = play.moves[-1].landed if play.moves else 0.0
        game = None if play.began is None else play.to_attempt(Outcome.INTERRUPTED, seconds, source)
        self._checkpoint.update(game, self._results.player)

    def _buzz_at_once(self) -> None:
        """Before the way out is worked out, which takes a moment when six lids are badly out of order."""
        buzz, last = self._referee.buzz, self.snapshot
        if buzz and buzz != last.view.buzz and not (last.problem or self._config.settings.mute):
            self.board.show(last.cue._replace(tone=BUZZ_TONE, soft=False))

    def _review(self, now: float) -> Snapshot:
        """Bring the player, the pins and the report up to date, and describe the whole."""
        settings, results, sensing, referee = self._config.settings, self._results, self._sensing, self._referee
        self._player_seen = max(self._player_seen, referee.last_sign_of_life)
        if now - self._player_seen > settings.timing.sign_in:
            results.player = VISITOR
        referee.patience = settings.timing
        referee.coaching = Coaching(settings.coach and results.player.coached, settings.coach and results.player.tip)
        view = referee.view
        if view.began is not None or view.stillness is Stillness.GONE:
            results.clear()
        self.report = sensing.pipeline.tracker.report() if sensing.pipeline else None
        problem, saving = self._setup_problem or sensing.problem, results.is_saving(now)
        failure = self._failure if now < self._failure_until else None
        return Snapshot(
            view=view,
            cue=self._signal(view, now, silent=problem is not None),
            sensor=sensing.board.sensor,
            simulated_lids=sensing.board.simulated_lids,
            has_buzzer=sensing.board.has_buzzer,
            problem=problem,
            warning=failure or sensing.board.warning or self._recorder.warning or results.saver.warning,
            changed_lid=self.report.changed_lid if self.report else None,
            player=results.player,
            result=None if saving else results.latest,
            saving=saving,
            unsaved=results.saver.unsaved,
            calibrating=sensing.calibrating.state if sensing.calibrating else None,
        )

    def _signal(self, view: View, now: float, silent: bool) -> Cue:
        cue = self._cues.at(view, now)
        cue = self._cues.overridden(QUIET if silent else cue, now)
        only_beeps = self._config.settings.wiring.buzzer_type == "active"
        if cue.tone and (self._config.settings.mute or (cue.soft and only_beeps)):
            cue = cue._replace(tone=None, soft=False)
        self.board.show(cue)
        return cue
