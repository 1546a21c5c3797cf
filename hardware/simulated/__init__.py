"""A board's physics and its chips, for the real drivers to run on."""

from hardware.simulated.board import SimulatedBoard
from hardware.simulated.drift import Drift
from hardware.simulated.faults import Fault
from hardware.simulated.hands import Grip, Pace

__all__ = ["Drift", "Fault", "Grip", "Pace", "SimulatedBoard"]
