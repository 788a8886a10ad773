"""The addresses that lead to a table with distant friends."""

from collections.abc import Callable
from functools import partial
from typing import Any

from app.games import ENTRIES
from app.platform.i18n import _
from app.play import online
from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.game import saves
from app.play.game.table_info import TableInfo
from app.play.online import headers, stored
from app.play.online.manager import TableManager, new_key
from app.play.online.table import OnlineTable
from app.play.online.ticket import Ticket, read_ticket
from app.play.person import friends
from app.play.person.friends import Friend
from app.play.person.identity import Identity
from app.screens.online import rooms
from app.screens.online.invitation import AwaitedScreen, InvitationScreen
from app.screens.online.lobby import LobbyScreen
from app.screens.online.screen import OnlineScreen
from app.screens.online.service import OnlineService
from app.ui.screen import Screen, Shell
from keltis_core import Game, KeltisError


async def read(app: Shell, address: str) -> None:
    """A finished table comes back from the archive."""
    if app.store.get(online.PREFERENCES) is None:
        return
    if address.startswith("/table/"):
        await stored.fetch(app.store, address.removeprefix("/table/"))
    else:
        await stored.fetch(app.store, Secret(read_ticket(address, app.host.network().is_loopback).secret).id)


def route(app: Shell, address: str) -> Screen | None:
    OnlineService.of(app)
    name, _slash, rest = address[1:].partition("/")
    if name == "invite":
        return _invite(app, *rest.split("/", 1))
    if name == "join":
        return _join(app, read_ticket(rest, app.host.network().is_loopback))
    return _table(app, rest) or _not_here_yet(app, rest)


def _invite(app: Shell, game: str, friend_id: str = "") -> Screen | None:
    """A new table: as the start screen's form has it, or for two at a game, perhaps with a friend."""
    friend = friends.find(app.store, friend_id) if friend_id else None
    if (game or friend_id) and game not in ENTRIES:
        return None
    if friend_id and (not friend or friend.choices.is_removed):
        return None
    if friend and (table_id := rooms.waiting_for(app, game, friend)):
        return _table(app, table_id)
    secret = Secret.new()
    return _lobby(
        app, f"/table/{secret.id}", rooms.for_player(app, secret, rooms.form_for(app, game, friend), friend)
    )


def _join(app: Shell, ticket: Ticket) -> Screen:
    fragment, secret = ticket._replace(seat_key="").fragment, Secret(ticket.secret)

    def as_watcher(manager: TableManager) -> OnlineTable:
        table = manager.enter(ticket, new_key())
        table.watch()
        return table

    def inside(wants_seat: bool, attempt: int = 0) -> Screen:
        if not wants_seat:
            return _lobby(app, fragment, as_watcher)
        key = Identity.of(app.store).key_in(secret, attempt)
        anew = partial(inside, True, attempt + 1)
        return LobbyScreen(
            app, fragment, lambda manager: manager.enter(ticket, key), _sit_down, anew, ticket.limit
        )

    if ticket.seat_key or stored.load(app.store, secret.id):
        return _lobby(app, fragment, lambda manager: manager.enter(ticket, new_key()))
    return InvitationScreen(app, ticket, inside, _inviting(app, secret.id))


def _inviting(app: Shell, table_id: str) -> Friend | None:
    return next((friend for friend in friends.listed(app.store) if table_id in friend.invitations), None)


def _table(app: Shell, table_id: str, number: int | None = None) -> Screen | None:
    if not (entry := stored.load(app.store, table_id)):
        return None
    return _lobby(app, f"/table/{table_id}", lambda manager: manager.open(entry), number)


def _not_here_yet(app: Shell, table_id: str) -> Screen | None:
    """An alert may lead to an invitation, or to a seat, that this device has yet to hear of."""
    if not friends.listed(app.store):
        return None
    if not (friend := _inviting(app, table_id)):
        return AwaitedScreen(app, table_id)
    try:
        ticket = read_ticket(friend.invitations[table_id].ticket, app.host.network().is_loopback)
        if Secret(ticket.secret).id != table_id:
            raise RefusedError(_("This link is not an invitation."))
    except KeltisError:
        friends.answer(app.store, table_id, is_accepted=False)  # or it would wait for ever
        raise
    return _join(app, ticket._replace(seat_key=""))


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
