"""What the waiting room and the table both say."""

from collections.abc import Sequence
from typing import assert_never

from app.games import has_extra
from app.platform.html import Html, classes, h
from app.platform.i18n import _, without_controls
from app.play.channel.pool import Trouble
from app.play.library.summary import Summary
from app.play.online.table import OnlineTable
from app.play.online.ticket import Ticket
from app.ui.durations import duration
from app.ui.screen import Shell
from app.ui.widgets import button, field, icon, more, spoken
from keltis_core.checks import MAX_NAME


def privacy(relays: Sequence[str] = ()) -> Html:
    hosts = ", ".join(address.partition("//")[2] for address in relays)
    used = h("p.muted", _("This game’s servers: {relays}", relays=hosts)) if hosts else None
    return more(h("p.muted", about_relays()), used, label=_("More: who can see this game?"))


def about_relays() -> str:
    return _(
        "Moves travel through Nostr relays: open message servers that other people run. A server sees your "
        "internet address and when you move, but no names and no moves. Whoever has the invitation can "
        "watch. No device knows the deck, and it is checked when the game is over."
    )


def trouble(table: OnlineTable) -> str:
    """Why nothing gets through; "" if something does, or may yet."""
    if table.channel.is_outdated:
        return _("A player has a newer version of Keltis. Reload to update.")
    if not table.entry.relays:
        return _("No server is set for games with friends.")
    return about_trouble(table.channel.trouble)


def about_trouble(found: Trouble) -> str:
    match found:
        case "":
            return ""
        case "unreachable":
            return _("No connection. Trying again…")
        case "silent":
            return _("The server does not answer. Trying again…")
        case "limited":
            return _("The server is busy. Trying again…")
        case "refused":
            return _("The server refuses this game. Trying again…")
        case "forgetful":
            return _("The server does not keep this game. Trying again…")
        case "clock":
            return _("The server refuses this device’s time. Check its clock.")
        case other:
            assert_never(other)


def connection(table: OnlineTable) -> Html:
    channel, is_mine = table.channel, table.state == "mine"
    if channel.trouble:
        state, text = "waiting", _("Not sent yet") if table.is_pending else _("No connection")
    elif table.is_pending:
        state, text = "sending", _("Sending…")
    elif not is_mine and table.game and table.game.has_moved:
        state, text = "sent", _("Sent")
    else:
        state, text = ("connected", _("Connected")) if channel.is_connected else ("sending", _("Connecting…"))
    sign = icon({"waiting": "i-warning", "sending": "i-upload"}.get(state, "i-check"))
    return h(f"span.connection.{state}", sign, text, id="connection", data_connection=state)


def limit_text(limit: int) -> str:
    return _("Time for each turn: {time}", time=duration(limit))


def tutorial_button(app: Shell, ticket: Ticket, action: str = "go") -> Html | None:
    """For somebody who has finished no game of this kind here. The tutorial leads back to the table."""
    played = Summary.of(app.store).played
    if not has_extra(ticket.game, "tutorial") or ticket.game in played:
        return None
    label = icon("i-learn"), _("New to this game? Learn it first")
    return button(label, action, f"/learn/{ticket.game}{ticket.fragment}", id="learn")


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
    return button((icon("i-eye"), _("Just watch")), "watch", id="watch")
