"""Export and import: the files, and how their parts are checked on the way to `merge`."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from app.platform.i18n import _
from app.platform.storage import Store, parse_object
from app.play import online
from app.play.boards import own_boards
from app.play.channel.addresses import RefusedError
from app.play.coach import positions
from app.play.game import facts, migrations, saves
from app.play.game.deals import deal_of
from app.play.game.facts import Facts
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.library import contacts, merge, preferences
from app.play.library.merge import Merge
from app.play.online import old_tables
from app.play.online import stored as online_tables
from app.play.online.headers import NO_SEED
from keltis_core import Game, KeltisError, checks
from keltis_core.link import link_of, read_link_or_json, record_of
from keltis_core.rules import GAMES

MARK, VERSION = "keltis_export", 1
MAX_KEY_LENGTH = 100
# In the `table` of an exported record: the seat that the exporting browser plays, and how it ended there
OWN_SEAT, ENDED, ZONE = "own_seat", "ended", "ended_zone"
DEVICE, BY_DELETION = "ended_on", "ended_by_deletion"


def file_name(*parts: str) -> str:
    """A name that any file system takes, whatever the parts hold."""
    return "-".join(["keltis", *re.findall(r"\w+", " ".join(parts).lower())])[:80] + ".json"


async def export_all(store: Store) -> str:
    entries = await merge.everything(store)
    game_entries = _part(entries, saves.PREFIX)
    games = {save.id: save for save in saves.parse_all(game_entries)}
    told_by_games = {facts.ended(save)[0] for save in games.values() if save.is_over}
    other_facts = {key: text for key, text in entries.items() if key.startswith(facts.PREFIX)}
    known = Facts.of({key: text for key, text in other_facts.items() if key not in told_by_games})
    results = (result for on_deal in known.results.values() for result in on_deal)
    return _export_text(
        games={game_id: save.to_json() for game_id, save in games.items() if not _leads_to_table(save)},
        boards=[board for game in GAMES for board in own_boards.saved_boards(store, game).values()],
        damaged={game_id: text for game_id, text in game_entries.items() if game_id not in games},
        results={f"{result.deal}.{number}": result.to_json() for number, result in enumerate(results)},
        helped=known.helped,
        afresh=known.afresh,
        tables=await online_tables.exported(store),
        coach={name: parse_object(text) for name, text in _part(entries, positions.PREFIX).items()},
        preferences=preferences.exported(store),
        contacts=contacts.exported(store),
    )


def _leads_to_table(save: Save) -> bool:
    """A running game with friends travels as its table."""
    return save.kind == online.KIND and not save.is_over


def _part(entries: dict[str, str], prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): text for key, text in entries.items() if key.startswith(prefix)}


def export_game(store: Store, game_id: str) -> tuple[str, str]:
    """A file's name and text: the game's record, or a damaged entry as it is."""
    save = saves.load(store, game_id)
    try:
        record = record_of(save.link if save else "")
    except KeltisError:
        damaged = {game_id: store.get(saves.PREFIX + game_id) or ""}
        return file_name("damaged", game_id), _export_text(damaged=damaged)
    if save:
        about: dict[str, Any] = {OWN_SEAT: save.seat}
        if save.is_over:
            about |= {ENDED: save.updated, ZONE: save.zone}
            about |= {DEVICE: save.device or None, BY_DELETION: save.by_deletion or None}
        if said := {key: value for key, value in about.items() if value is not None}:
            record["table"] = record.get("table", {}) | said
    return file_name(record["game"], game_id), json.dumps(record) + "\n"


def _export_text(**parts: object) -> str:
    return json.dumps({MARK: VERSION, "games": {}, "boards": [], "damaged": {}} | parts)


@dataclass
class Import:
    """One file on its way into the library, and what became of its parts."""

    store: Store
    merge: Merge
    added: int = 0  # games that are new here, or further on than here
    known: int = 0  # games that were here already
    results: int = 0  # of deleted games, and new here
    boards: int = 0
    has_preferences: bool = False  # that are new here
    refusals: list[KeltisError] = field(default_factory=list)
    damaged: int = 0  # entries that were damaged when they were exported
    is_foreign: bool = False  # the file is JSON, but none of ours
    _games: dict[str, Save] = field(default_factory=dict)  # the file's, by their ids there
    _outcomes: dict[str, str] = field(default_factory=dict)  # of its games and results, by those ids

    def read(self, data: bytes) -> Iterator[float]:
        """Take in an export, a record, a board or a link. Yields the share that is done."""
        content = read_link_or_json(data)
        if not isinstance(content, dict):
            self.is_foreign = True
        elif MARK in content:
            yield from self._read_export(content)
        elif content.keys() & {"rows", "stones"} and "game" in content:
            self._add_board(content)
        elif content.keys() >= {"game", "players"} or content.keys() >= {"format", "seed"}:
            self._add_record(content)
        else:
            self.is_foreign = True

    def _read_export(self, content: dict[str, Any]) -> Iterator[float]:
        """Seats come first: nothing can bring one back that has found no room."""
        if checks.integer(content[MARK], MARK, 1, 9999) > VERSION:
            raise KeltisError("format_too_new", value=content[MARK])

        def listed(key: str) -> dict[str, Any]:
            return checks.mapping(content.get(key, {}), key)

        games = listed("games")
        tables = ((table, games) for table in checks.items(content.get("tables", []), "tables"))
        parts: list[tuple[Callable[..., None], tuple[object, ...]]] = [
            *((self._add_table, table) for table in tables),
            *((self._add_contacts, entry) for entry in listed("contacts").items()),
            *((self._add_board, (board,)) for board in checks.items(content.get("boards", []), "boards")),
            *((self._add_preference, entry) for entry in listed("preferences").items()),
            *((self._add_entry, entry) for entry in games.items()),
            *((self._add_damaged, (text,)) for text in listed("damaged").values()),
            (self._add_deleted_games, (listed("results"), listed("deals"))),
            *((self._add_help, entry) for entry in listed("helped").items()),
            *((self._add_fresh_start, entry) for entry in listed("afresh").items()),
            *((self._add_coach_entry, entry) for entry in listed("coach").items()),
        ]
        for done, (add, arguments) in enumerate(parts, 1):
            try:
                add(*arguments)
            except KeltisError as error:
                self.refusals.append(error)
            yield done / len(parts)

    def _add_record(self, record: dict[str, Any]) -> Save:
        table = record.get("table")
        about = table if isinstance(table, dict) else {}
        keys = OWN_SEAT, ENDED, ZONE, DEVICE, BY_DELETION
        seat, ended, zone, device, by_deletion = (about.pop(key, None) for key in keys)
        game = Game.from_record(record)
        info = TableInfo.of(game.record())
        own_seat = seat if type(seat) is int and seat in info.people else None
        save = Save.of(game, info, own_seat, saves.this_device(self.store))
        if _leads_to_table(save) and game.record()["seed"] == NO_SEED:
            raise RefusedError(_("A running game with friends opens only in its players’ browsers."))
        if save.is_over and ended is not None and saves.is_time(ended):
            save = save._replace(updated=ended, zone=saves.sound_zone(zone), by_deletion=by_deletion is True)
            save = save._replace(device=device if type(device) is str else "")
        self._add_game(game.record(), save)
        return save

    def _add_entry(self, game_id: str, stored: object) -> None:
        """A sound summary is taken on trust, because replaying thousands of games takes minutes."""
        given = checks.mapping(stored, "games")
        record = record_of(given.get("link", ""))
        save = Save.parse("", checks.json_copy(given | {"link": ""}, "games"))
        if save and (save.game, save.moves) == (record["game"], len(record["moves"])):
            link, info = given["link"] if given["link"].isascii() else link_of(record), TableInfo.of(record)
            save = save._replace(link=link, deal=deal_of(record), day=saves.day_at(info), series=info.series)
            self._add_game(record, save)
        else:
            save = self._add_record(record)
        self._games[game_id], self._outcomes[game_id] = save, save.outcome

    def _add_game(self, record: dict[str, Any], save: Save) -> None:
        is_new = self.merge.add_game(record, save)
        self.added += is_new
        self.known += not is_new

    def _add_deleted_games(self, results: dict[str, Any], deals: dict[str, Any]) -> None:
        games = {game_id: save.to_json() for game_id, save in self._games.items()} if results or deals else {}
        for deal in migrations.seen_deals(deals, games):
            self._add_help(deal, round(time.time(), 3))
        told_by_games = set(self._outcomes.values())
        sound = {name: stored for name, stored in results.items() if isinstance(stored, dict)}
        for game_id, stored in migrations.results(sound, games):
            with suppress(KeltisError):
                result = Save.parse("", checks.json_copy(stored, "results"))
                if result and facts.is_result(result):
                    is_new = self.merge.add_fact(facts.ended(result))
                    self._outcomes.setdefault(game_id, result.outcome)
                    if result.outcome not in told_by_games:
                        self.results += is_new
                        self.known += not is_new

    def _add_help(self, deal: str, at: Any) -> None:
        if re.fullmatch("[0-9a-f]{8}", deal) and saves.is_time(at):
            self.merge.add_fact(facts.helped(deal, at))

    def _add_fresh_start(self, game: str, at: Any) -> None:
        if game in GAMES and saves.is_time(at):
            self.merge.add_fact(facts.afresh(game, at))

    def _add_table(self, stored: object, games: dict[str, Any]) -> None:
        table = checks.mapping(checks.json_copy(stored, "tables"), "tables")
        old_tables.take_in(self.store, table, has_game=str(table.get("saved")) in games)

    def _add_contacts(self, name: str, stored: object) -> None:
        entries = checks.mapping(checks.json_copy(stored, "contacts"), "contacts")
        if not contacts.is_chosen_here(self.store, name):  # an import only adds
            contacts.add(self.store, name, entries)

    def _add_board(self, data: object) -> None:
        own_boards.add_board(self.store, own_boards.checked_board(data))
        self.boards += 1

    def _add_preference(self, key: str, stored: object) -> None:
        entry = checks.mapping(checks.json_copy(stored, "preferences"), "preferences")
        self.has_preferences |= preferences.add(self.store, key, entry)

    def _add_damaged(self, stored: object) -> None:
        self.merge.add_damaged(checks.text(checks.json_copy(stored, "damaged"), "damaged"))
        self.damaged += 1

    def _add_coach_entry(self, name: str, stored: object) -> None:
        """Each is checked where it is read, so it is taken as it is."""
        name, entry = checks.json_copy([name, stored], "coach")
        if len(name) <= MAX_KEY_LENGTH:
            key = migrations.coach_key(positions.PREFIX + name, self._outcomes)
            self.merge.add_coach_entry(key, checks.mapping(entry, "coach"))
