"""One small model for each kind of sensor."""

from .fsr import Fsr
from .loadcell import LoadCell
from .model import Model
from .reed import Reed

MODELS: dict[str, type[Model]] = {"loadcell": LoadCell, "fsr": Fsr, "reed": Reed}
