import os
import subprocess

import pytest

from exhibit.files import UserError
from exhibit.kiosk.screens.paper.printing import save_work
from exhibit.storage.devices import Stick, find_stick, stick_folder
from tests.logbook.scenes import exported, game
from tests.storage.fake_stick import FakePi, disk
from tools.games import add_game


@pytest.fixture
def pi(monkeypatch, tmp_path):
    return FakePi(monkeypatch, tmp_path)


def test_each_copy_gets_a_new_folder_and_ends_with_the_stick_unmounted(pi, logbook):
    add_game(logbook, game(), "Zoë")
    save_work(Stick(), logbook, "reed")
    assert pi.done == ["mount /dev/sdb2", "sync", "unmount /dev/sdb2"]
    assert save_work(Stick(), logbook, "reed") == (
        "Copied to the folder hanoi-2. It is safe to pull the stick out.",
        None,
    )
    assert (pi.folder / "hanoi-2/attempts.csv").read_bytes() == exported(logbook).replace("Zoë", "").encode()
    assert sorted(path.name for path in (pi.folder / "hanoi-1").iterdir()) == [
        "attempts.csv",
        "display-board.html",
        "moves.csv",
        "report.html",
    ]


def test_a_stick_that_the_desktop_mounted_is_used_where_it_is(pi):
    pi.disks[1] = disk("/dev/sdb", "usb", ("vfat", 7, str(pi.folder)))
    with stick_folder() as folder:
        assert folder == pi.folder
    assert pi.done == ["sync", "unmount /dev/sdb1"]


def test_a_stick_with_no_partitions_is_found_beside_an_empty_card_reader(pi):
    whole = {"path": "/dev/sdc", "tran": "usb", "fstype": "vfat", "size": 8, "mountpoints": [None]}
    pi.disks[1:] = [{**whole, "path": "/dev/sdb", "fstype": None, "size": 0}, whole]
    assert find_stick().device == "/dev/sdc"


@pytest.mark.parametrize("in_use_at", ["/", "/boot/firmware", "/home", "[SWAP]", "/media/root-ro"])
def test_a_usb_disk_that_the_system_runs_from_is_never_touched(pi, in_use_at):
    pi.disks = [disk("/dev/sda", "usb", ("ext4", 1, in_use_at), ("vfat", 7, None))]
    with pytest.raises(UserError, match="No USB stick"):
        find_stick()


@pytest.mark.parametrize(
    ("disks", "refusals", "cure"),
    [
        ([disk("/dev/sdb", "usb", ("apfs", 7, None))], {}, "FAT32"),
        *[  # formatted on a Mac, with its hidden EFI partition first
            ([disk("/dev/sdb", "usb", ("vfat", 1, None), (kind, 7, None))], {}, "FAT32")
            for kind in ("apfs", "hfsplus", None)
        ],
        ([disk(path, "usb", ("vfat", 7, None)) for path in ("/dev/sdb", "/dev/sdc")], {}, "just one"),
        (None, {"mount": "GDBus.Error:org.freedesktop.UDisks2.Error.NotAuthorizedCanObtain"}, "installer"),
        (None, {"mount": "wrong fs type"}, "try another"),
        (None, {"mount": FileNotFoundError()}, "udisksctl is missing"),
        (None, {"mount": subprocess.TimeoutExpired("udisksctl", 60)}, "isn't answering"),
        (None, {"unmount": "target is busy"}, "Don't pull"),
    ],
)
def test_trouble_comes_with_its_cure(pi, disks, refusals, cure):
    pi.disks, pi.refusals = disks or pi.disks, refusals
    with pytest.raises(UserError, match=cure), stick_folder():
        pass


def test_a_stick_that_cannot_be_written_is_still_unmounted(pi, logbook):
    pi.folder.rmdir()
    pi.folder.touch()
    with pytest.raises(UserError, match="can't be written"):
        save_work(Stick(), logbook, "reed")
    assert pi.done[-1] == "unmount /dev/sdb2"


def test_sheets_are_listed_newest_first_without_what_computers_leave_beside_them(pi):
    names = ["old.csv", "Science/New.XLSX", "._old.csv", "~$New.xlsx", ".Trashes/gone.csv", "a/b/deep.csv", "cat.jpg"]
    for written, name in enumerate(names):
        (pi.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (pi.folder / name).touch()
        os.utime(pi.folder / name, (written, written))
    assert [file.name for file in Stick().find("*.csv", "*.xlsx")] == ["Science/New.XLSX", "old.csv"]
    assert pi.done[-1] == "unmount /dev/sdb2"
