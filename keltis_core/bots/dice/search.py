"""Expectimax for the dice game: every roll is averaged exactly, and the network judges where it stops."""

from functools import cache, lru_cache, partial

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.dice import DiceBoard
from keltis_core.bots import value
from keltis_core.bots.common import ByBoard
from keltis_core.bots.dice import features
from keltis_core.bots.dice.features import unit
from keltis_core.bots.dice.turn import Turn, willing_moves
from keltis_core.bots.effort import Effort, OutOfTime
from keltis_core.bots.search import Search
from keltis_core.bots.value import ValueNetwork, Worth
from keltis_core.notation import COLOURS
from keltis_core.rules.dice import PIECES, DiceTableau

EVALUATIONS_A_TURN = 50
MAX_EVALUATIONS = 2500  # on a board full of clovers, turns cost far more than that estimate


@cache
def network() -> ValueNetwork:
    return ValueNetwork(features.DiceWeights.shipped())


@cache
def _race(seats: int, waits: int, missing: int, home: int) -> int:
    return network().seat(features.race_features(seats, waits, missing, home))


class Judge:
    """Evaluates the positions of one board, before their roll. A turn changes one seat, so seats are kept."""

    def __init__(self, board: DiceBoard) -> None:
        self._board, self._unit, part = board, unit(board), network().part
        self._locked = part(features.LOCKED_FEATURES)
        self._pieces = [
            [
                part(features.piece_features(board, self._unit, colour, here))
                for here in range(PATH_LENGTH + 1)
            ]
            for colour in range(len(COLOURS))
        ]
        self._standing = lru_cache(maxsize=1024)(self._new_standing)
        self._seat = lru_cache(maxsize=4096)(self._new_seat)

    def worth(self, tableau: DiceTableau) -> Worth:
        if tableau.ending:
            return value.result(tableau, self._unit)
        seats, missing = tableau.seats, tableau.goal_limit - tableau.in_goal
        vectors, scores = [], []
        for seat, steps in enumerate(tableau.steps):
            vector, score, home = self._seat(steps, tableau.stones[seat])
            vectors.append(vector + _race(seats, (seat - tableau.to_move) % seats, missing, home))
            scores.append(score)
        return network().worth(vectors, scores)

    def _new_seat(self, steps: tuple[int, ...], stones: int) -> tuple[int, float, int]:
        """A seat's vector but for the race, its score in units, and its pieces in the goal area."""
        board, waiting = self._board, PIECES - len(steps) + steps.count(0)
        vector, score, home = 0, board.stone_value(stones), 0
        for pieces, here in zip(self._pieces, steps, strict=True):
            vector += pieces[here] if here or waiting else self._locked
            score += board.row_value(here)
            home += here >= board.first_goal_row
        return vector + self._standing(score, stones, home, waiting), score / self._unit, home

    def _new_standing(self, score: int, stones: int, home: int, waiting: int) -> int:
        standing = value.standing_features(self._board, self._unit, score, stones)
        return network().seat([*standing, *features.team_features(home, waiting)])


judge_for = ByBoard(Judge)


class DiceSearch(Search):
    def __init__(self, tableau: DiceTableau, effort: Effort, most: int = MAX_EVALUATIONS) -> None:
        super().__init__(tableau.to_move, willing_moves(tableau), effort)
        self._root, self._judge, self._most = tableau, judge_for(tableau.board), most

    def worths(self, moves: list[str], depth: int) -> list[Worth]:
        return Turn(self._root, partial(self._worth, depth)).worths(moves)

    def cost(self, moves: list[str], depth: int) -> float:
        ends = EVALUATIONS_A_TURN if self._root.phase == "roll" else 2 * len(moves)
        return float(ends * EVALUATIONS_A_TURN**depth)

    def _worth(self, depth: int, tableau: DiceTableau) -> Worth:
        if depth and not tableau.ending:
            self.effort.check()
            if self.evaluations > self._most:
                raise OutOfTime
            return Turn(tableau, partial(self._worth, depth - 1)).before_rolling()
        self.evaluations += 1
        return self._judge.worth(tableau)
