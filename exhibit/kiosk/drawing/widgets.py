"""The pieces that screens are made of."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from exhibit.language import _

from . import icons, theme
from .box import Box
from .canvas import Canvas
from .pen import Pen
from .theme import Colour, lid_colour

Action = Callable[[], object]
Icon = Callable[[Pen, Colour], None]
Picture = Callable[[Canvas, Box], object]
T = TypeVar("T")


def panel(canvas: Canvas, box: Box, colour: Colour = theme.PANEL) -> Box:
    """Draw a card, and return the room inside it."""
    canvas.rect(box, colour, theme.RADIUS)
    return box.inset(theme.GAP + 2, theme.GAP - 2)


def button(
    canvas: Canvas,
    label: str,
    box: Box,
    action: Action | None,
    key: str | None = None,
    lit: bool = False,
    icon: Icon | None = None,
    size: float = theme.BODY,
    light: Colour = theme.GOLD,
    note: str = "",
    picture: Picture | None = None,
) -> None:
    """A button, greyed out if it has no action. If it is too narrow for icon and label, it shows only the icon."""
    fill, ink = (light, theme.NIGHT) if lit else (theme.RAISED, theme.PAPER) if action else (theme.PANEL, theme.LINE)
    canvas.rect(box, fill, theme.RADIUS - 3)
    room = box.inset(6, 2)
    if picture:  # beside the words on a wide button, and over them on a tall one
        inset, room = box.inset(5).cut_left(78, 2) if box.w > 2 * box.h else box.inset(6).cut_top(box.h * 0.62, 0)
        canvas.part(picture, panel(canvas, inset, theme.NIGHT).inset(-10, -6))
    if note:
        under, room = Box.around(room.centre, room.w, min(room.h, size + 30)).cut_bottom(21, -3)
        canvas.text(note, under, theme.TINY + 2, theme.NIGHT if lit else theme.MUTED, align="centre", valign="top")
    if icon and box.w < 2 * box.h:
        canvas.art(Box.around(box.centre, 22, 22), icon, ink)
    else:
        if icon:
            badge, room = room.cut_left(26, 0)
            canvas.art(Box.around((badge.centre[0] + 2, badge.centre[1]), 18, 18), icon, ink)
        canvas.label(label, room, size, ink)
    if action:
        canvas.target(label, box, action, key)


def choice(
    canvas: Canvas,
    box: Box,
    options: dict[T, str],
    chosen: T | None,
    choose: Callable[[T], object],
    size: float = theme.BODY,
) -> None:
    """A row of buttons with the chosen one white: gold is for the way on. A one-digit label is also its key."""
    for cell, (value, label) in zip(box.columns(len(options), 6), options.items(), strict=True):
        key = label if len(label) == 1 and label.isdigit() else None
        button(canvas, label, cell, partial(choose, value), key, lit=value == chosen, size=size, light=theme.PAPER)


def stepper(canvas: Canvas, box: Box, label: str, value: int, allowed: range, change: Callable[[int], object]) -> None:
    """Minus, a label, plus; also on the - and = keys."""
    less, rest = box.cut_left(box.h + 6, 4)
    more, middle = rest.cut_right(box.h + 6, 4)
    down, up = (partial(change, to) if to in allowed else None for to in (value - 1, value + 1))
    button(canvas, _("Fewer"), less, down, "-", icon=icons.minus)
    canvas.label(label, middle, theme.HEADING - 3)
    button(canvas, _("More"), more, up, "=", icon=icons.plus)


class Item(NamedTuple):
    title: str
    blurb: str
    action: Action | None
    picture: Picture | None = None


def menu(canvas: Canvas, box: Box, items: Sequence[Item], columns: int | None = None) -> None:
    """A grid of large buttons, on the keys 1, 2, 3 and so on. One with no action is greyed out."""
    columns = columns or (2 if len(items) == 4 else min(3, len(items)))
    cells: list[Box] = []
    for row in box.rows(-(-len(items) // columns)):
        missing = max(0, columns - len(items) + len(cells))  # a short last row is centred
        cells += row.inset(missing * (row.w + theme.GAP) / columns / 2, 0).columns(columns - missing)
    for key, (cell, item) in enumerate(zip(cells, items, strict=True), start=1):
        _draw_item(canvas, cell, item)
        if item.action:
            canvas.target(item.title, cell, item.action, str(key))


def _draw_item(canvas: Canvas, cell: Box, item: Item) -> None:
    inside = panel(canvas, cell, theme.RAISED if item.action else theme.PANEL)
    words = Box.around(inside.centre, inside.w, min(inside.h, 58 if inside.w > 300 else 78))
    if item.picture:
        words, picture = inside.cut_bottom(72 if inside.h > 170 or len(item.blurb) > 50 else 56, 4)
        item.picture(canvas, picture)
    title, blurb = words.inset(-8, 0).cut_top(32, 0)
    canvas.label(item.title, title, theme.HEADING - 2, theme.PAPER if item.action else theme.LINE)
    canvas.text(item.blurb, blurb, theme.SMALL, theme.MUTED, align="centre", valign="top")


def lid_chip(canvas: Canvas, box: Box, lid: int) -> None:
    canvas.rect(box, lid_colour(lid), 6)
    canvas.label(str(lid), box, theme.BODY, theme.NIGHT)


def figure(
    canvas: Canvas, box: Box, value: str, caption: str, colour: Colour = theme.PAPER, size: float = theme.TITLE
) -> None:
    """A large number over a small caption."""
    low, high = box.cut_bottom(20, 0)
    canvas.text(value, high, size, colour, bold=True, align="centre", valign="bottom")
    canvas.text(caption, low, theme.SMALL - 1, theme.MUTED, align="centre", valign="top")


def headline(canvas: Canvas, box: Box, title: str, detail: str, colour: Colour = theme.PAPER) -> None:
    """The screen's one idea, over a line that explains it."""
    top, under = box.cut_top(42, 0)
    canvas.text(title, top, theme.TITLE, colour, bold=True)
    canvas.text(detail, under, theme.BODY, theme.MUTED, valign="top")


def table(
    canvas: Canvas,
    box: Box,
    heads: Sequence[str],
    rows: Sequence[Sequence[str]],
    widths: Sequence[float],
    lit: int | None = None,
    size: float = theme.SMALL,
    slots: int | None = None,
) -> list[Box]:
    """Centred columns, as wide as their shares in `widths`, with room for `slots` rows. Returns each row's box."""
    head, body = box.cut_top(max(20, size), 2)
    lines = body.rows(slots or len(rows), 0)[: len(rows)]
    edges = [box.x + box.w * sum(widths[:column]) / sum(widths) for column in range(len(widths) + 1)]
    for index, (line, cells) in enumerate(zip([head, *lines], [heads, *rows], strict=True), start=-1):
        height, ink = (max(theme.TINY + 1, size * 0.72), theme.MUTED) if index < 0 else (size, theme.PAPER)
        if index == lit:
            canvas.rect(line, theme.GOLD, 7)
            ink = theme.NIGHT
        for column, cell in enumerate(cells):
            place = Box(edges[column], line.y, edges[column + 1] - edges[column], line.h)
            canvas.text(cell, place, height, ink, bold=index == lit, align="centre")
    return lines
