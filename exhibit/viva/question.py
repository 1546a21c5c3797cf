"""What a viva question is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from exhibit.logbook.results import Comparison, SheetRow
from exhibit.puzzle import Move, Position
from exhibit.tracking.history import Stacks

STANDARD = "The standard four"


class Film(NamedTuple):
    """Moves to play through, as the picture for an answer."""

    start: Position
    moves: tuple[Move, ...]
    pegs: int = 3


class Facts(NamedTuple):
    """What questions about the board and the student's data are made from."""

    position: Position
    sensor: str
    sheet: list[SheetRow]
    comparison: Comparison | None = None
    simulated: bool = False
    spell: Callable[[str], str] = str  # makes the student's own words fit to show


@dataclass(frozen=True)
class Question:
    code: str  # shown with it, so that a teacher can reword it
    topic: str
    text: str
    answer: str
    picture: Film | str = "tower"
    on_board: bool = False  # it is about the lids as they stand
    is_done: Callable[[Stacks], bool] | None = None  # for one that is answered by moving lids
