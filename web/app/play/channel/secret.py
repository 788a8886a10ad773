"""All that follows from a channel's secret. Stored channels depend on every constant here."""

import os
from hashlib import sha256
from typing import Self

SECRET_BYTES = 16


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Secret:
    def __init__(self, text: str) -> None:
        self.text = text
        self.key = self.derive("key")  # it encrypts the entries
        self.topic = self.derive("topic")[:32]  # what relays know the channel by
        self.id = self.derive("id")[:12]  # what storage knows it by

    @classmethod
    def new(cls) -> Self:
        return cls(os.urandom(SECRET_BYTES).hex())

    def derive(self, purpose: str) -> str:
        return digest(f"keltis {purpose} {self.text}")

    def beside(self, purpose: str) -> Self:
        """The secret of another channel for the same people."""
        return type(self)(self.derive(purpose)[: 2 * SECRET_BYTES])
