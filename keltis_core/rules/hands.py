"""What all games with cards share: the deal, hands, discard piles, drawing, and the cards not yet seen."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from keltis_core import checks
from keltis_core.chance import Chance, Generator
from keltis_core.errors import KeltisError
from keltis_core.rules.events import Event
from keltis_core.rules.tableau import Secrets, Tableau, add, put

HAND_SIZE = 8
PUT_AWAY = 30  # cards that leave a two-player game unseen


class Pack:
    """A game's cards. A card's first letter is its colour, and each colour has a discard pile."""

    def __init__(self, cards: Sequence[str]) -> None:
        self.cards = tuple(cards)  # as they lie before the shuffle; every seed's deal depends on this order
        self.copies: Mapping[str, int] = dict(Counter(cards))  # in the order in which a hand is sorted
        self.colours = "".join(dict.fromkeys(card[0] for card in cards))
        self._places = {card: place for place, card in enumerate(self.copies)}

    def in_order(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=self._places.__getitem__)

    def different(self, cards: Iterable[str]) -> list[str]:
        """The cards in order, with one of any two identical ones."""
        return sorted(set(cards), key=self._places.__getitem__)

    def in_play(self, seats: int) -> int:
        return len(self.cards) - (PUT_AWAY if seats == 2 else 0)

    def shuffled(self, seats: int, seed: int, setup: dict[str, Any]) -> list[str]:
        """The cards in play, top first."""
        count = self.in_play(seats)
        if "deck" in setup:
            fixed = checks.items(setup["deck"], "setup.deck", count, count)
            checks.taken_from(fixed, "setup.deck", self.copies)
            return fixed
        cards = list(self.cards)
        Generator(seed, "deck").shuffle(cards)
        return cards[:count]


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
class HandTableau(Tableau[HiddenCards]):
    """A turn begins in phase `card`, and ends in phase `draw` once the hand is full again."""

    PACK: ClassVar[Pack]

    hand_sizes: tuple[int, ...]
    known: tuple[tuple[str, ...], ...]  # by seat: cards taken from discard piles and still held
    deck_size: int
    piles: tuple[tuple[str, ...], ...]  # in the order of the pack's colours; the top card is last
    closed: str = ""  # the colours of the piles that got a card in this turn

    @classmethod
    @abstractmethod
    def starting_pieces(cls, board: Any, seats: int, seed: int, setup: dict[str, Any]) -> dict[str, Any]:
        """The starting values of the fields that a subclass adds."""

    @abstractmethod
    def laid_cards(self) -> Iterable[str]:
        """The cards in all players' rows."""

    @abstractmethod
    def playable(self, cards: Sequence[str]) -> list[str]:
        """Those of the cards that the seat to move could lay."""

    @abstractmethod
    def deck_ran_out(self) -> None:
        """Go on after the deck's last card has been drawn."""

    @classmethod
    def deal(
        cls, board: Any, seats: int, seed: int, setup: dict[str, Any], options: dict[str, Any]
    ) -> tuple[Self, HiddenCards]:
        cards = cls.PACK.shuffled(seats, seed, setup)
        hands = [cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)]
        deck = cards[seats * HAND_SIZE :][::-1]
        tableau = cls(
            board=board,
            seats=seats,
            options=options,
            phase="card",
            stones=(0,) * seats,
            hand_sizes=(HAND_SIZE,) * seats,
            known=((),) * seats,
            deck_size=len(deck),
            piles=((),) * len(cls.PACK.colours),
            **cls.starting_pieces(board, seats, seed, setup),
        )
        return tableau, HiddenCards(hands, deck)

    def in_order(self, hand: Sequence[str]) -> list[str]:
        return self.PACK.in_order(hand)

    def unseen(self, seat: int, hand: Sequence[str]) -> list[str]:
        left = dict(self.PACK.copies)
        held = (*self.known[:seat], hand, *self.known[seat + 1 :])
        for cards in (*self.piles, *held, self.laid_cards()):
            for card in cards:
                left[card] -= 1
        return [card for card, count in left.items() for _ in range(count)]

    def imagine(self, seat: int, hand: Sequence[str], chance: Chance) -> HiddenCards:
        cards = self.unseen(seat, hand)
        chance.shuffle(cards)
        hands = [list(hand if other == seat else known) for other, known in enumerate(self.known)]
        for held, size in zip(hands, self.hand_sizes, strict=True):
            held += [cards.pop() for _ in range(size - len(held))]
        return HiddenCards(hands, cards[: self.deck_size])

    def pile(self, colour: str) -> tuple[str, ...]:
        return self.piles[self.PACK.colours.index(colour)]

    def draws(self) -> list[str]:
        """The legal moves in phase `draw`."""
        piles = zip(self.PACK.colours, self.piles, strict=True)
        return ["draw deck"] + [
            f"draw {colour}" for colour, pile in piles if pile and colour not in self.closed
        ]

    def draw_refusal(self, source: str) -> KeltisError | None:
        """Why a pile is not among the `draws`."""
        if len(source) != 1 or source not in self.PACK.colours:
            return None
        return KeltisError("pile_closed" if source in self.closed else "pile_empty", colour=source)

    def take_from_hand(self, card: str, secrets: HiddenCards) -> None:
        seat = self.to_move
        secrets.hands[seat].remove(card)
        self.hand_sizes = add(self.hand_sizes, seat, -1)
        known = self.known[seat]
        if card in known:
            place = known.index(card)
            self.known = put(self.known, seat, known[:place] + known[place + 1 :])

    def discard(self, card: str, secrets: HiddenCards) -> None:
        self.take_from_hand(card, secrets)
        self.tell("discard", card)
        self.put_on_pile(card)

    def put_on_pile(self, card: str) -> None:
        colour = self.PACK.colours.index(card[0])
        self.piles = put(self.piles, colour, (*self.piles[colour], card))
        if not self.options.get("redraw"):
            self.closed += card[0]
        self.phase = "draw"

    def draw(self, source: str, secrets: HiddenCards) -> None:
        seat = self.to_move
        card = self._take_from_deck(secrets) if source == "deck" else self._take_from_pile(source)
        secrets.hands[seat].append(card)
        self.hand_sizes = add(self.hand_sizes, seat)
        if not self.deck_size:
            self.deck_ran_out()
        elif self.hand_sizes[seat] == HAND_SIZE:
            self.closed = ""
            self.phase = "card"
            self.pass_turn()

    def _take_from_deck(self, secrets: HiddenCards) -> str:
        self.deck_size -= 1
        self.tell("draw_deck")
        return secrets.deck.pop()

    def _take_from_pile(self, colour: str) -> str:
        pile = self.pile(colour)
        card = pile[-1]
        self.piles = put(self.piles, self.PACK.colours.index(colour), pile[:-1])
        self.known = put(self.known, self.to_move, (*self.known[self.to_move], card))
        self.tell("draw", card)
        return card
