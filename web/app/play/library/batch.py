"""What in local storage belongs in the archive, and the entries that it becomes there."""

import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from app.platform.storage import DELETED, Store, as_text, parse_object
from app.play import club
from app.play.coach import positions
from app.play.game import facts, migrations, saves
from app.play.game.saves import Save
from app.play.online.lines import SHELVED
from app.play.start.launch import sequel_id
from keltis_core import KeltisError
from keltis_core.link import link_of, record_of

MAX_FIRST_ID = 48  # leaves room for a copy's number


def is_settled(save: Save, is_taken: Callable[[str], bool]) -> bool:
    """Whether a game can leave local storage: it is over, and no series waits to go on after it."""
    return save.is_over and not (save.has_sequel and not is_taken(sequel_id(save.id)))


def under_id(game_id: str, record: dict[str, Any]) -> dict[str, Any]:
    return record | {"table": record.get("table", {}) | {"id": game_id}}


def as_copy(save: Save) -> Save:
    """The game under an id that follows from its link, for when another game has its own."""
    copy_id = f"{save.id[:MAX_FIRST_ID]}-copy{zlib.crc32(save.link.encode())}"
    with suppress(KeltisError):
        save = save._replace(link=link_of(under_id(copy_id, record_of(save.link))))
    return save._replace(id=copy_id)


@dataclass
class Batch:
    leaving: dict[str, str] = field(default_factory=dict)  # the local entries to remove once it is filed
    finished: list[Save] = field(default_factory=list)
    others: dict[str, str] = field(default_factory=dict)  # entries for the archive

    @classmethod
    def of(cls, store: Store) -> Self:
        batch, games = cls(), store.local_items(saves.PREFIX)
        ids = {key.removeprefix(saves.PREFIX) for key, text in games.items() if text != DELETED}
        for key, text in games.items():
            if text == DELETED:
                batch.leaving[key] = batch.others[key] = DELETED
            elif (
                _may_be_over(text) and (save := _parse(key.removeprefix(saves.PREFIX), text)) and save.is_over
            ):
                batch.finished.append(save)
                if is_settled(save, ids.__contains__):
                    batch.leaving[key] = text
        outcomes = batch._add_deleted_games(store, games) | {save.id: save.outcome for save in batch.finished}
        for key, text in (store.local_items(facts.PREFIX) | store.local_items(positions.PREFIX)).items():
            batch.leaving[key] = batch.others[migrations.coach_key(key, outcomes)] = text
        for key, text in (store.local_items(SHELVED) | store.local_items(club.KEPT)).items():
            batch.leaving[key] = batch.others[key] = text
        return batch

    def _add_deleted_games(self, store: Store, games: Mapping[str, str]) -> dict[str, str]:
        """What earlier releases kept of them becomes facts. Returns their outcomes by id."""
        results, deals = store.local_items(migrations.RESULTS), store.local_items(migrations.DEALS)
        if not results and not deals:
            return {}
        self.leaving |= results | deals
        by_id = {name: migrations.save(name, entry) for name, entry in _parsed(games, saves.PREFIX).items()}
        for deal in migrations.seen_deals(_parsed(deals, migrations.DEALS), by_id):
            self.others.update([facts.helped(deal, round(time.time(), 3))])
        outcomes = {}
        for game_id, stored in migrations.results(_parsed(results, migrations.RESULTS), by_id):
            if result := Save.parse(game_id, stored):
                self.others.update([facts.ended(result)])
                outcomes[game_id] = result.outcome
        return outcomes

    def keys(self) -> list[str]:
        """Those under which the archive may have something already."""
        waiting = [facts.ended(save)[0] for save in self.finished]
        return [*self.others, *waiting, *(saves.PREFIX + save.id for save in self.finished)]

    def entries(self, archived: Mapping[str, str]) -> dict[str, str]:
        """A finished game gives a fact. It never takes the place of a different game."""
        entries = dict(self.others)
        for save in self.finished:
            is_leaving = saves.PREFIX + save.id in self.leaving
            if there := _parse(save.id, archived.get(saves.PREFIX + save.id, "")):
                if there.outcome == save.outcome:
                    save = save.ended_with(there)
                elif not (save.practice or save.mode.is_apart):  # those can end anew
                    save = as_copy(save)
            if facts.is_result(save):
                entries.update([facts.ended(save)])
            if is_leaving:
                entries[saves.PREFIX + save.id] = as_text(save.to_json())
        return entries


def _may_be_over(text: str) -> bool:
    """It spares parsing the running games."""
    return text.partition('"to_move":')[2].lstrip().startswith("null")


def _parse(game_id: str, text: str) -> Save | None:
    return Save.parse(game_id, migrations.save(game_id, parse_object(text)))


def _parsed(entries: Mapping[str, str], prefix: str) -> dict[str, dict[str, Any]]:
    return {key.removeprefix(prefix): parse_object(text) for key, text in entries.items()}
