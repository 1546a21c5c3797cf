"""A board's physics and its chips, for the real drivers to run on."""

from hardware.simulated.board import SimulatedBoard
from hardware.simulated.faults import Fault

__all__ = ["Fault", "SimulatedBoard"]
