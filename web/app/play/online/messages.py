"""What a table's devices say to each other, and how it is written as JSON. All of it is checked here."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from app.play.channel.channel import Data, EntryRules
from app.play.channel.events import is_hex
from app.play.channel.secret import digest
from app.play.game.saves import is_time
from app.play.online import steps, talk
from app.play.online.steps import Line
from app.play.online.talk import Remark
from app.play.person.alerts import AlertAddress
from app.play.person.identity import SHORT, Credential
from keltis_core import KeltisError
from keltis_core.checks import MAX_NAME
from keltis_core.link import link_of, record_of
from keltis_core.record import MAX_PLAYERS

OPEN = ""  # instead of a key: a seat that nobody has taken. A bot's seat has None.
MAX_GAMES, MAX_CARDS, MAX_LINKS, MAX_LISTED = 1000, 128, 1300, 400
NOTES = ("agreed", "hinted", "resigned", "complained", "left", "final")
PARTS = ("commit", "offer", "cut", "lock")
Header = dict[str, Any]  # a game's record without its moves


class SeatRequest(NamedTuple):
    player: int
    name: str = ""
    colour: int | None = None  # the figures that this person likes
    terms: str = ""  # names the rules to which they agree

    def to_json(self) -> Data:
        return {"place": self.player, "name": self.name, "colour": self.colour, "terms": self.terms}

    def agrees_to(self, header: Header) -> bool:
        """A request of an earlier version names no terms."""
        return self.terms in ("", terms_of(header))


def terms_of(header: Header) -> str:
    """It names the game, the board and the rules, but not the seats, which change in the waiting room."""
    game = [header.get(name) for name in ("game", "board", "options")]
    rules = [header.get("table", {}).get(name) for name in ("limit", "series", "hints", "counting")]
    return digest(f"keltis terms {json.dumps([game, rules], sort_keys=True)}")


class GivenKey(NamedTuple):
    """The key of a player's lock on a place of the deck."""

    place: int
    player: int
    key: str


class Proof(NamedTuple):
    """The card at a place, and the product of that place's keys."""

    place: int
    card: int
    product: str


class Link(NamedTuple):
    """One of a hash chain's links. Number 0 is the commitment."""

    number: int = 0
    value: str = ""


class Message(NamedTuple):
    """All that its signer has to say about one of the table's games."""

    key: str
    number: int  # which game
    header: Header | None = None
    line: Line = ()
    keys: tuple[str | None, ...] = ()  # from the host: each player's
    request: SeatRequest | None = None
    notes: frozenset[str] = frozenset()  # about the signer
    given: frozenset[GivenKey] = frozenset()
    proofs: frozenset[Proof] = frozenset()
    link: Link = Link()
    secret: str = ""  # once the game has ended: the signer's for this deal,
    seeds: frozenset[str] = frozenset()  # and the seeds that the signer holds
    since: Mapping[str, float] = {}  # by wait: when it began, by the signer's clock
    relays: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()  # from the host: for each player, the friend whose seat it is to be, or ""
    credential: Credential | None = None  # who the signer is
    alert: AlertAddress | None = None
    remarks: tuple[Remark, ...] = ()  # the signer's latest at this table
    serial: int = 0  # higher in each message of a key
    older: Data | None = None  # a message of an earlier version, as it came

    def tells_all_of(self, other: "Message") -> bool:
        """Apart from the line."""
        return (
            self.notes >= other.notes
            and self.given >= other.given
            and self.proofs >= other.proofs
            and self.seeds >= other.seeds
            and self.link.number >= other.link.number
            and other.secret in ("", self.secret)
        )

    def replaces(self, earlier: "Message") -> bool:
        """Whether nothing is lost with the earlier one. A ruling that a move has overtaken is no loss."""
        if self.number != earlier.number or not self.tells_all_of(earlier):
            return False
        if not earlier.line and (earlier.header is None or OPEN in earlier.keys):
            return True
        if (self.header, self.keys) != (earlier.header, earlier.keys):
            return False
        played = steps.up_to_last_move(earlier.line)
        has_moved_on = len(steps.moves_of(self.line)) > len(steps.moves_of(played))
        return steps.starts_with(self.line, played if has_moved_on else earlier.line)

    def to_json(self) -> Data:
        parts = {
            "game": self.header and link_of(self.header | {"moves": list(steps.moves_of(self.line))}),
            "rulings": [list(ruling) for ruling in steps.rulings_of(self.line)],
            "keys": list(self.keys),
            "claim": self.request and self.request.to_json(),
            "notes": sorted(self.notes),
            "given": sorted(map(list, self.given)),
            "proofs": sorted(map(list, self.proofs)),
            "link": list(self.link) if self.link.number else None,
            "secret": self.secret,
            "seeds": sorted(self.seeds),
            "since": dict(self.since),
            "relays": list(self.relays),
            "kept": list(self.kept) if any(self.kept) else None,
            "credential": self.credential,
            "alert": self.alert,
            "remarks": list(self.remarks),
        }
        return {"number": self.number} | {name: value for name, value in parts.items() if value}


class DealPart(NamedTuple):
    """One person's part in preparing a game's chance. It follows from their secret, but for `sealed`."""

    key: str
    number: int
    what: str  # one of PARTS
    follows: str = ""  # names the part before it, and the people
    points: tuple[str, ...] = ()
    promises: tuple[str, ...] = ()  # hashes: of the seeds that it brings, or of a chain's first link
    given: frozenset[GivenKey] = frozenset()  # for the first hands
    sealer: str = ""  # the public key of `sealed`, which also binds the signer's secret
    sealed: tuple[str, ...] = ()  # by player: the seeds for them, encrypted

    def to_json(self) -> Data:
        lists = {"points": list(self.points), "promises": list(self.promises), "sealed": list(self.sealed)}
        texts = {"what": self.what, "follows": self.follows, "sealer": self.sealer}
        return {"number": self.number, "given": sorted(map(list, self.given))} | lists | texts


def of_pair(messages: Sequence[Message], host: str, guest: str) -> list[Message]:
    """Those that count at a club's table, which has one game, and seats for just these two."""
    seatings = (host, OPEN), (host, guest)
    return [
        m for m in messages if not m.number and (m.key == guest or (m.key == host and m.keys in seatings))
    ]


def message_of(key: str, data: Data) -> Message | None:
    """None for anything malformed. Unknown entries are skipped; the moves are not yet replayed."""
    if not _is_below(data.get("number"), MAX_GAMES):
        return None
    try:
        header, moves = _read_game(data["game"]) if isinstance(data.get("game"), str) else (None, ())
        return Message(
            key=key,
            number=data["number"],
            header=header,
            line=steps.line_of(moves, _listed(data, "rulings", lambda item: type(item) is list)),
            keys=tuple(_listed(data, "keys", lambda item: item in (None, OPEN) or is_hex(item, 64))),
            request=_request(data["claim"]) if "claim" in data else None,
            notes=frozenset(note for note in NOTES if note in _listed(data, "notes", lambda _item: True)),
            given=_given(data),
            proofs=frozenset(Proof(*item) for item in _listed(data, "proofs", _is_proof)),
            link=_link(data["link"]) if "link" in data else Link(),
            secret=data["secret"] if is_hex(data.get("secret"), 64) else "",
            seeds=frozenset(_listed(data, "seeds", _is_hash)),
            since=_times(data.get("since")),
            relays=tuple(_listed(data, "relays", lambda item: isinstance(item, str))),
            kept=tuple(_listed(data, "kept", lambda item: item == "" or is_hex(item, SHORT))),
            credential=Credential.of(data.get("credential")),
            alert=AlertAddress.of(data.get("alert")),
            remarks=talk.remarks_of(data.get("remarks")),
            serial=data.get("count", 0),
            older=data if data.get("keltis") == 2 else None,
        )
    except (KeltisError, ValueError, OverflowError):
        return None


def part_of(key: str, data: Data) -> DealPart | None:
    follows, sealer = data.get("follows"), data.get("sealer")
    if not (_is_below(data.get("number"), MAX_GAMES) and data.get("what") in PARTS):
        return None
    if not all(text == "" or _is_hash(text) for text in (follows, sealer)):
        return None
    if data["what"] == "commit" and follows:  # or two commitments would pass for two different steps
        return None
    try:
        return DealPart(
            key=key,
            number=data["number"],
            what=data["what"],
            follows=str(follows),
            points=tuple(_listed(data, "points", _is_hash)),
            promises=tuple(_listed(data, "promises", _is_hash)),
            given=_given(data),
            sealer=str(sealer),
            sealed=tuple(_listed(data, "sealed", lambda item: isinstance(item, str) and item.isascii())),
        )
    except ValueError:
        return None


@lru_cache(maxsize=16)
def _read_game(link: str) -> tuple[Header, Line]:
    """A turn and the answer to it hold the same link. Nobody changes a header in place."""
    header = record_of(link)
    return header, tuple(header.pop("moves"))


def _listed(data: Data, name: str, fits: Callable[[Any], bool]) -> list[Any]:
    items = data.get(name, [])
    if not (isinstance(items, list) and len(items) <= MAX_LISTED and all(map(fits, items))):
        raise ValueError(name)
    return items


def _request(data: object) -> SeatRequest:
    match data:
        case {"place": player, "name": str(name), "colour": colour, **more}:
            is_text = not any(0xD800 <= ord(letter) <= 0xDFFF for letter in name)
            if _is_below(player, MAX_PLAYERS) and is_text and len(name) <= MAX_NAME:
                terms = str(more["terms"]) if _is_hash(more.get("terms")) else ""
                return SeatRequest(player, name, colour if _is_below(colour, MAX_PLAYERS) else None, terms)
    raise ValueError("claim")


def _link(data: object) -> Link:
    match data:
        case [int(number), str(value)] if _is_below(number, MAX_LINKS) and _is_hash(value):
            return Link(number, value)
    raise ValueError("link")


def _times(data: object) -> dict[str, float]:
    return {wait: at for wait, at in data.items() if is_time(at)} if isinstance(data, dict) else {}


def _given(data: Data) -> frozenset[GivenKey]:
    return frozenset(GivenKey(*item) for item in _listed(data, "given", _is_given))


def _is_given(data: object) -> bool:
    match data:
        case [place, player, key]:
            return _is_below(place, MAX_CARDS) and _is_below(player, MAX_PLAYERS) and is_hex(key, 32)
    return False


def _is_proof(data: object) -> bool:
    match data:
        case [place, card, product]:
            return _is_below(place, MAX_CARDS) and _is_below(card, MAX_CARDS) and _is_hash(product)
    return False


def _is_hash(value: object) -> bool:
    return is_hex(value, 64)


def _is_below(value: object, limit: int) -> bool:
    return type(value) is int and 0 <= value < limit


def _replaces(later: Message, earlier: Message) -> bool:
    """No remark may be lost. What an earlier version said about people is said by no later message."""
    if earlier.remarks and talk.latest([*later.remarks, *earlier.remarks]) != later.remarks:
        return False
    said = earlier.older or {}
    is_lasting = "resigned" in earlier.notes or "agrees" in said or "replaces" in said
    return later.replaces(earlier) and not (said and is_lasting and not later.older)


MESSAGES = EntryRules(message_of, _replaces, most=32)
DEAL_PARTS = EntryRules(part_of, lambda _later, _earlier: False, most=32)
