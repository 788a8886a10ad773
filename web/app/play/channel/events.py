"""The Nostr events that entries and signals travel in."""

import re
from typing import TypeGuard

from app.platform.network import Event

ENTRY_KIND, SIGNAL_KIND = 36429, 26429  # relays store the first, and only pass on the second
MAX_CONTENT = 56_000  # characters; some relays refuse events above 64 kB
MAX_QUOTABLE = 40_000  # encrypted once more, such an event still fits; it holds 28,000 characters of JSON
SHORT_ID = 12  # digits, which are enough to know an event again
_DIGITS = {"id": 64, "pubkey": 64, "sig": 128}
_HEX = re.compile("[0-9a-f]*")


def is_hex(value: object, digits: int) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) == digits and bool(_HEX.fullmatch(value))


def draft(topic: str, stamp: int, content: str, slot: str = "") -> Event:
    """On a relay, an entry takes the place of its signer's last one in that slot. A signal has no slot."""
    tags = [["d", slot], ["t", topic]] if slot else [["t", topic]]
    kind = ENTRY_KIND if slot else SIGNAL_KIND
    return {"kind": kind, "created_at": stamp, "tags": tags, "content": content}


def slot_of(event: Event) -> str:
    match event.get("tags"):
        case [["d", str(slot)], _topic] if is_hex(slot, 16):
            return slot
    return ""


def topic_of(event: Event) -> str:
    match event.get("tags"):
        case [*_slot, ["t", str(topic)]]:
            return topic
    return ""


def checked(event: Event, topic: str) -> Event | None:
    """The event, if it has exactly the shape of this channel's. Its signature is not looked at."""
    stamp, content = event.get("created_at"), event.get("content")
    if type(stamp) is not int or not 0 <= stamp < 1 << 40:
        return None
    if not isinstance(content, str) or len(content) > MAX_CONTENT:
        return None
    if not all(is_hex(event.get(name), digits) for name, digits in _DIGITS.items()):
        return None
    wanted = draft(topic, stamp, content, slot_of(event))
    if event.get("kind") != wanted["kind"] or event.get("tags") != wanted["tags"]:
        return None
    return wanted | {name: event[name] for name in _DIGITS}
