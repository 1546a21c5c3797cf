"""Text, wrapped and shrunk to fit its box."""

from functools import lru_cache
from typing import Literal
from zlib import crc32

import font_source_sans_pro
import pygame

from .theme import SMALL, Colour

Align = Literal["left", "centre", "right"]
ALIGNMENTS = {"left": pygame.FONT_LEFT, "centre": pygame.FONT_CENTER, "right": pygame.FONT_RIGHT}
FACES = {False: font_source_sans_pro.SourceSansPro, True: font_source_sans_pro.SourceSansProBold}
LINE_SPACING = 1.14


@lru_cache(maxsize=16)
def font(pixels: int, bold: bool) -> pygame.Font:
    face = pygame.Font(FACES[bold], pixels)
    face.set_linesize(round(pixels * LINE_SPACING))
    return face


@lru_cache(maxsize=256)
def legible(words: str, width: float = float("inf")) -> str:
    """People's own words, cut to fit a width. Letters that the font lacks give way to a number, always the same."""
    face, large = font(SMALL, bold=True), font(1000, bold=True)
    empty_box = large.metrics("\U0010fffd")  # what is drawn for a missing letter; at this size no real one matches it
    shown = " ".join("".join(letter for letter in words if large.metrics(letter) != empty_box).split())
    if not shown or sum(map(str.isalnum, shown)) < sum(map(str.isalnum, words)):
        shown = f"{shown} #{crc32(words.encode(errors='replace')) % 1000:03}".strip()
    while len(shown) > 1 and face.size(shown)[0] > width * 0.95:
        shown = shown[:-2].rstrip() + "…"
    return shown


def wrap(text: str, face: pygame.Font, width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ") if face.size(paragraph)[0] > width else [paragraph]
        for word in words:
            if face.size(f"{line} {word}")[0] <= width:
                line += f" {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def render(
    text: str, room: tuple[int, int], pixels: int, smallest: int, colour: Colour, bold: bool, align: Align
) -> tuple[pygame.Surface, bool]:
    """The largest lettering, from `pixels` down to `smallest`, that fits the room; and whether any did."""
    text = text.replace("\0", "")
    while True:
        face = font(pixels, bold)
        lines = wrap(text, face, room[0])
        fits = len(lines) * face.get_linesize() <= room[1] and all(face.size(line)[0] <= room[0] for line in lines)
        if fits or pixels <= smallest:
            break
        pixels = max(smallest, int(pixels * 0.92))
    face.align = ALIGNMENTS[align]
    if fits:
        return face.render("\n".join(lines), True, colour), True
    whole = face.render(text, True, colour, wraplength=max(room[0], pixels))  # breaks inside words, as in a long path
    return whole.subsurface(whole.get_rect().clip(0, 0, *room)), whole.get_height() <= room[1]
