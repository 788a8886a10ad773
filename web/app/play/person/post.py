"""Carries letters between the stored friendships and their channels. A channel sleeps until it is needed."""

from collections.abc import Callable
from functools import partial

from app.platform.storage import Store
from app.play.channel.addresses import MAX_TABLE_RELAYS, is_usable
from app.play.channel.channel import Channel
from app.play.channel.kept import SleepingChannel
from app.play.channel.pool import RelayPool
from app.play.channel.secret import Secret
from app.play.game.saves import moment_after
from app.play.person import friends, friendships
from app.play.person import profile as profiles
from app.play.person.alerts import Outbox
from app.play.person.friendships import Friendship
from app.play.person.identity import Identity
from app.play.person.letters import LETTERS, Letter, NewIdentity
from app.play.person.profile import PlayerProfile

PROFILE_PAUSE = 3  # seconds between friends who are told of a new profile, as relays limit the rate


class Post:
    def __init__(
        self,
        pool: RelayPool,
        store: Store,
        outbox: Outbox,
        relays: Callable[[], list[str]],
        changed: Callable[[], None],
    ) -> None:
        """`relays` gives this browser's own, which each friendship uses beside those of the two's games."""
        self._pool, self._network, self._store, self._outbox = pool, pool.network, store, outbox
        self._own_relays, self._changed = relays, changed
        self._awake: dict[str, Channel[Letter]] = {}  # by friendship
        self._sleeping: dict[str, SleepingChannel] = {}
        self._settling: set[str] = set()
        self._is_pausing = False

    def attend(self) -> None:
        """Listen to every friend, and send what is due. The network's library must be loaded."""
        profile, outdated = PlayerProfile.of(self._store), []
        for friendship in friendships.load_all(self._store):
            if friendship.is_due or friendship.to_alert:
                self._wake(friendship.id)
            elif friendship.choices.is_removed:
                self._stop_listening(friendship.id)
            else:
                self._listen(friendship)
                if friendship.said.profile.at < profile.at:
                    outdated.append(friendship)
        if outdated and not self._is_pausing:
            friendships.keep(self._store, outdated[0]._replace(is_due=True))
            self._wake(outdated[0].id)
            self._is_pausing = True
            self._network.later(PROFILE_PAUSE, self._go_on)

    def _go_on(self) -> None:
        self._is_pausing = False
        self.attend()

    def _relays(self, friendship: Friendship) -> list[str]:
        named = dict.fromkeys([*friendship.relays, *self._own_relays()])
        return [name for name in named if is_usable(name, self._network.is_loopback)][:MAX_TABLE_RELAYS]

    def _listen(self, friendship: Friendship) -> None:
        name = friendship.id
        if name not in self._awake and name not in self._sleeping:
            wake = partial(self._network.later, 0, partial(self._wake, name))
            channel = SleepingChannel(
                self._store, Secret(friendship.secret), set(friendship.writers), False, wake
            )
            self._sleeping[name] = channel
            self._pool.subscribe(channel, self._relays(friendship))

    def _stop_listening(self, name: str) -> None:
        if channel := self._awake.pop(name, None) or self._sleeping.pop(name, None):
            self._pool.subscribe(channel, ())

    def _wake(self, name: str) -> None:
        if not (friendship := friendships.load(self._store, name)):
            return
        if name not in self._awake:
            secret, key = Secret(friendship.secret), friendship.key_of(friendship.mine)
            self._awake[name] = Channel(
                self._pool, self._store, secret, key, LETTERS, partial(self._received, name)
            )
            self._awake[name].admit(friendship.writers)
            self._sleeping.pop(name, None)
        self._awake[name].connect(self._relays(friendship))
        self._received(name, False)

    def _received(self, name: str, _has_news: bool) -> None:
        if name not in self._settling:
            self._settling.add(name)
            self._network.later(0, partial(self._settle, name))

    def _settle(self, name: str) -> None:
        self._settling.discard(name)
        before, channel = friendships.load(self._store, name), self._awake.get(name)
        if not (before and channel):
            return
        own = [entry.content for entry in channel.entries if entry.content and entry.key == channel.me]
        friendship = before._replace(heard=self._heard(before, channel), said=before.said.merged(*own))
        if friendship.said.profile.alert_at > PlayerProfile.of(self._store).alert_at:  # this device was wiped
            profiles.add(self._store, friendship.said.profile.to_json())
        friendship = friendship._replace(said=friendship.said.merged(self._about_me(friendship, channel.me)))
        is_written = friendship.said == Letter().merged(*own) and bool(own)
        if channel.is_read and not is_written:
            channel.write(friendship.said.to_json())
        channel.save()
        is_told = is_written and not channel.pending
        to_alert = friendship.to_alert if is_told and channel.is_read else ()
        friendship = friendship._replace(is_due=not is_told, to_alert=() if to_alert else friendship.to_alert)
        friendships.keep(self._store, friendship)
        for table_id in to_alert:
            self._alert(friendship, table_id)
        if friendship != before:
            self._changed()

    def _heard(self, friendship: Friendship, channel: Channel[Letter]) -> Letter:
        heard = friendship.heard
        if friendship.choices.is_removed:
            return heard
        for entry in channel.entries:
            if (letter := entry.content) and entry.key != channel.me:
                new = letter.new_identity
                if (
                    new
                    and new != heard.new_identity
                    and not new.credential.holds_for(self._network, entry.key)
                ):
                    letter = letter._replace(new_identity=None)
                heard = heard.merged(letter)
        return heard

    def _about_me(self, friendship: Friendship, key: str) -> Letter:
        """A friend who is removed is told that there is no address for alerts."""
        profile, choices, identity = (
            PlayerProfile.of(self._store),
            friendship.choices,
            Identity.of(self._store),
        )
        told = friendship.said.profile
        if choices.is_removed:
            return Letter(
                told._replace(alert=None, at=max(choices.at, told.at + 0.001)) if told.alert else told
            )
        if profile.alert and not told.alert and profile.at <= told.at < choices.at:  # they are back
            profile = profile._replace(at=choices.at)
        known = friendship.said.new_identity
        if identity.person(self._network) == (known.credential.person if known else friendship.mine):
            return Letter(profile)
        new = NewIdentity(moment_after(known.at if known else 0), identity.credential(self._network, key))
        return Letter(profile, new_identity=new if friendship.is_due else None)

    def _alert(self, friendship: Friendship, table_id: str) -> None:
        friend = friends.find(self._store, friendship.person)
        if friend and (address := friend.heard.profile.alert):
            self._outbox.add(address, "invitation", table_id)
