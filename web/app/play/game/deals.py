"""A deal is all that chance will bring in a game. Whoever has seen it once knows what is to come."""

import json
import zlib
from datetime import date
from typing import Any

from keltis_core.chance import SEED_BITS, Generator


def deal_of(record: dict[str, Any]) -> str:
    """A short name for a record's deal. Stored keys depend on it."""
    deal = [record["game"], str(record["seed"]), record.get("setup") or None]
    if record["seed"] == 0 and "room" in (table := record.get("table", {})):  # friends deal it bit by bit
        deal = [record["game"], str(table.get("id"))]
    return f"{zlib.crc32(json.dumps(deal, sort_keys=True).encode()):08x}"


def daily_seed(game: str, day: str) -> int:
    return Generator(0, f"daily {game} {day}").randrange(1 << SEED_BITS)


def daily_deal(game: str, day: str) -> str:
    return deal_of({"game": game, "seed": daily_seed(game, day)})


def daily_id(game: str, day: str) -> str:
    """The id under which every device begins its first attempt."""
    return f"daily-{game}-{day}"


def is_date(day: str) -> bool:
    try:
        return date.fromisoformat(day).isoformat() == day
    except ValueError:
        return False
