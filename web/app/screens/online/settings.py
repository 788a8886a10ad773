"""The settings for games with distant friends: alerts, notifications and relays."""

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.channel.addresses import RefusedError, checked_relays
from app.play.online import alerts
from app.play.online.preferences import Preferences, prefer
from app.screens.online import words
from app.screens.online.service import OnlineService
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, field, icon, more, switch


class OnlineSettingsDialog(Dialog):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._network, self._attention = app.host.network(), app.host.attention()
        chosen = Preferences.of(app.store).relays
        self._typed = "\n".join(self._network.relays if chosen is None else chosen)
        self._problem = self._outcome = self._tested = ""

    def title(self) -> str:
        return _("Tell me when it is my turn")

    def _alerts(self) -> Child:
        topic, server = Preferences.of(self.app.store).topic, self._network.ntfy.partition("//")[2]
        privacy = _(
            "This needs a second free app, called “ntfy”. The steps appear when you switch it on. Its"
            " server, {server}, sees your and your friends’ internet addresses and when a turn is "
            "yours, but no names and no moves.",
            server=server,
        )
        address = alerts.address_of(self._network, topic or "")
        steps = topic and (
            h("p", _("Open this link with the ntfy app, or scan the code with your phone, and subscribe.")),
            h("a.topic", address, href=address, target="_blank", rel="noreferrer", id="alert-topic"),
            h("div.qr", self.app.host.qr(address), role="img", aria_label=_("QR code")),
            button((icon("i-bell"), _("Send a test alert")), "test_alert", id="test-alert"),
            h("p.outcome", self._tested, role="status"),
        )
        label = _("Alert my phone, even when Keltis is closed")
        return (
            switch(label, bool(topic), id="alerts", data_change="alerts"),
            h("p.muted", privacy),
            steps or None,
        )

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
            self._alerts() if self._network.ntfy else None,
            switch(
                _("Show a notification while Keltis is open in the background"),
                is_on,
                id="notify",
                data_change="notify",
            ),
            h("p.problem", obstacles[permission]) if permission in obstacles else None,
            h(
                "p.muted",
                _("That works on computers, but not on most phones."),
            ),
            more(
                h("p.muted", words.keep_seat()),
                h("p.muted", words.about_relays()),
                field(_("Servers for new games: up to five, one on each line. Running games gain them"), box),
                h("p.problem", self._problem, role="alert") if self._problem else None,
                h(
                    "div.buttons",
                    button(_("Save"), "save_relays", style="primary", type="submit", id="save-relays"),
                    button(_("Use this site’s servers"), "reset_relays"),
                ),
                h("p.outcome", self._outcome, role="status"),
                label=_("More: servers and privacy"),
            ),
            id="online-settings",
        )

    def on_alerts(self, value: str) -> None:
        self._tested = ""
        prefer(self.app.store, topic=alerts.new_topic() if value else "")
        OnlineService.of(self.app).manager.announce()

    def on_test_alert(self, _value: str) -> None:
        def done(is_taken: bool) -> None:
            failure = _("The server for alerts cannot be reached, or has refused.")
            self._tested = _("Sent. It should appear in ntfy now.") if is_taken else failure
            self.app.refresh()

        if topic := Preferences.of(self.app.store).topic:
            self._tested = _("Sending…")
            alerts.post(self._network, topic, _("Alerts work."), done)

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
            OnlineService.of(self.app).manager.announce(with_relays=True)
            self._outcome = (
                _("Saved.") if relays else _("Saved. With no server, you can only play turn by turn by link.")
            )

    def on_reset_relays(self, _value: str) -> None:
        prefer(self.app.store, relays=None)
        self._typed, self._problem, self._outcome = "\n".join(self._network.relays), "", _("Saved.")
