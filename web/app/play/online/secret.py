"""All that follows from a table's secret. Running games depend on every constant here."""

from functools import cached_property
from hashlib import sha256

from app.play.start.launch import sequel_id

SECRET_BYTES = 16


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Secret:
    def __init__(self, text: str) -> None:
        self.text = text  # hex
        self._game_ids: list[str] = []

    def _derive(self, purpose: str) -> str:
        return digest(f"keltis {purpose} {self.text}")

    @cached_property
    def key(self) -> str:
        """It encrypts the messages."""
        return self._derive("key")

    @cached_property
    def topic(self) -> str:
        """What relays know the table by."""
        return self._derive("topic")[:32]

    @cached_property
    def id(self) -> str:
        """What storage knows the table by."""
        return self._derive("id")[:12]

    def game_id(self, number: int) -> str:
        """Each game's follows from the one before, as at any table."""
        while len(self._game_ids) <= number:
            self._game_ids.append(sequel_id(self._game_ids[-1]) if self._game_ids else self.id)
        return self._game_ids[number]

    def seed(self, number: int) -> int:
        """The deal of a later game. So two who ask for a rematch at once ask for the same one."""
        return int(self._derive(f"seed {number}")[:32], 16)
