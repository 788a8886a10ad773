"""How the host changes the seats of a waiting room. The deal begins anew whenever the people change."""

from dataclasses import replace
from typing import NamedTuple

from app.play.channel.secret import Secret
from app.play.game.opponents import OPPONENTS
from app.play.game.table_info import TableInfo
from app.play.online import headers
from app.play.online.messages import OPEN, Header
from app.play.online.roster import Keys
from keltis_core.record import MAX_PLAYERS


class Seat(NamedTuple):
    key: str | None = OPEN  # None for a bot
    name: str = ""
    colour: int = 0
    rung: str | None = None
    kept_for: str = ""  # a friend's id

    @property
    def is_taken(self) -> bool:
        return bool(self.key)

    def for_anybody(self) -> "Seat":
        return Seat(colour=self.colour)

    def for_friend(self, friend_id: str, name: str) -> "Seat":
        return Seat(name=name, colour=self.colour, kept_for=friend_id)

    def for_bot(self, rung: str) -> "Seat":
        return Seat(None, OPPONENTS[rung].name, self.colour, rung)


def seats_of(header: Header, keys: Keys, kept: tuple[str, ...]) -> list[Seat]:
    info = TableInfo.of(header)
    kept_for = [kept[seat] if seat < len(kept) and key == OPEN else "" for seat, key in enumerate(keys)]
    return list(map(Seat, keys, header["players"], info.figures, info.bots, kept_for))


def with_one_more(seats: list[Seat]) -> list[Seat]:
    free = sorted(set(range(MAX_PLAYERS)) - {seat.colour for seat in seats})
    return [*seats, *(Seat(colour=colour) for colour in free[:1])]


def is_playable(seats: list[Seat]) -> bool:
    return sum(seat.key is not None for seat in seats) >= 2


def header_with(secret: Secret, header: Header, seats: list[Seat]) -> Header:
    info = replace(
        TableInfo.of(header),
        bots=tuple(seat.rung for seat in seats),
        colours=tuple(seat.colour for seat in seats),
    )
    record = header | {"players": [seat.name for seat in seats]}
    return headers.first(secret, record, info, headers.limit_of(header))
