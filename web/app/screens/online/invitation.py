"""An invitation that is new here. No relay learns of this device until its player has chosen to come in."""

from collections.abc import Callable

from app.games import ENTRIES, game_name
from app.platform.html import Html, h
from app.platform.i18n import _, isolated
from app.play.game import people
from app.play.online.preferences import Preferences, prefer
from app.play.online.ticket import Ticket
from app.screens.online import words
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, page


class InvitationScreen(Screen):
    def __init__(self, app: Shell, ticket: Ticket, inside: Callable[[bool], Screen]) -> None:
        """`inside` gives the waiting room, for somebody who wants a seat or not."""
        super().__init__(app)
        self.fragment, self._ticket, self._inside = ticket.fragment, ticket, inside
        self._preferences = Preferences.of(app.store)
        self._tutorial = words.tutorial_button(app, ticket) if ticket.game in ENTRIES else None

    def title(self) -> str:
        return _("Invitation")

    def render(self) -> Html:
        ticket, name = self._ticket, people.typed_name(self._ticket.inviter)
        game = ticket.game if ticket.game in ENTRIES else next(iter(ENTRIES))
        welcome = (
            _("{name} invites you to a game.", name=isolated(name))
            if name
            else _("You are invited to a game.")
        )
        join = button(_("Join the game"), "join", style="primary", type="submit", data_join=True, id="join")
        panel = h(
            "section.panel.stack.about",
            h(f"span.picture.of-{game}", ENTRIES[game].picture, aria_hidden=True),
            h("h2.game-name", game_name(game)),
            h("p", welcome),
            h("p.muted", words.limit_text(ticket.limit)) if ticket.limit else None,
            h("form.stack", words.name_field(self._preferences.name), join, id="guest"),
            self._tutorial,
            words.watch_button(),
        )
        return page(self.title(), panel, words.privacy(ticket.relays), style="lobby")

    def on_join(self, _value: str) -> None:
        prefer(self.app.store, name=words.typed_name(self.app))
        self.app.show(self._inside(True), push=False)

    def on_watch(self, _value: str) -> None:
        prefer(self.app.store)
        self.app.host.attention().keep_awake(True)
        self.app.show(self._inside(False), push=False)
