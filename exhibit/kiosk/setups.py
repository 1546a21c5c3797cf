"""Which board the exhibit is using, and changing its set-up from the screen."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from exhibit.config import NO_SENSOR, STOPWATCH, Config, DataFolder, Settings, Setup
from exhibit.files import UserError
from exhibit.station.sensing import Run
from exhibit.station.station import Station
from exhibit.storage.base import Storage
from hardware.checks import Finding
from hardware.rig import SENSORS

from .jobs import Jobs

DEFAULT_SIMULATION = ("loadcell", 3)


class Setups:
    def __init__(self, config: Config, station: Station, jobs: Jobs) -> None:
        self.config, self._station, self._jobs = config, station, jobs
        self.simulation: tuple[str, int] | None = None  # the sensor and lids, where the simulated board is usual
        self.locked = False  # installed: visitors can't quit
        self.standing_in = False  # the simulated board is in use only until the kiosk next goes idle
        self.last_good = config.folder.last_good.restorable() if config.setup.problem else None
        self.verdicts: dict[str, Finding] = {}  # on the last upload and the last calibration, by name
        self.kept_runs: dict[str, Run] = {}  # for a report, which may be asked for after the board has been closed
        self._real_sensor: str | None = None  # the last that was asked for, as the station may not have switched yet
        self.is_listening = False  # if so, the usual board has to be opened afresh afterwards

    @property
    def folder(self) -> DataFolder:
        return self.config.folder

    @property
    def storage(self) -> Storage:
        """Where the user's own files are."""
        from exhibit.storage.devices import default_storage  # play never needs it

        return default_storage(self.locked)

    @property
    def setup(self) -> Setup:
        return self.config.setup

    @property
    def settings(self) -> Settings:
        return self.config.settings

    @property
    def unconfigured(self) -> bool:
        """Whether no build has been chosen yet."""
        return self.settings.sensor == NO_SENSOR and not self.setup.problem

    @property
    def hand_timed(self) -> bool:
        """Whether this is the free build, with no sensors, where the stopwatch is the home screen."""
        return self.settings.sensor == STOPWATCH and not (self.simulation or self.standing_in or self.setup.problem)

    def use_usual_board(self) -> None:
        self.standing_in = self.is_listening = False
        self._switch_to(self.simulation or self.setup)

    def stand_in(self) -> None:
        """Use the simulated board for now."""
        self.standing_in = True
        self._switch_to(DEFAULT_SIMULATION)

    def listen_to(self, sensor: str) -> None:
        """Read this real sensor, calibrated or not, until `stop_listening`. NO_SENSOR lets go of every port."""
        if sensor != self._real_sensor:
            self.is_listening = True
            self._switch_to(Setup(replace(self.settings, sensor=sensor)))

    def stop_listening(self) -> None:
        if self.is_listening:
            self.use_usual_board()

    def runs(self) -> dict[str, Run]:
        """A real board's latest run of each kind in a report, with the newest last. Never a simulated one."""
        station, board, calibration = self._station, self._station.board, self._station.calibration
        if board.sensor in SENSORS and not board.simulated:
            kind, bridge = "play" if calibration else "bench", board.bridge
            raw = b"".join(bridge.raw.copy()) if bridge else b""
            self.kept_runs.pop(kind, None)
            self.kept_runs[kind] = Run(board.sensor, station.recent, calibration, board.problem, board.mistimed, raw)
        return dict(self.kept_runs)

    def _switch_to(self, board: Setup | tuple[str, int]) -> None:
        self.runs()  # to keep the one that ends here
        if isinstance(board, Setup):
            self._real_sensor = board.settings.sensor
            self._station.connect(board)
        else:
            self._real_sensor = None
            self._station.simulate(*board)

    def change(self, **changes: object) -> None:
        """Change settings that leave the board as it is, such as `mute`: at once, and then in the file."""
        self.config.change(**changes)

        def save() -> None:
            try:
                self.config.save(**changes)
            except UserError as error:
                raise UserError(f"Not saved, so it lasts only until switch-off. {error}") from error

        self._jobs.run(save)

    def adopt(self, setup: Setup, then: Callable[[], object], failed: Callable[[str], object] | None = None) -> None:
        """Save a set-up, and start using its board. If it can't be saved, nothing changes."""

        def saved(_: None) -> None:
            self.simulation = DEFAULT_SIMULATION if self.unconfigured else None
            self.use_usual_board()
            then()

        self._jobs.run(partial(self.config.adopt, setup), saved, failed)
