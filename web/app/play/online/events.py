"""The Nostr events that messages travel in: their shape, and their short form for links."""

import binascii
import json
import re

from app.platform.network import Event
from app.play.online.secret import Secret, digest

MAX_CONTENT = 48_000  # characters; some relays refuse events above 64 kB
SHORT_ID = 12  # digits, which are enough to know an event again
_HEX = re.compile("[0-9a-f]*")


def is_hex(value: object, digits: int) -> bool:
    return isinstance(value, str) and len(value) == digits and bool(_HEX.fullmatch(value))


def draft(secret: Secret, stamp: int, content: str, slot: str = "") -> Event:
    """A message replaces the one in its `slot`. A signal has no slot."""
    tags = [["d", slot], ["t", secret.topic]] if slot else [["t", secret.topic]]
    kind = secret.message_kind if slot else secret.signal_kind
    return {"kind": kind, "created_at": stamp, "tags": tags, "content": content}


def checked(event: Event, secret: Secret) -> Event | None:
    """The event, if it has exactly the shape of this table's. Its signature is not looked at."""
    match event:
        case {"created_at": int(stamp), "kind": kind, "tags": list(tags), "content": str(content)}:
            slot = tags[0][1] if len(tags) == 2 and isinstance(tags[0], list) and len(tags[0]) == 2 else ""
            wanted, digits = draft(secret, stamp, content, slot), {"id": 64, "pubkey": 64, "sig": 128}
            if (
                all(is_hex(event.get(name), count) for name, count in digits.items())
                and (slot == "" or is_hex(slot, 16))
                and (kind, tags) == (wanted["kind"], wanted["tags"])
                and (0 <= stamp < 1 << 40 and len(content) <= MAX_CONTENT)
            ):
                return wanted | {name: event[name] for name in digits}
    return None


def id_of(event: Event) -> str:
    parts = [0, *(event[name] for name in ("pubkey", "created_at", "kind", "tags", "content"))]
    return digest(json.dumps(parts, separators=(",", ":")))


def pack(event: Event) -> bytes:
    head = bytes.fromhex(f"{event['pubkey']}{event['sig']}{event['tags'][0][1]}{event['created_at']:010x}")
    return head + binascii.a2b_base64(event["content"])


def unpack(data: bytes, secret: Secret) -> Event:
    content = binascii.b2a_base64(data[109:], newline=False).decode()
    event = draft(secret, int.from_bytes(data[104:109]), content, data[96:104].hex())
    event |= {"pubkey": data[:32].hex(), "sig": data[32:96].hex()}
    return event | {"id": id_of(event)}
