"""What all parts of one club on this device work with."""

from collections.abc import Callable, Collection, Coroutine
from typing import Any, NamedTuple, TypeVar

from app.platform.network import Network
from app.platform.storage import Store
from app.play.channel.channel import Channel, EntryRules
from app.play.channel.secret import Secret
from app.play.online.manager import TableManager

Content = TypeVar("Content")
Spawn = Callable[[Coroutine[Any, Any, None]], None]


class Grounds(NamedTuple):
    tables: TableManager
    spawn: Spawn
    secret: Secret  # the club's
    relays: list[str]
    private_key: str
    me: str
    earlier: list[str]  # the public keys under which the player was in this club before
    changed: Callable[[], None]  # the club adds up again in a moment

    @property
    def network(self) -> Network:
        return self.tables.network

    @property
    def store(self) -> Store:
        return self.tables.store

    def secret_of_season(self, number: int) -> Secret:
        return self.secret.beside(f"season {number}")

    def channel(
        self,
        secret: Secret,
        rules: EntryRules[Content],
        changed: Callable[[bool], None],
        writers: Collection[str] | None = None,
    ) -> Channel[Content]:
        """Without `writers`, anybody's entries are held for now."""
        channel = Channel(self.tables.pool, self.store, secret, self.private_key, rules, changed)
        if writers is not None:
            channel.is_open = False
            channel.admit(writers)
        channel.connect(self.relays)
        return channel


def by_writer(channel: Channel[Content]) -> dict[str, list[Content]]:
    found: dict[str, list[Content]] = {}
    for entry in channel.entries:
        if entry.content is not None:
            found.setdefault(entry.key, []).append(entry.content)
    return found
