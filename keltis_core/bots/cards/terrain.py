"""Either game's board as a graph of numbered fields, with the distances that the network is told."""

from math import ceil
from typing import NamedTuple

from keltis_core.boards.board import Board
from keltis_core.boards.new_ways import JOKER, Field
from keltis_core.bots.common import unit_of
from keltis_core.notation import COLOURS
from keltis_core.rules.cards import SMALL_FIGURES

FAR = 99  # the distance to a field that cannot be reached
SIGHT = 3  # how many steps ahead a figure's colours are noted
LARGEST_STAKE = 180  # points; tables with more at stake are scaled down to what the network has seen
STONE_COUNTS = 16


class FieldSurvey(NamedTuple):
    row: int
    value: int
    colour: int  # a joker is 5
    pile: int  # the colour of the stones piled here, or -1
    to_goal: int  # the fewest steps
    to_end: int  # the most steps
    next: tuple[int, ...]
    ahead: tuple[tuple[bool, ...], ...]  # by step and colour: whether such a card may make that step
    distance: tuple[int, ...]  # by field


class Terrain:
    def __init__(self, board: Board, fields: dict[str, Field], most: int = STONE_COUNTS) -> None:
        """`most`: how far the stones' table can count."""
        self.board = board
        self.numbers = {name: number for number, name in enumerate(fields)}
        self.scale = ceil(unit_of(board, SMALL_FIGURES + 1, LARGEST_STAKE))
        self.row_values = (0, *board.rows)
        self.stones = tuple(board.stone_value(min(n, most)) // self.scale for n in range(STONE_COUNTS))
        self.pile_fields = {field.pile: self.numbers[name] for name, field in fields.items() if field.pile}
        self._ways = [{self.numbers[way] for way in field.next} for field in fields.values()]
        found: dict[int, FieldSurvey] = {}
        for name, field in reversed(fields.items()):
            found[self.numbers[name]] = self._place(field, [found[self.numbers[way]] for way in field.next])
        self.places = [found[number] for number in range(len(fields))]

    def _place(self, field: Field, onward: list[FieldSurvey]) -> FieldSurvey:
        ways = tuple(self.numbers[way] for way in field.next)
        colours = range(len(COLOURS))
        ahead = [tuple(any(place.colour in (c, len(COLOURS)) for place in onward) for c in colours)]
        for step in range(SIGHT - 1):
            ahead.append(tuple(any(place.ahead[step][c] for place in onward) for c in colours))
        return FieldSurvey(
            row=field.row,
            value=self.board.row_value(field.row) // self.scale,
            colour=(COLOURS + JOKER).index(field.colour),
            pile=COLOURS.index(field.pile) if field.pile else -1,
            to_goal=0 if field.row >= self.board.first_goal_row else 1 + min(p.to_goal for p in onward),
            to_end=max((1 + place.to_end for place in onward), default=0),
            next=ways,
            ahead=tuple(ahead),
            distance=self._distances(ways),
        )

    def _distances(self, ways: tuple[int, ...]) -> tuple[int, ...]:
        distance, reached, steps = [FAR] * len(self.numbers), set(ways), 1
        while reached:
            for field in reached:
                distance[field] = steps
            onward = set[int]().union(*map(self._ways.__getitem__, reached))
            reached, steps = {field for field in onward if distance[field] == FAR}, steps + 1
        return tuple(distance)
