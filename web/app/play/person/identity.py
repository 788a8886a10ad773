"""The one secret that makes a player the same person in every game, and on each of their devices.

Every key that a relay sees is derived for one channel alone, so it cannot tell that two are one person's.
"""

from typing import Any, NamedTuple, Self

from app.platform.network import Network
from app.platform.storage import Store
from app.play.channel.events import is_hex
from app.play.channel.secret import SECRET_BYTES, Secret

KEY = "identity"
SHORT = 16  # digits of a person's public key, which name them in addresses, labels and results


class Credential(NamedTuple):
    """A person's word that a channel's key is theirs."""

    person: str  # their public key
    signature: str

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [person, signature] if is_hex(person, 64) and is_hex(signature, 128):
                return cls(person, signature)
        return None

    def holds_for(self, network: Network, key: str) -> bool:
        return network.curve().is_signed(_statement(key), self.signature, self.person)


class Identity(NamedTuple):
    secret: Secret

    @classmethod
    def find(cls, store: Store) -> Self | None:
        return cls.parse(store.get_object(KEY))

    @classmethod
    def parse(cls, stored: dict[str, Any]) -> Self | None:
        text = stored.get("secret")
        return cls(Secret(text)) if is_hex(text, 2 * SECRET_BYTES) else None

    @classmethod
    def of(cls, store: Store) -> Self:
        """It is made when it is first needed."""
        if not (identity := cls.find(store)):
            identity = cls(Secret.new())
            identity.keep(store)
        return identity

    def keep(self, store: Store) -> None:
        store.set_object(KEY, {"secret": self.secret.text})
        store.ask_to_persist()

    def key_in(self, channel: Secret, attempt: int = 0) -> str:
        """The private key to write with. Whoever has left a channel comes back with the next attempt's."""
        return self.secret.derive(f"key in {channel.text} {attempt}")

    # These need the network's library to be loaded

    def person(self, network: Network) -> str:
        return network.public_key(self._private_key)

    def credential(self, network: Network, key: str) -> Credential:
        return Credential(self.person(network), network.curve().sign(_statement(key), self._private_key))

    def shared_with(self, network: Network, person: str) -> Secret:
        """The secret of a channel that only these two people can find."""
        return Secret(network.curve().agree(self._private_key, person)).beside("friends")

    @property
    def _private_key(self) -> str:
        return self.secret.derive("person")


def _statement(key: str) -> str:
    return f"keltis: the key {key} is mine"
