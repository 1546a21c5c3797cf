"""The picture or animation beside a model answer."""

from exhibit.game.cues import Cue, lamp
from exhibit.kiosk.box import Box
from exhibit.kiosk.canvas import Canvas
from exhibit.kiosk.figures import pictures
from exhibit.kiosk.figures.counters import draw_counters
from exhibit.kiosk.figures.growth_chart import draw_growth_chart, draw_move_dots
from exhibit.kiosk.figures.playback import Playback
from exhibit.kiosk.figures.position_map import PositionMap
from exhibit.kiosk.figures.program_chart import draw_program
from exhibit.kiosk.figures.sensor_plot import draw_sensor_plots
from exhibit.kiosk.lettering import legible
from exhibit.kiosk.screen import Kiosk
from exhibit.kiosk.theme import BODY, MUTED, SKY
from exhibit.kiosk.widgets import panel, table
from exhibit.logbook.tallies import Tally
from exhibit.puzzle import A, B, minimum_moves, solve, to_stacks, tower
from exhibit.viva.question import Facts, Film
from exhibit.words import counted

STAGE_SECONDS = 2


class Illustration:
    def __init__(self, kiosk: Kiosk, picture: Film | str, facts: Facts) -> None:
        self._kiosk, self._facts = kiosk, facts
        self._subject = (
            picture if isinstance(picture, str) else Playback(picture.start, picture.moves, 0.9, picture.pegs)
        )

    def draw(self, canvas: Canvas, box: Box) -> None:
        match self._subject:
            case Playback(moves=[]) as still:
                pictures.board(canvas, box, to_stacks(still.position))
            case Playback() as playback:
                count, stage = box.cut_bottom(26, 4)
                playback.draw_board(canvas, stage)
                canvas.text(f"Move {playback.made} of {len(playback.moves)}", count, BODY - 2, MUTED, align="centre")
            case "table":
                rows = [(str(n), f"2 × {minimum_moves(n - 1)} + 1", str(minimum_moves(n))) for n in range(1, 7)]
                table(canvas, panel(canvas, box), ("lids", "double, plus one", "moves"), rows, (1, 2, 1), 5, BODY + 1)
            case "first moves":
                for row, lids in zip(box.rows(2, 6), (3, 4), strict=True):
                    words, stage = row.cut_left(90)
                    canvas.text(
                        f"{counted(lids, 'lid')}:\n{'odd' if lids % 2 else 'even'}",
                        words,
                        BODY + 2,
                        bold=True,
                        align="right",
                    )
                    pictures.board(canvas, stage, to_stacks(tower(lids))).arrow(canvas, A, next(solve(lids)).target)
            case "program":
                draw_program(canvas, box, 3, int(canvas.now / STAGE_SECONDS) % 3)
                canvas.animate(STAGE_SECONDS - canvas.now % STAGE_SECONDS)
            case "dots":
                draw_move_dots(canvas, box, 4, 8)
            case "growth":
                draw_growth_chart(canvas, box, 20, logarithmic=False)
            case "binary":
                draw_counters(canvas, box, 4, 12)
            case "map":
                PositionMap(canvas, box, 6, SKY)
            case "foul":
                pictures.board(canvas, box, ((3,), (1, 2), ()), Cue(lamp(B), lamp(A)))
            case "plots":
                draw_sensor_plots(canvas, box, self._kiosk)
            case "record sheet":
                _draw_tallies(canvas, box, "lids", {str(lids): tally for lids, tally in self._facts.sheet})
            case "comparison" if comparison := self._facts.comparison:
                _draw_tallies(canvas, box, counted(comparison.lids, "lid"), comparison.tallies)
            case _:
                pictures.tower(canvas, box)


def _draw_tallies(canvas: Canvas, box: Box, heading: str, tallies: dict[str, Tally | None]) -> None:
    rows = [
        (legible(name, 150), *((f"{tally.trials:,}", f"{tally.median:.1f} s") if tally else ("0", "–")))
        for name, tally in tallies.items()
    ]
    table(canvas, panel(canvas, box), (heading, "trials", "median time"), rows[:6], (3, 2, 3), size=BODY + 1)
