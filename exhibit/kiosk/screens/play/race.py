"""The race on the track, against a friend's game or else the record, and the ending of a match."""

from functools import partial
from typing import NamedTuple

from exhibit.game import Attempt, Phase, Source
from exhibit.game.view import path
from exhibit.kiosk import Jobs, Live, Match, Visit
from exhibit.kiosk.drawing import Box, Canvas, Pen, headline, panel, theme
from exhibit.kiosk.figures.avatars import draw_avatar, draw_confetti, name_of, paint_sunburst
from exhibit.kiosk.visit import match_score
from exhibit.kiosk.voice import lines
from exhibit.language import _, clock_face, moves_in_words, ngettext
from exhibit.logbook import Logbook, scores
from exhibit.puzzle.counts import duration_in_words

TRACK_HEIGHT = 112


class Rival(NamedTuple):
    picture: str
    attempt: Attempt | None = None  # None for a friend who has yet to play
    splits: tuple[tuple[float, float], ...] = ()  # when each move landed, and the share of the way done by then

    @classmethod
    def of(cls, picture: str, attempt: Attempt) -> "Rival":
        """A rival for a finished game. It has no splits if it is a scramble, or was corrected to another size."""
        moves_fit = {move.lid for move in attempt.moves} == set(range(1, attempt.lids + 1))
        if not (attempt.variant.from_tower and moves_fit and len(attempt.start) == attempt.lids):
            return cls(picture, attempt)
        left = [attempt.variant.distance(position, attempt.goal) for position in path(attempt.start, attempt.moves)]
        shares = (1 - moves / attempt.minimum for moves in left[1:])
        return cls(picture, attempt, tuple(zip((move.landed for move in attempt.moves), shares, strict=True)))

    def share_done(self, elapsed: float) -> float:
        return next((share for landed, share in reversed(self.splits) if landed <= elapsed), 0.0)


class Race:
    def __init__(self, live: Live, visit: Visit, logbook: Logbook, jobs: Jobs) -> None:
        self._live, self._visit, self._logbook, self._jobs = live, visit, logbook, jobs
        self._asked_about: object = None
        self._found: Rival | None = None
        self.rival: Rival | None = None  # None if there is nobody to beat, or this game can't count

    @property
    def is_on(self) -> bool:
        """Whether to show the track: throughout a match, and against a record from the first move."""
        if self._visit.match_on(self._live.view):
            return self.rival is not None
        return bool(self.rival and self.rival.splits) and self._live.view.phase is Phase.PLAYING

    def forget(self) -> None:
        self._asked_about = None

    def update(self) -> None:
        self.rival = self._find_rival()

    def _find_rival(self) -> Rival | None:
        """The rival for the game on the board. It is looked up again for another kind of game, or after a result."""
        snapshot, view = self._live.snapshot, self._live.view
        match = self._visit.match_on(view)
        if snapshot.player.trial or not (view.sure and view.phase in (Phase.READY, Phase.PLAYING)):
            return None
        if not (match or self._live.may_rank):
            return None
        game = snapshot.simulated, view.lids, view.plan.rule
        if (question := (game, snapshot.result, match)) != self._asked_about:
            self._asked_about, self._found = question, None
            if match:
                self._found = Rival.of(match.pictures[0], match.games[0]) if match.games else Rival(match.pictures[1])
            else:
                self._jobs.run(partial(self._read_record, *game), partial(self._keep, question), lambda why: None)
        return self._found

    def _read_record(self, simulated: bool, lids: int, rule: str) -> Rival | None:
        record = self._logbook.read(scores.to_beat, simulated, lids, rule)
        return Rival.of(record.picture, record.attempt) if record else None

    def _keep(self, question: object, record: Rival | None) -> None:
        if question == self._asked_about:
            self._found = record

    def draw_track(self, canvas: Canvas, box: Box) -> None:
        """Draw how far each runner has got. The rival's moves are not shown, as they give the solution away."""
        assert self.rival
        view, theirs, own = self._live.view, self.rival.picture, self._visit.picture_on(self._live.view)
        labels, track = panel(canvas, box).inset(-6, -4).cut_left(196, 4)
        canvas.rect(track, theme.NIGHT, 10)
        canvas.rect(Box(track.x, track.centre[1] - 1, track.w, 2), theme.LINE)
        canvas.art(track.cut_right(52)[0].cut_left(20)[0], _paint_finish_line)
        names = name_of(theirs) if theirs else _("Record"), name_of(own) if own else _("You")
        game, is_secret = self.rival.attempt, self._visit.ladder.covers(view.lids)
        to_beat = score_in_words(game, hide_moves=is_secret) if game else _("plays next")
        scores = to_beat, _with_fouls(moves_in_words(len(view.moves)), view.fouls)
        shares = (0.0, 0.0)
        if view.began is not None:
            shares = self.rival.share_done(canvas.now - view.began), 1 - view.moves_left / view.minimum
        for row, (picture, colour) in enumerate(((theirs, theme.GOLD), (own, theme.SKY))):
            name, score = labels.rows(2, 0)[row].cut_top(26, 0)
            canvas.text(names[row], name, theme.BODY + 1, colour, bold=True)
            canvas.text(scores[row], score, theme.SMALL, valign="top")
            lane = track.rows(2, 2)[row].inset(2, 0)
            run = (lane.w - lane.h) * max(shares[row], 0)
            canvas.rect(Box(lane.x + 6, lane.centre[1] - 6, run + 20, 12), colour, 6)
            canvas.part(draw_avatar, Box(lane.x + run, lane.y, lane.h, lane.h), picture)


def _with_fouls(moves: str, fouls: int) -> str:
    return ngettext("{moves}, {fouls} foul", "{moves}, {fouls} fouls", fouls).format(moves=moves, fouls=fouls)


def score_in_words(attempt: Attempt, hide_moves: bool = False) -> str:
    """Such as "7 moves, 0 fouls, 0:12.3". Moves and fouls outrank time, so a time never stands alone."""
    moves = _("? moves") if hide_moves else moves_in_words(attempt.move_count or 0)
    counts = moves if attempt.source is Source.MANUAL else _with_fouls(moves, attempt.fouls)  # nobody counted those
    return f"{counts}, {clock_face(attempt.seconds)}"


def _paint_finish_line(pen: Pen) -> None:
    for index, square in enumerate(pen.box.grid(2, 10, 0)):
        row, column = divmod(index, 2)
        pen.rect(square, theme.PAPER if (row + column) % 2 else theme.RAISED)


def draw_ending(canvas: Canvas, box: Box, match: Match, elapsed: float, news: str) -> Box:
    """Draw who won, and return the second player's card. `news` is a sentence about that player's game."""
    canvas.sky(canvas.box.bottom)
    top, box = box.cut_top(72, 2)
    if match.winner is None:
        title, detail = lines.plain("draw").text, _("The same moves, the same fouls and the same time.")
    else:
        title, detail = _("{name} wins!").format(name=name_of(match.pictures[match.winner])), margin(match)
    headline(canvas, top, title, f"{detail} {news}", theme.GOLD)
    first, tally, second = box.cut_left(320)[0], Box.around(box.centre, 120, 80), box.cut_right(320)[0]
    canvas.label("{} – {}".format(*match.wins), tally, theme.TITLE + 12)
    for player, card in enumerate((first, second)):
        has_won = player == match.winner
        score, inside = panel(canvas, card).cut_bottom(28, 0)
        name, stage = inside.cut_bottom(36, 0)
        if has_won:
            canvas.art(stage.square(), paint_sunburst)
            draw_confetti(canvas, stage, elapsed, showers=2)
        draw_avatar(canvas, stage.inset(0, stage.h * 0.18), match.pictures[player])
        canvas.label(name_of(match.pictures[player]), name, theme.HEADING + 3, theme.GOLD if has_won else theme.PAPER)
        canvas.label(score_in_words(match.games[player]), score)
    return second


def margin(match: Match) -> str:
    """The first thing in which the two games differ."""
    better, worse = sorted(map(match_score, match.games))
    if better.unrepaired != worse.unrepaired:
        return _("By putting every foul right.")
    if better.helped != worse.helped:
        return _("By playing with no help.")
    if moves := worse.merit.moves - better.merit.moves:
        return ngettext("By {count} move.", "By {count} moves.", moves).format(count=moves)
    if fouls := worse.merit.fouls - better.merit.fouls:
        return ngettext("By {count} foul fewer.", "By {count} fouls fewer.", fouls).format(count=fouls)
    return _("By {time}.").format(time=duration_in_words((worse.merit.tenths - better.merit.tenths) / 10))
