"""Random valid boards, so that the network learns to read a board instead of remembering one."""

import random
from itertools import pairwise
from typing import Any

from keltis_core.boards import built_in
from keltis_core.boards.base import SPOTS as BASE_SPOTS
from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.new_ways import JOKER, LANES, SPOTS
from keltis_core.bots.cards.terrain import LARGEST_VALUE
from keltis_core.notation import COLOURS

Data = dict[str, Any]

MOST_FIELDS = 75


def random_board(game: str, chance: random.Random) -> Data:
    board = built_in(game)
    if game == "base":
        stones = [(colour, stone + 1) for colour in COLOURS for stone in range(PATH_LENGTH)]
        spots = chance.sample(stones, BASE_SPOTS)
        board["spots"] = {colour: [stone for path, stone in spots if path == colour] for colour in COLOURS}
    else:
        if chance.random() < 0.7:
            _lay_ways(board, chance)
        _furnish(board["fields"], chance)
    return board | {table: _altered(board[table], chance) for table in ("rows", "stones")}


def _altered(table: list[int], chance: random.Random) -> list[int]:
    kind = chance.random()
    if kind < 0.3:
        return table
    if kind < 0.7:
        factor = chance.uniform(0.5, 1.9)
        values = [round(value * factor) + chance.randint(-2, 2) for value in table]
    else:
        values = [chance.randint(-10, 18) for _ in table]
        values = sorted(values) if kind < 0.88 else values
    return [max(-LARGEST_VALUE, min(LARGEST_VALUE, value)) for value in values]


def _lay_ways(board: Data, chance: random.Random) -> None:
    depth = chance.choice((6, 7, 8, 8, 9, 9, 9, 10, 10, 11, 12, 14))
    width = chance.randint(-(-(SPOTS + len(COLOURS)) // depth), min(7, MOST_FIELDS // depth - 1))
    rows = [[f"{lane}{row + 1}" for lane in LANES[: width + chance.randrange(2)]] for row in range(depth)]
    ways: dict[str, list[str]] = {name: [] for row in rows for name in row}
    branching = chance.uniform(0.1, 0.7)
    for level, (row, above) in enumerate(pairwise(rows)):
        for lane in range(max(len(row), len(above))):
            ways[row[min(lane, len(row) - 1)]].append(above[min(lane, len(above) - 1)])
        for lane, name in enumerate(row):
            if chance.random() < branching:
                target = rows[min(depth - 1, level + 1 + (chance.random() < 0.05))]
                ways[name].append(target[max(0, min(len(target) - 1, lane + chance.choice((-1, 1))))])
    board["start"] = rows[0]
    board["fields"] = {name: {"next": sorted(set(onward))} for name, onward in ways.items()}
    board["rows"] = [board["rows"][round(row * (PATH_LENGTH - 1) / (depth - 1))] for row in range(depth)]


def _furnish(fields: Data, chance: random.Random) -> None:
    jokers, streaks = chance.uniform(0, 0.2), chance.uniform(0, 0.6)
    colours: dict[str, str] = {}
    for name in sorted(fields, key=lambda name: int(name[1:])):
        colours.setdefault(name, JOKER if chance.random() < jokers else chance.choice(COLOURS))
        for way in fields[name]["next"]:
            if colours[name] != JOKER and chance.random() < streaks:
                colours[way] = colours[name]
        fields[name] = {"colour": colours[name], "next": fields[name]["next"]}
    chosen = chance.sample(sorted(fields), SPOTS + len(COLOURS))
    for name in chosen[:SPOTS]:
        fields[name]["spot"] = True
    for name, colour in zip(chosen[SPOTS:], COLOURS, strict=True):
        fields[name]["pile"] = colour
