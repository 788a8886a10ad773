"""Each game's luck as single draws. OpenSpiel decides them one by one, where the engine would use a seed."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from keltis_core.boards.dice import DICE
from keltis_core.notation import CARDS, FACES
from keltis_core.position import Position
from keltis_core.record import first_position
from keltis_core.rules.hands import HAND_SIZE


class Draw(NamedTuple):
    """One piece that comes out of a box."""

    box: Mapping[str, int]
    seat: int | None = None  # the only one who sees it; None if all do
    is_put_back: bool = False


class GameLuck(ABC):
    pack: Mapping[str, int] = {}  # the cards, in a game that has them

    def __init__(self, game: str, seats: int) -> None:
        self.game, self.seats = game, seats

    @abstractmethod
    def opening(self) -> list[Draw]:
        """The draws before the first move."""

    @abstractmethod
    def setup(self, pieces: Sequence[str]) -> dict[str, Any]:
        """The record's `setup` for these outcomes of the opening's draws."""

    @abstractmethod
    def draws(self, position: Position[Any], move: str) -> list[Draw]:
        """The draws that a move needs."""

    @abstractmethod
    def rig(self, position: Position[Any], pieces: Sequence[str]) -> None:
        """Have the next move bring these pieces."""

    def position(self, setup: dict[str, Any]) -> Position[Any]:
        return first_position({"game": self.game, "players": [""] * self.seats, "seed": 0, "setup": setup})


class CardLuck(GameLuck):
    """Any tiles on the board, the hands, then each card from the deck. Cards put away are never drawn."""

    def __init__(self, game: str, seats: int) -> None:
        super().__init__(game, seats)
        tableau = self.position({}).tableau
        self.pack = tableau.PACK.copies
        self._spots, self._tiles = getattr(tableau.board, "spots", ()), getattr(tableau, "TILES", {})
        self._cards_in_play = tableau.deck_size + seats * HAND_SIZE

    def opening(self) -> list[Draw]:
        hands = [Draw(self.pack, seat) for seat in range(self.seats) for _ in range(HAND_SIZE)]
        return [Draw(self._tiles)] * len(self._spots) + hands

    def setup(self, pieces: Sequence[str]) -> dict[str, Any]:
        hands = pieces[len(self._spots) :]
        deck = [*hands, *(Counter(self.pack) - Counter(hands)).elements()]
        tiles = {"tiles": dict(zip(self._spots, pieces, strict=False))} if self._spots else {}
        return {**tiles, "deck": deck[: self._cards_in_play]}

    def draws(self, position: Position[Any], move: str) -> list[Draw]:
        return [Draw(self.pack, position.tableau.to_move)] if move == "draw deck" else []

    def rig(self, position: Position[Any], pieces: Sequence[str]) -> None:
        secrets: Any = position.secrets
        secrets.deck = list(pieces)


class TileLuck(GameLuck):
    STOCK = Draw(dict.fromkeys(CARDS, 1))

    def opening(self) -> list[Draw]:
        return []

    def setup(self, pieces: Sequence[str]) -> dict[str, Any]:
        return {}

    def draws(self, position: Position[Any], move: str) -> list[Draw]:
        return [self.STOCK] if move == "flip" else []

    def rig(self, position: Position[Any], pieces: Sequence[str]) -> None:
        secrets: Any = position.secrets
        secrets.tiles = list(pieces)


class DiceLuck(GameLuck):
    DIE = Draw(dict.fromkeys(FACES, 1), is_put_back=True)

    def opening(self) -> list[Draw]:
        return [self.DIE] * DICE

    def setup(self, pieces: Sequence[str]) -> dict[str, Any]:
        return {"rolls": "".join(pieces)}

    def draws(self, position: Position[Any], move: str) -> list[Draw]:
        """Whether a move begins a new turn is for the rules to say, so it is tried on a copy."""
        events = position.copy().apply_and_tell(move)
        return [self.DIE for event in events if event.kind == "roll" for _ in event.what]

    def rig(self, position: Position[Any], pieces: Sequence[str]) -> None:
        secrets: Any = position.secrets
        secrets.fixed = "".join(pieces)


LUCK: dict[str, type[GameLuck]] = {
    "base": CardLuck,
    "new-ways": CardLuck,
    "tiles": TileLuck,
    "dice": DiceLuck,
    "card-game": CardLuck,
}
