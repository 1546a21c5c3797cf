"""Findings in whole sentences, so that the screen, the viva and the paper all say the same."""

from collections.abc import Callable

from exhibit.language import N_, _, ngettext
from exhibit.logbook.entries import Correction, Entry, Field, Value
from exhibit.logbook.exclusions import Exclusion
from exhibit.logbook.investigation import READY, Measure

from .comparison import FEWEST_IN_A_GROUP, FEWEST_PAIRS, Comparison, Verdict
from .findings import Findings
from .growth import Growth

Show = Callable[[str], str]  # makes someone's own words fit to show, such as by shortening them

READY_WORDS = {word for design in READY for word in (design.variable, *design.conditions)}
WORD_HEADINGS = {  # by the fields of `Words`
    "student": N_("My name"),
    "question": N_("My question"),
    "prediction": N_("My prediction"),
    "changed": N_("What I change"),
    "measured": N_("What I measure"),
    "kept_same": N_("What I keep the same"),
    "conclusion": N_("My conclusion"),
    "next_steps": N_("What I would do next"),
}
REASONS = {
    Exclusion.LEFT_OUT: N_("Left out: {reason}"),
    Exclusion.HIDDEN: N_("It was hidden."),
    Exclusion.UNREADABLE: N_("Its record can't be read."),
    Exclusion.UNFINISHED: N_("It was not finished."),
    Exclusion.UNREPAIRED: N_("A foul was not put right."),
    Exclusion.TOO_FEW_MOVES: N_("It can't be done in so few moves."),
    Exclusion.TOO_QUICK: N_("No hand moves that fast."),
    Exclusion.UNCERTAIN: N_("The board was not sure of the moves."),
    Exclusion.SCATTERED: N_("It began from scattered lids."),
    Exclusion.GUIDED: N_("It was guided."),
    Exclusion.HINTED: N_("It had help."),
    Exclusion.CHALLENGE: N_("It had different rules."),
    Exclusion.SIMULATED: N_("It was on the simulated board."),
    Exclusion.NO_NAME: N_("It has no name."),
    Exclusion.NO_CONDITION: N_("It has no condition."),
}
CORRECTIONS = {
    Field.NAME: N_("The name was {was}, and is now {now}."),
    Field.VARIABLE: N_("The investigation was {was}, and is now {now}."),
    Field.CONDITION: N_("The condition was {was}, and is now {now}."),
    Field.LIDS: N_("The lids were {was}, and are now {now}."),
    Field.MOVES: N_("The moves were {was}, and are now {now}."),
    Field.SECONDS: N_("The time was {was} s, and is now {now} s."),
}


def label(name: str) -> str:
    """A variable or condition: translated if it is from a ready design, and otherwise as it was typed."""
    return _(name) if name in READY_WORDS else name


def person(name: str) -> str:
    return name or _("Visitor")


def headline(found: Findings, show: Show = str) -> str:
    """The verdict, in a few words."""
    if found.verdict is Verdict.GROWTH and found.growth:
        return _("Each extra lid multiplied the time by {factor}.").format(factor=f"{found.growth.factor:.2f}")
    if found.verdict is Verdict.DIFFERENCE and found.comparison:
        timed = found.comparison.measure is Measure.TIME
        text = _("“{condition}” was slower.") if timed else _("“{condition}” took more moves.")
        return text.format(condition=show(label(found.comparison.higher)))
    if found.verdict is Verdict.COULD_BE_LUCK:
        return _("No clear difference: it could be luck.")
    if found.verdict is Verdict.NO_TRIALS:
        return _("No trials yet.")
    return _("Too few trials to tell.") if found.verdict is Verdict.TOO_FEW else _("Not a fair test.")


def evidence(found: Findings, show: Show = str) -> list[str]:
    """What backs the headline, most important first."""
    if found.verdict is Verdict.NO_TRIALS:
        return []
    if found.comparison:
        said = _comparison(found.comparison, show)
        if found.other and found.verdict in (Verdict.DIFFERENCE, Verdict.COULD_BE_LUCK):
            said += _other_measure(found.other, show)
    elif found.growth:
        said = _growth_evidence(found.growth)
    elif found.verdict is Verdict.DIFFERENT_PEOPLE:
        said = [_("Nobody played two sizes, so the difference may be the people.")]
    else:
        said = [_("One person must play at least two sizes.")]
    if left := len(found.left):
        said.append(
            ngettext("{count} trial is still to come.", "{count} trials are still to come.", left).format(count=left)
        )
    if found.simulated:
        said.append(_("These trials were on the simulated board."))
    return said


def growth_sentences(growth: Growth) -> list[str]:
    """For any investigation in which someone played two sizes."""
    found = _("Each extra lid multiplied the time by {factor}.").format(factor=f"{growth.factor:.2f}")
    return [found, *_growth_evidence(growth)]


def why_not_counted(entry: Entry, reason: Exclusion, show: Show = str) -> str:
    return _(REASONS[reason]).format(reason=show(entry.left_out))


def correction(entry: Entry, change: Correction, show: Show = str) -> str:
    def written(value: Value, name_hidden: bool) -> str:
        if value is None or value == "":
            return _("blank")
        if change.field is Field.NAME and name_hidden:
            return _("hidden")
        return f"“{show(label(value))}”" if isinstance(value, str) else f"{value:.10g}"

    if change == (Field.VARIABLE, ""):
        return _("It was tagged as a trial afterwards.")
    was = written(change.original, entry.original_name_hidden)
    return _(CORRECTIONS[change.field]).format(was=was, now=written(entry.value(change.field), entry.name_hidden))


def _growth_evidence(growth: Growth) -> list[str]:
    said = [_("At a steady pace, 2ⁿ − 1 makes it {factor}.").format(factor=f"{growth.theory:.2f}")]
    if growth.moves_factor:
        said.append(_("It multiplied the moves by {factor}.").format(factor=f"{growth.moves_factor:.2f}"))
    people = ngettext(
        "That is for {people} person, compared with themselves.",
        "That is for {people} people, each compared with themselves.",
        growth.people,
    )
    return [*said, people.format(people=growth.people)]


def _comparison(result: Comparison, show: Show) -> list[str]:
    if result.verdict is Verdict.DIFFERENT_PEOPLE:
        return [
            _("Nobody tried both, so the difference may be the people."),
            _("Let everyone try both, or find {people} people for each group.").format(people=FEWEST_IN_A_GROUP),
        ]
    if result.verdict is Verdict.DIFFERENT_LIDS:
        return [_("Nobody tried both with the same number of lids.")]
    if result.verdict is Verdict.SAME_ORDER:
        order = _("“{condition}” came first in {count} of {pairs} pairs, so the difference may be practice.")
        first = show(label(result.usually_first))
        return [
            order.format(condition=first, count=result.first_in, pairs=len(result.pairs)),
            _("Take turns at which comes first."),
        ]
    if result.verdict is Verdict.TOO_FEW:
        return [
            _("A pair is one person trying both ways, with the same lids."),
            _("It takes {needed} pairs. Pairs so far: {pairs}.").format(needed=FEWEST_PAIRS, pairs=len(result.pairs)),
        ]
    if result.groups:
        return [_groups(result, show), _("These are different people, with one figure each."), _chance(result)]
    if result.ties == len(result.pairs):
        return [_all_tied(result)]
    return [_pairs(result, show), *_ties(result), _chance(result)]


def _other_measure(result: Comparison, show: Show) -> list[str]:
    timed = result.measure is Measure.TIME
    if result.verdict is Verdict.DIFFERENCE:
        return [_groups(result, show) if result.groups else _pairs(result, show)]
    if result.pairs and result.ties == len(result.pairs):
        return [_all_tied(result)]
    return [_("The times showed no clear difference.") if timed else _("The moves showed no clear difference.")]


def _all_tied(result: Comparison) -> str:
    timed = result.measure is Measure.TIME
    return _("The time was the same in every pair.") if timed else _("The moves were the same in every pair.")


def _ties(result: Comparison) -> list[str]:
    tied = ngettext("{count} pair was a tie.", "{count} pairs were ties.", result.ties)
    return [tied.format(count=result.ties)] if result.ties else []


def _pairs(result: Comparison, show: Show) -> str:
    timed = result.measure is Measure.TIME
    if result.people == 1 and timed:
        text = _("“{condition}” was slower in {count} of {pairs} pairs, for one person, typically by {percent}%.")
    elif result.people == 1:
        text = _("“{condition}” took more moves in {count} of {pairs} pairs, for one person, typically by {percent}%.")
    elif result.people_agreeing == result.people and timed:
        text = _(
            "“{condition}” was slower in {count} of {pairs} pairs, for all {people} people, typically by {percent}%."
        )
    elif timed:
        text = _(
            "“{condition}” was slower in {count} of {pairs} pairs, for {agreeing} of {people} people, "
            "typically by {percent}%."
        )
    else:
        text = _(
            "“{condition}” took more moves in {count} of {pairs} pairs, for {agreeing} of {people} people, "
            "typically by {percent}%."
        )
    return text.format(
        condition=show(label(result.higher)),
        count=result.higher_in,
        pairs=len(result.pairs),
        agreeing=result.people_agreeing,
        people=result.people,
        percent=round(result.percent),
    )


def _groups(result: Comparison, show: Show) -> str:
    if result.measure is Measure.TIME:
        text = _("The {count} people in “{higher}” typically took {percent}% longer than the {others} in “{lower}”.")
    else:
        text = _(
            "The {count} people in “{higher}” typically took {percent}% more moves than the {others} in “{lower}”."
        )
    count, others = result.groups or (0, 0)
    higher, lower = show(label(result.higher)), show(label(result.lower))
    return text.format(count=count, others=others, higher=higher, lower=lower, percent=round(result.percent))


def _chance(result: Comparison) -> str:
    if result.chance < 1e-6:
        return _("Luck alone would do that less than once in a million tries.")
    if result.chance > 0.5:
        return _("Luck alone would do that more often than not.")
    if result.groups:
        text = _("Shuffling the names would split them so well 1 time in {tries}.")
    else:
        text = _("Tossing a coin would be so one-sided 1 time in {tries}.")
    return text.format(tries=f"{round(1 / result.chance):,}")
