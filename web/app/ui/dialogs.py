"""The dialogs that any screen can open by name."""

import re

from app.platform.html import Child, h
from app.platform.i18n import LANGUAGES, _
from app.platform.settings import CHOICES, SWITCHES
from app.platform.settings import KEY as SETTINGS_KEY
from app.ui.screen import Dialog
from app.ui.widgets import button, field, icon, select, switch
from keltis_core import KeltisError


class SettingsDialog(Dialog):
    def title(self) -> str:
        return _("Settings")

    def body(self) -> Child:
        automatic = {"auto": _("Same as this device")}
        speeds = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "instant": _("No pauses")}
        return h(
            "form.stack",
            self._choice("language", _("Language"), automatic | LANGUAGES),
            self._choice(
                "theme", _("Light or dark screen"), automatic | {"light": _("Light"), "dark": _("Dark")}
            ),
            self._choice("speed", _("How fast the computer moves"), {"auto": _("Automatic")} | speeds),
            self._choice("sort", _("Sort my cards"), {"colour": _("By colour"), "number": _("By number")}),
            self._switch("sound", _("Play sounds")),
            self._switch("shortcuts", _("If I have a keyboard: let single keys make moves")),
            h("h3", _("Help while I play")),
            self._switch("unseen", _("Let me look up which cards or tiles have not turned up yet")),
            self._switch(
                "shut_out", _("Tell me when playing one card means that I cannot play others later")
            ),
            self._switch("ending", _("Warn me before a move that ends the game")),
            self._switch("odds", _("Dice game: before I roll again, show how likely each result is")),
            self._switch(
                "rival_stones",
                _("Neue Wege: show which wishing stones (gems that score points) the others have"),
            ),
            button(
                (icon("i-bell"), _("Set up alerts for games with friends")),
                "dialog",
                "online",
                id="online-button",
            ),
            button((icon("i-device"), _("My devices")), "go", "/devices", id="devices-button"),
            id="settings",
            data_change="settings",
        )

    def _choice(self, name: str, label: str, options: dict[str, str]) -> Child:
        chosen = self.app.settings.choice(name)
        return field(label, select(options, chosen, name=name, id=f"setting-{name}"), "inline")

    def _switch(self, name: str, label: str) -> Child:
        return switch(label, self.app.settings.is_on(name), name=name, id=f"setting-{name}")

    def on_settings(self, _value: str) -> None:
        form = self.app.host.form("settings")
        self.app.settings.change(
            {name: form[name] for name in CHOICES} | {name: name in form for name in SWITCHES}
        )
        self.app.storage_changed(SETTINGS_KEY)


class OpenLinkDialog(Dialog):
    pasted = ""
    problem: KeltisError | None = None

    def title(self) -> str:
        return _("Open a link")

    def body(self) -> Child:
        box = h(
            "textarea", self.pasted, name="text", id="pasted", rows=5, data_focus=True, spellcheck="false"
        )
        return h(
            "form.stack",
            field(_("Paste a game’s link or code, or the whole message that holds it."), box),
            h("p.problem", self.problem.describe(_), role="alert") if self.problem else None,
            button(_("Open"), "open_pasted", style="primary", type="submit"),
            id="open-link",
        )

    def on_open_pasted(self, _value: str) -> None:
        self.pasted = self.app.host.form("open-link").get("text", "")
        try:
            self.app.go(self._address())
        except KeltisError as error:
            self.problem = error

    def _address(self) -> str:
        """The route in the text, or else all of it, in which a link is then sought."""
        route = re.search(r"(?:#|%23)(/[\w/-]+)", self.pasted)
        if re.search(r"(?i)clubs(/|%(25)*2F)klt", self.pasted):
            return f"/clubs/{self.pasted}"
        if route and not route[1].startswith("/join/"):
            return route[1]
        # A long invitation may be wrapped, as any link may.
        is_invitation = re.search(r"(?i)join(/|%(25)*2F)klt", self.pasted)
        return f"/join/{self.pasted}" if is_invitation else f" {self.pasted}"


BY_NAME: dict[str, type[Dialog]] = {"settings": SettingsDialog, "open": OpenLinkDialog}
