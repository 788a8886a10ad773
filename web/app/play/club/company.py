"""The other members as people: what they say, who is here, and who has become a friend."""

import time
from typing import NamedTuple

from app.play.club.cards import MAX_BEFRIENDED, MAX_DAILY
from app.play.club.grounds import Grounds
from app.play.club.members import Member
from app.play.club.notes import ClubNotes
from app.play.club.register import Register
from app.play.game.saves import moment_after
from app.play.online import talk
from app.play.online.clock import DAY
from app.play.online.talk import Remark
from app.play.person import friends
from app.play.person.friends import Friend
from app.play.person.identity import SHORT
from app.play.person.profile import PlayerProfile


class Posting(NamedTuple):
    member: Member
    remark: Remark


class ClubCompany:
    def __init__(self, grounds: Grounds, register: Register, notes: ClubNotes) -> None:
        self._grounds, self._register, self._notes = grounds, register, notes
        self._met: set[str] = set()

    @property
    def here(self) -> list[Member]:
        channel, me = self._register.channel, self._grounds.me
        keys = channel.presence.keys - {me} if channel else set()
        return [member for member in self._register.present if member.key in keys]

    # Talk

    @property
    def postings(self) -> list[Posting]:
        """The latest last. Those of a muted friend are left out, and any that is dated days ahead."""
        cards, until = self._register.cards, self._grounds.network.clock() + DAY
        silenced = {
            name
            for friend in friends.everybody(self._grounds.store)
            if friend.is_silenced
            for name in friend.ids
        }
        said = [
            Posting(member, remark)
            for member in self._register.members.values()
            if (card := cards.get(member.key))
            and not (card.person and card.person[1].person[:SHORT] in silenced)
            for remark in card.remarks
            if remark.at < until
        ]
        return sorted(said, key=lambda posting: (posting.remark.at, posting.member.key))

    @property
    def unread(self) -> list[Posting]:
        others = (each for each in self.postings if each.member.key != self._grounds.me)
        return [each for each in others if each.remark.at > self._notes.read.get(each.member.key[:SHORT], 0)]

    def mark_read(self) -> None:
        for member, remark in self.unread:
            self._notes.read[member.key[:SHORT]] = remark.at
            self._grounds.changed()

    def say(self, text: str) -> None:
        if (own := self._register.own) and (text := talk.cleaned(text)):
            last = max((remark.at for remark in own.remarks), default=0.0)
            self._register.write_card(own._replace(remarks=(Remark(moment_after(last), text),)))

    # Friends

    def befriend(self, key: str) -> Friend | None:
        """The card tells the other member, whose device then listens for invitations."""
        own, friend = self._register.own, self._meet(key, self._grounds.network.clock())
        if own and friend and len(own.befriended) < MAX_BEFRIENDED:
            self._register.write_card(own._replace(befriended=frozenset([key[:SHORT]])))
        return friend

    def follow(self) -> None:
        """A friend whom the player has removed stays so."""
        for key, card in self._register.cards.items():
            if (
                self._grounds.me[:SHORT] in card.befriended
                and key not in self._met
                and key in self._register.members
            ):
                self._met.add(key)
                if card.person and not friends.find(self._grounds.store, card.person[1].person):
                    self._meet(key, self._grounds.network.clock())

    def _meet(self, key: str, at: float) -> Friend | None:
        grounds, card = self._grounds, self._register.cards.get(key)
        if not (card and card.person and card.person[1].holds_for(grounds.network, key)):
            return None
        person, profile = card.person[1].person, PlayerProfile(card.profile.name, card.profile.alert)
        friends.befriend(grounds.store, grounds.network, person, profile, grounds.relays, at)
        grounds.tables.post.attend()
        return friends.find(grounds.store, person)

    # The game of the day

    def daily_scores(self) -> dict[str, list[tuple[str, int]]]:
        """By day and game: the other members' names and scores, the best first. They are taken on trust."""
        scores: dict[str, list[tuple[str, int]]] = {}
        until = time.strftime("%Y-%m-%d", time.gmtime(self._grounds.network.clock() + 2 * DAY))
        for member in self._register.present:
            card = self._register.cards.get(member.key) if member.key != self._grounds.me else None
            for name, score in card.daily.items() if card else ():
                scores.setdefault(name, []).append((member.name, score))
        latest = sorted(name for name in scores if name < until)[-2 * MAX_DAILY :]
        return {name: sorted(scores[name], key=lambda each: -each[1]) for name in latest}
