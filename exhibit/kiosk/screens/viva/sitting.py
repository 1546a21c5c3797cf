"""A judge's round of questions. The kiosk keeps it, so that the viva resumes where it was."""

from dataclasses import dataclass, field
from functools import partial

from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.logbook import results
from exhibit.viva.bank import built_in
from exhibit.viva.question import STANDARD, Facts, Question
from exhibit.viva.teacher import load_wordings, with_wordings

EXAMPLE_POSITION = (1, 1, 0)
ROUND_LENGTH = 8  # at most; a longer topic is split


@dataclass
class Sitting:
    topic: str = STANDARD
    index: int = 0  # past the last question, it is at the summary
    revealed: bool = False
    marks: dict[str, tuple[str, bool | None]] = field(default_factory=dict)  # by code, over all of this judge's rounds
    kept: bool = False

    def start(self, topic: str) -> None:
        self.topic, self.index, self.revealed, self.kept = topic, 0, False, False


class VivaPage(Screen):
    title = "Viva"
    uses_lids = True
    refereed = False

    @property
    def patience(self) -> float:
        return self.kiosk.settings.timing.viva

    @property
    def sitting(self) -> Sitting:
        sitting: Sitting = self.kiosk.kept.setdefault("viva", Sitting())
        return sitting


def board_is_usable(kiosk: Kiosk) -> bool:
    view = kiosk.snapshot.view
    return view.lids > 1 and view.sure and not kiosk.snapshot.problem


def gather_facts(kiosk: Kiosk) -> Facts:
    logbook, snapshot = kiosk.logbook, kiosk.snapshot
    simulated = not logbook.read(results.has_results, False) and logbook.read(results.has_results, True)
    variable = logbook.variable()
    comparisons = logbook.read(results.comparisons, simulated, variable) if variable else []
    return Facts(
        position=snapshot.view.position if board_is_usable(kiosk) else EXAMPLE_POSITION,
        sensor=snapshot.sensor or "",
        sheet=logbook.read(results.record_sheet, simulated),
        comparison=max(comparisons, key=lambda comparison: comparison.trials, default=None),
        simulated=simulated,
        spell=partial(legible, width=200),
    )


def rounds(kiosk: Kiosk, facts: Facts) -> tuple[dict[str, list[Question]], list[str]]:
    """The questions of each round, and any mistakes in the teacher's file."""
    wordings, mistakes = load_wordings(kiosk.folder.questions)
    name = kiosk.folder.questions.name
    mistakes += [
        f"{name}: the kiosk can't draw every letter of “{legible(wording.question, 200)}”. Reword it."
        for wording in wordings
        if any(legible(words) != words for words in wording if words)
    ]
    topics: dict[str, list[Question]] = {}
    for question in with_wordings(built_in(facts), wordings):
        topics.setdefault(question.topic, []).append(question)
    return {
        f"{topic}{f' {start // ROUND_LENGTH + 1}' if start else ''}": questions[start : start + ROUND_LENGTH]
        for topic, questions in topics.items()
        for start in range(0, len(questions), ROUND_LENGTH)
    }, mistakes
