"""The saved games as a list, read from their summaries: nothing is replayed."""

from contextlib import suppress
from typing import NamedTuple, Self

from app.platform.storage import Store, parse_object
from app.play import online
from app.play.game import attempts, saves
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.start.launch import sequel_id
from keltis_core import KeltisError
from keltis_core.link import record_of

RESULTS = "result:"  # what the statistics keep of a deleted game: its save without the link


class Library(NamedTuple):
    entries: list[Save]  # the latest first
    damaged: dict[str, str]  # by id: the stored text

    @property
    def running(self) -> list[Save]:
        """A series runs until its last game is over."""
        ids = {save.id for save in self.entries}
        return [
            save
            for save in self.entries
            if save.to_move is not None or (save.has_sequel and sequel_id(save.id) not in ids)
        ]

    @property
    def finished(self) -> list[Save]:
        running = {save.id for save in self.running}
        return [save for save in self.entries if save.id not in running]

    def reread(self, store: Store, game_id: str) -> Self:
        """The library after one game has changed in the store."""
        entries = [save for save in self.entries if save.id != game_id]
        damaged = {other: text for other, text in self.damaged.items() if other != game_id}
        text = store.get(saves.PREFIX + game_id)
        return type(self)(entries, damaged).filled({} if text is None else {game_id: text})

    def filled(self, stored: dict[str, str]) -> Self:
        for game_id, text in stored.items():
            if save := Save.parse(game_id, parse_object(text)):
                self.entries.append(save)
            else:
                self.damaged[game_id] = text
        self.entries.sort(key=lambda save: save.updated, reverse=True)
        return self


def read_library(store: Store, prefix: str = saves.PREFIX, ids_from: str = "") -> Library:
    """`ids_from` limits it to the ids that begin so."""
    stored = store.items(prefix + ids_from)
    return Library([], {}).filled({key[len(prefix) :]: text for key, text in stored.items()})


def deleted_results(store: Store) -> list[Save]:
    return [save for save in read_library(store, RESULTS).entries if not saves.is_taken(store, save.id)]


def counted(store: Store) -> list[Save]:
    """The results that statistics and ratings stand on, deleted games too. The earliest is first."""
    results = (save for save in (*read_library(store).entries, *deleted_results(store)) if save.counts)
    return sorted(results, key=lambda save: (save.updated, save.id))


def to_continue(store: Store) -> Save | None:
    """The game played last, if it or its series is still running. Tables with friends are listed apart."""
    if not (save := saves.load(store, store.get(saves.LAST) or "")) or save.kind == online.KIND:
        return None
    if save.to_move is None and not save.series:  # a released summary does not tell of its match
        with suppress(KeltisError):
            save = save._replace(series=TableInfo.of(record_of(save.link)).series)
    return save if save.to_move is not None or save.has_sequel else None


def delete(store: Store, game_id: str) -> str:
    """Remove a game but not its result, nor that its deal was seen. Returns what `restore` needs."""
    text, save = store.get(saves.PREFIX + game_id) or "", saves.load(store, game_id)
    store.remove(saves.PREFIX + game_id)
    if save and save.to_move is None:
        keep_result(store, save)
    if save and save.mode.counts_attempts:
        with suppress(KeltisError):
            attempts.note(store, record_of(save.link), save.attempt, game_id)
    return text


def restore(store: Store, game_id: str, text: str) -> None:
    if not saves.is_taken(store, game_id):
        store.remove(RESULTS + game_id)
        store.set(saves.PREFIX + game_id, text)


def keep_result(store: Store, save: Save) -> None:
    store.set_object(RESULTS + save.id, save._replace(link="").to_json())


def forget_results(store: Store) -> None:
    for key in store.items(RESULTS):
        store.remove(key)
