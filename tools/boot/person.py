"""Someone at the emulated exhibit, who reads the screen, taps it and moves the lids. The labels are all here."""

import csv
import shutil
from itertools import count

from exhibit.puzzle import solve

from .image import CACHE
from .machine import Machine
from .reading import Page

SCREENSHOTS = CACHE / "screenshots"
LIDS = 3
START_UP_SECONDS, ANSWER_SECONDS = 120, 60

SET_UP = "Which one have you built"
READY = "Lift the top lid|can you do it in"
FOUL = "Big lid on a small"
RESULT, UNSAVED = "Your result", "not saved"
NO_BRIDGE = "feel the lids|not connected"
AGREE, CALIBRATED, PLAY = f"Yes, {LIDS} lids", "Ready to play", "^Play$"
SAFE, UNREADABLE = "safe to pull", "FAT32"
CLOCK_SET = "clock is set"

TO_LOAD_CELLS = ("^Raspberry Pi", "^Load cells$")
TO_RECALIBRATE = ("^Board", "^Recalibrate")
TO_COPY = ("^Files", "^Save a copy")
TO_IMPORT = ("^Files", "^Import a sheet", r"times\.csv", "^Import$")
TO_CLOCK = ("^Date and time",)
SHUT_DOWN, ALL_SAVED = "^Shut down$", "Every result is saved"


class Person:
    def __init__(self, machine: Machine, scene: str) -> None:
        self.machine, self.board = machine, machine.board
        self._page: Page | None = None
        self._folder, self._numbers = SCREENSHOTS / scene, count(1)
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True)

    def look(self) -> Page:
        picture = self.machine.photograph()
        if self._page is None or picture != self._page.picture:
            self._page = Page(picture)
        return self._page

    def keep(self, name: str) -> None:
        self.machine.photograph().save(self._folder / f"{next(self._numbers):02}-{name}.png")

    def see(self, words: str, name: str = "", seconds: float = ANSWER_SECONDS) -> Page:
        """Wait for these words, and with a `name` keep a screenshot."""
        give_up = self.machine.now + seconds
        while not (page := self.look()).find(words):
            assert self.machine.now < give_up, f"Expected “{words}”, but the screen says: {page.text}"
            self.machine.wait(0.5)
        if name:
            self.keep(name)
        return page

    def tap(self, *labels: str) -> None:
        for label in labels:
            place = self.see(label).find(label)
            assert place
            self.machine.touch(*place)

    def switch_on(self, name: str) -> None:
        """The tower is stood on A while the machine starts."""
        self.board.restack(LIDS)
        self.machine.switch_on()
        self.machine.plug_bridge()
        self.see(READY, name, START_UP_SECONDS)

    def service(self, *labels: str) -> None:
        self.machine.press("f10")
        self.see("^Diagnosis")
        self.tap(*labels)

    def turn_year(self, years: int) -> None:
        """The dial's buttons have no words: they are above and below its number."""
        place = self.see("^Year").find("^Year")
        assert place
        for _ in range(abs(years)):
            self.machine.touch(place[0], place[1] + (45 if years > 0 else 170))
        self.tap("^Set the clock")

    def finish_moving(self) -> None:
        self.machine.wait_until(lambda: not self.board.busy, 120)

    def start_calibrating(self) -> None:
        """Leaves the lids on their way round the pegs."""
        self.board.restack(0)
        self.finish_moving()
        self.tap("^The pegs are empty")
        self.board.pause(4)
        for peg in range(3):
            for lid in range(LIDS, 0, -1):
                self.board.put(lid, peg)
                self.board.pause(1.5)
            self.board.clear(peg)
            self.board.pause(1.5)

    def stand_tower(self) -> None:
        self.board.restack(LIDS)
        self.board.pause(2)
        self.finish_moving()

    def move(self, source: int, target: int) -> None:
        self.board.lift(source)
        self.board.place(target)

    def solve(self, first: int = 0, last: int | None = None) -> None:
        """Leaves these moves of the shortest solution under way."""
        for move in list(solve(LIDS))[first:last]:
            self.move(move.source, move.target)

    def see_result(self, name: str) -> None:
        self.finish_moving()
        self.see(RESULT, name)
        self.machine.press("esc")  # confetti is slow to emulate

    def logbook(self) -> list[dict[str, str]]:
        return list(csv.DictReader(self.machine.terminal("hanoi log export").removeprefix("\ufeff").splitlines()))
