"""The latest message of each voice at a table, and what they bear witness to."""

from collections.abc import Collection, Sequence
from typing import Any

from app.play.online.messages import Message, Sender

MAX_SENDERS = 12  # of one key
MAX_STRANGERS = 24  # voices of keys that hold no place


def shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many moves two games have in common."""
    most = min(len(ours), len(theirs))
    if ours[:most] == theirs[:most]:
        return most
    return next(index for index in range(most) if ours[index] != theirs[index])


def rank(message: Message) -> tuple[int, int, int, str]:
    """An order in which every device puts the same messages. No clock has a part in it."""
    return message.sender.number, len(message.moves), message.count, message.sender.device


class Inbox(dict[Sender, Message]):
    """In the order in which the voices were first heard."""

    def is_news(self, message: Message) -> bool:
        kept = self.get(message.sender)
        if not kept or kept.count != message.count:
            return not kept or kept.count < message.count
        return repr(kept) < repr(message)  # two tabs spoke at once

    def by(self, keys: Collection[str]) -> list[Message]:
        """Best first."""
        return sorted((m for m in self.values() if m.sender.key in keys), key=rank, reverse=True)

    def about(self, header: dict[str, Any] | None, keys: Collection[str]) -> list[Message]:
        """The messages of these keys that hold this deal, best first."""
        return [message for message in self.by(keys) if message.header == header]

    def prune(self, number: int, members: Collection[str]) -> None:
        """Keep this game, the one before, and each member's last word."""
        for key in members:
            for place, message in enumerate(self.by([key])):
                if place >= MAX_SENDERS or (place and message.sender.number < number - 1):
                    del self[message.sender]
        for sender in [sender for sender in self if sender.key not in members][:-MAX_STRANGERS]:
            del self[sender]
