"""The attempts at a deal that others play too. A game begun on a deal that is known here is marked."""

from typing import NamedTuple, Self

from app.platform.storage import Store, parse_object
from app.play.game import results
from app.play.game.saves import Save

PREFIX = "deal:"  # the attempts that no save tells of: a look at somebody's game, or a deleted one
MAX_ATTEMPTS = 9_000


class Attempts(NamedTuple):
    """What this browser knows of one deal."""

    made: int  # a look at the deal is one
    first: Save | None  # the one that counts, or that will if it ends first
    running: list[Save]  # the one to go on with is first
    repeats: set[str]  # see `results.repeats`

    @classmethod
    def at(cls, store: Store, deal: str) -> Self:
        games, deleted = results.on_deal(store, deal)
        firsts = results.firsts_among(games, deleted)
        repeats = results.repeats(games, firsts)
        running = unfinished([save for save in games if save.mode.counts_attempts])
        ended = (save for save in firsts if save.mode.counts_attempts)
        hopeful = (save for save in running if save.may_count and save.id not in repeats)
        made = (save.attempt or 1 + (save.id in repeats) for save in (*games, *deleted))
        return cls(max([seen(store, deal), *made]), next(ended, next(hopeful, None)), running, repeats)

    @property
    def open_first(self) -> Save | None:
        """The running game that a look at the deal would spoil."""
        return self.first if self.first and self.first.to_move is not None else None


def unfinished(games: list[Save]) -> list[Save]:
    """Those that may count come first, and of them the one that has got furthest."""
    running = (save for save in games if save.to_move is not None)
    return sorted(running, key=lambda save: (not save.may_count, -save.moves, save.scores, save.id))


def seen(store: Store, deal: str) -> int:
    return _count(store.get(PREFIX + deal) or "")


def all_seen(store: Store) -> dict[str, int]:
    counts = {key.removeprefix(PREFIX): _count(text) for key, text in store.items(PREFIX).items()}
    return {deal: count for deal, count in counts.items() if count}


def note(store: Store, deal: str, attempt: int = 0) -> None:
    """The deal has been played or looked into, in this attempt."""
    if (count := min(max(attempt, 1), MAX_ATTEMPTS)) > seen(store, deal):
        store.set_object(PREFIX + deal, {"attempts": count})


def _count(text: str) -> int:
    count = parse_object(text).get("attempts")
    return min(count, MAX_ATTEMPTS) if type(count) is int and count > 0 else 0
