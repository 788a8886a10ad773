"""What devices say to each other, as JSON inside an event's encrypted content."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from app.platform.network import Event
from app.platform.storage import parse_object
from app.play.online.events import is_hex
from keltis_core import KeltisError
from keltis_core.checks import MAX_NAME
from keltis_core.link import link_of, record_of
from keltis_core.record import MAX_PLAYERS

OPEN = ""  # instead of a key: a seat that nobody has taken. A bot's seat has None.
MAX_GAMES, MAX_LISTED, MAX_COUNT = 1000, 32, 1 << 31
NOTES = ("hinted", "resigned", "left")


class TooNewError(Exception):
    """The message is in a later version of this format."""


class Claim(NamedTuple):
    """The request for a seat."""

    player: int
    name: str = ""
    colour: int | None = None  # the figures that this person likes
    again: bool = False  # the seat is taken, but by a device that has lost its key


class Message(NamedTuple):
    key: str
    device: str
    number: int  # which of the table's games it is about
    serial: int  # higher in each message of a key
    header: dict[str, Any] | None = None  # the game's record without its moves
    moves: tuple[str, ...] = ()
    keys: tuple[str | None, ...] = ()  # from the host: each player's
    claim: Claim | None = None
    notes: frozenset[str] = frozenset()  # about the signer
    agrees: frozenset[tuple[int, str]] = frozenset()  # players, and new keys that may take their seats
    refuses: frozenset[str] = frozenset()  # keys that may not
    replaces: frozenset[int] = frozenset()  # players whose seats a bot may take
    relays: tuple[str, ...] = ()
    alert: str = ""  # the signer's topic for alerts
    quotes: tuple[Event, ...] = ()  # others' events that relays have replaced too soon

    def supersedes(self, other: "Message") -> bool:
        """Whether it says all that the other one does, so that nothing is lost with that."""
        if (self.key, self.number) != (other.key, other.number):
            return False
        is_from_lobby = other.header is None or OPEN in other.keys
        return (
            (is_from_lobby or (self.header, self.keys) == (other.header, other.keys))
            and (self.moves[: len(other.moves)] == other.moves and self.notes >= other.notes)
            and (self.agrees >= other.agrees and self.replaces >= other.replaces)
        )

    def text(self, version: int) -> str:
        claim = self.claim and dict(zip(("place", "name", "colour", "again"), self.claim, strict=True))
        parts = {
            "game": self.header and link_of(self.header | {"moves": list(self.moves)}),
            "claim": claim,
            **{name: getattr(self, name) for name in ("keys", "relays", "alert", "quotes")},
            **{name: sorted(getattr(self, name)) for name in ("notes", "agrees", "refuses", "replaces")},
        }
        head = {"number": self.number, "count": self.serial}
        return write(version, self.key, self.device, head | {k: v for k, v in parts.items() if v})


def shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many moves two games have in common."""
    most = min(len(ours), len(theirs))
    if ours[:most] == theirs[:most]:
        return most
    return next(index for index in range(most) if ours[index] != theirs[index])


def write(version: int, key: str, device: str, parts: dict[str, Any]) -> str:
    return json.dumps({"keltis": version, "from": key[:16], "device": device} | parts, separators=(",", ":"))


def parse(version: int, key: str, text: str) -> dict[str, Any]:
    """Empty if malformed. `from` binds the text to its signer, so that nobody can pass it off as theirs."""
    data = parse_object(text)
    if data.get("from") != key[:16] or not _is_count(data.get("keltis")):
        return {}
    if data["keltis"] > version:
        raise TooNewError
    return data if is_hex(data.get("device"), 8) else {}


def message_of(key: str, data: dict[str, Any]) -> Message | None:
    """None for anything malformed. Unknown entries are skipped; the moves are not yet replayed."""

    def listed(name: str, fits: Callable[[Any], bool]) -> list[Any]:
        items = data.get(name, [])
        if not (isinstance(items, list) and len(items) <= MAX_LISTED and all(map(fits, items))):
            raise ValueError(name)
        return items

    if not (_is_count(data.get("number"), MAX_GAMES) and _is_count(data.get("count"))):
        return None
    try:
        header = record_of(data["game"]) if "game" in data else None
        return Message(
            *(key, data["device"], data["number"], data["count"]),
            header=header,
            moves=tuple(header.pop("moves") if header else ()),
            keys=tuple(listed("keys", lambda item: item in (None, OPEN) or is_hex(item, 64))),
            claim=_claim(data["claim"]) if "claim" in data else None,
            notes=frozenset(note for note in NOTES if note in listed("notes", lambda _item: True)),
            agrees=frozenset(map(tuple, listed("agrees", _is_agreement))),
            refuses=frozenset(listed("refuses", lambda item: is_hex(item, 64))),
            replaces=frozenset(listed("replaces", lambda item: _is_count(item, MAX_PLAYERS))),
            relays=tuple(listed("relays", lambda item: isinstance(item, str))),
            alert=data["alert"] if is_topic(data.get("alert")) else "",
            quotes=tuple(listed("quotes", lambda item: isinstance(item, dict))),
        )
    except (KeltisError, ValueError):
        return None


def is_topic(value: object) -> bool:
    return isinstance(value, str) and value.startswith("keltis-") and is_hex(value[7:], 24)


def _claim(data: object) -> Claim:
    match data:
        case {"place": player, "name": str(name), "colour": colour, "again": bool(again)}:
            is_text = not any(0xD800 <= ord(letter) <= 0xDFFF for letter in name)
            if _is_count(player, MAX_PLAYERS) and is_text and len(name) <= MAX_NAME:
                return Claim(player, name, colour if _is_count(colour, MAX_PLAYERS) else None, again)
    raise ValueError("claim")


def _is_agreement(data: object) -> bool:
    return type(data) is list and len(data) == 2 and _is_count(data[0], MAX_PLAYERS) and is_hex(data[1], 64)


def _is_count(value: object, limit: int = MAX_COUNT) -> bool:
    return type(value) is int and 0 <= value < limit
