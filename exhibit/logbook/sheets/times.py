"""A time, as stopwatches show it and people write it. Where it could mean two things, the error names both."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from unicodedata import normalize

LONGEST_SECONDS = 7 * 86_400
SLOW_SECONDS_A_MOVE = 30  # slower than this, and 12:45 may well be 12.45 seconds

_NUMBER = r"\d+(?:[.,]\d*)?(?:e[+-]?\d\d?)?|[.,]\d+"
_THOUSANDS = re.compile(r"^([1-9]\d{0,2})([,. '])(\d{3}(?!\2)[.,]\d+)$")  # the decimal mark settles which is which
_WITH_UNITS = re.compile(
    rf"(?:({_NUMBER}) ?(?:m|min(?:ute)?s?|['′’]),? ?(?:and )?)?(?:({_NUMBER}) ?(?:s|sec(?:ond)?s?|[\"”]|′′)?)?"
)
_TWO_PARTS = re.compile(r"(\d+):(\d\d(?:[.,]\d+)?)(?: ?min(?:ute)?s?)?")
_THREE_PARTS = re.compile(r"(\d+):([0-5]?\d):(\d\d(?:[.,]\d+)?)")
_CLOCK_OR_CALENDAR = re.compile(r"[\d:., ]+[ap]\.? ?m\.?|\d+[/-]\w+[/-]\d+.*")
_STOPWATCH_FACE = re.compile(r"^(\d+)(?:['’](?=\d\d[\"”])|:(?=\d\d:\d{3}$))(\d\d).(\d+)$")  # 0'12"45 or 00:12:450
_IN_MINUTES = re.compile(rf"({_NUMBER}) ?m(?:in(?:ute)?s?)?")
_DOTTED = re.compile(r"(\d+)[.,]([0-5]\d)")
_NOT_A_TIME = "must be a time such as 31, 31.5 or 1:03, or say absent or DNF"


class TimeUnit(StrEnum):
    """What a column's heading says of its times. Each is a role that a column can have."""

    UNSAID = "time"
    SECONDS = "seconds"
    MILLISECONDS = "milliseconds"
    MINUTES = "minutes"
    MINUTES_SECONDS = "min:sec"
    HOURS_MINUTES_SECONDS = "h:mm:ss"
    HUNDREDTHS = "hundredths"  # they follow the last colon


class TwoReadings(ValueError):
    """Giving some columns any one of these `roles` would settle it."""

    def __init__(self, question: str, columns: Sequence[str], *roles: str) -> None:
        super().__init__(question)
        self.roles = roles
        self.answers: list[Mapping[str, str]] = [dict.fromkeys(columns, role) for role in roles]


def plain(cell: str) -> str:
    """With ordinary digits and spaces, in small letters."""
    return " ".join(normalize("NFKC", cell[:60]).lower().split())


def typed_seconds(text: str) -> float | None:
    """A time typed on screen, where 1:03 is always minutes and seconds. None if it is no time."""
    try:
        return seconds(text, TimeUnit.SECONDS, "", LONGEST_SECONDS, 0)
    except ValueError:
        return None


def seconds(cell: str, unit: TimeUnit, thousands_mark: str, moves: int, quickest: float) -> float:
    """`quickest` is the least time in which a hand could make these `moves`, and rules a reading out."""
    text = _THOUSANDS.sub(r"\1\3", plain(cell).removeprefix("+"))
    text = _STOPWATCH_FACE.sub(r"\1:\2.\3", text)
    if text.startswith(("-", "−")):
        raise ValueError("can't be negative")
    if _CLOCK_OR_CALENDAR.fullmatch(text):
        raise ValueError("is in a cell formatted as a time of day or a date; format it as a number, and type seconds")
    if thousands_mark and re.fullmatch(rf"[1-9][{thousands_mark}]\d{{3}}", text) and unit is not TimeUnit.MILLISECONDS:
        raise ValueError(f"could be {text[0]}{text[2:]} or about {text[0]}; write it without the mark, or in tenths")

    if found := _THREE_PARTS.fullmatch(text):
        total = _three_parts(int(found[1]), int(found[2]), found[3], unit, quickest)
    elif found := _TWO_PARTS.fullmatch(text):
        total = _two_parts(int(found[1]), found[2], unit, moves, quickest)
    elif re.fullmatch(_NUMBER, text):
        total = _bare_number(text, unit)
    elif found := _IN_MINUTES.fullmatch(text):
        total = _bare_number(found[1], TimeUnit.MINUTES)
    elif (found := _WITH_UNITS.fullmatch(text)) and any(found.groups()):
        total = 60 * _number(found[1] or "0") + _number(found[2] or "0")
    else:
        raise ValueError(_NOT_A_TIME)

    if total > LONGEST_SECONDS:
        raise ValueError("is longer than a week; write it in seconds")
    if total < quickest:
        raise ValueError(f"is too quick: no hand makes {moves:,} moves that fast. {_what_was_meant(text, total)}")
    return round(total, 3)


def _bare_number(text: str, unit: TimeUnit) -> float:
    number = _number(text)
    if unit is TimeUnit.MILLISECONDS:
        return _number(re.sub(r"[,.](?=\d{3}$)", "", text)) / 1000
    if unit is TimeUnit.HUNDREDTHS and re.fullmatch(r"\d{3,}", text):
        raise ValueError(f"could be {number:g} or {number / 100:g} seconds; write it with a decimal point")
    dotted = _DOTTED.fullmatch(text)
    if dotted and (unit is TimeUnit.MINUTES_SECONDS or (unit is TimeUnit.MINUTES and dotted[2] != "00")):
        other = "minutes" if unit is TimeUnit.MINUTES else "seconds"
        raise ValueError(f"could be {dotted[1]}:{dotted[2]} or {number:g} {other}; write it in seconds")
    return 60 * number if unit is TimeUnit.MINUTES else number


def _two_parts(first: int, last: str, unit: TimeUnit, moves: int, quickest: float) -> float:
    with_minutes, with_hundredths = 60 * first + _number(last), first + _number(last) / 100
    if unit is TimeUnit.HUNDREDTHS and last.isdigit():
        return with_hundredths
    if _number(last) >= 60:
        raise ValueError(_NOT_A_TIME)
    settled = unit in (TimeUnit.MINUTES, TimeUnit.MINUTES_SECONDS, TimeUnit.HOURS_MINUTES_SECONDS, TimeUnit.HUNDREDTHS)
    if not settled and last.isdigit() and with_minutes > SLOW_SECONDS_A_MOVE * moves and with_hundredths >= quickest:
        raise _either(with_minutes, with_hundredths, TimeUnit.MINUTES_SECONDS)
    return with_minutes


def _three_parts(first: int, middle: int, last: str, unit: TimeUnit, quickest: float) -> float:
    with_hours = 3600 * first + 60 * middle + _number(last)
    with_hundredths = 60 * first + middle + _number(last) / 100
    if unit is TimeUnit.HOURS_MINUTES_SECONDS or not last.isdigit():
        if _number(last) >= 60:
            raise ValueError(_NOT_A_TIME)
        return with_hours
    if unit is TimeUnit.HUNDREDTHS or int(last) >= 60:
        return with_hundredths
    if first and last == "00":
        problem = "may be minutes and seconds that the cell's format took for hours"
        raise TwoReadings(problem, [], TimeUnit.MINUTES_SECONDS, TimeUnit.HOURS_MINUTES_SECONDS)
    if with_hundredths >= quickest:
        raise _either(with_hours, with_hundredths, TimeUnit.HOURS_MINUTES_SECONDS)
    return with_hours


def _either(longer: float, shorter: float, unit: TimeUnit) -> TwoReadings:
    return TwoReadings(f"could be {longer:g} seconds or, with hundredths, {shorter:g}", [], unit, TimeUnit.HUNDREDTHS)


def _what_was_meant(text: str, total: float) -> str:
    if dotted := re.fullmatch(r"(\d+)[.,]([0-5]\d?)", text):
        return f"Was {dotted[1]}:{dotted[2]:0<2} meant?"
    if 0 < total < 0.05:
        return "Is it a spreadsheet's fraction of a day? Type it in seconds"
    return "Is it in seconds?"


def _number(text: str) -> float:
    return float(text.replace(",", "."))
