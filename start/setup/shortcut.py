"""Leaves a shortcut on the desktop, with the exhibit's icon. It runs in the exhibit's own Python."""

import ctypes
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from uuid import UUID

from install import OPEN_EXHIBIT, PROGRAM
from platformdirs import user_data_path, user_desktop_path

NAME = "Tower of Hanoi"
ICONS = PROGRAM / "start/setup"


def for_linux(desktop: Path) -> None:
    """In the menu of applications too, as many have no desktop. A Chromebook's launcher shows that menu."""
    # A desktop entry's own quoting: backslashes are read twice, and % begins a code.
    words = (re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%") for word in OPEN_EXHIBIT)
    command = " ".join(f'"{word}"' for word in words)
    icon = PROGRAM / "exhibit/kiosk/shell/icon.png"
    entry = f"[Desktop Entry]\nType=Application\nName={NAME}\nExec={command}\nIcon={icon}\nCategories=Education;\n"
    (menu := user_data_path() / "applications").mkdir(parents=True, exist_ok=True)
    for folder in filter(Path.is_dir, (menu, desktop)):
        (folder / "hanoi-exhibit.desktop").write_text(entry, encoding="utf-8")
        (folder / "hanoi-exhibit.desktop").chmod(0o755)


def for_mac(desktop: Path) -> None:
    """An application is a folder that holds a script, an icon and a list that names them."""
    contents = desktop / f"{NAME}.app/Contents"
    for folder in ("MacOS", "Resources"):
        (contents / folder).mkdir(parents=True, exist_ok=True)
    (contents / "MacOS/hanoi").write_text(f"#!/bin/sh\nexec {shlex.join(OPEN_EXHIBIT)}\n", encoding="utf-8")
    (contents / "MacOS/hanoi").chmod(0o755)
    shutil.copyfile(ICONS / "icon.icns", contents / "Resources/icon.icns")
    details = {
        "CFBundleExecutable": "hanoi",
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": "local.hanoi-exhibit",
        "CFBundlePackageType": "APPL",
        "LSArchitecturePriority": ["arm64", "x86_64"],  # or a script may be run as Intel code, unlike its libraries
        "LSUIElement": True,  # the Dock shows the exhibit's window, and not this script as well
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(details))


if sys.platform == "win32":
    # Windows' names for its shortcut object and for two of its interfaces, and the places of the methods in them.
    SHELL_LINK, LINK, FILE = (UUID(f"{n:08x}-0000-0000-c000-000000000046").bytes_le for n in (0x21401, 0x214F9, 0x10B))
    QUERY_INTERFACE, SAVE, SET_FOLDER, SET_ARGUMENTS, SET_ICON, SET_PATH = 0, 6, 9, 11, 17, 20

    def call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
        methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        kinds = [ctypes.c_void_p] * (1 + len(arguments))
        ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(methods[method])(interface, *arguments)

    def for_windows(desktop: Path) -> None:
        """By IShellLinkW, as the WScript.Shell that scripts use can't write Devanagari."""
        link, file = ctypes.c_void_p(), ctypes.c_void_p()
        ctypes.oledll.ole32.CoInitialize(None)
        ctypes.oledll.ole32.CoCreateInstance(SHELL_LINK, None, 1, LINK, ctypes.byref(link))
        call(link, SET_PATH, OPEN_EXHIBIT[0])
        call(link, SET_ARGUMENTS, subprocess.list2cmdline(OPEN_EXHIBIT[1:]))
        call(link, SET_FOLDER, str(Path.home()))
        call(link, SET_ICON, str(ICONS / "icon.ico"), 0)
        call(link, QUERY_INTERFACE, FILE, ctypes.byref(file))
        call(file, SAVE, str(desktop / f"{NAME}.lnk"), True)


if __name__ == "__main__":
    try:
        if sys.platform == "win32":
            for_windows(user_desktop_path())
        else:
            (for_mac if sys.platform == "darwin" else for_linux)(user_desktop_path())
        print(f"Next time, open {NAME} from the desktop.")
    except OSError as error:
        print(f"No shortcut could be made ({error.strerror}). Next time, double-click this file again.")
