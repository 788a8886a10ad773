"""Rules of thumb that rate each move in points: what it gains, less what it shuts out or gives up."""

from collections import Counter
from typing import NamedTuple

from keltis_core.bots.card_game import last_cards
from keltis_core.bots.cards.pace import is_dragging
from keltis_core.notation import COLOURS, NUMBERS
from keltis_core.rules import rows
from keltis_core.rules.card_game import (
    CLOSED_LIMIT,
    END,
    GREY,
    LAST_CARDS,
    NUMBER_ON,
    CardGameTableau,
    CardRow,
    accepts,
    is_closed,
    is_end_card,
    numbers_in,
)
from keltis_core.view import View

NEVER = -1e6
DECISIVE = 20.0  # what stopping play is worth, ahead or behind


class Style(NamedTuple):
    """Worths are in points, unless they are factors."""

    # Rows
    luck: float = 0.8  # factor on the chance of drawing an unseen card
    held: float = 0.9  # how surely a held card that fits will be played
    focus: float = 0.4  # the share of the turns left that one row may get
    now: float = 0.1  # factor on the points that a card gains at once,
    later: float = 0.8  # and on those that it adds to its row's likely length
    opening: float = 0.3  # factor on what a new row is likely to score,
    opening_toll: float = 0.7  # less this,
    crowding: float = 0.3  # and this for each row that is begun already
    care: float = 1.5  # the cost of shutting out one card
    last_turns: float = 5.0  # care fades over so many last turns
    tempo: float = 0.5  # for playing rather than discarding
    closing: float = 1.0  # the cost of closing a row while many turns are left
    grey_waits: float = 0.8  # what a grey card may gain by waiting for a row,
    grey_matches: float = 1.0  # and more if a held card has its number
    # Wishing stones
    stone: float = 0.5  # factor on the next stone's points,
    stones: float = 0.5  # and on the mean of the next three
    single: float = 0.4  # for a card that may become half of a pair
    pairing: float = 0.6  # factor on what a pair gives up
    # Discarding and drawing
    fitting: float = 0.5  # the least cost of discarding a card that fits
    keep: float = 0.4  # factor on what a discarded card would have gained
    patience: float = 3.0  # what a card gains by waiting for its time
    gift: float = 1.0  # the cost of discarding the very card that the next player needs,
    end_gift: float = 1.0  # or an end card
    deck: float = 1.2  # an unknown card
    completing: float = 0.6  # factor on the stone for which a drawn card makes a pair
    stretch: float = 0.3  # for drawing from a pile, by each held card that would find no turn
    foresight: float = 1.0  # 1 to check who leads before stopping play, 0 not to


# A beginner jumps ahead in rows, overlooks the discard piles and the other players, and does not count.
EASY = Style(care=1.2, tempo=0.8, gift=0.0, end_gift=0.0, deck=1e4, foresight=0.0, single=0.0, grey_waits=0.0)
MEDIUM = Style(
    luck=0.9,
    held=1.26,
    focus=0.53,
    now=0.08,
    later=0.85,
    opening=0.39,
    opening_toll=0.51,
    crowding=0.28,
    care=2.25,
    last_turns=4.14,
    tempo=0.52,
    closing=1.07,
    grey_waits=0.83,
    grey_matches=1.05,
    stone=0.54,
    stones=0.74,
    single=0.47,
    pairing=0.48,
    fitting=0.51,
    keep=0.38,
    patience=2.48,
    gift=1.1,
    end_gift=0.96,
    deck=0.89,
    completing=0.66,
    stretch=0.25,
    foresight=1.02,
)


def best_move(view: View[CardGameTableau], style: Style) -> str:
    if view.tableau.phase == "last":
        return last_cards.best_line(last_cards.own_position(view))[1][0]
    return max(view.legal_moves(), key=Judge(view, style).rate)


class Judge:
    """Rates the moves of one decision."""

    def __init__(self, view: View[CardGameTableau], style: Style) -> None:
        self.tableau = tableau = view.tableau
        self.seat, self.hand, self.style = view.seat, view.hand, style
        self.turns = tableau.deck_size / tableau.seats
        self.calm = min(1.0, self.turns / style.last_turns)  # falls to 0 as the deck runs out
        self.numbers = Counter(NUMBER_ON.get(card) for card in view.hand)
        unseen = view.unseen()
        # By colour and number, end cards last: how many such cards the seat can hope to play.
        self.hopes = {colour: [0.0] * (len(NUMBERS) + 1) for colour in COLOURS + GREY}
        for cards, hope in ((unseen, style.luck * self.turns / len(unseen)), (view.hand, style.held)):
            for card in cards:
                self.hopes[card[0]][NUMBER_ON.get(card, -1)] += hope

    def rate(self, move: str) -> float:
        verb, first, *others = move.split()
        if verb == "play":
            return self.rate_play(first, others[0] if others else first[0]) + self.style.tempo
        if verb == "pair":
            return self.stone_worth() - self.style.pairing * (self.loss(first) + self.loss(others[0]))
        if verb == "discard":
            return -self.loss(first) - self.pair_hope(first)
        return self.style.deck if first == "deck" else self.rate_draw(self.tableau.pile(first)[-1])

    def rate_play(self, card: str, colour: str) -> float:
        worth = self.gain(card, colour, self.style.held) - self.pair_hope(card)
        closes = is_end_card(card) and not is_closed(self.row(colour))
        if closes and self.tableau.closed_rows == CLOSED_LIMIT - 1:
            scores = self.tableau.scores()
            worth += self.style.foresight * (DECISIVE if scores.pop(self.seat) > max(scores) else -DECISIVE)
        return worth

    def rate_draw(self, card: str) -> float:
        if is_dragging(self.tableau):
            return NEVER
        style, number = self.style, NUMBER_ON.get(card)
        places = [
            colour for colour in COLOURS if card[0] in (colour, GREY) and accepts(self.row(colour), card)
        ]
        worth = max((self.gain(card, colour, 0.0) for colour in places), default=0.0)
        if number in self.tableau.free_stones and self.numbers[number] == 1:
            worth = max(worth, style.completing * self.stone_worth())
        waiting = sum(held[0] == GREY or accepts(self.row(held[0]), held) for held in self.hand)
        return worth + style.stretch * max(0.0, waiting - self.turns - LAST_CARDS)

    def row(self, colour: str) -> CardRow:
        return self.tableau.row(self.seat, colour)

    def gain(self, card: str, colour: str, own_hope: float) -> float:
        """What the card does for a row. `own_hope` is its own part in the hopes."""
        style, row = self.style, self.row(colour)
        if colour == GREY:
            matches = self.numbers[NUMBER_ON[card]] > 1
            return 1 - self.calm * (style.grey_waits + style.grey_matches * matches)
        after = self.supply(colour, (*row, card))
        shut_out = self.supply(colour, row) - after
        more = min(after - own_hope * (card[0] != GREY), style.focus * self.turns + 1)
        worth = (
            style.now * (self.value(len(row) + 1) - self.value(len(row))) - style.care * self.calm * shut_out
        )
        if is_end_card(card) and not is_closed(row):
            worth -= style.closing * self.calm
        if row:
            return worth + style.later * (self.value(len(row) + 1 + more) - self.value(len(row) + more))
        begun = sum(bool(self.row(other)) for other in COLOURS)
        return (
            worth + style.opening * self.value(1 + more) - style.opening_toll - style.crowding * (begun - 2)
        )

    def supply(self, colour: str, row: CardRow) -> float:
        """How many more cards the row can hope for, in its better direction."""
        *numbered, ends = self.hopes[colour]
        if is_closed(row):
            return ends
        if not row:
            return ends + sum(numbered)
        laid = numbers_in(row)
        upward, downward = sum(numbered[laid[-1] :]), sum(numbered[: laid[-1] + 1])
        return ends + (max(upward, downward), upward, downward)[rows.direction(laid)]

    def value(self, length: float) -> float:
        """A row's points, between those of the two nearest whole lengths."""
        whole, board = int(max(0.0, length)), self.tableau.board
        return board.row_value(whole) + (length - whole) * (
            board.row_value(whole + 1) - board.row_value(whole)
        )

    def stone_worth(self) -> float:
        points, stones = self.tableau.board.stone_value, self.tableau.stones[self.seat]
        next_one, next_three = points(stones + 1) - points(stones), points(stones + 3) - points(stones)
        return self.style.stone * next_one + self.style.stones * next_three / 3

    def pair_hope(self, card: str) -> float:
        """What is lost for the wishing stones if the card leaves the hand alone."""
        number = NUMBER_ON.get(card)
        if number not in self.tableau.free_stones or self.numbers[number] > 2:
            return 0.0
        return self.style.single * self.calm * self.numbers[number] ** 2

    def loss(self, card: str) -> float:
        """What it costs to put the card on its pile."""
        style, colour = self.style, card[0]
        if colour == GREY:
            return style.fitting + style.keep * style.patience
        if not accepts(self.row(colour), card):
            return self.gift(card)
        worth = max(0.0, self.gain(card, colour, style.held) + style.patience)
        return self.gift(card) + style.fitting + style.keep * worth

    def gift(self, card: str) -> float:
        rival = self.tableau.row((self.seat + 1) % self.tableau.seats, card[0])
        if not rival or not accepts(rival, card):
            return 0.0
        if card[1:] == END:
            return self.style.end_gift
        return self.style.gift / (1 + abs(NUMBER_ON[card] - NUMBER_ON[rival[-1]]))
