"""The board in pictures: given stacks, as it stands now, playing by itself, and showing the rules."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import cos, pi, sin

from msgspec.structs import replace

from exhibit.game import Cue, Phase
from exhibit.game.view import EASY_LIDS
from exhibit.kiosk.drawing import Box, Canvas, Colour, Icon, Pen, Point, button, icons, lid_colour, mix, panel, theme
from exhibit.kiosk.live import Live
from exhibit.language import _
from exhibit.puzzle import PEG_NAMES, A, Move, Position, to_stacks
from exhibit.puzzle.positions import tower_peg, visited
from exhibit.tracking.history import EMPTY

MIN_NUMBERED_HEIGHT = 11  # a lid thinner than this has no room for its number
WOOD_INK = mix(theme.WOOD, theme.NIGHT, 0.82)
FERRULE, ERASER = (186, 194, 208), (244, 150, 160)
REST_SECONDS = 2.0  # at either end
LID_HEIGHT = 11


class BoardPicture:
    """A drawing of the board. Lids glide for as long as one instance is kept; a new one shows them in place."""

    def __init__(self, speed: float = 1.0) -> None:
        self.speed = speed
        self.numbered = True
        self.lift_from: int | None = None  # the peg whose green lamp means "take a lid from here"
        self.numbers: Sequence[int] = ()  # on the real lids, smallest first, where they are not simply 1, 2, 3
        self.unknown: frozenset[int] = frozenset()  # lids whose size is only a guess, drawn alike with a "?"
        self._places: dict[int, Point] = {}  # in pegs across and lids up, so that a new box moves nothing
        self._drawn_at = float("-inf")
        self._gliding = False
        self._shape = (0, 0)

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        stacks: Sequence[Sequence[int]],
        lids: int,
        held: Sequence[tuple[int, int]] = (),
        cue: Cue | None = None,
        goal: int | None = None,
    ) -> None:
        """Draw three or four `stacks`. `held` is (lid, peg it hovers over); `cue` adds lamps; `goal` gets a star."""
        self._lay_out(box, len(stacks), max(lids, 1))
        plank, height = Box(box.x, self._floor, box.w, self._plank), (self._clear - 0.12) * self._thickness
        canvas.part(_draw_plank, plank, len(stacks), height, self._thickness, cue, goal, self.lift_from)
        wanted: dict[int, Point] = {
            lid: (peg, level) for peg, stack in enumerate(stacks) for level, lid in enumerate(stack) if lid
        }
        hovering = [0] * len(stacks)
        for lid, peg in reversed(held):
            wanted[lid] = (peg, self._clear + min(hovering[peg], 1) * 0.35)
            hovering[peg] += 1
        self._glide(canvas, wanted)
        for peg, stack in enumerate(stacks):
            for level in (level for level, lid in enumerate(stack) if not lid):
                self._draw_lid(canvas, 0, (peg, level))
        for lid in sorted(self._places, reverse=True):
            self._draw_lid(canvas, lid, self._places[lid])

    def _lid_box(self, lid: int, peg: float, level: float) -> Box:
        lids = self._shape[1]
        share = 0.36 + 0.58 * ((lid or lids / 2 + 0.5) - 1) / max(lids - 1, 2)
        width = min(self._pitch, self._thickness * 8) * share
        x, y = self._box.x + (peg + 0.5) * self._pitch, self._floor - (level + 1) * self._thickness
        return Box(x - width / 2, y, width, self._thickness * 0.96)

    def ghost(self, canvas: Canvas, lid: int, peg: int, level: int, colour: Colour = theme.GOLD) -> None:
        """The outline of a lid that is to come or go."""
        box = self._lid_box(lid, peg, level)
        canvas.rect(box, colour, box.h * 0.28)
        canvas.rect(box.inset(2), mix(theme.NIGHT, colour, 0.16), box.h * 0.28 - 2)
        self._number(canvas, lid, box, colour)

    def mark_disorder(self, canvas: Canvas, peg: int, stack: Sequence[int], levels: Sequence[int]) -> None:
        """One red frame and cross, round the lids at `levels` and the smaller ones that they lie on."""
        low, high = min(levels) - 1, max(levels)
        lid = self._lid_box(max(stack[low : high + 1]), peg, high)
        frame = lid._replace(h=self._thickness * (high - low + 1)).inset(-5, -2)
        canvas.art(frame, paint_frame, theme.RED)
        badge = Box.around((frame.right, frame.bottom - lid.h * 0.55), lid.h * 0.9, lid.h * 0.9)
        canvas.dot(badge.centre, badge.w / 2, theme.RED)
        canvas.art(badge.inset(badge.w * 0.16), icons.cross, theme.NIGHT)

    def mark_spare(self, canvas: Canvas, peg: int, stack: Sequence[int], kept: int) -> None:
        """Outline the lids above the lowest `kept`, under an arrow that says to take them off."""
        for level, lid in enumerate(stack[kept:], start=kept):
            self.ghost(canvas, lid, peg, level)
        canvas.art(Box.around(self._lid_box(1, peg, self._clear + 0.1).centre, 34, 34), icons.up, theme.GOLD)

    def arrow(self, canvas: Canvas, source: int, target: int, colour: Colour = theme.GOLD) -> None:
        """An arch from the top of one pencil to the top of another."""
        if source != target:
            left, span = self._box.x + (min(source, target) + 0.5) * self._pitch, abs(target - source) * self._pitch
            top = self._floor - (self._clear + 1.3) * self._thickness
            canvas.art(Box(left, top, span, self._thickness * 1.5), paint_arch, colour, target > source)

    def show_rule(self, canvas: Canvas, ways: Sequence[tuple[int, int]], ink: Colour = theme.GOLD) -> None:
        """An arrow for each way that a lid may go: over the top to the right, and back beneath, as a clock turns."""
        for source, target in ways:
            if target > source:
                self.arrow(canvas, source, target, ink)
            else:
                span = source - target
                x = self._box.x + (target + 0.5 + span / 2) * self._pitch
                y = self._floor - (self._clear - 0.42 * span) * self._thickness  # a long arrow runs under a short one
                box = Box.around((x, y), (span - 0.4) * self._pitch, min(self._pitch * 0.14, 22))
                canvas.art(box, _paint_leftwards, ink)

    def _lay_out(self, box: Box, pegs: int, lids: int) -> None:
        if self._shape != (pegs, lids):
            self._places = {}
        self._box, self._shape, self._pitch = box, (pegs, lids), box.w / pegs
        self._plank = min(box.h * 0.16, self._pitch * 0.24, 40)
        self._floor = box.bottom - self._plank
        self._clear = max(lids, 3) + 0.9  # the level at which a lid is clear of the pencils
        self._thickness = min((box.h - self._plank) / (self._clear + 1.35), self._pitch * 0.24)

    def _glide(self, canvas: Canvas, wanted: dict[int, Point]) -> None:
        """Move each lid towards its place: up the pencil, across, and down."""
        elapsed = canvas.now - self._drawn_at if self._gliding else 1 / 30
        self._drawn_at, places = canvas.now, {}
        for lid, (peg, level) in wanted.items():
            x, y = self._places.get(lid, (peg, level))
            time = elapsed * self.speed
            rise, run = self._clear * 7, 7.0  # lids and pegs a second
            if x != peg:
                y, time = _towards(y, self._clear, rise, time)
                x, time = _towards(x, peg, run, time)
            places[lid] = (x, _towards(y, level, rise, time)[0])
        self._places = places
        self._gliding = places != wanted
        if self._gliding:
            canvas.animate()

    def _draw_lid(self, canvas: Canvas, lid: int, place: Point) -> None:
        lid = 0 if lid in self.unknown else lid
        box = self._lid_box(lid, *place)
        canvas.art(box, paint_lid, lid_colour(self._real(lid)))
        self._number(canvas, lid, box, theme.NIGHT)

    def _real(self, lid: int) -> int:
        return self.numbers[lid - 1] if 0 < lid <= len(self.numbers) else lid

    def _number(self, canvas: Canvas, lid: int, box: Box, colour: Colour) -> None:
        if self.numbered and box.h >= MIN_NUMBERED_HEIGHT:
            canvas.part(Canvas.label, str(self._real(lid) or "?"), box.inset(0, -2), box.h * 0.72, colour)


def _draw_plank(
    canvas: Canvas, plank: Box, pegs: int, height: float, lid: float, cue: Cue | None, goal: int | None, up: int | None
) -> None:
    """`height` is a pencil's, and `lid` a lid's. `up` is the peg to lift from."""
    width, star = max(2.0, min(lid * 0.32, 11)), min(lid * 0.8, 28)
    canvas.rect(plank, mix(theme.WOOD, theme.NIGHT, 0.3), plank.h * 0.25)
    canvas.rect(plank._replace(h=plank.h * 0.86), theme.WOOD, plank.h * 0.25)
    for peg, cell in enumerate(plank._replace(h=plank.h * 0.86).columns(pegs, 0)):
        x, y = cell.centre
        canvas.art(Box(x - width / 2, plank.y - height, width, height), paint_pencil)
        if cell.h >= MIN_NUMBERED_HEIGHT:
            canvas.label(PEG_NAMES[peg], cell.inset(0, -4), cell.h * 0.86, WOOD_INK)
        if peg == goal:
            canvas.art(Box.around((x, plank.y - height - star * 0.62), star, star), icons.star, theme.GOLD)
        if cue:
            # A tick means "put it here", so it is never beside a cross, nor on the peg to lift from.
            green = icons.up if peg == up else icons.down if cue.red[peg] else icons.tick
            left, right = Box.around((x, y), cell.h * 3.6, cell.h * 1.3).columns(2, cell.h)
            _draw_lamp(canvas, left, theme.RED, icons.cross, cue.red[peg])
            _draw_lamp(canvas, right, theme.GREEN, green, cue.green[peg])


def _draw_lamp(canvas: Canvas, box: Box, colour: Colour, icon: Icon, lit: bool) -> None:
    canvas.art(box, paint_lamp, colour, lit)
    if lit:
        canvas.art(box.inset(box.w * 0.28), icon, theme.NIGHT)


def _towards(value: float, goal: float, speed: float, time: float) -> tuple[float, float]:
    """Where the value gets to in the time, and the time left over."""
    needed = abs(goal - value) / speed
    return (goal, time - needed) if needed <= time else (value + (goal - value) * time / needed, 0.0)


def _paint_leftwards(pen: Pen, colour: Colour) -> None:
    pen.arrow([(pen.w - pen.h * 0.6, pen.h / 2), (pen.h * 0.6, pen.h / 2)], colour, pen.h * 0.22)


def paint_arch(pen: Pen, colour: Colour, rightwards: bool) -> None:
    width = max(2.0, min(pen.h * 0.11, 5))
    reach, rise = pen.w / 2 - width * 3, pen.h - width * 3.5
    turns = [pi * (0.1 + 0.8 * step / 32) for step in range(33)]
    points = [(pen.w / 2 + cos(turn) * reach, width + rise - sin(turn) * rise) for turn in turns]
    pen.arrow(points[::-1] if rightwards else points, colour, width)


def paint_lid(pen: Pen, colour: Colour) -> None:
    """A screw top from the side: a domed crown, a ridged skirt and a rolled rim."""
    w, h = pen.w, pen.h
    shade, shine = mix(colour, theme.NIGHT, 0.22), mix(colour, theme.PAPER, 0.5)
    lip = min(h * 0.09, w * 0.04)
    pen.rect(Box(lip, 0, w - 2 * lip, h), shine, h * 0.3)
    pen.rect(Box(lip, h * 0.17, w - 2 * lip, h * 0.8), colour, h * 0.12)
    ridges = max(6, round(w / h * 5))
    for ridge in range(1, ridges):
        across = sin((ridge / ridges - 0.5) * pi) * (w / 2 - 2 * lip)  # they crowd at the edges, as on a cylinder
        if abs(across) > h * 0.36:  # clear of the number
            pen.line([(w / 2 + across, h * 0.32), (w / 2 + across, h * 0.72)], shade, h * 0.045)
    pen.rect(Box(0, h * 0.83, w, h * 0.17), shade, h * 0.085)


def paint_frame(pen: Pen, colour: Colour) -> None:
    right, bottom = pen.w - 2, pen.h - 2
    pen.line([(2, 2), (right, 2), (right, bottom), (2, bottom), (2, 2)], colour, 3.5)


def paint_pencil(pen: Pen) -> None:
    """A pencil, with its point in the plank and its rubber up."""
    w, h = pen.w, pen.h
    pen.rect(Box(0, 0, w, w * 2), ERASER, w * 0.4)
    pen.rect(Box(0, w * 1.1, w, h), theme.PENCIL)
    pen.rect(Box(w * 0.68, w * 1.1, w * 0.32, h), mix(theme.PENCIL, theme.NIGHT, 0.22))
    pen.rect(Box(0, w * 1.1, w * 0.26, h), mix(theme.PENCIL, theme.PAPER, 0.5))
    pen.rect(Box(0, w, w, w * 0.9), FERRULE)
    pen.rect(Box(0, w * 1.38, w, w * 0.14), mix(FERRULE, theme.NIGHT, 0.35))


def paint_lamp(pen: Pen, colour: Colour, lit: bool) -> None:
    centre, radius = (pen.w / 2, pen.h / 2), pen.w / 2
    if lit:
        for ring in range(8):
            pen.circle(centre, radius * (1 - ring * 0.045), colour, alpha=25 + ring * 22)
        pen.circle(centre, radius * 0.66, colour)
    else:
        pen.circle(centre, radius * 0.42, theme.PANEL)
        pen.circle(centre, radius * 0.3, mix(theme.RAISED, colour, 0.3))


def draw_live_board(
    canvas: Canvas, box: Box, live: Live, picture: BoardPicture, goal: int | None = None, rebuild: bool = False
) -> None:
    """Draw the live board and its cues. `goal` gets a star. With `rebuild`, empty pegs show a tower to build."""
    view = live.view
    if not view.sure:  # the last known lids would only mislead
        view = replace(view, stacks=EMPTY, held=(), on_smaller=(), repair=None, hint=None, in_the_way=None)
    empty = not (any(view.stacks) or view.held)
    held = [(lid, peg if live.dragging_over is None else live.dragging_over) for lid, peg in view.held[-2:]]
    picture.unknown = view.unknown
    picture.numbers = view.real_lids
    picture.lift_from = view.hint.source if view.hint and not view.held else None
    has_other_aim = view.repair or view.hint or empty or view.phase is Phase.ARRANGING
    star = None if has_other_aim else goal
    picture.draw(canvas, box, view.stacks, EASY_LIDS if empty else view.lids, held, live.snapshot.cue, star)

    def show_move(moving: Sequence[int], source: int, target: int, colour: Colour) -> None:
        for level, lid in enumerate(moving, start=len(view.stacks[target])):
            picture.ghost(canvas, lid, target, level, colour)
        if not view.held:
            picture.arrow(canvas, source, target, colour)

    for peg, stack in enumerate(view.stacks):
        if levels := [level for at, level in view.on_smaller if at == peg]:
            picture.mark_disorder(canvas, peg, stack, levels)
    if view.in_the_way:
        if (back := view.in_the_way.peg) is not None:
            show_move(view.in_the_way.pile, back, back, theme.GREEN)
    elif (repair := view.repair) and repair.home is not None:
        show_move(repair.pile, repair.peg, repair.home, theme.GREEN)
    elif hint := view.hint:
        show_move((hint.lid,), hint.source, hint.target, theme.GOLD)
    elif rebuild and empty and view.blocked is None:
        show_move(range(EASY_LIDS, 0, -1), A, A, theme.SKY)
    elif view.phase is Phase.ARRANGING and (tower := tower_peg(view.position)) is not None and not view.held:
        show_move(view.stacks[tower], tower, A, theme.SKY)
    elif view.sure and view.plan.is_challenge and view.variant.from_tower and not view.repair:
        picture.show_rule(canvas, view.variant.ways(view.position), theme.SKY)
    if live.snapshot.simulated:
        for peg, column in enumerate(box.columns(3, 0)):
            label = _("Peg {peg}").format(peg=PEG_NAMES[peg])
            canvas.target(label, column, partial(live.tap_peg, peg), peg=peg)


class Playback:
    """A looping animation of moves, advanced by `update`. A step takes `beat` seconds, and None moves no lid."""

    def __init__(self, start: Position, steps: Iterable[Move | None], beat: float = 1.0, pegs: int = 3) -> None:
        self._steps = list(steps)
        self.moves = [move for move in self._steps if move]
        self.positions = visited(start, self.moves)
        self.step = self.made = 0  # how many steps have been taken, and how many moves made
        self.playing = True
        self.picture = BoardPicture(speed=max(1.0, 0.7 / beat))
        self._beat, self._pegs = beat, pegs
        self._due: float | None = None

    @property
    def position(self) -> Position:
        return self.positions[self.made]

    def update(self, now: float) -> None:
        if not self.playing:
            return
        if self._due is not None and now >= self._due:
            self._go_to(self.step + 1)
        if self._due is None:
            self._due = now + (self._beat if 0 < self.step < len(self._steps) else REST_SECONDS)

    def draw_board(self, canvas: Canvas, box: Box, goal: int | None = None) -> None:
        """Draw the position, and ask for a redraw when the next move is due. `goal` gets a star."""
        self.picture.draw(canvas, box, to_stacks(self.position, self._pegs), len(self.position), goal=goal)
        if self.playing:
            canvas.animate(self._beat if self._due is None else self._due - canvas.now)

    def draw_controls(self, canvas: Canvas, box: Box) -> None:
        width = box.h + 10
        back, box = box.cut_left(width, 6)
        toggle, box = box.cut_left(width, 6)
        onward, count = box.cut_left(width, 10)
        button(canvas, _("Step back"), back, partial(self._step_by, -1), "left", icon=icons.back)
        label, icon = (_("Pause"), icons.pause) if self.playing else (_("Play"), icons.play)
        button(canvas, label, toggle, self._toggle, "space", lit=not self.playing, icon=icon)
        button(canvas, _("Step on"), onward, partial(self._step_by, 1), "right", icon=icons.onward)
        words = _("Move {number} of {total}").format(number=self.made, total=len(self.moves))
        canvas.text(words, count, theme.BODY, bold=True)

    def _toggle(self) -> None:
        self.playing, self._due = not self.playing, None

    def _step_by(self, by: int) -> None:
        self.playing = False
        self._go_to(max(0, self.step + by))

    def _go_to(self, step: int) -> None:
        if step > len(self._steps):
            step, self.picture = 0, BoardPicture(self.picture.speed)
        self.step, self._due = step, None
        self.made = sum(move is not None for move in self._steps[:step])


def draw_rules(canvas: Canvas, box: Box, goal: int | None) -> None:
    one, never, *finish = box.columns(2 if goal is None else 3, 8)
    _draw_rule(canvas, one, _("One lid at a time"), {3: 0, 2: 1, 1: 2.9}, icons.tick, theme.GREEN)
    _draw_rule(canvas, never, _("Never big on small"), {1: 0, 3: 1}, icons.cross, theme.RED)
    if goal is not None:
        words = _("Finish on peg {peg}").format(peg=PEG_NAMES[goal])
        _draw_rule(canvas, finish[0], words, {3: 0, 2: 1, 1: 2}, icons.star, theme.GOLD)


def _draw_rule(canvas: Canvas, card: Box, words: str, levels: dict[int, float], mark: Icon, colour: Colour) -> None:
    """A rule's card. `levels` has the height of each lid pictured."""
    picture, rest = panel(canvas, card).inset(-4, -4).cut_left(54, 2)
    for lid, level in levels.items():
        centre = picture.centre[0], picture.bottom - (level + 0.8) * LID_HEIGHT
        canvas.art(Box.around(centre, 10 + lid * 14, LID_HEIGHT - 0.5), paint_lid, lid_colour(lid))
    badge, rest = rest.cut_left(20, 6)
    canvas.art(badge.square(), mark, colour)
    canvas.text(words, rest, theme.SMALL + 2, theme.PAPER, bold=True)
