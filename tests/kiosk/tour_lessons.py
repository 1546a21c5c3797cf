"""Every lesson and every viva question, reached by keys alone, so that it works in any language."""

from exhibit.logbook import Trial
from exhibit.logbook.investigation import Investigation, Words
from exhibit.viva.question import Topic
from tests.logbook.scenes import game
from tools.games import add_game

WORDS = Words("Ada", "IS MY LEFT HAND SLOWER?", "YES", "HAND", "TIME", "THE LIDS", "IT IS", "TRY FEET")


def tour(show, look=lambda name: None):
    """It starts and ends at home. `look` is called at each stop, with a name for it."""
    tour_lessons(show, look)
    tour_viva(show, look)
    add_trials(show)
    tour_viva(show, look, "with-trials-", [Topic.DATA, Topic.MAKING])


def tour_lessons(show, look):
    def stop(name, *keys):
        show.press(*keys)
        look(name)

    stop("learn", "l")
    for lids, more in ((3, []), (6, ["="] * 3)):
        stop(f"no-shorter-{lids}", "1", *more)
        stop(f"add-one-{lids}", "n")
        stop(f"recursion-{lids}", "n", "right", "right")
        stop(f"recursion-later-{lids}", "right", "right", "right")
        show.press("escape")
    stop("sensing", "2")
    if show.board and show.view.start:
        peg = "ABC"[show.view.start[0]]
        for name in ("sensing-lifted", "sensing-landed"):
            show.move(peg)
            show.wait(1)
            look(name)
    stop("rhythm", "escape", "3", "right")
    stop("binary-start", "escape", "4")
    stop("binary", *["right"] * 6)
    stop("growth", "escape", "5", "=")
    show.tap("The legend")
    look("legend")
    stop("map", "escape", "6")
    stop("gray-code", "escape", "7", *["right"] * 5)
    show.press("escape", "escape")


def tour_viva(show, look, prefix="", topics=Topic):
    show.press("v")
    look(f"{prefix}project")
    if show.board and show.view.start:
        peg, other = "ABC"[show.view.start[0]], "ABC"[show.view.start[0] - 1]
        show.press("f")
        for name, moves in (("fouled", [peg + other] * 2), ("repaired", [other + peg] * 2)):
            show.move(*moves)
            look(f"{prefix}{name}")
        show.press("escape")
    show.press("space")
    look(f"{prefix}round")
    show.press("escape")
    for topic in topics:
        show.press(str(list(Topic).index(topic) + 1))
        while show.screen == "QuestionScreen":
            code = show.kiosk.nav.screens[-1].question.code
            look(f"{prefix}{code}")
            show.press("space")
            look(f"{prefix}{code}-answer")
            show.press("n" if code.endswith("2") else "y")
    look(f"{prefix}marks")
    show.press("escape", "escape")


def add_trials(show):
    """Three people at three sizes. The left hand is a quarter slower, and each lid doubles the time."""
    show.logbook.save_investigation(Investigation("HAND", ("RIGHT", "LEFT"), words=WORDS))
    hands = [("RIGHT", 1), ("LEFT", 1.25)]
    for name, pace in (("Ada", 1.0), ("Ben", 1.4), ("Zoe", 2.0)):
        for lids in (3, 4, 5):
            hands.reverse()
            for hand, slowness in hands:
                add_game(show.logbook, game(lids, 2**lids * pace * slowness), name, Trial("HAND", hand))
