"""A finished game: its score, and how to make ready for the next."""

from functools import partial

from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.game.play import Phase
from exhibit.kiosk import icons
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.board_picture import BoardPicture
from exhibit.kiosk.figures.live_board import draw_live_board
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, GOLD, GREEN, HUGE, LID_COLOURS, MUTED, PAPER, RED, SKY, SMALL
from exhibit.kiosk.widgets import button, figure, headline, panel
from exhibit.puzzle import Rule
from exhibit.station.snapshot import Result
from exhibit.words import clock_face, counted, power

from .review import ReviewScreen
from .text_entry import TextEntryScreen

CONFETTI, CONFETTI_SECONDS = 22, 2.6


class ResultScreen(Screen):
    title = "Your result"

    def __init__(self, kiosk: Kiosk, result: Result) -> None:
        super().__init__(kiosk)
        self._result = result
        self._picture = BoardPicture()

    def lids_moved(self) -> None:
        if self.kiosk.snapshot.view.phase is Phase.READY:
            self.kiosk.home()

    def draw(self, canvas: Canvas, box: Box) -> None:
        attempt = self._result.attempt
        top, rest = box.cut_top(76, 4)
        headline(canvas, top, *_verdict(attempt), GREEN if attempt.outcome is Outcome.SOLVED else GOLD)
        score, rest = rest.cut_top(112)
        moves, time, fouls = panel(canvas, score).columns(3, 0)
        if attempt.source is Source.MANUAL:
            time = score.inset(10)
        else:
            figure(canvas, moves, str(attempt.move_count), f"moves · fewest {_minimum(attempt)}", GOLD, HUGE)
            figure(
                canvas,
                fouls,
                str(attempt.fouls),
                "foul" if attempt.fouls == 1 else "fouls",
                RED if attempt.fouls else PAPER,
                HUGE,
            )
        figure(canvas, time, clock_face(attempt.seconds), "time", PAPER, HUGE)
        buttons, stage = rest.cut_right(230, 20)
        self._draw_next_game(canvas, stage)
        self._draw_buttons(canvas, buttons)
        if attempt.outcome is Outcome.SOLVED:
            _draw_confetti(canvas, box, self.kiosk.now - self.opened)

    def _draw_next_game(self, canvas: Canvas, box: Box) -> None:
        snapshot = self.kiosk.snapshot
        words, stage = box.cut_left(150, 6)
        if snapshot.view.phase is not Phase.READY:
            how = "Tap Play again." if snapshot.simulated else "Carry the whole tower back to A."
            canvas.text(f"Next go?\n{how}", words, BODY, SKY, bold=True)
        if not snapshot.problem:
            draw_live_board(canvas, stage, self.kiosk, self._picture, rebuild=True)

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        kiosk, (attempt, name, entry) = self.kiosk, self._result
        again, review, naming = box.rows(3, 8)
        button(canvas, "Play again", again, self._play_again, "return", lit=True)
        if attempt.moves:
            button(canvas, "How did I do?", review, lambda: kiosk.open(ReviewScreen(kiosk, attempt)), "h")
        if entry is None:
            canvas.text("This result is not saved.", naming, SMALL + 1, RED, bold=True, align="centre")
        elif name := name or kiosk.kept.get("nickname", {}).get(entry):
            canvas.text(f"Saved for {legible(name, 180)}", naming, SMALL + 1, MUTED, align="centre")
        else:
            ask = partial(
                TextEntryScreen, kiosk, "Add a nickname", "A nickname, not your real name", partial(self._name, entry)
            )
            button(canvas, "Add a nickname", naming, lambda: kiosk.open(ask()), "n")

    def _play_again(self) -> None:
        self.kiosk.station.restack(self._result.attempt.lids)
        self.kiosk.home()

    def _name(self, entry: int, name: str) -> None:
        kiosk = self.kiosk
        kiosk.in_background(
            partial(kiosk.logbook.rename, entry, name), lambda _: kiosk.kept.update(nickname={entry: name})
        )


def _minimum(attempt: Attempt) -> str:
    formula = f"{power(2, attempt.lids)} − 1 = " if attempt.rule is Rule.CLASSIC else ""
    return f"{formula}{attempt.minimum}"


def _verdict(attempt: Attempt) -> tuple[str, str]:
    lids = counted(attempt.lids, "lid")
    if attempt.outcome is not Outcome.SOLVED:
        return "You got there, but not by the rules", "A foul was never put right, so it isn't solved. Have another go!"
    if attempt.move_count is None:
        return f"You solved {lids}!", f"The fewest moves possible is {_minimum(attempt)}. Did you count yours?"
    if attempt.uncertain:
        return f"You solved {lids}!", "The sensors may have missed a move, so this game can't go on the leaderboard."
    helped = " With help, so it isn't ranked." if attempt.hinted or attempt.guided else ""
    if extra := attempt.move_count - attempt.minimum:
        return f"You solved {lids}!", f"It can be done in {counted(extra, 'move')} fewer. Can you find the way?{helped}"
    return "Perfect!" if not attempt.fouls else f"You solved {lids}!", f"Nobody can do {lids} in fewer moves.{helped}"


def _draw_confetti(canvas: Canvas, box: Box, elapsed: float) -> None:
    if elapsed < CONFETTI_SECONDS:
        canvas.animate()
        for piece in range(CONFETTI):
            across, pace = piece * 0.618 % 1, 1 + piece * 0.377 % 1
            fallen = elapsed / CONFETTI_SECONDS * 1.3 * pace - piece * 0.13 % 0.3
            if 0 < fallen < 1:
                centre = box.x + across * box.w, box.y + fallen * box.h
                canvas.art(Box.around(centre, 18, 18), icons.star, LID_COLOURS[piece % len(LID_COLOURS)])
