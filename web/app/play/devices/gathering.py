"""What travels to the player's other devices. Of the archive, that is the latest of each kind."""

import zlib
from collections.abc import Callable, Collection
from functools import partial

from app.platform.storage import Store, as_text
from app.play import online
from app.play.coach import puzzles
from app.play.devices import seats
from app.play.devices.parts import Items
from app.play.game import deletions, facts, saves, shelves
from app.play.game.shelves import Choice
from app.play.library import contacts
from app.play.library.summary import Summary
from app.play.online import lines, stored
from keltis_core.rules import GAMES

RUNNING, FINISHED = 20, 20  # games, with their moves
RESULTS, PUZZLES = 300, 60  # in each game
DAILY_RESULTS, HELPS = 366, 600
FRIEND_PARTS = 4  # as all friends may not fit into one
ARCHIVE = "archive"  # the one source of parts that is not in local storage

Parts = dict[str, Items]  # by name; the first word of a name says what the part holds


def local_states(store: Store) -> dict[str, object]:
    """By source: something cheap to read that differs whenever the source's parts do."""
    return {prefix: sorted(store.local_items(prefix).items()) for prefix in _LOCAL}


def archive_state(store: Store) -> object:
    return [Summary.of(store).revision, _withheld(store)]


def local_parts(store: Store, sources: Collection[str]) -> Parts:
    return {name: items for source in sources for name, items in _LOCAL[source](store).items()}


def _contacts(kind_name: str, store: Store) -> Parts:
    parts: Parts = {}
    for name, data in contacts.KINDS[kind_name].exported(store).items():
        number = zlib.crc32(name.encode()) % FRIEND_PARTS if kind_name == "friends" else 0
        parts.setdefault(f"{kind_name} {number}", {})[name] = as_text(data)
    return parts


def _seats(store: Store) -> Parts:
    return {"seats": seats.exported(store)}


def _deletions(store: Store) -> Parts:
    return {"deletions": {name: as_text({"deletion": each}) for name, each in deletions.load(store).items()}}


def _running_games(store: Store) -> Parts:
    games = store.local_items(saves.PREFIX)
    running = [save for save in saves.parse_all(games) if save.kind != online.KIND]
    latest = sorted(running, key=lambda save: -save.updated)[:RUNNING]
    return {"games running": {saves.PREFIX + save.id: games[saves.PREFIX + save.id] for save in latest}}


# The sources in local storage, by the start of their keys
_LOCAL: dict[str, Callable[[Store], Parts]] = {
    **{kind.prefix: partial(_contacts, name) for name, kind in contacts.KINDS.items()},
    stored.PREFIX: _seats,
    deletions.KEY: _deletions,
    saves.PREFIX: _running_games,
}


def _withheld(store: Store) -> list[str]:
    """The keys of games with friends whose end may yet be overtaken, and of their results."""
    open_ended = (line for line in lines.read_all(store) if line.state == "over" and not line.is_settled)
    tables = filter(None, (stored.load(store, line.id) for line in open_ended))
    return sorted(key for table in tables for key in (saves.PREFIX + table.saved, table.games[-1].fact))


async def archived_parts(store: Store) -> Parts:
    find = store.archive.find
    parts = {
        "games finished": await find([Choice().label], FINISHED),
        "facts help": await find([facts.AFRESH, shelves.HELPED], HELPS),
        "facts daily": await find([shelves.DAILY_RESULTS], DAILY_RESULTS),
    }
    for game in GAMES:
        parts[f"facts {game}"] = await find([shelves.results_in(game)], RESULTS)
        parts[f"puzzles {game}"] = await find([puzzles.of_game(game)], PUZZLES)
    left_out = set(_withheld(store))
    return {
        name: {key: text for key, text in items.items() if key not in left_out}
        for name, items in parts.items()
    }
