"""Text, wrapped and shrunk to fit its box."""

from functools import lru_cache
from typing import Literal

import font_source_sans_pro
import pygame

from .theme import Colour

Align = Literal["left", "centre", "right"]
ALIGNMENTS = {"left": pygame.FONT_LEFT, "centre": pygame.FONT_CENTER, "right": pygame.FONT_RIGHT}
FACES = {False: font_source_sans_pro.SourceSansPro, True: font_source_sans_pro.SourceSansProBold}
LINE_SPACING = 1.14


@lru_cache(maxsize=24)
def font(pixels: int, bold: bool) -> pygame.Font:
    face = pygame.Font(FACES[bold], pixels)
    face.set_linesize(round(pixels * LINE_SPACING))
    return face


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
