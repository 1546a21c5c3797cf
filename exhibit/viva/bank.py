"""The questions that come with the exhibit. Every figure in them is worked out here."""

from collections.abc import Iterator

from exhibit.game.coach import lid_one_circuit
from exhibit.game.play import in_order
from exhibit.logbook.results import growth
from exhibit.puzzle import (
    PEG_NAMES,
    A,
    B,
    C,
    after,
    duration_in_words,
    four_peg_moves,
    legal_moves,
    minimum_moves,
    shortest_way,
    solve,
    solve_four_pegs,
    to_stacks,
    tower,
    way_home,
)
from exhibit.puzzle.patterns import lid_for_move
from exhibit.words import counted

from .question import STANDARD, Facts, Film, Question

MATHS, LIDS, SENSORS, DATA = "The mathematics", "With the lids", "The sensors", "My own data"
HOW_IT_SENSES = {
    "loadcell": "Each peg stands on a metal bar that bends a tiny bit under a lid. The bend changes an electrical "
    "resistance, and a chip turns that into a number. A step up is a lid landing; a step down is a lid leaving.",
    "fsr": "Each peg presses on a pad whose resistance falls as it is squeezed. A chip turns that into a number. "
    "All the lids weigh the same, so the number says how many are on the peg.",
    "reed": "Each lid holds a magnet, and six tiny switches run up beside each peg. A magnet closes the switch next "
    "to it, so the closed switches say how many lids are on the peg.",
}


def built_in(facts: Facts) -> list[Question]:
    return [*_standard(), *_maths(), *_with_lids(facts), *_sensors(facts), *_data(facts)]


def _best_game(lids: int) -> Film:
    return Film(tower(lids), tuple(solve(lids)))


def _standard() -> Iterator[Question]:
    sequence = ", ".join(str(minimum_moves(n)) for n in range(1, 7))
    yield Question(
        "Q1",
        STANDARD,
        "What is the smallest number of moves for six lids?",
        f"{minimum_moves(6)}, which is 2⁶ − 1. Each extra lid doubles the moves and adds one: {sequence}.",
        "table",
    )
    yield Question(
        "Q2",
        STANDARD,
        "Why does one more lid double the moves, plus one?",
        "The smaller tower has to move twice: once to get out of the way, and once to go back on top. "
        "The largest lid moves once in between.",
        _best_game(3),
    )
    yield Question(
        "Q3",
        STANDARD,
        "Which lid moves first, and where does it go?",
        "The smallest. With an odd number of lids it goes to the target peg. With an even number it goes to the "
        "spare peg.",
        "first moves",
    )
    yield Question(
        "Q4",
        STANDARD,
        "What does recursion mean in this puzzle?",
        "Solving n lids by using the solution for n − 1 lids, which uses the one for n − 2, and so on until no lids "
        "are left.",
        "program",
    )


def _maths() -> Iterator[Question]:
    four, eight, twenty = map(minimum_moves, (4, 8, 20))
    yield Question(
        "M1",
        MATHS,
        "Do eight lids take twice as long as four?",
        f"No. Four take {four} moves and eight take {eight}, which is {eight // four} times as many. Every lid "
        "doubles the work.",
        "dots",
    )
    yield Question(
        "M2",
        MATHS,
        "At one move a second, how long would twenty lids take?",
        f"2²⁰ − 1 is {twenty:,} moves: {duration_in_words(twenty)} without a break. The legend's 64 would take "
        f"{duration_in_words(minimum_moves(64))}.",
        "growth",
    )
    yield Question(
        "M3",
        MATHS,
        "Can you solve it without thinking ahead?",
        f"Yes. On odd moves, lid 1 goes round: {lid_one_circuit(3)} for an odd number of lids, the other way for "
        "even. On even moves, make the only move that leaves lid 1 alone.",
        _best_game(3),
    )
    yield Question(
        "M4",
        MATHS,
        "Which lid moves on move 12 of a perfect game?",
        f"Lid {lid_for_move(12)}. In binary 12 is {12:b}, and its last 1 is in place {lid_for_move(12)} from the "
        "right. That works for every move.",
        "binary",
    )
    yield Question(
        "M5",
        MATHS,
        "In how many ways can six lids be stacked legally?",
        f"3⁶ = {3**6}. Each lid can be on any of three pegs, and on a peg there is only one legal order. Joined by "
        "their moves, they make Sierpiński's triangle.",
        "map",
    )
    yield Question(
        "M6",
        MATHS,
        "Would a fourth peg help?",
        f"A lot. Six lids take {four_peg_moves(6)} moves instead of {minimum_moves(6)}, because the small lids can "
        "be parked out of the way.",
        Film(tower(6), tuple(solve_four_pegs(6)), 4),
    )


def _with_lids(facts: Facts) -> Iterator[Question]:
    position, lids = facts.position, len(facts.position)
    peg = A if position == tower(lids, C) else C
    way, name = tuple(way_home(position, peg)), PEG_NAMES[peg]
    yield Question(
        "L1",
        LIDS,
        f"How many moves from here to a tower on {name}?",
        f"{len(way)}. Start with the biggest lid that is out of place: everything smaller must gather on the other "
        "peg first.",
        Film(position, way),
        on_board=True,
    )
    moves = list(legal_moves(position))
    yield Question(
        "L2",
        LIDS,
        "How many different moves are allowed right now?",
        f"{len(moves)}. Lid 1 can always go to two pegs. Between the other two pegs there is one move, unless "
        "both are empty.",
        Film(position, ()),
        on_board=True,
    )
    best = to_stacks(after(position, way[0]))
    yield Question(
        "L3",
        LIDS,
        f"Show me the best next move towards a tower on {name}.",
        f"Lid {way[0].lid} goes from {PEG_NAMES[way[0].source]} to {PEG_NAMES[way[0].target]}. There is only one "
        "shortest way, so any other move makes the game longer.",
        Film(position, way[:1]),
        on_board=True,
        is_done=best.__eq__,
    )
    halfway = (*tower(lids - 1, B), A)
    yield Question(
        "L4",
        LIDS,
        "Set the lids so that the biggest is ready to go from A to C.",
        "All the smaller lids must be on B. That leaves the biggest free to lift, and C empty to take it.",
        Film(position, tuple(shortest_way(position, halfway))),
        on_board=True,
        is_done=to_stacks(halfway).__eq__,
    )
    yield Question(
        "L5",
        LIDS,
        "Show me a position that breaks the rules.",
        "Any position with a bigger lid on a smaller one. In a game it would get a buzz, a red light at the peg, "
        "and a green light where the lid belongs.",
        "foul",
        on_board=True,
        is_done=lambda stacks: not in_order(stacks),
    )


def _sensors(facts: Facts) -> Iterator[Question]:
    how = HOW_IT_SENSES.get(facts.sensor, "A sensor at each peg gives a number that steps when a lid lands or leaves.")
    yield Question("S1", SENSORS, "How does the computer know that a lid has moved?", how, "plots")
    yield Question(
        "S2",
        SENSORS,
        "How does it know which lid it was?",
        "Mostly by remembering. Only a top lid can leave a peg, so the lid that lands is the one that was on top. "
        "Load cells can check that by its weight.",
        _best_game(3),
    )
    yield Question(
        "S3",
        SENSORS,
        "Why doesn't a finger or a bump set off the buzzer?",
        "It waits for the reading to settle, and keeps several guesses about what happened. A push that goes away "
        "again is no lid. It buzzes only when the likely guesses agree.",
        "plots",
    )


def _data(facts: Facts) -> Iterator[Question]:
    note = " These games were on the simulated board." if facts.simulated else ""
    timed, fit = [(row.lids, row.tally) for row in facts.sheet if row.tally], growth(facts.sheet)
    found = f"{fit.verdict}{note}" if fit else "The logbook needs two sizes of tower first. It should be about double."
    yield Question("D1", DATA, "In your results, what did one more lid do to the time?", found, "record sheet")
    example = ""
    if timed:
        lids, tally = max(timed, key=lambda pair: pair[1].trials)
        example = f" With {counted(lids, 'lid')}, the median time was {tally.median:.1f}\u00a0s.{note}"
    yield Question(
        "D2",
        DATA,
        "Why repeat each trial, and use the median?",
        f"One game can be lucky or unlucky. The median is the middle time, so one slow game hardly moves it.{example}",
        "record sheet",
    )
    found = (
        f"{facts.comparison.verdict(facts.spell)}{note}" if facts.comparison else "No comparison is in the logbook yet."
    )
    yield Question(
        "D3",
        DATA,
        "You changed one thing. Did it make a difference?",
        f"{found} A fair test keeps everything else the same, such as the number of lids.",
        "comparison" if facts.comparison else "record sheet",
    )
