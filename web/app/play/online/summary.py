"""The tables that the start screen lists. It reads the store alone, so it needs no connection."""

import time
from contextlib import suppress

from app.platform.storage import Store
from app.play.game.people import names_of
from app.play.game.table_info import TableInfo
from app.play.online import Summary
from app.play.online import stored as storage
from keltis_core import KeltisError
from keltis_core.link import record_of

ORDER = ("mine", "waiting", "theirs")
WAITS_FOR = 14 * 24 * 3600  # seconds after which a table that nobody fills is no longer listed


def summaries(store: Store) -> list[Summary]:
    """Those where it is this player's turn come first."""
    listed = []
    for kept in storage.load_all(store):
        is_stale = kept.state == "waiting" and time.time() - kept.updated > WAITS_FOR
        if kept.state in ORDER and not is_stale and not storage.is_abandoned(store, kept):
            with suppress(KeltisError):
                record = record_of(kept.game)
                names = names_of(record["players"], TableInfo.of(record).figures)
                keys = kept.keys[kept.number % len(names) :] + kept.keys[: kept.number % len(names)]
                others = [
                    name
                    for seat, (name, key) in enumerate(zip(names, keys, strict=False))
                    if key != "" and seat != kept.seat
                ]
                listed.append(
                    Summary(
                        f"/table/{kept.id}", kept.saved, kept.state, record["game"], others, bool(kept.unsent)
                    )
                )
    return sorted(listed, key=lambda summary: ORDER.index(summary.state))
