"""From the state of play to what may be shown of it."""

from exhibit.puzzle import A, Move
from exhibit.puzzle.positions import tower_peg
from exhibit.puzzle.variants import CLASSIC_GAME

from .coach import Coaching, Pitfall, pitfall_now
from .pegs import on_smaller
from .plan import CLASSIC
from .play import Phase, Play
from .repair import Repair, next_move, repair_needed
from .state import PlayedOn
from .view import View


def describe(play: Play, coaching: Coaching, hint_wanted: bool) -> View:
    moves, repair, played_on = play.numbered_moves, repair_needed(play), isinstance(play.state, PlayedOn)
    is_plain_game = play.plan == CLASSIC and not play.scattered
    has_remarks = is_plain_game and coaching.hints and not played_on
    pitfall = pitfall_now(play.start, play.goal, moves) if has_remarks and moves else None
    if pitfall is Pitfall.FIRST_MOVE and not coaching.tip:  # that remark is the tip
        pitfall = None
    has_tip = is_plain_game and coaching.tip and play.phase is Phase.READY
    return View(
        phase=play.phase,
        plan=play.plan,
        lids=play.lids,
        stacks=tuple(tuple(map(play.number, stack)) for stack in play.stacks),
        held=tuple((play.number(held.lid), held.source) for held in play.off_pegs),
        on_smaller=on_smaller(play.stacks) if repair else (),
        position=play.position,
        start=play.start,
        goal=play.goal,
        minimum=play.minimum,
        began=play.began,
        moves=moves,
        fouls=play.fouls,
        repair=repair,
        played_on=played_on,
        scattered=play.scattered,
        carried=play.carried,
        coaching=coaching.hints,
        tip=next_move(play, play.goal) if has_tip else None,
        hint=_hint(play, repair, hint_wanted or play.plan.guided),
        pitfall=pitfall,
    )


def _hint(play: Play, repair: Repair | None, wanted: bool) -> Move | None:
    """A way out of a muddle, and the setting out of a challenge, are shown without being asked for."""
    if repair:
        return Move(repair.pile[0], repair.peg, repair.home) if repair.onward and repair.home is not None else None
    if play.phase is Phase.ARRANGING:
        is_quicker_carried = tower_peg(play.position) not in (None, A)
        return next(CLASSIC_GAME.shortest_way(play.position, play.start)) if wanted or not is_quicker_carried else None
    return next_move(play, play.goal) if wanted and play.phase is not Phase.IDLE else None
