"""The player's record against one friend."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from app.platform.storage import Store
from app.play.game import shelves, standing
from app.play.game.facts import Facts
from app.play.game.saves import Save

Verdict = Literal["won", "shared", "lost"]


async def read(store: Store, friend_ids: Collection[str]) -> dict[str, Counter[Verdict]]:
    """By game. Deleted games count too, and so do those from before a fresh start of the statistics."""
    keys = await store.fetch(*map(shelves.results_with, friend_ids))
    facts = Facts.of({key: store.get(key) or "" for key in keys})
    record: dict[str, Counter[Verdict]] = {}
    for judged in standing.judged(facts):
        if verdict := _verdict(judged.result, friend_ids):
            record.setdefault(judged.result.game, Counter())[verdict] += 1
    return record


def _verdict(result: Save, friend_ids: Collection[str]) -> Verdict | None:
    """Between the two alone: where a third player has won, whoever has more points is ahead."""
    seat = next((seat for seat, person in enumerate(result.friends) if person in friend_ids), None)
    if result.seat is None or seat is None or seat >= len(result.scores):
        return None

    def rank(seat: int) -> tuple[bool, bool, int]:
        has_won = seat in result.winners
        return has_won, seat not in result.replaced, 0 if has_won else result.scores[seat]

    own, theirs = rank(result.seat), rank(seat)
    return "won" if own > theirs else "lost" if own < theirs else "shared"
