"""High card: lay one of your three cards for its number, and draw. The deck's last card ends the game."""

from dataclasses import dataclass

from keltis_core.chance import Generator
from keltis_core.notation import CARDS
from keltis_core.rules.hands import HiddenCards
from keltis_core.rules.tableau import ScoreLine, Tableau, add

HAND, DECK = 3, 8


def _dealt(cards, seats, left):
    return HiddenCards([cards[seat * HAND :][:HAND] for seat in range(seats)], cards[seats * HAND :][:left])


@dataclass(kw_only=True)
class HighCardTableau(Tableau):
    points: tuple[int, ...]
    deck_size: int = DECK

    @classmethod
    def deal(cls, board, seats, seed, setup, options):
        cards = list(CARDS)
        Generator(seed, "deck").shuffle(cards)
        return cls(board=board, seats=seats, phase="card", points=(0,) * seats), _dealt(cards, seats, DECK)

    def imagine(self, seat, hand, chance):
        others = [card for card in CARDS if card not in hand]
        chance.shuffle(others)
        return _dealt([*others[: seat * HAND], *hand, *others[seat * HAND :]], self.seats, self.deck_size)

    def legal_moves(self, hand):
        return [f"play {card}" for card in sorted(hand)]

    def carry_out(self, verb, target, secrets):
        hand = secrets.hands[self.to_move]
        hand[hand.index(target)] = secrets.deck.pop()
        self.points, self.deck_size = add(self.points, self.to_move, int(target[1:])), self.deck_size - 1
        self.tell("play", target)
        self.tell("draw_deck")
        self.pass_turn() if self.deck_size else self.end("deck")

    def refusal(self, verb, target, hand):
        return None

    def score_lines(self, seat):
        return [ScoreLine("bonus", self.points[seat])]
