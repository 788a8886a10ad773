"""Export and import. An import adds to what is here, and never replaces a different game or board."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count
from typing import Any

from app.platform.storage import Store
from app.play.boards import own_boards
from app.play.game import attempts, results, saves
from app.play.game.deals import deal_of
from app.play.game.reconcile import Comparison, reconcile
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.library import coach_export, listing
from app.play.online import stored as online_tables
from keltis_core import Game, KeltisError, checks
from keltis_core.link import link_of, read_link_or_json, record_of
from keltis_core.rules import GAMES

MARK, VERSION = "keltis_export", 1
MAX_FIRST_ID = 54  # leaves room for a copy's number
# In the `table` of an exported record: the seat that the exporting browser plays, and when and where it ended
OWN_SEAT, ENDED, ZONE = "own_seat", "ended", "ended_zone"


def file_name(*parts: str) -> str:
    """A name that any file system takes, whatever the parts hold."""
    return "-".join(["keltis", *re.findall(r"\w+", " ".join(parts).lower())])[:80] + ".json"


def export_all(store: Store) -> str:
    library = listing.read_library(store)
    boards = [board for game in GAMES for board in own_boards.saved_boards(store, game).values()]
    games = {save.id: save.to_json() for save in library.entries}
    deleted = {results.key_of(save).removeprefix(results.PREFIX): save.to_json() for save in _deleted(store)}
    tables = [table.exported() for table in online_tables.load_all(store)]
    return _export_text(
        games=games,
        boards=boards,
        damaged=library.damaged,
        results=deleted,
        deals=attempts.all_seen(store),
        tables=tables,
        coach=coach_export.exported(store),
    )


def _deleted(store: Store) -> list[Save]:
    """An earlier release's entry may stand beside a newer one for the same result, which comes last."""
    return sorted(results.stored(store), key=lambda save: (save.switches, -save.updated))


def export_game(store: Store, game_id: str) -> tuple[str, str]:
    """A file's name and text: the game's record, or a damaged entry as it is."""
    save = saves.load(store, game_id)
    try:
        record = record_of(save.link if save else "")
    except KeltisError:
        damaged = {game_id: store.get(saves.PREFIX + game_id) or ""}
        return file_name("damaged", game_id), _export_text(damaged=damaged)
    if save and save.unconfirmed:  # elsewhere, its end would open the hands
        record["moves"] = record["moves"] if record["table"].pop("resigned", None) else record["moves"][:-1]
    if save:
        is_result = save.to_move is None and not save.unconfirmed
        facts = {OWN_SEAT: save.seat} | ({ENDED: save.updated, ZONE: save.zone} if is_result else {})
        if said := {key: value for key, value in facts.items() if value is not None}:
            record["table"] = record.get("table", {}) | said
    return file_name(record["game"], game_id), json.dumps(record) + "\n"


def _export_text(**parts: object) -> str:
    return json.dumps({MARK: VERSION, "games": {}, "boards": [], "damaged": {}} | parts)


@dataclass
class Import:
    """One file on its way into the store, and what became of its parts."""

    store: Store
    added: int = 0  # games that are new here, or further on than here
    known: int = 0  # games that were here already
    results: int = 0  # of deleted games, and new here
    boards: int = 0
    refusals: list[KeltisError] = field(default_factory=list)
    damaged: int = 0  # entries that were damaged when they were exported
    is_foreign: bool = False  # the file is JSON, but none of ours
    _ids: dict[str, str] = field(default_factory=dict)  # what the file's games go by here
    _copies: dict[str, list[str]] = field(default_factory=dict)  # by a game's first id: its copies' ids
    _deleted: dict[str, list[Save]] = field(default_factory=dict)  # by id

    def read(self, data: bytes) -> Iterator[float]:
        """Take in an export, a record, a board or a link. Yields the share that is done."""
        content = checks.mapping(read_link_or_json(data), "JSON")
        for key in self.store.items(saves.PREFIX):
            game_id = key.removeprefix(saves.PREFIX)
            self._copies.setdefault(_first_id(game_id), []).append(game_id)
        for save in results.stored(self.store):
            self._deleted.setdefault(save.id, []).append(save)
        if MARK in content:
            yield from self._read_export(content)
        elif content.keys() & {"rows", "stones"} and "game" in content:
            self._add_board(content)
        elif content.keys() >= {"game", "players"} or content.keys() >= {"format", "seed"}:
            self._add_record(content)
        else:
            self.is_foreign = True

    def _read_export(self, content: dict[str, Any]) -> Iterator[float]:
        if checks.integer(content[MARK], MARK, 1, 9999) > VERSION:
            raise KeltisError("format_too_new", value=content[MARK])

        def listed(key: str) -> dict[str, Any]:
            return checks.mapping(content.get(key, {}), key)

        parts: list[tuple[Callable[[Any], None], object]] = [
            *((self._add_entry, entry) for entry in listed("games").values()),
            *((self._add_board, board) for board in checks.items(content.get("boards", []), "boards")),
            *((self._add_damaged, text) for text in listed("damaged").values()),
            *((self._add_result, result) for result in listed("results").items()),
            *((self._add_deal, deal) for deal in listed("deals").items()),
            *((self._add_table, table) for table in checks.items(content.get("tables", []), "tables")),
            *((partial(coach_export.add, self.store, self._ids), entry) for entry in listed("coach").items()),
        ]
        for done, (add, part) in enumerate(parts, 1):
            try:
                add(part)
            except KeltisError as error:
                self.refusals.append(error)
            yield done / len(parts)

    def _add_record(self, record: dict[str, Any]) -> None:
        table = record.get("table")
        facts = table if isinstance(table, dict) else {}
        seat, ended, zone = (facts.pop(key, None) for key in (OWN_SEAT, ENDED, ZONE))
        game = Game.from_record(record)
        info = TableInfo.of(game.record())
        save = Save.of(game, info, seat if type(seat) is int and seat in info.people else None)
        if save.to_move is None and ended is not None and saves.is_time(ended):
            save = save._replace(updated=ended, zone=saves.sound_zone(zone))
        self._place(game.record(), save)

    def _add_entry(self, stored: object) -> None:
        """A sound summary is taken on trust, because replaying thousands of games takes minutes."""
        given = checks.mapping(stored, "games")
        record = record_of(given.get("link", ""))
        save = Save.parse("", checks.json_copy(given | {"link": ""}, "games"))
        if save and (save.game, save.moves) == (record["game"], len(record["moves"])):
            link = given["link"] if given["link"].isascii() else link_of(record)
            day = saves.day_at(TableInfo.of(record))
            self._place(record, save._replace(link=link, deal=deal_of(record), day=day, switches=0))
        else:
            self._add_record(record)

    def _place(self, record: dict[str, Any], save: Save) -> None:
        """Unite a game with the one here that it is, or else store it: as a copy if its id is taken."""
        own_id = TableInfo.of(record).id
        first_id = _first_id(own_id) or f"{_digest(record)}00"
        copies = self._copies.setdefault(first_id, [])
        found = (self._compare(game_id, record, save) for game_id in copies)
        same = sorted(filter(None, found), key=lambda match: match[1].relation != "same")
        if same:
            game_id = same[0][0].id
            self._merge(*same[0], save)
        else:
            ids = chain([own_id or first_id], (f"{first_id}-copy{number}" for number in count(2)))
            game_id = next(game_id for game_id in ids if self._is_free(game_id, save))
            link = save.link if game_id == own_id else link_of(_under(game_id, record))
            self._keep(save._replace(id=game_id, link=link))
            copies.append(game_id)
        self._ids[own_id] = game_id

    def _is_free(self, game_id: str, save: Save) -> bool:
        """A deleted game's id stays with its result, but a table knows its games by their ids."""
        deleted = [] if save.mode.is_apart else self._deleted.get(game_id, [])
        is_it = any((old.moves, old.scores) == (save.moves, save.scores) for old in deleted)
        return not saves.is_taken(self.store, game_id) and (is_it or not deleted)

    def _compare(self, game_id: str, record: dict[str, Any], save: Save) -> tuple[Save, Comparison] | None:
        """How the game stands to the one under an id, unless they are different games."""
        if not (here := saves.load(self.store, game_id)):
            return None
        if here.link == save.link:
            return here, Comparison("same", 0, record)
        try:
            ours, theirs = record_of(here.link), _under(game_id, record)
        except KeltisError:
            return None
        ended = [each for each, summary in ((ours, here), (theirs, save)) if summary.to_move is None]
        comparison = reconcile(ours, theirs, ended=() if here.mode.is_apart else ended)
        return None if comparison.relation == "forked" else (here, comparison)

    def _merge(self, here: Save, comparison: Comparison, save: Save) -> None:
        """The saved game takes new moves, a seat that it lacks, and the earlier time of its end."""
        merged = here._replace(seat=save.seat if here.seat is None else here.seat)
        if here.seat is not None and online_tables.of_record(self.store, comparison.record):
            merged = here  # its table alone moves it on
        elif comparison.relation == "ahead":
            game = Game.from_record(comparison.record)
            merged = Save.of(game, TableInfo.of(comparison.record), merged.seat)
            merged = merged._replace(updated=save.updated, zone=save.zone)
        dated = merged.ended_with(save) if merged.to_move is None else merged
        if merged != here:
            self._keep(dated)
            return
        if dated != here:
            saves.keep(self.store, dated)
        self.known += 1

    def _keep(self, save: Save) -> None:
        saves.keep(self.store, save)
        self.added += 1

    def _add_result(self, listed: tuple[str, object]) -> None:
        key, stored = checks.json_copy(listed, "results")
        save = Save.parse(key.partition(".")[0], checks.mapping(stored, "results"))
        if not save or not save.counts:
            return
        is_new = results.keep(self.store, save)
        here = saves.load(self.store, save.id)
        is_other = here and (here.moves, here.scores) != (save.moves, save.scores)
        self.results += is_new
        self.known += not is_new and save.id not in self._ids  # else it was counted with its game
        self._ids.setdefault(save.id, results.apart_id(save.id) if is_other else save.id)

    def _add_deal(self, listed: tuple[str, object]) -> None:
        deal, made = listed
        if re.fullmatch("[0-9a-f]{8}", deal):
            attempts.note(self.store, deal, checks.integer(made, "deals", 1, attempts.MAX_ATTEMPTS))

    def _add_table(self, stored: object) -> None:
        online_tables.take_in(self.store, checks.json_copy(stored, "tables"))

    def _add_board(self, data: object) -> None:
        own_boards.add_board(self.store, own_boards.checked_board(data))
        self.boards += 1

    def _add_damaged(self, stored: object) -> None:
        """Stored as it is: a person or a later version may still make sense of it."""
        text = checks.text(checks.json_copy(stored, "damaged"), "damaged")
        if text not in self.store.items(saves.PREFIX).values():
            ids = (f"{_digest(text)}{number:02}" for number in count())
            free = next(game_id for game_id in ids if not saves.is_taken(self.store, game_id))
            self.store.set(saves.PREFIX + free, text)
        self.damaged += 1


def _first_id(game_id: str) -> str:
    """Devices number a game's copies as they meet them, so one game may go by two ids."""
    return re.sub(r"-copy\d+$", "", game_id)[:MAX_FIRST_ID]


def _under(game_id: str, record: dict[str, Any]) -> dict[str, Any]:
    return record | {"table": record.get("table", {}) | {"id": game_id}}


def _digest(content: object) -> str:
    """For what has no id, so that a second import finds the first one's entry."""
    return f"{zlib.crc32(json.dumps(content, sort_keys=True).encode()):08x}"
