"""The home screen: the invitation, and the game itself."""

from functools import partial

from exhibit.game.plan import CLASSIC
from exhibit.game.play import Phase
from exhibit.game.view import Stillness, View
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures.board_picture import BoardPicture
from exhibit.kiosk.figures.live_board import draw_live_board
from exhibit.kiosk.figures.rules_strip import draw_rules
from exhibit.kiosk.screen import Kiosk, Screen
from exhibit.kiosk.theme import BODY, BUTTON_HEIGHT, GOLD, HEADING, MUTED, PAPER, RED, SMALL
from exhibit.kiosk.widgets import RULE_NAMES, button, figure, headline, moves_table, panel, stepper
from exhibit.puzzle import C, Rule, to_stacks
from exhibit.words import clock_face, counted

from . import routes
from .game_words import words_for
from .trouble import draw_trouble

SIDE_WIDTH, PICTURE_WIDTH = 164, 250


class GameScreen(Screen):
    title = "Tower of Hanoi"

    def __init__(self, kiosk: Kiosk) -> None:
        super().__init__(kiosk)
        self._picture = BoardPicture()

    def draw(self, canvas: Canvas, box: Box) -> None:
        snapshot, view = self.kiosk.snapshot, self.kiosk.snapshot.view
        if snapshot.problem:
            draw_trouble(canvas, box, self.kiosk, snapshot.problem)
            return
        side, main = box.cut_right(PICTURE_WIDTH if view.plan.rule is Rule.SCRAMBLE else SIDE_WIDTH, 18)
        top, main = main.cut_top(72, 0)
        strip, stage = main.cut_bottom(66, 8)
        no_game = view.phase is Phase.IDLE or not view.sure
        if not snapshot.saving:  # the result is a moment away
            headline(canvas, top, *words_for(view, self.kiosk.coaching, snapshot.simulated))
        goal = None if view.plan.rule is Rule.SCRAMBLE else C
        draw_live_board(canvas, stage, self.kiosk, self._picture, goal, rebuild=no_game and not snapshot.saving)
        if view.phase is Phase.PLAYING and view.sure:
            self._draw_score(canvas, strip, view)
        else:
            draw_rules(canvas, strip, to_peg_c=view.plan.rule is not Rule.SCRAMBLE)
        self._draw_side(canvas, side, view, no_game)

    def _draw_score(self, canvas: Canvas, strip: Box, view: View) -> None:
        kiosk = self.kiosk
        if kiosk.coaching and not view.plan.guided:
            place, strip = strip.cut_right(110, 10)
            if view.hint:
                button(canvas, "Show the whole way", place, partial(routes.open_way_home, kiosk), "h", size=SMALL)
            else:
                offered = view.stillness >= Stillness.OFFER_HINT
                button(
                    canvas, "Hint", place, None if view.repair else kiosk.station.hint, "h", lit=offered, size=HEADING
                )
        time, moves, fouls = panel(canvas, strip).inset(0, -6)._replace(y=strip.y + 1).columns(3, 0)
        elapsed = 0 if view.began is None else kiosk.now - view.began
        figure(canvas, time, clock_face(elapsed), "time")
        figure(canvas, moves, f"{len(view.moves)} / {view.minimum}", "moves / fewest", GOLD)
        figure(canvas, fouls, str(view.fouls), "foul" if view.fouls == 1 else "fouls", RED if view.fouls else PAPER)
        canvas.animate(0.1 - (elapsed + 0.05) % 0.1)

    def _draw_side(self, canvas: Canvas, side: Box, view: View, no_game: bool) -> None:
        kiosk = self.kiosk
        if kiosk.snapshot.simulated:
            place, side = side.cut_bottom(BUTTON_HEIGHT - 4, 6)
            lids = kiosk.snapshot.simulated_lids
            button(canvas, "Restack", place, partial(kiosk.station.restack, lids), "r", lit=no_game)
            place, side = side.cut_bottom(BUTTON_HEIGHT - 8, 6)
            stepper(canvas, place, counted(lids, "lid"), lids, range(1, 7), kiosk.station.restack)
        if view.plan != CLASSIC:
            place, side = side.cut_bottom(BUTTON_HEIGHT - 4, 6)
            button(canvas, "Normal game", place, partial(kiosk.station.choose, CLASSIC), "n")
        elif kiosk.snapshot.result:
            place, side = side.cut_bottom(BUTTON_HEIGHT - 4, 6)
            button(canvas, "Last result", place, partial(routes.open_result, kiosk), "p")
        if view.plan.rule is Rule.CLASSIC:
            moves_table(canvas, side, None if no_game else view.lids)
        else:
            _draw_challenge(canvas, side, view)


def _draw_challenge(canvas: Canvas, box: Box, view: View) -> None:
    name, box = panel(canvas, box).inset(-6, 0).cut_top(32, 4)
    canvas.text(RULE_NAMES[view.plan.rule], name, HEADING - 2, GOLD, bold=True, align="centre")
    if view.lids:
        arranging = view.plan.rule is Rule.SCRAMBLE and view.phase is not Phase.PLAYING
        if not arranging:
            least, box = box.cut_bottom(24, 4)
            canvas.text(f"in {counted(view.minimum, 'move')}", least, BODY, GOLD, bold=True, align="centre")
        caption, picture = Box.around(box.centre, box.w, min(box.h, box.w * 0.8)).cut_top(26, 0)
        canvas.text("Start like this" if arranging else "Finish like this", caption, BODY - 2, MUTED, align="centre")
        BoardPicture().draw(canvas, picture, to_stacks(view.start if arranging else view.goal), view.lids)
