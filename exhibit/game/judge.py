"""Judges one step of the tracker's history: whether it begins an attempt, or what it does to the one under way."""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from exhibit.puzzle import A, after, legal_moves
from exhibit.puzzle.positions import all_in_order, tower_peg
from exhibit.tracking.history import BOTH_HANDS_SECONDS, Span, Stack, Stacks, Step

from .attempt import Outcome, TimedMove
from .fouls import Offence, is_tidying, offence_of
from .play import STANDING_SECONDS, Buzz, Held, Phase, Play, Stray, estimate, follow, lone_tower, peg_of_each, put_back
from .repair import put_down
from .state import FAIR, Fair, Fouled, Over, PlayedOn, Tidying

READING_SECONDS = 1.5  # a landing sooner than this after a second lift is two-handed play, not obedience
Moves = tuple[TimedMove, ...]


class Placement:
    """A step that puts lids on a peg, seen together with the lifts that it completes."""

    def __init__(self, before: Play, step: Step) -> None:
        assert step.peg is not None
        self.peg, self.pile, self.happened = step.peg, step.pile, step.happened
        self.lifts = tuple(held for lid in step.pile for held in before.held if held.lid == lid)
        self.was_in_order = all_in_order(put_back(before.stacks, self.lifts))
        self.was_asked_for = _was_asked_for(before, step)
        self._stack, self._began = step.stacks[step.peg], before.began or 0.0

    @property
    def is_put_back(self) -> bool:
        """Whether each lid lies just as it did before it was lifted."""
        as_before = [held for held in self.lifts if held.source == self.peg and held.under == self._under(held.lid)]
        return len(as_before) == len(self.pile)

    @property
    def moves(self) -> tuple[TimedMove, ...]:
        """One for each lid that has changed pegs."""
        landed = self._time(self.happened)
        moved = (held for held in self.lifts if held.source != self.peg)
        return tuple(TimedMove(held.lid, held.source, self.peg, self._time(held.lifted), landed) for held in moved)

    def _under(self, lid: int) -> Stack:
        return self._stack[: self._stack.index(lid)]

    def _time(self, moment: float) -> float:
        """On the attempt's clock."""
        return round(max(moment - self._began, 0), 3)


def at_rest(play: Play, now: float, in_hand: tuple[Held, ...] = ()) -> Play:
    """The same board with no attempt on it. Its game has the lids on the pegs, and those `in_hand`."""
    stacks = put_back(play.stacks, in_hand)
    pegs = peg_of_each(stacks)
    game_lids = tuple(sorted(pegs))
    position = tuple(pegs[lid] for lid in game_lids)
    start = play.plan.ends(len(game_lids))[0] if play.plan.is_challenge else position
    tower_peg = lone_tower(stacks)
    has_stood = play.alone_since is not None and now >= play.alone_since + STANDING_SECONDS
    if not game_lids or not all_in_order(stacks) or (len(game_lids) == 1 and not has_stood):
        phase = Phase.IDLE
    elif position != start:
        phase = Phase.ARRANGING
    elif tower_peg is None and not play.plan.is_challenge:
        phase = Phase.SCATTERED
    else:
        phase = Phase.READY
    return Play(
        phase=phase,
        plan=play.plan,
        told_apart=play.told_apart,
        stacks=play.stacks,
        held=play.held,
        guessed=play.guessed,
        alone_since=play.alone_since,
        buzz=play.buzz,
        game_lids=game_lids,
        position=position,
        start=start,
        carried=play.carried and tower_peg is not None,
        stray=play.stray,
    )


def attempt_begun_by(before: Play, step: Step) -> Play | None:
    """The attempt as it stood just before this step, if the step is its first move."""
    if step.kind != "place":
        return None
    placed = Placement(before, step)
    if len(placed.moves) < len(placed.pile):  # from the table, or back on its own peg
        return None
    # A sensor that only counts can't tell a lid set aside earlier from the one just lifted.
    first = before.held[-1] if step.assumed else placed.lifts[0]
    began, time_error = estimate(first.lifted, first.span, Span(-inf, step.happened))
    game = replace(at_rest(before, first.lifted, placed.lifts), began=began, time_error=time_error)
    if game.phase is Phase.READY:
        is_a_move = game.lids == 1 or any(before.stacks)  # or else the whole tower was carried
    elif game.phase is Phase.SCATTERED:
        only_tidying = lone_tower(step.stacks) is not None or is_tidying(step.stacks, placed.peg)
        is_a_move = game.plan.guided or not only_tidying
    else:
        is_a_move = False
    return replace(game, phase=Phase.PLAYING, carried=False, stray=None) if is_a_move else None


def watch(before: Play, step: Step) -> Play:
    """Follow a step that is no part of an attempt. The only foul here is a larger lid on a smaller."""
    play = follow(before, step)
    if step.kind == "lift":
        # One lid may be on its way to another peg. A pile is far likelier to be changing the game's size.
        in_hand = play.held[-1:] if len(step.pile) == 1 else ()
        return at_rest(replace(play, carried=False), step.happened, in_hand)
    play = replace(play, stray=None)
    if step.kind == "place":
        placed = Placement(before, step)
        is_on_smaller = offence_of(step.stacks, placed.peg, placed.pile, ()) is Offence.LARGER_ON_SMALLER
        if placed.is_put_back and not _has_been_on_the_table(before, placed):
            play = replace(play, stray=before.stray)
        elif is_on_smaller and not step.assumed:
            stray = Stray(placed.peg, placed.pile, placed.lifts[0].source if placed.lifts else None)
            play = replace(play, buzz=Buzz(Offence.LARGER_ON_SMALLER, placed.peg, step.happened), stray=stray)
        if placed.moves and (len(step.pile) > 1 or not any(before.stacks)):
            play = replace(play, carried=not play.plan.is_challenge)
    return at_rest(play, step.happened)


def _has_been_on_the_table(before: Play, placed: Placement) -> bool:
    """Whether the lid stayed off, with the piles in order, so that putting it on again is a new foul."""
    return before.told_apart and placed.lifts[0].has_stayed_off(placed.happened) and all_in_order(before.stacks)


def _was_asked_for(before: Play, step: Step) -> bool:
    """Whether the player has had time to read how to empty their hands, and has done just that."""
    if not before.off_pegs or step.happened - before.off_pegs[-1].lifted < READING_SECONDS:
        return False
    asked = put_down(before)
    return (asked.pile, asked.peg) == (tuple(map(before.number, step.pile)), step.peg)


def judge(before: Play, step: Step) -> Play:
    """Move the lids, judge what happened to them, and see whether that ends the attempt."""
    play = follow(before, step)
    if _is_cleared(before, play, step):
        return _over(play, Outcome.ABANDONED)
    if step.kind == "lift":
        return _after_lift(play)
    if _is_restacked(play):
        last_move = Placement(before, step).moves if step.kind == "place" and play.state == FAIR else ()
        return _over(_accept(play, last_move) if _are_legal(play, last_move) else play, Outcome.ABANDONED)
    if step.kind == "jump":
        return _finish_if_home(after_jump(before, play, step))
    return _finish_if_home(_after_placement(play, Placement(before, step)))


def _after_lift(play: Play) -> Play:
    """Lifting is never a foul, and repairs only one: a lid from outside the game has come off again."""
    if isinstance(play.state, Fouled) and play.state.offence is Offence.EXTRA_LID and play.belong(play.stacks):
        return _finish_if_home(replace(play, state=FAIR))
    return play


def _after_placement(play: Play, placed: Placement) -> Play:
    """First settle whatever was left open: a foul, or what looked like tidying. Then judge the placement itself."""
    match play.state:
        case Fair() | Tidying() if play.belong(play.stacks):
            return replace(play, state=FAIR)
        case Fouled() as foul if set(placed.pile) <= set(foul.pile):
            return _repair(play, foul, placed)
        case _ if placed.is_put_back and set(placed.pile) <= set(play.game_lids):
            return play
        case Fouled(moves=moves):
            play = replace(_accept(admit(play, placed.lifts), moves), state=PlayedOn())
        case Tidying(moves) if _is_tidying(play, placed):
            return replace(play, state=Tidying(moves + placed.moves))
        case Tidying(moves) if _are_legal(play, moves):  # it was two-handed play after all
            play = _as_two_handed(play, moves)
        case Tidying(moves):  # it was a short cut
            play = replace(_accept(play, moves), state=PlayedOn())
        case Fair() if _was_in_the_other_hand(play, placed):
            play = _count_foul(admit(play, placed.lifts), Offence.TWO_HANDS, placed)
    return _rule_on(play, placed)


def _rule_on(play: Play, placed: Placement) -> Play:
    """Judge a placement, in a game that is Fair or PlayedOn."""
    offence, has_played_on = _offence(play, placed), isinstance(play.state, PlayedOn)
    if offence in (Offence.TOGETHER, Offence.TWO_HANDS) and _is_tidying(play, placed):
        return _play_on(play, placed, None) if has_played_on else replace(play, state=Tidying(placed.moves))
    if offence:
        play = _count_foul(play, offence, placed)
        play = replace(play, held=tuple(held._replace(passed=held.passed + 1) for held in play.held))
    left_on_table = offence is Offence.TWO_HANDS and any(held.passed > 1 for held in play.off_pegs)
    if has_played_on or left_on_table:
        return _play_on(play, placed, offence)
    if offence is None or offence is Offence.TWO_HANDS:  # two-handed moves count, and need no repair
        return _accept(play, placed.moves)
    involved = (*placed.pile, *(held.lid for held in play.off_pegs))
    return replace(play, state=Fouled(offence, placed.peg, involved, placed.moves))


def _repair(play: Play, foul: Fouled, placed: Placement) -> Play:
    """The fouling lids have moved again: home, to a peg where they may go, or to another wrong place."""
    if play.belong(play.stacks):
        return play if play.off_pegs else replace(play, state=FAIR)
    if placed.is_put_back:
        return play
    for move in legal_moves(play.position, play.plan.rule):
        if placed.moves and play.stacks == play.stacks_at(after(play.position, move)):
            meant = placed.moves[-1]._replace(lid=play.game_lids[move.lid - 1], source=move.source, target=move.target)
            return replace(_accept(play, (meant,)), state=FAIR)
    if _offence(play, placed) is Offence.LARGER_ON_SMALLER:
        play = _count_foul(play, Offence.LARGER_ON_SMALLER, placed)
        foul = replace(foul, offence=Offence.LARGER_ON_SMALLER)
    return replace(play, state=replace(foul, peg=placed.peg, moves=foul.moves + placed.moves))


def _play_on(play: Play, placed: Placement, offence: Offence | None) -> Play:
    """There is nothing to go back to, so each lid belongs wherever it has been put."""
    play = _accept(admit(play, placed.lifts), placed.moves)
    return replace(play, position=play.standing, state=PlayedOn(offence))


def _offence(play: Play, placed: Placement) -> Offence | None:
    """A challenge's own rule rests while lids are out of order, so that any legal way out is allowed."""
    if not set(placed.pile) <= set(play.game_lids):
        return Offence.EXTRA_LID
    still_off = () if placed.was_asked_for else tuple(held.lid for held in play.off_pegs)
    offence = offence_of(play.stacks, placed.peg, placed.pile, still_off)
    wrong_way = placed.was_in_order and not all(play.plan.variant.allows(play.numbered(move)) for move in placed.moves)
    return Offence.WRONG_WAY if wrong_way and offence in (None, Offence.TWO_HANDS) else offence


def _finish_if_home(play: Play) -> Play:
    if play.off_pegs or not all_in_order(play.stacks):
        return play
    is_home, peg = play.position == play.goal, lone_tower(play.stacks)
    match play.state:
        case Fair() if is_home:
            took_short_cut = len(play.moves) < play.minimum and not play.uncertain
            return _over(play, Outcome.UNREPAIRED if took_short_cut else Outcome.SOLVED)
        case PlayedOn() if is_home or peg is not None:  # any tower is a fresh start
            return _over(play, Outcome.UNREPAIRED if is_home else Outcome.ABANDONED)
        case Tidying(moves) if peg == A:
            only_overlapped = tower_peg(play.goal) == A and not play.scattered and _are_legal(play, moves)
            if only_overlapped:
                return _finish_if_home(_as_two_handed(play, moves))
            return _over(replace(play, carried=True), Outcome.ABANDONED)
    return play


def _is_cleared(before: Play, play: Play, step: Step) -> bool:
    """Whether the pegs are empty, or a new tower is begun. With one lid, empty pegs are only the middle of a move."""
    if not any(play.stacks):
        return play.lids > 1
    return step.kind == "place" and not any(before.stacks) and step.pile != play.game_lids


def _is_restacked(play: Play) -> bool:
    """Whether the whole tower is back on its start, or has been made into a bigger game."""
    peg = lone_tower(play.stacks)
    if peg is None:
        return False
    start_peg = A if play.plan.is_challenge else tower_peg(play.start)
    height = len(play.stacks[peg])
    return height > play.lids or (height == play.lids and peg == start_peg)


def _is_tidying(play: Play, placed: Placement) -> bool:
    return is_tidying(play.stacks, placed.peg, [held.lid for held in play.off_pegs])


def _was_in_the_other_hand(play: Play, placed: Placement) -> bool:
    """Whether the first move was two-handed: a lid that seemed set aside lands straight after it."""
    if len(play.moves) != 1 or play.began is None:
        return False
    since = play.began - BOTH_HANDS_SECONDS
    return any(held.lid not in play.game_lids and held.lifted >= since for held in placed.lifts)


def _are_legal(play: Play, moves: Moves) -> bool:
    """Whether one hand could have made these moves, in this order."""
    position = play.position
    for move in map(play.numbered, moves):
        if move not in legal_moves(position, play.plan.rule):
            return False
        position = after(position, move)
    return True


def _accept(play: Play, moves: Moves) -> Play:
    moves = tuple(move for move in moves if move.lid in play.game_lids)
    position = play.position
    for move in moves:
        position = after(position, play.numbered(move))
    return replace(play, position=position, moves=play.moves + moves)


def _as_two_handed(play: Play, moves: Moves) -> Play:
    """The foul is counted in silence. It is past, and a buzz now would blame a good move."""
    return replace(_accept(play, moves), state=FAIR, fouls=play.fouls + 1)


def _count_foul(play: Play, offence: Offence, placed: Placement) -> Play:
    return replace(play, fouls=play.fouls + 1, buzz=Buzz(offence, placed.peg, placed.happened))


def _over(play: Play, outcome: Outcome) -> Play:
    return replace(play, state=Over(outcome))


def after_jump(before: Play, play: Play, step: Step) -> Play:
    """The tracker has found the lids somewhere new. Only a change of their numbers leaves the attempt certain."""
    on_pegs = tuple(sorted(peg_of_each(play.stacks)))
    if len(on_pegs) == play.lids:
        moves = tuple(move._replace(lid=on_pegs[move.lid - 1]) for move in play.numbered_moves)
        play = replace(play, game_lids=on_pegs, moves=moves, held=())
        if is_renumbering(before.stacks, play.stacks) and isinstance(play.state, Fair | PlayedOn):
            return play
    play = admit(play)
    is_fair = all_in_order(play.stacks) and not isinstance(play.state, PlayedOn)
    return replace(
        play,
        state=FAIR if is_fair else PlayedOn(),
        position=play.standing,
        moves=play.moves + _missed_move(play, step.happened),
        held=play.held + _vanished(play, step.happened),
        uncertain=True,
    )


def is_renumbering(before: Stacks, now: Stacks) -> bool:
    """Whether the two boards look the same, but for which lids they are made of."""

    def by_size(stacks: Stacks) -> list[list[int]]:
        sizes = sorted(peg_of_each(stacks))
        return [[sizes.index(lid) for lid in stack] for stack in stacks]

    return by_size(before) == by_size(now)


def admit(play: Play, lifts: Iterable[Held] = ()) -> Play:
    """Make every lid on the pegs part of the game. One whose lift was not seen starts with the largest."""
    game_lids = tuple(sorted({*play.game_lids, *peg_of_each(play.stacks)}))
    joined_at = dict.fromkeys(game_lids, play.start[-1]) | {held.lid: held.source for held in lifts}
    starts = joined_at | dict(zip(play.game_lids, play.start, strict=True))
    homes = joined_at | dict(zip(play.game_lids, play.position, strict=True))
    start = play.plan.ends(len(game_lids))[0] if play.plan.is_challenge else tuple(starts[lid] for lid in game_lids)
    return replace(play, game_lids=game_lids, start=start, position=tuple(homes[lid] for lid in game_lids))


def _missed_move(play: Play, when: float) -> tuple[TimedMove, ...]:
    """The one legal move that explains a jump, if there is one."""
    at = round(when - (play.began or 0), 3)
    fitting = (move for move in legal_moves(play.position) if after(play.position, move) == play.standing)
    return tuple(TimedMove(play.game_lids[move.lid - 1], move.source, move.target, at, at) for move in fitting)


def _vanished(play: Play, when: float) -> tuple[Held, ...]:
    """The lids that are nowhere to be found, which are taken to be in a hand."""
    found = peg_of_each(play.board)
    homes = zip(play.game_lids, play.position, strict=True)
    return tuple(Held(lid, home, when, play.stacks[home], lost=True) for lid, home in homes if lid not in found)[::-1]
