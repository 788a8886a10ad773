"""The player's place in a club: one small entry, which also travels to their other devices."""

from typing import Any, NamedTuple, Self

from app.platform.storage import Store, as_text, parse_object
from app.play.channel.addresses import MAX_RELAYS
from app.play.channel.events import is_hex
from app.play.channel.secret import SECRET_BYTES
from app.play.club import MEMBERSHIP
from app.play.club.link import ClubLink
from app.play.club.notes import NOTES
from app.play.game.saves import is_time

MAX_CLUBS = 8  # at once
MAX_ATTEMPTS = 100


class Membership(NamedTuple):
    link: ClubLink  # the one that the player came in by
    key: str  # private
    attempt: int = 0  # whoever has left comes back with the next one's key
    at: float = 0.0  # when the player came in; 0 for a visitor, of whom nothing is stored
    has_left: bool = False

    @property
    def id(self) -> str:
        return self.link.id

    @classmethod
    def parse(cls, data: object) -> Self | None:
        match data:
            case {
                "link": [secret, founder, door, [*relays]],
                "key": key,
                "attempt": int(attempt),
                "at": at,
                "has_left": bool(has_left),
            }:
                is_sound = (
                    all(is_hex(text, 2 * SECRET_BYTES) for text in (secret, door))
                    and all(is_hex(text, 64) for text in (founder, key))
                    and all(isinstance(address, str) and address.isascii() for address in relays)
                    and 0 <= attempt < MAX_ATTEMPTS
                    and is_time(at)
                )
                link = ClubLink(secret, founder, door, tuple(relays[:MAX_RELAYS]))
                return cls(link, key, attempt, at, has_left) if is_sound and at else None
        return None

    def merged(self, other: Self) -> Self:
        """Leaving wins, unless the player has come back since."""
        return max(self, other, key=lambda each: (each.attempt, each.has_left, each.at, each))


def load(store: Store, club_id: str) -> Membership | None:
    return Membership.parse(store.get_object(MEMBERSHIP + club_id))


def load_all(store: Store) -> list[Membership]:
    """Also those that the player has left."""
    found = (Membership.parse(parse_object(text)) for text in store.local_items(MEMBERSHIP).values())
    return sorted(filter(None, found), key=lambda membership: (membership.at, membership.id))


def present(store: Store) -> list[Membership]:
    return [membership for membership in load_all(store) if not membership.has_left]


def to_follow(store: Store) -> list[Membership]:
    """Also a club that the player has left, until the others have been told."""
    return [each for each in load_all(store) if not each.has_left or store.get(NOTES + each.id) is not None]


def keep(store: Store, membership: Membership) -> None:
    here = load(store, membership.id)
    if (merged := here.merged(membership) if here else membership) != here:
        store.set(MEMBERSHIP + membership.id, as_text(merged._asdict()))


def exported(store: Store) -> dict[str, dict[str, Any]]:
    return {membership.id: membership._asdict() for membership in load_all(store)}


def add(store: Store, data: object) -> None:
    """From another of the player's devices, or from an export."""
    if membership := Membership.parse(data):
        keep(store, membership)
