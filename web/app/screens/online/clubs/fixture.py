"""The wait for a fixture's other player. It gives way to the game once both are ready."""

from app.games import ENTRIES, game_name, has_extra
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.club.club import Club
from app.play.club.fixtures import ClubMatch
from app.play.library.summary import Summary
from app.play.online import stored
from app.screens.online import links, words
from app.screens.online.clubs.frame import ClubFrame, Finder, names_in, way_back
from app.ui.screen import Shell
from app.ui.widgets import button, icon


class FixtureScreen(ClubFrame):
    has_columns = False

    def __init__(self, app: Shell, fragment: str, find: Finder, fixture_id: str) -> None:
        super().__init__(app, fragment, find)
        self._fixture_id = fixture_id

    def _match(self, club: Club) -> ClubMatch | None:
        match = club.seasons[club.number].match(self._fixture_id) if club.league and club.is_member else None
        return match if match and club.me in match.opened_by else None

    def follow(self, club: Club) -> None:
        if not (club.league and (match := self._match(club))):
            self._give_way(f"/club/{club.id}")
        elif (
            entry := stored.load(self.app.store, club.seasons[club.number].table_id(match))
        ) and entry.games:
            self._give_way(f"/table/{entry.id}")
        elif match.ending or not (match.is_begun or club.league.may_begin(match)):
            self._give_way(f"/club/{club.id}")

    def _give_way(self, address: str) -> None:
        self.club = None
        self.app.go(address, push=False)

    def storage_changed(self, _key: str) -> None:
        self.club_changed()

    def content(self, club: Club) -> Child:
        if not (club.league and (match := self._match(club))):
            return None
        terms, key = club.league.terms, match.fixture.opponent(club.me)
        name = names_in(club)[key]
        if key in match.opened_by:
            state = _("You are both ready. The game begins as soon as {name} has Keltis open.", name=name)
        else:
            state = _("You are ready. The game begins when {name} is ready too.", name=name)
        is_alerted = club.register.alert_of(key) and club.network.ntfy
        told = (
            _("{name} gets an alert.", name=name)
            if is_alerted
            else _("{name} sees it on the start screen.", name=name)
        )
        return h(
            "section.panel.stack.waiting-for",
            h(f"span.picture.of-{terms.game}", ENTRIES[terms.game].picture, aria_hidden=True),
            h("h2", _("Against {name}", name=name)),
            h("p", h("b", state), role="status", id="fixture-status"),
            h("p", told, " ", _("You may close this page meanwhile.")),
            h("p.muted", game_name(terms.game), " · ", words.limit_text(terms.limit)),
            way_back(club),
            self._tutorial(terms.game),
            button((icon("i-share"), h("span", _("Remind {name}", name=name))), "nudge", id="nudge"),
            button((icon("i-bell"), _("Tell me when it is my turn")), "dialog", "online", id="alerts-button"),
        )

    def _tutorial(self, game: str) -> Child:
        is_new = has_extra(game, "tutorial") and game not in Summary.of(self.app.store).played
        label = icon("i-learn"), _("New to this game? Learn it first")
        return button(label, "go", f"/learn/{game}", id="learn") if is_new else None

    async def on_nudge(self, _value: str) -> None:
        if self.club:
            address = links.address_of(self.app, self.club.register.link)
            await links.pass_on(self.app, _("I am ready for our game in the club: {link}", link=address))
