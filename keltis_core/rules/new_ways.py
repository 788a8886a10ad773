"""Neue Wege: a card moves any figure along branching ways, onto a field of its colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from keltis_core.boards.new_ways import JOKER, NewWaysBoard
from keltis_core.errors import KeltisError
from keltis_core.notation import COLOUR_OF, COLOURS, INDEX, NUMBER_OF, START
from keltis_core.rules import rows
from keltis_core.rules.cards import PACK, CardTableau
from keltis_core.rules.tableau import ScoreLine, Size, add, put

PILE_SIZE = 5
SET_SIZE = 3
SET_POINTS = 10
SIZES: tuple[Size, ...] = ("large", "small", "small", "small", "small")


@dataclass(kw_only=True)
class NewWaysTableau(CardTableau):
    """Its own phases are `move` (after a card), and `clover` and `discard` (after those tiles)."""

    OPTIONS: ClassVar[dict[str, tuple[object, ...]]] = {"tiebreak": ("stones",)}
    TILES: ClassVar[Mapping[str, int]] = {"clover": 5, "discard": 5, "+2": 5, "+3": 2} | {
        f"stone {colour}": 1 for colour in COLOURS
    }

    board: NewWaysBoard
    figures: tuple[tuple[str, ...], ...]  # by seat: the figures' fields, in the order of SIZES
    stone_colours: tuple[tuple[int, ...], ...]  # by seat and colour
    stone_piles: tuple[int, ...] = (PILE_SIZE,) * len(COLOURS)  # by colour
    played: str = ""  # in phase `move`: the colour of the card

    parse_board = staticmethod(NewWaysBoard.parse)

    @classmethod
    def own_pieces(cls, seats: int) -> dict[str, Any]:
        return {"figures": ((START,) * len(SIZES),) * seats, "stone_colours": ((0,) * len(COLOURS),) * seats}

    def ways(self, colour: str = "") -> list[tuple[str, str, str]]:
        """The steps open to the seat to move, as size, from and to: all, or those for a card's colour."""
        fields = self.board.fields
        return [
            (size, here, there)
            for size, here in dict.fromkeys(zip(SIZES, self.figures[self.to_move], strict=True))
            for there in fields[here].next
            if not colour or fields[there].colour in (colour, JOKER)
        ]

    def playable(self, cards: Sequence[str]) -> list[str]:
        """A card may be played only if it can move a figure."""
        fields = self.board.fields
        ahead = {fields[there].colour for here in self.figures[self.to_move] for there in fields[here].next}
        return [card for card in super().playable(cards) if JOKER in ahead or card[0] in ahead]

    def reach(self, starts: Sequence[str], hand: Sequence[str]) -> dict[str, int]:
        """Where the mover's hand alone, without tiles, can take a figure: the fewest cards, by field."""
        spare = tuple(
            rows.longest_run(row, [NUMBER_OF[card] for card in hand if card[0] == colour])
            for colour, row in zip(COLOURS, self.rows[self.to_move], strict=True)
        )
        fields, found = self.board.fields, dict[str, int]()
        walkers = {(start, spare) for start in starts}
        for cards in range(1, sum(spare) + 1):  # a joker takes any card, so it only counts towards this sum
            walkers = {
                (there, left if colour == JOKER else add(left, INDEX[colour], -1))
                for here, left in walkers
                for there in fields[here].next
                if (colour := fields[there].colour) == JOKER or left[INDEX[colour]]
            }
            found = {there: cards for there, _left in sorted(walkers)} | found
        return found

    def own_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase == "move":
            return ["move " + " ".join(way) for way in self.ways(self.played)]
        if self.phase == "clover":
            return ["move " + " ".join(way) for way in self.ways()] + ["skip"]
        unlays = [f"unlay {colour}" for colour in COLOURS if self.rows[self.to_move][INDEX[colour]]]
        return [f"discard {card}" for card in PACK.different(hand)] + unlays + ["skip"]

    def refusal(self, verb: str, target: str, hand: Sequence[str]) -> KeltisError | None:
        refusal = super().refusal(verb, target, hand)
        if not refusal and self.phase == "card" and verb == "play" and target in COLOUR_OF:
            return KeltisError("no_way", colour=target[0])
        return refusal

    def follow_card(self, colour: int) -> None:
        self.phase, self.played = "move", COLOURS[colour]

    def carry_out_own(self, verb: str, target: str) -> None:
        if verb == "move":
            self._walk(*target.split())
        elif verb == "unlay":
            row = self.rows[self.to_move][INDEX[target]]
            self.set_row(INDEX[target], row[:-1])
            self.tell("unlay", f"{target}{row[-1]}")
            self.put_on_pile(f"{target}{row[-1]}")
        else:
            self.tell("skip", self.phase)
            self.phase = "draw"

    def gain_stone(self, where: str, colour: str = "") -> None:
        super().gain_stone(where, colour)
        held = add(self.stone_colours[self.to_move], INDEX[colour])
        self.stone_colours = put(self.stone_colours, self.to_move, held)

    def score_lines(self, seat: int) -> list[ScoreLine]:
        figures = [
            self.figure_line(size, field, self.board.fields[field].row)
            for size, field in zip(SIZES, self.figures[seat], strict=True)
            if field != START
        ]
        held = self.stone_colours[seat]
        colours = sum(count > 0 for count in held)
        sets = "".join(colour for colour in COLOURS if held[INDEX[colour]] >= SET_SIZE)
        return [
            *figures,
            ScoreLine("bonus", self.bonus[seat]),
            ScoreLine("colours", self.board.stone_value(colours), amount=colours),
            ScoreLine("sets", SET_POINTS * len(sets), sets, len(sets)),
        ]

    def _walk(self, size: str, here: str, there: str) -> None:
        own = self.figures[self.to_move]
        figure = 0 if size == "large" else own.index(here, 1)
        self.figures = put(self.figures, self.to_move, put(own, figure, there))
        self.tell("walk", size, here, there)
        field = self.board.fields[there]
        enters_goal = self.board.fields[here].row < self.board.first_goal_row <= field.row
        if tile := self.arrive(there, enters_goal):
            self.phase = tile
        elif field.pile and self.stone_piles[INDEX[field.pile]] and not self.ending:
            self.stone_piles = add(self.stone_piles, INDEX[field.pile], -1)
            self.gain_stone(there, field.pile)
