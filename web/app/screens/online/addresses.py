"""The addresses that lead to a table with distant friends."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from app.games import ENTRIES
from app.platform.i18n import _
from app.play.game import people, saves
from app.play.game.table_info import TableInfo
from app.play.online import ROOM
from app.play.online import stored as storage
from app.play.online.addresses import RefusedError
from app.play.online.manager import TableManager, first_header, new_secret
from app.play.online.preferences import Preferences, prefer
from app.play.online.secret import Secret
from app.play.online.table import OnlineTable
from app.play.online.ticket import read_ticket
from app.play.start import setup
from app.screens.online.invitation import InvitationScreen
from app.screens.online.lobby import LobbyScreen
from app.screens.online.screen import OnlineScreen
from app.ui.screen import Screen, Shell
from keltis_core import Game


def route(app: Shell, address: str) -> Screen | None:
    name, _slash, rest = address[1:].partition("/")
    if name == "invite":
        return _invite(app, rest) if rest in ("", *ENTRIES) else None
    return _join(app, rest) if name == "join" else _table(app, rest)


def _invite(app: Shell, game: str) -> Screen:
    """A new table: for two at a game, or as the start screen's form has it."""
    form = setup.DEFAULTS | {"game": game} if game else setup.stored_form(app.store)
    record, info, seat = setup.describe(app.store, _with_guest(app, form))
    secret = new_secret()
    header = first_header(secret, record, info)
    if seat is not None:
        prefer(app.store, name=header["players"][seat])
    return _lobby(app, f"/table/{secret.id}", lambda manager: manager.create(secret, header, seat))


def _with_guest(app: Shell, form: Mapping[str, str]) -> dict[str, str]:
    """Other people at the form's seats are the guests; with none, one takes the place of the first bot."""
    kinds = [form[f"seat{seat}"] for seat in setup.SEATS]
    if setup.INVITED not in kinds:
        own = kinds.index("person") if "person" in kinds else 0
        others = [seat for seat in setup.SEATS if seat != own and kinds[seat] != "none"]
        guest = next((seat for seat in others if kinds[seat] in ("person", "friend")), others[0])
        kinds[own], kinds[guest] = "person", setup.INVITED
    with_info = dict(form) | {f"seat{seat}": kind for seat, kind in enumerate(kinds)}
    if "person" in kinds and not with_info[field := f"name{kinds.index('person')}"].strip():
        with_info[field] = name = Preferences.of(app.store).name
        if (colour := people.remembered(app.store).get(name)) is not None:
            return setup.recoloured(with_info, kinds.index("person"), colour)
    return with_info


def _join(app: Shell, text: str) -> Screen:
    ticket = read_ticket(text, app.host.network().is_loopback)
    fragment = ticket._replace(seat_key="", events=()).fragment

    def enter(manager: TableManager, watches: bool = False) -> OnlineTable:
        table = manager.enter(ticket)
        if watches:
            table.watch()
        return table

    def inside(wants_seat: bool) -> Screen:
        return LobbyScreen(app, fragment, partial(enter, watches=not wants_seat), _sit_down, wants_seat)

    if ticket.seat_key or storage.load(app.store, Secret(ticket.secret).id):
        return _lobby(app, fragment, enter)
    return InvitationScreen(app, ticket, inside)


def _table(app: Shell, table_id: str) -> Screen | None:
    kept = storage.load(app.store, table_id)
    return _lobby(app, f"/table/{table_id}", lambda manager: manager.open(kept)) if kept else None


def of_game(app: Shell, record: dict[str, Any]) -> Screen | None:
    """The table whose present game this is. Any other such game is an ordinary one."""
    info, kept = TableInfo.of(record), storage.load(app.store, str(record["table"].get(ROOM)))
    if kept and Secret(kept.secret).game_id(kept.number) == info.id:
        return _table(app, kept.id)
    if not (saves.is_taken(app.store, info.id) or info.resigned or Game.from_record(record).is_over):
        raise RefusedError(_("This link opens a game only in its players’ browsers. Ask for the invitation."))
    return None


def _lobby(app: Shell, fragment: str, find: Callable[[TableManager], OnlineTable]) -> Screen:
    return LobbyScreen(app, fragment, find, _sit_down)


def _sit_down(app: Shell, table: OnlineTable) -> Screen | None:
    standing = table.room.standing()
    takes_part = standing and (standing.seat is not None or table.kept.watches or table.room.is_displaced)
    return OnlineScreen(app, table, standing) if standing and takes_part else None
