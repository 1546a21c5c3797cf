"""Smooth shapes. A picture is painted larger than it is shown, then shrunk."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from .box import Box, Point
from .theme import Colour

SMALL_PICTURE_PIXELS = 12_000


class Pen:
    """Paints a picture `w` by `h` units, from (0, 0) at its top left."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        over = 4 if size[0] * size[1] < SMALL_PICTURE_PIXELS else 2
        self.w, self.h = size[0] / scale, size[1] / scale
        self.box = Box(0, 0, self.w, self.h)
        self._size, self._scale = size, scale * over
        self._surface = pygame.Surface((size[0] * over, size[1] * over), pygame.SRCALPHA)

    def rect(self, box: Box, colour: Colour, radius: float = 0) -> None:
        pixels = [round(value * self._scale) for value in box]
        pygame.draw.rect(self._surface, colour, pixels, border_radius=round(radius * self._scale))

    def circle(self, centre: Point, radius: float, colour: Colour, alpha: int = 255) -> None:
        scale, ink = self._scale, (*colour, alpha)
        pygame.draw.circle(self._surface, ink, Vector2(centre) * scale, radius * scale)

    def polygon(self, points: Sequence[Point | Vector2], colour: Colour) -> None:
        pygame.draw.polygon(self._surface, colour, [Vector2(point) * self._scale for point in points])

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """A polyline, with round ends and joins."""
        for start, end in pairwise(map(Vector2, points)):
            if start != end:
                side = (end - start).rotate(90).normalize() * width / 2
                self.polygon([start + side, end + side, end - side, start - side], colour)
        for point in points:
            self.circle(point, width / 2, colour)

    def arrow(self, points: Sequence[Point], colour: Colour, width: float = 3) -> None:
        """A line with a head beyond its last point."""
        self.line(points, colour, width)
        end = Vector2(points[-1])
        along = (end - points[-2]).normalize() * width
        side = along.rotate(90) * 1.8
        self.polygon([end + along * 2.6, end - along * 0.6 + side, end - along * 0.6 - side], colour)

    def paint(self, painter: Callable[..., None], *details: object) -> pygame.Surface:
        painter(self, *details)
        return pygame.transform.smoothscale(self._surface, self._size)
