"""CPU time from a step to the lights, for every arrangement of six lids."""

from itertools import combinations_with_replacement, permutations
from statistics import median
from time import thread_time

from exhibit.game.attempt import Source
from exhibit.game.cues import Cues
from exhibit.game.referee import Patience, Referee
from exhibit.puzzle.solver import way_to_order
from exhibit.tracking.history import Stacks, Step, Update

LIDS = 6
RETIMED, REPEATS = 1000, 5  # the slowest are timed again, as one try may have been disturbed


def milliseconds(stacks: Stacks) -> float:
    referee = Referee(Patience(), Source.SENSED, lambda attempt: None)
    way_to_order.cache_clear()
    began = thread_time()
    referee.apply(Update(0, (Step("jump", None, (), stacks, 0, 0),), sure=True))
    Cues().at(referee.view, 0)
    return (thread_time() - began) * 1000


def slowest_arrangement() -> tuple[float, Stacks]:
    """Its milliseconds too."""
    times: dict[Stacks, float] = {}
    for order in permutations(range(1, LIDS + 1)):
        for one, other in combinations_with_replacement(range(LIDS + 1), 2):
            stacks: Stacks = order[:one], order[one:other], order[other:]
            times[stacks] = milliseconds(stacks)
    slowest = sorted(times, key=times.__getitem__)[-RETIMED:]
    return max((median(milliseconds(stacks) for _ in range(REPEATS)), stacks) for stacks in slowest)
