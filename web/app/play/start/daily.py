"""The daily deal: one for each game and date, the same everywhere."""

import time
from datetime import date, timedelta
from typing import Any

from app.play.game.deals import daily_deal, daily_id, daily_seed, deal_of
from app.play.game.deals import is_date as is_date
from app.play.game.opponents import OPPONENTS
from app.play.game.table_info import TableInfo, with_info
from app.play.start.launch import new_record
from keltis_core import Game
from keltis_core.boards import SUPERSEDED

LEVEL = "hard"
BOX_BOARDS_FROM = "2027-01-01"  # earlier dates keep their deal
RECENT_DAYS = 31
_FIRST_TIME_ZONE = 14 * 3600  # seconds ahead of UTC


def today() -> str:
    """The player's own date."""
    return time.strftime("%Y-%m-%d", time.localtime(time.time()))


def latest_day() -> str:
    """The last date that has begun anywhere: a friend further east may send its deal."""
    return time.strftime("%Y-%m-%d", time.gmtime(time.time() + _FIRST_TIME_ZONE))


def day_to_play(asked: str) -> str:
    return asked if asked and asked <= latest_day() else today()


def day_of(record: dict[str, Any]) -> str:
    """The day whose deal a record has, or "". A link may not say so, and is then known by its seed."""
    last = date.fromisoformat(latest_day())
    days = TableInfo.of(record).day, *((last - timedelta(n)).isoformat() for n in range(RECENT_DAYS))
    deal = deal_of(record)
    return next((day for day in days if is_date(day) and daily_deal(record["game"], day) == deal), "")


def daily_game(game: str, day: str) -> Game:
    seed = daily_seed(game, day)
    info = TableInfo((None, LEVEL), daily_id(game, day), "daily", day=day).stamped()
    board = SUPERSEDED.get(game) if day >= BOX_BOARDS_FROM else None
    return with_info(new_record(game, ["", OPPONENTS[LEVEL].name], seed=seed, board=board), info)
