"""The tables that the start screen lists. It reads the store alone, so it needs no connection."""

import time

from app.platform.storage import Store
from app.play.game.people import names_of
from app.play.game.table_info import TableInfo
from app.play.online import Summary, stored
from app.play.online.messages import OPEN

MAX_WAIT = 14 * 24 * 3600  # seconds after which a table that nobody fills is no longer listed


def summaries(store: Store) -> list[Summary]:
    """Those with news come first."""
    listed = []
    for entry in stored.load_all(store):
        news = entry.news or ("mine" if entry.state == "mine" else "")
        is_waiting = entry.state == "waiting" and time.time() - entry.updated < MAX_WAIT
        is_pending = bool(entry.unsent and entry.relays) and entry.state in ("theirs", "over")
        is_listed = news or is_waiting or is_pending or entry.state == "theirs"
        if is_listed and not stored.is_left_behind(store, entry) and (game := entry.agreed()).header:
            names = names_of(game.header["players"], TableInfo.of(game.header).figures)
            keys = [entry.keys[game.roster.player(seat, game.number)] for seat in range(len(names))]
            others = [name for seat, name in enumerate(names) if keys[seat] != OPEN and seat != entry.seat]
            address = f"/table/{entry.id}"
            listed.append(Summary(address, entry.state, news, game.header["game"], others, is_pending))
    return sorted(listed, key=lambda summary: (not summary.news, not summary.is_pending))
