"""What the result screen says."""

from collections.abc import Sequence

from exhibit.game.attempt import Attempt, Outcome
from exhibit.kiosk.drawing.theme import GOLD, GREEN
from exhibit.kiosk.figures.ladder_row import RUNGS_FOR_A_PATTERN
from exhibit.kiosk.ladder import Rung
from exhibit.kiosk.voice import lines
from exhibit.language import _, ngettext
from exhibit.logbook.scores import Standing
from exhibit.numerals import clock_face
from exhibit.puzzle.variants import CLASSIC_GAME

from .headline import Words


def verdict(attempt: Attempt, record: bool) -> Words:
    if attempt.outcome is not Outcome.SOLVED:
        return Words(lines.plain("unrepaired").text, _("A foul was never put right. Have another go!"), GOLD)
    praise = lines.plain("record") if record else lines.praise(attempt)
    title = praise.text
    if attempt.variant is not CLASSIC_GAME:
        title = _("{challenge}: {praise}").format(challenge=_(attempt.variant.name), praise=title)
    return Words(title, _remark(attempt), GOLD if record else GREEN)


def _remark(attempt: Attempt) -> str:
    if attempt.move_count is None:
        return _("Did you count your moves?")
    if attempt.uncertain:
        return _("The sensors may have missed a move, so this game isn't ranked.")
    if attempt.scattered:
        return _("You finished the tower. Now move all of it, and get on the board!")
    if attempt.hinted or attempt.guided:
        return _("That was with help, so it isn't ranked. Now try it by yourself!")
    if (extra := attempt.move_count - attempt.minimum) > 0:
        words = ngettext("It can be done in {moves} move fewer.", "It can be done in {moves} moves fewer.", extra)
        return words.format(moves=extra)
    words = ngettext(
        "Nobody can do {lids} lid in fewer moves.", "Nobody can do {lids} lids in fewer moves.", attempt.lids
    )
    return words.format(lids=attempt.lids)


def standing_in_words(name: str, standing: Standing | None) -> str:
    if standing and standing.personal_best:
        return _("A personal best for {name}!").format(name=name)
    if standing and standing.own_best:
        best = standing.own_best.attempt
        words = _("Saved for {name}, whose best is {moves} moves in {time}.")
        return words.format(name=name, moves=best.move_count, time=clock_face(best.seconds))
    return _("Saved for {name}.").format(name=name)


def guess_in_words(rungs: Sequence[Rung], may_add_a_lid: bool) -> str:
    """How their guess went, and what comes next."""
    top, said = rungs[-1], []
    if top.guess == top.minimum:
        said.append(_("You guessed right!"))
    elif top.guess is not None:
        said.append(_("You guessed {guess}, and the fewest is {moves}.").format(guess=top.guess, moves=top.minimum))
    if len(rungs) >= RUNGS_FOR_A_PATTERN:
        said.append(_("Each is double the last, plus one."))
    elif may_add_a_lid:
        said.append(_("Add a lid. How many moves will it take?"))
    return "\n".join(said)
