"""Taking in a part that another of the player's devices has written."""

from contextlib import suppress

from app.platform.storage import DELETED, Store, parse_object
from app.play.coach import puzzles
from app.play.devices import seats
from app.play.devices.parts import Items
from app.play.game import deletions, facts, saves
from app.play.game.deletions import Deletion
from app.play.library import contacts
from app.play.library.merge import Merge
from keltis_core import KeltisError
from keltis_core.link import record_of


def order_of(name: str) -> int:
    """Friends come before their tables, and deletions before the games that they keep out."""
    kind = name.partition(" ")[0]
    return 0 if kind in contacts.KINDS else 1 if kind == "deletions" else 2


async def take_in(store: Store, name: str, items: Items) -> list[str]:
    """Returns the keys that may have changed. A part of an unknown kind is skipped."""
    match kind := name.partition(" ")[0]:
        case "seats":
            return list(filter(None, [await seats.add(store, text) for text in items.values()]))
        case "deletions":
            return await _delete(store, items) + seats.remove_left(store)
        case "games":
            return await _add_games(store, items)
        case "facts":
            merge = Merge(store, {})
            for entry in _under(items, facts.PREFIX).items():
                merge.add_fact(entry)
            return (await merge.commit())[:1]
        case "puzzles":
            states = _under(items, puzzles.PREFIX)
            merge = await Merge.about(store, states)
            for key, text in states.items():
                merge.add_coach_entry(key, parse_object(text))
            return await merge.commit()
    contacts.add(store, kind, {key: parse_object(text) for key, text in items.items()})
    return [kind]


def _under(items: Items, prefix: str) -> Items:
    return {key: text for key, text in items.items() if key.startswith(prefix)}


async def _delete(store: Store, items: Items) -> list[str]:
    deleted = []
    for game_id, text in items.items():
        deletion, key = Deletion.parse(parse_object(text).get("deletion")), saves.PREFIX + game_id
        if deletion and deletions.add(store, game_id, deletion):
            await store.fetch(key)
            if (save := saves.load(store, game_id)) and deletion.covers(save):
                if facts.is_result(save):
                    store.file(*facts.ended(save))
                store.file(key, DELETED)
                deleted.append(key)
    return deleted


async def _add_games(store: Store, items: Items) -> list[str]:
    games = _under(items, saves.PREFIX)
    merge = await Merge.about(store, games)
    for save in saves.parse_all(games):
        if not deletions.covers(store, save) and not merge.replace_running(save, games):
            with suppress(KeltisError):
                merge.add_game(record_of(save.link), save)
    changed = await merge.commit()
    _continue_the_latest(store, changed)
    return changed


def _continue_the_latest(store: Store, keys: list[str]) -> None:
    """The start screen leads to the one that was played last, on whichever device."""
    ids = [store.get(saves.LAST) or "", *(key.removeprefix(saves.PREFIX) for key in keys)]
    running = [save for game_id in ids if (save := saves.load(store, game_id)) and not save.is_over]
    if running:
        store.set(saves.LAST, max(running, key=lambda save: save.updated).id)
