"""Between attempts: tidying up, a tower made ready, a scramble set out. Nothing here is a foul."""

from dataclasses import replace

from exhibit.puzzle import A, Rule, tower
from exhibit.tracking.history import Step

from .play import Phase, Play, in_order, is_ready_tower, peg_of_each


def at_rest(play: Play, in_transit: bool = False) -> Play:
    """The same board with no attempt on it. Lids keep their numbers until another lid, or a new tower, appears."""
    pegs = peg_of_each(play.stacks)
    # A lid just lifted from B or C is on its way somewhere, so what it leaves on A is not yet a game.
    ready = is_ready_tower(play.stacks) and not in_transit
    lids = play.lids if not ready and pegs.keys() <= set(play.lids) else tuple(sorted(pegs))
    pegs |= {held.lid: held.source for held in play.held}
    return Play(
        phase=Phase.READY if ready else Phase.IDLE,
        plan=play.plan,
        stacks=play.stacks,
        held=play.held,
        lids=lids,
        position=tuple(pegs.get(lid, A) for lid in lids),
        assumed=play.assumed,
    )


def while_ready(play: Play, step: Step, before: Play) -> Play:
    """Taking lids off A, or adding them, only changes the game's size. A landing on B or C starts play."""
    if step.kind == "lift":
        return _game_of(play, (*play.stacks[A], *step.lids))
    if step.kind == "jump" or step.peg == A:
        return at_rest(play)
    lifts = {held.lid: held.lifted for held in before.held if held.source == A}
    building_elsewhere = not play.stacks[A] and set(step.lids) != set(before.lids) and not step.assumed
    if building_elsewhere or not lifts.keys() >= set(step.lids):
        return at_rest(play)
    game = _game_of(play, (*play.stacks[A], *step.lids))
    if play.plan.rule is Rule.SCRAMBLE and len(game.lids) > 1:
        return while_arranging(replace(game, phase=Phase.ARRANGING), step)
    # A sensor that only counts can't tell a lid set aside earlier from the one just lifted.
    began = max(lifts.values()) if step.assumed else lifts[step.lids[0]]
    return replace(game, phase=Phase.PLAYING, began=began)


def while_arranging(play: Play, step: Step) -> Play:
    pegs = peg_of_each(play.stacks)
    if is_ready_tower(play.stacks) and step.kind != "lift":
        return at_rest(play)
    position = tuple(pegs.get(lid, home) for lid, home in zip(play.lids, play.position, strict=True))
    arranged = position == play.plan.ends(len(play.lids))[0] and pegs.keys() == set(play.lids)
    phase = Phase.PLAYING if arranged and in_order(play.stacks) else Phase.ARRANGING
    return replace(play, position=position, phase=phase)


def _game_of(play: Play, lids: tuple[int, ...]) -> Play:
    return replace(play, lids=tuple(sorted(lids)), position=tower(len(lids), A))
