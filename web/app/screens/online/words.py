"""What the waiting room and the table both say."""

from typing import assert_never

from app.games import has_extra
from app.platform.html import Html, classes, h, join
from app.platform.i18n import _, without_controls
from app.play.library import listing
from app.play.online.game import OnlineGame
from app.play.online.ticket import Ticket
from app.ui.screen import Shell
from app.ui.widgets import button, field, icon, icon_button, spoken
from keltis_core.checks import MAX_NAME


def privacy() -> str:
    return _(
        "Moves travel through relays: open servers that other people run. A relay sees your internet "
        "address and when you move, but no names and no moves. Whoever has the invitation can watch, and a "
        "determined friend could decode the deck, so play with people you trust."
    )


def trouble(table: OnlineGame) -> str:
    """Why nothing gets through; "" if something does, or may yet."""
    if table.channel.is_outdated:
        return _("A player has a newer version of Keltis. Reload to update.")
    if not table.entry.relays:
        return _("This table has no relay, so turns travel by link.")
    match table.channel.trouble:
        case "":
            return ""
        case "unreachable":
            return _("No relay can be reached. Trying again…")
        case "silent":
            return _("The relay does not answer. Trying again…")
        case "limited":
            return _("The relay asks us to slow down. Trying again…")
        case "refused":
            return _("The relay refuses this game. Trying again…")
        case "forgetful":
            return _("The relay does not keep this game. Trying again…")
        case "clock":
            return _("The relay refuses this device’s time. Check its clock.")
        case other:
            assert_never(other)


def connection(table: OnlineGame) -> Html:
    channel, is_mine = table.channel, table.state == "mine"
    if not table.entry.relays:
        state, text = "by-link", _("By link")
    elif channel.trouble:
        state, text = "waiting", _("Not sent yet") if channel.pending and not is_mine else _("No connection")
    elif channel.pending:
        state, text = "sending", _("Sending…")
    elif not is_mine and any(m.moves and m.key == table.me for m in channel.messages):
        state, text = "sent", _("Sent")
    else:
        state, text = ("connected", _("Connected")) if channel.is_connected else ("sending", _("Connecting…"))
    sign = icon({"waiting": "i-warning", "sending": "i-upload", "by-link": "i-link"}.get(state, "i-check"))
    return h(f"span.connection.{state}", sign, text, id="connection", data_connection=state)


def keep_seat() -> str:
    return _(
        "Safari forgets a seat after a week without a visit. To keep it, save the link from "
        "“Play on another device”."
    )


def reseated(name: str) -> str:
    return _("The seat of {name} was given to a new device.", name=name)


def tutorial_button(app: Shell, ticket: Ticket) -> Html | None:
    """For somebody who has finished no game of this kind here. The tutorial leads back to the table."""
    played = (save.game for save in listing.counted(app.store))
    if not has_extra(ticket.game, "tutorial") or ticket.game in played:
        return None
    label = icon("i-learn"), _("New to this game? Learn it first")
    return button(label, "go", f"/learn/{ticket.game}{ticket.fragment}", id="learn")


def dot(is_here: bool) -> Html:
    word = _("here") if is_here else _("away")
    return h(f"span.presence{classes(here=is_here)}", spoken(word), title=word)


def name_field(name: str) -> Html:
    box = h("input", name="name", id="own-name", value=name, maxlength=MAX_NAME, autocomplete="nickname")
    return field(_("Your name (optional)"), box)


def typed_name(app: Shell) -> str:
    """What is in that field, in the form `guest`."""
    return without_controls(app.host.form("guest").get("name", "")).strip()[:MAX_NAME]


def watch_button() -> Html:
    return button((icon("i-eye"), _("Watch, or be the shared board")), "watch", id="watch")


def by_hand_buttons(action: str, value: str = "") -> Html:
    send = button((icon("i-share"), _("Send the link")), action, value, "primary", id="by-hand")
    return join(send, icon_button("i-link", _("Open a link"), "dialog", "open"))
