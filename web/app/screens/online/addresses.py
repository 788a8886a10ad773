"""The addresses that lead to a table with distant friends."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from app.games import ENTRIES
from app.platform.i18n import _
from app.play import online
from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.game import people, saves
from app.play.game.table_info import TableInfo
from app.play.online import headers, stored
from app.play.online.manager import TableManager, new_key
from app.play.online.messages import OPEN
from app.play.online.preferences import Preferences, prefer
from app.play.online.table import OnlineTable
from app.play.online.ticket import read_ticket
from app.play.start import setup
from app.screens.online.invitation import InvitationScreen
from app.screens.online.lobby import LobbyScreen
from app.screens.online.screen import OnlineScreen
from app.ui.screen import Screen, Shell
from keltis_core import Game


async def read(app: Shell, address: str) -> None:
    """A finished table comes back from the archive."""
    if app.store.get(online.PREFERENCES) is None:
        return
    if address.startswith("/table/"):
        await stored.fetch(app.store, address.removeprefix("/table/"))
    else:
        await stored.fetch(app.store, Secret(read_ticket(address, app.host.network().is_loopback).secret).id)


def route(app: Shell, address: str) -> Screen | None:
    name, _slash, rest = address[1:].partition("/")
    if name == "invite":
        return _invite(app, rest) if rest in ("", *ENTRIES) else None
    return _join(app, rest) if name == "join" else _table(app, rest)


def _invite(app: Shell, game: str) -> Screen:
    """A new table: for two at a game, or as the start screen's form has it."""
    form = setup.DEFAULTS | {"game": game} if game else setup.stored_form(app.store)
    record, info, seat = setup.describe(app.store, _with_guest(app, form))
    secret, key = Secret.new(), new_key()
    header = headers.first(secret, record, info, Preferences.of(app.store).limit)
    if seat is not None:
        prefer(app.store, name=header["players"][seat])
    app.host.attention().keep_awake(seat is None)

    def create(manager: TableManager) -> OnlineTable:
        me = manager.network.public_key(key)
        keys = [me if each == seat else None if bot else OPEN for each, bot in enumerate(info.bots)]
        return manager.create(secret, header, keys, key)

    return _lobby(app, f"/table/{secret.id}", create)


def _with_guest(app: Shell, form: Mapping[str, str]) -> dict[str, str]:
    """Other people at the form's seats are the guests; with none, one takes the first bot's seat."""
    kinds = [form[f"seat{seat}"] for seat in setup.SEATS]
    if setup.INVITED not in kinds:
        own = kinds.index("person") if "person" in kinds else 0
        others = [seat for seat in setup.SEATS if seat != own and kinds[seat] != "none"]
        guest = next((seat for seat in others if kinds[seat] == "person"), others[0])
        kinds[own], kinds[guest] = "person", setup.INVITED
    filled = dict(form) | {f"seat{seat}": kind for seat, kind in enumerate(kinds)}
    if "person" in kinds and not filled[field := f"name{kinds.index('person')}"].strip():
        filled[field] = name = Preferences.of(app.store).name
        if (colour := people.remembered(app.store).get(name)) is not None:
            return setup.recoloured(filled, kinds.index("person"), colour)
    return filled


def _join(app: Shell, text: str) -> Screen:
    ticket = read_ticket(text, app.host.network().is_loopback)
    fragment = ticket._replace(seat_key="").fragment

    def enter(manager: TableManager, watches: bool = False) -> OnlineTable:
        table = manager.enter(ticket)
        if watches:
            table.watch()
        return table

    def inside(wants_seat: bool) -> Screen:
        return LobbyScreen(app, fragment, partial(enter, watches=not wants_seat), _sit_down, wants_seat)

    if ticket.seat_key or stored.load(app.store, Secret(ticket.secret).id):
        return _lobby(app, fragment, enter)
    return InvitationScreen(app, ticket, inside)


def _table(app: Shell, table_id: str, number: int | None = None) -> Screen | None:
    if not (entry := stored.load(app.store, table_id)):
        return None
    return _lobby(app, f"/table/{table_id}", lambda manager: manager.open(entry), number)


def of_game(app: Shell, record: dict[str, Any]) -> Screen | None:
    """A game is shown at its table. Without that, a finished one is an ordinary game."""
    info, entry = TableInfo.of(record), stored.of_record(app.store, record)
    for game in entry.games if entry else ():
        if entry and headers.game_id(Secret(entry.secret), game.number) == info.id:
            return _table(app, entry.id, game.number)
    save = saves.load(app.store, info.id)
    if not ((save and save.is_over) or Game.from_record(record).is_over):
        raise RefusedError(_("This link opens a game only in its players’ browsers. Ask for the invitation."))
    return None


def _lobby(
    app: Shell, fragment: str, find: Callable[[TableManager], OnlineTable], number: int | None = None
) -> Screen:
    return LobbyScreen(app, fragment, find, partial(_sit_down, number=number))


def _sit_down(app: Shell, table: OnlineTable, number: int | None = None) -> Screen | None:
    """At the first result that the player has not seen, else at the present game."""
    if not table.game or table.state == "left" or not (table.entry.watches or table.player is not None):
        return None
    if number is None:
        number = table.game.number if table.player is None else (table.entry.seen + 1) // 2
    later = [each for each in table.games if each >= number]
    return OnlineScreen(app, table, min(later, default=table.game.number))
