"""Visits every state of the game's own screens, in any language."""

from exhibit.game.play import Phase
from exhibit.puzzle import A, C, solve
from exhibit.puzzle.variants import CHALLENGES


def tour(show):
    """Needs a simulated board with three lids on A."""
    show.press("m", "escape")
    show.move("AB", "AB", "BA")
    for seconds in (21, 40):
        show.wait(1)
        show.now += seconds
        show.wait(1)
    show.press("h")
    show.solve()
    show.press("h", "escape", "=", "1", "return")
    show.settle()
    show.solve()
    show.press("n", *"Ada", "return", "=", "3", "return")
    show.settle()
    show.solve()
    show.press("return", "return")
    show.station.restack(6)
    show.wait(2)
    show.station.restack(4)
    show.wait(2)
    show.move("AC", "AC", "AB", "B", "B")
    show.station.restack(3)
    show.wait(2)
    show.play(list(solve(3))[:2])
    show.board.lift(A), show.board.lift(C), show.board.place(A), show.board.place(C)
    show.settle()
    show.press("r")
    show.wait(2)
    show.board.carry(A, C)
    show.settle()
    show.press("g")
    show.solve()
    for key, _ in enumerate(CHALLENGES, start=1):
        show.press("escape", "m", str(key))
        show.wait(2)
        while show.view.phase is Phase.ARRANGING:
            show.play([show.view.hint])
        show.solve()
        show.press("return", "h", "escape")
    show.skip(91)
    for _ in range(6):
        show.skip(6)
    show.translated -= {"Can you move the tower?", "Touch the screen to play in English"}  # each language has a turn
