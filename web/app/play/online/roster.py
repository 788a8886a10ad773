"""Who plays at a table. A player's number is their seat in its first game; each game moves the seats on."""

from collections.abc import Collection, Sequence
from typing import Any

from app.play.game.table_info import TableInfo
from app.play.online.messages import OPEN, Claim, Message


class Roster:
    def __init__(self, keys: Sequence[str | None] = (), messages: Sequence[Message] = ()) -> None:
        self.keys = tuple(keys)  # as the host has given them out
        self.open = [player for player, key in enumerate(keys) if key == OPEN]
        self.is_full = bool(keys) and not self.open
        self.people = [player for player, key in enumerate(keys) if key is not None]
        self.players = {key: player for player, key in enumerate(keys) if key}  # with the new keys
        self.is_sound = bool(self.people) and len(self.players) == len(self.people) - len(self.open)
        while self.is_full and (new := self._new_keys(messages)):
            player, key = min(new)
            self.players[key] = player
        self.reseated = {player for key, player in self.players.items() if key != keys[player]}
        latest = {message.key: message for message in sorted(messages, key=lambda m: m.serial)}
        self.left = {key for key, message in latest.items() if "left" in message.notes}
        self.claims = {  # those without an answer, in the order of the messages
            key: claim
            for key in dict.fromkeys(message.key for message in messages)
            if (claim := latest[key].claim) and claim.player in self.people
            if key not in self.players and key not in self.left
        }

    def _new_keys(self, messages: Sequence[Message]) -> set[tuple[int, str]]:
        """The keys that every other person has agreed to, each with its player."""
        own = [(self.players[message.key], message) for message in messages if message.key in self.players]
        gone = {player for player, message in own if "left" in message.notes}
        votes = {(voter, pair) for voter, message in own for pair in message.agrees if voter != pair[0]}
        return {
            (player, key)
            for _voter, (player, key) in votes
            if player in self.people and key not in self.players
            if all((other, (player, key)) in votes for other in set(self.people) - gone - {player})
        }

    def seat(self, player: int, number: int) -> int:
        return (player - number) % len(self.keys)

    def player(self, seat: int, number: int) -> int:
        return (seat + number) % len(self.keys)

    def movers(self, player: int, out: Collection[int] = ()) -> list[int]:
        """Whose devices may have moved for a player. The last of them does so now.

        For a bot it is the next person's: one device, so that releases cannot disagree, and the one that
        the game has to wait for anyway. Those who are `out` have handed that on.
        """
        turn = sorted(self.people, key=lambda person: (person - player) % len(self.keys))
        return turn[: next((index for index, person in enumerate(turn) if person not in out), len(turn)) + 1]

    def admit(self, header: dict[str, Any]) -> tuple[tuple[str | None, ...], dict[str, Any]]:
        """The lobby without those who left, and with the claims. The first to ask for a seat gets it."""
        keys = [OPEN if key in self.left else key for key in self.keys]
        names = zip(header["players"], self.keys, strict=True)
        header = header | {"players": ["" if key in self.left else name for name, key in names]}
        for is_choosy in (True, False):
            for key, claim in self.claims.items():
                is_free = keys[claim.player] == OPEN if is_choosy else OPEN in keys
                if is_free and key not in keys and not claim.again:
                    player = claim.player if is_choosy else keys.index(OPEN)
                    keys[player], header = key, named(header, keys, claim._replace(player=player))
        return tuple(keys), header


def named(header: dict[str, Any], keys: Sequence[str | None], claim: Claim) -> dict[str, Any]:
    """With a person's name, else the one that the host typed, and their colour unless a player has it."""
    player, names, colours = claim.player, list(header["players"]), list(TableInfo.of(header).figures)
    names[player] = claim.name or names[player]
    other = colours.index(claim.colour) if claim.colour in colours else player
    if claim.colour is None or (other != player and keys[other]):
        return header | {"players": names}
    colours[other], colours[player] = colours[player], claim.colour
    return header | {"players": names, "table": header["table"] | {"colours": colours}}
