"""Text, wrapped and shrunk to fit its box."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal
from zlib import crc32

import pygame

from exhibit.fonts import DEVANAGARI, JOINERS, LATIN, Typeface, typeface_for

from .theme import SMALL, Colour

Align = Literal["left", "centre", "right"]
ALIGNMENTS = {"left": pygame.FONT_LEFT, "centre": pygame.FONT_CENTER, "right": pygame.FONT_RIGHT}
VIRAMA = "\u094d"  # joins two consonants into one shape
MAX_LETTERS = 3_000  # more than a screen can hold, and measuring more takes long


@cache
def _pool(path: str) -> list[pygame.Font]:
    """Resizing a font is much quicker than opening one, but empties its glyph cache. With two, a race needs neither."""
    return [pygame.Font(path), pygame.Font(path)]


def font(pixels: int, bold: bool, typeface: Typeface = LATIN) -> pygame.Font:
    """For the drawing thread only, and not to be kept: a later call may resize it."""
    size = max(1, round(pixels * typeface.size))
    pool = _pool(typeface.bold if bold else typeface.regular)
    if pool[0].point_size != size:
        pool.reverse()  # the most recently used goes first
    face = pool[0]
    if face.point_size != size:
        face.point_size = size
    face.set_linesize(round(size * typeface.line_spacing))
    if typeface.script:
        face.set_script(typeface.script)
    return face


@lru_cache(maxsize=256)
def legible(words: str, width: float = float("inf")) -> str:
    """People's own words, cut to fit a width. Letters that the font lacks give way to a number, always the same."""
    words = words[:MAX_LETTERS]
    typeface = typeface_for(words)
    shown = " ".join("".join(letter for letter in words if _can_show(letter, typeface)).split())
    if not shown.strip(JOINERS) or sum(map(str.isalnum, shown)) < sum(map(str.isalnum, words)):
        shown = f"{shown} #{crc32(words.encode(errors='replace')) % 1000:03}".strip()
    face = font(SMALL, True, typeface)
    return shown if face.size(shown)[0] <= width * 0.95 else _cut_short(shown, face, width * 0.95)


def showable(text: str) -> str:
    """The text with a dot in place of each letter that the font lacks."""
    typeface = typeface_for(text)
    return "".join(" " if letter.isspace() else letter if _can_show(letter, typeface) else "•" for letter in text)


def opening(text: str, letters: int) -> str:
    """As many whole sentences as fit in so many letters. The first may take twice that."""
    ends = [found.end() for found in re.finditer(r"[.!?।](?=\s)|$", text)]
    end = max((end for end in ends if end <= letters), default=ends[0])
    return text[:end] if end <= 2 * letters else text[: 2 * letters].rsplit(" ", 1)[0] + "…"


def edges(text: str) -> list[int]:
    """Where text may be split, or a cursor stand: not before a vowel sign or an accent, nor inside a conjunct."""
    inside = (
        place
        for place in range(1, len(text))
        if not unicodedata.category(text[place]).startswith("M") and text[place - 1] != VIRAMA
    )
    return [0, *inside, len(text)]


@lru_cache(maxsize=1024)
def _can_show(letter: str, typeface: Typeface) -> bool:
    if letter.isspace() or (letter in JOINERS and typeface is DEVANAGARI):
        return True
    large = font(1000, True, typeface)
    empty_box = large.metrics("\U0010fffd")  # what is drawn for a missing letter; at this size no real one matches it
    return not unicodedata.category(letter).startswith("C") and large.metrics(letter) != empty_box


def line_starts(text: str, face: pygame.Font, width: int, break_words: bool = True) -> list[int]:
    """Where each line of a paragraph begins. Only a word that is wider than a whole line is ever broken."""
    starts = [0]
    for word in re.finditer("[^ ]+", text):
        while face.size(text[starts[-1] : word.end()])[0] > width:
            if break_words and face.size(word[0])[0] > width:
                start = starts[-1] + _letters_that_fit(text[starts[-1] : word.end()], face, width)
            else:
                start = word.start()
            if not starts[-1] < start < word.end():
                break
            starts.append(start)
    return starts


def wrap(text: str, face: pygame.Font, width: int, break_words: bool = False) -> list[str]:
    lines: list[str] = []
    for paragraph in re.sub(" ([−→]) ", "\u00a0\\1\u00a0", text).split("\n"):  # 2ⁿ − 1 and A → B stay on one line
        starts = line_starts(paragraph, face, width, break_words) if face.size(paragraph)[0] > width else [0]
        lines += [paragraph[start:end].rstrip(" ") for start, end in pairwise(starts)] + [paragraph[starts[-1] :]]
    return lines


def _letters_that_fit(text: str, face: pygame.Font, width: float) -> int:
    """How many of the text's letters fit in the width, and at least one."""
    ends = edges(text)[1:]
    return ends[max(0, bisect_right(ends, width, key=lambda end: face.size(text[:end])[0]) - 1)]


def _cut_short(text: str, face: pygame.Font, width: float) -> str:
    return text[: _letters_that_fit(text, face, width - face.size("…")[0])].rstrip() + "…"


def render(
    text: str, room: tuple[int, int], pixels: int, smallest: int, colour: Colour, bold: bool, align: Align
) -> tuple[pygame.Surface, bool]:
    """The largest lettering, from `pixels` down to `smallest`, that fits the room; and whether any did."""
    text = text[:MAX_LETTERS].replace("\0", "")
    typeface = typeface_for(text)
    while True:
        face = font(pixels, bold, typeface)
        lines = wrap(text, face, room[0], break_words=pixels <= smallest)
        widths = [face.size(line)[0] for line in lines]
        fits = len(lines) * face.get_linesize() <= room[1] and max(widths) <= room[0]
        if fits or pixels <= smallest:
            break
        pixels = max(smallest, int(pixels * 0.92))
    face.align = ALIGNMENTS[align]
    if not any(widths):  # SDL refuses to render text that has no width
        return pygame.Surface((0, face.get_height())), True
    rows = max(1, room[1] // face.get_linesize())
    if len(lines) > rows:
        lines[rows - 1 :] = [_cut_short(lines[rows - 1], face, room[0])]
    return face.render("\n".join(lines), True, colour), fits
