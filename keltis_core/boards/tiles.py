"""The tile game's "board": its score tables and what the tiles show."""

import re
from dataclasses import dataclass
from typing import Any, Self

from keltis_core import checks
from keltis_core.boards.board import MAX_TABLE, Board, parse_tables
from keltis_core.errors import KeltisError
from keltis_core.notation import CARDS


@dataclass(frozen=True)
class TilesBoard(Board):
    faces: dict[str, str]  # tile to "stone", "clover" or "+n"; plain tiles are absent

    @classmethod
    def parse(cls, data: dict[str, Any]) -> Self:
        tables = parse_tables(data, ["faces"], 1, MAX_TABLE)
        faces = checks.entries(data["faces"], "board.faces", optional=CARDS)
        for tile, face in faces.items():
            if not isinstance(face, str) or not re.fullmatch(r"stone|clover|\+[1-9][0-9]?", face):
                raise KeltisError("bad_face", card=tile, value=checks.brief(face))
        return cls(*tables, dict(faces))
