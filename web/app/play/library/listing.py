"""The saved games as a list, read from their summaries: nothing is replayed."""

from contextlib import suppress
from typing import NamedTuple, Self

from app.platform.storage import DELETED, Store, as_text
from app.play import online
from app.play.coach.positions import analysis_key
from app.play.game import deletions, facts, saves, shelves
from app.play.game.active import ActiveGame
from app.play.game.facts import Facts
from app.play.game.saves import Save
from app.play.game.shelves import Choice
from app.play.game.standing import Standing, leading, standing, standing_in
from app.play.start.launch import sequel_id
from keltis_core import KeltisError
from keltis_core.link import record_of


class Listing(NamedTuple):
    """The latest games first. Of those in the archive it holds only the first few."""

    running: list[Save] = []  # noqa: RUF012  # a series runs until its last game is over
    finished: list[Save] = []  # noqa: RUF012
    damaged: list[str] = []  # noqa: RUF012  # ids
    unread_finished: int = 0
    unread_damaged: int = 0

    @classmethod
    async def read(cls, store: Store, choice: Choice, limit: int) -> Self:
        finished_keys = await store.fetch(choice.label, limit=limit)
        damaged_keys = await store.fetch(shelves.DAMAGED, limit=limit)
        unread_finished = await _unread(store, choice.label, len(finished_keys), limit)
        unread_damaged = await _unread(store, shelves.DAMAGED, len(damaged_keys), limit)
        archived = {key: store.get(key) or DELETED for key in (*finished_keys, *damaged_keys)}
        entries = {key: text for key, text in (archived | store.local_items(saves.PREFIX)).items() if text}
        games = sorted(saves.parse_all(entries), key=lambda save: save.updated, reverse=True)
        ids = {save.id for save in games}
        damaged = [name for key in entries if (name := key.removeprefix(saves.PREFIX)) not in ids]
        chosen = [save for save in games if choice == Choice() or choice in shelves.choices_of(save)]
        running = {save.id: save for save in chosen if _is_running(store, save)}
        finished = [save for save in chosen if save.id not in running]
        return cls(list(running.values()), finished, damaged, unread_finished, unread_damaged)


async def _unread(store: Store, label: str, read: int, limit: int) -> int:
    return max(0, await store.count(label, label) - read) if read == limit else 0


def _is_running(store: Store, save: Save) -> bool:
    if not save.is_over:
        return True
    is_local = store.local(saves.PREFIX + save.id) is not None
    return save.has_sequel and is_local and not saves.is_taken(store, sequel_id(save.id))


async def standings(store: Store, games: list[Save]) -> dict[str, Standing]:
    """By id."""
    if not games:
        return {}
    await store.fetch(facts.AFRESH, *{facts.prefix_of(save.deal) for save in games})
    known, device = Facts.of(store.items(facts.PREFIX)), saves.device_so_far(store)
    return {save.id: standing(save, known, device) for save in games}


def to_continue(store: Store) -> Save | None:
    """The game played last, if it or its series is still running. Tables with friends are listed apart."""
    save = saves.load(store, store.get(saves.LAST) or "")
    return save if save and save.kind != online.KIND and _is_running(store, save) else None


def deleting_resigns(store: Store, game_id: str) -> bool:
    """Whether the player has moved in it, and it is the game that is rated on its deal."""
    save, active = saves.load(store, game_id), ActiveGame.saved(store, game_id)
    if not save or not active or save != leading(saves.on_deal(store, save.deal)):
        return False
    is_under_way = any(played.seat == save.own_seat for played in active.game.history)
    return is_under_way and standing_in(store, save).counts


def delete(store: Store, game_id: str) -> str:
    """Remove a game and its analysis, but not its result. Returns the entry that `restore` takes."""
    key = saves.PREFIX + game_id
    save, text = saves.load(store, game_id), store.get(key) or DELETED
    if save:
        deletions.note(store, save)
    if deleting_resigns(store, game_id) and (active := ActiveGame.saved(store, game_id)):
        active.note("resigned", active.info.people[0])
        save = active.as_save()
        save = save._replace(updated=Facts.on(store, save.deal).now(), by_deletion=True)
        text = as_text(save.to_json())
    if save and facts.is_result(save):
        store.file(*facts.ended(save))
    store.file(key, DELETED)
    if save and save.is_over:
        with suppress(KeltisError):
            store.file(analysis_key(record_of(save.link)), DELETED)
    return text


def restore(store: Store, game_id: str, text: str) -> None:
    """A game that was resigned by its deletion comes back resigned."""
    if not saves.is_taken(store, game_id):
        store.file(saves.PREFIX + game_id, text)
        if save := saves.load(store, game_id):
            deletions.note(store, save, is_undone=True)
