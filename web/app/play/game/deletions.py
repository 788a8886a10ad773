"""The games and seats that were given up lately. A paired device deletes them too, and they stay away."""

from hashlib import sha256
from typing import NamedTuple, Self

from app.platform.storage import Store
from app.play.game.saves import Save, is_time, moment_after

KEY = "deletions"  # it is there once a device is paired, or has deleted a game with a friend
MAX_DELETIONS = 200


class Deletion(NamedTuple):
    at: float  # of two about one game, the later one holds
    is_undone: bool
    moves: int  # of the save that was deleted,
    updated: float  # and its time

    @classmethod
    def parse(cls, data: object) -> Self | None:
        match data:
            case [at, bool(is_undone), int(moves), updated] if is_time(at) and is_time(updated):
                return cls(at, is_undone, moves, updated)
        return None

    def covers(self, save: Save) -> bool:
        """A game that has gone on elsewhere stays. Each device has its own time for an end with friends."""
        is_as_old = save.updated <= self.updated or (save.is_over and bool(save.friends))
        return not self.is_undone and save.moves <= self.moves and is_as_old


def load(store: Store) -> dict[str, Deletion]:
    """By the game's id."""
    parsed = {game_id: Deletion.parse(data) for game_id, data in store.get_object(KEY).items()}
    return {game_id: deletion for game_id, deletion in parsed.items() if deletion}


def covers(store: Store, save: Save) -> bool:
    deletion = load(store).get(save.id)
    return bool(deletion and deletion.covers(save))


def add(store: Store, game_id: str, deletion: Deletion) -> bool:
    """Returns whether it was new."""
    known = load(store)
    if store.get(KEY) is None or (game_id in known and known[game_id] >= deletion):
        return False
    oldest_first = sorted((known | {game_id: deletion}).items(), key=lambda item: item[1])
    store.set_object(KEY, dict(oldest_first[-MAX_DELETIONS:]))
    return True


def note(store: Store, save: Save, is_undone: bool = False) -> None:
    if save.friends and store.get(KEY) is None:  # its seat would bring it back from a device paired later
        store.set_object(KEY, {})
    earlier = load(store).get(save.id)
    add(
        store,
        save.id,
        Deletion(moment_after(earlier.at if earlier else 0), is_undone, save.moves, save.updated),
    )


def note_seat(store: Store, key: str, joined: float) -> None:
    """The player has left the table at which they had this key."""
    at = moment_after(joined)
    add(store, _seat_id(key), Deletion(at, False, 0, at))


def covers_seat(known: dict[str, Deletion], key: str, joined: float) -> bool:
    deletion = known.get(_seat_id(key))
    return bool(deletion and joined <= deletion.updated)


def _seat_id(key: str) -> str:
    return f"seat {sha256(key.encode()).hexdigest()[:16]}"
