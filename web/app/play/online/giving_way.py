"""Moves that have not left this device are taken back if its seat has made others, or its time is up."""

from app.play.channel.channel import Channel
from app.play.online.messages import Message
from app.play.online.steps import Line, starts_with
from app.play.online.table_state import TableState


def take_back_unsent(state: TableState, channel: Channel[Message], looked: float) -> list[Message]:
    """Returns the messages that were withdrawn. `looked` is when this device last had all news."""
    game = state.game
    if not game or not channel.is_listening:
        return []
    waiting = [entry for entry in channel.entries if entry.id in channel.pending]
    unsent = [
        (entry, entry.content)
        for entry in waiting
        if entry.content and entry.content.header == game.header and not channel.pool.is_sending(entry.id)
    ]
    messages = [message for _entry, message in unsent]
    if not any(len(message.line) > game.stored.sent for message in messages):
        return []
    sent = [message for message in channel.contents if all(message is not own for own in messages)]
    without = state.as_sent(game, sent)
    without.look(looked, is_sent=True)
    theirs = without.outlook.line if without.outlook.accused else without.course.line
    if all(_agree(message.line, theirs) for message in messages):
        return []
    for entry, _message in unsent:
        channel.withdraw(entry)
    state.games[-1] = without
    return messages


def _agree(line: Line, other: Line) -> bool:
    return starts_with(line, other) or starts_with(other, line)
