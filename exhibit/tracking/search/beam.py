"""The beam: the cheapest hypotheses so far. Each change of load expands them all, and the dearest are pruned."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import exp

from msgspec.structs import replace

from exhibit.puzzle.positions import all_in_order
from exhibit.tracking.history import EMPTY, MAX_UNDONE, Stack, ordered
from exhibit.tracking.report import Candidate, Cause, Measured
from exhibit.tracking.sensors.model import Change, SensorModel

from .costs import OTHER_ORDER, PLAUSIBLE_MARGIN, PRUNE_MARGIN
from .expansion import Expander
from .hidden import HiddenMoves
from .hypothesis import Event, Hypothesis

BEAM_WIDTH = 24  # few enough for a Pi to expand between two readings
GUESS_WIDTH = 128  # more, for guesses at scattered lids: six that are only counted can stand in 90 ways
GUESS_MARGIN = 5.0  # a guess further behind than this can't dispute a foul, so it gets no extra room, and fades
FADE = 1.06  # with each change, a rival falls this many times further behind, so that old disputes die away
MAX_PATH_STEPS = 4 * MAX_UNDONE  # a longer one has been held back by a dispute that no play will settle
STOOD_SECONDS = 2.0  # longer than a pause between moves, and shorter than a change of player
MAX_CANDIDATES = 4  # as many as the screen shows


class Beam:
    def __init__(self, model: SensorModel, expander: Expander) -> None:
        self.hypotheses: list[Hypothesis] = []
        """Cheapest first. There are none until the pegs have first been seen."""

        self._model, self._expanders = model, (expander, HiddenMoves(model, expander))
        self._tower, self._may_be_misnamed = EMPTY, False  # the last that stood on a counter
        # For the screen: the last change as large as a lid, every way to explain it, and those that still stand.
        self._step: Change | None = None
        self._considered: list[Hypothesis] = []
        self._concluded: list[Hypothesis] = []

    @property
    def plausible(self) -> list[Hypothesis]:
        return [each for each in self.hypotheses if each.cost < PLAUSIBLE_MARGIN]

    def is_disputed(self, disagrees: Callable[[Hypothesis], bool], margin: float = PLAUSIBLE_MARGIN) -> bool:
        """The test of confidence: whether a hypothesis that disagrees is within this margin of the best."""
        return any(disagrees(each) for each in self.hypotheses if each.cost < margin)

    def disputed_lids(self, best: Hypothesis) -> frozenset[int]:
        """The lids of a guess in whose place a plausible rival has another lid, or none."""
        if not best.is_guess:
            return frozenset()
        known = set.intersection(*(_places(each) for each in self.plausible))
        return frozenset(lid for _, _, lid in _places(best) - known)

    def start_from(self, hypotheses: Iterable[Hypothesis]) -> None:
        self.hypotheses = prune(hypotheses)

    def expand(self, change: Change) -> None:
        if self.hypotheses and len(self.hypotheses[0].path) > MAX_PATH_STEPS:
            self.hypotheses = []
        if change.again and not any(each.residual(change) for each in self.hypotheses):
            return
        children = [
            child for parent in self.hypotheses for way in self._expanders for child in way.expand(parent, change)
        ]
        self.hypotheses = prune(children, 1.0 if change.again else FADE)
        weighed = [best for best in self.hypotheses[:1] if self._model.weighs and best.is_a_tower and not best.doubt]
        if any(best.completes_a_tower or best.explanation.cause is Cause.LANDING for best in weighed):
            self.hypotheses = [replace(each, is_guess=False) for each in self.hypotheses]
        if abs(change.step) > self._model.half_a_lid:
            self._step, self._considered = change, children
        if self._step and change.happened == self._step.happened:
            self._concluded = self.hypotheses

    def assume_order(self, now: float) -> None:
        """A counter ends its guess once a tower has stood. If it errs, a sound tower will come to seem jumbled."""
        for best in self.hypotheses[:1]:
            has_stood = best.is_a_tower and now - best.last_step.happened > STOOD_SECONDS
            if self._model.weighs or best.doubt or not has_stood:
                return
            tower = best if all_in_order(best.stacks) else best.jump(tuple(map(ordered, best.stacks)), now)
            is_moved = best.stacks != self._tower and sorted(best.stacks) == sorted(self._tower)
            if best.is_guess:
                miscounts = [each for each in self.hypotheses if each.heights != best.heights]
                self.hypotheses = [replace(each, is_guess=False) for each in (tower, *miscounts)]
                self._may_be_misnamed = True
            elif is_moved and len(best.last_step.pile) == 1:  # legal play keeps the order, whatever we take it to be
                self._may_be_misnamed = tower is not best
            if self._may_be_misnamed:
                self.start_from([*self.hypotheses, tower.charged(OTHER_ORDER)])
            self._tower = self.hypotheses[0].stacks

    def commit(self, final: tuple[Event, ...]) -> None:
        """Drop these steps, which are now final, from every path. Of those that lack them, only guesses survive."""
        if not final:
            return
        kept = []
        for each in self.hypotheses:
            if each.path[: len(final)] == final:
                kept.append(replace(each, path=each.path[len(final) :]))
            elif each.is_guess and len(each.path) > len(final):
                step = each.path[len(final) - 1].step
                start = Hypothesis(each.weights).jump(step.stacks, max(step.happened, final[-1].step.happened))
                kept.append(replace(each, path=start.path + each.path[len(final) :]))
        self.start_from(kept)

    def last_step(self) -> Measured | None:
        """The latest step, with the posterior probability of each explanation that was considered for it."""
        if not (self._step and self._concluded):
            return None
        odds: dict[tuple[Cause, Stack], float] = defaultdict(float)
        for each in self._concluded:
            odds[each.explanation.cause, each.explanation.pile] += exp(-each.cost)
        for each in sorted(self._considered, key=lambda each: each.cost):
            odds.setdefault((each.explanation.cause, each.explanation.pile), 0)
        total = sum(odds.values())
        candidates = [Candidate(cause, pile, round(share / total, 3)) for (cause, pile), share in odds.items()]
        candidates.sort(key=lambda candidate: -candidate.chance)
        return Measured(self._step.peg, self._step.happened, self._step.step, tuple(candidates[:MAX_CANDIDATES]))


def prune(hypotheses: Iterable[Hypothesis], fade: float = 1.0) -> list[Hypothesis]:
    """The cheapest few, in order, with costs counted from the best. Those that end in the same state are merged."""
    ranked = sorted(hypotheses, key=lambda each: each.cost)
    kept: dict[object, Hypothesis] = {}
    # Guesses have room of their own, so that they never crowd out an ordinary rival.
    room = {"contender": GUESS_WIDTH, "guess": BEAM_WIDTH, "other": BEAM_WIDTH}
    for each in ranked:
        behind = each.cost - ranked[0].cost
        kind = "other" if not each.is_guess else "contender" if behind < GUESS_MARGIN else "guess"
        cost = behind if kind == "contender" else behind * fade
        if cost > PRUNE_MARGIN or not room[kind]:
            continue
        is_only_counted = len(set(each.weights)) == 1 and each.is_a_tower and all_in_order(each.stacks)
        lids = tuple(each.heights) if is_only_counted else each.stacks  # the numbers on such a tower are arbitrary
        state = (lids, each.hands, each.weights, *[round(load, 3) for load in each.fingers])
        if state not in kept:
            kept[state] = each.charged(cost - each.cost)
            room[kind] -= 1
    return sorted(kept.values(), key=lambda each: each.cost)


def _places(hypothesis: Hypothesis) -> set[tuple[int, int, int]]:
    """The peg, level and number of each lid. The hands count as a fourth peg."""
    piles = (*hypothesis.stacks, hypothesis.held)
    return {(peg, level, lid) for peg, pile in enumerate(piles) for level, lid in enumerate(pile)}
