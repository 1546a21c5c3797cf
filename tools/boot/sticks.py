"""USB sticks, as a shop sells them and as a Mac formats them."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from tools.debian import run

from .image import CACHE

SHEET = "Name,Lids,Moves,Seconds\nZoë,3,9,21.5\nArjun,4,17,48\n"


class Partition(NamedTuple):
    kind: str  # as sfdisk writes it
    megabytes: int
    formatter: str | None


EFI = Partition("uefi", 200, "mkfs.vfat")
STICKS = {
    "fat": ("dos", [Partition("c", 600, "mkfs.vfat")]),
    "exfat": ("dos", [Partition("7", 600, "mkfs.exfat")]),
    "mac-exfat": ("gpt", [EFI, Partition("EBD0A0A2-B9E5-4433-87C0-68B6B72699C7", 600, "mkfs.exfat")]),
    "mac-apfs": ("gpt", [EFI, Partition("7C3457EF-0000-11AA-AA11-00306543ECAC", 600, None)]),  # Linux can't mount it
}


def make_stick(name: str) -> Path:
    """The FAT one has a pupil's sheet on it."""
    label, partitions = STICKS[name]
    stick, part = CACHE / f"{name}.stick", CACHE / "partition"
    _empty(stick, 1000)
    table, start = f"label: {label}\n", 1
    for kind, megabytes, formatter in partitions:
        table += f"start={start}MiB, size={megabytes}MiB, type={kind}\n"
        _empty(part, megabytes)
        if formatter:
            run(formatter, part)
        if name == "fat":
            subprocess.run(["mcopy", "-i", part, "-", "::times.csv"], input=SHEET.encode(), check=True)
        run("dd", f"if={part}", f"of={stick}", "bs=1M", f"seek={start}", "conv=sparse,notrunc")
        start += megabytes
    subprocess.run(["sfdisk", "--quiet", stick], input=table.encode(), check=True)
    return stick


def _empty(path: Path, megabytes: int) -> None:
    with path.open("wb") as file:
        file.truncate(megabytes * 2**20)
