"""Links to a table, and the ways to pass one on."""

from typing import Protocol

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.online.table import OnlineTable
from app.play.online.ticket import Ticket
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, field, icon

MAX_IN_QR = 1500  # characters; a denser code cannot be read off a screen


class Addressed(Protocol):
    """A link to a table, to a club, or to the player's own devices."""

    @property
    def fragment(self) -> str: ...
    @property
    def relays(self) -> tuple[str, ...]: ...


def address_of(app: Shell, ticket: Addressed) -> str:
    """A table on a loopback relay exists only on this machine, so its links stay here."""
    is_local = any(address.startswith("ws:") for address in ticket.relays)
    own = app.host.network().own_address
    return f"{own if is_local else app.host.address or own}#{ticket.fragment}"


async def pass_on(app: Shell, text: str, by_sheet: bool = True) -> None:
    if by_sheet and app.host.can_share and await app.host.share(text):
        return
    if await app.host.copy(text):
        app.toast(_("Copied. Paste it into a message."))
    else:
        app.report(_("The browser refused. Select the text and copy it yourself."))


class LinkBox:
    """A link with its buttons and QR code. Its owner takes `send` and `copy`, or those with `_invitation`."""

    def __init__(self, app: Shell, text: str) -> None:
        self.app, self.text = app, text
        self.code = app.host.qr(text) if len(text) <= MAX_IN_QR else None

    def render(self, is_invitation: bool = False) -> Child:
        can_share, of = self.app.host.can_share, "_invitation" if is_invitation else ""
        send = button((icon("i-share"), _("Send…")), f"send{of}", style="primary", data_focus=True)
        copy = button(
            (icon("i-copy"), _("Copy the link")),
            f"copy{of}",
            style="" if can_share else "primary",
            data_focus=True,
        )
        box = h(
            "textarea.link",
            self.text,
            readonly=True,
            rows=2,
            id="table-link",
            data_invitation=self.text if is_invitation else None,
        )
        scan = h("p.muted", _("Or point a phone’s camera at this square:"))
        return (
            h("div.buttons", send if can_share else None, copy),
            field(_("The link"), box, "muted"),
            (scan, h("div.qr", self.code, role="img", aria_label=_("QR code"))) if self.code else None,
            h(
                "p.muted",
                _("This copy has no public address, so your friend pastes the code into “Open a link”."),
            )
            if self.text.startswith("#")
            else None,
        )


class LinkDialog(Dialog):
    def __init__(self, app: Shell, title: str, purpose: str, ticket: Ticket) -> None:
        super().__init__(app)
        self._title, self._purpose, self._box = title, purpose, LinkBox(app, address_of(app, ticket))

    def title(self) -> str:
        return self._title

    def body(self) -> Child:
        return h("div.stack", h("p", self._purpose), self._box.render())

    async def on_send(self, _value: str) -> None:
        await pass_on(self.app, self._box.text)

    async def on_copy(self, _value: str) -> None:
        await pass_on(self.app, self._box.text, by_sheet=False)


def watch_dialog(app: Shell, table: OnlineTable) -> Dialog:
    purpose = _(
        "Whoever opens this can watch, and sees nobody’s cards. A tablet in the middle of the room "
        "can show the board that way."
    )
    return LinkDialog(app, _("Let others watch"), purpose, table.invitation())
