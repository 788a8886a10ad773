"""Who has a seat at a table, and who asks for one. A *player* is a seat of the table's first game."""

from collections.abc import Collection, Sequence

from app.play.game.table_info import TableInfo
from app.play.online.messages import OPEN, Header, Message, SeatRequest

Keys = tuple[str | None, ...]


class Roster:
    def __init__(
        self, keys: Sequence[str | None] = (), messages: Sequence[Message] = (), kept: Sequence[str] = ()
    ) -> None:
        self.keys = tuple(keys)  # as the host has given them out
        self.open = [player for player, key in enumerate(keys) if key == OPEN]
        self.kept = {player: friend for player, friend in enumerate(kept) if friend and player in self.open}
        self.is_full = bool(keys) and not self.open
        self.people = [player for player, key in enumerate(keys) if key is not None]
        self.players = {key: player for player, key in enumerate(keys) if key}
        self.is_sound = bool(self.people) and len(self.players) == len(self.people) - len(self.open)
        self.left = {message.key for message in messages if "left" in message.notes}
        self.requests = {  # those without an answer, in the order in which they came
            message.key: message.request
            for message in messages
            if message.request and message.request.player in self.people
            if message.key not in self.players and message.key not in self.left
        }

    def admit(self, header: Header) -> tuple[Keys, Header]:
        """The waiting room without those who left, and with the requests. The first to ask gets a seat."""
        keys = [OPEN if key in self.left else key for key in self.keys]
        names = zip(header["players"], self.keys, strict=True)
        header = header | {"players": ["" if key in self.left else name for name, key in names]}
        for is_choosy in (True, False):
            for key, request in self.requests.items():
                player = request.player if is_choosy else self.free_seat(keys)
                if player is not None and keys[player] == OPEN and key not in keys:
                    keys[player], header = key, named(header, keys, request._replace(player=player))
        return tuple(keys), header

    def free_seat(self, keys: Sequence[str | None], own_ids: Collection[str] = ()) -> int | None:
        """The one that is kept for a person with one of these ids, else the first that is kept for nobody."""
        free = [player for player, key in enumerate(keys) if key == OPEN]
        own = [player for player in free if self.kept.get(player) in own_ids]
        return next(iter(own or [player for player in free if player not in self.kept]), None)


def named(header: Header, keys: Sequence[str | None], request: SeatRequest) -> Header:
    """With a person's name, else the one that the host typed, and their colour unless a player has it."""
    player, names, colours = request.player, list(header["players"]), list(TableInfo.of(header).figures)
    names[player] = request.name or names[player]
    other = colours.index(request.colour) if request.colour in colours else player
    if request.colour is None or (other != player and keys[other]):
        return header | {"players": names}
    colours[other], colours[player] = colours[player], request.colour
    return header | {"players": names, "table": header["table"] | {"colours": colours}}
