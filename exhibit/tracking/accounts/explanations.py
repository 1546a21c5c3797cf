"""The ways to explain a change in one peg's load. Each is a generator of the accounts that it leads to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from math import inf, log1p

from msgspec.structs import replace

from exhibit.puzzle.positions import in_order
from exhibit.tracking.history import Landing, Rules, Stack, only_on, ordered, tower_of
from exhibit.tracking.readings.sensors.model import Change, Model
from exhibit.tracking.report import Cause

from . import costs
from .account import LOST, Account, Reason, with_one

BLIP_SECONDS = 0.2  # nobody lifts a lid and puts it back as fast as this
SET_ASIDE_SECONDS = 4.0
REBUILDING_SECONDS = 5.0
MOST_JUMP = 3  # times the lightest lid: after a larger jump in a zero, the account is probably wrong
GOOD_FIT = 1.0  # a step that fits "nothing" so well needs no other explanation
CLEAN_FIT = 3.0  # one that fits some lids so well takes away a doubt

Accounts = Iterator[Account]


class Explainer(ABC):
    """What weighing and counting have in common. They differ in how they name the lids that land."""

    poor_start: int
    """The doubt in a tower that would fit the readings if one zero had moved."""

    def __init__(self, model: Model, rules: Rules) -> None:
        self._model, self._rules = model, rules

    @abstractmethod
    def towers(self) -> Iterable[Stack]:
        """The ordered towers that this sensor can tell apart."""

    @abstractmethod
    def could_be_in_order(self, account: Account, stack: Stack) -> bool:
        """Whether the sensor would have read the same had this stack been built in order."""

    @abstractmethod
    def _landings(self, account: Account, change: Change) -> Accounts:
        """Each way in which lids might have landed."""

    def extend(self, account: Account, change: Change) -> Accounts:
        """Every way in which this account might go on."""
        measured = _measured(account, change)
        if change.again and not measured:
            yield account
            return
        for unmoved in self.nothing(account, change):
            yield unmoved
            if unmoved.cost < account.cost + GOOD_FIT:
                return
        yield from self.finger(account, change)
        if self._model.drifts:
            yield from self._zero_jumps(account, change)
            yield from self._zero_jumps_back(account, change)
        if measured < 0 and not change.again:
            yield from self._lifts(account, change)
        # A load that has kept still may yet be a landing, if the lift that explains it has only now been seen.
        if measured > 0 and (not change.again or account.last_step.happened >= change.happened):
            yield from self._landings(account, change)

    def place(self, account: Account, peg: int, pile: Stack, when: float, assumed: bool) -> Account:
        """A landing that the referee might call a foul needs agreement."""
        placed = account.place(peg, pile, when, assumed)
        is_foul = self._rules.is_foul(Landing(account.stacks, peg, pile, account.held))
        return placed.needing_agreement() if is_foul else placed

    # No lid has moved

    def nothing(self, account: Account, change: Change) -> Accounts:
        cost = self._misfit(account, change, 0)
        if cost < inf:
            yield _explained(account, change, Cause.NOTHING).charged(cost)

    def finger(self, account: Account, change: Change) -> Accounts:
        force = _measured(account, change)
        busy = costs.BUSY_HAND if force > 0 and account.hands and any(account.stacks) else 0
        if change.again:
            cost = self._model.steady_finger
        elif account.fingers[change.peg] and abs(change.step) < self._model.lightest / 3:
            cost = busy  # a finger that is there already has shifted a little
        else:
            # A heavy finger trembles more than a light one, so is less likely to pass for a lid.
            size = abs(force) / self._model.lightest
            cost = costs.FINGER + log1p(size) + (costs.PULLING if force < 0 else busy) * min(size, 1)
        fingers = with_one(account.fingers, change.peg, force)
        yield replace(account, cost=account.cost + cost, fingers=fingers, reason=Reason(Cause.FINGER))

    def _zero_jumps(self, account: Account, change: Change) -> Accounts:
        """A load that keeps still, and is no lid, is the sensor's new zero."""
        if not change.again:
            return
        jump = _measured(account, change)
        shifted = _explained(account, change, Cause.NOTHING)
        lid_like = min(max(2 * abs(jump) / self._model.lightest - 1, 0), 1)  # from 0 at half a lid to 1 at a whole one
        if lid_like > 0.5:
            shifted = replace(shifted, jumps=with_one(account.jumps, change.peg, jump)).doubted()
        if abs(jump) > MOST_JUMP * self._model.lightest:
            shifted = replace(shifted, doubt=LOST)
        yield shifted.charged(costs.ZERO_SHIFT + (costs.ZERO_JUMP - costs.ZERO_SHIFT) * lid_like)

    def _zero_jumps_back(self, account: Account, change: Change) -> Accounts:
        """Whatever was left on the peg is taken off again."""
        jump = account.jumps[change.peg]
        if jump and abs(_measured(account, change) + jump) < self._model.lightest / 3:
            back = replace(account, jumps=with_one(account.jumps, change.peg, 0), doubt=0)
            yield _explained(back, change, Cause.NOTHING).charged(costs.ZERO_SHIFT)

    # Lids leave

    def _lifts(self, account: Account, change: Change) -> Accounts:
        stack = account.stacks[change.peg]
        for count in range(1, len(stack) + 1):
            misfit = self._misfit(account, change, -account.weight(stack[-count:]))
            if misfit < inf:
                yield from self._lift(account, change, count, misfit)

    def _lift(self, account: Account, change: Change, count: int, misfit: float) -> Accounts:
        cost = costs.LIFT + _blip(account, change, "place")
        if count > 1:
            cost += costs.TOGETHER
        for ready in _freeing_a_hand(account, change):
            lifted = ready.lift(change.peg, count, change.happened)
            yield _confirmed(_explained(lifted, change, Cause.LIFT, lifted.last_step.pile), misfit).charged(cost)

    # Lids land

    def _landed(self, account: Account, change: Change, pile: Stack, misfit: float, ways: Accounts) -> Accounts:
        """Charge for the fit of the step, in each of the `ways` that these lids might have come."""
        blip = _blip(account, change, "lift")
        for placed in ways:
            yield _confirmed(_explained(placed, change, Cause.LANDING, pile), misfit).charged(blip)

    def _from_a_hand(self, account: Account, change: Change, pile: Stack, assumed: bool) -> Accounts:
        carried = [ordered(hand) for hand in account.hands]
        if pile in carried:
            cost = _disorder(account, change.peg, pile) + (0 if pile == carried[0] else costs.OUT_OF_TURN)
            assumed = assumed or pile not in account.hands
            yield self.place(account, change.peg, pile, change.happened, assumed).charged(cost)

    def _out_of_place(self, account: Account, change: Change, pile: Stack, assumed: bool) -> Accounts:
        """In the middle of a game, lids land that were not carried as they are."""
        is_spare = not set(pile) <= set(account.held)
        cost = costs.EXTRA_LID + costs.TOGETHER * (len(pile) - 1) if is_spare else costs.REGROUPED
        placed = account.place(change.peg, pile, change.happened, assumed).needing_agreement(is_spare)
        placed = replace(placed, unproven=placed.unproven + pile) if is_spare else placed
        yield placed.charged(cost + _disorder(account, change.peg, pile))

    def _is_building(self, account: Account, peg: int, pile: Stack) -> bool:
        """A lid from the table is no surprise where the only tower stands, nor as the lids are being put back."""
        if only_on(account.stacks, peg):
            return True
        return not account.stacks[peg] and not account.hands and self._is_tidying(account, peg, pile)

    def _is_tidying(self, account: Account, peg: int, pile: Stack) -> bool:
        return self._rules.is_tidying(Landing(account.stacks, peg, pile, account.held))

    def _misfit(self, account: Account, change: Change, moved: float) -> float:
        was_on = account.weight(account.stacks[change.peg])
        return self._model.misfit(change, _measured(account, change), moved, was_on)


def building_cost(account: Account, change: Change, pile: Stack) -> float:
    """Of lids coming from the table to a tower that is being built."""
    stack = account.stacks[change.peg]
    follows_on = account.is_rebuilding and change.happened - account.last_step.happened < REBUILDING_SECONDS
    if not any(account.stacks):
        cost = costs.FIRST_LID
    elif follows_on and stack and len(pile) == 1 and pile[0] <= stack[-1]:
        cost = costs.REBUILDING
    else:
        cost = costs.BUILDING
    if len(pile) > 1:
        cost += costs.TOGETHER + tower_cost(pile, len(account.weights))
    if stack and pile[0] < stack[-1] - 1:
        cost += costs.LID_SKIPPED
    return cost


def tower_cost(pile: Stack, board_lids: int) -> float:
    """Towers are mostly made of lids of neighbouring sizes: most often the smallest few, or the largest three."""
    if pile[0] - pile[-1] >= len(pile):
        return costs.LID_SKIPPED
    return 0 if pile in (tower_of(len(pile)), tower_of(board_lids)[:3]) else costs.WITHOUT_SMALLEST


def _measured(account: Account, change: Change) -> float:
    """The step since the peg last bore nothing but lids."""
    return account.fingers[change.peg] + change.step


def _explained(account: Account, change: Change, cause: Cause, pile: Stack = ()) -> Account:
    reason = Reason(cause, pile, _measured(account, change))
    return replace(account, fingers=with_one(account.fingers, change.peg, 0), reason=reason)


def _confirmed(account: Account, misfit: float) -> Account:
    """A step that fits its lids, and breaks no rule, takes away some doubt: most of it, in a rebuild."""
    if account.doubt and account.is_rebuilding:
        account = replace(account, doubt=account.doubt // 4)
    elif account.doubt and misfit < CLEAN_FIT and not account.story[-1].needs_agreement:
        account = replace(account, doubt=account.doubt - 1)
    return account.charged(misfit)


def _disorder(account: Account, peg: int, pile: Stack) -> float:
    return 0 if in_order(account.stacks[peg][-1:] + pile) else costs.LARGER_ON_SMALLER


def _blip(account: Account, change: Change, opposite: str) -> float:
    last = account.last_step
    is_blip = last.kind == opposite and last.peg == change.peg and change.happened - last.happened <= BLIP_SECONDS
    return costs.BLIP if is_blip else 0


def _freeing_a_hand(account: Account, change: Change) -> Accounts:
    """Before another lift, the lids already off are either still in a hand or have been put on the table."""
    if not account.hands:
        yield account
        return
    passed_over = costs.PASSED_OVER if account.last_step.kind == "place" else 0
    yield account.charged(costs.SECOND_HAND * len(account.hands) + passed_over)
    yield account.empty_handed().charged(_setting_aside(account, change))


def _setting_aside(account: Account, change: Change) -> float:
    if change.happened - account.last_step.happened > SET_ASIDE_SECONDS or _holds_only_spares(account):
        return 0
    if not only_on(account.stacks, change.peg):
        return costs.SET_ASIDE_IN_PLAY
    return costs.SET_ASIDE if len(account.hands) == 1 else 0  # nobody has three hands


def _holds_only_spares(account: Account) -> bool:
    """Lids that came from the table in mid-game are likely to go back there."""
    is_spare = {event.step.pile: event.is_spare for event in account.story if event.step.kind == "place"}
    return all(is_spare.get(hand) for hand in account.hands)
