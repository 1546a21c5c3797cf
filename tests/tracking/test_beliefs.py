"""Close calls, set up step by step with no sensor in the way."""

from exhibit.game.fouls import RULES
from exhibit.tracking.accounts.account import Account
from exhibit.tracking.accounts.publisher import PLAUSIBLE, Publisher
from exhibit.tracking.accounts.rivals import Rivals
from exhibit.tracking.accounts.weighing import Weighing
from exhibit.tracking.readings.sensors.model import Change
from tests.tracking.table import A, B, C, Table, stacks


class Scales:
    def __init__(self, *starts, grams=(5, 8, 13.2, 17, 23, 30)):
        """Each start is a little less likely than the one before."""
        model = Table("loadcell", grams=grams).calibration().model()
        self.rivals, self.tower, self.now = Rivals(Weighing(model, RULES)), sum(grams), 0
        first = Account(model.weights)
        self.rivals.start_from(first.jump(stacks(text), 0, False).charged(cost) for cost, text in enumerate(starts))

    def step(self, peg, grams):
        self.now += 0.5
        self.rivals.explain(self.now, Change(peg, grams / self.tower, 0, self.now))
        return self.rivals.accounts[0]


def test_a_load_that_comes_and_goes_at_once_was_a_finger():
    scales = Scales("||")
    scales.step(B, 5)
    assert len(scales.step(B, -5).story) == 1


def test_one_lid_is_likelier_than_two_that_weigh_much_the_same():
    assert Scales("||").step(A, 13).stacks == stacks("3||")


def test_with_a_lid_in_hand_a_rough_fit_is_a_landing_and_not_a_finger():
    scales = Scales("321||")
    scales.step(A, -5)
    assert scales.step(C, 5.75).stacks == stacks("32||1")


def test_a_dispute_that_play_does_not_settle_dies_away():
    scales = Scales("21||", "621||")
    for _ in range(7):
        scales.step(A, -5)
        scales.step(A, 5)
    assert next(each.cost for each in scales.rivals.accounts if each.stacks == stacks("621||")) > PLAUSIBLE


def played(moves):
    """An account of moves a tenth of a second apart, from three lids on A. A move with a ! is a foul."""
    account = Account((1, 1, 1)).jump(stacks("321||"), 0, False)
    for index, move in enumerate(moves.split()):
        account = account.lift("ABC".index(move[0]), 1, index / 10)
        account = account.place("ABC".index(move[1]), account.hands[0], index / 10, False)
        account = account.needing_agreement() if "!" in move else account
    return account


def is_told_as_sure(earlier, later, was_sure=True):
    publisher, before, after = Publisher(), played(earlier), played(f"{earlier} {later}")
    publisher.tell(before, [before], True, False, 1)
    publisher.tell_only(was_sure)
    return publisher.tell(after, [after], True, False, 1).sure


def test_a_foul_is_sure_only_if_the_tracker_was_sure_before_it():
    assert is_told_as_sure("AC", "AC!")
    assert not is_told_as_sure("AC", "AC!", was_sure=False)


def test_a_run_of_moves_made_while_unsure_is_told_as_unsure():
    assert is_told_as_sure("", "AC AB", was_sure=False)
    assert not is_told_as_sure("", "AC AB CB", was_sure=False)


def test_a_win_that_comes_in_one_batch_with_earlier_moves_is_unsure():
    assert is_told_as_sure("AC AB CB AC BA BC", "AC")
    assert not is_told_as_sure("AC AB CB AC BA", "BC AC")
