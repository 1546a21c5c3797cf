"""From the state of play to what may be shown of it."""

from exhibit.puzzle import Move

from .coach import Coaching, Pitfall, pitfall_now
from .plan import CLASSIC
from .play import Phase, Play, all_in_order
from .repair import repair_needed
from .view import View


def describe(play: Play, coaching: Coaching, hint_wanted: bool) -> View:
    moves = play.numbered_moves
    is_plain_game = play.plan == CLASSIC and not play.scattered
    has_remarks = is_plain_game and coaching.hints and not play.unrepaired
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
        position=play.position,
        start=play.start,
        goal=play.goal,
        minimum=play.minimum,
        began=play.began,
        moves=moves,
        fouls=play.fouls,
        repair=repair_needed(play),
        unrepaired=play.unrepaired,
        scattered=play.scattered,
        carried=play.carried,
        coaching=coaching.hints,
        tip=_best_move(play) if has_tip else None,
        hint=_hint(play, hint_wanted or play.plan.guided),
        pitfall=pitfall,
    )


def _hint(play: Play, wanted: bool) -> Move | None:
    if play.phase is Phase.IDLE or play.foul or play.tidying or not all_in_order(play.stacks):
        return None
    if play.phase is Phase.ARRANGING:
        # The lights lead the setting out only once the largest lid is in place: a tower is quicker carried.
        is_led = not play.plan.variant.from_tower and play.position[-1] == play.start[-1]
        return next(CLASSIC.variant.shortest_way(play.position, play.start)) if is_led else None
    return _best_move(play) if wanted else None


def _best_move(play: Play) -> Move | None:
    return next(play.plan.variant.shortest_way(play.position, play.goal), None)
