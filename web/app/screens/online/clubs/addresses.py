"""The addresses that lead to a club, and the list of the player's clubs."""

from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.club import memberships
from app.play.club.link import ROUTE, ClubLink
from app.play.club.manager import ClubManager
from app.screens.online.clubs.fixture import FixtureScreen
from app.screens.online.clubs.frame import Finder
from app.screens.online.clubs.home import ClubScreen
from app.screens.online.clubs.members import MembersScreen
from app.screens.online.clubs.past import SeasonScreen
from app.table import club_lines
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page


def route(app: Shell, address: str) -> Screen | None:
    match address[1:].split("/"):
        case ["clubs"]:
            return ClubsScreen(app)
        case ["clubs", "new"]:
            return ClubScreen(app, address, ClubManager.found)
        case ["clubs", *_link]:
            link = ClubLink.read(address.removeprefix(ROUTE), app.host.network().is_loopback)
            return ClubScreen(app, link.fragment, lambda clubs: clubs.visit(link))
        case ["club", club_id, *rest] if (own := memberships.load(app.store, club_id)) and not own.has_left:
            return _of_member(app, address, rest, lambda clubs: clubs.open(own))
    return None


def _of_member(app: Shell, address: str, rest: list[str], find: Finder) -> Screen | None:
    match rest:
        case []:
            return ClubScreen(app, address, find)
        case ["members"]:
            return MembersScreen(app, address, find)
        case ["play", fixture_id]:
            return FixtureScreen(app, address, find, fixture_id)
        case ["season", number] if number.isascii() and number.isdigit() and len(number) < 5:
            return SeasonScreen(app, address, find, int(number))
    return None


class ClubsScreen(Screen):
    fragment = "/clubs"

    def title(self) -> str:
        return _("Clubs")

    def render(self) -> Html:
        own = club_lines.all_of(self.app.store)
        about = h(
            "section.panel.stack",
            h("h2", _("A league for your family or friends")),
            h(
                "p",
                _(
                    "Send one link. Everybody plays everybody when it suits them, and the standings keep "
                    "themselves."
                ),
            ),
            button(
                (icon("i-crown"), _("Found a club")), "go", "/clubs/new", "" if own else "primary", id="found"
            ),
            h("p.muted", _("To join a club, open the link that one of its members sends you.")),
        )
        return page(self.title(), h("div.lines", own) if own else None, about, style="people")
