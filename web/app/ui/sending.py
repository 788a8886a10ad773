"""Passing a page's own address on, by the system's share sheet or the clipboard."""

from app.platform.html import Child, h
from app.platform.i18n import _
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button


def warning_text(shared_as: str) -> str:
    """For a link that shows a deal which others play too: "daily" or "challenge"."""
    if shared_as == "daily":
        return _("This link gives away the game of the day. For a friend who looks first, it will not count.")
    return _("This link gives away the challenge. For a friend who looks first, it will not count.")


class WarningDialog(Dialog):
    def __init__(self, app: Shell, fragment: str, shared_as: str) -> None:
        super().__init__(app)
        self._fragment, self._shared_as = fragment, shared_as

    def title(self) -> str:
        return _("Share")

    def body(self) -> Child:
        return h(
            "div.stack",
            h("p", warning_text(self._shared_as), " ", _("They are asked before it opens.")),
            button(_("Share anyway"), "send_anyway", style="primary", id="send-anyway"),
            button(_("Not now"), "close"),
        )

    async def on_send_anyway(self, _value: str) -> None:
        self.app.close_dialog()
        await send_address(self.app, self._fragment)


async def send_address(app: Shell, fragment: str, shared_as: str = "") -> None:
    if shared_as:
        app.open_dialog(WarningDialog(app, fragment, shared_as))
        return
    host = app.host
    text = f"{host.address}#{fragment}"
    if host.can_share and await host.share(text):
        return
    if not await host.copy(text):
        app.report(_("The browser refused. Copy the link from its address bar."))
    elif host.address:
        app.toast(_("The link is copied."))
    else:
        note = _("This copy has no public address, so your friend pastes the code into “Open a link”.")
        app.toast(f"{_('Copied.')} {note}")


def by_link_text() -> str:
    return _(
        "This needs no server: after each turn you send a link, and get one back. "
        "The link holds all hidden cards, so play with people you trust."
    )
