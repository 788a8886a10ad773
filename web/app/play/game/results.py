"""One deal, one result: of all games on a deal against the same opponents, the one that ended first counts.

Nothing stores which one that is. It follows from the saves and from the results of deleted games, and
those merge in any order: of two times the earlier holds, and of two counts of `switches` the higher.
"""

import json
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.saves import Save

PREFIX = "result:"  # what is kept of a deleted game: its save without the link


def firsts(store: Store) -> list[Save]:
    """Each deal's first result, in an order that no id decides, as ids differ between devices."""
    return firsts_among(saves.load_all(store), stored(store))


def on_deal(store: Store, deal: str) -> tuple[list[Save], list[Save]]:
    """The games on one deal, and the results of deleted ones."""

    def may_be_it(text: str) -> bool:
        return deal in text or '"deal":' not in text

    games = [save for save in saves.load_all(store, may_be_it) if save.deal == deal]
    ids = {save.id for save in games}
    return games, [
        save for save in stored(store, may_be_it) if (save.deal == deal if save.deal else save.id in ids)
    ]


def firsts_among(games: list[Save], deleted: list[Save]) -> list[Save]:
    deals = {save.id: save.deal for save in (*deleted, *games) if save.deal}
    known = (save if save.deal else save._replace(deal=deals.get(save.id, "")) for save in deleted)
    united: dict[tuple[Any, ...], Save] = {}
    for save in (*games, *known):
        if save.counts:
            key = outcome(save)
            united[key] = _unite(united[key], save) if key in united else save
    found: dict[tuple[Any, ...], Save] = {}
    for _key, save in sorted(united.items(), key=lambda item: (item[1].updated, item[0])):
        found.setdefault(contest(save), save)
    taken = {save.id for save in games}
    return [
        save._replace(id=apart_id(save.id)) if not save.link and save.id in taken else save
        for save in found.values()
    ]


def repeats(games: Iterable[Save], results: Iterable[Save]) -> set[str]:
    """The ids of the games that began as first attempts, on a deal that has another of these results."""
    first = {contest(save): save.id for save in results}
    return {save.id for save in games if save.may_count and first.get(contest(save), save.id) != save.id}


def contest(save: Save) -> tuple[Any, ...]:
    """What has one result."""
    return save.deal or save.id, *(rung or "" for rung in save.bots)


def outcome(save: Save) -> tuple[Any, ...]:
    """What is equal in all accounts of one finished game."""
    return contest(save), save.moves, tuple(save.scores), tuple(save.winners), save.resigned, save.hinted


def apart_id(game_id: str) -> str:
    """What a deleted game's result goes by while another game has its id."""
    return f"{game_id}-deleted"


def is_dropped(save: Save) -> bool:
    """Whether the player took it out of the statistics. It is still its deal's result, and its day's."""
    return not save.link and save.switches % 2 == 1


def stored(store: Store, is_wanted: Callable[[str], bool] = bool) -> list[Save]:
    return [save._replace(link="") for save in saves.load_all(store, is_wanted, PREFIX)]


def key_of(save: Save) -> str:
    return f"{PREFIX}{save.id}.{zlib.crc32(json.dumps(outcome(save)).encode()):08x}"


def keep(store: Store, save: Save) -> bool:
    """Store a result without its game. Returns whether it is new."""
    save, key = save._replace(link=""), key_of(save)
    old = Save.parse(save.id, store.get_object(key))
    store.set_object(key, (_unite(save, old) if old else save).to_json())
    return not old


def _unite(one: Save, other: Save) -> Save:
    """It goes by the game that can still be opened."""
    main, rest = sorted((one, other), key=lambda save: (not save.link, save.updated, save.id))
    return main.ended_with(rest)._replace(switches=max(one.switches, other.switches))
