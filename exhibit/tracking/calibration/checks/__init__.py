"""What can be wrong with each kind of sensor, and the cure."""

from .base import Checks
from .fsr import FsrChecks
from .loadcell import LoadCellChecks
from .reed import ReedChecks

CHECKS: dict[str, type[Checks]] = {"loadcell": LoadCellChecks, "fsr": FsrChecks, "reed": ReedChecks}
