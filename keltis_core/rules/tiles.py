"""The tile game: flip a tile or take an open one, and lay it in a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from keltis_core import checks
from keltis_core.boards.tiles import TilesBoard
from keltis_core.chance import Chance, Generator
from keltis_core.errors import KeltisError
from keltis_core.notation import CARDS, COLOUR_OF, COLOURS, NUMBER_OF
from keltis_core.rules import rows
from keltis_core.rules.events import Event
from keltis_core.rules.rows import NO_ROWS, Rows
from keltis_core.rules.tableau import ScoreLine, Secrets, Tableau, add, put


@dataclass
class Stock(Secrets):
    tiles: list[str]  # the next one to be flipped is last

    def copy(self) -> Self:
        return type(self)(self.tiles.copy())

    def follow(self, event: Event) -> None:
        if event.kind == "flip":
            self.tiles.pop()


@dataclass(kw_only=True)
class TilesTableau(Tableau[Stock]):
    """A turn's phases are `choose` (flip or take) and, after a flip, `decide` (keep or leave)."""

    SETUP = ("stock",)

    board: TilesBoard
    rows: tuple[Rows, ...]
    bonus: tuple[int, ...]
    flipped: tuple[str, ...] = ()  # every tile turned over so far, in that order
    face_up: tuple[str, ...] = ()  # those left on the table

    parse_board = staticmethod(TilesBoard.parse)

    @classmethod
    def deal(
        cls, board: Any, seats: int, seed: int, setup: dict[str, Any], options: dict[str, Any]
    ) -> tuple[Self, Stock]:
        if "stock" in setup:
            tiles = checks.items(setup["stock"], "setup.stock", len(CARDS), len(CARDS))
            checks.taken_from(tiles, "setup.stock", dict.fromkeys(CARDS, 1))
        else:
            tiles = list(CARDS)
            Generator(seed, "stock").shuffle(tiles)
        nothing = (0,) * seats
        tableau = cls(
            board=board, seats=seats, phase="choose", stones=nothing, bonus=nothing, rows=(NO_ROWS,) * seats
        )
        return tableau, Stock(tiles[::-1])

    @property
    def face_down(self) -> int:
        return len(CARDS) - len(self.flipped)

    def unseen(self, seat: int, hand: Sequence[str]) -> list[str]:
        seen = set(self.flipped)
        return [tile for tile in CARDS if tile not in seen]

    def imagine(self, seat: int, hand: Sequence[str], chance: Chance) -> Stock:
        tiles = self.unseen(seat, hand)
        chance.shuffle(tiles)
        return Stock(tiles)

    def fits(self, seat: int, tile: str) -> bool:
        """Each tile exists once, so the cards' rule makes these rows strict."""
        return rows.accepts(self.rows[seat][COLOUR_OF[tile]], NUMBER_OF[tile])

    def legal_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase == "decide":
            return ["keep", "leave"] if self.fits(self.to_move, self.flipped[-1]) else ["leave"]
        return ["flip"] + [f"take {tile}" for tile in self.face_up if self.fits(self.to_move, tile)]

    def refusal(self, verb: str, target: str, hand: Sequence[str]) -> KeltisError | None:
        if self.phase == "decide" and (verb, target) == ("keep", ""):
            tile = self.flipped[-1]
        elif self.phase == "choose" and verb == "take" and target in COLOUR_OF:
            tile = target
            if tile not in self.face_up:
                return KeltisError("not_face_up", card=tile)
        else:
            return None
        return rows.refusal(self.rows[self.to_move][COLOUR_OF[tile]], tile[0])

    def carry_out(self, verb: str, target: str, secrets: Stock) -> None:
        if verb == "flip":
            self.flipped += (secrets.tiles.pop(),)
            self.phase = "decide"
            self.tell("flip", self.flipped[-1])
            return
        tile = target or self.flipped[-1]
        if verb == "leave":
            self.tell("leave", tile)
            self.face_up += (tile,)
        else:
            self.tell("take" if target else "keep", tile)
            self.face_up = tuple(other for other in self.face_up if other != tile)
            self._lay(tile)
        self.phase = "choose"
        if not self.face_down:
            self.end("stock")
        elif verb != "leave" and self.board.faces.get(tile) == "clover":
            self.tell("clover", to=tile)
        else:
            self.pass_turn()

    def score_lines(self, seat: int) -> list[ScoreLine]:
        lines = [
            ScoreLine("row", self.board.row_value(len(row)), colour, len(row))
            for colour, row in zip(COLOURS, self.rows[seat], strict=True)
            if row
        ]
        return [*lines, ScoreLine("bonus", self.bonus[seat]), self.stone_line(seat)]

    def _lay(self, tile: str) -> None:
        seat, colour = self.to_move, COLOUR_OF[tile]
        own = self.rows[seat]
        self.rows = put(self.rows, seat, put(own, colour, (*own[colour], NUMBER_OF[tile])))
        face = self.board.faces.get(tile, "")
        if face == "stone":
            self.gain_stone(tile)
        elif face.startswith("+"):
            self.bonus = add(self.bonus, seat, int(face))
            self.tell("points", face, to=tile)
