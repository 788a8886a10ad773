"""What all of a club's screens share: opening the club, and the names of its members."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable

from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, isolated, without_controls
from app.play.channel.addresses import RefusedError
from app.play.club.club import Club
from app.play.club.manager import ClubManager
from app.screens.online import words
from app.screens.online.service import OnlineService
from app.table.club_lines import club_name
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page

Finder = Callable[[ClubManager], Club]


def names_in(club: Club) -> dict[str, str]:
    """By key: a different name for each, ready to be shown. Of namesakes, former members come last."""
    names, taken = {}, Counter[str]()
    numbered = enumerate(club.register.members.values(), 1)
    for number, member in sorted(numbered, key=lambda each: bool(each[1].gone)):
        taken[member.name] += 1
        shown = isolated(member.name) + (f" {taken[member.name]}" if taken[member.name] > 1 else "")
        names[member.key] = shown if member.name else _("Member {n}", n=number)
    return names


def name_of(club: Club) -> str:
    register = club.register
    founder = register.members.get(register.link.founder)
    return club_name(register.charter.name if register.charter else "", founder.name if founder else "")


def section(heading: Child, *content: Child, **attributes: str | None) -> Html:
    return h("section.panel.stack", h("h2", heading), content, **attributes)


def trouble(club: Club) -> str:
    channels = club.register.channels
    if any(channel.is_outdated for channel in channels):
        return _("A player has a newer version of Keltis. Reload to update.")
    return words.about_trouble(channels[-1].trouble)


def way_back(club: Club) -> Html:
    return button((icon("i-back"), _("To the club")), "go", f"/club/{club.id}", id="to-club")


class ClubFrame(Screen):
    has_columns = True  # for a member, on a wide screen

    def __init__(self, app: Shell, fragment: str, find: Finder) -> None:
        super().__init__(app)
        self.fragment, self._find = fragment, find
        self.service = OnlineService.of(app)
        self.club: Club | None = None
        self._problem = ""

    @abstractmethod
    def content(self, club: Club) -> Child: ...

    def follow(self, club: Club) -> None:
        """The club has changed."""

    def opened(self) -> None:
        self.service.when_loaded(self._loaded)

    def _loaded(self, has_come: bool) -> None:
        if self.app.screen is not self:
            return
        try:
            if not has_come:
                raise RefusedError(_("A part of the game could not be downloaded. Check the connection."))
            self.club = self._find(self.service.clubs)
        except RefusedError as error:
            self._problem = str(error)
            return
        self.service.listen()
        self.club_changed()

    def club_changed(self) -> None:
        if (club := self.club) and (club.is_closed or club.membership.has_left):
            self.club = None
            is_anew = self.service.clubs.is_member_of(club.id)
            self.app.go(f"/club/{club.id}" if is_anew else "/clubs", push=False)
        elif club:
            self.follow(club)

    def title(self) -> str:
        return without_controls(self.heading())

    def heading(self) -> str:
        return name_of(self.club) if self.club else _("Clubs")

    def render(self) -> Html:
        if self._problem:
            retry = button(_("Try again"), "retry", style="primary")
            content: Child = h("section.panel.stack", h("p.problem", self._problem, role="alert"), retry)
        elif not self.club:
            content = h("section.panel", h("p", h("b.thinking", _("Opening the club")), role="status"))
        else:
            problem = trouble(self.club)
            content = (
                h("p.problem", problem, role="status", id="trouble") if problem else None,
                self.content(self.club),
            )
        is_wide = self.has_columns and self.club and self.club.is_member and not self._problem
        return page(self.heading(), content, style=f"people.club{classes(in_columns=is_wide)}")

    def on_retry(self, _value: str) -> None:
        self._problem = ""
        self.opened()
