"""Plays the buzzer's tones on the computer's speaker, for a board with no buzzer of its own."""

import logging
from array import array
from functools import cache
from math import sin, tau

import pygame

RATE = 22_050
VOLUME = 6_000
CYCLES = 40  # in one loop; a whole number, so that it repeats without a click


class Speaker:
    def __init__(self) -> None:
        self._tone: float | None = None
        self._works = True

    def play(self, tone: float | None) -> None:
        if tone == self._tone or not self._works:
            return
        self._tone = tone
        try:
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)  # on first use: its thread costs CPU
            pygame.mixer.stop()
            if tone:
                _sound(tone).play(loops=-1, maxtime=1_000)
        except pygame.error as error:
            logging.getLogger(__name__).info("No sound: %s", error)
            self._works = False


@cache
def _sound(tone: float) -> pygame.mixer.Sound:
    length = round(RATE * CYCLES / tone)
    turns = (tau * CYCLES * sample / length for sample in range(length))
    return pygame.mixer.Sound(buffer=array("h", (round(VOLUME * (sin(turn) + sin(3 * turn) / 3)) for turn in turns)))
