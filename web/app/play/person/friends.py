"""The player's friends, as screens show them, and what the player does with them.

A friend usually has one friendship. There are more when either of the two has paired devices that had both
played with the other. Whatever is said to a friend is then said in each.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from app.platform.i18n import _, isolated
from app.platform.network import Network
from app.platform.storage import Store
from app.play.channel.addresses import MAX_TABLE_RELAYS
from app.play.game.people import typed_name
from app.play.game.saves import moment_after
from app.play.person import friendships
from app.play.person.friendships import MAX_FRIENDSHIPS, Choices, Friendship
from app.play.person.identity import SHORT, Identity
from app.play.person.letters import Invitation, Letter, Reply
from app.play.person.profile import PlayerProfile


class Friend(NamedTuple):
    friendships: Sequence[Friendship]  # the one with the latest game first

    @property
    def id(self) -> str:
        return self.friendships[0].person[:SHORT]

    @property
    def ids(self) -> set[str]:
        """Also those that they had before they paired a device."""
        return {self.id, *(friendship.theirs[:SHORT] for friendship in self.friendships)}

    @property
    def choices(self) -> Choices:
        return max(friendship.choices for friendship in self.friendships)

    @property
    def heard(self) -> Letter:
        return Letter().merged(*(friendship.heard for friendship in self.friendships))

    @property
    def said(self) -> Letter:
        return Letter().merged(*(friendship.said for friendship in self.friendships))

    @property
    def name(self) -> str:
        """Ready to be shown."""
        name = self.choices.nickname or typed_name(self.heard.profile.name)
        return isolated(name) if name else _("A friend")

    @property
    def is_silenced(self) -> bool:
        return self.choices.is_muted or self.choices.is_removed

    @property
    def is_told(self) -> bool:
        """Whether a relay has all that the player has said to them."""
        return not any(friendship.is_due for friendship in self.friendships)

    @property
    def invitations(self) -> dict[str, Invitation]:
        """By table: theirs that the player has not answered."""
        if not any(friendship.heard.invitations for friendship in self.friendships):
            return {}
        answers = self.said.answers
        return {
            table: invitation
            for table, invitation in self.heard.invitations.items()
            if invitation.ticket and not (table in answers and answers[table].at >= invitation.at)
        }

    @property
    def invited_to(self) -> dict[str, Invitation]:
        """By table: the player's own invitations that stand."""
        return {table: invitation for table, invitation in self.said.invitations.items() if invitation.ticket}

    @property
    def declined(self) -> list[str]:
        """The tables of those that they have declined."""
        if not any(friendship.heard.answers for friendship in self.friendships):
            return []
        answers = self.heard.answers
        return [
            table for table, sent in self.invited_to.items() if answers.get(table) == Reply(sent.at, False)
        ]


def everybody(store: Store) -> list[Friend]:
    """Also those who were removed. The one with the latest game comes first."""
    by_person: dict[str, list[Friendship]] = {}
    for friendship in friendships.load_all(store):
        if not friendship.is_with_oneself:
            by_person.setdefault(friendship.person, []).append(friendship)
    return [Friend(each) for each in by_person.values()]


def listed(store: Store) -> list[Friend]:
    return [friend for friend in everybody(store) if not friend.choices.is_removed]


def find(store: Store, person: str) -> Friend | None:
    """By a public key or an id."""
    return next((friend for friend in everybody(store) if person[:SHORT] in friend.ids), None)


def own_ids(store: Store, network: Network) -> set[str]:
    """All under which friends may know the player."""
    present = [identity.person(network)] if (identity := Identity.find(store)) else []
    earlier = [friendship.mine for friendship in friendships.load_all(store)]
    return {person[:SHORT] for person in (*present, *earlier)}


def befriend(
    store: Store,
    network: Network,
    person: str,
    profile: PlayerProfile,
    relays: Collection[str],
    joined: float,
) -> None:
    """The two have sat down together. A friend who was removed before the player `joined` is one again."""
    identity = Identity.of(store)
    mine = identity.person(network)
    if person == mine:
        return
    secret = identity.shared_with(network, person)
    if not (friendship := friendships.load(store, secret.id)):
        if len(friendships.load_all(store)) >= MAX_FRIENDSHIPS:
            return
        writers = [network.public_key(friendships.writing_key(secret, each)) for each in (mine, person)]
        friendship = Friendship(secret.text, mine, person, writers, (), 0.0)
    friendships.keep(
        store,
        friendship._replace(
            relays=tuple(dict.fromkeys([*relays, *friendship.relays]))[:MAX_TABLE_RELAYS],
            played=max(friendship.played, round(joined, 3)),
            heard=friendship.heard.merged(Letter(profile)),
        ),
    )
    friend = find(store, person)
    if friend and friend.choices.is_removed and friend.choices.at < joined:
        choose(store, friend, is_removed=False)


def choose(store: Store, friend: Friend, **changes: Any) -> None:
    choices = friend.choices._replace(at=moment_after(friend.choices.at), **changes)
    for friendship in friend.friendships:
        is_due = friendship.is_due or "is_removed" in changes
        friendships.keep(store, friendship._replace(choices=choices, is_due=is_due))


def invite(store: Store, friend: Friend, table_id: str, ticket: str, alerts: bool = True) -> None:
    """An empty ticket withdraws the invitation."""
    latest = max((invitation.at for invitation in friend.said.invitations.values()), default=0.0)
    letter = Letter(invitations={table_id: Invitation(moment_after(latest), ticket)})
    for friendship in friend.friendships:
        to_alert = [table for table in friendship.to_alert if table != table_id]
        if ticket and alerts:
            to_alert.append(table_id)
        friendships.say(store, friendship._replace(to_alert=to_alert), letter)


def answer(store: Store, table_id: str, is_accepted: bool) -> bool:
    """Returns whether a friend had invited the player to that table."""
    inviting = [friend for friend in listed(store) if table_id in friend.invitations]
    for friend in inviting:
        letter = Letter(answers={table_id: Reply(friend.invitations[table_id].at, is_accepted)})
        for friendship in friend.friendships:
            friendships.say(store, friendship, letter)
    return bool(inviting)
