"""Expectimax for the tile game: every flip is averaged exactly, and the network judges where it stops."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from keltis_core.boards.tiles import TilesBoard
from keltis_core.bots import value
from keltis_core.bots.common import ByBoard
from keltis_core.bots.effort import Effort
from keltis_core.bots.search import Search
from keltis_core.bots.tiles.features import ColourFeatures, TilesWeights, time_features, unit
from keltis_core.bots.value import ValueNetwork, Worth
from keltis_core.notation import COLOUR_OF, COLOURS, NUMBER_OF
from keltis_core.rules.rows import Row
from keltis_core.rules.tiles import Stock, TilesTableau

NO_STOCK = Stock([])
BIT = {tile: 1 << number for tile, number in NUMBER_OF.items()}


@cache
def network() -> ValueNetwork:
    return ValueNetwork(TilesWeights.shipped())


@lru_cache(maxsize=256)
def _clock(seats: int, face_down: int, to_move: int) -> list[int]:
    """By seat: what the time left and the order of turns add to its vector."""
    time = network().seat(time_features(seats, face_down))
    return [time + network().seat([value.order_feature(seats, (s - to_move) % seats)]) for s in range(seats)]


class Colour(NamedTuple):
    """One colour's tiles, and by seat what they add to its vector and its score."""

    up: int
    down: int
    vectors: list[int]
    points: list[int]


class Node(NamedTuple):
    tableau: TilesTableau
    colours: list[Colour]


class Judge:
    """Evaluates the positions of one board. A move changes one colour, so colours are remembered."""

    MAX_COLOURS = 4000

    def __init__(self, board: TilesBoard) -> None:
        self.board, self.unit = board, unit(board)
        self._features = [ColourFeatures(self.board, self.unit, colour) for colour in range(len(COLOURS))]
        self._colours: dict[tuple[int, int, int, tuple[Row, ...]], Colour] = {}
        self._standings: dict[tuple[int, int], int] = {}

    def node(self, tableau: TilesTableau) -> Node:
        """A tile that waits for `keep` or `leave` counts as face down until then."""
        up, down = [0] * len(COLOURS), [0] * len(COLOURS)
        pending = tableau.flipped[-1:] if tableau.phase == "decide" else ()
        for masks, tiles in ((up, tableau.face_up), (down, (*tableau.unseen(0, ()), *pending))):
            for tile in tiles:
                masks[COLOUR_OF[tile]] |= BIT[tile]
        return Node(tableau, [self.colour(tableau, c, up[c], down[c]) for c in range(len(COLOURS))])

    def colour(self, tableau: TilesTableau, colour: int, up: int, down: int) -> Colour:
        rows = tuple([own[colour] for own in tableau.rows])
        key = colour, up, down, rows
        if key not in self._colours:
            if len(self._colours) >= self.MAX_COLOURS:
                self._colours.clear()
            describe, part = self._features[colour].of, network().part
            vectors = [part(describe(row, rows[:s] + rows[s + 1 :], up, down)) for s, row in enumerate(rows)]
            self._colours[key] = Colour(up, down, vectors, [self.board.row_value(len(row)) for row in rows])
        return self._colours[key]

    def worth(self, node: Node) -> Worth:
        tableau, (r, y, p, g, b) = node
        if tableau.ending:
            return value.result(tableau, self.unit)
        vectors, scores = [], []
        for seat, clock in enumerate(_clock(tableau.seats, tableau.face_down, tableau.to_move)):
            stones = tableau.stones[seat]
            score = r.points[seat] + y.points[seat] + p.points[seat] + g.points[seat] + b.points[seat]
            score += tableau.bonus[seat] + self.board.stone_value(stones)
            parts = r.vectors[seat] + y.vectors[seat] + p.vectors[seat] + g.vectors[seat] + b.vectors[seat]
            vectors.append(parts + clock + self._standing(score, stones))
            scores.append(score / self.unit)
        return network().worth(vectors, scores)

    def _standing(self, score: int, stones: int) -> int:
        if (score, stones) not in self._standings:
            features = value.standing_features(self.board, self.unit, score, stones)
            self._standings[score, stones] = network().seat(features)
        return self._standings[score, stones]


judge_for = ByBoard(Judge)


def _mean(worths: Sequence[Worth]) -> Worth:
    return tuple([sum(column) // len(worths) for column in zip(*worths, strict=True)])


class TilesSearch(Search):
    def __init__(self, tableau: TilesTableau, effort: Effort, flips: Sequence[str] = ()) -> None:
        """`flips` narrows this turn's flip to a sample of the face-down tiles."""
        super().__init__(tableau.to_move, tableau.legal_moves(()), effort)
        self._judge = judge_for(tableau.board)
        self._root = self._judge.node(tableau)
        self._flips = flips
        self._stopped_early = False

    def worths(self, moves: list[str], depth: int) -> list[Worth]:
        self._stopped_early = False
        return [self._after(self._root, move, depth) for move in moves]

    def cost(self, moves: list[str], depth: int) -> float:
        if not self._stopped_early:
            return inf
        tableau = self._root.tableau
        flips = 1.6 * tableau.face_down
        takes = max(sum(tableau.fits(s, tile) for tile in tableau.face_up) for s in range(tableau.seats))
        return (len(moves) + flips * ("flip" in moves)) * (flips + takes + 1) ** depth

    def _after(self, node: Node, move: str, depth: int) -> Worth:
        if move == "flip":
            tiles = self._flips if self._flips and node is self._root else node.tableau.unseen(0, ())
            return _mean([self._flipped(node, tile, depth) for tile in tiles])
        verb, _, target = move.partition(" ")
        tile, tableau = target or node.tableau.flipped[-1], node.tableau.copy()
        tableau.carry_out(verb, target, NO_STOCK)
        colours, colour, bit = node.colours.copy(), COLOUR_OF[tile], BIT[tile]
        up = colours[colour].up | bit if verb == "leave" else colours[colour].up & ~bit
        colours[colour] = self._judge.colour(tableau, colour, up, colours[colour].down & ~bit)
        if depth and not tableau.ending:
            self.effort.check()
            return self._best(Node(tableau, colours), depth - 1)
        self.evaluations += 1
        self._stopped_early |= not tableau.ending
        return self._judge.worth(Node(tableau, colours))

    def _flipped(self, node: Node, tile: str, depth: int) -> Worth:
        tableau = node.tableau.copy()
        tableau.carry_out("flip", "", Stock([tile]))
        return self._best(Node(tableau, node.colours), depth)

    def _best(self, node: Node, depth: int) -> Worth:
        worths = [self._after(node, move, depth) for move in node.tableau.legal_moves(())]
        return max(worths, key=itemgetter(node.tableau.to_move))
