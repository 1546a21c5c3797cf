"""Did the condition make a difference? Each person is compared with themselves, and the result with a tossed coin."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from math import comb, sqrt
from statistics import NormalDist, median
from typing import NamedTuple

from exhibit.logbook.entries import Entry, key_of
from exhibit.logbook.investigation import Measure

FEWEST_PAIRS = 6  # five out of five happens by luck 1 time in 16
FEWEST_IN_A_GROUP = 4  # three people all beat three others by luck 1 time in 10
MOST_OFTEN_FIRST = 3 / 4
MOST_MATCHES_COUNTED = 2_500


class Verdict(Enum):
    NO_TRIALS = auto()
    TOO_FEW = auto()
    DIFFERENT_PEOPLE = auto()
    DIFFERENT_LIDS = auto()
    SAME_ORDER = auto()
    COULD_BE_LUCK = auto()
    DIFFERENCE = auto()
    GROWTH = auto()  # the number of lids was changed, and its effect has been measured


UNFAIR = (Verdict.DIFFERENT_PEOPLE, Verdict.DIFFERENT_LIDS, Verdict.SAME_ORDER)


class Pair(NamedTuple):
    """One person at one size, once in each condition, in the order played."""

    first: Entry
    second: Entry


class Comparison(NamedTuple):
    measure: Measure
    verdict: Verdict
    higher: str  # the condition that more often took longer, or more moves
    lower: str
    pairs: tuple[Pair, ...] = ()
    higher_in: int = 0  # how many pairs
    ties: int = 0
    people: int = 0
    people_agreeing: int = 0  # those who were higher in most of their own pairs
    percent: float = 0.0  # how much higher, typically
    chance: float = 1.0  # of a result so lopsided, either way, if the condition made no difference
    usually_first: str = ""
    first_in: int = 0  # how many pairs
    groups: tuple[int, int] | None = None  # how many people did `higher` and `lower`, when nobody did both
    group_lids: int = 0


def figure(entry: Entry, measure: Measure) -> float | None:
    return entry.attempt.seconds if measure is Measure.TIME else entry.attempt.move_count


def condition_of(entry: Entry) -> str:
    return key_of(entry.trial.condition) if entry.trial else ""


def coin_toss_chance(heads: int, tails: int) -> float:
    """The sign test: how often that many tosses come out at least as lopsided, either way."""
    tosses = heads + tails
    ways, total = 1, 0
    for few in range(min(heads, tails) + 1):
        total += ways
        ways = ways * (tosses - few) // (few + 1)
    return min(1.0, 2 * total / (1 << tosses))


def shuffle_chance(wins: float, one: int, other: int) -> float:
    """The rank-sum test: how often people dealt at random into two groups split their matches so unevenly."""
    matches = one * other
    few = min(wins, matches - wins)
    if matches > MOST_MATCHES_COUNTED:
        return min(1.0, 2 * NormalDist(matches / 2, sqrt(matches * (one + other + 1) / 12)).cdf(few + 0.5))
    # ways[k] is how many deals give k wins: the coefficients of the Gaussian binomial, built a person at a time.
    ways = [1] + [0] * matches
    for person in range(1, min(one, other) + 1):
        step = max(one, other) + person
        for k in range(matches, step - 1, -1):
            ways[k] -= ways[k - step]
        for k in range(person, matches + 1):
            ways[k] += ways[k - person]
    return min(1.0, 2 * sum(ways[: int(few + 0.5) + 1]) / comb(one + other, one))


def compare(trials: Sequence[Entry], one: str, other: str, measure: Measure, limit: float) -> Comparison:
    """`trials` are in the order played. A difference is claimed only if its chance is within `limit`."""
    sides = {key_of(one): one, key_of(other): other}
    trials = [entry for entry in trials if condition_of(entry) in sides and figure(entry, measure)]
    pairs = _pairs(trials)
    if len(pairs) < FEWEST_PAIRS and (groups := _compare_groups(trials, one, other, measure, limit)):
        return groups
    if pairs:
        return _compare_pairs(pairs, one, other, measure, limit)
    people = [{entry.player for entry in trials if condition_of(entry) == side} for side in sides]
    if not all(people):
        return Comparison(measure, Verdict.TOO_FEW, one, other, people=len(people[0] | people[1]))
    verdict = Verdict.DIFFERENT_LIDS if people[0] & people[1] else Verdict.DIFFERENT_PEOPLE
    return Comparison(measure, verdict, one, other, people=len(people[0] | people[1]))


def _pairs(trials: Sequence[Entry]) -> list[Pair]:
    """Each trial goes with the same person's latest unpaired one, at that size, in the other condition."""
    waiting: dict[tuple[str, int], list[Entry]] = defaultdict(list)
    pairs = []
    for entry in trials:
        earlier = waiting[entry.player, entry.attempt.lids]
        if earlier and condition_of(earlier[-1]) != condition_of(entry):
            pairs.append(Pair(earlier.pop(), entry))
        else:
            earlier.append(entry)
    return pairs


def _compare_pairs(pairs: Sequence[Pair], one: str, other: str, measure: Measure, limit: float) -> Comparison:
    def ratio(pair: Pair, top: str) -> float:
        first, second = (figure(entry, measure) or 1 for entry in pair)
        return first / second if condition_of(pair.first) == key_of(top) else second / first

    def lead(pair: Pair, top: str) -> int:
        return (ratio(pair, top) > 1) - (ratio(pair, top) < 1)

    higher, lower = (one, other) if sum(lead(pair, one) for pair in pairs) > 0 else (other, one)
    leads = Counter(lead(pair, higher) for pair in pairs)
    by_person: Counter[str] = Counter()
    for pair in pairs:
        by_person[pair.first.player] += lead(pair, higher)
    chance = coin_toss_chance(leads[1], leads[-1])
    first, first_in = Counter(condition_of(pair.first) for pair in pairs).most_common(1)[0]

    if len(pairs) > 2 and first_in > MOST_OFTEN_FIRST * len(pairs):
        verdict = Verdict.SAME_ORDER
    elif len(pairs) < FEWEST_PAIRS:
        verdict = Verdict.TOO_FEW
    else:
        verdict = Verdict.DIFFERENCE if chance <= limit else Verdict.COULD_BE_LUCK
    return Comparison(
        measure,
        verdict,
        higher,
        lower,
        tuple(pairs),
        higher_in=leads[1],
        ties=leads[0],
        people=len(by_person),
        people_agreeing=sum(total > 0 for total in by_person.values()),
        percent=100 * (median(ratio(pair, higher) for pair in pairs) - 1),
        chance=chance,
        usually_first=one if first == key_of(one) else other,
        first_in=first_in,
    )


def group_figures(trials: Sequence[Entry], condition: str, lids: int, measure: Measure) -> dict[str, float]:
    """One figure for each person who only ever played in this condition: their median at this size."""
    others = {entry.player for entry in trials if condition_of(entry) != key_of(condition)}
    figures = defaultdict(list)
    for entry in trials:
        if entry.attempt.lids == lids and entry.player not in others and (value := figure(entry, measure)):
            figures[entry.player].append(value)
    return {player: median(values) for player, values in figures.items()}


def _compare_groups(trials: Sequence[Entry], one: str, other: str, measure: Measure, limit: float) -> Comparison | None:
    """At the size that the smaller group has most people for. None unless both groups have enough."""

    def group(condition: str, lids: int) -> list[float]:
        return sorted(group_figures(trials, condition, lids, measure).values())

    sizes = sorted({entry.attempt.lids for entry in trials}, reverse=True)
    lids = max(sizes, key=lambda lids: min(len(group(one, lids)), len(group(other, lids))), default=0)
    high, low = group(one, lids), group(other, lids)
    if min(len(high), len(low)) < FEWEST_IN_A_GROUP:
        return None
    # Everyone in one group is matched with everyone in the other. A draw is half a win.
    wins = sum(bisect_left(low, value) + bisect_right(low, value) for value in high) / 2
    chance = shuffle_chance(wins, len(high), len(low))
    if wins < len(high) * len(low) / 2:
        one, other, high, low = other, one, low, high
    return Comparison(
        measure,
        Verdict.DIFFERENCE if chance <= limit else Verdict.COULD_BE_LUCK,
        higher=one,
        lower=other,
        people=len(high) + len(low),
        percent=100 * (median(high) / median(low) - 1),
        chance=chance,
        groups=(len(high), len(low)),
        group_lids=lids,
    )
