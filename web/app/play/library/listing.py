"""The saved games as a list, read from their summaries: nothing is replayed."""

from contextlib import suppress
from typing import NamedTuple, Self

from app.platform.storage import Store, parse_object
from app.play import online
from app.play.coach.positions import analysis_key
from app.play.game import attempts, results, saves
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.start.launch import sequel_id
from keltis_core import KeltisError
from keltis_core.link import record_of

Removed = dict[str, str | None]  # by key: what was stored before a game was deleted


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


def read_library(store: Store) -> Library:
    stored = store.items(saves.PREFIX)
    return Library([], {}).filled({key.removeprefix(saves.PREFIX): text for key, text in stored.items()})


def counted(store: Store) -> list[Save]:
    """The results that statistics and ratings stand on, deleted games too. The earliest is first."""
    return [save for save in results.firsts(store) if not results.is_dropped(save)]


def to_continue(store: Store) -> Save | None:
    """The game played last, if it or its series is still running. Tables with friends are listed apart."""
    if not (save := saves.load(store, store.get(saves.LAST) or "")) or save.kind == online.KIND:
        return None
    if save.to_move is None and not save.series:  # a released summary does not tell of its match
        with suppress(KeltisError):
            save = save._replace(series=TableInfo.of(record_of(save.link)).series)
    return save if save.to_move is not None or save.has_sequel else None


def delete(store: Store, game_id: str) -> Removed:
    """Remove a game and its analysis, but not its result, nor that its deal was seen."""
    save, gone = saves.load(store, game_id), [saves.PREFIX + game_id]
    if save:
        with suppress(KeltisError):
            gone.append(analysis_key(record_of(save.link)))
    written = [results.key_of(save), attempts.PREFIX + save.deal] if save else []
    before = {key: store.get(key) for key in (*written, *gone)}
    firsts = results.firsts_among(*results.on_deal(store, save.deal)) if save and save.counts else []
    for key in gone:
        store.remove(key)
    if save and save.counts:  # it counted, and so it does now, even if it was once deleted and dropped
        switches = next((first.switches for first in firsts if first.id == game_id), 0)
        results.keep(store, save._replace(switches=switches + switches % 2))
    if save and save.deal and save.mode.counts_attempts:
        attempts.note(store, save.deal, save.attempt)
    return {key: text for key, text in before.items() if text != store.get(key)}


def restore(store: Store, game_id: str, removed: Removed) -> None:
    if saves.is_taken(store, game_id):
        return
    for key, text in removed.items():
        if text is None:
            store.remove(key)
        else:
            store.set(key, text)


def switch_counting(store: Store, deleted: list[Save]) -> list[Save]:
    """Take deleted games out of the statistics. Given what it returns, it puts them back."""
    switched = [save._replace(switches=save.switches + 1) for save in deleted]
    for save in switched:
        results.keep(store, save)
    return switched
