"""The prior cost of each thing that might happen. Carrying one lid to a legal place costs least.

A cost is a negative log-likelihood: 2.3 more means ten times less likely. The figures are judgements about people, and
hold for any board. What depends on the board comes from its calibration.
"""

# Margins behind the best hypothesis, and behind a perfect fit
PLAUSIBLE_MARGIN = 2.0  # a rival this close disputes a foul or a win, and is not taken back once published
TINY_MARGIN = 3.5  # one this close with a lid more disputes a win of only one or two lids
PRUNE_MARGIN = 13.0  # one further behind is dropped
GOOD_FIT = 1.0  # a step that fits "nothing" so well needs no other explanation
CLEAN_FIT = 3.0  # one that fits some lids so well takes away a doubt

# Moving lids
LIFT = 1.0
TOGETHER = 2.0  # several lids at once
LARGER_ON_SMALLER = 3.0
BLIP = 6.0  # a lid lands and leaves, or leaves and lands, faster than hands can
UNSEEN = 0.5  # a lid leaves or lands under a hand that hides it
UNSEEN_AT_REST = 2.5  # under one that is keeping perfectly still, which hands seldom do
STEP_IN_A_GAP = 1.4  # a lift or a landing, just while the readings were missing
STEP_IN_A_LONG_GAP = 0.3

# More than one lid off the pegs
SECOND_HAND = 1.5
THIRD_HAND = 3.5  # while a hand is on another peg, too
OUT_OF_TURN = 2.7  # the second lid lifted lands first
OUT_OF_TURN_TIDYING = 1.5  # which is common when the tower is being put back
TIDYING_DROPPED = 4.0  # a tower is being put back, but the next lid in hand goes elsewhere
OTHER_ORDER = 0.5  # a jumbled pile is sorted in no time, or is left jumbled after time enough to sort it
REGROUPED = 4.0  # lids lifted together land apart, or the other way about
PASSED_OVER = 4.0  # a lid is still held after another has landed and a third is lifted
SET_ASIDE = 4.0  # a lid is put on the table, and another is lifted at once
LEFT_OUT = 2.5  # a lid stays off the pegs for long in the middle of a game, and play goes on
SET_ASIDE_IN_PLAY = 6.0  # and in the middle of a game

# Lids from the table
FIRST_LID = 3.5  # on empty pegs
BUILDING = 5.0  # on the only tower
REBUILDING = 1.5  # on one that is going up lid by lid
LID_SKIPPED = 4.0  # leaving a gap in its sizes
EXTRA_LID = 15.0  # in the middle of a game

# Positions that were not seen being made
SCATTERED = 3.0  # any one way to scatter the lids, beside a tower
JUMBLED_GUESS = 2.5  # scattered lids that were only counted are in another order
JUMBLED_PILE = 3.5  # a pile of scattered lids has one of its larger lids on top
JUMBLED_TOWER = 6.0  # a lone tower has
WITHOUT_SMALLEST = 1.5
TINY_TOWER = 1.0  # a lid or two can weigh less than the zero wanders, and empty pegs are likelier
MISTAKEN_TOWER = 6.0  # the lids are not where a trusted hypothesis has them
BESIDE_A_LOST_ONE = -4.0  # but such a tower has a head start on a hypothesis that is not trusted
LEFT_BEHIND = 2.5  # a tower is rebuilt without one lid, which has never been seen to move
REBUILT = -10.0  # a tower that was weighed on lid by lid has a long head start on any muddle
OBJECT_FOUND = 4.3  # something heavier than all the lids lies on a platform at switch-on
OLD_ZERO = 0.5  # a peg's zero is still where it had drifted to by switch-off
FORGOTTEN_ZERO = 1.5  # a peg's zero is not where it was last seen

# Loads that are not lids
FINGER = 3.5
CROSS_TALK = 2.0  # less than a lid, felt while a hand is on another peg
PULLING = 1.5  # fingers mostly press
BUSY_HAND = 1.5  # somebody holding a lid is more likely to put it down than to lean on a peg

# The board changing
ZERO_SHIFT = 3.0  # by less than half a lid
ZERO_JUMP = 14.0  # by a lid or more
OBJECT_LEFT = 10.0  # by more than all the lids, as when a phone is put on a platform
CHANGED_LID = 9.0
