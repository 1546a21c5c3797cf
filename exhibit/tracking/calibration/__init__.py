"""Learning a board from a staircase of lids, and checking that its sensors are healthy."""
