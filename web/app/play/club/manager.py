"""This browser's clubs: founding, visiting and joining them, and listening to them. It knows no screen."""

from collections.abc import Callable, Mapping

from app.platform.i18n import _, ngettext
from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.club import MEMBERSHIP, memberships, organising
from app.play.club.club import Club
from app.play.club.grounds import Spawn
from app.play.club.link import ClubLink
from app.play.club.memberships import MAX_ATTEMPTS, MAX_CLUBS, Membership
from app.play.game.saves import moment_after
from app.play.online.manager import TableManager, new_key
from app.play.online.preferences import prefer
from app.play.online.table import OnlineTable
from app.play.person.identity import Identity


class ClubManager:
    """The network's library must be loaded."""

    def __init__(self, tables: TableManager, spawn: Spawn, changed: Callable[[Club], None]) -> None:
        self._tables, self._store, self._spawn, self._changed = tables, tables.store, spawn, changed
        self.clubs: dict[str, Club] = {}
        self._daily: Mapping[str, int] = {}

    def listen(self) -> None:
        for membership in memberships.to_follow(self._store):
            is_visited = membership.id in self.clubs and not self.clubs[membership.id].membership.at
            if not is_visited and self._tables.network.public_key(membership.key):
                self.open(membership).refresh()

    def open(self, membership: Membership) -> Club:
        club = self.clubs.get(membership.id)
        if club and club.membership._replace(has_left=False) != membership._replace(has_left=False):
            club.close()
        if membership.id not in self.clubs:
            self.clubs[membership.id] = club = Club(self._tables, self._spawn, membership, self._club_changed)
            club.daily = self._daily
        return self.clubs[membership.id]

    def is_member_of(self, club_id: str) -> bool:
        return any(membership.id == club_id for membership in memberships.present(self._store))

    def found(self) -> Club:
        if not (relays := self._tables.relays()):
            raise RefusedError(_("No server is set for games with friends."))
        secret = Secret.new()
        key = Identity.of(self._store).key_in(secret)
        club = self.join(
            ClubLink(secret.text, self._tables.network.public_key(key), Secret.new().text, tuple(relays))
        )
        organising.found(club)
        return club

    def visit(self, link: ClubLink) -> Club:
        """To look at it. A member's club is opened as it is, whichever of its links they follow."""
        own, club = memberships.load(self._store, link.id), self.clubs.get(link.id)
        if own and not own.has_left:
            club = self.open(own)
            if club.register.admission not in ("old_link", "removed") or own.link.door == link.door:
                return club
        if club and not club.membership.at and club.membership.link == link:
            return club
        return self.open(Membership(link, new_key()))

    def join(self, link: ClubLink) -> Club:
        """The player is a member once the relays have been read, and there is room."""
        store, before = self._store, memberships.load(self._store, link.id)
        if before and not before.has_left and before.link == link:
            return self.open(before)
        if len([each for each in memberships.present(store) if each.id != link.id]) >= MAX_CLUBS:
            raise RefusedError(
                ngettext("You can be in at most {n} club.", "You can be in at most {n} clubs.", MAX_CLUBS)
            )
        attempt = min(before.attempt + 1, MAX_ATTEMPTS - 1) if before else 0
        key = Identity.of(store).key_in(Secret(link.secret), attempt)
        membership = Membership(link, key, attempt, moment_after(before.at if before else 0))
        prefer(store)
        memberships.keep(store, membership)
        if store.is_unsaved(MEMBERSHIP + link.id):
            store.remove(MEMBERSHIP + link.id)
            raise RefusedError(
                _("To join, this browser must be able to save, but its storage is full or turned off.")
            )
        return self.open(membership)

    def show(self, shown: Club | None, is_in_sight: bool) -> None:
        """A club that was only visited is closed with its page."""
        for club in list(self.clubs.values()):
            club.show(club is shown and is_in_sight)
            if club is not shown and not club.membership.at:
                club.close()
                self.listen()

    def tell_daily(self, scores: Mapping[str, int | None]) -> None:
        """The player's latest games of the day."""
        daily = {name: score for name, score in scores.items() if score is not None}
        if daily != self._daily:
            self._daily = daily
            for club in self.clubs.values():
                club.daily = daily
                club.refresh()

    def table_changed(self, table: OnlineTable) -> None:
        """A game may outlast its season, which is then opened for its result."""
        if club := self.clubs.get(table.entry.club):
            if table.state == "over" and club.is_member and 0 < table.entry.season <= club.number:
                club.season(table.entry.season)
            if table.state not in ("mine", "theirs") or not (table.game and table.game.has_moved):
                club.refresh()

    def follow_other_tab(self) -> None:
        for club in self.clubs.values():
            club.follow_other_tab()

    def _club_changed(self, club: Club) -> None:
        if club.is_closed and self.clubs.get(club.id) is club:
            del self.clubs[club.id]
        self._changed(club)
