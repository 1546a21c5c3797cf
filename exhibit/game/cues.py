"""What the LEDs and the buzzer should say."""

from typing import NamedTuple

from .view import View

Lamps = tuple[bool, bool, bool]
Tune = tuple[tuple[float | None, float], ...]  # Hz, or None for a rest, and seconds

BUZZ: Tune = ((220, 0.25),)
FANFARE: Tune = (
    (523, 0.12), (None, 0.03), (659, 0.12), (None, 0.03), (784, 0.12), (None, 0.03),
    (1047, 0.22), (None, 0.06), (784, 0.12), (None, 0.03), (1047, 0.5),
)  # fmt: skip
CELEBRATION_SECONDS = 3.0
HINT_BEAT_SECONDS = 0.5


def lamp(peg: int | None) -> Lamps:
    return (peg == 0, peg == 1, peg == 2)


class Cue(NamedTuple):
    red: Lamps = lamp(None)
    green: Lamps = lamp(None)
    tone: float | None = None


QUIET = Cue()


class Cues:
    def __init__(self) -> None:
        self._tune: Tune = ()
        self._tune_began = self._hint_began = 0.0
        self._last = View()

    def celebrate(self, now: float) -> None:
        self._tune, self._tune_began = FANFARE, now

    def at(self, view: View, now: float) -> Cue:
        if view is not self._last:
            if view.fouls > self._last.fouls and view.sure:
                self._tune, self._tune_began = BUZZ, now
            if view.hint != self._last.hint:
                self._hint_began = now
            self._last = view
        elapsed = now - self._tune_began
        if elapsed >= CELEBRATION_SECONDS:
            self._tune = ()
        tone = _note(self._tune, elapsed)
        if not view.sure:
            return Cue(tone=tone)
        if view.repair:
            return Cue(lamp(view.repair.peg), lamp(view.repair.home), tone)
        if hint := view.hint:
            from_then_to = (hint.source, hint.target, None)[int((now - self._hint_began) / HINT_BEAT_SECONDS) % 3]
            return Cue(green=lamp(hint.target if (hint.lid, hint.source) in view.held else from_then_to), tone=tone)
        if self._tune is FANFARE:
            return Cue(green=lamp(int(elapsed * 6) % 3), tone=tone)
        return Cue(tone=tone) if tone else QUIET


def _note(tune: Tune, elapsed: float) -> float | None:
    for tone, seconds in tune:
        if elapsed < seconds:
            return tone
        elapsed -= seconds
    return None
