"""A club's page."""

from app.platform.html import Child, Html, h
from app.platform.i18n import _, isolated
from app.play.channel.addresses import RefusedError
from app.play.club import organising
from app.play.club.club import Club
from app.play.club.company import Posting
from app.play.club.standings import League
from app.play.online import lines
from app.play.online.talk import MAX_LENGTH
from app.play.person import profile
from app.play.person.profile import PlayerProfile
from app.screens.online import links, words
from app.screens.online.clubs import door, league, members
from app.screens.online.clubs.beginning import SeasonForm
from app.screens.online.clubs.frame import ClubFrame, Finder, names_in, section
from app.screens.online.clubs.league import Names
from app.table import club_lines
from app.ui.durations import ago
from app.ui.screen import Shell
from app.ui.widgets import button, icon, line_button, more

LATEST_RESULTS, LATEST_POSTINGS, FIRST_GAMES, PAST_SEASONS = 3, 40, 5, 3


def _why_idle(present: League, me: str) -> str:
    if me not in present.players:
        return _("You play from the next season on.")
    if len(present.players) == 1:
        return _("Your games appear here as soon as somebody joins.")
    return _("You have played all your games.")


class ClubScreen(ClubFrame):
    def __init__(self, app: Shell, fragment: str, find: Finder) -> None:
        super().__init__(app, fragment, find)
        self._form = SeasonForm(app)
        self._box: links.LinkBox | None = None
        self._begins_season = False  # as soon as the relays have been read
        self._said = 0  # each line is written in a fresh field
        self._seasons_shown = PAST_SEASONS
        self._came_for_message: bool | None = None  # then the messages are at the top

    def follow(self, club: Club) -> None:
        if club.is_joined and self.fragment != f"/club/{club.id}":
            self.fragment = f"/club/{club.id}"
            self.app.host.set_fragment(self.fragment, push=False)
        text = links.address_of(self.app, club.register.link)
        is_published = club.register.own and not any(channel.pending for channel in club.register.channels)
        if club.is_member and is_published and not (self._box and self._box.text == text):
            self._box = links.LinkBox(self.app, text)
        if self._begins_season and (club.is_up_to_date or club.register.charters.trouble):
            self._begins_season = False
            try:
                self._form.begin(club)
            except RefusedError as error:
                self.app.report(error)
        if self._came_for_message is None:
            self._came_for_message = club.is_member and bool(club.company.unread)
        if club.is_member and not self.app.host.attention().is_hidden():
            club.mark_seen()
            club.company.mark_read()

    # The picture

    def content(self, club: Club) -> Child:
        if not club.is_member:
            return door.render(club, PlayerProfile.of(self.app.store).name)
        names, present, is_alone = names_in(club), club.league, len(club.register.present) == 1
        messages = None if is_alone else self._messages(club, names)
        people = button(
            (icon("i-invite"), _("Members and settings")), "go", f"/club/{club.id}/members", id="members"
        )
        return (
            h(
                "div.club-column",
                messages if self._came_for_message else None,
                self._naming(club),
                self._invitation(is_alone) if is_alone else None,
                self._season(club, present, names) if present else self._next_season(club),
                id="play",
            ),
            h(
                "div.club-column",
                None if self._came_for_message else messages,
                None if is_alone else club_lines.daily_section(self.app.store, club.id),
                None if is_alone else self._invitation(is_alone),
                self._past_seasons(club, names),
                people,
                id="company",
            ),
        )

    def _naming(self, club: Club) -> Html | None:
        """For the founder while they are alone, and for whoever has no name yet."""
        is_new = club.is_organiser and len(club.register.present) == 1 and not club.number
        if not is_new and club.register.members[club.me].name:
            return None
        return section(
            _("Your new club") if is_new else _("What is your name?"),
            members.name_fields(self.app, club, is_new),
            id="naming",
        )

    def _next_season(self, club: Club) -> Html | None:
        is_known = club.is_up_to_date or club.league or not club.number
        if not (number := club.next_season) or not is_known:
            return None
        about = h("p.muted", _("Any member can begin it. Whoever joins later gets their games too."))
        return section(_("Season {n}", n=number), about, self._form.render(number), id="next-season")

    def _season(self, club: Club, present: League, names: Names) -> Child:
        season, address = club.seasons[present.number], f"/club/{club.id}/season/{present.number}"
        tables = {line.id: line for line in lines.read_all(self.app.store)}
        own = league.own_games(present, season, names, club.me, tables)
        rest = more(h("div.lines", own[FIRST_GAMES:]), label=_("Show more")) if own[FIRST_GAMES:] else None
        latest = league.results(present.results[:LATEST_RESULTS], season, names, club.me)
        state = league.state_of(present, names, club.network.clock())
        idle = None if own or present.is_over else h("p", _why_idle(present, club.me))
        return (
            section(league.title_of(present), state, idle, id="the-season"),
            section(_("Your games"), h("div.lines", own[:FIRST_GAMES]), rest, id="own-games")
            if own
            else None,
            league.standings(present, names, club.me),
            self._next_season(club),
            section(
                _("Latest results"),
                latest if present.results else h("p.muted", _("No game has ended yet.")),
                button(_("All games of this season"), "go", address, id="all-games"),
                id="results",
            ),
        )

    def _messages(self, club: Club, names: Names) -> Html:
        def posting(each: Posting) -> Html:
            words = h("span", h("b", names[each.member.key]), " ", isolated(each.remark.words))
            return h("li", words, h("small", ago(each.remark.at)))

        here = ", ".join(names[member.key] for member in club.company.here)
        said = club.company.postings[-LATEST_POSTINGS:]
        box = h(
            "input",
            name="text",
            id=f"remark-{self._said}",
            maxlength=MAX_LENGTH,
            autocomplete="off",
            enterkeyhint="send",
            placeholder=_("Write a line"),
            aria_label=_("Write a line"),
        )
        history = h(
            "div.history", h("ol", map(posting, said)), tabindex=0, role="log", aria_label=_("What was said")
        )
        return section(
            _("Messages"),
            h(
                "p.here-now",
                words.dot(bool(here)),
                h("span", _("Here now: {names}", names=here) if here else _("Nobody else is here now.")),
                id="here",
            ),
            h("div.talk", history) if said else None,
            h("form", box, button(_("Send"), "remark", style="primary", type="submit", id="say"), id="talk"),
            id="messages",
        )

    def _invitation(self, is_alone: bool) -> Html:
        advice = h("p", _("Send this link to everybody who should be in the club."))
        link = self._box.render() if self._box else h("p", h("b.thinking", _("Opening the club")))
        text = self._box.text if self._box else None
        if is_alone:
            return section(_("Invite members"), advice, link, id="invitation", data_invitation=text)
        return h(
            "section.panel.folded",
            more(advice, link, label=_("Invite members")),
            id="invitation",
            data_invitation=text,
        )

    def _past_seasons(self, club: Club, names: Names) -> Html | None:
        def line(number: int) -> Html:
            champions = [names[key] for key in club.notes.champions.get(str(number), ()) if key in names]
            about = club_lines.champions_text(champions) if champions else _("Standings")
            return line_button(
                "i-crown",
                _("Season {n}", n=number),
                about,
                "go",
                f"/club/{club.id}/season/{number}",
                id=f"season-{number}",
            )

        past = range(club.number - 1, 0, -1)
        show_more = button(_("Show more"), "more", id="more") if len(past) > self._seasons_shown else None
        shown = h("div.lines", map(line, past[: self._seasons_shown]))
        return section(_("Past seasons"), shown, show_more, id="past") if past else None

    # Actions

    def on_join(self, _value: str) -> None:
        if self.club and not self.club.is_joined:
            profile.change(self.app.store, name=words.typed_name(self.app))
            self.club = self.service.clubs.join(self.club.register.link)
            self.service.listen()
            self.club_changed()

    def on_forget(self, _value: str) -> None:
        if self.club:
            organising.leave(self.club)

    def on_name(self, _value: str) -> None:
        if self.club:
            members.keep_names(self.app, self.club)

    def on_season_form(self, _value: str) -> None:
        self._form.read()

    def on_season(self, _value: str) -> None:
        self._form.read()
        self._begins_season = True
        self.club_changed()

    def on_fixture(self, fixture_id: str) -> None:
        club = self.club
        if club and club.league and (match := club.seasons[club.number].match(fixture_id)):
            club.open_fixture(match)
            self.app.go(f"/club/{club.id}/play/{fixture_id}")

    def on_remark(self, _value: str) -> None:
        if self.club and (text := self.app.host.form("talk").get("text", "").strip()):
            self.club.company.say(text)
            self._said += 1
            self.app.focus(f"#remark-{self._said}")

    def on_more(self, _value: str) -> None:
        self._seasons_shown += 10

    async def on_send(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text)

    async def on_copy(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text, by_sheet=False)
