"""A station with no screen, on a virtual clock. It takes a simulated board for a real one, behind the real drivers."""

from functools import cache

from exhibit.config import Config, DataFolder, Settings, Setup
from exhibit.files import UserError
from exhibit.logbook.store import Logbook
from exhibit.puzzle import PEG_NAMES, solve
from exhibit.station.saver import Saver
from exhibit.station.station import Station
from exhibit.tracking.calibration.calibrator import calibrate
from hardware.simulated import SimulatedBoard
from tests.rehearsal import Inline


@cache
def calibration_of(sensor):
    return calibrate(sensor, SimulatedBoard(sensor).calibration_readings()).calibration


def refuse(*_):
    raise UserError("The disk is full.")


class Bench:
    def __init__(self, path, sensor="reed", lids=3, peg=0, fault=None, recorder=None, **settings):
        self.now, self.cues, self.snapshots = 1000.0, [], 0
        self.config = Config(DataFolder(path))
        self.config.setup = Setup(Settings(sensor=sensor, **settings), calibration_of(sensor))
        self.real = SimulatedBoard(sensor, self.config.settings.wiring, lids, peg=peg)
        self.real.set_fault(fault)
        self.logbook = Logbook(self.config.folder.logbook)
        saver = Saver(self.logbook, Inline())
        self.station = Station(saver, lambda *_: self.real.open_rig(), recorder, config=self.config)
        self.station.connect(self.config.setup)
        self.wait(3)

    @property
    def snapshot(self):
        return self.station.snapshot

    @property
    def view(self):
        return self.snapshot.view

    @property
    def board(self):
        return self.station.board.simulated or self.real

    @property
    def tones(self):
        return [tone for _, _, tone in self.cues if tone]

    @property
    def attempts(self):
        """Oldest first, with their moves."""
        return [self.logbook.entry(entry.id).attempt for entry in reversed(self.logbook.recent(1000))]

    def step(self):
        self.now += self.station.board.period
        self.real.advance(self.now)
        self.snapshots += self.station.step(self.now)
        if self.cues[-1:] != [cue := self.real.outputs()]:
            self.cues.append(cue)

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.step()

    def skip(self, seconds):
        """Jump the clock, for long waits with nothing moving."""
        self.now += seconds
        self.wait(1)

    def settle(self):
        self.step()
        while self.board.busy:
            self.step()
        self.wait(0.3)

    def move(self, *moves):
        """Such as move("AC", "AB"). A single letter only lifts or places."""
        for peg in "".join(moves):
            self.board.tap(PEG_NAMES.index(peg))
        self.settle()

    def play(self, moves):
        self.move(*(PEG_NAMES[move.source] + PEG_NAMES[move.target] for move in moves))

    def solve(self):
        self.play(solve(self.view.lids, self.view.start_peg, self.view.goal_peg))

    def close(self):
        self.station.close()
        self.logbook.close()
