"""Who sits at a table. A place is a seat as it was numbered in the first game; each game moves them on."""

from collections.abc import Sequence
from typing import Any

from app.play.game.table_info import TableInfo
from app.play.online.inbox import Inbox
from app.play.online.messages import OPEN, Claim


class Places:
    def __init__(self, keys: Sequence[str | None] = ()) -> None:
        self.keys = tuple(keys)  # as the host has given them out
        self.holders = {place: {key} - {OPEN} for place, key in enumerate(keys) if key is not None}

    @property
    def open(self) -> list[int]:
        return [place for place, key in enumerate(self.keys) if key == OPEN]

    @property
    def is_full(self) -> bool:
        return bool(self.keys) and not self.open

    @property
    def members(self) -> set[str]:
        return {key for keys in self.holders.values() for key in keys}

    @property
    def is_sound(self) -> bool:
        taken = [key for key in self.keys if key]
        return bool(self.holders) and len(set(taken)) == len(taken)

    def of(self, key: str) -> int | None:
        return next((place for place, keys in self.holders.items() if key in keys), None)

    def seat(self, place: int, number: int) -> int:
        return (place - number) % len(self.keys)

    def at(self, seat: int, number: int) -> int:
        return (seat + number) % len(self.keys)

    def mover(self, place: int) -> int:
        """Whose device moves for a place. For a bot it is the next person's: one device, so that releases
        cannot disagree, and the one that the game has to wait for anyway."""
        return next((person for person in self.holders if person >= place), min(self.holders))

    def witness(self, place: int) -> int:
        """The next person after a person."""
        return self.mover(place + 1)

    def claims(self, inbox: Inbox, again: bool = False) -> dict[str, Claim]:
        """The unanswered claims, by key, in the order of their arrival."""
        members = self.members
        return {
            sender.key: message.claim
            for sender, message in inbox.items()
            if message.claim
            and message.claim.again == again
            and message.claim.place in self.holders
            and sender.key not in members
        }

    def admit(self, header: dict[str, Any], claims: dict[str, Claim]) -> tuple["Places", dict[str, Any]]:
        """The table after these claims. The first to ask for a place gets it; others get what is left."""
        keys = list(self.keys)
        for is_choosy in (True, False):
            for key, claim in claims.items():
                if key not in keys and (keys[claim.place] == OPEN if is_choosy else OPEN in keys):
                    place = claim.place if is_choosy else keys.index(OPEN)
                    keys[place], header = key, named(header, keys, claim._replace(place=place))
        return Places(keys), header

    def seat_heirs(self, inbox: Inbox, me: str) -> bool:
        """Add the new keys, and say whether one is for the place of `me`.

        That one is left out: the others' word is no means to move for a device on the device itself.
        """
        while heirs := {(place, key) for place, key in self._heirs(inbox) if self.keys[place] != me}:
            place, key = min(heirs)
            self.holders[place].add(key)
        return bool(self._heirs(inbox))

    def _heirs(self, inbox: Inbox) -> set[tuple[int, str]]:
        """The new keys that every other person has agreed to, each with its place."""
        agreed = {
            place: {pair for message in inbox.by(keys) for pair in message.agrees}
            for place, keys in self.holders.items()
        }
        members = self.members
        return {
            (place, key)
            for pairs in agreed.values()
            for place, key in pairs
            if place in agreed
            and key not in members
            and all((place, key) in agreed[other] for other in agreed if other != place)
        }


def named(header: dict[str, Any], keys: Sequence[str | None], claim: Claim) -> dict[str, Any]:
    """With a person's name at their place, and their colour unless a seated person has it.

    A name that the host has typed for the place stands in for none.
    """
    place, players, colours = claim.place, list(header["players"]), list(TableInfo.of(header).figures)
    players[place] = claim.name or players[place]
    other = colours.index(claim.colour) if claim.colour in colours else place
    if claim.colour is None or (other != place and keys[other]):
        return header | {"players": players}
    colours[other], colours[place] = colours[place], claim.colour
    return header | {"players": players, "table": header["table"] | {"colours": colours}}
