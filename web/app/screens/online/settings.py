"""The settings for games with distant friends: alerts, notifications and relays."""

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.channel.addresses import RefusedError, checked_relays
from app.play.online.preferences import Preferences, prefer
from app.play.person import alerts, profile
from app.play.person.alerts import AlertAddress
from app.play.person.profile import PlayerProfile
from app.screens.online import words
from app.screens.online.service import OnlineService
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, field, icon, more, switch

PUBLIC_NTFY = "https://ntfy.sh"  # the apps use it unless they are told otherwise


class OnlineSettingsDialog(Dialog):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        OnlineService.of(app)  # it brings an earlier release's alerts along
        self._network, self._attention = app.host.network(), app.host.attention()
        chosen = Preferences.of(app.store).relays
        self._typed = "\n".join(self._network.relays if chosen is None else chosen)
        self._problem = self._outcome = self._tested = ""

    def title(self) -> str:
        return _("Tell me when it is my turn")

    def _alerts(self) -> Child:
        address, server = PlayerProfile.of(self.app.store).alert, self._network.ntfy.partition("//")[2]
        privacy = _(
            "This needs a second free app, called “ntfy”. The steps appear when you switch it on. Its"
            " server, {server}, sees your and your friends’ internet addresses and when a turn is "
            "yours, but no names and no moves.",
            server=server,
        )
        label = _("Alert my phone, even when Keltis is closed")
        return (
            switch(label, bool(address), id="alerts", data_change="alerts"),
            h("p.muted", privacy),
            self._steps(address) if address else None,
        )

    def _steps(self, address: AlertAddress) -> Child:
        """An ordinary link would subscribe a browser tab. The two apps each need something else."""
        ntfy = self._network.ntfy
        scheme, _slashes, server = ntfy.partition("://")
        link = f"ntfy://{server}/{address.topic}{'?secure=false' * (scheme == 'http')}"
        android = (
            h("li", _("Install the app “ntfy” from Google Play or F-Droid.")),
            h("li", _("On that phone, tap this button, or scan the code with it.")),
        )
        iphone = (
            h("li", _("Install the app “ntfy” from the App Store, and allow its notifications.")),
            h("li", _("In the app, tap +. Paste or type this name as the topic, and tap “Subscribe”.")),
            None
            if ntfy == PUBLIC_NTFY
            else h("li", _("Choose “Use another server” there: {server}", server=ntfy)),
        )
        opens = _("A tap on an alert opens the game in the phone’s browser")
        return (
            more(
                h("ol", android),
                h("a.button", icon("i-bell"), _("Subscribe in the ntfy app"), href=link, id="alert-link"),
                h("div.qr", self.app.host.qr(link), role="img", aria_label=_("QR code")),
                label=_("The steps on an Android phone"),
            ),
            more(
                h("ol", iphone),
                h("p.topic", address.topic, id="alert-topic", translate="no"),
                button((icon("i-copy"), _("Copy the name")), "copy_topic", id="copy-topic"),
                h(
                    "p.muted",
                    _(
                        "If Keltis is on your home screen, switch the next line off: "
                        "the browser does not have its games."
                    ),
                ),
                label=_("The steps on an iPhone or iPad"),
            ),
            switch(opens, bool(address.page), id="alert-opens", data_change="opens")
            if self._network.own_address
            else None,
            button((icon("i-bell"), _("Send a test alert")), "test_alert", id="test-alert"),
            h("p.outcome", self._tested, role="status"),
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

    def _choose(self, address: AlertAddress | None) -> None:
        self._tested, service = "", OnlineService.of(self.app)
        prefer(self.app.store)
        profile.change(self.app.store, alert=address)
        service.manager.announce()
        service.listen()

    def on_alerts(self, value: str) -> None:
        page = OnlineService.of(self.app).page_for_alerts
        self._choose(AlertAddress.worded(alerts.new_topic(), page) if value else None)

    def on_opens(self, value: str) -> None:
        if address := PlayerProfile.of(self.app.store).alert:
            self._choose(address._replace(page=self._network.own_address if value else ""))

    async def on_copy_topic(self, _value: str) -> None:
        address = PlayerProfile.of(self.app.store).alert
        is_copied = address and await self.app.host.copy(address.topic)
        self._tested = (
            _("Copied.") if is_copied else _("The browser refused. Select the text and copy it yourself.")
        )

    def on_test_alert(self, _value: str) -> None:
        def done(is_taken: bool) -> None:
            failure = _("The server for alerts cannot be reached, or has refused.")
            self._tested = _("Sent. It should appear in ntfy now.") if is_taken else failure
            self.app.refresh()

        if address := PlayerProfile.of(self.app.store).alert:
            self._tested = _("Sending…")
            alerts.post(self._network, address, _("Alerts work."), "", done)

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
