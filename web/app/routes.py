"""From the text after "#" to a screen, and from a name to a dialog. Modules load when first needed."""

from functools import partial
from typing import Any

from app.games import ENTRIES, has_extra
from app.platform.storage import Store
from app.play import club, online
from app.play.game import saves
from app.play.game.deals import is_date
from app.play.library import fetching, filing, upgrade
from app.play.start import spoilers
from app.ui.refusal import Refusal
from app.ui.screen import Dialog, Screen, Shell
from keltis_core.link import header_of, record_of


async def open_library(store: Store) -> None:
    if store.get(online.PREFERENCES) is not None:
        from app.play.online import old_tables, stored

        old_tables.upgrade_all(store)
        stored.shelve_finished(store)
    await upgrade.open_library(store)


async def file(store: Store) -> None:
    await filing.file_all(store)


async def reread(store: Store, key: str) -> bool:
    return await filing.reread(store, key)


async def read(app: Shell, address: str) -> None:
    """For the screens that show a game. The others read for themselves."""
    store = app.store
    if _is_link(address):
        await fetching.game(store, header := header_of(address))
        await _fetch_table(store, header)
        return
    if address.lower().startswith(("/table/", "/join/", "%2fjoin")):
        from app.screens.online import addresses as tables

        await tables.read(app, address)
    match address[1:].split("/"):
        case ["game" | "replay" as name, game_id]:
            await fetching.saved_game(store, game_id, with_analysis=name == "replay")
            if name == "game" and (save := saves.load(store, game_id)) and save.kind == online.KIND:
                await _fetch_table(store, header_of(save.link))
        case ["daily", game, *day] if game in ENTRIES:
            await fetching.daily_deal(store, game, "/".join(day))
        case ["analysis", link, *_position]:
            await fetching.analysis(store, record_of(link))
        case ["puzzle" | "turn", link]:
            await fetching.puzzle(store, record_of(link))


async def _fetch_table(store: Store, header: dict[str, Any]) -> None:
    if store.get(online.PREFERENCES) is not None and (table_id := header.get("table", {}).get(online.ROOM)):
        from app.play.online import stored

        await stored.fetch(store, str(table_id))


def _is_link(address: str) -> bool:
    return bool(address) and not address.lower().startswith(("/", "%2fjoin", "%2fdevices", "%2fclubs"))


def screen(app: Shell, address: str, again: bool = False) -> Screen | None:
    """An address is empty, a route such as /games, or a game's link."""
    if app.store.get(online.PREFERENCES) is not None:
        app.after_paint(partial(_listen_to_tables, app))
    if address.lower().startswith("%2fjoin"):  # a messenger has encoded it
        address = f"/join/{address}"
    if address.lower().startswith("%2fdevices"):
        address = f"/devices/{address}"
    if address.lower().startswith("%2fclubs"):
        address = f"/clubs/{address}"
    if _is_link(address):
        from app.screens.game import addresses

        record = record_of(address)
        if record["game"] not in ENTRIES:
            return None
        found: Screen | None = _online_game(app, record) or addresses.link(app, record, again)
        return _asking_first(app, address, found, spoilers.at_table(app.store, record))
    match address[1:].split("/"):
        case [""]:
            from app.screens.home.screen import HomeScreen

            return HomeScreen(app)
        case ["replay", game_id] if (save := saves.load(app.store, game_id)) and _has_analysis(save):
            return screen(app, f"/analysis/{save.link}")
        case ["game" | "replay" as name, game_id]:
            from app.screens.game import addresses

            save = saves.load(app.store, game_id)
            if save and save.kind == online.KIND and (table := _online_game(app, record_of(save.link))):
                return table
            return addresses.saved(app, game_id, replay=name == "replay")
        case ["daily", game, *day] if game in ENTRIES:
            from app.screens.game import addresses

            return addresses.daily_deal(app, game, "/".join(day))
        case ["analysis", link, *position] if len(position) <= 2:
            from app.screens.analysis.addresses import board

            found = board(app, link, *position)
            return _asking_first(app, address, found, spoilers.in_study(app.store, record_of(link)))
        case ["puzzle" | "turn" as kind, link]:
            from app.screens.puzzles.solving import puzzle

            found = puzzle(app, link, is_whole_turn=kind == "turn")
            return _asking_first(app, address, found, spoilers.in_study(app.store, record_of(link)))
        case ["puzzles", game] if has_extra(game, "coach"):
            from app.screens.puzzles.listing import PuzzleListScreen

            return PuzzleListScreen(app, game)
        case ["days", game, *day] if game in ENTRIES and len(day) <= 1 and all(map(is_date, day)):
            from app.screens.days import DaysScreen

            return DaysScreen(app, game, *day)
        case ["table", club_id] if app.store.get(club.MEMBERSHIP + club_id):  # as an alert has it
            return screen(app, f"/club/{club_id}")
        case ["club" | "clubs", *_rest]:
            from app.screens.online.clubs import addresses as clubs

            return clubs.route(app, address)
        case ["invite" | "join" | "table", *_rest]:
            from app.screens.online import addresses as tables

            return tables.route(app, address)
        case ["devices", *link]:
            from app.screens.online import devices

            return devices.route(app, "/".join(link))
        case ["friends"]:
            from app.screens.online.friends import FriendsScreen

            return FriendsScreen(app)
        case ["friend", friend_id]:
            from app.play.person import friends
            from app.screens.online.friends import FriendScreen

            friend = friends.find(app.store, friend_id)
            return FriendScreen(app, friend) if friend and not friend.choices.is_removed else None
        case ["games"]:
            from app.screens.library.games import GamesScreen

            return GamesScreen(app)
        case ["stats"]:
            from app.screens.library.stats import StatsScreen

            return StatsScreen(app)
        case ["strategy", game] if has_extra(game, "strategy"):
            from app.screens.strategy import StrategyScreen

            return StrategyScreen(app, game)
        case ["strategy", game, number] if has_extra(game, "strategy"):
            from app.screens.puzzles.lesson import lesson

            return lesson(app, game, number)
        case ["editor"]:
            from app.screens.editor.screen import EditorScreen

            return EditorScreen(app)
        case ["learn", game, *table] if has_extra(game, "tutorial") and table[:1] in ([], ["join"]):
            from app.screens.tutorial import TutorialScreen

            return TutorialScreen(app, game, "".join(f"/{part}" for part in table), again)
    return None


def _has_analysis(save: saves.Save) -> bool:
    return save.to_move is None and has_extra(save.game, "coach")


def _asking_first(
    app: Shell, address: str, found: Screen | None, spoiler: spoilers.Spoiler | None
) -> Screen | None:
    """A screen that would give a deal away waits behind a question."""
    if not spoiler or not found or isinstance(found, Refusal):
        return found
    from app.screens.spoiler import SpoilerScreen

    return SpoilerScreen(app, address, spoiler)


def _online_game(app: Shell, record: dict[str, Any]) -> Screen | None:
    if record.get("table", {}).get("kind") != online.KIND:
        return None
    from app.screens.online import addresses

    return addresses.of_game(app, record)


def _listen_to_tables(app: Shell) -> None:
    from app.screens.online.service import OnlineService

    OnlineService.of(app).listen()


def dialog(app: Shell, name: str) -> Dialog:
    match name.split():
        case ["rules", game]:
            from app.table.rules import RulesDialog

            return RulesDialog(app, game)
        case ["online"]:
            from app.screens.online.settings import OnlineSettingsDialog

            return OnlineSettingsDialog(app)
        case ["leave", table_id]:
            from app.screens.online.dialogs import leave

            return leave(app, table_id)
    from app.ui import dialogs

    return dialogs.BY_NAME[name](app)
