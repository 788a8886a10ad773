"""An invitation that is new here. No relay learns of this device until its player has chosen to come in."""

from collections.abc import Callable

from app.games import ENTRIES, game_name
from app.platform.html import Html, h
from app.platform.i18n import _, isolated
from app.play.channel.secret import Secret
from app.play.game import people
from app.play.online import stored
from app.play.online.preferences import prefer
from app.play.online.ticket import Ticket
from app.play.person import friends, profile
from app.play.person.friends import Friend
from app.play.person.profile import PlayerProfile
from app.screens.online import words
from app.screens.online.service import OnlineService
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page


class InvitationScreen(Screen):
    def __init__(
        self, app: Shell, ticket: Ticket, inside: Callable[[bool], Screen], friend: Friend | None
    ) -> None:
        """`inside` gives the waiting room, for somebody who wants a seat or not. A `friend` has sent it."""
        super().__init__(app)
        self.fragment, self._ticket, self._inside, self._friend = ticket.fragment, ticket, inside, friend
        self._table_id, self._name = Secret(ticket.secret).id, PlayerProfile.of(app.store).name
        self._asks_name = not (friend and self._name)
        self._tutorial = words.tutorial_button(app, ticket, "learn") if ticket.game in ENTRIES else None

    def title(self) -> str:
        return _("Invitation")

    def render(self) -> Html:
        ticket = self._ticket
        game = ticket.game if ticket.game in ENTRIES else next(iter(ENTRIES))
        join = button(_("Join the game"), "join", style="primary", type="submit", data_join=True, id="join")
        panel = h(
            "section.panel.stack.about",
            h(f"span.picture.of-{game}", ENTRIES[game].picture, aria_hidden=True),
            h("h2.game-name", game_name(game)),
            h("p", self._welcome()),
            h("p.muted", words.limit_text(ticket.limit)) if ticket.limit else None,
            h("form.stack", words.name_field(self._name) if self._asks_name else None, join, id="guest"),
            self._tutorial,
            button(_("No, thank you"), "decline", id="decline") if self._friend else words.watch_button(),
        )
        return page(self.title(), panel, words.privacy(ticket.relays), style="lobby")

    def _welcome(self) -> str:
        given = people.typed_name(self._ticket.inviter)
        if not (given or self._friend):
            return _("You are invited to a game.")
        name = self._friend.name if self._friend else isolated(given)
        return _("{name} invites you to a game.", name=name)

    def _keep_name(self) -> None:
        if self._asks_name:
            profile.change(self.app.store, name=words.typed_name(self.app))

    def on_learn(self, address: str) -> None:
        self._keep_name()
        self.app.go(address)

    def on_join(self, _value: str) -> None:
        self._keep_name()
        prefer(self.app.store)
        self.app.show(self._inside(True), push=False)

    def on_decline(self, _value: str) -> None:
        OnlineService.of(self.app).answer(self._table_id, is_accepted=False)
        self.app.go("", push=False)

    def on_watch(self, _value: str) -> None:
        prefer(self.app.store)
        self.app.host.attention().keep_awake(True)
        self.app.show(self._inside(False), push=False)


class AwaitedScreen(Screen):
    """It gives way to a table or an invitation as soon as that has come."""

    def __init__(self, app: Shell, table_id: str) -> None:
        super().__init__(app)
        self.fragment, self._table_id = f"/table/{table_id}", table_id

    def opened(self) -> None:
        for friend in friends.listed(self.app.store):
            if self._table_id in friend.declined:  # the room was opened on another device
                friends.invite(self.app.store, friend, self._table_id, "")
                self.app.go("", push=False)

    def storage_changed(self, _key: str) -> None:
        is_invited = any(self._table_id in friend.invitations for friend in friends.listed(self.app.store))
        if is_invited or stored.load(self.app.store, self._table_id):
            self.app.go(self.fragment, push=False)

    def title(self) -> str:
        return _("Waiting room")

    def render(self) -> Html:
        advice = _(
            "If it does not appear, it was called off, or it is on another of your devices. "
            "Under “My devices” you can have your games on all of them."
        )
        panel = h(
            "section.panel.stack",
            h("p", h("b.thinking", _("Looking for the game")), role="status"),
            h("p", advice),
            button((icon("i-device"), _("My devices")), "go", "/devices"),
        )
        return page(self.title(), panel, style="lobby")
