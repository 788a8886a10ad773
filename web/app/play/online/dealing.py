"""Where a game's chance comes from. The line asks its source before and after each step, whichever it is."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from app.platform.network import Network
from app.play.channel.secret import Secret, digest
from app.play.online.messages import DealPart, Header, Message
from app.play.online.seating import Seating
from keltis_core import Game
from keltis_core.game import Played


class Place(NamedTuple):
    """This device at its table."""

    network: Network
    table: Secret
    host: str
    private_key: str
    me: str
    work_done: Callable[[], None]
    flooders: Callable[[], set[str]]


class Wait(NamedTuple):
    """Whose message is needed next, and what for."""

    player: int
    need: str  # "turn", with the keys and the link that it owes; a part of the deal; "ruling"; or "secret"


class DealCheck(NamedTuple):
    cheats: frozenset[int] = frozenset()
    unchecked: frozenset[int] = frozenset()  # shufflers whose secret is not out
    is_opened: bool = True  # the record has the true deal


class StillWorkingError(Exception):
    """Ask again after `work_done`."""


class Dealing:
    """By itself, the seed in the header, as a table of an earlier release has it."""

    def __init__(self, place: Place, header: Header, seating: Seating, known: dict[str, Any]) -> None:
        """`seating` is that of the game's start, and `known` what `to_json` gave last."""
        self.place, self.header, self.first_seating = place, header, seating
        self.me = seating.keys.index(place.me) if place.me in seating.keys else None
        self.secret = digest(f"keltis deal {place.private_key} {place.table.id} {seating.number}")
        self.parts: list[DealPart] = []
        self.messages: Sequence[Message] = ()
        self.has_seen_fault = False  # this device has cause to complain

    def to_json(self) -> dict[str, Any]:
        return {}

    def learn(self, parts: Sequence[DealPart], messages: Sequence[Message]) -> None:
        """Take what the players have published for this game."""
        self.parts, self.messages = list(parts), messages

    # Along the line

    def begin(self) -> Game:
        """The game before its first step."""
        return Game.from_record(self.header)

    def bring_up_to_date(self, game: Game, seating: Seating) -> None:
        """Put all that is known into the game, in place of the stand-ins."""

    def wait(self, game: Game, seating: Seating) -> Wait | None:
        """What is missing before the next move."""
        return None

    def accepts(self, played: Played, game: Game, seating: Seating) -> bool:
        """Whether the move that was just made is proven. If so, the source goes on from it."""
        return True

    def follow_ruling(self, game: Game, seating: Seating) -> None:
        """Somebody is out, so other devices may move for some seats."""

    def has_paid(self, player: int, seating: Seating) -> bool:
        """Whether a person has given what the others need from them."""
        return True

    # What this device shows and says

    def face_down(self, game: Game, seat: int) -> list[str]:
        """The stand-ins in a seat's hand, at any point of the game."""
        return []

    @property
    def awaits_roll(self) -> bool:
        """Whether the latest roll is a stand-in."""
        return False

    def due_part(self) -> DealPart | None:
        """This device's part of the deal, if it is needed now. May raise `StillWorkingError`."""
        return None

    def tell(self, message: Message, may_open: bool) -> Message:
        """The message with this device's keys, proofs or link; with `may_open`, its secret too."""
        return message

    def check(self, is_disputed: bool) -> DealCheck:
        """Once the game has ended. May raise `StillWorkingError`."""
        return DealCheck(self.two_faced())

    def two_faced(self) -> frozenset[int]:
        """Who has signed two parts for one step or two headers, or so much that such a pair could hide."""
        found: dict[tuple[str, str, str], set[DealPart]] = {}
        for part in self.parts:
            found.setdefault((part.key, part.what, part.follows), set()).add(part._replace(sealed=()))
        guilty = {
            key for (key, _what, _follows), parts in found.items() if len(parts) > 1
        } | self.place.flooders()
        if self._has_two_headers():
            guilty.add(self.place.host)
        return frozenset(player for player, key in enumerate(self.first_seating.keys) if key in guilty)

    def _has_two_headers(self) -> bool:
        """Guests whom the host has given different ones would not see each other's moves."""
        if self.first_seating.number or self.header["seed"]:
            return False
        offers = (m for m in self.messages if (m.key, m.keys) == (self.place.host, self.first_seating.keys))
        return any(offer.header != self.header for offer in offers)
