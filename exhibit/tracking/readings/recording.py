"""Recordings: CSV with the header t,A,B,C, then seconds and one raw reading for each peg."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

from exhibit.files import MEGABYTE, UserError, read_text
from exhibit.tracking.history import Values

VERSION = 1
SIZE_LIMIT = 250 * MEGABYTE  # twelve hours at 100 readings a second is at most 170 MB
COLUMNS = ("t", "A", "B", "C")
MAX_TITLE_LINES = 50
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|.+")


def read_recording(path: Path) -> Iterator[tuple[float, Values]]:
    text = read_text(path, SIZE_LIMIT).rstrip("\0").removesuffix("-")  # a power cut may leave either at the end
    lines = (line[0] for line in LINE.finditer(text))  # a whole day's at once would not fit in a small Pi's memory
    header_line, separator, names = _find_header(path, lines)
    t_at, a_at, b_at, c_at = columns = [names.index(column.lower()) for column in COLUMNS]
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    width, latest = len(names), -inf
    values: Values
    try:
        for row in rows:
            try:
                t, values = float(row[t_at]), (int(row[a_at]), int(row[b_at]), int(row[c_at]))
            except (ValueError, IndexError):
                if not "".join(row).strip():
                    continue
                if len(row) <= max(columns):
                    if not text.endswith(("\n", "\r")) and next(lines, None) is None:
                        break  # the last line, cut short by a power cut
                    raise ValueError("a row needs a time and three readings") from None
                t, values = _time(row[t_at]), (_reading(row[a_at]), _reading(row[b_at]), _reading(row[c_at]))
            if len(row) > width and "".join(row[width:]).strip():
                raise ValueError("there are more cells than headings, as when a number has a comma in it")
            if not latest <= t < inf:
                raise ValueError(f"the time {t} does not follow {latest if latest > -inf else 'the start'}")
            latest = t
            yield t, values
    except (ValueError, csv.Error) as error:
        raise UserError(f"{path}, line {header_line + rows.line_num}: {error}. Mend or delete that line.") from None
    if latest == -inf:
        raise UserError(f"{path}: there are no readings under the header. Record again, or check the name.")


def _find_header(path: Path, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """Its line number, its separator, and its headings in lower case."""
    for number, line in zip(range(1, MAX_TITLE_LINES + 1), lines, strict=False):
        if (version := re.search(r"hanoi recording version (\d{1,9})", line)) and int(version[1]) > VERSION:
            raise UserError(f"{path}, line {number}: version {version[1]} is from a newer program. Upgrade to read it.")
        for separator in ",;\t|":
            names = [name.strip().strip('"').strip().lower() for name in line.split(separator)]
            if all(column.lower() in names for column in COLUMNS):
                return number, separator, names
    raise UserError(
        f"{path}, line 1: the header is missing or incomplete. A recording starts with the line {','.join(COLUMNS)}"
    )


def _time(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        raise ValueError(f"the time {cell[:20]!r} is not a number of seconds") from None


def _reading(cell: str) -> int | None:
    if not cell.strip():
        return None
    if whole := re.fullmatch(r"([-+]?\d{1,10})(?:[.,]00?)?", cell.strip().replace("−", "-")):
        return int(whole[1])
    raise ValueError(f"the reading {cell[:20]!r} is not a plain whole number, with no thousands separator")


class RecordingWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explaining_failure():
            self._file = path.open("x", buffering=1, encoding="utf-8", newline="")  # a crash loses no line
            self._file.write(",".join(COLUMNS) + "\n")

    def write(self, t: float, values: Values) -> None:
        with self._explaining_failure():
            self._file.write(f"{t:.3f},{','.join('' if raw is None else str(raw) for raw in values)}\n")

    def close(self) -> None:
        with self._explaining_failure():
            self._file.close()

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise UserError(f"{self._path}: exists already, and is never overwritten. Choose another name.") from error
        except OSError as error:
            raise UserError(
                f"{self._path}: can't be written ({error.strerror}). Free some space, or use another folder."
            ) from error
