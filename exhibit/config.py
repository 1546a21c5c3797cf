"""The data folder, and the settings file in it. Each setting's default and help stand beside its name."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct

from exhibit.files import UserError, read_text, write_text
from exhibit.game.referee import Timing
from exhibit.tracking.calibration import Calibration, load_calibration, save_calibration
from hardware.rig import SENSORS
from hardware.wiring import Wiring, conflict

VERSION = 1
NO_SENSOR = "none"
PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "a word",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a [section]",
    ">=": "of at least",
    "<=": "of at most",
    "Object contains unknown field": "There is no setting called",
    "Invalid enum value": "It can't be",
}


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, description="of this file's format; leave it as it is")] = VERSION
    sensor: Annotated[str, Meta(description=f'{", ".join(SENSORS)}, or "none" for the simulated board')] = NO_SENSOR
    mute: Annotated[bool, Meta(description="true silences the buzzer and the speaker")] = False
    coach: Annotated[bool, Meta(description="false hides tips, hints and remarks from everyone")] = True
    timing: Timing = Timing()
    wiring: Wiring = Wiring()


class Setup(NamedTuple):
    """What the data folder says about the board. With a `problem`, the board must not be played."""

    settings: Settings = Settings()
    calibration: Calibration | None = None
    problem: str | None = None


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def settings(self) -> Path:
        return self.path / "settings.toml"

    @property
    def calibration(self) -> Path:
        return self.path / "calibration.toml"

    @property
    def logbook(self) -> Path:
        return self.path / "logbook.sqlite"

    @property
    def questions(self) -> Path:
        return self.path / "questions.txt"

    @property
    def last_good(self) -> "DataFolder":
        return DataFolder(self.path / "last-good")

    def load(self) -> Setup:
        settings = Settings()
        try:
            settings = load_settings(self.settings)
            if self.last_good.calibration.exists() and not (self.settings.exists() and self.settings.stat().st_size):
                raise UserError(f"{self.settings}: missing or empty. Go back to the last good set-up, or set up again.")
            if settings.sensor == NO_SENSOR:
                return Setup(settings)
            calibration = load_calibration(self.calibration)
            if calibration.sensor != settings.sensor:
                raise UserError(
                    f"{self.calibration}: made for {calibration.sensor}, but the settings say {settings.sensor}. "
                    "Calibrate again, or correct `sensor` in the settings."
                )
        except UserError as error:
            return Setup(settings, problem=str(error))
        return Setup(settings, calibration)

    def save(self, setup: Setup) -> None:
        """Make this the folder's set-up. A file that could not be read is kept, under another name."""
        for path, load in ((self.settings, load_settings), (self.calibration, load_calibration)):
            try:
                load(path)
            except UserError:
                _set_aside(path)
        if setup.calibration:
            save_calibration(setup.calibration, self.calibration)
        save_settings(setup.settings, self.settings)

    def remember(self, setup: Setup) -> None:
        """Keep a copy of a set-up that works, to offer if the files go bad."""
        stored = self.last_good.restorable()
        loses_a_board = stored and stored.calibration and not setup.calibration
        if not setup.problem and not loses_a_board and stored != setup:
            with suppress(UserError):  # a full disk has its own warning
                self.last_good.save(setup)

    def restorable(self) -> Setup | None:
        setup = self.load()
        return setup if self.settings.exists() and not setup.problem else None


def calibration_beside(recording: Path) -> Path:
    """Where a recording keeps the calibration that it was made with."""
    return recording.with_name(f"{recording.stem}.board.toml")


def load_settings(path: Path) -> Settings:
    """The defaults, if there is no file."""
    if not path.exists():
        return Settings()
    try:
        table = _in_lower_case(tomllib.loads(read_text(path)))
        if isinstance(version := table.get("version"), int) and version > VERSION:
            raise UserError(f"{path}: version {version} is from a newer release. Upgrade the exhibit.")
        settings = msgspec.convert(table, Settings, strict=False)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f'{path}: {error}. Write each line as name = value, with words in "quotes".') from error
    except msgspec.ValidationError as error:
        what, _, place = str(error).partition(" - at `$.")
        for jargon, plain in PLAIN_WORDS.items():
            what = what.replace(jargon, plain)
        where = f"at `{place}: " if place else ""
        raise UserError(f"{path}: {where}{what}. Correct it, or delete that line to get the default.") from error
    if settings.sensor not in (*SENSORS, NO_SENSOR):
        raise UserError(f"{path}: at `sensor`: {settings.sensor!r} is unknown. Write {', '.join(SENSORS)} or none.")
    if settings.sensor != NO_SENSOR and (clash := conflict(settings.wiring, settings.sensor)):
        raise UserError(f"{path}: {clash}")
    return settings


def save_settings(settings: Settings, path: Path) -> None:
    """Write every setting with its help. In an existing file, change only what differs and keep its comments."""
    import tomlkit
    from msgspec.inspect import type_info

    def fill(table: Any, values: Struct, kind: Any) -> None:
        spelt = {key.lower(): key for key in table}
        for field in kind.fields:
            key, value = spelt.get(field.name, field.name), getattr(values, field.name)
            if isinstance(value, Struct):
                fill(table.setdefault(key, tomlkit.table()), value, field.type)
            elif key not in table or table[key] != (list(value) if isinstance(value, tuple) else value):
                table[key] = tomlkit.item(value).comment(field.type.extra_json_schema["description"])

    document = tomlkit.parse(read_text(path) if path.exists() else "")
    fill(document, settings, type_info(Settings))
    write_text(path, tomlkit.dumps(document))


def _in_lower_case(table: dict[str, Any]) -> dict[str, Any]:
    def lower(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return _in_lower_case(value)
        is_word = isinstance(value, str) and (key != "serial_port" or value.lower() == "auto")
        return value.lower() if is_word else value

    return {key.lower(): lower(key.lower(), value) for key, value in table.items()}


def _set_aside(path: Path) -> None:
    with suppress(OSError):  # nothing there, or a read-only disk, which the write that follows reports
        copies = len(list(path.parent.glob(f"{path.name}.bad-*")))
        path.rename(path.with_name(f"{path.name}.bad-{copies + 1}"))
