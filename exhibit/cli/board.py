"""`hanoi calibrate`, `hanoi check` and `hanoi --hush`."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from exhibit.config import DataFolder, load_settings
from exhibit.files import UserError
from exhibit.station.board import Board
from exhibit.station.diagnosis import describe, diagnose_computer, diagnose_run
from exhibit.station.sensing import RecentReadings, Run
from exhibit.tracking.calibration.calibrator import calibrate
from exhibit.tracking.calibration.levels import save_calibration
from exhibit.tracking.history import MAX_LIDS
from exhibit.tracking.readings.recording import read_recording
from hardware.checks import check_display
from hardware.rig import SENSORS, open_rig
from hardware.sensor import HardwareError, Reading

LISTEN_SECONDS = 15.0  # long enough for an Arduino to restart, and for its clock to be timed


def calibrate_from(
    folder: DataFolder, sensor: str | None, recording: Path, board: Path | None, lids: int | None = None
) -> None:
    configured = load_settings(folder.settings).sensor
    if (sensor := sensor or configured) not in SENSORS:
        raise UserError(f"No sensor is set. Add --sensor with one of {', '.join(SENSORS)}.")
    if board and board.resolve() == recording.resolve():
        raise UserError(f"{board}: that is the recording. Give --board another name, such as board.toml.")
    try:
        verdict = calibrate(sensor, read_recording(recording), lids)
    except UserError as error:
        raise UserError(str(error) if str(recording) in str(error) else f"{recording}: {error}") from error
    seen = verdict.calibration.lids
    if verdict.missed_after:
        raise UserError(
            f"{recording}: {seen} lids were sensed, but on every peg there was a long wait after {verdict.missed_after}"
            f" of them, as if the next was missed. If the board has {seen} lids, add --lids {seen}. "
            f"If it has more: {verdict.calibration.model().unseen_lid_cure}"
        )
    if board:
        save_calibration(verdict.calibration, board)
    else:
        folder.replace_calibration(verdict.calibration)
    print(f"Calibrated. Saved as {board or folder.calibration}.", *verdict.advice, sep="\n")
    if lids is None and seen < MAX_LIDS:
        print(f"The board has {seen} lids. If it has more, one was missed: give the number with --lids to learn why.")
    if board is None and sensor != configured:
        print(f'To play on this board, write sensor = "{sensor}" in {folder.settings}.')


def check(folder: DataFolder, sensor: str | None) -> bool:
    setup = folder.load()
    sensor = sensor or setup.settings.sensor
    findings = [*diagnose_computer(folder, setup, sensor if sensor in SENSORS else None), check_display()]
    if sensor in SENSORS:
        print(f"Listening to the sensors for {LISTEN_SECONDS:.0f} seconds. Hands off!", flush=True)
        with closing(Board(partial(open_rig, sensor, setup.settings.wiring))) as board:
            readings = RecentReadings(_listen(board))
            findings += diagnose_run(Run(sensor, readings, setup.calibration, board.problem, board.mistimed))
    print(*map(describe, findings), sep="\n")
    return all(finding.ok for finding in findings)


def hush(folder: DataFolder) -> None:
    """Switch off a Pi's LEDs and buzzer, by opening and closing the rig that needs no other pins."""
    settings = (folder.restorable() or folder.last_good.load()).settings
    with suppress(HardwareError):
        open_rig("loadcell", settings.wiring).close()


def _listen(board: Board) -> Iterator[Reading]:
    end = time.monotonic() + LISTEN_SECONDS
    while (now := time.monotonic()) < end:
        yield from board.poll(now)
        time.sleep(board.period)
