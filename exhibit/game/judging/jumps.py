"""Keeping an attempt going when its lids change other than by a move."""

from collections.abc import Iterable
from dataclasses import replace

from exhibit.game.attempt import TimedMove
from exhibit.game.pegs import Held, peg_of_each
from exhibit.game.play import Play
from exhibit.game.state import FAIR, Fair, PlayedOn
from exhibit.puzzle import after, legal_moves
from exhibit.puzzle.positions import all_in_order
from exhibit.tracking.history import Stacks, Step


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
    """The same picture, but for which of the board's lids it is made of."""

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
    """If one legal move explains the jump, it counts."""
    at = round(when - (play.began or 0), 3)
    fitting = (move for move in legal_moves(play.position) if after(play.position, move) == play.standing)
    return tuple(TimedMove(play.game_lids[move.lid - 1], move.source, move.target, at, at) for move in fitting)


def _vanished(play: Play, when: float) -> tuple[Held, ...]:
    """A lid that is nowhere to be found is taken to be in a hand."""
    found = peg_of_each(play.board)
    homes = zip(play.game_lids, play.position, strict=True)
    return tuple(Held(lid, home, when, play.stacks[home], lost=True) for lid, home in homes if lid not in found)[::-1]
