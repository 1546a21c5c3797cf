"""Text, wrapped and shrunk to fit its box."""

import unicodedata
from functools import lru_cache
from typing import Literal
from zlib import crc32

import pygame

from exhibit.fonts import DEVANAGARI, LATIN, Typeface, typeface_for

from .theme import SMALL, Colour

Align = Literal["left", "centre", "right"]
ALIGNMENTS = {"left": pygame.FONT_LEFT, "centre": pygame.FONT_CENTER, "right": pygame.FONT_RIGHT}
JOINERS = "\u200c\u200d"  # invisible, but they choose the shape of a conjunct


@lru_cache(maxsize=16)
def font(pixels: int, bold: bool, typeface: Typeface = LATIN) -> pygame.Font:
    size = max(1, round(pixels * typeface.size))
    face = pygame.Font(typeface.bold if bold else typeface.regular, size)
    face.set_linesize(round(size * typeface.line_spacing))
    if typeface.script:
        face.set_script(typeface.script)
    return face


@lru_cache(maxsize=256)
def legible(words: str, width: float = float("inf")) -> str:
    """People's own words, cut to fit a width. Letters that the font lacks give way to a number, always the same."""
    typeface = typeface_for(words)
    shown = " ".join("".join(letter for letter in words if _can_show(letter, typeface)).split())
    if not shown.strip(JOINERS) or sum(map(str.isalnum, shown)) < sum(map(str.isalnum, words)):
        shown = f"{shown} #{crc32(words.encode(errors='replace')) % 1000:03}".strip()
    while len(shown) > 1 and font(SMALL, True, typeface).size(shown)[0] > width * 0.95:
        shown = shown[:-2].rstrip() + "…"
    return shown


def _can_show(letter: str, typeface: Typeface) -> bool:
    if letter.isspace() or (letter in JOINERS and typeface is DEVANAGARI):
        return True
    large = font(1000, True, typeface)
    empty_box = large.metrics("\U0010fffd")  # what is drawn for a missing letter; at this size no real one matches it
    return not unicodedata.category(letter).startswith("C") and large.metrics(letter) != empty_box


def wrap(text: str, face: pygame.Font, width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in text.replace(" − ", "\u00a0−\u00a0").split("\n"):  # so that 2ⁿ − 1 stays on one line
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
    text, typeface = text.replace("\0", ""), typeface_for(text)
    while True:
        face = font(pixels, bold, typeface)
        lines = wrap(text, face, room[0])
        widths = [face.size(line)[0] for line in lines]
        fits = len(lines) * face.get_linesize() <= room[1] and max(widths) <= room[0]
        if fits or pixels <= smallest:
            break
        pixels = max(smallest, int(pixels * 0.92))
    face.align = ALIGNMENTS[align]
    if not any(widths):  # SDL refuses to render text that has no width
        return pygame.Surface((0, face.get_height())), True
    if fits:
        return face.render("\n".join(lines), True, colour), True
    whole = face.render(text, True, colour, wraplength=max(room[0], pixels))  # breaks inside words, as in a long path
    return whole.subsurface(whole.get_rect().clip(0, 0, *room)), whole.get_height() <= room[1]
