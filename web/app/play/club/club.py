"""One club on this device. It owns the register and the seasons; screens read it and call it."""

from collections.abc import Callable, Mapping
from typing import Any

from app.platform.i18n import _
from app.platform.storage import DELETED
from app.play.channel.addresses import MAX_TABLE_RELAYS, RefusedError
from app.play.channel.secret import Secret
from app.play.club import KEPT, memberships, news, seats
from app.play.club.cards import MemberCard, Moment
from app.play.club.company import ClubCompany
from app.play.club.fixtures import ClubMatch
from app.play.club.grounds import Grounds, Spawn
from app.play.club.members import Member
from app.play.club.memberships import Membership
from app.play.club.notes import LINES, NOTES, ClubNotes
from app.play.club.register import Register
from app.play.club.season import Season
from app.play.club.sheets import SeasonTerms
from app.play.club.standings import League
from app.play.club.wants import Wants
from app.play.game.saves import moment_after
from app.play.online.manager import TableManager
from app.play.person.identity import Identity
from app.play.person.profile import PlayerProfile
from keltis_core.boards import current

SETTLE_DELAY, TICK = 0.05, 60  # seconds
ALERT_DELAY = 2  # seconds, in which the entry that it is about reaches a relay


class Club:
    def __init__(
        self, tables: TableManager, spawn: Spawn, membership: Membership, changed: Callable[["Club"], None]
    ) -> None:
        self.membership, self.id, self._changed = membership, membership.id, changed
        self.network, self.store = tables.network, tables.store
        self.me = self.network.public_key(membership.key)
        relays = list(dict.fromkeys([*membership.link.relays, *tables.relays()]))[:MAX_TABLE_RELAYS]
        secret = Secret(membership.link.secret)
        attempts = (Identity.of(self.store).key_in(secret, attempt) for attempt in range(membership.attempt))
        earlier = [self.network.public_key(key) for key in attempts]
        self.grounds = Grounds(tables, spawn, secret, relays, membership.key, self.me, earlier, self.refresh)
        self.notes = ClubNotes.load(self.store, self.id)
        self.is_closed = self.is_shown = self._is_settling = self._has_given_up = False
        self.daily: Mapping[str, int] = {}  # the player's scores, by day and game
        self.register = Register(self.grounds, membership.link, self.notes)
        self.company = ClubCompany(self.grounds, self.register, self.notes)
        self.wants = Wants(self.grounds, self.register, self.notes)
        self.seasons: dict[int, Season] = {}
        self._add_up()
        self._tick()

    # How things stand

    @property
    def number(self) -> int:
        """The latest season's; 0 before the first."""
        return self.notes.season

    @property
    def league(self) -> League | None:
        return self.seasons[self.number].league if self.number in self.seasons else None

    @property
    def is_member(self) -> bool:
        return self.register.admission == "member" and self.is_joined

    @property
    def is_joined(self) -> bool:
        """Merely opening the link leaves nothing behind."""
        return bool(self.membership.at) and not self.membership.has_left

    @property
    def is_organiser(self) -> bool:
        charter = self.register.charter
        return self.is_member and charter is not None and charter.organiser == self.me

    @property
    def waiting_for_me(self) -> list[Member]:
        return news.waiting_for(self.league, self.me) if self.league and self.is_member else []

    @property
    def next_season(self) -> int | None:
        """The number of the season that can be begun now."""
        if self.league:
            return self.number + 1 if self.league.is_over else None
        return max(self.number, 1)

    @property
    def now(self) -> Moment:
        is_closed = self.league.is_closed if self.league else not self.number
        return Moment(self.number + is_closed, round(self.network.clock()))

    @property
    def is_up_to_date(self) -> bool:
        """Whether a relay has told all that it holds of the members and the present season."""
        numbers = {self.number, self.next_season}
        seasons = [season for number, season in self.seasons.items() if number in numbers]
        channels = [*self.register.channels, *(season.channel for season in seasons)]
        return all(channel.is_read_through for channel in channels) and all(
            each.is_fetched for each in seasons
        )

    @property
    def is_pending(self) -> bool:
        channels = [*self.register.channels, *(season.channel for season in self.seasons.values())]
        return any(channel.pending for channel in channels)

    def season(self, number: int) -> Season:
        """It is opened when it is first asked for."""
        if number not in self.seasons:
            self.seasons[number] = Season(self.grounds, number, self.register.members)
            self._add_up_season(self.seasons[number])
        return self.seasons[number]

    # What the player does

    def begin_season(self, game: str, limit: int, rounds: int, ends: float) -> None:
        """Any member may. Of two who do at once, all come to follow one."""
        self.check_connection()
        if self.is_member and (number := self.next_season):
            terms = SeasonTerms.of([game, current(game), limit, rounds, int(self.network.clock()), int(ends)])
            if not terms:
                raise RefusedError(_("A season must end in the future, and within a year."))
            self.season(number).begin(terms)
            self._settle()

    def open_fixture(self, match: ClubMatch) -> None:
        league, fixture = self.league, match.fixture
        if not (self.is_member and league and league.may_begin(match)) or self.me in match.opened_by:
            return
        self.seasons[self.number].open(match)
        self._settle()
        is_told_by_table = self.me == fixture.guest and fixture.host in match.opened_by
        if not is_told_by_table and (address := self.register.alert_of(fixture.opponent(self.me))):
            self.grounds.tables.outbox.add(address, "invitation", self.id, ALERT_DELAY)

    def check_connection(self) -> None:
        """What depends on all that the others have done waits for the relays."""
        if not all(channel.is_listening for channel in self.register.channels):
            raise RefusedError(_("The club is not up to date yet. Check the connection, and try again."))

    def tell_profile(self) -> None:
        """The player's name has changed."""
        self._settle()
        self.register.add_up()

    def leave(self) -> None:
        memberships.keep(self.store, self.membership._replace(has_left=True))
        self._settle()

    def show(self, is_shown: bool) -> None:
        """While its page is in sight, the player is here, and unconfirmed games are audited."""
        if is_shown != self.is_shown:
            self.is_shown = is_shown
            self.refresh()
        if channel := self.register.channel:
            channel.presence.attend(is_shown and self.is_member)

    def mark_seen(self) -> None:
        if self.is_member and self.notes.seen != (progress := news.progress_of(self.league)):
            self.notes.seen = progress
            self.refresh()

    # After every change

    def refresh(self) -> None:
        if not self._is_settling:
            self._is_settling = True
            self.network.later(SETTLE_DELAY, self._settle)

    def _tick(self) -> None:
        if not self.is_closed:
            self.refresh()
            self.network.later(TICK, self._tick)

    def _add_up(self) -> None:
        self.register.add_up()
        if not (self.register.charter and self.register.channel and self.register.members):
            return
        followed = sorted(card.season for card in self.register.cards.values())
        by_two = followed[-2:-1]  # one member alone cannot skip a season
        self.notes.season = max([self.number, self.register.charter.season, *by_two])
        for number in {self.number, self.next_season or 0, *self.notes.local} - {0}:
            self.season(number)
        for season in self.seasons.values():
            self._add_up_season(season)
        may_follow = self.league.was_over if self.league else not self.number
        if may_follow and self.season(self.number + 1).league:
            self.notes.season += 1
            self.refresh()

    def _add_up_season(self, season: Season) -> None:
        charter = self.register.charter
        is_cut_short = season.number < self.number or bool(charter and charter.closed == season.number)
        season.add_up(self.register.members, is_cut_short)

    def _settle(self) -> None:
        self._is_settling = False
        if self.is_closed:
            return
        if self.membership.at:
            stored = memberships.load(self.store, self.id)
            if not stored or stored._replace(has_left=False) != self.membership._replace(has_left=False):
                self.close()  # another tab or device has joined anew
                return
            self.membership = stored
        self._add_up()
        self._follow_admission()
        if self.is_closed:
            return
        is_behind = any(card.season > self.number for card in self.register.cards.values())
        wanted = self.wants.to_answer() if self.is_member else {}
        for number in wanted:
            self.season(number)
        for number, season in self.seasons.items():
            audits = self.is_member and (self.is_shown or (is_behind and number == self.number))
            season.follow(self.register.members, audits, gives_back=number in wanted)
        if self.is_member:
            if is_behind and not self.league and self.is_up_to_date:
                self.wants.ask_for(self.number or 1)
            self.wants.follow(wanted, self.seasons)
            self.company.follow()
        if self.membership.at:
            self._save()
        self._changed(self)

    def _follow_admission(self) -> None:
        admission = self.register.admission
        if not self.membership.at:
            return
        if admission == "left":
            memberships.keep(self.store, membership := self.membership._replace(has_left=True))
            self.membership = membership
        if (self.membership.has_left or admission == "removed") and not self._has_given_up:
            self._has_given_up = True
            seats.give_up_all(self.grounds)
        if self.membership.has_left:
            self._go(admission == "member")
        elif admission == "member" or (admission == "visitor" and self.is_up_to_date):
            self._write_card()

    def _go(self, is_listed: bool) -> None:
        own = self.register.own
        if is_listed or (own and not own.left):
            self._write_card(left=self.now)
        elif not self.is_pending:
            self.close(removes=True)

    def _write_card(self, **more: Any) -> None:
        member, own = self.register.members.get(self.me), self.register.own
        identity, person = Identity.of(self.store), own.person if own else None
        if not person or person[1].person != identity.person(self.network):
            person = moment_after(person[0] if person else 0), identity.credential(self.network, self.me)
        card = MemberCard(
            joined=member.joined if member else self._arrival,
            profile=PlayerProfile.of(self.store),
            person=person,
            season=self.number,
            daily=self.daily,
        )
        self.register.write_card(card._replace(**more))

    @property
    def _arrival(self) -> Moment:
        """Whoever left in this season comes back for the next, so that no lost game is played again."""
        sheets = self.seasons[self.number].sheets if self.number else {}
        has_played = any(sheets[key].stages for key in self.grounds.earlier if key in sheets)
        return self.now._replace(season=self.number + 1) if has_played else self.now

    # Storage

    def _save(self) -> None:
        self.register.save()
        for number, season in self.seasons.items():
            if season.league and (champions := season.league.champions):
                self.notes.champions[str(number)] = [member.key for member in champions]
            elif season.league:
                self.notes.champions.pop(str(number), None)
        local = [number for number, season in self.seasons.items() if season.save(number < self.number)]
        self.notes.local = sorted(local) if self.seasons else self.notes.local
        self.notes.keep(self.store, self.id)
        if self.membership.has_left:
            self.store.remove(LINES + self.id)
        else:
            news.line_of(self.id, self.me, self.register, self.league, self.notes, self.company).keep(
                self.store
            )

    def follow_other_tab(self) -> None:
        self.register.follow_other_tab()
        for season in self.seasons.values():
            if season.number >= self.number:
                season.channel.follow_storage()
        self.refresh()

    def close(self, removes: bool = False) -> None:
        self.is_closed = True
        self.register.close(removes)
        for season in self.seasons.values():
            season.close()
            if removes:
                season.remove_local()
        if removes:
            self.store.remove(NOTES + self.id, LINES + self.id)
            for number in range(1, self.number):
                self.store.file(KEPT + self.grounds.secret_of_season(number).id, DELETED)
        self._changed(self)
