"""The scorer's own marking, and its visitors."""

import pytest

from exhibit.puzzle import from_stacks
from tools.score.boards import RIGS
from tools.score.day import mark, meets_target, record_day, score_day
from tools.score.visitors import Deserved, Visit, Visitors, Win
from tools.simulation import SimulatedBoard

WON = "    58.0 s  attempt 2 solved: lids 3, moves 7 (fewest 7), fouls 1, 22.9 s"
BUZZED = "    41.2 s  foul at C: larger on smaller"
GAME = Deserved(1, Win(3, 7, 1, 23.2))


@pytest.mark.parametrize(
    ("deserved", "lines", "marks"),
    [
        (GAME, [BUZZED, WON], (True, 0, 0)),
        (GAME, [WON], (False, 0, 0)),
        (GAME, [BUZZED, BUZZED, WON], (False, 1, 0)),
        (GAME, [BUZZED, WON + ", uncertain"], (False, 0, 0)),
        (GAME, [BUZZED, WON, WON], (False, 0, 1)),
        (GAME, [BUZZED, WON.replace("moves 7", "moves 8")], (False, 0, 1)),
        (GAME, [BUZZED, WON.replace("22.9", "20.9")], (False, 0, 1)),
        (Deserved(), [WON], (False, 0, 1)),
        (Deserved(), [WON.replace("solved", "abandoned")], (True, 0, 0)),
        (Deserved(may_buzz=1, may_win=3, may_rank=True), [BUZZED, WON], (True, 0, 0)),
        (Deserved(may_win=3), [WON + ", from scattered lids"], (True, 0, 0)),
        (Deserved(may_win=4), [WON + ", from scattered lids"], (False, 0, 1)),
        (Deserved(may_win=3), [WON], (False, 0, 1)),
        (GAME, [BUZZED, WON + ", from scattered lids"], (False, 0, 1)),
        (GAME._replace(may_mark=True), [BUZZED, WON.replace("22.9", "22.1")], (False, 0, 1)),
        (Deserved(may_win=1, may_rank=True), [WON], (False, 0, 1)),
    ],
)
def test_a_visit_is_marked_by_what_was_said_during_it(deserved, lines, marks):
    day = [Visit("before", 4, Deserved()), Visit("this", 30, deserved), Visit("after", 60, Deserved())]
    before, this, after = mark(day, "\n".join(lines))
    assert (this.exact, this.false_buzzes, this.false_wins) == marks
    assert before.exact and after.exact


@pytest.mark.parametrize("owned", [3, 6])
def test_every_kind_of_visitor_comes_and_leaves_the_lids_in_order(owned):
    board = SimulatedBoard("reed", owned=owned)
    visitors, kinds = Visitors(board, lambda seconds: None, seed=1, weighs=True), set()
    for _ in range(400):
        kind, _, deserved = visitors.visit()
        kinds.add(kind)
        lids = sorted(lid for stack in board.stacks for lid in stack)
        assert from_stacks([[lids.index(lid) + 1 for lid in stack] for stack in board.stacks]) and not board.hand
        assert deserved.win is None or deserved.win.moves >= 2 ** len(lids) - 1
    assert len(kinds) == 16


@pytest.mark.parametrize("rig", RIGS, ids=lambda rig: rig.name)
def test_a_wrong_win_fails_every_rig(tmp_path, rig):
    day = [visit for visit in record_day(rig, 5, 4, tmp_path, drift=1) if visit.deserved.win][:1]
    (lids, moves, fouls, seconds, _), began = day[0].deserved.win, day[0].began

    def logged(moves, seconds):
        buzzes = [BUZZED] * day[0].deserved.buzzes
        counts = f"lids {lids}, moves {moves} (fewest 7), fouls {fouls}"
        won = f"{began + 9:.1f} s  attempt 1 solved: {counts}, {seconds:.1f} s"
        return meets_target(rig, mark(day, "\n".join([*buzzes, won])))

    assert logged(moves, seconds)
    assert not logged(moves - 1, seconds)
    assert not logged(moves, seconds - 1.2)


def test_a_seed_gives_the_same_day(tmp_path):
    days = []
    for seed in (1, 1, 2):
        record_day(RIGS[1], seed, 2, tmp_path, drift=1)
        days.append((tmp_path / "day-01.csv").read_bytes())
    assert days[0] == days[1] != days[2]


def test_two_quick_moves_are_not_taken_for_a_pile_that_was_carried_in_no_time(tmp_path):
    day = score_day(RIGS[0], seed=4, visits=5, folder=tmp_path, pace=0.25)
    assert [str(visit) for visit in day if not visit.exact] == []


@pytest.mark.parametrize("rig", [rig for rig in RIGS if rig.target], ids=lambda rig: rig.name)
def test_a_short_day_on_a_drifting_board_is_judged_exactly(tmp_path, rig):
    day = score_day(rig, seed=5, visits=10, folder=tmp_path)
    assert [str(visit) for visit in day if not (visit.exact or visit.marked)] == []
    assert any(visit.wins for visit in day) and any(visit.buzzes for visit in day)
