"""`make bench`: the exhibit against a bare pygame program, in one run. Linux only."""
