"""One cell of a sheet, as people and spreadsheets write it. Each reader raises ValueError with the cure."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from dateutil import parser

from .times import plain
from .words import NUMBERS

_DAY_AND_MONTH = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b")


def whole(least: int, most: int, cell: str) -> int:
    cell = re.sub(r" ?(lid|dis[ck]|ring|move)s?$", "", plain(cell))
    cell = str(NUMBERS.get(cell, cell))
    if re.fullmatch(r"\d(\.\d+)?e\+0\d", cell):  # a column formatted as scientific
        cell = f"{float(cell):f}"
    digits = re.sub(r"[,. '](?!000)(?=\d{3}$)", "", cell)  # 1,023 is a thousand and more, but 7.000 is seven
    found = re.fullmatch(r"\+?(\d{1,12})(?:[.,]0+)?", digits)
    if not found or not least <= int(found[1]) <= most:
        raise ValueError(f"must be a whole number from {least} to {most:,}")
    return int(found[1])


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """What a column of dates such as 25/12/2026 gives away about its order, if it gives one answer."""
    pairs = [(int(found[1]), int(found[2])) for date in dates if (found := _DAY_AND_MONTH.match(date))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def date(day_first: bool | None, cell: str) -> str:
    """In ISO spelling, with the time of day only if it had one."""
    cell = plain(cell).upper()
    if re.fullmatch(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?", cell):  # an export's own, many times quicker this way
        with suppress(ValueError):
            return str(datetime.fromisoformat(cell))[: len(cell)]
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        raise ValueError("is a spreadsheet's day number; format the column as dates, and save it again")
    if re.match(r"\d{4}", cell):
        orders = [False]
    elif re.match(r"\d\d?\.", cell):  # nobody who writes dots puts the month first
        orders = [True]
    else:
        orders = [True, False] if day_first is None else [day_first]
    readings = set()
    with suppress(ValueError, ArithmeticError):
        # Two defaults, so that a missing day, month or year shows as a disagreement.
        readings = {
            (order, parser.parse(cell[:60], default=default, dayfirst=order, ignoretz=True))
            for order in orders
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    if len(readings) != len(orders):
        raise ValueError("must be a whole date, such as 2026-03-14")
    moments = {moment for _, moment in readings}
    if len(moments) > 1:
        raise ValueError("could be day or month first; write it year first, as in 2026-03-14")
    return moments.pop().isoformat(" ", "seconds").removesuffix("" if ":" in cell else " 00:00:00")


def choice(options: Iterable[str], cell: str) -> str:
    for option in options:
        if option == cell.lower():
            return option
    raise ValueError(f"must be one of {', '.join(options)}")


def flag(cell: str) -> bool:
    return choice(("yes", "no", "y", "n", "true", "false", "1", "0"), cell)[0] in "yt1"
