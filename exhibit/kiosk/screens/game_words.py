"""What the game screen says: one headline, and a line under it."""

from exhibit.game.coach import first_move_tip, remark
from exhibit.game.plan import CLASSIC
from exhibit.game.play import Offence, Phase
from exhibit.game.view import Repair, Stillness, View
from exhibit.kiosk.figures.live_board import SUGGESTED_LIDS
from exhibit.kiosk.theme import GOLD, PAPER, RED, SKY, Colour
from exhibit.puzzle import PEG_NAMES, B, Move, Rule, distance, tower
from exhibit.words import counted

Words = tuple[str, str, Colour]

INVITATION = "Can you move the tower?"
RULE_LINES = {
    Rule.CLOCKWISE: "Clockwise only: A → B, B → C and C → A.",
    Rule.NEIGHBOURS: "Next-door pegs only: never straight between A and C.",
    Rule.SCRAMBLE: "The usual rules. The clock starts when you do.",
}
OFFENCES = {
    Offence.LARGER_ON_SMALLER: "Oops! Big lid on a small one",
    Offence.TOGETHER: "Oops! One lid at a time",
    Offence.TWO_HANDS: "Oops! One lid at a time",
    Offence.WRONG_WAY: "Oops! Not that way this time",
    Offence.EXTRA_LID: "Oops! That lid isn't playing",
}


def words_for(view: View, coaching: bool, simulated: bool) -> Words:
    rebuild = "Tap Restack to stand the tower on A." if simulated else "Rebuild the tower on A, biggest lid first."
    if not view.sure:
        return "I've lost track of the lids", rebuild, SKY
    if view.phase is Phase.IDLE:
        title = INVITATION if view.plan == CLASSIC else "First, get the tower ready"
        return title, rebuild if any(view.stacks) or simulated else "Stack three lids on A, biggest first.", PAPER
    if view.plan.rule is Rule.SCRAMBLE and view.phase is not Phase.PLAYING and view.hint:
        return "First, set out the scramble", f"Follow the lights. {_instruction(view.hint)}.", PAPER
    if view.phase is Phase.ARRANGING:
        return "First, set out the scramble", "Make the lids match the picture, with none on a smaller one.", PAPER
    if view.phase is Phase.READY:
        return _ready(view, coaching)
    if view.stillness is Stillness.STILL_PLAYING:
        return "Still playing?", "Move a lid or tap the screen to carry on.", GOLD
    if view.repair:
        return OFFENCES[view.repair.offence], _repair(view.repair), RED
    return _playing(view, coaching)


def _ready(view: View, coaching: bool) -> Words:
    if view.plan.guided and view.hint:
        return "Follow the green lights", f"{_instruction(view.hint)}.", GOLD
    if view.stillness is Stillness.GONE:
        more = "New to it? Start with three lids." if view.lids > SUGGESTED_LIDS else "Lift the top lid to start."
        return INVITATION, f"Get all the lids from A to C. {more}", PAPER
    advice = first_move_tip(view.lids) if coaching else "Get them all to C. The clock starts when you do."
    title = f"{counted(view.lids, 'lid')}: can you do it in {view.minimum}?"
    return title, RULE_LINES.get(view.plan.rule, advice), PAPER


def _playing(view: View, coaching: bool) -> Words:
    if len(view.held) > 1:
        lid, peg = view.held[-1]
        return "One lid at a time", f"Put lid {lid} back on {PEG_NAMES[peg]}.", GOLD
    if view.hint:
        return _instruction(view.hint), f"{counted(moves_left(view), 'move')} to go.", GOLD
    if view.stillness is Stillness.OFFER_HINT and coaching:
        return "Stuck? Try a hint", "Tap Hint, and the lights will show you the next move.", GOLD
    if view.position == tower(view.lids, B) and view.plan.rule is not Rule.SCRAMBLE:
        best = distance(view.start, view.position, view.plan.rule)
        return "A whole tower, but on B!", f"That can be done in {best}. The goal is C, so keep going!", GOLD
    if view.plan.rule is not Rule.CLASSIC:
        return (
            "Match the picture" if view.plan.rule is Rule.SCRAMBLE else "Get the tower to C",
            RULE_LINES[view.plan.rule],
            PAPER,
        )
    if view.unrepaired:
        return "Keep going, just for fun", "A foul wasn't put right, so this game won't count as solved.", PAPER
    if view.pitfall:
        return *remark(view.pitfall, view.lids), SKY
    way = f"The shortest way from here is {counted(moves_left(view), 'move')}."
    return "Get the tower to C", way if coaching else "One lid at a time, and never big on small.", PAPER


def moves_left(view: View) -> int:
    return distance(view.position, view.goal, view.plan.rule)


def _instruction(move: Move) -> str:
    return f"Move lid {move.lid} from {PEG_NAMES[move.source]} to {PEG_NAMES[move.target]}"


def _repair(repair: Repair) -> str:
    if repair.home is None:
        return f"Take it off {PEG_NAMES[repair.peg]} and carry on."
    *others, last = map(str, sorted(repair.lids))
    lids = f"lids {', '.join(others)} and {last}" if others else f"lid {last}"
    if repair.offence is Offence.TWO_HANDS:
        return f"Put {lids} down before you lift another."
    order = ", biggest first," if others else ","
    return f"Put {lids} back on {PEG_NAMES[repair.home]}{order} and carry on."
