"""What devices say to each other, as JSON inside an event's encrypted content."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.platform.storage import parse_object
from app.play.game.table_info import Note
from app.play.online.events import is_hex
from keltis_core import KeltisError
from keltis_core.checks import MAX_NAME
from keltis_core.link import link_of, record_of
from keltis_core.record import MAX_PLAYERS

VERSION = 1
OPEN = ""  # in place of a key: a seat that nobody has taken. A bot's seat has None.
MAX_GAMES, MAX_AGREEMENTS = 1000, 32
OWN_NOTES: tuple[Note, ...] = ("hinted", "resigned")
_MAX_COUNT = 1 << 31


class TooNewError(Exception):
    """The message is in a later version of this format."""


class Sender(NamedTuple):
    """One device in one of the table's games. Only its latest message counts."""

    key: str
    device: str
    number: int


class Claim(NamedTuple):
    """The wish for a place: a seat as it was numbered in the table's first game."""

    place: int
    name: str = ""
    colour: int | None = None  # the figures that this person likes
    again: bool = False  # the place is taken, but by a device that has lost its key


@dataclass(frozen=True)
class Message:
    sender: Sender
    count: int  # higher in each message of a voice
    header: dict[str, Any] | None = None  # the game's record without its moves
    moves: list[str] = field(default_factory=list)
    keys: tuple[str | None, ...] = ()  # from the host: who holds each place
    claim: Claim | None = None
    notes: tuple[Note, ...] = ()  # what goes into the record about this device's seat
    agrees: tuple[tuple[int, str], ...] = ()  # places, and the new keys that may take them again
    link: str = field(default="", compare=False, repr=False)  # of the game, if that is at hand

    @property
    def record(self) -> dict[str, Any]:
        return (self.header or {}) | {"moves": self.moves}

    def text(self) -> str:
        parts = {
            "game": self.header and (self.link or link_of(self.record)),
            "keys": self.keys,
            "claim": self.claim and self.claim._asdict(),
            "notes": self.notes,
            "agrees": self.agrees,
        }
        head = {"number": self.sender.number, "count": self.count}
        return _write(self.sender.key, self.sender.device, head | {k: v for k, v in parts.items() if v})


class Signal(NamedTuple):
    """A passing word: "hello", "here" or "bye", or a reaction. Relays do not keep it."""

    key: str
    device: str
    word: str

    def text(self) -> str:
        return _write(self.key, self.device, {"word": self.word})


def _write(key: str, device: str, parts: dict[str, Any]) -> str:
    return json.dumps({"keltis": VERSION, "from": key[:16], "device": device} | parts, separators=(",", ":"))


def _opened(text: str, key: str) -> dict[str, Any] | None:
    """`from` binds the text to its signer, so that a stranger cannot pass it off under another key."""
    data = parse_object(text)
    if data.get("from") != key[:16] or not _is_count(data.get("keltis")):
        return None
    if data["keltis"] > VERSION:
        raise TooNewError
    return data if is_hex(data.get("device"), 8) else None


def read_signal(text: str, key: str) -> Signal | None:
    data = _opened(text, key)
    return Signal(key, data["device"], data["word"]) if data and isinstance(data.get("word"), str) else None


def read_message(text: str, key: str) -> Message | None:
    """None for anything malformed. Unknown entries are skipped; the moves are not yet replayed."""
    data = _opened(text, key)
    if not data or not (_is_count(data.get("number"), MAX_GAMES) and _is_count(data.get("count"))):
        return None
    keys, agrees, claim = data.get("keys", []), data.get("agrees", []), _claim(data.get("claim"))
    if not (
        (isinstance(keys, list) and all(holder in (None, OPEN) or is_hex(holder, 64) for holder in keys))
        and (isinstance(agrees, list) and len(agrees) <= MAX_AGREEMENTS and all(map(_is_agreement, agrees)))
        and (claim or "claim" not in data)
    ):
        return None
    try:
        header = record_of(data["game"]) if "game" in data else None
    except KeltisError:
        return None
    notes = data.get("notes")
    return Message(
        Sender(key, data["device"], data["number"]),
        data["count"],
        header,
        header.pop("moves") if header else [],
        tuple(keys),
        claim,
        tuple(note for note in OWN_NOTES if isinstance(notes, list) and note in notes),
        tuple((place, heir) for place, heir in agrees),
        data.get("game", ""),
    )


def _claim(data: object) -> Claim | None:
    match data:
        case {"place": place, "name": str(name), "colour": colour, "again": bool(again)}:
            is_text = not any(0xD800 <= ord(letter) <= 0xDFFF for letter in name)
            if _is_count(place, MAX_PLAYERS) and is_text and len(name) <= MAX_NAME:
                return Claim(place, name, colour if _is_count(colour, MAX_PLAYERS) else None, again)
    return None


def _is_agreement(data: object) -> bool:
    return (
        isinstance(data, list) and len(data) == 2 and _is_count(data[0], MAX_PLAYERS) and is_hex(data[1], 64)
    )


def _is_count(value: object, limit: int = _MAX_COUNT) -> bool:
    return type(value) is int and 0 <= value < limit
