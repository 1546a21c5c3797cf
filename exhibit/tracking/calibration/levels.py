"""What one board's pegs read as each of its lids goes on, and the file that keeps it."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from exhibit.files import UserError, read_text, write_text
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.history import MAX_LIDS, MIN_LIDS
from exhibit.tracking.sensors import MODELS
from exhibit.tracking.sensors.model import SensorModel

VERSION = 1
CURE = "Calibrate again to replace it."

Level = Annotated[float, Meta(ge=-(2**24), le=2**24)]
PegLevels = Annotated[tuple[Level, ...], Meta(min_length=MIN_LIDS + 1, max_length=MAX_LIDS + 1)]
Noise = Annotated[float, Meta(ge=0, le=2**24)]


class Calibration(Struct, frozen=True, forbid_unknown_fields=True):
    sensor: str
    levels: tuple[PegLevels, PegLevels, PegLevels]
    """For each peg, the raw reading when empty and then as each lid goes on, largest first."""

    noise: tuple[Noise, Noise, Noise]
    """The standard deviation of each peg's raw readings at rest."""

    @property
    def lids(self) -> int:
        """How many lids this board has."""
        return len(self.levels[0]) - 1

    def model(self) -> SensorModel:
        return MODELS[self.sensor](self.levels, self.noise)


def load_calibration(path: Path) -> Calibration:
    if not path.exists():
        raise UserError(f"{path}: there is no calibration here. Make one with `hanoi calibrate`, or check the name.")
    try:
        fields = tomllib.loads(read_text(path))
        version = fields.pop("version", None)
        if isinstance(version, int) and version > VERSION:
            raise UserError(f"{path}: version {version} is from a newer program. Upgrade, or calibrate again.")
        if version != VERSION:
            raise UserError(f"{path}: the line `version = {VERSION}` is missing or damaged. {CURE}")
        calibration = msgspec.convert(fields, Calibration)
        if calibration.sensor not in MODELS:
            raise UserError(f"{path}: `sensor` must be one of {', '.join(MODELS)}. {CURE}")
        if len(set(map(len, calibration.levels))) > 1:
            raise UserError(f"{path}: damaged: `levels` must have as many readings for each peg. {CURE}")
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: damaged: {' '.join(str(error).replace('$.', '').split())}. {CURE}") from error
    try:
        calibration.model().accept()
    except UserError as error:
        raise UserError(f"{path}: `levels` won't track. {error} {CURE}") from error
    return calibration


def save_calibration(calibration: Calibration, path: Path) -> None:
    levels = [f"    {list(levels)},  # peg {name}" for name, levels in zip(PEG_NAMES, calibration.levels, strict=False)]
    lines = [
        f"version = {VERSION}",
        f'sensor = "{calibration.sensor}"',
        "# Raw readings: empty, then as each lid goes on, largest first.",
        "levels = [",
        *levels,
        "]",
        f"noise = {list(calibration.noise)}",
    ]
    write_text(path, "\n".join(lines) + "\n")
