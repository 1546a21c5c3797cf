"""Says one line at a time, and drops whatever the play has overtaken."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from exhibit.game import View

from .lines import Line, about_play
from .speaker import Speaker

SHIPPED = Path(__file__).parent / "clips"
KINDS = (".wav", ".ogg", ".mp3")


class Voice:
    """A recording in `folder`/LANGUAGE replaces the shipped clip, if it plays. A line with no clip is not said."""

    def __init__(self, speaker: Speaker, folder: Path) -> None:
        self.describing = False  # the spoken mode, which also says where the lids stand
        self._speaker, self._folder = speaker, folder
        self._waiting: list[Line] = []
        self._outlasts_moves = False

    def knows(self, language: str) -> bool:
        return any(language.lower() in _listing(root) for root in (self._folder, SHIPPED))

    def say(self, lines: Iterable[Line], outlasts_moves: bool = False) -> None:
        """Interrupt with these lines. The next move silences them, unless `outlasts_moves`."""
        self._speaker.stop_clip()
        self._waiting, self._outlasts_moves = list(lines), outlasts_moves

    def add(self, line: Line) -> None:
        self._waiting.append(line)

    def follow(self, before: View, view: View, simulated: bool) -> None:
        if lines := about_play(before, view, self.describing, simulated):
            self.say(lines)
        elif view.stacks != before.stacks and not view.held and not self._outlasts_moves:
            self.say([])

    def update(self, language: str, muted: bool, buzzing: bool) -> None:
        """Start the next line if the last has ended, and the buzzer has had its say."""
        if muted:
            self.say([])
        while self._waiting and not buzzing and not self._speaker.playing_clip:
            for clip in self._clips(self._waiting.pop(0), language):
                if self._speaker.play_clip(clip):
                    break

    def _clips(self, line: Line, language: str) -> Iterator[Path]:
        """A line's recordings, the user's before the shipped."""
        for root in (self._folder, SHIPPED):
            if folder := _listing(root).get(language.lower()):
                yield from filter(None, map(_listing(folder).get, (line.clip.lower() + kind for kind in KINDS)))


def _listing(folder: Path) -> dict[str, Path]:
    """By name in lower case, as capitals in a file's name don't matter."""
    return {path.name.lower(): path for path in folder.glob("*")}
