"""The player's daily deals over time: each day's first attempt, and the streak."""

import time
from collections.abc import Iterable
from datetime import date

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.saves import Save
from app.play.library.listing import RESULTS, read_library
from app.play.start import daily

_PREFIX = "daily-"  # of `daily.id_of`
GRACE = 4 * 3600  # seconds after midnight in which a deal that ends still counts for its day


def first_attempts(store: Store) -> dict[tuple[str, str], Save]:
    """By game and day, deleted ones too. Later attempts have other ids."""
    found = (
        save for prefix in (RESULTS, saves.PREFIX) for save in read_library(store, prefix, _PREFIX).entries
    )
    return {
        (save.game, day): save
        for save in found
        if daily.is_date(day := save.id[-10:]) and save.id == daily.id_of(save.game, day) and not save.attempt
    }


def is_in_time(save: Save) -> bool:
    """Whether it was played to its end on its own day. Making up for a day mends no streak."""
    ended = time.strftime("%Y-%m-%d", time.localtime(max(0.0, save.updated - GRACE)))
    return save.to_move is None and not save.resigned and ended <= save.id[-10:]


def streaks(attempts: Iterable[Save]) -> tuple[int, int]:
    """The present and the longest run of days with a deal of any game. Today may still be to come."""
    days = {date.fromisoformat(save.id[-10:]).toordinal() for save in attempts if is_in_time(save)}
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    today = date.fromisoformat(daily.today()).toordinal()
    present = runs.get(today) or runs.get(today - 1, 0)
    return present, max(runs.values(), default=0)


def streak(store: Store) -> int:
    return streaks(first_attempts(store).values())[0]
