"""Untidy visitors, who take the board as they find it, and what each deserves."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from random import Random
from typing import NamedTuple

from exhibit.puzzle import A, Move
from exhibit.tracking.history import MIN_LIDS
from tools.simulation import SimulatedBoard

from .child import Child, FirmChild
from .player import Player, Wait, goal_from, way_out

Habit = Callable[[Player, int], None]
PowerCut = Callable[[], AbstractContextManager[None]]
"""Switches the exhibit off, and on again at the end of the `with` block."""

HARMLESS: tuple[Habit, ...] = (Player.wander, Player.wander, Player.think_again, Player.lean, Player.bump)
FOULS: tuple[Habit, ...] = (Player.foul_and_repair, Player.foul_and_repair, Player.carry_two_and_repair)
SIZES = {1: 1, 2: 2, 3: 10, 4: 5, 5: 1, 6: 0.3}
"""How often each size of game is chosen."""

UNTIL_ABANDONED = 95
ALONE_LONG_ENOUGH = 6
"""A single lid is a game only once it has stood alone for four seconds."""


class Win(NamedTuple):
    lids: int
    moves: int
    fouls: int
    seconds: float
    scattered: bool = False


class Deserved(NamedTuple):
    buzzes: int = 0
    win: Win | None = None
    may_buzz: int = 0
    """Further buzzes on which the rules are silent."""

    may_win: int = 0
    """The lids in a further win that may be logged. Its moves are not checked, for the rules may start it later."""

    may_rank: bool = False
    """Whether that may be a win from a tower, and not only from scattered lids."""

    may_mark: bool = False
    """A hand was on a peg while lids moved, so the game may be marked uncertain, and its fouls not buzzed."""


class Visit(NamedTuple):
    kind: str
    began: float
    deserved: Deserved


class Visitors:
    """`weighs` says whether the sensor can tell which lid has come from the table.

    With `cut_power`, some games are cut off.
    """

    def __init__(
        self, board: SimulatedBoard, wait: Wait, seed: int, weighs: bool, cut_power: PowerCut | None = None
    ) -> None:
        self._cut_power = cut_power
        self._board, self._wait, self._weighs = board, wait, weighs
        self._chance = Random(seed)
        self._quickest = board.pace

    def visit(self, kind: Callable[[], Deserved] | None = None) -> Visit:
        """The next visitor comes and goes."""
        if kind is None:
            kinds = self._likely_kinds()
            (kind,) = self._chance.choices(list(kinds), list(kinds.values()))
        began = self._board.age
        deserved = kind()
        self._board.pace = self._quickest
        self._wait(self._chance.uniform(4, 9))
        return Visit(kind.__name__.replace("_", " "), began, deserved)

    def _likely_kinds(self) -> dict[Callable[[], Deserved], float]:
        stacks = [stack for stack in self._board.stacks if stack]
        if len(stacks) != 1:
            return {self.takes_over: 3, self.rebuilds: 1, self.tidies_up: 1} if stacks else {self.rebuilds: 1}
        if len(stacks[0]) < 3:
            return {self.resizes: 3, self.rebuilds: 1}
        return {
            self.plays: 5,
            self.races: 2,
            self.fouls: 3,
            self.uses_both_hands: 1,
            self.steadies_the_board: 4,
            self.heeds_no_buzz: 1.5,
            self.ignores_a_foul: 1,
            self.resizes: 3,
            self.rebuilds: 1,
            self.carries_the_tower: 1.5,
            self.goes_by_the_table: 1.5,
            self.tops_it_with_a_larger_lid: 1,
            self.gives_up: 2,
            self.changes_their_mind: 1,
            self.loses_power: 6 if self._cut_power else 0,
        }

    def plays(self) -> Deserved:
        return self._game(self._player(), HARMLESS)

    def races(self) -> Deserved:
        return self._game(self._player(racing=True), ())

    def fouls(self) -> Deserved:
        return self._game(self._player(), FOULS)

    def uses_both_hands(self) -> Deserved:
        return self._game(self._player(), (Player.use_both_hands,))

    def steadies_the_board(self) -> Deserved:
        kind = Child if self._weighs else FirmChild
        child = kind(self._board, self._wait, self._chance, self._quickest, racing=self._chance.random() < 0.3)
        deserved = self._game(child, (Player.foul_and_repair, Player.wander))
        child.let_go()
        return deserved._replace(may_mark=True)

    def heeds_no_buzz(self) -> Deserved:
        """Moves lids anywhere, one at a time. Then, at once or much later, somebody sorts them out."""
        board, player, chance = self._board, self._player(), self._chance
        home, was_home = goal_from(self._tower_peg()), False
        for _ in range(chance.randint(3, 12)):
            source = chance.choice([peg for peg, stack in enumerate(board.stacks) if stack])
            target = (source + chance.choice((1, 2))) % 3
            if board.stacks[target] and board.stacks[target][-1] < board.stacks[source][-1]:
                player.foul(source, target)
            else:
                player.move(Move(board.stacks[source][-1], source, target))
            was_home |= player.is_home(home)
        self._wait(chance.choice((2, 20, UNTIL_ABANDONED)))
        for move in way_out(board.stacks):
            player.move(move)
        return Deserved(player.fouls, may_win=len(player.position), may_rank=was_home or player.is_home(home))

    def ignores_a_foul(self) -> Deserved:
        """Gets three lids across in five moves, by parking the second on the first."""
        player, start = self._player(), self._tower_peg()
        goal = goal_from(start)
        spare = 3 - start - goal
        player.move(Move(1, start, spare))
        player.foul(start, spare)
        for move in (Move(3, start, goal), Move(2, spare, goal), Move(1, spare, goal)):
            player.move(move)
        self._play(player, goal, ())
        return Deserved(player.fouls)

    def resizes(self) -> Deserved:
        """Takes lids off the top, or adds them on top or underneath, and plays."""
        board, player, peg, size = self._board, self._player(), self._tower_peg(), self._size()
        while len(board.stacks[peg]) > size:
            player.do(partial(board.take, peg), peg)
        while len(stack := board.stacks[peg]) < size:
            smaller = [lid for lid in board.table if lid < stack[-1]]
            larger = [lid for lid in board.table if lid > stack[0]]
            if smaller:
                player.do(partial(board.put, max(smaller), peg), peg)
            else:
                player.do(partial(board.put_under, min(larger), peg), peg)
        return self._plays_the_new_tower()

    def rebuilds(self, fewest_lids: int = 1) -> Deserved:
        """Clears the pegs, builds a tower on A lid by lid, and plays."""
        board, player = self._board, self._player()
        # A lone lid that leaves C, and a lid that lands on A, can't be told from a game of one lid.
        may_win = int(sum(map(len, board.stacks)) <= 1)
        for peg in range(3):
            player.do(partial(board.clear, peg), peg)
        self._wait(self._chance.uniform(1, 4))
        self._build(player, range(max(self._size(), fewest_lids), 0, -1), A)
        return self._plays_the_new_tower()._replace(may_win=may_win, may_rank=True)

    def rebuilds_as_a_cure(self) -> Deserved:
        """As the manual says to, after a muddle."""
        return self.rebuilds(MIN_LIDS)

    def carries_the_tower(self) -> Deserved:
        source, target = self._tower_peg(), self._other_peg()
        self._player().do(partial(self._board.carry, source, target))
        return Deserved(may_buzz=int(target != A))

    def goes_by_the_table(self) -> Deserved:
        target = self._other_peg()
        self._by_the_table(target)
        return Deserved(may_buzz=int(target != A))

    def tidies_up(self) -> Deserved:
        self._by_the_table(A)
        return Deserved()

    def tops_it_with_a_larger_lid(self) -> Deserved:
        board, player, peg = self._board, self._player(), self._tower_peg()
        larger = [lid for lid in board.table if lid > board.stacks[peg][-1]]
        if not larger:
            return self.plays()
        player.do(partial(board.put, self._chance.choice(larger), peg), peg)
        self._wait(self._chance.uniform(2, 4))
        player.do(partial(board.take, peg), peg)
        return Deserved(int(self._weighs))

    def gives_up(self) -> Deserved:
        self._scatter()
        self._wait(UNTIL_ABANDONED)
        return Deserved()

    def changes_their_mind(self) -> Deserved:
        """Makes a few moves, and tidies up at once."""
        self._scatter()
        return self.tidies_up()

    def takes_over(self) -> Deserved:
        player = self._player()
        goal = self._chance.randrange(3)
        self._play(player, goal, (*HARMLESS, Player.foul_and_repair))
        return Deserved(player.fouls, may_win=len(player.position))

    def loses_power(self) -> Deserved:
        """The power goes at any moment of a game, and the lids may move while it is off. Then play goes on."""
        player, chance = self._player(), self._chance
        goal = goal_from(self._tower_peg())
        for _ in range(chance.randrange(2 ** len(player.position) - 2)):
            player.move(player.next_move(goal))
        move, is_in_mid_move = player.next_move(goal), chance.random() < 0.2
        if is_in_mid_move:
            player.lift(move.source)
        assert self._cut_power
        with self._cut_power():
            if is_in_mid_move:
                player.place(move.target)
            for _ in range(chance.choice((0, 0, 1, 5))):
                player.wander(goal)
            self._wait(chance.uniform(1, 5))
        self._wait(chance.uniform(3, 8))
        if len(set(player.position)) == 1:
            return Deserved()
        self._play(player, chance.randrange(3), (Player.wander, Player.think_again))
        return Deserved(may_win=len(player.position))

    def _player(self, racing: bool = False) -> Player:
        return Player(self._board, self._wait, self._chance, self._quickest, racing)

    def _tower_peg(self) -> int:
        return next(peg for peg, stack in enumerate(self._board.stacks) if stack)

    def _other_peg(self) -> int:
        return (self._tower_peg() + self._chance.choice((1, 2))) % 3

    def _size(self) -> int:
        sizes = [size for size in SIZES if size <= self._board.owned]
        return self._chance.choices(sizes, [SIZES[size] for size in sizes])[0]

    def _plays_the_new_tower(self) -> Deserved:
        alone = len(self._board.stacks[self._tower_peg()]) == 1
        self._wait(ALONE_LONG_ENOUGH if alone else self._chance.uniform(1.5, 4))
        return self.plays()

    def _game(self, player: Player, habits: Sequence[Habit]) -> Deserved:
        self._play(player, goal_from(self._tower_peg()), habits)
        win = Win(len(player.position), player.moves, player.fouls, player.landed - player.began)
        return Deserved(player.fouls - player.like_tidying, win, may_buzz=player.like_tidying)

    def _play(self, player: Player, goal: int, habits: Sequence[Habit]) -> None:
        while not player.is_home(goal):
            player.move(player.next_move(goal))
            if habits and not player.is_home(goal) and self._chance.random() < 0.2:
                self._chance.choice(habits)(player, goal)

    def _scatter(self) -> None:
        player, goal = self._player(), goal_from(self._tower_peg())
        for _ in range(self._chance.randint(1, 5)):
            player.move(player.next_move(goal))
        player.wander(goal)

    def _by_the_table(self, target: int) -> None:
        board, player = self._board, self._player()
        largest_first = sorted((lid for stack in board.stacks for lid in stack), reverse=True)
        while pegs := [peg for peg, stack in enumerate(board.stacks) if stack]:
            peg = self._chance.choice(pegs)
            player.do(partial(board.take, peg), peg)
        self._build(player, largest_first, target)

    def _build(self, player: Player, stack: Sequence[int], peg: int) -> None:
        for lid in stack:
            player.do(partial(self._board.put, lid, peg), peg)
