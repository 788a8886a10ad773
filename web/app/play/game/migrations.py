"""All that is known of earlier releases' formats. It turns them into today's, and no other code sees them.

Tables with friends are in `online/old_tables.py`.

Nothing here writes. Each function gives the same answer when it is asked again, so a tab may be closed
half-way, and a page of an earlier release may go on writing beside this one.
"""

from collections.abc import Mapping
from typing import Any

from app.play.game.deals import daily_deal, daily_id, deal_of, is_date
from keltis_core import KeltisError
from keltis_core.link import header_of

Stored = dict[str, Any]

RESULTS, DEALS = "result:", "deal:"  # keys that only earlier releases wrote
_LOSS = "coach:loss:"
_DICE_MATCH = ["dice", "dice-branches"]


def table(stored: Stored) -> Stored:
    """A record's `table`. A `match` was the series of both dice boards; a score to beat named its bots."""
    found = {key: value for key, value in stored.items() if key != "match"}
    match stored:
        case {"match": {"scores": list(first)}} if "series" not in stored:
            found["series"] = {"boards": _DICE_MATCH, "scores": [first] if first else []}
    match stored:
        case {"beat": {"bots_version": _} as beat}:
            found["beat"] = beat | {"other_bots": True}
    return found


def start_form(stored: Mapping[str, str]) -> dict[str, str]:
    """A seat for a friend elsewhere is now a person's, which "Invite a friend" gives to a guest."""
    seats = (
        name for name, value in stored.items() if name.startswith("seat") and value in ("friend", "invited")
    )
    return {**stored, **dict.fromkeys(seats, "person")}


def save(game_id: str, stored: Stored) -> Stored:
    """A game's entry, which did not tell its deal, its day or its match."""
    if stored.get("deal") or stored.get("v") != 1:
        return stored
    try:
        record = header_of(stored.get("link", ""))
    except KeltisError:  # without a link, only a daily deal's id tells
        game, day = str(stored.get("game")), game_id[-10:]
        is_daily = is_date(day) and game_id == daily_id(game, day)
        return stored | {"deal": daily_deal(game, day), "day": day} if is_daily else stored
    info = table(record.get("table", {}))
    named_day = info.get("day") if info.get("kind") == "daily" else None
    told = {"deal": deal_of(record), "day": named_day, "series": info.get("series")}
    return stored | {key: value for key, value in told.items() if value}


def results(stored: Mapping[str, Stored], games: Mapping[str, Stored]) -> list[tuple[str, Stored]]:
    """The results of deleted games, each with its game's id. `stored` is by `ID` or `ID.CRC`, `games` by id.

    One was out of the statistics while the highest count of its `switches` was odd, and its game was gone.
    """
    found = [(name.partition(".")[0], entry) for name, entry in stored.items()]
    switches: dict[str, int] = {}
    for game_id, entry in found:
        if type(count := entry.get("switches")) is int:
            ending = _ending(game_id, entry)
            switches[ending] = max(count, switches.get(ending, 0))
    upgraded = []
    for game_id, entry in found:
        ending, game = _ending(game_id, entry), games.get(game_id, {})
        is_dropped = switches.get(ending, 0) % 2 == 1 and ending != _ending(game_id, game)
        entry = save(game_id, entry)
        deal = entry.get("deal") or game.get("deal")
        upgraded.append((game_id, entry | {"deal": deal, "dropped": is_dropped or entry.get("dropped")}))
    return upgraded


def _ending(game_id: str, entry: Stored) -> str:
    return f"{game_id} {entry.get('moves')} {entry.get('scores')}"


def seen_deals(deals: Mapping[str, object], games: Mapping[str, Stored]) -> list[str]:
    """The deals that were looked into, or deleted half-way, which is help.

    A deal was also listed when its game was shared, so one whose first attempt is still here is left out.
    """
    own = {str(game.get("deal")) for game in games.values() if not game.get("attempt")}
    return [deal for deal in deals if deal not in own and len(deal) == 8 and deal.isalnum()]


def coach_key(key: str, outcomes: Mapping[str, str]) -> str:
    """A game's accuracy was kept under its id. `outcomes` has `Save.outcome` by id."""
    game_id = key.removeprefix(_LOSS)
    return _LOSS + outcomes[game_id] if key.startswith(_LOSS) and game_id in outcomes else key
