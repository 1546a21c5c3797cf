"""The data folder, and the settings file in it. Each setting's default and help stand beside its name."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from exhibit.files import UserError, read_text, write_text
from exhibit.game.referee import Timing
from exhibit.tracking.calibration.levels import Calibration, load_calibration, save_calibration
from hardware.rig import SENSORS
from hardware.wiring import Wiring, conflict

VERSION = 1
NO_SENSOR = "none"
STOPWATCH = "stopwatch"  # the free build: real lids, timed by hand
CODE_DIGITS = 4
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
CAPITAL_TRUTH = re.compile(r"^([ \t]*\w+[ \t]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
SLIPS = {
    r"^```": "Delete the lines that start with ```.",
    r"[“”‘’]": 'Use straight "quotes", not curly ones.',
    r"=\s*(yes|no|on|off)$": "Write true or false, with no quotes.",
    r"^code\s*=": 'Write the code in quotes, such as code = "0427".',
    r"=\s*0\d": "Write numbers with no 0 in front.",
    r"=\s*\d+,\d+$": "Write a decimal with a point, and a list in [brackets].",
    r"=\s*[\d.]+\s*[a-z°]+$": "Write only the number, with no unit.",
}
T = TypeVar("T")


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, description="of this file's format; leave it as it is")] = VERSION
    sensor: Annotated[
        str, Meta(description=f'{", ".join(SENSORS)}, "stopwatch" to time by hand, or "none" for the simulated board')
    ] = NO_SENSOR
    mute: Annotated[bool, Meta(description="true silences the buzzer and the speaker")] = False
    coach: Annotated[bool, Meta(description="false hides tips, hints and remarks from everyone")] = True
    language: Annotated[str, Meta(description='what each visitor starts in, such as "en" or "hi"')] = "en"
    rotate: Annotated[
        Literal["auto", 0, 90, 180, 270], Meta(description='degrees to turn a full screen clockwise, or "auto"')
    ] = "auto"
    code: Annotated[str, Meta(description='four digits that guard Service and the logbook, or "" for none')] = ""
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
    def previous_calibration(self) -> Path:
        return self.path / "previous-calibration.toml"

    @property
    def log(self) -> Path:
        """The program's own messages. Older ones roll over into hanoi.log.1."""
        return self.path / "hanoi.log"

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
            if self.last_good.calibration.exists() and _is_blank(self.settings):
                raise UserError(f"{self.settings}: missing or empty. Go back to the last good set-up, or set up again.")
            if settings.sensor not in SENSORS:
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
        """Make this the folder's whole set-up."""
        if setup.calibration:
            self.replace_calibration(setup.calibration)
        if _read_or_set_aside(self.settings, load_settings) != setup.settings or not self.settings.exists():
            save_settings(setup.settings, self.settings)

    def replace_calibration(self, calibration: Calibration) -> None:
        """The one that it replaces is kept, as the way back."""
        previous = _read_or_set_aside(self.calibration, load_calibration)
        if previous and previous != calibration:
            save_calibration(previous, self.previous_calibration)
        save_calibration(calibration, self.calibration)

    def remember(self, setup: Setup) -> None:
        """Keep a copy of a set-up that works, to offer if the files go bad."""
        stored = self.last_good.restorable()
        loses_a_board = stored and stored.calibration and setup.settings.sensor == NO_SENSOR
        if not setup.problem and not loses_a_board and stored != setup:
            with suppress(UserError):  # a full disk has its own warning
                self.last_good.save(setup)

    def restorable(self) -> Setup | None:
        setup = self.load()
        return setup if self.settings.exists() and not setup.problem else None


class Config:
    """The one owner of the set-up in force. Any thread may read it, and none keeps a copy.

    The files are read at start-up. People may edit them meanwhile, so saving changes only the lines that it must.
    """

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.setup = folder.load()

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    def change(self, **changes: object) -> None:
        """Put some settings in force at once. `save` them too, or they last only until the exhibit stops."""
        self.setup = self.setup._replace(settings=replace(self.settings, **changes))

    def save(self, **changes: object) -> None:
        """Write these settings and no others. A file that needs mending is left alone, with a UserError."""
        path = self.folder.settings
        if _is_blank(path) and self.setup.problem:  # the defaults would hide the loss of a board
            raise UserError(self.setup.problem)
        save_settings(replace(self.settings if _is_blank(path) else load_settings(path), **changes), path)

    def adopt(self, setup: Setup) -> None:
        """Save another board and then, only if that worked, put what was saved in force."""
        folder = self.folder
        edited = None if _is_blank(folder.settings) else _read_or_set_aside(folder.settings, load_settings)
        folder.save(Setup(replace(edited or setup.settings, sensor=setup.settings.sensor), setup.calibration))
        self.setup = folder.load()
        # A recalibration may be a mistake, so it is not yet known to be good.
        if folder.last_good.load().settings.sensor != setup.settings.sensor:
            folder.remember(self.setup)

    def write_first_files(self) -> None:
        """After start-up: a settings file for people to edit, and the copy to fall back on."""
        if not self.folder.settings.exists():
            with suppress(UserError):  # a read-only disk, or a lost board, has its own warning
                self.save()
        self.folder.remember(self.setup)


def calibration_beside(recording: Path) -> Path:
    """Where a recording keeps the calibration that it was made with."""
    return recording.with_name(f"{recording.stem}.board.toml")


def load_settings(path: Path) -> Settings:
    """The defaults, if there is no file."""
    if not path.exists():
        return Settings()
    text = _settings_text(path)
    try:
        table = _tidied(tomllib.loads(text))
        if isinstance(version := table.get("version"), int) and version > VERSION:
            raise UserError(f"{path}: version {version} is from a newer release. Upgrade the exhibit.")
        settings = msgspec.convert(table, Settings, strict=False)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: {error}. {_how_to_write(text, str(error))}") from error
    except RecursionError as error:
        raise UserError(f"{path}: far too many brackets or dots inside each other. Delete that line.") from error
    except msgspec.ValidationError as error:
        what, _, place = str(error).partition(" - at `$.")
        for jargon, plain in PLAIN_WORDS.items():
            what = what.replace(jargon, plain)
        where = f"at `{place}: " if place else ""
        raise UserError(f"{path}: {where}{what}. Correct it, or delete that line to get the default.") from error
    except ValueError as error:
        raise UserError(f"{path}: a number is far too long. Correct it, or delete that line.") from error
    if settings.sensor not in (kinds := (*SENSORS, STOPWATCH, NO_SENSOR)):
        raise UserError(f"{path}: at `sensor`: {settings.sensor!r} is unknown. Write one of {', '.join(kinds)}.")
    if settings.code and not re.fullmatch("[0-9]" * CODE_DIGITS, settings.code):
        raise UserError(f'{path}: at `code`: write four digits in quotes, such as "0427", or "" for no code.')
    if settings.sensor in SENSORS and (clash := conflict(settings.wiring, settings.sensor)):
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

    document = tomlkit.parse(_settings_text(path) if path.exists() else "")
    fill(document, settings, type_info(Settings))
    write_text(path, tomlkit.dumps(document))


def _settings_text(path: Path) -> str:
    """What TOML refuses but people mean: Python's `True`, a web page's no-break spaces, an old Mac's line ends."""
    text = re.sub("\r(?!\n)", "\n", read_text(path)).replace("\N{NO-BREAK SPACE}", " ")
    return CAPITAL_TRUTH.sub(lambda line: line[1] + line[2].lower(), text)


def _how_to_write(text: str, complaint: str) -> str:
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    for mistake, advice in SLIPS.items():
        if re.search(mistake, line.partition("#")[0].strip(), re.IGNORECASE):
            return advice
    if "overwrite" in complaint or "twice" in complaint:
        return "That name is in the file twice. Delete one."
    return 'Write each line as name = value, with words in "quotes" and lists in [brackets].'


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    """Capitals don't matter, nor whether a code or an angle is in quotes."""

    def tidy(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return _tidied(value)
        if key == "code" and isinstance(value, int):
            return str(value)
        if key == "rotate" and value in ("0", "90", "180", "270"):
            return int(value)
        is_word = isinstance(value, str) and (key != "serial_port" or value.lower() == "auto")
        return value.lower() if is_word else value

    return {key.lower(): tidy(key.lower(), value) for key, value in table.items()}


def _is_blank(path: Path) -> bool:
    return not (path.exists() and path.stat().st_size)


def _read_or_set_aside(path: Path, load: Callable[[Path], T]) -> T | None:
    """Before a file is replaced. One that can't be read is kept, under another name."""
    try:
        return load(path)
    except UserError:
        with suppress(OSError):  # nothing there, or a read-only disk, which the write that follows reports
            names = (path.with_name(f"{path.name}.bad-{number}") for number in count(1))
            path.rename(next(name for name in names if not name.exists()))
        return None
