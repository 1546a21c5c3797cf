"""The rules of a visit: what one step of the tracker's history does to the state of play."""

from dataclasses import replace

from exhibit.puzzle import A, Move, after, legal_moves, to_stacks
from exhibit.tracking.history import Step

from .attempt import Outcome, TimedMove
from .between import at_rest, while_arranging, while_ready
from .play import Foul, Held, Offence, Phase, Play, in_order, is_ready_tower, peg_of_each

BOTH_HANDS_SECONDS = 2.0  # a lid lifted this long before the first move's was set aside, not held


def follow(play: Play, step: Step) -> Play:
    """Move the lids, and judge nothing."""
    pegs, before = peg_of_each(step.stacks), peg_of_each(play.stacks)
    held = [held for held in play.held if held.lid not in pegs]
    held += [Held(lid, peg, step.happened) for lid, peg in before.items() if lid not in pegs]
    return replace(play, stacks=step.stacks, held=tuple(held), assumed=step.assumed)


def judge(before: Play, step: Step) -> Play:
    play = follow(before, step)
    if before.phase is Phase.IDLE:
        return at_rest(play, in_transit=step.kind == "lift")
    if before.phase is Phase.ARRANGING:
        return while_arranging(play, step)
    if before.phase is Phase.READY:
        play = while_ready(play, step, before)
        if play.phase is not Phase.PLAYING:
            return play
    if _is_tidied_away(play):
        return replace(play, outcome=Outcome.ABANDONED)
    if step.kind == "jump":
        play = _jump(play, step)
    elif step.kind == "place":
        play = _land(play, step, before)
    elif play.foul and play.foul.offence is Offence.EXTRA_LID and _is_restored(play):
        play = replace(play, foul=None)
    return _finish_if_home(play)


def _is_tidied_away(play: Play) -> bool:
    if is_ready_tower(play.stacks):
        return len(play.stacks[A]) >= len(play.lids)
    # With a single lid, empty pegs are only the middle of a move.
    return not any(play.stacks) and len(play.lids) > 1


def _jump(play: Play, step: Step) -> Play:
    pegs = peg_of_each(play.stacks)
    if not pegs.keys() <= set(play.lids):
        return _jump(_admit(play, step), step)
    position = tuple(pegs.get(lid, home) for lid, home in zip(play.lids, play.position, strict=True))
    began = step.happened if play.began is None else play.began
    at = round(step.happened - began, 3)
    missed = tuple(
        TimedMove(play.lids[move.lid - 1], move.source, move.target, at, at)
        for move in legal_moves(play.position)
        if after(play.position, move) == position
    )
    return replace(play, position=position, began=began, moves=play.moves + missed, foul=None, uncertain=True)


def _admit(play: Play, step: Step) -> Play:
    """Make every lid on the pegs part of the game. Where the tracker has only renamed lids, follow the new names."""
    on_pegs = peg_of_each(step.stacks).keys()
    if step.kind == "jump" and len(on_pegs) == len(play.lids):
        lids = tuple(sorted(on_pegs))
        moves = tuple(move._replace(lid=lids[move.lid - 1]) for move in play.numbered_moves)
        return replace(play, lids=lids, moves=moves, held=())
    lids = tuple(sorted({*play.lids, *on_pegs}))
    return replace(play, lids=lids, position=tuple(play.home(lid) or A for lid in lids))


def _land(play: Play, step: Step, before: Play) -> Play:
    assert step.peg is not None
    lifts = {held.lid: held for held in before.held}
    landed = [lifts.get(lid, Held(lid, A, step.happened)) for lid in step.lids]
    if play.foul is None and _is_restored(play):
        return play  # put back
    began = landed[0].lifted if play.began is None else play.began
    moves = tuple(
        TimedMove(
            held.lid, held.source, step.peg, round(max(held.lifted - began, 0), 3), round(step.happened - began, 3)
        )
        for held in landed
        if held.source != step.peg
    )
    play = replace(play, began=began)
    if foul := play.foul:
        if foul.excused and not _looks_like_tidying(play, step):
            play, foul = replace(play, fouls=play.fouls + 1), foul._replace(excused=False)
        if foul.offence is not Offence.TWO_HANDS:
            return _repair(play, foul, step, moves)
    elif len(play.moves) == 1 and any(
        lid in lifts and lid not in play.lids and lifts[lid].lifted >= began - BOTH_HANDS_SECONDS for lid in step.lids
    ):
        # The first move was two-handed: the lid that seemed set aside was in the other hand.
        play = replace(_admit(play, step), fouls=play.fouls + 1)
    return _rule_on(replace(play, foul=None), step, moves)


def _rule_on(play: Play, step: Step, moves: tuple[TimedMove, ...]) -> Play:
    assert step.peg is not None
    offence = _offence(play, step, moves)
    if offence is None:
        return _accept(play, moves)
    excused = offence in (Offence.TOGETHER, Offence.TWO_HANDS) and _looks_like_tidying(play, step)
    involved = (*step.lids, *(held.lid for held in play.off_pegs))
    play = replace(play, fouls=play.fouls + (not excused), foul=Foul(offence, step.peg, involved, moves, excused))
    if offence is not Offence.TWO_HANDS:
        return play
    held = tuple(held._replace(passed=held.passed + 1) for held in play.held)
    left_on_table = any(h.passed > 1 and h.lid in play.lids for h in held)
    return _accept(replace(play, held=held, unrepaired=play.unrepaired or left_on_table), moves)


def _offence(play: Play, step: Step, moves: tuple[TimedMove, ...]) -> Offence | None:
    assert step.peg is not None
    if not set(step.lids) <= set(play.lids):
        return Offence.EXTRA_LID
    if not in_order((play.stacks[step.peg][-len(step.lids) - 1 :],)):
        return Offence.LARGER_ON_SMALLER
    if len(step.lids) > 1:
        return Offence.TOGETHER
    if any(not play.plan.rule.allows(move.source, move.target) for move in moves):
        return Offence.WRONG_WAY
    return Offence.TWO_HANDS if play.off_pegs else None


def _repair(play: Play, foul: Foul, step: Step, moves: tuple[TimedMove, ...]) -> Play:
    if _is_restored(play):
        return replace(play, foul=foul if play.off_pegs else None)
    if foul.excused:
        return replace(play, foul=foul._replace(lids=foul.lids + step.lids, moves=foul.moves + moves))
    if not moves:
        return replace(play, foul=foul)
    if not set(step.lids) <= set(foul.lids):  # playing on
        play = replace(_admit(play, step), foul=None, unrepaired=True)
        return _rule_on(_accept(play, foul.moves), step, moves)
    for move in legal_moves(play.position, play.plan.rule):
        if play.stacks == _stacks_of(play, after(play.position, move)):  # put straight where it may go instead
            meant = moves[-1]._replace(lid=play.lids[move.lid - 1], source=move.source, target=move.target)
            return _accept(replace(play, foul=None), (meant,))
    assert step.peg is not None
    return replace(play, foul=foul._replace(peg=step.peg, moves=foul.moves + moves))


def _accept(play: Play, moves: tuple[TimedMove, ...]) -> Play:
    moves = tuple(move for move in moves if move.lid in play.lids)
    position = play.position
    for move in moves:
        position = after(position, Move(play.number(move.lid), move.source, move.target))
    return replace(play, position=position, moves=play.moves + moves)


def _stacks_of(play: Play, position: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(play.lids[number - 1] for number in stack) for stack in to_stacks(position))


def _is_restored(play: Play) -> bool:
    """Every lid on the pegs is where it belongs."""
    if play.unrepaired:  # the stacks may have been out of order already
        return all(play.home(lid) == peg for lid, peg in peg_of_each(play.stacks).items())
    wanted = _stacks_of(play, play.position)
    return all(stack == whole[: len(stack)] for stack, whole in zip(play.stacks, wanted, strict=True))


def _looks_like_tidying(play: Play, step: Step) -> bool:
    """The landing builds the whole tower up on A, from its largest lid."""
    return step.peg == A and play.stacks[A] == play.lids[::-1][: len(play.stacks[A])]


def _finish_if_home(play: Play) -> Play:
    goal = play.plan.ends(len(play.lids))[1]
    if play.foul or play.position != goal or play.off_pegs or not (play.unrepaired or in_order(play.stacks)):
        return play
    took_short_cut = len(play.moves) < play.minimum and not play.uncertain
    return replace(play, outcome=Outcome.UNREPAIRED if play.unrepaired or took_short_cut else Outcome.SOLVED)
