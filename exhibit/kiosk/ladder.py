"""One visitor's climb: win, guess what one more lid will take, and find out."""

from typing import NamedTuple

from exhibit.game.attempt import Attempt, Outcome
from exhibit.puzzle import minimum_moves
from exhibit.puzzle.variants import CLASSIC_GAME

CHOICES = 4


class Rung(NamedTuple):
    lids: int
    guess: int | None = None

    @property
    def minimum(self) -> int:
        return minimum_moves(self.lids)


class Ladder:
    def __init__(self) -> None:
        self.rungs: list[Rung] = []
        self.question: Rung | None = None  # the size being guessed at, until a game answers it

    def forget(self) -> None:
        self.rungs, self.question = [], None

    def covers(self, lids: int) -> bool:
        """Whether to hide the fewest moves for this size. A taller tower's would give the answer away too."""
        return self.question is not None and lids >= self.question.lids

    def is_next(self, lids: int) -> bool:
        """Whether this size is one more than the last that was won."""
        return bool(self.rungs) and lids == self.rungs[-1].lids + 1

    def climb(self, attempt: Attempt) -> None:
        """Take a finished game. Any size but the last or the next is somebody starting afresh."""
        if attempt.outcome is not Outcome.SOLVED:
            return
        question, self.question = self.question, None
        top = self.rungs[-1].lids if self.rungs else 0
        if attempt.variant is not CLASSIC_GAME or attempt.scattered:
            self.forget()
        elif attempt.lids == top + 1:
            self.rungs.append(question or Rung(attempt.lids))
        elif attempt.lids == top:
            self.rungs[-1] = Rung(top)  # it may be the next player's game, and the guess was not theirs
        else:
            self.rungs = [Rung(attempt.lids)]


def likely_guesses(lids: int) -> list[int]:
    """The answer among the guesses that people make from the size below. It is not always in the same place."""
    last, answer = minimum_moves(lids - 1), minimum_moves(lids)
    too_few = sorted({last + 1, last + (last + 1) // 2, 2 * last})
    too_many = [answer + 1, answer + (last + 3) // 2 + 1, 3 * answer // 2 + 3]
    below = too_few[-(1 + lids % 3) :]
    return [*below, answer, *too_many][:CHOICES]
