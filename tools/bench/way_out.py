"""CPU time from a step to the lights, for every arrangement of six lids."""

from itertools import permutations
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


def routes() -> dict[Stacks, tuple[int, ...]]:
    """The pegs to tap, from a tower on A to each arrangement, with no heed for the rules."""
    tower: Stacks = tuple(range(LIDS, 0, -1)), (), ()
    found: dict[Stacks, tuple[int, ...]] = {tower: ()}
    waiting = [tower]
    for here in waiting:
        for source, target in permutations(range(3), 2):
            piles = list(here)
            piles[source], piles[target] = here[source][:-1], here[target] + here[source][-1:]
            if (there := (piles[0], piles[1], piles[2])) not in found:
                found[there] = (*found[here], source, target)
                waiting.append(there)
    return found


def slowest_arrangement() -> tuple[float, Stacks, tuple[int, ...]]:
    """Of those in which a foul can be made at once: its milliseconds, the piles, and the route there."""
    found = routes()
    slowest = sorted((stacks for stacks in found if sum(map(bool, stacks)) > 1), key=milliseconds)[-RETIMED:]
    return max((median(milliseconds(stacks) for _ in range(REPEATS)), stacks, found[stacks]) for stacks in slowest)
