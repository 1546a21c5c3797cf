"""A fair day on the virtual clock: `python -m tests.soak SENSOR HOURS [SEED]`."""

import logging
import os
import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from exhibit.files import UserError
from exhibit.game.plan import CLASSIC
from exhibit.game.play import Phase
from exhibit.puzzle import C, after, legal_moves, tower, way_home
from exhibit.station.scribe import Scribe
from hardware.simulated import Fault
from tests.rehearsal import Rehearsal
from tools.bench.memory import resident_megabytes

KEYS = [*"abcghklmnprstvwy1234567-=", "space", "return", "tab", "left", "right", "escape", "f10", "backspace"]


class Fair:
    """Visitors come one after another. What a careful one did must be in the logbook exactly."""

    def __init__(self, show, seed):
        self.show, self.board, self.chance = show, show.real, Random(seed)
        self.seen, self.screens, self.misses = Counter(), set(), []

    def visit(self):
        kinds = {self.careful: 4, self.rough: 3, self.button_masher: 3, self.cable_kicker: 1, self.nobody: 1}
        (visitor,) = self.chance.choices(list(kinds), list(kinds.values()))
        self.tidy_up()
        visitor()
        self.seen[visitor.__name__] += 1

    def tidy_up(self):
        show = self.show
        if show.screen not in ("GameScreen", "ResultScreen") or show.view.plan != CLASSIC or show.kiosk.standing_in:
            self.nobody()
        lids = self.chance.choice((1, 2, 3, 3, 3, 4, 4, 5, 6))
        self.board.restack(lids)
        if not self.becomes_ready(lids):  # then do as the fair-day page says
            self.seen["second rebuilds"] += 1
            self.board.restack(0)
            self.pause(5)
            for lid in range(lids, 0, -1):
                self.board.put(lid, 0)
                self.pause(1)
            assert self.becomes_ready(lids), f"a rebuilt tower of {lids} made no game at {show.now:.0f} s"

    def becomes_ready(self, lids):
        self.pause(3)
        for _ in range(15):
            view = self.show.view
            if (view.phase, view.lids, view.sure) == (Phase.READY, lids, True):
                return True
            self.pause(1)
        return False

    def pause(self, seconds):
        while self.board.busy:
            self.show.step()
        self.show.wait(seconds)

    def careful(self):
        """Sometimes takes a longer way, and repairs every foul."""
        board, lids = self.board, len(self.board.stacks[0])
        position, moves, fouls = tower(lids), 0, 0
        while position != tower(lids, C):
            move = next(way_home(position))
            detour = self.chance.choice(list(legal_moves(position)))
            if self.chance.random() < 0.1 and after(position, detour) != tower(lids):
                move = detour
            pegs = [move.source, move.target]
            if moves and move.lid > 1 and self.chance.random() < 0.1:
                pegs, fouls = [move.source, position[0], position[0], move.source, *pegs], fouls + 1
            for peg in pegs:
                board.tap(peg)
                self.pause(self.chance.uniform(0.1, 0.8))
            if self.chance.random() < 0.05:
                self.chance.choice((board.bump, lambda: board.lean(self.chance.randrange(3))))()
                self.pause(0.5)
            position, moves = after(position, move), moves + 1
        self.pause(3)
        logged = [
            (e.attempt.outcome, e.attempt.lids, e.attempt.move_count, e.attempt.fouls)
            for e in self.show.logbook.recent(1, with_hidden=True)
        ]
        if logged != [("solved", lids, moves, fouls)]:
            self.misses.append((round(self.show.now), (lids, moves, fouls), logged))

    def rough(self):
        """Reads nothing, and cheats."""
        board, chance = self.board, self.chance
        for _ in range(chance.randrange(4, 40)):
            peg, count = chance.randrange(3), chance.randint(1, 3)
            acts = (board.tap, board.lift, board.lean, board.clear, lambda peg: board.put(chance.randint(1, 6), peg))
            chance.choices(acts, (12, 1, 1, 0.2, 0.3))[0](peg)
            if chance.random() < 0.15:
                chance.choice((board.lift, board.place))(peg, count)
            if chance.random() < 0.05:
                board.bump()
            self.pause(chance.uniform(0, 1))

    def button_masher(self):
        show, chance = self.show, self.chance
        for _ in range(chance.randrange(10, 80)):
            canvas, roll = show.shell.canvas, chance.random()
            if roll < 0.6:
                show.tap(chance.choice(show.labels))
            elif roll < 0.8:
                show.press(chance.choice(KEYS))
            elif roll < 0.9:
                x, y = chance.random(), chance.random()
                show.frame(*(pygame.Event(kind, x=x, y=y) for kind in (pygame.FINGERDOWN, pygame.FINGERUP)))
            else:
                self.board.tap(chance.randrange(3))
            self.screens.add(show.screen)
            show.wait(chance.uniform(0.05, 0.7))
            assert canvas.targets

    def cable_kicker(self):
        self.board.tap(0)
        self.board.set_fault(self.chance.choice(list(Fault)), self.chance.randrange(3))
        self.rough() if self.chance.random() < 0.5 else self.pause(self.chance.uniform(0.2, 20))
        self.board.set_fault(None)
        self.pause(4)

    def nobody(self):
        """Whatever was left on the screen, the kiosk must find its own way home, silent."""
        show = self.show
        patience = max(screen.patience for screen in show.kiosk.screens)
        if patience > 100:
            show.skip(patience)
        show.wait(92)
        assert show.kiosk.screens[-1] in (show.kiosk.screens[0], show.kiosk.attracting), f"stuck on {show.screen}"
        assert show.view.plan == CLASSIC and not show.kiosk.standing_in and self.board.outputs()[2] is None
        show.press("escape", "escape")


def find_no_stick():
    raise UserError("No USB stick.")


def soak(folder, sensor, hours, seed, each_hour=lambda hour: None):
    ended, save = Counter(), Scribe.save

    def counted_save(scribe, page):
        ended[page.attempt.outcome.value] += 1
        return save(scribe, page)

    no_stick = patch("exhibit.logbook.stick.find_stick", find_no_stick)
    with patch.object(Scribe, "save", counted_save), no_stick:
        show = Rehearsal(folder, sensor)
        fair, steps, step, hour = Fair(show, seed), Counter(), show.step, 0

        def counted_step():  # time that was skipped is not counted as soaked
            steps["seconds"] += show.station.board.period
            step()

        show.step = counted_step
        while steps["seconds"] < hours * 3600:
            fair.visit()
            show.cues.clear()
            pygame.event.clear()
            if steps["seconds"] >= (hour + 1) * 3600:
                each_hour(hour := hour + 1)
        show.station.close()
    assert Counter(entry.attempt.outcome.value for entry in show.logbook.recent(10**6, with_hidden=True)) == ended
    assert not show.shell.canvas.clipped and not show.missing_glyphs(), show.shell.canvas.clipped
    show.close()
    return fair, ended


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as scratch:
        sensor, hours, seed = sys.argv[1], float(sys.argv[2]), int((sys.argv[3:] or [1])[0])
        fair, ended = soak(
            Path(scratch),
            sensor,
            hours,
            seed,
            lambda hour: print(f"hour {hour}: {resident_megabytes():.1f} MB", flush=True),
        )
    print(f"{sensor}: visitors {dict(fair.seen)}; {len(fair.screens)} screens; all attempts logged: {dict(ended)}")
    print(f"careful games logged wrongly: {len(fair.misses)}", *fair.misses, sep="\n")
    sys.exit(bool(fair.misses))
