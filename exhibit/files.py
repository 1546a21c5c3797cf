"""Reading and writing the files that people keep, and the error that tells them what to mend."""

import os
from pathlib import Path

MEGABYTE = 1_000_000


class UserError(Exception):
    """One line for a person: what is wrong, where, and what to do. Never shown with a traceback."""


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    """The text of a file as Notepad or a spreadsheet saved it. One over `limit` bytes is refused unread."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            too_big = os.fstat(file.fileno()).st_size > limit
            data = b"" if too_big else file.read(limit + 1)
    except OSError as error:
        raise UserError(f"{path}: can't be read ({error.strerror}). Check the name and the folder.") from error
    if too_big or len(data) > limit:
        raise UserError(f"{path}: larger than the limit of {limit // MEGABYTE} MB. Split it, or check the name.")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if text is None:
        raise UserError(f"{path}: not a text file. Save it as plain text or CSV, in UTF-8.")
    return str(text)


def write_text(path: Path, text: str) -> None:
    """Replace a file so that a power cut leaves the old one or the new one, never half of either."""
    draft = path.with_name(path.name + ".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(
            f"{path}: can't be written ({error.strerror}). Free some space, or use another folder."
        ) from error
