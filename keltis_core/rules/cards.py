"""What the two card games share: the deal, one card out and one card in, tiles, and the goal area."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from keltis_core import checks
from keltis_core.chance import Chance, Generator
from keltis_core.errors import KeltisError
from keltis_core.notation import CARD_ORDER, CARDS, COLOUR_OF, COLOURS, INDEX, NUMBER_OF
from keltis_core.rules import rows
from keltis_core.rules.events import Event
from keltis_core.rules.rows import NO_ROWS, Row, Rows
from keltis_core.rules.tableau import ScoreLine, Secrets, Size, Tableau, add, put

HAND_SIZE = 8
COPIES = 2
PUT_AWAY = 30  # cards that leave a two-player game unseen
SMALL_FIGURES = 4
GOAL_LIMIT = 5


@dataclass
class HiddenCards(Secrets):
    hands: list[list[str]]
    deck: list[str]  # the top card is last

    def copy(self) -> Self:
        return type(self)([hand.copy() for hand in self.hands], self.deck.copy())

    def hand(self, seat: int) -> Sequence[str]:
        return self.hands[seat]

    def follow(self, event: Event) -> None:
        if event.kind in ("play", "discard"):
            self.hands[event.seat].remove(event.what)
        elif event.kind == "draw":
            self.hands[event.seat].append(event.what)
        elif event.kind == "draw_deck":
            self.hands[event.seat].append(self.deck.pop())


@dataclass(kw_only=True)
class CardTableau(Tableau[HiddenCards]):
    """A turn's phases are `card`, then the game's own, then `draw`."""

    SETUP = ("deck", "tiles")
    TILES: ClassVar[Mapping[str, int]]

    tiles: dict[str, str]  # by field
    rows: tuple[Rows, ...]
    bonus: tuple[int, ...]  # points from number tiles
    hand_sizes: tuple[int, ...]
    known: tuple[tuple[str, ...], ...]  # by seat: cards taken from discard piles and still held
    deck_size: int
    piles: tuple[tuple[str, ...], ...] = ((),) * 5  # by colour; the top card is last
    closed: str = ""  # the colours of the piles that got a card in this turn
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
    def deal(
        cls, board: Any, seats: int, seed: int, setup: dict[str, Any], options: dict[str, Any]
    ) -> tuple[Self, HiddenCards]:
        cards = _cards_in_play(seats, seed, setup)
        hands = [cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)]
        deck = cards[seats * HAND_SIZE :][::-1]
        tableau = cls(
            board=board,
            seats=seats,
            options=options,
            phase="card",
            stones=(0,) * seats,
            tiles=_tiles_on_board(board.spots, cls.TILES, seed, setup),
            rows=(NO_ROWS,) * seats,
            bonus=(0,) * seats,
            hand_sizes=(HAND_SIZE,) * seats,
            known=((),) * seats,
            deck_size=len(deck),
            **cls.own_pieces(seats),
        )
        return tableau, HiddenCards(hands, deck)

    def unseen(self, seat: int, hand: Sequence[str]) -> list[str]:
        left = dict.fromkeys(CARDS, COPIES)
        held = (*self.known[:seat], hand, *self.known[seat + 1 :])
        for cards in (*self.piles, *held):
            for card in cards:
                left[card] -= 1
        for own_rows in self.rows:
            for colour, row in zip(COLOURS, own_rows, strict=True):
                for number in row:
                    left[f"{colour}{number}"] -= 1
        return [card for card, count in left.items() for _ in range(count)]

    def imagine(self, seat: int, hand: Sequence[str], chance: Chance) -> HiddenCards:
        cards = self.unseen(seat, hand)
        chance.shuffle(cards)
        hands = [list(hand if other == seat else known) for other, known in enumerate(self.known)]
        for held, size in zip(hands, self.hand_sizes, strict=True):
            held += [cards.pop() for _ in range(size - len(held))]
        return HiddenCards(hands, cards[: self.deck_size])

    def playable(self, cards: Sequence[str]) -> list[str]:
        own = self.rows[self.to_move]
        return [card for card in cards if rows.accepts(own[COLOUR_OF[card]], NUMBER_OF[card])]

    def legal_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase == "card":
            cards = different(hand)
            return [f"play {card}" for card in self.playable(cards)] + [f"discard {card}" for card in cards]
        if self.phase == "draw":
            drawable = [c for c in COLOURS if self.piles[INDEX[c]] and c not in self.closed]
            return ["draw deck"] + [f"draw {colour}" for colour in drawable]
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
        if self.phase == "draw" and verb == "draw" and target in INDEX:
            return KeltisError("pile_closed" if target in self.closed else "pile_empty", colour=target)
        return None

    def carry_out(self, verb: str, target: str, secrets: HiddenCards) -> None:
        if verb == "draw":
            self._draw(target, secrets)
        elif verb == "play":
            self._give_up(target, secrets)
            colour = COLOUR_OF[target]
            self.set_row(colour, (*self.rows[self.to_move][colour], NUMBER_OF[target]))
            self.tell("play", target)
            self.follow_card(colour)
        elif verb == "discard":
            self._give_up(target, secrets)
            self.tell("discard", target)
            self.put_on_pile(target)
        else:
            self.carry_out_own(verb, target)

    def set_row(self, colour: int, row: Row) -> None:
        self.rows = put(self.rows, self.to_move, put(self.rows[self.to_move], colour, row))

    def put_on_pile(self, card: str) -> None:
        colour = COLOUR_OF[card]
        self.piles = put(self.piles, colour, (*self.piles[colour], card))
        if not self.options.get("redraw"):
            self.closed += card[0]
        self.phase = "draw"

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

    def _give_up(self, card: str, secrets: HiddenCards) -> None:
        seat = self.to_move
        secrets.hands[seat].remove(card)
        self.hand_sizes = add(self.hand_sizes, seat, -1)
        known = self.known[seat]
        if card in known:
            place = known.index(card)
            self.known = put(self.known, seat, known[:place] + known[place + 1 :])

    def _draw(self, source: str, secrets: HiddenCards) -> None:
        seat = self.to_move
        if source == "deck":
            card = secrets.deck.pop()
            self.deck_size -= 1
            self.tell("draw_deck")
        else:
            pile = self.piles[INDEX[source]]
            card = pile[-1]
            self.piles = put(self.piles, INDEX[source], pile[:-1])
            self.known = put(self.known, seat, (*self.known[seat], card))
            self.tell("draw", card)
        secrets.hands[seat].append(card)
        self.hand_sizes = add(self.hand_sizes, seat)
        if not self.deck_size:
            self.end("deck")
        elif self.hand_sizes[seat] == HAND_SIZE:
            self.closed = ""
            self.phase = "card"
            self.pass_turn()


def different(hand: Sequence[str]) -> list[str]:
    """The hand in order, with one of any two identical cards."""
    return sorted(set(hand), key=CARD_ORDER.__getitem__)


def _cards_in_play(seats: int, seed: int, setup: dict[str, Any]) -> list[str]:
    count = len(CARDS) * COPIES - (PUT_AWAY if seats == 2 else 0)
    if "deck" in setup:
        fixed = checks.items(setup["deck"], "setup.deck", count, count)
        checks.taken_from(fixed, "setup.deck", dict.fromkeys(CARDS, COPIES))
        return fixed
    cards = list(CARDS * COPIES)
    Generator(seed, "deck").shuffle(cards)
    return cards[:count]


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
