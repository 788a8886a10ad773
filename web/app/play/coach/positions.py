"""A position's identity for the coach: its bare link, and a digest of that for storage keys."""

import zlib
from typing import Any

from keltis_core import Game
from keltis_core.link import link_of

PREFIX = "coach:"
ANALYSIS = f"{PREFIX}analysis:"


def bare_link(game: Game) -> str:
    """The deal and the moves, without names or table: all that the coach's opinion depends on."""
    return bare_link_of(game.record())


def analysis_key(record: dict[str, Any]) -> str:
    return ANALYSIS + digest(bare_link_of(record))


def bare_link_of(record: dict[str, Any]) -> str:
    without_table = {key: value for key, value in record.items() if key != "table"}
    return link_of(without_table | {"players": [""] * len(record["players"])})


def digest(link: str) -> str:
    return f"{zlib.crc32(link.encode()):08x}{len(link):x}"
