"""Close calls, set up step by step with no sensor in the way."""

from exhibit.game.fouls import RULES
from exhibit.tracking.accounts.account import PLAUSIBLE, Account
from exhibit.tracking.accounts.publisher import Publisher
from exhibit.tracking.accounts.rivals import Rivals
from exhibit.tracking.accounts.silence import why_silent
from exhibit.tracking.accounts.weighing import Weighing
from exhibit.tracking.readings.pegs import Pegs
from exhibit.tracking.readings.sensors.model import Change
from exhibit.tracking.report import Silence
from tests.tracking.table import A, B, C, Table, stacks


class Scales:
    def __init__(self, *starts, grams=(5, 8, 13.2, 17, 23, 30)):
        """Each start is a little less likely than the one before."""
        model = Table("loadcell", grams=grams).calibration().model()
        self.rivals, self.tower, self.now = Rivals(model, Weighing(model, RULES)), sum(grams), 0
        first = Account(model.weights)
        self.rivals.start_from(first.jump(stacks(text), 0, False).charged(cost) for cost, text in enumerate(starts))

    def step(self, peg, grams):
        self.now += 0.5
        self.rivals.explain(Change(peg, grams / self.tower, 0, self.now))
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


def silence_at(earlier, later, was_sure=True):
    return silence_after(played(earlier), played(f"{earlier} {later}"), was_sure=was_sure)


def silence_after(told, *accounts, was_sure=True):
    calibration = Table("reed").calibration()
    model, publisher = calibration.model(), Publisher()
    rivals = Rivals(model, Weighing(model, RULES))
    rivals.start_from(accounts)
    publisher.tell(told, None if was_sure else Silence.LOST, 1)
    return why_silent(Pegs(model, calibration.levels, calibration.noise), rivals, publisher, 1, in_a_gap=False)


def test_a_foul_is_sure_only_if_the_tracker_was_sure_before_it():
    assert silence_at("AC", "AC!") is None
    assert silence_at("AC", "AC!", was_sure=False) is Silence.OLD_NEWS


def test_a_run_of_moves_made_while_unsure_is_told_as_unsure():
    assert silence_at("", "AC AB", was_sure=False) is None
    assert silence_at("", "AC AB CB", was_sure=False) is Silence.OLD_NEWS


def test_a_win_that_comes_in_one_batch_with_moves_made_while_unsure_is_unsure():
    assert silence_at("AC AB CB AC BA BC", "AC", was_sure=False) is None
    assert silence_at("AC AB CB AC BA", "BC AC", was_sure=False) is Silence.DOUBTFUL_WIN


def test_a_foul_in_a_correction_is_sure_only_if_nothing_has_happened_since():
    assert silence_after(played("AB"), played("AC AC!")) is None
    assert silence_after(played("AC AB"), played("AC AC! CA")) is Silence.OLD_NEWS
    assert silence_at("AC", "AC! CA") is None


def test_a_lone_lid_that_may_be_another_from_the_table_is_a_doubtful_win():
    lifted = Account((1, 1, 1)).jump(stacks("||3"), 0, False).lift(C, 1, 0.1)
    moved, rebuilt = lifted.place(A, (3,), 0.2, False), lifted.place(A, (2,), 0.2, False)
    assert silence_after(lifted, moved, rebuilt.charged(1)) is Silence.DOUBTFUL_WIN
    assert silence_after(lifted, moved, rebuilt.charged(PLAUSIBLE)) is None
    assert silence_after(lifted, rebuilt, moved.charged(1)) is None
