"""The recipe of Neue Wege."""

from itertools import pairwise
from random import Random

from keltis_core.boards.new_ways import JOKER, LANES, SPOTS
from keltis_core.bots.new_ways import PROFILE
from keltis_core.notation import COLOURS
from keltis_tools.training import cards
from keltis_tools.training.recipe import Data, Recipe, Stage

MAX_FIELDS = 75


def _lay_out(board: Data, chance: Random) -> None:
    if chance.random() < 0.7:
        _lay_ways(board, chance)
    _furnish(board["fields"], chance)


def _lay_ways(board: Data, chance: Random) -> None:
    depth = chance.choice((6, 7, 8, 8, 9, 9, 9, 10, 10, 11, 12, 14))
    width = chance.randint(-(-(SPOTS + len(COLOURS)) // depth), min(7, MAX_FIELDS // depth - 1))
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
    values = board["rows"]
    board["rows"] = [values[round(row * (len(values) - 1) / (depth - 1))] for row in range(depth)]


def _furnish(fields: Data, chance: Random) -> None:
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


RECIPE = Recipe(
    game="new-ways",
    weights=PROFILE.weights,
    twin=f"{cards.__name__}.model",
    stages=[
        Stage(14_000, rate=3e-3, trace=0.7, exploration=0.015, passes=2, batch=384, averaging=0.05),
        Stage(46_000, rate=1.8e-3, trace=0.55, exploration=0.01, contrast=5.0, passes=2, averaging=0.02),
    ],
    seats=(2, 2, 2, 2, 2, 3, 4, 4),
    built_in=("new-ways-box",) * 5 + ("new-ways",),
    built_in_share=0.75,
    lay_out=_lay_out,
    policy=PROFILE.judge.best_move,
    medium=PROFILE.medium,
)
