"""PowerShell's `>` reads UTF-8 by the console's code page, and so saves "Zoë" as "Zo├½"."""

import re
from unicodedata import category

from .entries import tidy

CODE_PAGES = (437, 720, 737, 775, 850, 852, 855, 857, 858, 862, 866, 1250, 1251, 1252, 1258)
# An export begins with a byte-order mark, which shows the garbling in any code page, whatever the names.
_GARBLED_MARK = re.compile(r"(?:[^\0-\x7f\ufeff]|\?){1,3}i?d,date,event,name,lids,")
_LOST_BYTE = re.compile(r"[Â-ô][\x81\x8d\x8f\x90\x9d\ufffd]")  # one of the five that page 1252 has no letter for
_FOREIGN_WORD = re.compile(r"[A-Za-z]?[^\0-\xa0\ufffd]{2,40}")
_IN_NO_NAME = re.compile(r"[\u0250-\u036f\u0700-\u08ff\ufffd]")  # nonsense, or what a true "É’" is taken for


def refuse_if_garbled(text: str) -> None:
    sign = _GARBLED_MARK.match(text) or _LOST_BYTE.search(text)
    words = {found[0] for found in _FOREIGN_WORD.finditer(text)}
    if garbled := sign[0][:5] if sign else next(filter(_is_garbled, words), ""):
        raise ValueError(
            f"its letters were garbled when it was saved (“{tidy(garbled)}”), as PowerShell's > does. "
            "Export it again, with: hanoi log export --out FILE.csv"
        )


def _is_garbled(word: str) -> bool:
    """It is spelt like no real word, and a code page turns it back into UTF-8."""
    if all(category(letter)[0] in "LM" for letter in word) and word in (word.lower(), word.upper(), word.capitalize()):
        return False
    saved = (word.encode(f"cp{page}", "replace") for page in CODE_PAGES)
    return any(b"?" not in each and not _IN_NO_NAME.search(each.decode(errors="replace")) for each in saved)
