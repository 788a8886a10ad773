"""The player's daily deals over time: each day's first attempt, and the streak."""

import time
from collections.abc import Iterable
from datetime import date

from app.platform.storage import Store
from app.play.game import attempts, results, saves
from app.play.game.saves import Save
from app.play.start import daily

GRACE = 4 * 3600  # seconds after midnight in which a deal that ends still counts for its day


def first_attempts(store: Store) -> dict[tuple[str, str], Save]:
    """By game and day: the result, be its game deleted, or else the running game that will give it."""
    games = saves.load_all(store, _is_daily)
    ended = results.firsts_among(games, results.stored(store, _is_daily))
    found: dict[tuple[str, str], Save] = {}
    for save in (*ended, *attempts.unfinished(games)):
        if save.day and save.may_count:
            found.setdefault((save.game, save.day), save)
    return found


def _is_daily(text: str) -> bool:
    return '"daily"' in text


def is_in_time(save: Save) -> bool:
    """Whether it was played to its end on its own day, by the clock there. A later day mends no streak."""
    moment = max(saves.MAX_ZONE, save.updated - GRACE)
    ended = time.localtime(moment) if save.zone is None else time.gmtime(moment + save.zone)
    return save.to_move is None and not save.resigned and time.strftime("%Y-%m-%d", ended) <= save.day


def streaks(firsts: Iterable[Save]) -> tuple[int, int]:
    """The present and the longest run of days with a deal of any game. Today may still be to come."""
    days = {date.fromisoformat(save.day).toordinal() for save in firsts if is_in_time(save)}
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    today = date.fromisoformat(daily.today()).toordinal()
    present = runs.get(today) or runs.get(today - 1, 0)
    return present, max(runs.values(), default=0)


def streak(store: Store) -> int:
    return streaks(first_attempts(store).values())[0]
