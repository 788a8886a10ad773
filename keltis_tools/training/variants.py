"""Altered boards for the tile game and the dice game: to train on, and to test on."""

from random import Random
from typing import Any

from keltis_core import KeltisError, boards
from keltis_core.notation import CARDS, COLOURS
from keltis_core.record import parse_board


def variant(game: str, chance: Random) -> dict[str, Any]:
    """A valid board with another layout and, more often than not, other tables."""
    while True:
        board = boards.built_in(game)
        board |= _dice_layout(chance) if game == "dice" else _tiles_layout(chance)
        for table in ("rows", "stones"):
            board[table] = _table(board[table], chance, any_length=(game, table) != ("dice", "rows"))
        try:
            parse_board(game, board)
        except KeltisError:
            continue
        return board


def _table(values: list[int], chance: Random, any_length: bool) -> list[int]:
    style = chance.random()
    if style < 0.4:
        return values
    if any_length and chance.random() < 0.4:
        values = values[:-1] if chance.random() < 0.5 else [*values, values[-1] + 3]
    if style < 0.7:
        return [value + chance.randint(-2, 2) for value in values]
    drawn = [chance.randint(-8, 14) for _ in values]
    return sorted(drawn) if style < 0.93 else drawn


def _dice_layout(chance: Random) -> dict[str, Any]:
    shares = [5, *(chance.uniform(0, 2.4) for _ in "csk"), chance.choice([0, 1, 2, 3])]
    return {"paths": {colour: "".join(chance.choices(".cskx", shares, k=9)) for colour in COLOURS}}


def _tiles_layout(chance: Random) -> dict[str, Any]:
    most = chance.choice([3, 3, 5, 9])
    faces = ["stone"] * chance.randint(4, 16) + ["clover"] * chance.randint(2, 16)
    faces += [f"+{chance.randint(1, most)}" for _ in range(chance.randint(3, 16))]
    return {"faces": dict(zip(chance.sample(CARDS, len(faces)), faces, strict=True))}
