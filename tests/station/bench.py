"""A station with no screen, on a virtual clock. It takes a simulated board for a real one, behind the real drivers."""

from exhibit.config import Config, DataFolder, Settings, Setup
from exhibit.files import UserError
from exhibit.logbook.store import Logbook
from exhibit.station.saver import Saver
from exhibit.station.station import Station
from tests.visitor import Inline, Visitor, calibration_of
from tools.simulation import SimulatedBoard


def refuse(*_):
    raise UserError("The disk is full.")


class Bench(Visitor):
    settle_seconds = 0.3

    def __init__(self, path, sensor="reed", lids=3, peg=0, fault=None, recorder=None, real=None, **settings):
        self.now, self.cues, self.snapshots = 1000.0, [], 0
        self.config = Config(DataFolder(path))
        self.config.setup = Setup(Settings(sensor=sensor, **settings), calibration_of(sensor))
        self.real = real or SimulatedBoard(sensor, self.config.settings.wiring, lids, peg=peg)
        self.real.set_fault(fault)
        self.logbook = Logbook(self.config.folder.logbook)
        saver = Saver(self.logbook, Inline())
        self.station = Station(saver, lambda *_: self.real.open_rig(), recorder, config=self.config)
        self.station.connect(self.config.setup)
        self.wait(3)

    @property
    def tones(self):
        return [tone for _, _, tone in self.cues if tone]

    def step(self):
        self.now += self.step_seconds
        self.real.advance(self.now)
        self.snapshots += self.station.step(self.now)
        if self.cues[-1:] != [cue := self.real.outputs()]:
            self.cues.append(cue)

    def close(self):
        self.station.close()
        self.logbook.close()
