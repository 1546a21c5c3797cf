"""`hanoi replay`: a recording, down the same path as live play."""

import json
from pathlib import Path

from exhibit.config import DataFolder, calibration_beside, load_settings
from exhibit.game.attempt import Attempt, Outcome, Source
from exhibit.game.referee import Referee
from exhibit.puzzle import PEG_NAMES, Move
from exhibit.station.follower import Follower
from exhibit.tracking.calibration import load_calibration
from exhibit.tracking.recording import read_recording


def replay(folder: DataFolder, recording: Path, board: Path | None, as_json: bool) -> None:
    narrator = Narrator()
    referee = Referee(load_settings(folder.settings).timing, Source.SENSED, narrator.ended.append)
    own = calibration_beside(recording)
    follower = Follower(load_calibration(board or (own if own.exists() else folder.calibration)), referee)
    tracker, said, t = follower.tracker, object(), 0.0
    for t, values in read_recording(recording):
        referee.tick(t)
        news = follower.feed(t, values)
        if not as_json:
            if news or narrator.ended:
                narrator.tell(t, referee, tracker.sure)
        elif news and (pegs := tracker.stacks if tracker.sure else None) != said:
            said = pegs
            print(json.dumps({"t": t, "pegs": pegs}))
    if not as_json:
        referee.end(Outcome.INTERRUPTED)
        narrator.tell(t, referee, tracker.sure)
        print(narrator.summary())


class Narrator:
    """Tells a person what has happened since it last spoke."""

    def __init__(self) -> None:
        self.ended: list[Attempt] = []
        self._told: list[Attempt] = []
        self._moves: list[Move] = []
        self._fouls = 0
        self._sure = True

    def tell(self, t: float, referee: Referee, sure: bool) -> None:
        def say(words: str) -> None:
            print(f"{t:8.1f} s  {words}")

        if sure != self._sure:
            self._sure = sure
            say("following the lids" if sure else "unsure where the lids are")
        play = referee.play
        attempt = self.ended.pop() if self.ended else None
        moves = [move.untimed for move in (attempt.moves if attempt else play.numbered_moves)]
        for index, move in enumerate(moves):
            if self._moves[index : index + 1] != [move]:
                say(f"{index + 1}. {move}{' (corrected)' if index < len(self._moves) else ''}")
        if play.fouls > self._fouls:
            what = (
                f" at {PEG_NAMES[play.foul.peg]}: {play.foul.offence.name.lower().replace('_', ' ')}"
                if play.foul
                else ""
            )
            say(f"foul{what}")
        self._moves, self._fouls = ([], 0) if attempt else (moves, play.fouls)
        if attempt:
            self._told.append(attempt)
            say(
                f"attempt {len(self._told)} {attempt.outcome}: lids {attempt.lids}, moves {attempt.move_count} "
                f"(fewest {attempt.minimum}), fouls {attempt.fouls}, {attempt.seconds:.1f} s"
                + (", uncertain" if attempt.uncertain else "")
            )

    def summary(self) -> str:
        finished = sum(attempt.outcome is Outcome.SOLVED for attempt in self._told)
        return (
            f"Attempts: {len(self._told)}. Solved: {finished}. Fouls: {sum(attempt.fouls for attempt in self._told)}."
        )
