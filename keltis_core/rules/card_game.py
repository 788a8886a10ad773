"""The card game: no board, but grey cards, end cards, and wishing stones that are won with pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any, Literal

from keltis_core.boards.board import MAX_TABLE, Board, parse_tables
from keltis_core.errors import KeltisError
from keltis_core.notation import COLOURS, NUMBERS
from keltis_core.rules import rows
from keltis_core.rules.hands import HandTableau, HiddenCards, Pack
from keltis_core.rules.tableau import ScoreLine, put

GREY = "n"
END = "e"
TWICE = range(3, 8)  # the numbers that each colour has twice
STONES = tuple(range(1, 10))
CLOSED_LIMIT = 5
LAST_CARDS = 2

_FACES = (*sorted([*NUMBERS, *TWICE]), END, END)
PACK = Pack([f"{colour}{face}" for colour in COLOURS for face in _FACES] + [f"{GREY}{n}" for n in NUMBERS])
ROW_INDEX = {colour: index for index, colour in enumerate(PACK.colours)}
NUMBER_ON = {card: int(card[1:]) for card in PACK.copies if card[1:] != END}  # end cards have none

CardRow = tuple[str, ...]  # the cards in the order they were laid
Stop = Literal["deck", "closed"]


def is_end_card(card: str) -> bool:
    return card[1] == END


def is_closed(row: CardRow) -> bool:
    return bool(row) and is_end_card(row[-1])


@lru_cache(maxsize=1024)
def numbers_in(row: CardRow) -> rows.Row:
    return tuple(NUMBER_ON[card] for card in row if not is_end_card(card))


@lru_cache(maxsize=4096)
def accepts(row: CardRow, card: str) -> bool:
    """Whether a colour's row takes a card of that colour, or a grey one."""
    if is_end_card(card):
        return True
    if is_closed(row):
        return False
    if card[0] == GREY:
        return bool(row) and NUMBER_ON[row[-1]] == NUMBER_ON[card]
    return rows.accepts(numbers_in(row), NUMBER_ON[card])


@dataclass(kw_only=True)
class CardGameTableau(HandTableau):
    """A turn's phases are `card` and `draw`. Once play has stopped, each seat has a turn in phase `last`."""

    SETUP = ("deck",)
    PACK = PACK

    rows: tuple[tuple[CardRow, ...], ...]  # by seat and colour; the grey row is the sixth
    stone_numbers: tuple[tuple[int, ...], ...]  # by seat: the wishing stones won
    free_stones: tuple[int, ...] = STONES
    closed_rows: int = 0  # of all seats together
    stop: Stop | Literal[""] = ""  # why play has stopped
    stopped_by: int = 0  # in phase `last`: the seat whose last cards end the game
    last_cards: int = 0  # in phase `last`: how many the seat to move may still play

    @staticmethod
    def parse_board(data: dict[str, Any]) -> Board:
        """Its "board" is only the two score tables."""
        return Board(*parse_tables(data, (), 1, MAX_TABLE))

    @classmethod
    def starting_pieces(cls, board: Any, seats: int, seed: int, setup: dict[str, Any]) -> dict[str, Any]:
        return {"rows": (((),) * len(PACK.colours),) * seats, "stone_numbers": ((),) * seats}

    def laid_cards(self) -> Iterable[str]:
        return [card for own in self.rows for row in own for card in row]

    def row(self, seat: int, colour: str) -> CardRow:
        return self.rows[seat][ROW_INDEX[colour]]

    def fits(self, seat: int, card: str) -> bool:
        """Whether the row of the card's own colour takes it. The grey row takes any grey card."""
        return card[0] == GREY or accepts(self.row(seat, card[0]), card)

    def playable(self, cards: Sequence[str]) -> list[str]:
        return [card for card in cards if self.plays(self.to_move, [card])]

    def plays(self, seat: int, hand: Sequence[str]) -> list[str]:
        """Every way in which the seat could lay one of these cards."""
        own, moves = self.rows[seat], []
        for card in PACK.different(hand):
            if card[0] == GREY:
                moves.append(f"play {card}")
                moves += [f"play {card} {c}" for c in COLOURS if accepts(own[ROW_INDEX[c]], card)]
            elif accepts(own[ROW_INDEX[card[0]]], card):
                moves.append(f"play {card}")
        return moves

    def pairs(self, hand: Sequence[str]) -> list[str]:
        """Two cards of one number win that number's wishing stone, if it is still there."""
        cards = [card for card in PACK.in_order(hand) if NUMBER_ON.get(card) in self.free_stones]
        found = [f"pair {one} {other}" for one, other in combinations(cards, 2) if one[1] == other[1]]
        return list(dict.fromkeys(found))

    def legal_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase == "draw":
            return self.draws()
        plays = self.plays(self.to_move, hand)
        if self.phase == "last":
            return [*plays, "skip"]
        return plays + self.pairs(hand) + [f"discard {card}" for card in PACK.different(hand)]

    def scoring_moves(self, hand: Sequence[str]) -> list[str]:
        """No draw is one, as even the deck's last card only begins the last round."""
        return [] if self.phase == "draw" else self.legal_moves(hand)

    def hides_choices(self) -> bool:
        return self.phase == "last"

    def refusal(self, verb: str, target: str, hand: Sequence[str]) -> KeltisError | None:
        if self.phase == "draw":
            return self.draw_refusal(target) if verb == "draw" else None
        card, _, rest = target.partition(" ")
        if card not in PACK.copies or verb not in (("play",) if self.stop else ("play", "discard", "pair")):
            return None
        if card not in hand:
            return KeltisError("not_in_hand", card=card)
        if verb == "pair":
            return self._pair_refusal(card, rest, hand)
        return self._play_refusal(card, rest) if verb == "play" else None

    def carry_out(self, verb: str, target: str, secrets: HiddenCards) -> None:
        if verb == "draw":
            self.draw(target, secrets)
        elif verb == "play":
            card, _, colour = target.partition(" ")
            self._play(card, colour or card[0], secrets)
        elif verb == "discard":
            self.discard(target, secrets)
        elif verb == "pair":
            self._discard_pair(target.split(), secrets)
        else:
            self.tell("skip", self.phase)
            self._end_last_turn()

    def deck_ran_out(self) -> None:
        self._stop_play("deck")

    def score_lines(self, seat: int) -> list[ScoreLine]:
        *coloured, grey = self.rows[seat]
        lines = [
            ScoreLine("row", self.board.row_value(len(row)), colour, len(row))
            for colour, row in zip(COLOURS, coloured, strict=True)
            if row
        ]
        return [*lines, ScoreLine("grey", len(grey), GREY, len(grey)), self.stone_line(seat)]

    def score(self, seat: int) -> int:
        """The sum of the lines without making them, as a bot asks for it after every move that it tries."""
        *lengths, greys = map(len, self.rows[seat])
        return sum(map(self.board.row_value, lengths)) + greys + self.board.stone_value(self.stones[seat])

    def _play(self, card: str, colour: str, secrets: HiddenCards) -> None:
        seat, row = self.to_move, self.row(self.to_move, colour)
        self.take_from_hand(card, secrets)
        self.rows = put(self.rows, seat, put(self.rows[seat], ROW_INDEX[colour], (*row, card)))
        self.tell("play", card, to=colour)
        if is_end_card(card) and not is_closed(row):
            self.closed_rows += 1
            self.tell("close", colour)
        if self.phase == "last":
            self.last_cards -= 1
            if not self.last_cards:
                self._end_last_turn()
        elif self.closed_rows == CLOSED_LIMIT:
            self._stop_play("closed")
        else:
            self.phase = "draw"

    def _discard_pair(self, cards: Sequence[str], secrets: HiddenCards) -> None:
        seat, number = self.to_move, NUMBER_ON[cards[0]]
        for card in cards:
            self.discard(card, secrets)
        self.free_stones = tuple(other for other in self.free_stones if other != number)
        self.stone_numbers = put(self.stone_numbers, seat, (*self.stone_numbers[seat], number))
        self.gain_stone(str(number))

    def _stop_play(self, why: Stop) -> None:
        """The last cards are laid in turn, from the next player round to this one."""
        self.tell("stop", why)
        self.stop, self.stopped_by = why, self.to_move
        self.phase, self.closed, self.last_cards = "last", "", LAST_CARDS
        self.pass_turn()

    def _end_last_turn(self) -> None:
        if self.stop and self.to_move == self.stopped_by:
            self.last_cards = 0
            self.end(self.stop)
        else:
            self.last_cards = LAST_CARDS
            self.pass_turn()

    def _play_refusal(self, card: str, colour: str) -> KeltisError | None:
        if card[0] != GREY and colour:
            return KeltisError("own_row_only", card=card)
        colour = colour or card[0]
        if colour not in tuple(COLOURS):
            return None
        row = self.row(self.to_move, colour)
        if is_closed(row):
            return KeltisError("row_closed", colour=colour)
        if card[0] == GREY:
            return KeltisError("grey_needs_number", colour=colour, number=NUMBER_ON[card])
        return rows.refusal(numbers_in(row), colour)

    def _pair_refusal(self, one: str, other: str, hand: Sequence[str]) -> KeltisError | None:
        if other not in PACK.copies:
            return None
        if hand.count(other) <= (one == other):
            return KeltisError("held_once" if one == other else "not_in_hand", card=other)
        if is_end_card(one) or one[1:] != other[1:]:
            return KeltisError("not_a_pair")
        if NUMBER_ON[one] not in self.free_stones:
            return KeltisError("no_such_stone", number=NUMBER_ON[one])
        return KeltisError("pair_order", move=f"pair {other} {one}")
