"""What the waiting room and the table both say."""

from typing import assert_never

from app.platform.html import Html, classes, h, join
from app.platform.i18n import _, without_controls
from app.play.online.table import OnlineTable
from app.ui.screen import Shell
from app.ui.widgets import button, field, icon, icon_button, spoken
from keltis_core.checks import MAX_NAME


def privacy() -> str:
    return _(
        "Moves travel through relays: open servers that other people run. A relay sees your internet "
        "address and when you move, but no names and no moves. Whoever has the invitation can watch, and a "
        "determined friend could decode the deck, so play with people you trust."
    )


def trouble(table: OnlineTable) -> str:
    """Why nothing gets through; "" if something does, or may yet."""
    transport = table.transport
    if transport.is_outdated:
        return _("A player has a newer version of Keltis. Reload to update.")
    if not transport.relays:
        return _("This table has no relay, so turns travel by link.")
    match transport.trouble:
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
        case "clock":
            return _("The relay refuses this device’s time. Check its clock.")
        case other:
            assert_never(other)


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
