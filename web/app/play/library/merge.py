"""The one way in for games and facts from elsewhere. In whatever order they come, the library is the same.

It only adds: a game here takes new moves, and a different game of the same id is kept beside it.
"""

import json
import re
import zlib
from bisect import bisect_left, bisect_right, insort
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, Self

from app.platform.storage import Store, as_text, parse_object
from app.play.coach import positions
from app.play.coach.puzzles import PuzzleState
from app.play.game import facts, saves
from app.play.game.reconcile import Comparison, Record, reconcile
from app.play.game.saves import Save
from app.play.game.table_info import NOTES, TableInfo
from app.play.library import batch, filing
from app.play.online import stored as online_tables
from app.play.start.launch import sequel_id
from keltis_core import Game, KeltisError
from keltis_core.link import link_of, record_of


class Namesake(NamedTuple):
    """One of the games that began under one id. In their order, a game stands beside its continuations."""

    history: str
    id: str

    @classmethod
    def of(cls, game_id: str, record: Record) -> Self:
        table = {key: value for key, value in record.get("table", {}).items() if key not in ("id", *NOTES)}
        header = json.dumps(record | {"moves": None, "table": table}, sort_keys=True)
        return cls(",".join([header, *record["moves"], ""]), game_id)


class Namesakes:
    """Finds the few of them that a game may be, without comparing it with each."""

    def __init__(self) -> None:
        self._by_state: dict[bool, list[Namesake]] = {False: [], True: []}  # running, and over
        self.numbers = count(2)  # for the next copy

    def add(self, namesake: Namesake, is_over: bool) -> None:
        insort(self._by_state[is_over], namesake)

    def remove(self, namesake: Namesake, is_over: bool) -> None:
        listed = self._by_state[is_over]
        del listed[bisect_left(listed, namesake)]

    def near(self, history: str) -> Iterator[Namesake]:
        for listed in self._by_state.values():
            first = bisect_left(listed, history, key=lambda each: each.history)
            last = bisect_right(listed, history, key=lambda each: each.history)
            yield from listed[max(first - 1, 0) : last + 1]


class Merge:
    """It works on a copy of the library. `commit` stores what has changed."""

    def __init__(self, store: Store, entries: dict[str, str]) -> None:
        self._store, self._before, self._entries = store, dict(entries), entries
        self._unread: dict[str, list[str]] = {}  # by first id: the ids of games that are not in `_namesakes`
        self._namesakes: dict[str, Namesakes] = {}
        self._texts = set(entries.values())
        for key in entries:
            if key.startswith(saves.PREFIX):
                game_id = key.removeprefix(saves.PREFIX)
                self._unread.setdefault(_first_id(game_id), []).append(game_id)

    @classmethod
    async def begin(cls, store: Store) -> Self:
        return cls(store, await everything(store))

    @classmethod
    async def about(cls, store: Store, keys: Collection[str]) -> Self:
        """For a few games and entries of the coach. It reads only what bears on them."""
        ids = [key.removeprefix(saves.PREFIX) for key in keys if key.startswith(saves.PREFIX)]
        related = [
            saves.PREFIX + name for game_id in ids for name in (_first_id(game_id), sequel_id(game_id))
        ]
        return cls(store, await store.read_all(*keys, *related))

    async def commit(self) -> list[str]:
        """Running games go to local storage, unless they have gone on here in the meantime.

        Returns the keys of all that was new.
        """
        changed = {key: text for key, text in self._entries.items() if text != self._before.get(key)}
        new_keys = list(changed)
        for key, text in list(changed.items()):
            local = self._store.local(key)
            if local is not None or self._is_unsettled(key):
                del changed[key]
                if local in (None, self._before.get(key)):
                    self._store.set(key, text)
        await filing.file_all(self._store, changed)
        return new_keys

    def _is_unsettled(self, key: str) -> bool:
        save = self._load(key.removeprefix(saves.PREFIX)) if key.startswith(saves.PREFIX) else None
        return save is not None and not batch.is_settled(save, self._is_taken)

    # What comes in. Each returns whether it was new.

    def add_fact(self, entry: facts.Entry) -> bool:
        key, text = entry
        is_new, self._entries[key] = key not in self._entries, text
        return is_new

    def add_game(self, record: Record, save: Save) -> bool:
        own_id = TableInfo.of(record).id
        if (here := self._load(own_id)) and here.link == save.link:
            return self._unite(here, Comparison("same", 0, record), save)
        first_id = _first_id(own_id) or f"{_digest(record)}00"
        namesakes = self._namesakes_of(first_id)
        for namesake, here, comparison in self._matches(namesakes, record, save):
            is_new = self._unite(here, comparison, save)
            if is_new and (united := self._load(here.id)):
                namesakes.remove(namesake, here.is_over)
                namesakes.add(Namesake.of(here.id, record_of(united.link)), united.is_over)
            return is_new
        game_id = own_id or first_id
        while self._is_taken(game_id):
            game_id = f"{first_id}-copy{next(namesakes.numbers)}"
        link = save.link if game_id == own_id else link_of(batch.under_id(game_id, record))
        self._keep(save._replace(id=game_id, link=link))
        namesakes.add(Namesake.of(game_id, record), save.is_over)
        return True

    def add_damaged(self, text: str) -> None:
        """Stored as it is: a person or a later version may still make sense of it."""
        if text and text not in self._texts:
            self._texts.add(text)
            ids = (f"{_digest(text)}{number:02}" for number in count())
            self._entries[saves.PREFIX + next(name for name in ids if not self._is_taken(name))] = text

    def add_coach_entry(self, key: str, entry: dict[str, Any]) -> None:
        """What is here stays, except a puzzle that has got further on the other device."""
        here = parse_object(self._entries.get(key, ""))
        ours, theirs = PuzzleState.parse(here), PuzzleState.parse(entry)
        if not here or (ours and theirs and theirs.progress > ours.progress):
            self._entries[key] = as_text(entry)

    def replace_running(self, save: Save, beside: Collection[str]) -> bool:
        """A device's later save of its own running game holds, although moves were undone there.

        Returns False if this is no such case. `beside` are the keys of the games that come with it.
        Once a game has two versions, an id no longer tells on another device which of them is meant.
        """
        copies = f"{saves.PREFIX}{_first_id(save.id)}-copy"
        if any(key.startswith(copies) for key in (*self._entries, *beside)):
            return False
        here = self._load(save.id)
        if not here or here.is_over or save.is_over or (here.device, here.deal) != (save.device, save.deal):
            return False
        if save.updated > here.updated:
            self._keep(save)
        return True

    # Games

    def _load(self, game_id: str) -> Save | None:
        text = self._entries.get(saves.PREFIX + game_id)
        return Save.parse(game_id, parse_object(text)) if text else None

    def _is_taken(self, game_id: str) -> bool:
        return saves.PREFIX + game_id in self._entries

    def _keep(self, save: Save) -> None:
        self._entries[saves.PREFIX + save.id] = as_text(save.to_json())
        if facts.is_result(save):
            self.add_fact(facts.ended(save))

    def _namesakes_of(self, first_id: str) -> Namesakes:
        namesakes = self._namesakes.setdefault(first_id, Namesakes())
        for save in filter(None, map(self._load, self._unread.pop(first_id, []))):
            with suppress(KeltisError):
                namesakes.add(Namesake.of(save.id, record_of(save.link)), save.is_over)
        return namesakes

    def _matches(
        self, namesakes: Namesakes, record: Record, save: Save
    ) -> list[tuple[Namesake, Save, Comparison]]:
        """The games here that are this one at the same or another point. An equal one comes first."""
        found, history = [], Namesake.of("", record).history
        for namesake in namesakes.near(history):
            is_related = history.startswith(namesake.history) or namesake.history.startswith(history)
            if is_related and (here := self._load(namesake.id)):
                comparison = _compare(here, batch.under_id(here.id, record), save)
                if comparison.relation != "forked":
                    found.append((namesake, here, comparison))
        return sorted(found, key=lambda match: match[2].relation != "same")

    def _unite(self, here: Save, comparison: Comparison, save: Save) -> bool:
        """The game here takes new moves, a seat that it lacks, and the earlier time of its end."""
        united = here._replace(seat=save.seat if here.seat is None else here.seat)
        if here.seat is not None and online_tables.of_record(self._store, comparison.record):
            united = here  # its table alone moves it on
        elif comparison.relation == "ahead":
            game = Game.from_record(comparison.record)
            united = Save.of(game, TableInfo.of(comparison.record), united.seat, save.device)
            united = united._replace(updated=save.updated, zone=save.zone, by_deletion=save.by_deletion)
        dated = united.ended_with(save) if united.is_over else united
        if dated != here:
            self._keep(dated)
        return united != here


def _compare(here: Save, theirs: Record, save: Save) -> Comparison:
    """A finished game takes in its unfinished copy, also one with a hint: a fact tells of that help."""
    ours = record_of(here.link)
    if here.mode.is_apart:
        return reconcile(ours, theirs)
    if here.is_over and not save.is_over:
        theirs = _without_hints(theirs)
    if save.is_over and not here.is_over:
        ours = _without_hints(ours)
    ended = [record for record, summary in ((ours, here), (theirs, save)) if summary.is_over]
    return reconcile(ours, theirs, ended=ended)


def _without_hints(record: Record) -> Record:
    return record | {
        "table": {key: value for key, value in record.get("table", {}).items() if key != "hinted"}
    }


async def everything(store: Store) -> dict[str, str]:
    """All games, facts and entries of the coach, in local storage and in the archive."""
    await filing.file_all(store)
    entries = await store.read_all(saves.PREFIX) | await store.read_all(positions.PREFIX)
    return entries | await filing.all_facts(store)


def _first_id(game_id: str) -> str:
    """Devices number a game's copies as they meet them, so one game may go by two ids."""
    return re.sub(r"-copy\d+$", "", game_id)[: batch.MAX_FIRST_ID]


def _digest(content: object) -> str:
    """For what has no id, so that a second import finds the first one's entry."""
    return f"{zlib.crc32(json.dumps(content, sort_keys=True).encode()):08x}"
