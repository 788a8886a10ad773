"""The tile and dice games and their network in C, for training. A test holds them equal to the engine."""

import ctypes
import os
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keltis_core.boards.dice import KINDS, DiceBoard
from keltis_core.boards.tiles import TilesBoard
from keltis_core.bots.units import unit
from keltis_core.notation import CARDS, COLOUR_OF, NUMBER_OF
from keltis_core.rules.dice import DiceTableau
from keltis_core.rules.rows import NO_ROWS, direction
from keltis_core.rules.tiles import TilesTableau

Floats = NDArray[np.float32]

TABLE = 64
MOST_SEATS = 4
FACE_CODES = {"": 0, "stone": -1, "clover": -2}


class Report(NamedTuple):
    turns: float
    score: float
    squared_error: float


class Twin:
    """One game's C file, compiled with `$CC` or `cc`."""

    def __init__(self, game: str, flags: tuple[str, ...] = ("-O3", "-march=native", "-ffast-math")) -> None:
        compiler, source = os.environ.get("CC", "cc"), Path(__file__).with_name(f"{game}.c")
        with tempfile.TemporaryDirectory() as folder:
            code, library = Path(folder, "twin.o"), Path(folder, "twin.so")
            # Linked apart, because -ffast-math at link time changes the whole process's arithmetic.
            subprocess.run([compiler, *flags, "-fPIC", "-c", source, "-o", code], check=True)
            subprocess.run([compiler, "-shared", code, "-o", library, "-lm"], check=True)
            self._library = ctypes.CDLL(str(library))

    def zeros(self) -> Floats:
        """Room for all weights, starting on a cache line."""
        count = self._library.weight_count()
        room = np.zeros(count + 16, np.float32)
        return room[-room.ctypes.data % 64 // 4 :][:count]

    def learn_game(self, weights: Floats, board: bytes, seats: int, seed: int, slope: Floats) -> Report:
        """Play one game against itself, and add what it teaches to `slope`."""
        report = (ctypes.c_float * len(Report._fields))()
        self._library.learn_game(weights.ctypes, board, seats, ctypes.c_uint64(seed), slope.ctypes, report)
        return Report(*report)

    def look_ahead(self, weights: Floats, tableau: DiceTableau | TilesTableau) -> list[float]:
        """Each seat's chance before the turn's first roll or flip, if the turn is played well."""
        chances = (ctypes.c_float * tableau.seats)()
        position = _dice_position(tableau) if isinstance(tableau, DiceTableau) else _tiles_position(tableau)
        self._library.look_ahead(weights.ctypes, pack_board(tableau.board), position, chances)
        return list(chances)


def pack_board(board: DiceBoard | TilesBoard) -> bytes:
    numbers = [value(count) for value in (board.row_value, board.stone_value) for count in range(TABLE)]
    if isinstance(board, DiceBoard):
        numbers += [KINDS.index(kind) for path in board.paths for kind in "." + path]
    else:
        faces = [board.faces.get(tile, "") for tile in CARDS]
        numbers += [FACE_CODES[face] if face in FACE_CODES else int(face) for face in faces]
    return struct.pack(f"f{len(numbers)}i", unit(board), *numbers)


def _by_seat(counts: tuple[int, ...]) -> list[int]:
    return [*counts, *[0] * (MOST_SEATS - len(counts))]


def _dice_position(tableau: DiceTableau) -> bytes:
    steps = bytes(field for own in tableau.steps for field in own).ljust(MOST_SEATS * 5, b"\0")
    return bytes([tableau.seats, tableau.to_move, 0, *_by_seat(tableau.stones)]) + steps


def _tiles_position(tableau: TilesTableau) -> bytes:
    numbers = [tableau.seats, tableau.to_move, 0, tableau.face_down]
    numbers += _by_seat(tableau.stones) + _by_seat(tableau.bonus)
    for tiles in (tableau.face_up, tableau.unseen(0, ())):
        numbers += [sum(1 << NUMBER_OF[t] for t in tiles if COLOUR_OF[t] == colour) for colour in range(5)]
    for own in (*tableau.rows, *[NO_ROWS] * (MOST_SEATS - tableau.seats)):
        for row in own:
            numbers += [len(row), row[-1] if row else 0, direction(row)]
    return struct.pack(f"{len(numbers)}h", *numbers)
