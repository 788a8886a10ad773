"""A position's identity for the coach: its bare link, and a digest of that for storage keys."""

import zlib
from typing import Any

from app.platform.storage import SPARE
from keltis_core import Game
from keltis_core.link import link_of


def bare_link(game: Game) -> str:
    """The deal and the moves, without names or table: all that the coach's opinion depends on."""
    return _bare(game.record())


def analysis_key(record: dict[str, Any]) -> str:
    return SPARE + digest(_bare(record))


def _bare(record: dict[str, Any]) -> str:
    without_table = {key: value for key, value in record.items() if key != "table"}
    return link_of(without_table | {"players": [""] * len(record["players"])})


def digest(link: str) -> str:
    return f"{zlib.crc32(link.encode()):08x}{len(link):x}"
