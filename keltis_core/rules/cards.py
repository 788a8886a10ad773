"""What the base game and Neue Wege share: cards that move figures, tiles, and the goal area."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from keltis_core import checks
from keltis_core.chance import Generator
from keltis_core.errors import KeltisError
from keltis_core.notation import CARDS, COLOUR_OF, COLOURS, NUMBER_OF
from keltis_core.rules import rows
from keltis_core.rules.hands import HAND_SIZE, HandTableau, HiddenCards, Pack
from keltis_core.rules.rows import NO_ROWS, Row, Rows
from keltis_core.rules.tableau import ScoreLine, Size, add, put

COPIES = 2
PACK = Pack(CARDS * COPIES)
SMALL_FIGURES = 4
GOAL_LIMIT = 5


@dataclass(kw_only=True)
class CardTableau(HandTableau):
    """A turn's phases are `card`, then the game's own, then `draw`."""

    PACK = PACK
    SETUP = ("deck", "tiles")
    TILES: ClassVar[Mapping[str, int]]

    tiles: dict[str, str]  # by field
    rows: tuple[Rows, ...]
    bonus: tuple[int, ...]  # points from number tiles
    in_goal: int = 0

    @classmethod
    @abstractmethod
    def own_pieces(cls, seats: int) -> dict[str, Any]:
        """The starting values of the game's own fields."""

    @abstractmethod
    def own_moves(self, hand: Sequence[str]) -> list[str]:
        """The legal moves in the game's own phases."""

    @abstractmethod
    def carry_out_own(self, verb: str, target: str) -> None: ...

    @abstractmethod
    def follow_card(self, colour: int) -> None:
        """Go on after a card has been played to its row."""

    @classmethod
    def starting_pieces(cls, board: Any, seats: int, seed: int, setup: dict[str, Any]) -> dict[str, Any]:
        tiles = _tiles_on_board(board.spots, cls.TILES, seed, setup)
        return {"tiles": tiles, "rows": (NO_ROWS,) * seats, "bonus": (0,) * seats} | cls.own_pieces(seats)

    def laid_cards(self) -> Iterable[str]:
        return [
            f"{colour}{number}"
            for own in self.rows
            for colour, row in zip(COLOURS, own, strict=True)
            for number in row
        ]

    def deck_ran_out(self) -> None:
        self.end("deck")

    def fits(self, seat: int, card: str) -> bool:
        return rows.accepts(self.rows[seat][COLOUR_OF[card]], NUMBER_OF[card])

    def playable(self, cards: Sequence[str]) -> list[str]:
        own = self.rows[self.to_move]
        return [card for card in cards if rows.accepts(own[COLOUR_OF[card]], NUMBER_OF[card])]

    def legal_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase == "card":
            cards = PACK.different(hand)
            return [f"play {card}" for card in self.playable(cards)] + [f"discard {card}" for card in cards]
        if self.phase == "draw":
            return self.draws()
        return self.own_moves(hand)

    def scoring_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase != "draw":
            return self.legal_moves(hand)
        empties_deck = self.deck_size <= HAND_SIZE - self.hand_sizes[self.to_move]
        return ["draw deck"] if empties_deck else []

    def refusal(self, verb: str, target: str, hand: Sequence[str]) -> KeltisError | None:
        if self.phase == "card" and verb in ("play", "discard") and target in COLOUR_OF:
            if target not in hand:
                return KeltisError("not_in_hand", card=target)
            row = self.rows[self.to_move][COLOUR_OF[target]]
            if not rows.accepts(row, NUMBER_OF[target]):
                return rows.refusal(row, target[0])
        return self.draw_refusal(target) if self.phase == "draw" and verb == "draw" else None

    def carry_out(self, verb: str, target: str, secrets: HiddenCards) -> None:
        if verb == "draw":
            self.draw(target, secrets)
        elif verb == "play":
            self.take_from_hand(target, secrets)
            colour = COLOUR_OF[target]
            self.set_row(colour, (*self.rows[self.to_move][colour], NUMBER_OF[target]))
            self.tell("play", target)
            self.follow_card(colour)
        elif verb == "discard":
            self.discard(target, secrets)
        else:
            self.carry_out_own(verb, target)

    def set_row(self, colour: int, row: Row) -> None:
        self.rows = put(self.rows, self.to_move, put(self.rows[self.to_move], colour, row))

    def arrive(self, field: str, enters_goal: bool) -> str:
        """Bring a figure onto a field. Returns the tile there if it asks for a choice, else ""."""
        self.phase = "draw"
        if enters_goal:
            self.in_goal += 1
            if self.in_goal == GOAL_LIMIT:
                self.end("goal")
                return ""
        tile = self.tiles.get(field, "")
        if tile.startswith("+"):
            self.bonus = add(self.bonus, self.to_move, int(tile))
            self.tell("points", tile, to=field)
        elif tile.startswith("stone"):
            self.tiles = {spot: other for spot, other in self.tiles.items() if spot != field}
            self.gain_stone(field, tile.partition(" ")[2])
        elif tile:
            self.tell("clover" if tile == "clover" else "discard_tile", to=field)
            return tile
        return ""

    def figure_line(self, size: Size, field: str, row: int) -> ScoreLine:
        return ScoreLine(size, self.board.row_value(row) * (2 if size == "large" else 1), field, row)


def _tiles_on_board(
    spots: Sequence[str], box: Mapping[str, int], seed: int, setup: dict[str, Any]
) -> dict[str, str]:
    if "tiles" in setup:
        fixed = checks.entries(setup["tiles"], "setup.tiles", spots)
        checks.taken_from(fixed.values(), "setup.tiles", box)
        return {spot: fixed[spot] for spot in spots}
    tiles = list(Counter(box).elements())
    Generator(seed, "tiles").shuffle(tiles)
    return dict(zip(spots, tiles, strict=True))
