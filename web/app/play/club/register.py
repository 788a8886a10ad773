"""A club's two lasting channels on this device: the charter, and the members' cards."""

from typing import Any, Literal

from app.play.channel import kept
from app.play.channel.channel import Channel
from app.play.channel.secret import Secret
from app.play.club import cards, charter
from app.play.club.cards import CARDS, MemberCard
from app.play.club.charter import CHARTERS, Charter
from app.play.club.grounds import Grounds, by_writer
from app.play.club.link import ClubLink
from app.play.club.members import MAX_MEMBERS, Member, members_of
from app.play.club.notes import ClubNotes
from app.play.person.alerts import AlertAddress

Admission = Literal["looking", "visitor", "member", "full", "old_link", "removed", "left"]


class Register:
    def __init__(self, grounds: Grounds, link: ClubLink, notes: ClubNotes) -> None:
        self._grounds, self._link, self._notes = grounds, link, notes
        self.charters = grounds.channel(grounds.secret, CHARTERS, self._received, {link.founder})
        self.channel: Channel[MemberCard] | None = None  # once the charter says which it is
        self.charter: Charter | None = None
        self.term = 0  # the present organiser's
        self.cards: dict[str, MemberCard] = {}
        self.members: dict[str, Member] = {}  # with those who have gone
        self._has_news = True

    def _received(self, has_news: bool) -> None:
        self._has_news |= has_news
        self._grounds.changed()

    # How things stand

    @property
    def channels(self) -> list[Channel[Any]]:
        return [self.charters, self.channel] if self.channel else [self.charters]

    @property
    def link(self) -> ClubLink:
        """The one that works now."""
        return self._link._replace(door=self.channel.secret.text) if self.channel else self._link

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members.values() if not member.gone]

    @property
    def own(self) -> MemberCard | None:
        return self.cards.get(self._grounds.me)

    @property
    def admission(self) -> Admission:
        member = self.members.get(self._grounds.me)
        if member and member.gone:
            return "removed" if member.is_removed else "left"
        if not member and self._is_barred:
            return "removed"
        if not self.channel:
            return "old_link" if self.charter else "looking"
        if member:
            return "member"
        if not self.channel.is_read:
            return "looking"
        return "full" if len(self.present) >= MAX_MEMBERS else "visitor"

    @property
    def _is_barred(self) -> bool:
        """Whoever was removed comes back only by a link that was made since."""
        earlier = (self.members[key] for key in self._grounds.earlier if key in self.members)
        removals = [member.gone.at for member in earlier if member.gone and member.is_removed]
        return self.charter is not None and any(self.charter.door.at <= at for at in removals)

    def alert_of(self, key: str) -> AlertAddress | None:
        return (
            self.cards[key].profile.alert
            if key in self.cards
            else AlertAddress.of(self._notes.alerts.get(key))
        )

    # Adding up

    def add_up(self) -> None:
        if not self._has_news:
            return
        self._has_news = False
        line = charter.line_of(self.charters.contents, self._link.founder)
        self.charters.admit({self._link.founder, *(each.organiser for each in line)})
        if not line:
            return
        self.charter, self.term = line[-1], line[-1].term + bool(line[-1].successor)
        self._follow_door(self.charter)
        removed = {member.key for member in self.charter.roll if member.is_removed}
        written = by_writer(self.channel) if self.channel else {}
        self.cards = {key: cards.whole(own) for key, own in written.items() if key not in removed}
        for key in self.cards.keys() & (self.channel.flooders if self.channel else ()):
            self.cards[key] = self.cards[key]._replace(left=None)  # not every device may hold that card
        now = self._grounds.network.clock()
        self.members = members_of(self.charter.roll, self.cards, set(self._notes.known), now)
        if self.channel and self.cards:
            self.channel.admit(self.members.keys() - removed, is_open=True)
        self._notes.known = [member.key for member in self.present]
        self._notes.alerts = {
            key: self._notes.alerts[key] for key in self._notes.alerts if key not in self.cards
        }

    def _follow_door(self, charter: Charter) -> None:
        if self.channel and charter.door.opens_with(self.channel.secret.text):
            return
        grounds, came_by = self._grounds, self._link.door
        if self.channel:
            self._notes.alerts |= {key: card.profile.alert for key, card in self.cards.items()}
            self.channel.close()
        is_same = charter.door.opens_with(came_by)
        secret = came_by if is_same else charter.door.unsealed(grounds.network, grounds.private_key)
        self.channel = grounds.channel(Secret(secret), CARDS, self._received) if secret else None

    # Writing

    def write_card(self, card: MemberCard) -> None:
        """It is merged with what the player has said before, and compared with that as it will be read."""
        whole = MemberCard.parse(card.merged(self.own or card).to_json())
        if self.channel and whole and whole != self.own:
            self.channel.write(whole.to_json())
            self.cards[self._grounds.me] = whole
            self._received(True)

    def write_charter(self, new: Charter) -> None:
        self.charters.write(new.to_json())
        self._received(True)
        self.add_up()

    def save(self) -> None:
        door = self.channel.secret.id if self.channel else ""
        if self.charter and door != self._notes.door:
            self._grounds.store.remove(kept.PREFIX + self._notes.door)
            self._notes.door = door
        for channel in self.channels:
            channel.restore_overwritten()
            channel.save()

    def follow_other_tab(self) -> None:
        for channel in self.channels:
            if channel.follow_storage():
                self._received(True)

    def close(self, removes: bool) -> None:
        for channel in self.channels:
            channel.close()
            if removes:
                self._grounds.store.remove(kept.PREFIX + channel.secret.id)
