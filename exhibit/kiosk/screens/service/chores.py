"""The service screen's slow jobs. Each runs in the background, and returns what to tell the user."""

import subprocess
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from shutil import copyfile, copytree

from exhibit.config import DataFolder, calibration_beside
from exhibit.files import UserError, read_text, write_text
from exhibit.places.stick import stick_folder
from exhibit.tracking.calibration.levels import Calibration, save_calibration
from exhibit.tracking.readings.recording import RecordingWriter
from exhibit.viva.teacher import parse_questions
from hardware.sensor import Reading


def save_readings(folder: DataFolder, readings: Iterator[Reading], calibration: Calibration | None) -> str:
    """With the log, and the calibration that `hanoi replay` needs. A board that gives no readings still has a log."""
    first, logs = next(readings, None), sorted(folder.path.glob(f"{folder.log.name}*"))
    if first is None and not logs:
        raise UserError("There are no readings to save. See Diagnosis for why.")
    saved = _new_folder(folder.path / "recordings")
    if first:
        with closing(RecordingWriter(saved / "readings.csv")) as writer:
            for t, values in chain([first], readings):
                writer.write(t - first[0], values)
        if calibration:
            save_calibration(calibration, calibration_beside(saved / "readings.csv"))
    try:
        for log in logs:
            copyfile(log, saved / log.name)
    except OSError as error:
        raise UserError(f"The log can't be copied ({error.strerror}). Free some space.") from error
    try:
        with stick_folder() as stick:
            copytree(saved, _new_folder(stick), dirs_exist_ok=True, copy_function=copyfile)
    except UserError as error:
        return f"Saved in {saved}. {error}"
    except OSError:
        return f"Saved in {saved}, but the stick can't be written. Make room on it, or try another."
    return "Saved, and copied to the USB stick. It is safe to pull out."


def load_questions(folder: DataFolder) -> str:
    """Take a teacher's file from the top of a USB stick. One with mistakes leaves the old one in place."""
    with stick_folder() as stick:
        source = next((path for path in stick.iterdir() if path.name.lower() == folder.questions.name), None)
        if source is None:
            raise UserError(f"There is no {folder.questions.name} at the top of the stick. It is safe to pull out.")
        text = read_text(source)
    questions, mistakes = parse_questions(text, source.name)
    if mistakes:
        raise UserError(f"{mistakes[0]} Nothing was loaded.")
    if folder.questions.exists():
        write_text(folder.questions.with_suffix(".old.txt"), read_text(folder.questions))
    write_text(folder.questions, text)
    return f"Loaded {len(questions)} question{'' if len(questions) == 1 else 's'}. The stick is safe to pull out."


def power_off() -> str:
    try:
        subprocess.run(["systemctl", "poweroff", "--no-ask-password"], check=True, capture_output=True, timeout=20)
    except (OSError, subprocess.SubprocessError) as error:
        raise UserError(
            "The computer would not shut down. Once every result is saved, switch off at the wall."
        ) from error
    return "Shutting down. Switch off at the wall when the Pi's green light stops flashing."


def _new_folder(parent: Path) -> Path:
    """Numbered, as the date can't be trusted."""
    path = next(path for number in count(1) if not (path := parent / f"hanoi-readings-{number}").exists())
    try:
        path.mkdir(parents=True)
    except OSError as error:
        raise UserError(f"{path}: can't be made ({error.strerror}). Free some space.") from error
    return path
