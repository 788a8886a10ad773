"""A position's identity for the coach: its bare link, and a digest of that for storage keys."""

import zlib

from keltis_core import Game
from keltis_core.link import link_of


def bare_link(game: Game) -> str:
    """The deal and the moves, without names or table: all that the coach's opinion depends on."""
    record = {key: value for key, value in game.record().items() if key != "table"}
    return link_of(record | {"players": [""] * len(game.players)})


def digest(link: str) -> str:
    return f"{zlib.crc32(link.encode()):08x}{len(link):x}"
