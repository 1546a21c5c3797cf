"""Learns a board by watching a routine: empty pegs; then on each peg, its lids one at a time, and all off again."""

from collections import deque
from collections.abc import Iterable, Sequence
from statistics import fmean, median
from typing import Literal, NamedTuple

from msgspec import Struct

from exhibit.files import UserError
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.history import EMPTY, MAX_LIDS, MIN_LIDS, Stacks, Values
from exhibit.tracking.sensors import MODELS
from exhibit.tracking.sensors.model import NOISE_CURE

from .health import Health, measure
from .levels import Calibration

LONG_WAIT = 1.7  # times the usual wait: time enough for another lid to have gone on
LONG_LAST_WAIT = 2.0  # people pause anyway before they lift the tower
BRIEF_WAIT = 0.7
EMPTY_SECONDS = 2.5
HANDS_OFF_SECONDS = 1.0  # a level that is kept to for most of this long is lids alone
LOOK_SECONDS = 0.09
MIN_READINGS = 3
STEADY_SHARE = 0.7  # of the readings; the rest may be spikes
SHAKES_IN_A_WINDOW = 6  # a platform that rings, or a floor that shakes, is quicker than this, and is averaged out
MAX_CROSS_TALK = 0.2  # a flexing base passes a little of the load to the next peg
BACKWARDS = "The last lid was heavier than the first. If the smallest went on first, calibrate again, largest first."


class Stair(Struct):
    level: float
    lasted: float = 0.0
    """Seconds for which it was kept to, with hands off."""


class Staircase:
    def __init__(self, empty: float, min_step: float, either_way_round: bool, first_peg: bool) -> None:
        self.stairs = [Stair(empty)]
        self.lifted = False
        """The whole tower has come off, so there is no more to see."""

        self.max_lids = 0
        self.falls: list[float] = []
        """The steps by which it has fallen below empty."""

        self._least, self._either_way_round, self._first_peg = min_step, either_way_round, first_peg
        self._level = empty  # the steps added up, so that drift between them is left out

    @property
    def lids(self) -> int:
        return len(self.stairs) - 1

    @property
    def levels(self) -> tuple[float, ...]:
        return tuple(round(stair.level, 1) for stair in self.stairs)

    def step(self, size: float) -> None:
        self._level += size
        heights, height = [self._height(stair.level) for stair in self.stairs], self._height(self._level)
        if self.lids >= 2 and height < heights[1] / 2:
            self.lifted = True
        elif self._was_a_tower_coming_off(height):
            self.stairs = [self.stairs[1], Stair(self._level)]
        elif height < -self._least:  # the peg was not empty after all
            self.stairs = [Stair(self._level)]
            self.falls.append(size)
        else:
            # Any stairs above this one were a lid since taken back, or a hand that has let go.
            del self.stairs[max(1, sum(each < height + self._least for each in heights)) :]
            if height > heights[self.lids] + self._least:
                self.stairs.append(Stair(self._level))
            if self.lids > MAX_LIDS:
                self.stairs.remove(self._briefest())
        self.max_lids = max(self.max_lids, self.lids)

    def drop_steady_hands(self, lids: int) -> None:
        """A steady hand makes a stair too, but a brief one. Drop such stairs while there are more than `lids`."""
        while self.lids > lids and self._briefest().lasted < BRIEF_WAIT * self._usual_wait():
            self.stairs.remove(self._briefest())

    def long_waits(self) -> set[int]:
        """The numbers of lids at which it stayed so long that the next lid may have gone on unseen."""
        usual = self._usual_wait()
        longest = dict.fromkeys(range(1, self.lids), LONG_WAIT * usual) | {self.lids: LONG_LAST_WAIT * usual}
        return {lids for lids, seconds in longest.items() if self.stairs[lids].lasted > seconds}

    def _height(self, level: float) -> float:
        """Above empty. The first lid shows which way is up."""
        empty = self.stairs[0].level
        first = self.stairs[1].level if self.lids else level
        return empty - level if self._either_way_round and first < empty else level - empty

    def _was_a_tower_coming_off(self, height: float) -> bool:
        """A cell may be wired either way round, so a tower left on A and taken off late passes for the first lid.

        It shows when the real first lid moves the reading well back, but not to where it began.
        """
        if not (self._either_way_round and self._first_peg and self.lids == 1):
            return False
        first = self._height(self.stairs[1].level)
        return height < 0.85 * first and abs(height) > 0.05 * first

    def _briefest(self) -> Stair:
        """Never the newest while it is still being kept to."""
        return min(self.stairs[1:] if self.lifted else self.stairs[1:-1], key=lambda stair: stair.lasted)

    def _usual_wait(self) -> float:
        return median(stair.lasted for stair in self.stairs[1:-1])


class Prompt(NamedTuple):
    action: Literal["clear", "place", "lift", "done"]
    """Empty all the pegs and keep hands off; put `lid` on `peg`; lift the whole tower off `peg`; nothing more."""

    peg: int | None
    lid: int | None
    stacks: Stacks
    """What should be on the pegs now, before the action."""

    progress: float
    lids: int | None = None
    """How many the board has. Until that is known, they are numbered as if it had six."""


class Assessment(NamedTuple):
    calibration: Calibration
    advice: tuple[str, ...]
    backwards: bool = False
    """The lids seem to have gone on smallest first."""

    missed_after: int | None = None
    """On every peg there was a long wait after this many lids, as if the next went on unseen."""


def steady_level(raws: Sequence[int], noise_band: float) -> float | None:
    """The level that these readings keep to, spikes and shaking aside; None if they keep to none."""
    if len(raws) < MIN_READINGS:
        return None
    width = len(raws) // SHAKES_IN_A_WINDOW // 2 * 2 + 1  # odd, so that each median is a reading
    smoothed = [median(raws[start : start + width]) for start in range(len(raws) - width + 1)]
    middle = median(smoothed)
    near = [raw for raw in smoothed if abs(raw - middle) <= noise_band]
    return fmean(near) if len(near) >= STEADY_SHARE * len(smoothed) else None


class Calibrator:
    def __init__(self, sensor: str, lids: int | None = None) -> None:
        """Unless `lids` is given, the first peg's turn shows how many there are."""
        self._sensor, self._stated = sensor, lids
        self._model = MODELS[sensor]()
        self._health = Health(sensor)
        self._recent: deque[tuple[float, Values]] = deque(maxlen=2000)
        self._looked = float("-inf")
        self._noise = (0.0, 0.0, 0.0)
        self._resting: list[float] = []  # each peg's level, when all three were last steady
        self._turns: list[Staircase] = []  # one for each peg so far, the last under way

    @property
    def done(self) -> bool:
        return len(self._turns) == 3 and self._turns[-1].lifted

    @property
    def prompt(self) -> Prompt:
        if not self._turns:
            return Prompt("clear", None, None, EMPTY, 0.0)
        peg, turn = len(self._turns) - 1, self._turns[-1]
        if turn.lifted:
            return Prompt("done", None, None, EMPTY, 1.0, turn.lids)
        known = self._stated or (self._turns[0].lids if peg else None)
        lids = max(known or MAX_LIDS, turn.lids)
        stack = tuple(range(lids, lids - turn.lids, -1))
        stacks = tuple(stack if each == peg else () for each in range(3))
        progress = (peg + (turn.lids + 1) / (lids + 2)) / 3
        if turn.lids == lids:
            return Prompt("lift", peg, None, stacks, progress, lids)
        return Prompt("place", peg, lids - turn.lids, stacks, progress, known)

    def feed(self, t: float, values: Values) -> None:
        """Raises UserError, with the cure, as soon as it is clear that this will not work."""
        if self.done:
            return
        self._health.feed(t, values)
        if faults := self._health.faults:
            raise UserError(faults[min(faults)])
        self._recent.append((t, values))
        if t - self._looked < LOOK_SECONDS:
            return
        since_last_look, self._looked = t - self._looked, t
        window = HANDS_OFF_SECONDS if self._turns else EMPTY_SECONDS
        if t - self._recent[0][0] < window:
            return
        while t - self._recent[1][0] >= window:
            self._recent.popleft()
        if self._turns:
            self._watch(since_last_look)
        else:
            self._wait_for_empty_pegs()

    def finish(self) -> Assessment:
        """When the routine is done, or to be told why the next step was never seen."""
        if not self._turns:
            raise UserError(self._why_not_empty())
        prompt = self.prompt
        if prompt.action != "done":
            self._check_levels(self._turns[-1].levels)
            if (prompt.peg, prompt.action) != (2, "lift"):  # by then everything has been measured
                raise UserError(self._why_never_seen(prompt))
            self._agree_on_lids()
        a, b, c = (turn.levels for turn in self._turns)
        calibration = Calibration(self._sensor, (a, b, c), self._noise)
        model = calibration.model()
        advice, backwards = model.accept(), model.looks_backwards()
        waits = set.intersection(*(turn.long_waits() for turn in self._turns))
        missed_after = min(waits) if waits and not self._stated and calibration.lids < MAX_LIDS else None
        return Assessment(calibration, (BACKWARDS, *advice) if backwards else tuple(advice), backwards, missed_after)

    def _min_step(self, peg: int) -> float:
        return max(self._model.min_step, 4 * self._noise[peg])

    def _steady_level(self, peg: int) -> float | None:
        raws = [raw for _, values in self._recent if (raw := values[peg]) is not None and self._model.is_reading(raw)]
        return steady_level(raws, max(self._model.min_step / 3, 3 * self._noise[peg]))

    def _empty_level(self, peg: int) -> float | None:
        level = self._steady_level(peg)
        return level if level is not None and not self._model.wrong_level(peg, [level]) else None

    def _wait_for_empty_pegs(self) -> None:
        a, b, c = (round(peg.noise, 2) for peg in measure(self._sensor, self._recent).pegs)
        self._noise = a, b, c
        levels = [level for peg in range(3) if (level := self._empty_level(peg)) is not None]
        if len(levels) == 3:
            self._resting = levels
            self._begin_turn()

    def _begin_turn(self) -> None:
        peg = len(self._turns)
        self._turns.append(Staircase(self._resting[peg], self._min_step(peg), self._model.either_way_round, peg == 0))

    def _watch(self, seconds: float) -> None:
        levels = [level for peg in range(3) if (level := self._steady_level(peg)) is not None]
        if len(levels) < 3:
            return
        peg, turn = len(self._turns) - 1, self._turns[-1]
        steps = [after - before for before, after in zip(self._resting, levels, strict=True)]
        turn.stairs[-1].lasted += seconds
        self._resting[peg] = levels[peg]
        if abs(steps[peg]) > self._min_step(peg):
            if turn.lids == 0:
                self._check_direction(steps[peg])
            turn.step(steps[peg])
            turn.stairs[-1].lasted += HANDS_OFF_SECONDS / 2  # about how long it took to be sure of
        if turn.lifted:
            self._end_turn(levels)
            return
        self._check_other_pegs(steps)
        self._check_levels(turn.levels[:-1])  # the newest may be a lid that is still on its way down
        self._resting = levels

    def _end_turn(self, levels: Sequence[float]) -> None:
        self._check_levels(self._turns[-1].levels)
        self._agree_on_lids()
        finished = len(self._turns) - 1
        empty, first, *_ = self._turns[0].levels
        for peg in range(3):
            # The next peg's first lid may have landed already. A smaller step is cross-talk letting go.
            if peg != finished + 1 or abs(levels[peg] - self._resting[peg]) < abs(first - empty) / 2:
                self._resting[peg] = levels[peg]
        if finished < 2:
            self._begin_turn()

    def _check_levels(self, levels: Sequence[float]) -> None:
        if wrong := self._model.wrong_level(len(self._turns) - 1, levels):
            raise UserError(wrong)

    def _check_direction(self, step: float) -> None:
        """Several falls and then one rise that undoes them all: lids going on, and the tower coming off."""
        falls = self._turns[-1].falls
        if len(falls) >= MIN_LIDS and abs(step + sum(falls)) < 0.15 * step:
            name = PEG_NAMES[len(self._turns) - 1]
            raise UserError(f"Peg {name} reads less as lids go on. Swap its sensor and its resistor round.")

    def _check_other_pegs(self, steps: Sequence[float]) -> None:
        peg, turn = len(self._turns) - 1, self._turns[-1]
        name, own = PEG_NAMES[peg], abs(steps[peg])
        for other in {0, 1, 2} - {peg}:
            felt, other_name = abs(steps[other]) if self._model.either_way_round else steps[other], PEG_NAMES[other]
            if felt < 2 * self._min_step(other) or felt < MAX_CROSS_TALK * own:
                continue
            if turn.lids == 0 and turn.max_lids >= MIN_LIDS:
                raise UserError(f"The lids left peg {name} one by one. Start again, and lift them all off together.")
            if felt > own:
                swap = "" if turn.lids else f" If the lid was on {name}, swap those two pegs' sensor wires."
                raise UserError(
                    f"A lid moved on peg {other_name} during peg {name}'s turn. Start again with empty pegs.{swap}"
                )
            if own >= abs(turn.levels[-1] - turn.levels[0]) / 2:  # beside a light lid, drift would pass for this
                raise UserError(
                    f"Peg {other_name} feels the lids on peg {name}. "
                    "Check that their platforms don't touch, and that the base is stiff."
                )

    def _agree_on_lids(self) -> None:
        """Every peg so far must have seen the same number."""
        lids = self._stated or min(turn.lids for turn in self._turns)
        for turn in self._turns:
            turn.drop_steady_hands(max(lids, MIN_LIDS))
        counts = [turn.lids for turn in self._turns]
        fewest, most = min(counts), max(counts)
        name, most_name = PEG_NAMES[counts.index(fewest)], PEG_NAMES[counts.index(most)]
        if self._stated and most > self._stated:
            raise UserError(f"Peg {most_name} sensed {most} lids, not {self._stated}. Count them, and try again.")
        wanted = self._stated or max(most, MIN_LIDS)
        if fewest == wanted:
            return
        if self._stated:
            compared = f"not {wanted}"
        else:
            compared = f"but peg {most_name} sensed {most}" if most == wanted else f"but a board needs {wanted}"
        if max(self._noise) > self._model.max_noise and most >= MIN_LIDS:
            raise UserError(f"Peg {name} sensed {fewest} lids, {compared}, and the readings are noisy. {NOISE_CURE}")
        waits = self._turns[counts.index(fewest)].long_waits()
        known = len(waits) == wanted - fewest == 1 and most >= MIN_LIDS
        which = f"it was probably lid {wanted - min(waits)} that was missed" if known else "one was missed"
        raise UserError(
            f"Peg {name} sensed {fewest} lids, {compared}. Put every lid on, and let go for a second after each. "
            f"If you did, {which}. {self._model.unseen_lid_cure}"
        )

    def _why_not_empty(self) -> str:
        if not self._recent:
            return "There were no readings. Check the sensors' wires and power, then start again."
        if self._looked - self._recent[0][0] >= EMPTY_SECONDS:
            for peg, name in enumerate(PEG_NAMES[:3]):
                if self._steady_level(peg) is None:
                    return f"Peg {name} never kept still. {NOISE_CURE}"
                if self._empty_level(peg) is None:
                    return f"Peg {name} never read as empty. Take its lids off, and look for a switch that sticks."
        return f"The pegs must stand empty and still for {EMPTY_SECONDS} s first. Start again, and wait a little."

    def _why_never_seen(self, prompt: Prompt) -> str:
        peg, turn = len(self._turns) - 1, self._turns[-1]
        name = PEG_NAMES[peg]
        if len(self._recent) < MIN_READINGS:
            return "Too few readings came each second. Check the cable, and close other programs."
        for other in range(3):
            if self._steady_level(other) is None:
                return f"Peg {PEG_NAMES[other]} had not come to rest at the end. Keep hands off it. {NOISE_CURE}"
        if prompt.action == "lift":
            return f"The tower was never seen to leave peg {name}. Start again, and lift all the lids off together."
        if turn.lids == 0:
            return f"Peg {name} sensed no lid. Check its sensor's wires, and that the biggest lid goes right down."
        which = f"Lid {prompt.lid}" if prompt.lids else f"The next lid after the first {turn.lids}"
        if self._noise[peg] > self._model.max_noise:
            return f"{which} was lost in peg {name}'s noise. {NOISE_CURE}"
        return f"{which} was not sensed on peg {name}. {self._model.unseen_lid_cure}"


def calibrate(sensor: str, readings: Iterable[tuple[float, Values]], lids: int | None = None) -> Assessment:
    calibrator = Calibrator(sensor, lids)
    for t, values in readings:
        calibrator.feed(t, values)
        if calibrator.done:
            break
    return calibrator.finish()
