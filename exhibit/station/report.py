"""A report on a real board: one zip, for whoever is asked to help. It holds no names, and no simulated readings."""

import platform
import re
import sys
from collections.abc import Iterator
from contextlib import closing
from importlib.metadata import distributions
from itertools import product
from pathlib import Path
from shutil import make_archive
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from exhibit import __version__
from exhibit.config import DataFolder, calibration_beside
from exhibit.files import MEGABYTE, UserError
from exhibit.tracking.calibration.calibrator import calibrate
from exhibit.tracking.calibration.levels import save_calibration
from exhibit.tracking.readings.recording import RecordingWriter, read_recording
from hardware.checks import Finding
from hardware.ports import Ports
from hardware.rig import SENSORS
from hardware.wiring import Wiring

from .diagnosis import describe, diagnose_calibration, diagnose_run
from .sensing import RecentReadings, Run

NAME = "hanoi-report"
KINDS = ("bench", "calibration", "play")
LIBRARIES = ("gpiozero", "lgpio", "pygame-ce", "pyserial")
SIZE_LIMIT = 50 * MEGABYTE  # unpacked; three runs of ten minutes take under 8 MB

# A message may quote a sheet or a person, so only these parts of the log are kept.
NAMELESS_LOG = re.compile(
    r"""^\d{4}-[\d :,-]+[A-Z]+           # a record's time and level,
        (?:\ Board:.*|.*(?=\nTraceback))?  # and its words, if they are the board's or a crash's
      | \w+\.py",\ line\ \d+,\ in\ .*      # a traceback's frame, without its folder
      | ^[\w.]*(?:[Ee]rror|Exception)\b    # an exception's type
    """,
    re.MULTILINE | re.VERBOSE,
)


def write_report(into: Path, folder: DataFolder, wiring: Wiring, runs: dict[str, Run], findings: list[Finding]) -> Path:
    """Make the zip in this folder, and return it. `runs` is keyed by KINDS."""
    libraries = sorted(f"{each.name} {each.version}" for each in distributions() if each.name in LIBRARIES)
    summary = [
        f"Exhibit {__version__}, Python {platform.python_version()}, {platform.platform()}",
        *map(describe, findings),
        f"USB serial ports: {Ports().describe()}",
        f"{wiring}",
        f"Libraries: {', '.join(libraries)}",
    ]
    logs = sorted(folder.path.glob(f"{folder.log.name}*"), reverse=True)
    log = "".join(path.read_text(encoding="utf-8", errors="replace") for path in logs)
    with TemporaryDirectory() as scratch:
        for name, lines in (("report.txt", summary), (folder.log.name, NAMELESS_LOG.findall(log))):
            Path(scratch, name).write_text(_without_folders("\n".join(lines), folder.path), encoding="utf-8")
        for kind, run in runs.items():
            _write_run(run, Path(scratch, f"{kind}-{run.sensor}.csv"))
        return Path(make_archive(str(into / NAME), "zip", scratch))


def recordings_in(report: Path) -> Iterator[tuple[str, str, Path]]:
    """Each recording's kind, sensor and unpacked file, which has any calibration beside it."""
    with TemporaryDirectory() as scratch:
        try:
            with ZipFile(report) as archive:
                if sum(member.file_size for member in archive.infolist()) > SIZE_LIMIT:
                    raise UserError(f"{report}: too big to be a report. Unzip it, and replay one recording.")
                archive.extractall(scratch)
        except (OSError, BadZipFile, ZlibError, RuntimeError) as error:
            raise UserError(f"{report}: can't be opened as a zip ({error}). Save the report again.") from error
        found = [
            (kind, sensor, path)
            for kind, sensor in product(KINDS, SENSORS)
            for path in Path(scratch).rglob(f"{kind}-{sensor}.csv")
        ]
        if not found:
            raise UserError(f"{report}: there are no readings in it. If it is a report, its report.txt says why.")
        yield from found


def diagnose_recording(kind: str, sensor: str, recording: Path) -> list[Finding]:
    """What the bench or the calibration makes of its recording."""
    readings = RecentReadings(read_recording(recording))
    if kind == "bench":
        return diagnose_run(Run(sensor, readings))
    try:
        return [diagnose_calibration(calibrate(sensor, readings.since()))]
    except UserError as error:
        return [diagnose_calibration(str(error))]


def _without_folders(text: str, data: Path) -> str:
    """A folder is often named after its owner."""
    for folder in (data.resolve(), data, Path(sys.prefix), Path.home()):
        if folder.name:
            text = text.replace(str(folder), "…")
    return text


def _write_run(run: Run, recording: Path) -> None:
    if first := next(run.readings.since(), None):
        with closing(RecordingWriter(recording)) as writer:
            for t, values in run.readings.since(first[0]):  # as a list, they would take 12 MB that never came back
                writer.write(t - first[0], values)
    if run.calibration:
        save_calibration(run.calibration, calibration_beside(recording))
    # Plain text that is not the bridge's comes from some other device, and could say anything.
    if lines := [line for line in run.raw.splitlines(keepends=True) if b"HANOI" in line or not line.isascii()]:
        recording.with_suffix(".raw.txt").write_bytes(b"".join(lines))
