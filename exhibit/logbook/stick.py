"""A USB stick, found with lsblk and mounted with udisksctl, so that no desktop is needed."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from exhibit.files import UserError

from . import commands
from .store import Logbook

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


def copy_to_stick(logbook: Logbook) -> str:
    """Write both CSVs and the report to a new folder. It takes seconds, so call it away from the drawing thread."""
    # Opened afresh, so that the screens' own reading never waits behind this.
    with stick_folder() as top, closing(Logbook(logbook.database.path)) as own:
        try:
            folder = next(folder for number in count(1) if not (folder := top / f"hanoi-{number}").exists())
            folder.mkdir()
            for name, moves in (("attempts.csv", False), ("moves.csv", True)):
                with (folder / name).open("w", encoding="utf-8", newline="") as out:
                    commands.export(own, out, moves)
                    out.flush()
                    os.fsync(out.fileno())  # a failing stick may complain only now
        except OSError as error:
            raise UserError(
                f"The stick can't be written ({error.strerror}). Make room on it, or try another."
            ) from error
        commands.write_report(own, folder / "report.html")
    return f"Copied to the folder {folder.name}. {SAFE_TO_PULL_OUT}"


def _disks() -> list[dict[str, Any]]:
    listing = _run("lsblk", "--json", "--tree", "--bytes", "--output", "PATH,TRAN,FSTYPE,SIZE,MOUNTPOINTS")
    with suppress(ValueError):
        return list(json.loads(listing.stdout)["blockdevices"])
    raise UserError("The disks could not be listed. Use “hanoi log export” and “hanoi report” in a terminal.")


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
            f"{command[0]} is missing. On a Pi, run the installer. Elsewhere, use “hanoi log export”."
        ) from error
