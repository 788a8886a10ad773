"""The part of the network that reads the base game's paths."""

from collections.abc import Sequence
from operator import add

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.new_ways import Field
from keltis_core.bots.base import features
from keltis_core.bots.base.tables import BaseWeights, PathTables
from keltis_core.bots.cards.board_features import Clock, Figures, SeatOutlook
from keltis_core.bots.cards.layers import NARROW, WIDE, product
from keltis_core.bots.cards.network import EACH_COLOUR, CardNetwork
from keltis_core.bots.cards.terrain import Terrain
from keltis_core.bots.common import ByBoard
from keltis_core.notation import COLOURS, START
from keltis_core.rules.base import BaseTableau


class BaseNetwork(CardNetwork[BaseTableau, BaseWeights]):
    survey = ByBoard(lambda board: Terrain(board, _paths()))

    def __init__(self, weights: BaseWeights, tableau: BaseTableau, seat: int, hand: Sequence[str]) -> None:
        super().__init__(weights, tableau, seat, hand)
        self._foremost = [
            max(tableau.steps[rival][colour] for rival in self.rivals) for colour in EACH_COLOUR
        ]

    def figures(self, tableau: BaseTableau, seat: int) -> Figures:
        """All paths have the same distances and values, so the first stands for each."""
        return tableau.steps[seat]

    def pieces(self, tableau: BaseTableau, seat: int) -> object:
        return tableau.steps[seat], tableau.large[seat], tableau.stones[seat]

    def stone_count(self, tableau: BaseTableau, seat: int) -> int:
        return tableau.stones[seat]

    def score(self, tableau: BaseTableau, seat: int) -> int:
        steps, large, values = tableau.steps[seat], tableau.large[seat], self.terrain.row_values
        figures = sum(map(values.__getitem__, steps)) + (0 if large is None else values[steps[large]])
        return figures + tableau.bonus[seat] + tableau.board.stone_value(tableau.stones[seat])

    def gift(self, tableau: BaseTableau, colour: int) -> int:
        rival = self.rivals[0]
        return self.weights.colour.next_step[_size(tableau, rival, colour)][tableau.steps[rival][colour]]

    def own_side(
        self, tableau: BaseTableau, figures: Figures, units: list[int], clock: Clock, own: SeatOutlook
    ) -> int:
        paths = self._paths(self.weights.colour, tableau, self.seat, self._foremost)
        return product(WIDE, sum(map(WIDE.relu, map(add, units, paths))), self.weights.first_from_colours)

    def rival_side(self, tableau: BaseTableau, rival: int, units: list[int]) -> int:
        paths = self._paths(self.weights.rival_colour, tableau, rival, [0] * len(COLOURS))
        return product(NARROW, sum(map(NARROW.relu, map(add, units, paths))), self.weights.rival_from_colours)

    def _paths(self, tables: PathTables, tableau: BaseTableau, seat: int, rivals: list[int]) -> list[int]:
        found = []
        for colour, stone in enumerate(tableau.steps[seat]):
            tiles = self._tiles[1 + PATH_LENGTH * colour : 1 + PATH_LENGTH * (colour + 1)]
            found.append(
                features.path(
                    tables, self.terrain, tiles, stone, _size(tableau, seat, colour), rivals[colour]
                )
            )
        return found


def _size(tableau: BaseTableau, seat: int, colour: int) -> int:
    if tableau.large[seat] is None and not tableau.steps[seat][colour]:
        return features.UNDECIDED
    return features.LARGE if tableau.large[seat] == colour else features.SMALL


def _paths() -> dict[str, Field]:
    fields = {START: Field(0, 0, "", tuple(f"{colour}1" for colour in COLOURS))}
    for lane, colour in enumerate(COLOURS):
        for row in range(1, PATH_LENGTH + 1):
            ways = (f"{colour}{row + 1}",) if row < PATH_LENGTH else ()
            fields[f"{colour}{row}"] = Field(lane, row, colour, ways)
    return fields
