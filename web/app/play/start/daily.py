"""The daily deal: one for each game and date, the same everywhere."""

import time
from datetime import date

from app.play.game.opponents import OPPONENTS
from app.play.game.table_info import TableInfo, with_info
from app.play.start.launch import new_record
from keltis_core import Game
from keltis_core.boards import SUPERSEDED
from keltis_core.chance import SEED_BITS, Generator

LEVEL = "hard"
BOX_BOARDS_FROM = "2027-01-01"  # earlier dates keep their deal
_FIRST_TIME_ZONE = 14 * 3600  # seconds ahead of UTC


def today() -> str:
    """The player's own date."""
    return time.strftime("%Y-%m-%d", time.localtime(time.time()))


def latest_day() -> str:
    """The last date that has begun anywhere: a friend further east may send its deal."""
    return time.strftime("%Y-%m-%d", time.gmtime(time.time() + _FIRST_TIME_ZONE))


def is_date(day: str) -> bool:
    try:
        return date.fromisoformat(day).isoformat() == day
    except ValueError:
        return False


def id_of(game: str, day: str) -> str:
    """The id of the first attempt."""
    return f"daily-{game}-{day}"


def daily_game(game: str, day: str) -> Game:
    seed = Generator(0, f"daily {game} {day}").randrange(1 << SEED_BITS)
    info = TableInfo((None, LEVEL), id_of(game, day), "daily", day=day).stamped()
    board = SUPERSEDED.get(game) if day >= BOX_BOARDS_FROM else None
    return with_info(new_record(game, ["", OPPONENTS[LEVEL].name], seed=seed, board=board), info)
