"""A USB stick, found with lsblk and mounted with udisksctl, so that no desktop is needed."""

import io
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from exhibit.files import UserError, write_text
from exhibit.investigation.printing.pages import write_poster, write_report
from exhibit.logbook.export import export
from exhibit.logbook.store import Logbook

WAIT_SECONDS = 60
FILESYSTEMS = {"vfat", "exfat", "ntfs", "ext2", "ext3", "ext4"}
STICKS_MOUNT_UNDER = ("/media/", "/run/media/", "/mnt")  # a disk in use anywhere else is part of the system
SAFE_TO_PULL_OUT = "It is safe to pull the stick out."


class Stick(NamedTuple):
    device: str
    folder: Path | None  # None until it is mounted


def find_stick() -> Stick:
    """The largest usable partition of the one USB disk that the system isn't running from."""
    disks = [disk for disk in _disks() if disk["tran"] == "usb" and disk["size"] and not _is_system(disk)]
    if not disks:
        raise UserError("No USB stick found. Plug one in, count to five, and try again.")
    if len(disks) > 1:
        raise UserError("There is more than one USB stick or disk. Leave just one plugged in.")
    usable = [part for part in _parts(disks[0]) if part["fstype"] in FILESYSTEMS]
    if not usable:
        raise UserError("This stick can't be read. Use one formatted as FAT32 or exFAT.")
    part = max(usable, key=lambda part: part["size"])
    return Stick(part["path"], next((Path(folder) for folder in part["mountpoints"] if folder), None))


@contextmanager
def stick_folder() -> Iterator[Path]:
    """The stick's top folder. If the block ends without an error, the stick is safe to pull out."""
    stick = find_stick()
    if stick.folder is None:
        problem = _udisks("mount", stick.device)
        stick = find_stick()  # a desktop may have mounted it first, which is as good
        if stick.folder is None:
            cure = "Run the installer again" if "NotAuthorized" in problem else "Plug it in again, or try another"
            raise UserError(f"The stick could not be opened. {cure}.")
    try:
        yield stick.folder
    finally:
        os.sync()
        problem = _udisks("unmount", stick.device)
    if problem:
        raise UserError("Don't pull the stick out yet: it is still in use. Close any window showing it, and try again.")


def copy_to_stick(logbook: Logbook, sensor: str, lids: int | None = None) -> str:
    """Write both CSVs, the report and the poster to a new folder. It takes seconds, so screens call it from a job."""
    # Opened afresh, so that the screens' own reading never waits behind this.
    with stick_folder() as top, closing(Logbook(logbook.database.path)) as own:
        try:
            folder = next(folder for number in count(1) if not (folder := top / f"hanoi-{number}").exists())
            folder.mkdir()
        except OSError as error:
            raise UserError(
                f"The stick can't be written ({error.strerror}). Make room on it, or try another."
            ) from error
        for name, moves in (("attempts.csv", False), ("moves.csv", True)):
            export(own, text := io.StringIO(newline=""), moves)
            write_text(folder / name, text.getvalue())
        write_report(own, folder / "report.html")
        write_poster(own, folder / "poster.html", sensor, lids)
    return f"Copied to the folder {folder.name}. {SAFE_TO_PULL_OUT}"


def sheets_on_stick(endings: tuple[str, ...]) -> list[Path]:
    """The files with these endings, at the top or one folder down, newest first. Paths start from the stick's top."""
    with stick_folder() as top:
        try:
            paths = [path.relative_to(top) for path in (*top.glob("*"), *top.glob("*/*"))]
            sheets = [path for path in paths if path.suffix.lower() in endings and (top / path).is_file()]
            # Computers leave hidden files beside a sheet, and in the bin.
            sheets = [path for path in sheets if not any(part.startswith((".", "~", "$")) for part in path.parts)]
            return sorted(sheets, key=lambda path: (-(top / path).stat().st_mtime, path))
        except OSError as error:
            raise UserError(f"The stick can't be read ({error.strerror}). Plug it in again, or try another.") from error


def _disks() -> list[dict[str, Any]]:
    listing = _run("lsblk", "--json", "--tree", "--bytes", "--output", "PATH,TRAN,FSTYPE,SIZE,MOUNTPOINTS")
    with suppress(ValueError):
        return list(json.loads(listing.stdout)["blockdevices"])
    raise UserError("The disks could not be listed. Use the “hanoi” commands in a terminal.")


def _parts(device: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield device
    for child in device.get("children", ()):
        yield from _parts(child)


def _is_system(disk: dict[str, Any]) -> bool:
    folders = [folder for part in _parts(disk) for folder in part["mountpoints"] if folder]
    # With the read-only overlay, Pi OS keeps its real root at /media/root-ro.
    return any(not folder.startswith(STICKS_MOUNT_UNDER) or folder == "/media/root-ro" for folder in folders)


def _udisks(verb: str, device: str) -> str:
    """What went wrong, or nothing."""
    done = _run("udisksctl", verb, "--block-device", device, "--no-user-interaction")
    return (done.stderr or "failed") if done.returncode else ""


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=WAIT_SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise UserError("The stick isn't answering. Wait until its light stops, then try another.") from error
    except OSError as error:
        raise UserError(
            f"{command[0]} is missing. On a Pi, run the installer. Elsewhere, use the “hanoi” commands in a terminal."
        ) from error
