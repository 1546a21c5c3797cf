"""The computer's speaker: the voice's clips, and the buzzer's tones for a board with no buzzer of its own."""

import ctypes
import logging
import os
import sys
import time
from array import array
from functools import lru_cache
from math import inf, sin, tau
from pathlib import Path

import pygame

from hardware.machine import prefer_usb_speaker

RATE = 22_050
LOUD, SOFT = 6_000, 2_000
CYCLES = 40  # in one loop; a whole number, so that it repeats without a click
LOOK_AGAIN_SECONDS = 10.0  # for a speaker, and only when there is something to play

log = logging.getLogger(__name__)


class Speaker:
    """With no sound device, it does nothing."""

    def __init__(self) -> None:
        self._tone: float | None = None
        self._next_look = -inf

    @property
    def playing_clip(self) -> bool:
        return bool(pygame.mixer.get_init()) and pygame.mixer.music.get_busy()

    def play_tone(self, tone: float | None, soft: bool = False) -> None:
        if tone != self._tone and self._open():
            self._tone = tone
            pygame.mixer.stop()
            if tone:
                _sound(tone, SOFT if soft else LOUD).play(loops=-1, maxtime=1_000)

    def play_clip(self, path: Path) -> bool:
        """It is streamed, so it starts at once and only one can play. False if the file is no good."""
        if self._open():
            try:
                if path.suffix.lower() == ".wav" and not pygame.mixer.Sound(path).get_length():
                    raise pygame.error("it is empty")
                pygame.mixer.music.load(path)
                pygame.mixer.music.play()
            except pygame.error as error:
                log.warning("%s can't be played (%s). Record it again, as WAV, Ogg or MP3.", path, error)
                return False
        return True

    def stop_clip(self) -> None:
        if self.playing_clip:
            pygame.mixer.music.stop()

    def _open(self) -> bool:
        """On first use, as the mixer's thread costs CPU."""
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + LOOK_AGAIN_SECONDS
            _look_for_speaker()
        return bool(pygame.mixer.get_init())


def _look_for_speaker() -> None:
    # With no device, Windows' SDL keeps trying for 8 s. A thread is no cure, as pygame holds Python's lock meanwhile.
    if sys.platform == "win32" and not ctypes.windll.winmm.waveOutGetNumDevs():
        return
    card = os.environ.get("ALSA_CARD")
    prefer_usb_speaker()
    if os.environ.get("ALSA_CARD") != card:  # just plugged in, to a Pi that may be playing to a silent screen
        pygame.mixer.quit()
        _sound.cache_clear()
    try:
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)  # does nothing if it is open
    except pygame.error as error:
        log.info("No sound: %s", error)


@lru_cache(maxsize=32)
def _sound(tone: float, volume: int) -> pygame.mixer.Sound:
    length = round(RATE * CYCLES / tone)
    turns = (tau * CYCLES * sample / length for sample in range(length))
    return pygame.mixer.Sound(buffer=array("h", (round(volume * (sin(turn) + sin(3 * turn) / 3)) for turn in turns)))
