"""The whole exhibit on a virtual clock, with no threads, and a visitor's verbs to drive it."""

from functools import cache

import pygame
from fontTools.ttLib import TTFont

from exhibit import language
from exhibit.app import Options, assemble, finish_starting
from exhibit.config import DataFolder, Settings, Setup
from exhibit.fonts import typeface_for
from exhibit.kiosk.languages import ENGLISH
from exhibit.kiosk.screens.code_pad import CodePad
from exhibit.kiosk.shell.shell import Shell
from tests.visitor import Inline, Visitor, calibration_of
from tools.simulation import SimulatedBoard

SIZES = ((800, 480), (1280, 720), (1920, 1080))
FRAME_SECONDS = 0.1
CODE = "7391"
FINGER_EVENTS = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
MOUSE_EVENTS = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP


@cache
def glyphs(typeface):
    return set.intersection(
        *({"\n", *map(chr, TTFont(face).getBestCmap())} for face in (typeface.regular, typeface.bold))
    )


class Listener:
    """Stands in for the speaker, and notes each clip that starts. Every clip lasts a second."""

    def __init__(self, clock):
        self.heard, self._clock, self._ends = [], clock, 0

    @property
    def playing_clip(self):
        return self._clock() < self._ends

    def play_clip(self, path):
        assert not self.playing_clip, "the voice talked over itself"
        if path.read_bytes() == b"not sound":
            return False
        self.heard.append(path.stem)
        self.playing, self._ends = path, self._clock() + 1
        return True

    def stop_clip(self):
        self._ends = 0


def configure(path, sensor, **settings):
    """Leave settings and a calibration in a data folder, as set-up does."""
    DataFolder(path).save(Setup(Settings(sensor=sensor, **{"code": CODE} | settings), calibration_of(sensor)))


class CountingShell(Shell):
    """Counts the screens that raised, which the kiosk itself only logs."""

    failures = 0

    def _recover(self):
        self.failures += 1
        super()._recover()


class Rehearsal(Visitor):
    """With `real`, the exhibit takes a simulated board for a real one, plugged in behind its drivers.

    Any pad is answered with CODE, unless the test has set another code or `knows_code` is off.
    """

    knows_code = True

    def __init__(
        self, path, real=None, lids=3, size=SIZES[0], configured=True, by_keys=False, fault=None, writer=None, **options
    ):
        pygame.display.init()
        pygame.font.init()
        self.now, self.by_keys, self.forgiving = 1000.0, by_keys, False
        self.real = SimulatedBoard(real, lids=lids) if real else None
        if fault:
            self.real.set_fault(fault)
        if real and configured:
            configure(path, real)
        options = Options(lids=lids, **options)
        self.speaker = Listener(lambda: self.now)
        self.kiosk = assemble(
            DataFolder(path), options, writer or Inline(), Inline(), self.speaker, lambda *_: self.real.open_rig()
        )
        self.kiosk.nav.now = self._framed = self.now
        self.shell = CountingShell(self.kiosk, pygame.Surface(size))
        self.station, self.logbook = self.kiosk.live.station, self.kiosk.logbook
        self.cues = []  # every change on a real board's output pins
        self.shown = set()  # every text that has been on the screen
        self.translated = set()  # and those of them on screens that are translated
        finish_starting(self.kiosk)
        self.wait(2)

    @property
    def screen(self):
        return type(self.kiosk.nav.screens[-1]).__name__

    @property
    def words(self):
        return " | ".join(self.shell.canvas.texts).replace("\n", " ")

    @property
    def labels(self):
        return [target.label for target in self.shell.canvas.targets]

    def frame(self, *events):
        self._framed = self.now
        self.shell.frame(self.now, list(events))
        while self.kiosk.jobs.busy:  # they are done already, so this only collects them
            self.shell.frame(self.now, [])
        pad = self.kiosk.nav.screens[-1]
        if self.knows_code and isinstance(pad, CodePad) and self.kiosk.setups.settings.code in ("", CODE):
            notice = self.kiosk.nav.notice
            pad.entered(CODE)
            self.kiosk.nav.notice = notice
            self.frame()
        self.shown.update(self.shell.canvas.texts)
        if self.kiosk.nav.screens[-1].translated:
            self.translated.update(self.shell.canvas.texts)
        assert self.forgiving or not self.shell.failures, "a screen raised: see the captured log"

    def step(self):
        self.now += self.step_seconds
        if self.real:
            self.real.advance(self.now)
        changed = self.station.step(self.now)
        if changed and self.real and self.cues[-1:] != [cue := self.real.outputs()]:
            self.cues.append(cue)
        if changed or self.now - self._framed >= FRAME_SECONDS:
            self.frame()

    def press(self, *keys):
        for key in keys:
            typed = key if len(key) == 1 else " " if key == "space" else ""
            code = pygame.key.key_code(key.lower()) if key.isascii() else 0
            text = [pygame.Event(pygame.TEXTINPUT, text=typed)] if typed else []
            self.frame(pygame.Event(pygame.KEYDOWN, key=code, mod=0), *text)
            self.step()
        self.frame()

    def tap(self, *labels):
        """Use each button in turn: with the mouse or, `by_keys`, with Tab and Enter."""
        for english in labels:
            label = english if english in self.labels else language._(english)
            assert label in self.labels, f"no {label!r} among {self.labels}"
            if self.by_keys:
                self.press("tab")
                while self.labels[self.shell.controls.focus] != label:
                    self.press("tab")
                self.press("return")
            else:
                canvas = self.shell.canvas
                pos = canvas.pixel_at(canvas.targets[self.labels.index(label)].box.centre)
                self.frame(
                    *(pygame.Event(kind, button=1, pos=pos) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
                )
            self.step()
            self.frame()

    def drag(self, start, end, finger=False):
        canvas = self.shell.canvas
        kinds = FINGER_EVENTS if finger else MOUSE_EVENTS
        for kind, label in zip(kinds, (start, end, end), strict=True):
            x, y = canvas.pixel_at(canvas.targets[self.labels.index(label)].box.centre)
            shares = {"x": x / canvas.surface.width, "y": y / canvas.surface.height}
            self.frame(pygame.Event(kind, **shares if finger else {"pos": (x, y), "button": 1}))
            self.wait(0.1)

    def missing_glyphs(self):
        return {letter for text in self.shown for letter in set(text) - glyphs(typeface_for(text))}

    def photograph(self, path):
        pygame.image.save(self.shell.canvas.surface, path)

    def close(self):
        self.kiosk.nav.close_all()
        self.kiosk.languages.choose(ENGLISH)
        self.station.close()
        self.logbook.close()
