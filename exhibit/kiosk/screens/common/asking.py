"""Asking for a trial's details, whether it is being typed in or corrected."""

from collections.abc import Callable, Sequence
from functools import partial

from exhibit.game import Attempt, Outcome, Source
from exhibit.kiosk import Navigator
from exhibit.kiosk.drawing import Action
from exhibit.language import N_, _
from exhibit.logbook import impossible, tidy
from exhibit.logbook.entries import Impossible
from exhibit.logbook.sheets.times import typed_seconds
from exhibit.puzzle import A, C, minimum_moves, tower
from exhibit.tracking.history import MAX_LIDS

from .parts import PickScreen, shown
from .text_entry import TextEntryScreen

MAX_TYPED_LENGTH = 24  # letters in a name
SIZES = range(1, MAX_LIDS + 1)


def by_hand(lids: int, seconds: float, moves: int | None, outcome: Outcome = Outcome.SOLVED) -> Attempt:
    return Attempt(lids, outcome, Source.MANUAL, seconds, moves, minimum_moves(lids), tower(lids, A), tower(lids, C))


def refuse_if_impossible(nav: Navigator, attempt: Attempt) -> bool:
    """Whether nobody could have played it. If so, the screen says why."""
    reason = impossible(attempt)
    if reason is Impossible.TOO_FEW_MOVES:
        nav.say(_("It takes at least {moves} moves. Check the count.").format(moves=attempt.minimum))
    elif reason is Impossible.TOO_QUICK:
        nav.say(_("No hand moves that fast, so that was not kept."))
    return reason is not None


def ask_words(nav: Navigator, title: str, prompt: str, done: Callable[[str], object], text: str = "") -> None:
    """Ask for a name for someone or something. Nothing is done if it is left empty, or as it was."""

    def typed(words: str) -> None:
        if tidy(words) not in ("", text):
            done(tidy(words))

    nav.open(TextEntryScreen(nav, title, prompt, typed, text, MAX_TYPED_LENGTH))


def confirm(nav: Navigator, title: str, prompt: str, yes: str, action: Action) -> None:
    """Ask before something is lost. Keeping it comes first, which is where a double tap lands."""
    nav.open(PickScreen(nav, title, prompt, [(_("Keep it"), lambda: None), (yes, action)]))


def ask_name(nav: Navigator, done: Callable[[str], object], text: str = "") -> None:
    ask_words(nav, N_("Who?"), _("A nickname, not a full name"), done, text)


def ask_condition(nav: Navigator, conditions: Sequence[str], done: Callable[[str], object]) -> None:
    options = [(shown(condition), partial(done, condition)) for condition in conditions]
    nav.open(PickScreen(nav, N_("Condition"), _("Which way was it played?"), options))


def ask_moves(nav: Navigator, done: Callable[[int], object]) -> None:
    def typed(text: str) -> None:
        if text.isdecimal():
            done(int(text))
        else:
            nav.say(_("Type the moves as a whole number, such as 15."))

    nav.open(TextEntryScreen(nav, N_("Moves"), _("How many moves?"), typed, longest=4, number=True))


def ask_seconds(nav: Navigator, done: Callable[[float], object]) -> None:
    def typed(text: str) -> None:
        if (seconds := typed_seconds(text)) is not None:
            done(seconds)
        else:
            nav.say(_("Type the time in seconds, such as 31.5, or as 1:03."))

    nav.open(TextEntryScreen(nav, N_("Time"), _("Seconds, such as 31.5 or 1:03"), typed, longest=8, number=True))
