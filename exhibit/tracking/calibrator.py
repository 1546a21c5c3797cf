"""Learns a board by watching a routine: empty pegs; then on each peg, lids 6 to 1 one at a time, and all off again."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import Literal, NamedTuple

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES

from .accounts import ALL_LIDS, replaced
from .calibration import Calibration
from .health import Health, PegMeasurement, measure
from .history import EMPTY, Stacks, Values
from .sensors import MODELS
from .sensors.model import LIDS, Unusable
from .settling import Rest, Settler

EMPTY_SECONDS = 2.5
HANDS_OFF_SECONDS = 0.8  # a level that lasts this long is lids alone
STEPS_PER_PEG = LIDS + 1


class Prompt(NamedTuple):
    action: Literal["clear", "place", "lift", "done"]
    """Empty all the pegs and keep hands off; put `lid` on `peg`; lift the whole tower off `peg`; nothing more."""

    peg: int | None
    lid: int | None
    stacks: Stacks
    """What should be on the pegs now, before the action."""

    progress: float


class Verdict(NamedTuple):
    calibration: Calibration
    advice: tuple[str, ...]


class Stair(NamedTuple):
    level: float
    reached: float


class Calibrator:
    def __init__(self, sensor: str) -> None:
        self._sensor, self._model = sensor, MODELS[sensor]
        self._health = Health(sensor)
        self._quiet: list[tuple[float, Values]] = []
        self._noise = (0.0, 0.0, 0.0)
        self._settlers: list[Settler] = []
        self._moved = [0.0, 0.0, 0.0]  # each peg's steps added up, since its turn or the last peg's began
        self._held = [Stair(inf, 0.0)] * 3  # the level that each peg is keeping to, and since when
        self._stairs: list[Stair] = []
        self._finished: list[tuple[float, ...]] = []

    @property
    def prompt(self) -> Prompt:
        peg, placed = len(self._finished), max(len(self._stairs) - 1, 0)
        if not self._settlers:
            return Prompt("clear", None, None, EMPTY, 0.0)
        if peg == 3:
            return Prompt("done", None, None, EMPTY, 1.0)
        stacks = replaced(EMPTY, peg, ALL_LIDS[:placed])
        progress = (1 + peg * STEPS_PER_PEG + placed) / (1 + 3 * STEPS_PER_PEG)
        if placed == LIDS:
            return Prompt("lift", peg, None, stacks, progress)
        return Prompt("place", peg, ALL_LIDS[placed], stacks, progress)

    def feed(self, t: float, values: Values) -> None:
        if len(self._finished) == 3:
            return
        self._health.feed(t, values)
        if self._health.fault:
            raise UserError(self._health.fault.message)
        if self._settlers:
            self._watch(t, values)
        else:
            self._wait_for_quiet(t, values)

    def finish(self) -> Verdict:
        action, peg, lid, *_ = self.prompt
        if peg is None and action == "clear":
            raise UserError(self._why_not_quiet())
        finished = self._finished
        if peg == 2 and action == "lift":  # everything has been measured
            finished = [*finished, self._levels()]
        elif peg is not None:
            raise UserError(self._never_seen(peg, lid))
        calibration = Calibration(self._sensor, (finished[0], finished[1], finished[2]), self._noise)
        try:
            return Verdict(calibration, calibration.model().advice)
        except Unusable as error:
            raise UserError(str(error)) from error

    def _why_not_quiet(self) -> str:
        if not self._quiet:
            return "There were no readings. Check the sensors' wires and power, then start again."
        for name, peg in zip(PEG_NAMES, measure(self._sensor, self._quiet).pegs, strict=False):
            if not self._is_quiet(peg):
                return (
                    f"Peg {name} never read as empty and still. "
                    "Take its lids off, steady the table and check its sensor's wires, then start again."
                )
        return f"The pegs must stand empty and still for {EMPTY_SECONDS} s first. Start again, and wait a little."

    def _is_quiet(self, peg: PegMeasurement) -> bool:
        still = peg.span <= max(self._model.least_step, 8 * peg.noise)
        return still and peg.good >= 0.5 and self._model.may_be_empty(peg.level)

    def _wait_for_quiet(self, t: float, values: Values) -> None:
        self._quiet.append((t, values))
        if t - self._quiet[0][0] < EMPTY_SECONDS:
            return
        quiet, self._quiet = self._quiet, self._quiet[len(self._quiet) // 5 + 1 :]
        pegs = measure(self._sensor, quiet).pegs
        if all(map(self._is_quiet, pegs)):
            a, b, c = (round(peg.noise, 2) for peg in pegs)
            self._noise = (a, b, c)
            self._settlers = [Settler(self._model, noise) for noise in self._noise]
            for reading in quiet:
                self._watch(*reading)

    def _watch(self, t: float, values: Values) -> None:
        for peg, settler in enumerate(self._settlers):
            if (rest := settler.feed(t, values[peg])) and len(self._finished) < 3:
                self._take(t, peg, rest)

    def _take(self, t: float, peg: int, rest: Rest) -> None:
        turn = len(self._finished)
        if peg == turn and not self._stairs:
            self._stairs, self._moved[peg] = [Stair(rest.before, rest.happened)], 0.0
        self._moved[peg] += rest.level - rest.before
        least = max(self._model.least_step, 6 * self._noise[peg])
        # One noisy reading ends a rest, but the level goes on.
        if not rest.again and abs(rest.level - self._held[peg].level) > least / 2:
            self._held[peg] = Stair(rest.level, t - rest.still_for)
        if t - self._held[peg].reached < HANDS_OFF_SECONDS:
            return
        if peg == turn:
            self._climb(Stair(self._stairs[0].level + self._moved[peg], rest.happened), least)
            return
        moved = abs(self._moved[peg]) if self._model.either_way_round else self._moved[peg]
        # A flexing base passes a little of the load to the next peg.
        if moved > max(2 * least if least > 1 else least, 0.2 * abs(self._moved[turn])):
            raise UserError(
                f"A lid was sensed on peg {PEG_NAMES[peg]} during peg {PEG_NAMES[turn]}'s turn. Start again with "
                f"empty pegs. If the lid was on {PEG_NAMES[turn]}, swap those two pegs' sensor wires."
            )
        self._moved[peg] = 0.0

    def _climb(self, stair: Stair, least: float) -> None:
        stairs = self._stairs
        zero = stairs[0].level
        falling = self._model.either_way_round and (stairs[-1] if len(stairs) > 1 else stair).level < zero
        *heights, height = [(each.level - zero) * (-1 if falling else 1) for each in (*stairs, stair)]
        if height > heights[-1] + least:
            stairs.append(stair)
            if len(stairs) > STEPS_PER_PEG:  # one of them was a steady hand: the one that lasted least
                stairs.remove(min(pairwise(stairs[1:]), key=lambda pair: pair[1].reached - pair[0].reached)[0])
        elif len(stairs) > 2 and height < heights[1] / 2:
            self._end_turn(stair.reached)
        elif self._was_a_tower_coming_off(heights, height):
            self._stairs, self._moved[0] = [stairs[1], stair], stair.level - stairs[1].level
        elif height < -least:  # the peg was not empty after all
            self._stairs = []
        elif height < heights[-1] - least:  # a lid was taken back, or a hand has let go
            del stairs[max(1, sum(each < height + least for each in heights)) :]
            self._climb(stair, least)

    def _was_a_tower_coming_off(self, heights: list[float], height: float) -> bool:
        """A cell may be wired either way round, so a tower left on A and taken off late passes for the first lid.

        It shows when the real first lid moves the reading well back, but not to where it began.
        """
        first_step = self._model.either_way_round and not self._finished and len(heights) == 2
        return first_step and height < 0.85 * heights[1] and abs(height) > 0.05 * heights[1]

    def _end_turn(self, when: float) -> None:
        peg = len(self._finished)
        if len(self._stairs) < STEPS_PER_PEG:
            # The lids go on at an even pace, so the one that was missed is in the longest wait.
            times = [*(stair.reached for stair in self._stairs[1:]), when]
            waits = [later - earlier for earlier, later in pairwise(times)]
            raise UserError(self._never_seen(peg, ALL_LIDS[1 + waits.index(max(waits))]))
        self._finished.append(self._levels())
        self._stairs, self._moved = [], [0.0, 0.0, 0.0]

    def _levels(self) -> tuple[float, ...]:
        return tuple(round(stair.level, 1) for stair in self._stairs)

    def _never_seen(self, peg: int, lid: int | None) -> str:
        name = PEG_NAMES[peg]
        if lid is None:
            return f"The tower was never seen to leave peg {name}. Start again, and lift all six lids off together."
        if lid == LIDS:
            return f"Peg {name} sensed no lid. Check its sensor's wires, and that lid {lid} goes right down on it."
        return f"Lid {lid} was not sensed on peg {name}. {self._model.unseen_lid_cure}"


def calibrate(sensor: str, readings: Iterable[tuple[float, Values]]) -> Verdict:
    calibrator = Calibrator(sensor)
    for t, values in readings:
        calibrator.feed(t, values)
        if calibrator.prompt.action == "done":
            break
    return calibrator.finish()
