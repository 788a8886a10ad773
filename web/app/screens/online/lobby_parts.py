"""The waiting room's picture."""

from typing import Any

from app.games import ENTRIES, game_name
from app.games.kit import pieces
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _
from app.play.game import people
from app.play.game.table_info import LEVEL_NAMES, TableInfo
from app.play.online.messages import OPEN
from app.play.online.table import OnlineTable
from app.screens.online import words
from app.screens.online.links import LinkBox
from app.ui.widgets import button, icon

_OTHER_LOOPBACK = {"//localhost": "//127.0.0.1", "//127.0.0.1": "//localhost"}


def looking(table: OnlineTable | None) -> Html:
    trouble = words.trouble(table) if table else ""
    if not trouble and not (table and table.transport.has_heard_all):
        return h("section.panel", h("p", h("b.thinking", _("Opening the table")), role="status"))
    advice = _(
        "The table appears here as soon as one of its players has Keltis open. "
        "They can also send you a link that needs no relay."
    )
    return h(
        "section.panel.stack",
        h("p", h("b", trouble or _("The relays do not know this table just now.")), role="status"),
        h("p", advice),
        button((icon("i-link"), _("Open a link")), "dialog", "open"),
    )


def about(table: OnlineTable) -> Html:
    room = table.room
    header, trouble = room.header, words.trouble(table)
    game, is_left_out = header["game"], room.places.is_full or not table.is_joined
    return h(
        "section.panel.stack.about",
        h(f"span.picture.of-{game}", ENTRIES[game].picture, aria_hidden=True),
        h("h2", game_name(game)),
        h("p", _headline(table), role="status", id="lobby-status"),
        h("ul.guests", (_guest(table, seat) for seat in range(len(header["players"])))),
        h("p.muted", " · ".join(_rules(header))),
        button(_("Take a seat"), "join", data_join=True)
        if room.place is None and not room.claim and room.has_room
        else None,
        (words.watch_button(), _lost_seats(table)) if is_left_out else None,
        h("p.problem", trouble, role="status") if trouble else None,
        h("div.buttons", words.by_hand_buttons("by_hand"))
        if table.transport.trouble and table.is_joined
        else None,
        id="lobby",
    )


def _headline(table: OnlineTable) -> str:
    room = table.room
    if (claim := room.claim) and claim.again:
        return _("The other players are asked whether you may take this seat again. All have to agree.")
    if claim and room.places.is_full:
        return _("Somebody else took the last seat just before you. You may watch.")
    if claim:
        return _("Your seat is confirmed as soon as the device that made the table is online.")
    if table.is_joined and not room.places.is_full:
        return _("The game starts when all seats are taken. You may close this page meanwhile.")
    return _("All seats are taken. You may watch, or use this device as the shared board.")


def _guest(table: OnlineTable, seat: int) -> Html:
    room = table.room
    claims = room.places.claims(room.inbox) if room.places.open else {}
    places, header = room.places.admit(room.header, claims) if claims else (room.places, room.header)
    place, info = places.at(seat, room.number), TableInfo.of(header)
    key, level, keys = places.keys[place], info.bots[seat], places.holders.get(place, set())
    name = people.names_of(header["players"], info.figures)[seat]
    if level:
        state: Child = _("Bot: {level}", level=_(LEVEL_NAMES[level]))
    elif key == OPEN:
        state = _("not here yet")
        name = name if people.typed_name(header["players"][seat]) else _("Free seat")
    elif room.me in keys:
        state = _("you")
    else:
        is_here = bool(keys & table.transport.presence.keys)
        state = _("here") if is_here else _("has a seat")
    figure = pieces.figure(info.figures[seat])
    return h(f"li{classes(free=key == OPEN)}", figure, h("b", name), h("small", state), id=f"guest-{seat}")


def _lost_seats(table: OnlineTable) -> Html | None:
    room = table.room
    if room.places.open or len(room.places.holders) < 2 or (room.claim and room.claim.again):
        return None
    names = people.names_of(room.header["players"], TableInfo.of(room.header).figures)
    seats = (
        button(_("I am {name}", name=names[room.places.seat(place, room.number)]), "take_again", str(place))
        for place in room.places.holders
    )
    advice = _(
        "On the device that has your seat, choose “Play on another device” in the menu. "
        "If it has lost the game, ask the others for the seat:"
    )
    return h("details", h("summary", _("One of these seats is mine")), h("div.stack", h("p", advice), seats))


def invitation(table: OnlineTable, box: LinkBox | None) -> Html | None:
    room = table.room
    if not table.is_joined or not room.places.open:
        return None
    is_board = room.place is None and not room.claim
    advice = (
        _("Everyone scans this code, and holds their cards on their own phone.")
        if is_board
        else _("Send this one link to everybody who should play.")
    )
    return h(
        f"section.panel.stack.invitation{classes(for_board=is_board)}",
        h("h2", _("Invitation")),
        h("p", advice),
        box.render(is_invitation=True) if box else h("p", h("b.thinking", _("Opening the table"))),
        h("form", words.name_field(room.header["players"][room.place]), id="guest", data_change="rename")
        if room.me == room.host and room.place is not None
        else None,
        _second_window(box.text) if box else None,
        button(_("Close this table"), "forget", style="danger") if room.me == room.host or is_board else None,
        id="invitation",
    )


def _second_window(text: str) -> Html | None:
    """Under this machine's other name, a window has storage of its own, and so is another player."""
    for name, other in _OTHER_LOOPBACK.items():
        if text.startswith(f"http:{name}:"):
            label = _("Try it: be the friend in a second window")
            return h("a.button", label, href=text.replace(name, other, 1), target="_blank")
    return None


def _rules(header: dict[str, Any]) -> list[str]:
    info = TableInfo.of(header)
    rules = [
        _("A series of {n} games", n=len(info.series.boards)) if info.series else "",
        _("An edited board") if isinstance(header.get("board"), dict) else "",
        _("Hints are allowed") if info.allows_hints else _("No hints"),
        "" if info.counting else _("No list of cards not yet seen"),
        _("Most wishing stones wins a tie") if header.get("options", {}).get("tiebreak") else "",
        _("A card just discarded may be drawn again") if header.get("options", {}).get("redraw") else "",
    ]
    return list(filter(None, rules))
