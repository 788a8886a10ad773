"""The settings for games with distant friends, and reactions."""

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.online.addresses import RefusedError, checked_relays
from app.play.online.preferences import Preferences, prefer
from app.play.online.presence import REACTIONS
from app.screens.online import words
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, field, switch


class OnlineSettingsDialog(Dialog):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._network, self._attention = app.host.network(), app.host.attention()
        chosen = Preferences.of(app.store).relays
        self._typed = "\n".join(self._network.relays if chosen is None else chosen)
        self._problem = self._outcome = ""

    def title(self) -> str:
        return _("Games with distant friends")

    def body(self) -> Child:
        permission = self._attention.permission()
        is_on = Preferences.of(self.app.store).notifies and permission == "granted"
        obstacles = {
            "": _("This browser cannot show notifications here."),
            "denied": _("Notifications are blocked in this browser’s settings for the site."),
        }
        box = h(
            "textarea",
            self._typed,
            name="relays",
            id="relays",
            rows=4,
            spellcheck="false",
            autocapitalize="off",
        )
        return h(
            "form.stack",
            switch(_("Notify me when it is my turn"), is_on, id="notify", data_change="notify"),
            h("p.problem", obstacles[permission]) if permission in obstacles else None,
            h(
                "p.muted",
                _("A closed page cannot notify you: keep a tab open, or let your friends nudge you."),
            ),
            field(_("Relays for the tables that you make: up to five, one on each line"), box),
            h("p.problem", self._problem, role="alert") if self._problem else None,
            h(
                "div.buttons",
                button(_("Save"), "save_relays", style="primary", type="submit", id="save-relays"),
                button(_("Use this site’s relays"), "reset_relays"),
            ),
            h("p.outcome", self._outcome, role="status"),
            h("p.muted", words.privacy()),
            id="online-settings",
        )

    async def on_notify(self, value: str) -> None:
        prefer(self.app.store, notifies=bool(value))
        if value and self._attention.permission() == "default":
            await self._attention.ask_permission()

    def on_save_relays(self, _value: str) -> None:
        self._typed, self._problem, self._outcome = self.app.host.form("online-settings")["relays"], "", ""
        try:
            relays = list(checked_relays(self._typed.replace(",", " ").split(), self._network.is_loopback))
        except RefusedError as error:
            self._problem = str(error)
        else:
            prefer(self.app.store, relays=None if relays == self._network.relays else relays)
            self._outcome = _("Saved.") if relays else _("Saved. With no relay, turns travel by link.")

    def on_reset_relays(self, _value: str) -> None:
        prefer(self.app.store, relays=None)
        self._typed, self._problem, self._outcome = "\n".join(self._network.relays), "", _("Saved.")


class ReactionsDialog(Dialog):
    def title(self) -> str:
        return _("Say something")

    def body(self) -> Child:
        choices = (button(_(text), "react", word, id=f"say-{word}") for word, text in REACTIONS.items())
        return h("div.stack", choices, h("p.muted", _("Only those who are here just now will see it.")))
