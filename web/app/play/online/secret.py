"""All that follows from a table's secret. Running games depend on every constant here."""

from collections.abc import Sequence
from hashlib import sha256

from app.play.start.launch import sequel_id

SECRET_BYTES = 16
VERSION = 2  # of the protocol at a new table
KINDS = {1: (30078, 20078), 2: (36429, 26429)}  # by version: events that relays store, and only pass on


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Secret:
    def __init__(self, text: str, version: int = VERSION) -> None:
        self.text, self.version = text, version
        self.message_kind, self.signal_kind = KINDS[version]
        self.key = self._derive("key")  # it encrypts the messages
        self.topic = self._derive("topic")[:32]  # what relays know the table by
        self.id = self._derive("id")[:12]  # what storage knows it by
        self._game_ids = [self.id]

    def _derive(self, purpose: str) -> str:
        return digest(f"keltis {purpose} {self.text}")

    def game_id(self, number: int) -> str:
        while len(self._game_ids) <= number:
            self._game_ids.append(sequel_id(self._game_ids[-1]))
        return self._game_ids[number]

    def seed(self, number: int, keys: Sequence[str | None]) -> int:
        """From version 2 on, nobody knows a deal before all the players are known."""
        players = [key for key in keys if key and self.version > 1]
        return int(self._derive(" ".join(["seed", str(number), *players]))[:32], 16)
