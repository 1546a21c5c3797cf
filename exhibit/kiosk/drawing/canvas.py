"""What screens draw on.

A screen describes its whole picture every frame. The canvas turns that into a list of fills and cached sprites,
compares it with the last frame's list, and repaints only where the two differ.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pygame

from . import lettering
from .box import Box, Point
from .lettering import Align
from .pen import Pen
from .theme import BODY, DUSK, NIGHT, PAPER, TINY, Colour, mix

MIN_SIZE, MAX_SIZE = (800, 480), (880, 520)  # in units; the real screen's shape picks a size between them
SPRITE_BYTES_PER_PIXEL = 1  # the cache's size, for each pixel of the screen
MAX_PATCHES = 48
MAX_CLIPPED = 100
BANDS = 64  # in a gradient
ANCHORS = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}

Pixels = tuple[int, int, int, int]
Mark = tuple[pygame.Surface | Colour, Pixels]


class Target(NamedTuple):
    """Something to tap. Each is also reached by Tab and Enter, and by its key if it has one."""

    label: str
    box: Box
    action: Callable[[], object]
    key: str | None
    peg: int | None  # if it is a peg of the simulated board, which lids can be dragged between


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        width, height = surface.get_size()
        self.scale = min(width / MIN_SIZE[0], height / MIN_SIZE[1])
        self.box = Box(0, 0, min(width / self.scale, MAX_SIZE[0]), min(height / self.scale, MAX_SIZE[1]))
        self._left, self._top = (width - self.box.w * self.scale) / 2, (height - self.box.h * self.scale) / 2
        self._sprites: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._spare_bytes = width * height * SPRITE_BYTES_PER_PIXEL
        self._shown: list[Mark] | None = None
        self._calls: dict[Hashable, list[Mark]] = {}
        self._parts: dict[Hashable, tuple[list[Mark], list[str]]] = {}
        self.clipped: set[str] = set()
        self.begin(0)

    def begin(self, now: float) -> None:
        self.now = now
        self.next_change = float("inf")
        self.targets: list[Target] = []
        self.texts: list[str] = []
        self._marks: list[Mark] = []
        self._last_calls, self._calls = self._calls, {}
        self._last_parts, self._parts = self._parts, {}

    def animate(self, after: float = 0) -> None:
        """Ask to be drawn again in so many seconds. Otherwise only a tap, a key or a new snapshot redraws."""
        self.next_change = min(self.next_change, self.now + after)

    def target(
        self, label: str, box: Box, action: Callable[[], object], key: str | None = None, peg: int | None = None
    ) -> None:
        self.targets.append(Target(label, box, action, key, peg))

    def rect(self, box: Box, colour: Colour, radius: float = 0) -> None:
        self._add(Canvas._rect, box, colour, radius)

    def art(self, box: Box, painter: Callable[..., None], *details: Hashable) -> None:
        """Show what `painter(pen, *details)` paints. It is painted once for each size and set of details."""
        self._add(Canvas._art, box, painter, details)

    def image(self, box: Box, path: Path) -> None:
        self._add(Canvas._image, box, path)

    def sky(self, bottom: float) -> None:
        """A gradient from the top of the screen. It is plain fills, as a sprite of this size would take megabytes."""
        self._add(Canvas._sky, bottom)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self.rect(Box.around(centre, 2 * radius, 2 * radius), colour, radius)

    def text(
        self,
        text: str,
        box: Box,
        size: float = BODY,
        colour: Colour = PAPER,
        bold: bool = False,
        align: Align = "left",
        valign: Literal["top", "middle", "bottom"] = "middle",
    ) -> Box:
        """Wrap and, if need be, shrink the text to fit. Returns the room that it took."""
        self.texts.append(text)
        self._add(Canvas._text, text, box, size, colour, bold, align, valign)
        x, y, w, h = self._marks[-1][1]
        return Box(*self.point_at((x, y)), w / self.scale, h / self.scale)

    def label(self, text: str, box: Box, size: float = BODY, colour: Colour = PAPER) -> Box:
        """Bold, centred `text`."""
        return self.text(text, box, size, colour, bold=True, align="centre")

    def part(self, draw: Callable[..., object], *details: Hashable) -> None:
        """`draw(canvas, *details)`, or last frame's result. It must use nothing else, nor add a target or animate."""
        marks, texts = len(self._marks), len(self.texts)
        if drawn := self._last_parts.get((draw, details)):
            self._marks += drawn[0]
            self.texts += drawn[1]
        else:
            draw(self, *details)
        self._parts[draw, details] = self._marks[marks:], self.texts[texts:]

    def point_at(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def pixel_at(self, point: Point) -> tuple[int, int]:
        return round(self._left + point[0] * self.scale), round(self._top + point[1] * self.scale)

    def forget_screen(self) -> None:
        """Repaint everything next time, as when the window has been covered."""
        self._shown = None

    def finish(self) -> list[pygame.Rect]:
        """Paint what changed, and return where."""
        surface, marks = self.surface, self._marks
        if self._shown is None:
            patches = [surface.get_rect()]
        else:
            patches = _merged([pygame.Rect(place) for _, place in _differences(self._shown, marks)])
        places = [place for _, place in marks]
        for patch in patches:
            surface.set_clip(patch)
            surface.fill(NIGHT)
            for index in patch.collidelistall(places):
                paint, place = marks[index]
                if isinstance(paint, tuple):
                    surface.fill(paint, patch.clip(place))
                else:
                    surface.blit(paint, place)
        surface.set_clip(None)
        self._shown = marks
        self._trim_cache()
        return patches

    def _add(self, *call: Any) -> None:
        """Add the marks of a drawing call, reusing the last frame's if it made the same call."""
        marks = self._calls[call] = self._last_calls.get(call) or call[0](self, *call[1:])
        self._marks += marks

    def _rect(self, box: Box, colour: Colour, radius: float) -> list[Mark]:
        (x, y), (end_x, end_y) = self.pixel_at(box[:2]), self.pixel_at((box.right, box.bottom))
        w, h = end_x - x, end_y - y
        r = max(0, min(round(radius * self.scale), w // 2, h // 2))
        marks: list[Mark] = [(colour, (x, y + r, w, h - 2 * r))]
        if r:
            marks += (colour, (x + r, y, w - 2 * r, r)), (colour, (x + r, y + h - r, w - 2 * r, r))
            for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
                corner = self._painted((r, r), _corner, (colour, right, low))
                marks.append((corner, (x + right * (w - r), y + low * (h - r), r, r)))
        return marks

    def _art(self, box: Box, painter: Callable[..., None], details: tuple[Hashable, ...]) -> list[Mark]:
        size = max(1, round(box.w * self.scale)), max(1, round(box.h * self.scale))
        return [(self._painted(size, painter, details), (*self.pixel_at(box[:2]), *size))]

    def _image(self, box: Box, path: Path) -> list[Mark]:
        size = round(box.w * self.scale), round(box.h * self.scale)
        sprite = self._sprite((path, size), lambda: pygame.transform.smoothscale(pygame.image.load(path), size))
        return [(sprite, (*self.pixel_at(box[:2]), *size))]

    def _sky(self, bottom: float) -> list[Mark]:
        top, middle, low = DUSK
        edges = [round(self.pixel_at((0, bottom))[1] * band / BANDS) for band in range(BANDS + 1)]
        marks: list[Mark] = []
        for band, (y, end) in enumerate(pairwise(edges)):
            share = band / BANDS
            colour = mix(mix(top, middle, share), mix(middle, low, share), share)
            marks.append((colour, (0, y, self.surface.width, end - y)))
        return marks

    def _text(
        self, text: str, box: Box, size: float, colour: Colour, bold: bool, align: Align, valign: str
    ) -> list[Mark]:
        scale = self.scale
        room = round(box.w * scale), round(box.h * scale)

        def render() -> pygame.Surface:
            smallest = round(min(size, TINY) * scale)
            sprite, fits = lettering.render(text, room, round(size * scale), smallest, colour, bold, align)
            if not fits and len(self.clipped) < MAX_CLIPPED:
                self.clipped.add(text)
            return sprite

        sprite = self._sprite((text, room, size, colour, bold, align), render)
        w, h = sprite.get_size()
        corner = box.x + (box.w - w / scale) * ANCHORS[align], box.y + (box.h - h / scale) * ANCHORS[valign]
        return [(sprite, (*self.pixel_at(corner), w, h))]

    def _painted(self, size: tuple[int, int], painter: Callable[..., None], details: tuple[Any, ...]) -> pygame.Surface:
        return self._sprite((painter, size, details), lambda: Pen(size, self.scale).paint(painter, *details))

    def _sprite(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """The cached sprite for this key, made if need be."""
        if key not in self._sprites:
            self._sprites[key] = make()
            self._spare_bytes -= _weight(self._sprites[key])
        self._sprites.move_to_end(key)
        return self._sprites[key]

    def _trim_cache(self) -> None:
        """Evict the least recently used sprites, but never one that is on show."""
        if self._spare_bytes >= 0:
            return
        on_show = {paint for paint, _ in self._marks}
        for key in [key for key, sprite in self._sprites.items() if sprite not in on_show]:
            self._spare_bytes += _weight(self._sprites.pop(key))
            if self._spare_bytes >= 0:
                break


def _differences(old: list[Mark], new: list[Mark]) -> set[Mark]:
    """The marks that have come, gone, or changed their place in the order of painting."""
    if len(old) == len(new):  # as in most frames, so only the marks that differ need a closer look
        return {mark for pair in zip(old, new, strict=True) if pair[0] != pair[1] for mark in pair}
    changed = set(old).symmetric_difference(new)
    old_order, new_order = ([mark for mark in marks if mark not in changed] for marks in (old, new))
    if old_order != new_order:
        for before, after in zip_longest(old_order, new_order):
            if before != after:
                changed.update(filter(None, (before, after)))
    return changed


def _weight(sprite: pygame.Surface) -> int:
    return 4 * sprite.get_width() * sprite.get_height() + 1_000


def _merged(patches: list[pygame.Rect]) -> list[pygame.Rect]:
    merged: list[pygame.Rect] = []
    for patch in filter(None, patches):
        while (touching := patch.collidelist(merged)) >= 0:
            patch.union_ip(merged.pop(touching))
        merged.append(patch)
    return merged if len(merged) <= MAX_PATCHES else [merged[0].unionall(merged)]


def _corner(pen: Pen, colour: Colour, right: int, low: int) -> None:
    pen.circle(((1 - right) * pen.w, (1 - low) * pen.h), pen.w, colour)
