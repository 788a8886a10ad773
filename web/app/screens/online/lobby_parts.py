"""The waiting room's picture."""

from collections.abc import Sequence
from typing import Any

from app.games import ENTRIES, game_name
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, ngettext
from app.play.game.table_info import TableInfo
from app.play.online import headers
from app.play.online.clock import LIMITS
from app.play.online.messages import OPEN
from app.play.online.table import OnlineTable
from app.screens.online import guests, words
from app.screens.online.links import LinkBox
from app.ui.durations import duration
from app.ui.screen import Shell
from app.ui.sending import by_link_text
from app.ui.widgets import button, field, icon, more, select

_OTHER_LOOPBACK = {"//localhost": "//127.0.0.1", "//127.0.0.1": "//localhost"}


def looking(table: OnlineTable | None) -> Html:
    trouble = words.trouble(table) if table else ""
    if not trouble and not (table and table.channel.is_read):
        return h("section.panel", h("p", h("b.thinking", _("Opening the game")), role="status"))
    advice = _("The game appears here as soon as one of its players has Keltis open.")
    return h(
        "section.panel.stack",
        h("p", h("b", trouble or _("This game cannot be found just now.")), role="status"),
        h("p", advice),
    )


def about(app: Shell, table: OnlineTable, declined: Sequence[str]) -> Html:
    roster, header, trouble = table.roster, table.header, words.trouble(table)
    request, is_open = roster.requests.get(table.me), table.state not in ("closed", "left")
    is_guest = is_open and table.me != table.host and (request or table.player is not None)
    has_room = table.state == "waiting" and table.room.free_seat is not None
    may_join = has_room and table.player is None and not request
    return h(
        "section.panel.stack.about",
        h(f"span.picture.of-{header['game']}", ENTRIES[header["game"]].picture, aria_hidden=True),
        h("h2.game-name", game_name(header["game"])),
        (h("p", h("b", _("{name} has declined.", name=name)), role="status") for name in declined),
        h("p", _headline(table, has_room), role="status", id="lobby-status"),
        guests.render(app.store, table) if is_open else None,
        h("p.muted", " · ".join(_rules(header)), " · ", words.connection(table)) if is_open else None,
        button(_("Join the game"), "join", data_join=True) if may_join else None,
        (words.watch_button(), _own_seat_advice() if not has_room else None)
        if is_open and (roster.is_full or not table.is_joined)
        else None,
        h("p.problem", trouble, role="status") if trouble else None,
        _by_link() if table.channel.trouble and table.me == table.host and table.state == "waiting" else None,
        words.tutorial_button(app, table.invitation()) if is_guest and not roster.is_full else None,
        button(_("Leave this game"), "leave", style="danger", id="leave") if is_guest else None,
        None if is_open else button((icon("i-home"), _("Start screen")), "go", style="primary"),
        id="lobby",
    )


def _headline(table: OnlineTable, has_room: bool) -> str:
    request = table.roster.requests.get(table.me)
    if table.state in ("closed", "left"):
        is_closed = table.host in table.roster.left and not table.roster.is_full
        return _("The game was called off.") if is_closed else _("You have left the game.")
    if request and table.roster.is_full:
        return _("Somebody else took the last seat just before you. You may watch.")
    if request:
        return _("Nearly there: whoever invited you has to open Keltis once more. Then you are in.")
    if has_room or table.player is not None or table.me == table.host:
        return _(
            "The game starts when everybody has joined. You may leave this page: the game waits on "
            "your start screen."
        )
    return _("All seats are taken. You may watch.")


def _own_seat_advice() -> Html:
    advice = _("Pair this device with the one that has your seat. All your games are then on both.")
    devices = button((icon("i-device"), _("My devices")), "go", "/devices")
    return more(h("p", advice), devices, label=_("One of these seats is mine"))


def _by_link() -> Child:
    return button((icon("i-link"), _("Turn by turn by link")), "by_link", id="by-link"), h(
        "p.muted", by_link_text()
    )


def may_choose_limit(table: OnlineTable) -> bool:
    """Until the first guest has come, who has been told of it."""
    is_alone = not table.roster.requests and table.roster.players.keys() <= {table.me}
    return table.me == table.host and is_alone


def _limit_field(table: OnlineTable) -> Html | None:
    if not may_choose_limit(table):
        return None
    choices = {str(limit): duration(limit) for limit in LIMITS}
    box = select(choices, str(headers.limit_of(table.header)), id="limit", name="limit", data_change="limit")
    return field(_("Time for each turn"), box, "inline")


def name_step(_table: OnlineTable, box: LinkBox | None) -> Html:
    """The invitation greets with the host's name, so that comes first."""
    onward = button(_("Next: invite your friends"), "named", style="primary", type="submit", id="named")
    return h(
        "section.panel.stack.invitation",
        h("h2", _("What is your name?")),
        h("p", _("Your friends see this name in the invitation and in the game.")),
        h("form.stack", words.name_field(""), onward, id="guest"),
        id="name-step",
        data_invitation=box.text if box else None,
    )


def invitation(table: OnlineTable, box: LinkBox | None) -> Html | None:
    if not table.is_joined or table.state != "waiting":
        return None
    if table.channel.trouble and not box:
        return None
    is_board, is_host = table.player is None and table.me not in table.roster.requests, table.me == table.host
    alerts = button((icon("i-bell"), _("Tell me when it is my turn")), "dialog", "online", id="alerts-button")
    if not is_board and OPEN not in table.roster.admit(table.header)[0]:
        return h("section.panel.stack", h("p", _("You may close this page meanwhile.")), alerts)
    advice = (
        _("Everyone scans this code, and holds their cards on their own phone.")
        if is_board
        else _("Send this link in a message to everybody who should play.")
    )
    link: Child = box.render(is_invitation=True) if box else h("p", h("b.thinking", _("Opening the game")))
    needs_link = any(seat.key == OPEN and not seat.kept_for for seat in table.room.seats)
    if not needs_link:
        advice, link = _("Your invitation waits on your friend’s start screen."), None
    if not (is_host or is_board):
        again = more(h("p", advice), link, label=_("Invite the missing players"))
        return h("section.panel.stack.invitation", alerts, again if needs_link else None, id="invitation")
    name = None if table.player is None else words.name_field(table.header["players"][table.player])
    return h(
        f"section.panel.stack.invitation{classes(for_board=is_board)}",
        h("h2", _("Invitation")),
        _limit_field(table),
        h("p", advice),
        link,
        h("form", name, id="guest", data_change="rename") if is_host and name else None,
        None if is_board else alerts,
        _as_board()
        if needs_link and not (is_board or table.roster.kept) and may_choose_limit(table)
        else None,
        _second_window(box.text) if box and needs_link else None,
        button(
            _("Call off this game") if is_host else _("Leave this game"), "leave", style="danger", id="leave"
        ),
        id="invitation",
    )


def _as_board() -> Html:
    return button((icon("i-device"), _("Use this screen as the shared board")), "as_board", id="as-board")


def _second_window(text: str) -> Html | None:
    """Under this machine's other name, a window has storage of its own, and so is another player."""
    for name, other in _OTHER_LOOPBACK.items():
        if text.startswith(f"http:{name}:"):
            label = _("See what your friend will see")
            return h("a.button", label, href=text.replace(name, other, 1), target="_blank")
    return None


def _rules(header: dict[str, Any]) -> list[str]:
    info = TableInfo.of(header)
    games = len(info.series.boards) if info.series else 1
    rules = [
        ngettext("A series of {n} game", "A series of {n} games", games) if info.series else "",
        words.limit_text(limit) if (limit := headers.limit_of(header)) else "",
        _("An edited board") if isinstance(header.get("board"), dict) else "",
        _("Hints are allowed") if info.allows_hints else _("No hints"),
        "" if info.counting else _("Cards cannot be looked up"),
        _("Wishing stones break a tie") if header.get("options", {}).get("tiebreak") else "",
        _("Discards can be drawn back") if header.get("options", {}).get("redraw") else "",
    ]
    return list(filter(None, rules))
