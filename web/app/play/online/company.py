"""The other people at one table: who they are, what they say, and how they are called to it."""

from collections.abc import Callable

from app.platform.storage import Store
from app.play.channel.channel import Channel
from app.play.channel.presence import SAY_EVERY
from app.play.game.people import typed_name
from app.play.online import news, talk
from app.play.online.messages import Message
from app.play.online.stored import StoredTable
from app.play.online.table_state import TableState
from app.play.online.talk import Said
from app.play.person import friends
from app.play.person.alerts import AlertAddress, Occasion, Outbox
from app.play.person.friends import Friend
from app.play.person.identity import SHORT
from app.play.person.profile import PlayerProfile

SIGN_OF_LIFE = SAY_EVERY + 10  # seconds in which somebody who is at the table is heard from


class Company:
    def __init__(
        self, store: Store, channel: Channel[Message], outbox: Outbox, met: Callable[[], None]
    ) -> None:
        """`met` is told when there may be a new friend."""
        self._store, self._channel, self._outbox, self._met = store, channel, outbox, met
        self._called: dict[
            str, tuple[str, int]
        ] = {}  # by key: the topic, and the serial of their last signal

    def meet(self, entry: StoredTable, state: TableState) -> None:
        """Once the game has begun, each person with a credential becomes a friend."""
        game, keys = state.game, state.roster.keys
        if not game or self._channel.me not in keys:
            return
        entry.people = [*entry.people, *[""] * len(keys)][: len(keys)]
        for message in self._channel.contents:
            player, credential = state.roster.players.get(message.key), message.credential
            if player is None or not credential or entry.people[player] or message.key == self._channel.me:
                continue
            network = self._channel.network
            if credential.holds_for(network, message.key):
                entry.people[player] = credential.person[:SHORT]
                name = typed_name(game.header["players"][game.seating.seat(player)])
                friends.befriend(
                    self._store,
                    network,
                    credential.person,
                    PlayerProfile(name),
                    entry.relays,
                    entry.joined or entry.acted,
                )
                self._met()

    def friend_at(self, entry: StoredTable, player: int) -> Friend | None:
        person = entry.people[player] if 0 <= player < len(entry.people) else ""
        return friends.find(self._store, person) if person else None

    def has_removed_friend(self, entry: StoredTable) -> bool:
        found = (self.friend_at(entry, player) for player in range(len(entry.people)))
        return any(friend and friend.choices.is_removed for friend in found)

    # Talk

    def listen(self, entry: StoredTable, state: TableState) -> None:
        """Talk is for the players. What a muted friend says is kept, and counts as read."""
        players, me = state.roster.players, self._channel.me
        talking = [
            message for message in self._channel.contents if message.remarks and message.key in players
        ]
        if not talking or me not in players:
            return
        heard = [Said(players[message.key], remark) for message in talking for remark in message.remarks]
        before, entry.talk = entry.talk, talk.extended(entry.talk, heard)
        if entry.talk is not before:
            quiet = {said.player for said in heard if self.is_silenced(entry, said.player)}
            entry.mark_read({players[me], *quiet})

    def is_silenced(self, entry: StoredTable, player: int) -> bool:
        friend = self.friend_at(entry, player)
        return not friend or friend.is_silenced

    # Alerts

    def call(self, entry: StoredTable, state: TableState) -> None:
        """Those who are awaited. One who seems to be here is called only if nothing more is heard of them."""
        if state.game:  # until then, the host's alerts are invitations, which still stand
            self._outbox.cancel(entry.id)
        self._called, presence = {}, self._channel.presence
        occasion: Occasion = "over" if state.game and state.game.is_over else "turn"
        for player in self._awaited(entry, state):
            key = state.roster.keys[player] or ""
            if address := self._address_of(entry, player, key):
                is_here = key in presence.keys
                self._outbox.add(address, occasion, entry.id, SIGN_OF_LIFE if is_here else 0)
                self._called[key] = address.topic, presence.serial

    def call_off(self, entry: StoredTable, state: TableState) -> None:
        """Whoever has been heard from, or is no longer awaited, needs no alert."""
        presence, awaited = self._channel.presence, self._awaited(entry, state)
        if state.game and not awaited:  # also those from an earlier visit
            self._outbox.cancel(entry.id)
        for key, (topic, serial) in list(self._called.items()):
            is_heard = key in presence.keys and presence.last.get(key, 0) > serial
            if is_heard or state.roster.players.get(key) not in awaited:
                self._outbox.cancel(entry.id, topic)
                del self._called[key]

    def _awaited(self, entry: StoredTable, state: TableState) -> list[int]:
        me = self._channel.me
        return [player for player in news.awaited(state, me, entry.host) if state.roster.keys[player] != me]

    def _address_of(self, entry: StoredTable, player: int, key: str) -> AlertAddress | None:
        """A friend's letter is the latest word. Until one has come, their message here tells."""
        friend = self.friend_at(entry, player)
        if friend and friend.heard.profile.at:
            return friend.heard.profile.alert
        theirs = (message for message in self._channel.contents if message.key == key)
        latest = max(theirs, key=lambda message: message.serial, default=None)
        return latest.alert if latest else None
