"""One of a table's games, as far as the messages prove it.

Every message holds its device's whole game. A move counts once the key that moves for its seat has
signed a game that holds it, so nobody can move for another, and order, loss and repeats do no harm.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from app.play.game.reconcile import reconcile
from app.play.game.table_info import NOTES, Note, TableInfo
from app.play.online import KIND, ROOM
from app.play.online.inbox import Inbox, shared
from app.play.online.messages import Message
from app.play.online.places import Places
from app.play.online.secret import Secret
from keltis_core import Game, KeltisError
from keltis_core.link import link_of


class SignedGame:
    def __init__(self, places: Places, inbox: Inbox, number: int, record: dict[str, Any]) -> None:
        """Raises `KeltisError` if the engine refuses the record."""
        self.places, self.number, self._inbox = places, number, inbox
        self.header = {name: value for name, value in record.items() if name != "moves"}
        self.moves: list[str] = list(record.get("moves", ()))  # whole turns only
        self.notes: set[tuple[Note, int]] = set()  # each with a place
        self._game = Game.from_record(record)

    @classmethod
    def offered(
        cls, secret: Secret, places: Places, inbox: Inbox, number: int, header: dict[str, Any] | None
    ) -> Self | None:
        """The game that a header starts, if it can be this table's game of that number."""
        if not header or not places.is_sound or len(header["players"]) != len(places.keys):
            return None
        table = header.get("table", {})
        is_bot = [places.keys[places.at(seat, number)] is None for seat in range(len(places.keys))]
        is_fair = places.is_full and "setup" not in header and int(header["seed"]) == secret.seed(number)
        if (
            [table.get(key) for key in ("id", "kind", ROOM)] == [secret.game_id(number), KIND, secret.id]
            and not table.keys() & {"practice", *NOTES}
            and [bool(level) for level in TableInfo.of(header).bots] == is_bot
            and (is_fair or not number)
        ):
            with suppress(KeltisError):
                return cls(places, inbox, number, header)
        return None

    @property
    def record(self) -> dict[str, Any]:
        return self.header | {"moves": list(self.moves)}

    @property
    def link(self) -> str:
        """Packing a long game takes milliseconds, and the latest message has mostly done it."""
        same = (m.link for m in self._inbox.values() if m.moves == self.moves and m.header == self.header)
        return next(filter(None, same), "") or link_of(self.record)

    @property
    def is_over(self) -> bool:
        return self._game.is_over or any(note == "resigned" for note, _place in self.notes)

    @property
    def awaited(self) -> int | None:
        """The place of the person whose device has to move next."""
        return self.mover(self._game.to_move or 0) if self.places.is_full and not self.is_over else None

    def mover(self, seat: int) -> int:
        return self.places.mover(self.places.at(seat, self.number))

    def movers(self, since: int = 0) -> set[int]:
        return {self.mover(seat) for seat in {played.seat for played in self._game.history[since:]}}

    def said_by(self, place: int) -> list[Message]:
        return self._inbox.about(self.header, self.places.holders[place])

    def reach(self, moves: list[str], place: int) -> int:
        """How many of these moves a place has put its signature under."""
        return max((shared(message.moves, moves) for message in self.said_by(place)), default=0)

    def weight(self) -> tuple[int, str]:
        """For choosing between two proposals: the people who have moved or resigned, up to two."""
        people = self.movers() | {place for note, place in self.notes if note == "resigned"}
        return min(2, len(people)), json.dumps(self.header, sort_keys=True)

    def play(self, move: str) -> None:
        self._game.play(move)
        self.moves.append(move)

    def follow(self, gives_way: Callable[[int, int, Message], bool] = lambda *fork: False) -> None:
        """Take in all that counts. At a fork, `gives_way` gets its mover, its index and the rival."""
        while any(self._follow(message, gives_way) for message in self._news()):
            pass
        self.notes |= {
            (note, place) for place in self.places.holders for m in self.said_by(place) for note in m.notes
        }

    def _news(self) -> list[Message]:
        about = self._inbox.about(self.header, self.places.members)
        return [message for message in about if message.moves != self.moves[: len(message.moves)]]

    def _follow(self, message: Message, gives_way: Callable[[int, int, Message], bool]) -> bool:
        """Says whether anything changed. A message with an illegal move is thrown away."""
        game, (relation, common, _record) = self._game, reconcile(self.record, message.record)
        if is_fork := relation == "forked":
            if not gives_way(self.mover(game.history[common].seat), common, message):
                return False
            game = game.cut(common)
        reach = {place: self.reach(message.moves, place) for place in self.places.holders}
        try:
            for index, move in enumerate(message.moves[common:], common):
                if game.to_move is not None and reach[self.mover(game.to_move)] <= index:
                    break
                game.play(move)
        except KeltisError:
            self._game = self._game if is_fork else game.cut(common)
            del self._inbox[message.sender]
            return True
        self._game, self.moves = game, message.moves[: len(game.history)]
        return len(self.moves) > common
