"""Finishing a game, for the tests of the visitor's screens."""


def win(show, name=""):
    show.solve()
    if name:
        show.press("n", *name, "return")
    elif "Skip" in show.labels:
        show.tap("Skip")
