"""Export and import. An import adds to what is here, and never replaces a different game or board."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from app.platform.storage import Store
from app.play.boards import own_boards
from app.play.game import saves
from app.play.game.reconcile import Comparison, reconcile
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.library import coach_export, listing
from app.play.online import stored as online_tables
from keltis_core import Game, KeltisError, checks
from keltis_core.link import link_of, read_link_or_json, record_of
from keltis_core.rules import GAMES

MARK, VERSION = "keltis_export", 1
OWN_SEAT = "own_seat"  # in the `table` of an exported record: the seat that the exporting browser plays


def file_name(*parts: str) -> str:
    """A name that any file system takes, whatever the parts hold."""
    return "-".join(["keltis", *re.findall(r"\w+", " ".join(parts).lower())])[:80] + ".json"


def export_all(store: Store) -> str:
    library = listing.read_library(store)
    boards = [board for game in GAMES for board in own_boards.saved_boards(store, game).values()]
    games = {save.id: save.to_json() for save in library.entries}
    results = {save.id: save.to_json() for save in listing.deleted_results(store)}
    tables = [table.exported() for table in online_tables.load_all(store)]
    return _export_text(
        games=games,
        boards=boards,
        damaged=library.damaged,
        results=results,
        tables=tables,
        coach=coach_export.exported(store),
    )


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
    if save and save.seat is not None:
        record["table"] = record.get("table", {}) | {OWN_SEAT: save.seat}
    return file_name(record["game"], game_id), json.dumps(record) + "\n"


def _export_text(**parts: object) -> str:
    return json.dumps({MARK: VERSION, "games": {}, "boards": [], "damaged": {}} | parts)


@dataclass
class Import:
    """One file on its way into the store, and what became of its parts."""

    store: Store
    added: int = 0  # games that are new here, or further on than here
    known: int = 0  # games that were here already
    boards: int = 0
    refusals: list[KeltisError] = field(default_factory=list)
    damaged: int = 0  # entries that were damaged when they were exported
    is_foreign: bool = False  # the file is JSON, but none of ours

    def read(self, data: bytes) -> Iterator[float]:
        """Take in an export, a record, a board or a link. Yields the share that is done."""
        content = checks.mapping(read_link_or_json(data), "JSON")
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
            *((self._add_table, table) for table in checks.items(content.get("tables", []), "tables")),
            *((partial(coach_export.add, self.store), entry) for entry in listed("coach").items()),
        ]
        for done, (add, part) in enumerate(parts, 1):
            try:
                add(part)
            except KeltisError as error:
                self.refusals.append(error)
            yield done / len(parts)

    def _add_record(self, record: dict[str, Any]) -> None:
        table = record.get("table")
        seat = table.pop(OWN_SEAT, None) if isinstance(table, dict) else None
        game = Game.from_record(record)
        info = TableInfo.of(game.record())
        own = seat if type(seat) is int and seat in info.people else None
        self._place(game.record(), Save.of(game, info, own))

    def _add_entry(self, stored: object) -> None:
        """A sound summary is taken on trust, because replaying thousands of games takes minutes."""
        given = checks.mapping(stored, "games")
        record = record_of(given.get("link", ""))
        save = Save.parse("", checks.json_copy(given | {"link": ""}, "games"))
        if save and (save.game, save.moves) == (record["game"], len(record["moves"])):
            self._place(
                record, save._replace(link=given["link"] if given["link"].isascii() else link_of(record))
            )
        else:
            self._add_record(record)

    def _place(self, record: dict[str, Any], save: Save) -> None:
        """Store a game under its own id, or as a copy under another if a different game has that one."""
        own_id = TableInfo.of(record).id
        for game_id in _ids_for(own_id, record):
            if game_id != own_id:
                record = record | {"table": record.get("table", {}) | {"id": game_id}}
                save = save._replace(link=link_of(record))
            save = save._replace(id=game_id)
            if not saves.is_taken(self.store, game_id):
                self._keep(save)
                return
            if (here := saves.load(self.store, game_id)) and self._merge(here, save, record):
                return

    def _merge(self, here: Save, save: Save, record: dict[str, Any]) -> bool:
        """Whether they are the same game. The saved one then takes new moves, and a seat that it lacks."""
        try:
            is_same = here.link == save.link
            comparison = Comparison("same", 0, record) if is_same else reconcile(record_of(here.link), record)
            seat = save.seat if here.seat is None else here.seat
            if here.seat is not None and online_tables.of_record(
                self.store, record
            ):  # it alone writes this save
                self.known += 1
                return True
            if comparison.relation == "ahead":
                game = Game.from_record(comparison.record)
                merged = Save.of(game, TableInfo.of(comparison.record), seat)
                self._keep(merged._replace(updated=save.updated))
            elif comparison.relation != "forked" and seat != here.seat:
                self._keep(here._replace(seat=seat))
            else:
                self.known += comparison.relation != "forked"
        except KeltisError:
            return False
        return comparison.relation != "forked"

    def _keep(self, save: Save) -> None:
        saves.keep(self.store, save)
        self.added += 1

    def _add_result(self, listed: tuple[str, object]) -> None:
        game_id, stored = checks.json_copy(listed, "results")
        if save := Save.parse(game_id, checks.mapping(stored, "results")):
            listing.keep_result(self.store, save)

    def _add_table(self, stored: object) -> None:
        online_tables.take_in(self.store, checks.json_copy(stored, "tables"))

    def _add_board(self, data: object) -> None:
        own_boards.add_board(self.store, own_boards.checked_board(data))
        self.boards += 1

    def _add_damaged(self, stored: object) -> None:
        """Stored as it is: a person or a later version may still make sense of it."""
        text = checks.text(checks.json_copy(stored, "damaged"), "damaged")
        if text not in self.store.items(saves.PREFIX).values():
            free = next(game_id for game_id in _ids_for("", text) if not saves.is_taken(self.store, game_id))
            self.store.set(saves.PREFIX + free, text)
        self.damaged += 1


def _ids_for(own_id: str, content: object) -> Iterator[str]:
    """Ids to try. They follow from the content, so that a second import finds the first one's copy."""
    if own_id:
        yield own_id
    digest = zlib.crc32(json.dumps(content, sort_keys=True).encode())
    yield from (f"{digest:08x}{number:02}" for number in count())
