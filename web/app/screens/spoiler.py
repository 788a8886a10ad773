"""The question before a link that would give away a deal which the player has yet to play."""

from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.game import facts
from app.play.start.spoilers import Spoiler
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page


class SpoilerScreen(Screen):
    def __init__(self, app: Shell, address: str, spoiler: Spoiler) -> None:
        super().__init__(app)
        self.fragment, self._spoiler = address, spoiler

    def title(self) -> str:
        return _("Game of the day") if self._spoiler.kind == "daily" else _("Challenge")

    def render(self) -> Html:
        spoiler = self._spoiler
        if spoiler.is_begun:
            shows = _("This link shows what is to come in a game that you are still playing.")
        elif spoiler.kind == "daily":
            shows = _("This link shows a game of the day that you have not played yet.")
        else:
            shows = _("This link shows a challenge that you have not played yet.")
        text = shows, " ", _("Looking is help: after it, your win would not count.")
        label = icon("i-play"), _("Continue my game") if spoiler.is_begun else _("Play it first")
        ways_on = (
            button(label, "go", spoiler.own_game, "primary", id="play-first") if spoiler.own_game else None,
            button((icon("i-eye"), _("Look anyway")), "look", id="look"),
        )
        content = icon("knot", "art"), h("p", text, id="spoiler"), h("div.stack", ways_on)
        return page(self.title(), h("div.nothing-yet", content))

    def on_look(self, _value: str) -> None:
        facts.note_help(self.app.store, self._spoiler.deal)
        self.app.go(self.fragment, push=False)
