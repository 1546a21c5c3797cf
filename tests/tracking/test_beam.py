"""Close calls, set up step by step with no sensor in the way."""

from math import inf
from types import SimpleNamespace

from msgspec.structs import replace

from exhibit.game.fouls import RULES
from exhibit.tracking.history import Caveats, Span
from exhibit.tracking.readings.pegs import Pegs
from exhibit.tracking.report import Silence
from exhibit.tracking.search.beam import Beam
from exhibit.tracking.search.costs import PLAUSIBLE_MARGIN
from exhibit.tracking.search.hidden import last_unseen_stop
from exhibit.tracking.search.hypothesis import Hypothesis
from exhibit.tracking.search.naming import Counting, Weighing
from exhibit.tracking.search.publisher import Publisher, why_silent
from exhibit.tracking.sensors.model import Change
from tests.tracking.table import A, B, C, Table, stacks


class Scales:
    def __init__(self, *starts, grams=(5, 8, 13.2, 17, 23, 30)):
        """Each start is a little less likely than the one before."""
        model = Table("loadcell", grams=grams).calibration().model()
        self.beam, self.tower, self.now = Beam(model, Weighing(model, RULES)), sum(grams), 0
        first = Hypothesis(model.weights)
        self.beam.start_from(first.jump(stacks(text), 0, False).charged(cost) for cost, text in enumerate(starts))

    def step(self, peg, grams):
        self.now += 0.5
        self.beam.expand(Change(peg, grams / self.tower, 0, self.now))
        return self.beam.hypotheses[0]


def test_a_lid_is_not_thought_to_have_changed_into_one_that_is_in_a_hand():
    def is_reweighed(grams):
        scales = Scales("31|2|")
        calibrated = scales.step(B, -8).weights
        scales.step(A, -grams)
        with_lid_2_off = [hypothesis for hypothesis in scales.beam.hypotheses if not hypothesis.stacks[B]]
        return any(hypothesis.weights != calibrated for hypothesis in with_lid_2_off)

    assert is_reweighed(6.5) and not is_reweighed(8)


def test_two_lids_are_not_thought_to_have_swapped_weights():
    scales = Scales("3|2|", grams=(5, 8, 12, 17, 23, 30))
    (start,) = scales.beam.hypotheses
    one, _, three, *rest = start.weights
    scales.beam.start_from([replace(start, weights=(one, three * 0.95, three, *rest))])
    scales.step(A, -8.1)
    assert all(each.weights[2] == three for each in scales.beam.hypotheses)


def test_the_other_hands_lid_needs_agreement_too_for_the_referee_may_not_have_seen_the_first():
    scales = Scales("321||")
    for peg, grams in ((A, -5), (A, -8), (B, 5), (C, 8), (B, -5)):
        scales.step(peg, grams)
    landings = [event for event in scales.step(C, 5).path if event.step.kind == "place"]
    assert [event.may_buzz for event in landings] == [True, True, False]


def test_a_load_that_comes_and_goes_at_once_was_a_finger():
    scales = Scales("||")
    scales.step(B, 5)
    assert len(scales.step(B, -5).path) == 1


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
    assert next(each.cost for each in scales.beam.hypotheses if each.stacks == stacks("621||")) > PLAUSIBLE_MARGIN


def test_pegs_that_only_ring_with_a_dropped_lid_leave_no_rival_that_could_dispute_a_foul():
    model = Table("fsr").calibration().model()
    beam = Beam(model, Counting(model, RULES))
    beam.start_from([Hypothesis(model.weights).jump(stacks("4|321|"), 0).lift(B, 1, 1)])
    rang, ringing = Span(2, 2.4), Span(2, inf)
    beam.expand(Change(A, 1, 2, 2, span=rang, unread=(rang, ringing, ringing)))
    beam.expand(Change(C, 0, 0, 0, span=rang, unread=(rang, ringing, rang)))
    beam.expand(Change(B, 0, 2, 1, span=rang, unread=(rang, rang, rang)))
    assert {each.stacks for each in beam.hypotheses if each.cost < 5} == {stacks("41|32|")}


def played(moves, seconds=1):
    """A hypothesis of moves so many seconds apart, from three lids on A. A move with a ! is a foul."""
    hypothesis = Hypothesis((1, 1, 1)).jump(stacks("321||"), 0, False)
    for index, move in enumerate(moves.split()):
        hypothesis = hypothesis.lift("ABC".index(move[0]), 1, index * seconds)
        hypothesis = hypothesis.place("ABC".index(move[1]), hypothesis.hands[0], index * seconds, False)
        hypothesis = hypothesis.as_a_foul() if "!" in move else hypothesis
    return hypothesis


def silence_at(earlier, later, was_sure=True):
    return silence_after(played(earlier), played(f"{earlier} {later}"), was_sure=was_sure)


def silence_after(told, *hypotheses, was_sure=True):
    calibration = Table("reed").calibration()
    model, publisher = calibration.model(), Publisher()
    beam = Beam(model, Weighing(model, RULES))
    beam.start_from(hypotheses)
    publisher.publish(told, None if was_sure else Silence.LOST, Caveats(), 1)
    return why_silent(Pegs(model, calibration.levels, calibration.noise), beam, publisher, 1, in_a_gap=False)


def test_a_foul_is_sure_only_if_the_tracker_was_sure_before_it():
    assert silence_at("AC", "AC!") is None
    assert silence_at("AC", "AC!", was_sure=False) is Silence.OLD_NEWS


def test_nor_is_one_in_play_that_is_outrunning_the_sensor():
    assert silence_after(played("AC", 0.3), played("AC AC!", 0.3)) is Silence.OLD_NEWS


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


def test_a_foul_that_play_has_gone_on_from_by_more_than_a_move_is_old_news():
    lifted = played("AC AC! CA").lift(C, 1, 99)
    held_back = replace(lifted, path=lifted.path[:-4])
    assert silence_after(held_back, lifted) is Silence.OLD_NEWS


def test_a_lone_lid_that_may_be_another_from_the_table_is_a_doubtful_win():
    lifted = Hypothesis((1, 1, 1)).jump(stacks("||3"), 0, False).lift(C, 1, 0.1)
    moved, rebuilt = lifted.place(A, (3,), 0.2, False), lifted.place(A, (2,), 0.2, False)
    assert silence_after(lifted, moved, rebuilt.charged(1)) is Silence.DOUBTFUL_WIN
    assert silence_after(lifted, moved, rebuilt.charged(PLAUSIBLE_MARGIN)) is None
    assert silence_after(lifted, rebuilt, moved.charged(1)) is None


def test_a_lone_lid_that_may_be_a_pile_of_its_weight_is_a_doubtful_win_however_unlikely_that_is():
    def carried(pile):
        return Hypothesis((1, 1, 1, 2)).jump(((), (), pile), 0, True).lift(C, len(pile), 0.1).place(A, pile, 0.2, False)

    lifted = Hypothesis((1, 1, 1, 2)).jump(stacks("||4"), 0, True).lift(C, 1, 0.1)
    assert silence_after(lifted, carried((4,)), carried((3, 1)).charged(9)) is Silence.DOUBTFUL_WIN
    assert silence_after(lifted, carried((4,)), lifted.place(A, (3, 1), 0.2, True).charged(9)) is None


def test_a_quick_players_stop_under_a_hand_is_not_excused_by_a_slow_player_before():
    played, now = Hypothesis((1,)).jump(stacks("1||"), 0), 0
    for seconds in (0.9, 0.9, 0.9, 0.9, 0.3, 1.1):
        played = played.lift(A, 1, now + 1).place(A, (1,), now := now + 1 + seconds, assumed=False)
    still = SimpleNamespace(unread_seconds=lambda flight: 0)
    held = SimpleNamespace(unread_seconds=lambda flight: flight.end - flight.start if flight.end == now else 0)
    assert last_unseen_stop(played.path, (still, still, held)) == now


def test_a_slow_carry_between_two_hidden_pegs_may_have_gone_there_and_back():
    played = Hypothesis((1,)).jump(stacks("1||"), 0).lift(A, 1, 1).place(C, (1,), 9, assumed=False)
    still, held = (SimpleNamespace(unread_seconds=lambda flight, seconds=seconds: seconds) for seconds in (0, 3))
    assert last_unseen_stop(played.path, (held, still, held)) == 9
    assert last_unseen_stop(played.path, (held, still, still)) < 0
