"""Sets the exhibit up from this download, if that is needed, and opens it. Any arguments go to `hanoi` instead.

The program is copied to a folder of its own, so the download can be deleted. The user's work is never kept there.
Only Python's own library may be used here, as nothing else is installed yet.
"""

import re
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

HOME = Path.home() / ".hanoi-exhibit"  # not in AppData, where the Microsoft Store's Python would hide it
PROGRAM, ENVIRONMENT = HOME / "program", HOME / "python"
DOWNLOAD_NOTE = HOME / "download.txt"  # where the program was copied from
LIBRARIES_NOTE = ENVIRONMENT / "libraries.txt"  # written once they are all installed
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
WINDOWED_PYTHON = PYTHON.with_name("pythonw.exe") if sys.platform == "win32" else PYTHON
OPEN_EXHIBIT = [str(WINDOWED_PYTHON), str(PROGRAM / "start/setup/open_exhibit.py")]
PARTS = ("exhibit", "hardware", "start")


class SetupError(Exception):
    """What is wrong and what to do, in plain words."""


def age(project: Path) -> tuple[list[int], float]:
    """Its version, then when it last changed. The newer of two is the greater."""
    try:
        source = (project / "exhibit/__init__.py").read_text(encoding="utf-8")
    except OSError:
        return [], 0.0
    version = re.findall(r"\d+", source.partition("__version__")[2])
    files = (path for part in PARTS for path in (project / part).rglob("*.*") if path.parent.name != "__pycache__")
    return list(map(int, version)), max(path.stat().st_mtime for path in files)


def update(download: Path) -> None:
    """Whatever fails, the program that was there before still opens."""
    is_newer = age(download) > age(PROGRAM)
    if not is_newer and not PROGRAM.exists():
        raise SetupError("Part of the download is missing. Unzip all of it, and leave the start folder where it is.")
    install_libraries(download if is_newer else PROGRAM)
    if is_newer:
        print("Copying the exhibit.", flush=True)
        copy_program(download)
        DOWNLOAD_NOTE.write_bytes(bytes(download))


def install_libraries(project: Path) -> None:
    libraries = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    if not environment_works():
        print("Setting up the Tower of Hanoi. This happens once, needs the internet, and takes a few minutes.\n")
        print("Making a Python of its own.", flush=True)
        if not find_spec("ensurepip") or run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
            raise SetupError("Python could not be set up. On Linux, install python3-venv with your software manager.")
    if not LIBRARIES_NOTE.exists() or LIBRARIES_NOTE.read_text().splitlines() != libraries:
        print("Fetching the libraries that it needs.", flush=True)
        quickly = ("--prefer-binary", "--retries=1", "--disable-pip-version-check")
        if run(PYTHON, "-X", "utf8", "-m", "pip", "install", *quickly, *libraries):
            raise SetupError(
                "The libraries could not be fetched. Connect to the internet, and start this again.\n"
                "A school's network may block them: try at home. If Python is only weeks old, get the one before it."
            )
        LIBRARIES_NOTE.write_text("\n".join(libraries))


def environment_works() -> bool:
    """It stops working when the Python that it was made from is removed or replaced."""
    has_pygame = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pygame'))"
    return WINDOWED_PYTHON.exists() and not run(WINDOWED_PYTHON, "-c", has_pygame)


def copy_program(download: Path) -> None:
    new, old = HOME / "new", HOME / "old"
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    for part in PARTS:
        shutil.copytree(download / part, new / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(download / "pyproject.toml", new)
    if PROGRAM.exists():
        try:
            PROGRAM.rename(old)
        except PermissionError as error:  # Windows, while any of it is in use
            raise SetupError("The exhibit is open. Close it, and start this again.") from error
    new.rename(PROGRAM)
    shutil.rmtree(old, ignore_errors=True)


def run(*command: str | Path) -> int:
    """Returns 0 if it worked."""
    return subprocess.run(command).returncode


def hanoi(python: Path, *arguments: str) -> list[str]:
    """The command that runs the copied program, from any folder."""
    start = "import sys; sys.path[0] = sys.argv.pop(1); from exhibit.cli import main; sys.exit(main())"
    return [str(python), "-c", start, str(PROGRAM), *arguments]


def main(arguments: list[str]) -> int:
    download, before = Path(__file__).resolve().parents[2], age(PROGRAM)
    try:
        update(download)
    except (SetupError, OSError) as error:
        cure = " Free some space, and start this again." if isinstance(error, OSError) else ""
        print(f"\n{error}{cure}")
        return 1
    if age(PROGRAM) != before:
        run(PYTHON, "-X", "utf8", PROGRAM / "start/setup/shortcut.py")
    if arguments:
        return run(*hanoi(PYTHON, *arguments))
    print("Opening the exhibit.")
    nowhere = subprocess.DEVNULL  # so that it outlives this console
    subprocess.Popen(
        OPEN_EXHIBIT, cwd=Path.home(), stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True
    )
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
