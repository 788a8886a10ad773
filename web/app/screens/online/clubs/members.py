"""A club's members, and what the player and the organiser can change."""

from collections.abc import Callable
from functools import partial

from app.games import game_name
from app.platform.html import Child, Html, h
from app.platform.i18n import _, without_controls
from app.play.channel.addresses import RefusedError
from app.play.club import organising
from app.play.club.club import Club
from app.play.club.members import MAX_MEMBERS, Member
from app.play.person import profile
from app.play.person.profile import PlayerProfile
from app.play.start import setup
from app.screens.online import words
from app.screens.online.clubs import door
from app.screens.online.clubs.frame import ClubFrame, name_of, names_in, section, way_back
from app.screens.online.service import OnlineService
from app.ui.question import QuestionDialog
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, field, icon
from keltis_core.checks import MAX_NAME


def name_fields(app: Shell, club: Club, with_club: bool) -> Html:
    """Their screen takes the action `name`."""
    name = club.register.charter.name if club.register.charter else ""
    box = h(
        "input",
        name="club",
        id="club-name",
        value=name,
        placeholder=without_controls(name_of(club)),
        maxlength=MAX_NAME,
        autocomplete="off",
    )
    own = words.name_field(PlayerProfile.of(app.store).name)
    return h(
        "form.stack",
        own,
        field(_("The club’s name"), box) if with_club else None,
        id="guest",
        data_change="name",
    )


def keep_names(app: Shell, club: Club) -> None:
    typed = app.host.form("guest")
    profile.change(app.store, name=words.typed_name(app))
    if "club" in typed:
        organising.rename(club, typed["club"])
    club.tell_profile()
    OnlineService.of(app).listen()


class MembersScreen(ClubFrame):
    def follow(self, club: Club) -> None:
        if not club.is_member:
            self.club = None
            self.app.go(f"/club/{club.id}", push=False)

    def content(self, club: Club) -> Child:
        names, present = names_in(club), club.register.present
        rows = (self._row(club, member, names[member.key]) for member in present)
        heading = f"{_('Members')} · {_('{n} of {total}', n=len(present), total=MAX_MEMBERS)}"
        is_running = club.league and not club.league.is_closed
        for_organiser = section(
            _("For the organiser"),
            h("p.muted", _("Tap a member to remove them, or to hand your role on.")),
            button((icon("i-link"), _("Make a new link")), "renew", id="renew"),
            button((icon("i-flag"), _("End the season now")), "end_season", id="end-season")
            if is_running
            else None,
        )
        return (
            h("div.club-column", way_back(club), section(heading, h("div.lines", rows))),
            h(
                "div.club-column",
                section(
                    _("Settings"),
                    name_fields(self.app, club, club.is_organiser),
                    button(
                        (icon("i-bell"), _("Tell me when it is my turn")),
                        "dialog",
                        "online",
                        id="alerts-button",
                    ),
                ),
                for_organiser if club.is_organiser else None,
                button(_("Leave the club"), "leave", style="danger", id="leave"),
                door.privacy(club),
            ),
        )

    def _row(self, club: Club, member: Member, name: str) -> Html:
        is_me, charter = member.key == club.me, club.register.charter
        is_here, is_organiser = member in club.company.here, charter and charter.organiser == member.key
        about = [_("you") if is_me else _("here") if is_here else "", _("organiser") if is_organiser else ""]
        label = (
            words.dot(is_me or is_here),
            h("span", h("b", name), h("small", ", ".join(filter(None, about)))),
        )
        if is_me:
            return h("div.plain-line", label)
        return button(label, "member", member.key, "line", id=f"member-{member.key[:8]}")

    def _ask(self, title: str, text: str, act: Callable[[Club], None]) -> None:
        if self.club:
            self.app.open_dialog(QuestionDialog(self.app, title, text, title, partial(act, self.club)))

    def on_name(self, _value: str) -> None:
        if self.club:
            keep_names(self.app, self.club)

    def on_member(self, key: str) -> None:
        if self.club:
            self.app.open_dialog(MemberDialog(self.app, self.club, key))

    def on_renew(self, _value: str) -> None:
        def renew(club: Club) -> None:
            organising.renew_link(club)
            self.app.go(f"/club/{club.id}")
            self.app.toast(_("The club has a new link. You find it under “Invite members”."))

        text = _("The old link stops working. All members stay, and the messages start afresh.")
        self._ask(_("Make a new link"), text, renew)

    def on_end_season(self, _value: str) -> None:
        def end(club: Club) -> None:
            organising.end_season(club)
            self.app.go(f"/club/{club.id}")

        text = _("No further game can begin. Running games go on, and count.")
        self._ask(_("End the season now"), text, end)

    def on_leave(self, _value: str) -> None:
        text = _(
            "You lose your running games in the club. If you have played under half of this season’s games, "
            "they all leave the standings."
        )
        if self.club and self.club.is_organiser and len(self.club.register.present) > 1:
            text += " " + _("The member who has been here longest becomes the organiser.")
        self._ask(_("Leave the club"), text, organising.leave)


class MemberDialog(Dialog):
    def __init__(self, app: Shell, club: Club, key: str) -> None:
        super().__init__(app)
        self._club, self._key, self._name = club, key, names_in(club).get(key, "")
        self._game = setup.stored_form(app.store)["game"]

    def title(self) -> str:
        return self._name

    def body(self) -> Child:
        invite = icon("i-invite"), _("Invite to {game}", game=game_name(self._game))
        for_organiser = (
            button((icon("i-crown"), _("Make organiser")), "hand_on", id="hand-on"),
            button(_("Remove from the club"), "remove", style="danger", id="remove"),
        )
        return h(
            "div.stack",
            button(invite, "invite", style="primary", id="invite-member"),
            h("p.muted", _("A game just for fun. It stays out of the standings.")),
            for_organiser if self._club.is_organiser else None,
        )

    def on_invite(self, _value: str) -> None:
        if not (friend := self._club.company.befriend(self._key)):
            raise RefusedError(_("That works once {name} has opened Keltis again.", name=self._name))
        self.app.go(f"/invite/{self._game}/{friend.id}")

    def on_hand_on(self, _value: str) -> None:
        text = _("{name} becomes the organiser in your place. You cannot take that back.", name=self._name)
        self._ask(_("Make organiser"), text, organising.hand_on)

    def on_remove(self, _value: str) -> None:
        text = _(
            "{name} loses any running games in the club. With under half of this season’s games played, they "
            "all leave the standings. To keep somebody out for good, also make a new link.",
            name=self._name,
        )
        self._ask(_("Remove from the club"), text, organising.remove)

    def _ask(self, title: str, text: str, act: Callable[[Club, str], None]) -> None:
        self.app.open_dialog(
            QuestionDialog(self.app, title, text, title, partial(act, self._club, self._key))
        )
