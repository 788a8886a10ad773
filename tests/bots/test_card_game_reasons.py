"""The card game's reasons, checked against the positions that their moves lead to, by rules written anew."""

from collections import Counter
from random import Random
from typing import get_args

from keltis_core import Game, choose_move
from keltis_core.bots import Rating, ratings
from keltis_core.coach.advice import advise
from keltis_core.coach.facts import Merit
from keltis_core.coach.reasons import differences
from tests.playing import deck, record

COLOURS = "rypgb"
VALUES = (0, -4, -3, -2, 1, 2, 3, 6, 7, 10)  # by a row's length


def number(card):
    return None if card[1] == "e" else int(card[1:])


def numbered(cards):
    return [card for card in cards if card[0] != "n" and card[1] != "e"]


def in_order(row, down):
    numbers = [number(card) for card in row]
    return None not in numbers and numbers == sorted(numbers, reverse=down)


def takes(row, card):
    """Whether a row of the card's colour takes it; for a grey card, a row of any colour but grey."""
    if card[0] == "n":
        return bool(row) and number(row[-1]) == number(card)
    return card[1] == "e" or any(in_order([*row, card], down) for down in (False, True))


def room(row, colour, cards):
    """The most of the numbers in that colour that could be added to the row."""
    own = [card for card in numbered(cards) if card[0] == colour]
    return max(sum(in_order([*row, card], down) for card in own) for down in (False, True))


def without(cards, *gone):
    return list((Counter(cards) - Counter(gone)).elements())


class Side:
    """What some moves do to a real game."""

    def __init__(self, game, rating):
        self.seat, self.move, after = game.to_move, rating.move, game.copy()
        for move in (rating.move, *rating.then):
            after.play(move)
        self.view = game.view(self.seat)
        self.old, self.new = self.view.tableau, after.view(self.seat).tableau
        self.rivals = [seat for seat in range(self.old.seats) if seat != self.seat]
        verb, *words = rating.move.split()
        self.laid, self.onto = (words[0], words[-1][0]) if verb == "play" else ("", "")
        self.thrown = words if verb in ("discard", "pair") else []
        self.taken = self.old.pile(words[0])[-1] if verb == "draw" and words != ["deck"] else ""
        self.held, self.kept = self.view.hand, without(self.view.hand, self.laid, *self.thrown)
        self.live = [*self.held, *self.view.unseen(), *(card for pile in self.old.piles for card in pile)]
        self.turns = len(range(0, self.old.deck_size, self.old.seats))
        self.lead = after.scores()[self.seat] - max(after.scores()[rival] for rival in self.rivals)

    def row(self, card, seat=None, at=None):
        return (at or self.old).rows[self.seat if seat is None else seat]["rypgbn".index(card[0])]

    def fits(self, card, seat=None):
        return card[0] == "n" or takes(self.row(card, seat), card)

    def fits_begun(self, card):
        return card[0] == "n" or (bool(self.row(card)) and self.fits(card))

    def is_next(self, card, seat=None):
        if card[0] == "n":
            return any(takes(self.row(colour, seat), card) for colour in COLOURS)
        row = self.row(card, seat)
        return numbered([card]) and row and self.fits(card, seat) and abs(number(row[-1]) - number(card)) <= 2

    def followers(self, card, cards):
        return room([*self.row(card), card], card[0], without(cards, card))

    def backing(self):
        """The held cards that can follow the one laid, with end cards and its grey twin."""
        special = (f"{self.onto}e", f"n{self.laid[1:]}")
        return self.followers(self.laid, self.held) + sum(card in special for card in self.kept)

    def shut(self, card):
        if not card or card[0] == "n":
            return 0
        return room(self.row(card), card[0], without(self.live, card)) - self.followers(card, self.live)

    def starts(self, card):
        return self.laid == card and self.onto != "n" and not self.row(self.onto)

    def closes(self, colour):
        return self.laid == f"{colour}e" and self.new.closed_rows == self.old.closed_rows + 1

    def closes_row_number(self, count):
        return self.new.closed_rows == count == self.old.closed_rows + 1

    def reach(self, colour):
        row = self.row(colour, at=self.new)
        return len(row) + room(row, colour, self.kept) + self.kept.count(f"{colour}e")

    def waiting(self):
        return sum(map(self.fits, self.held))

    def pairs_with(self, card, cards):
        return number(card) in self.new.free_stones and number(card) in map(number, cards)

    def offers(self, card):
        return card in self.thrown and self.new.pile(card[0])[-1] == card

    def finish(self, hand, at):
        """The highest score after up to two more cards."""

        def best(rows, cards, left):
            scores = [sum(VALUES[min(9, len(rows[colour]))] for colour in COLOURS) + len(rows["n"])]
            for card in set(cards) if left else ():
                for colour in rows:
                    if colour == card[0] == "n" or (card[0] in (colour, "n") and takes(rows[colour], card)):
                        scores.append(
                            best(rows | {colour: (*rows[colour], card)}, without(cards, card), left - 1)
                        )
            return max(scores)

        rows = dict(zip("rypgbn", at.rows[self.seat], strict=True))
        return (
            best(rows, hand, self.old.last_cards or 2) + (-4, -1, 0, 4, 6, 10)[min(5, at.stones[self.seat])]
        )


def next_gap(s):
    steps = [number(card) - number(s.laid) for card in numbered(s.held) if card[0] == s.onto]
    return min(max([n for n in steps if n > 0], [-n for n in steps if n < 0], key=len))


def hand_score(s):
    begun = [colour for colour in COLOURS if s.row(colour, at=s.new)]
    gains = (VALUES[min(9, s.reach(c))] - VALUES[min(9, len(s.row(c, at=s.new)))] for c in begun)
    return s.new.scores()[s.seat] + sum(gains) + sum(card[0] == "n" for card in s.kept)


def loses_nothing(s):
    """Of what could still come, in a row's better direction, and of the grey cards."""
    row, greys = s.row(s.onto), [card for card in s.live if card[0] == "n"]
    return row and not s.shut(s.laid) and all(takes([*row, s.laid], n) for n in greys if takes(row, n))


# Each with 1 if more is better, and -1 if less is.
COUNTS = {
    "points": (1, lambda s: s.new.scores()[s.seat] - s.old.scores()[s.seat]),
    "cards_shut": (-1, lambda s: s.shut(s.laid)),
    "followers": (1, Side.backing),
    "next_gap": (-1, next_gap),
    "spare_card": (1, lambda s: s.shut(s.thrown[0])),
    "turns_to_come": (1, lambda s: len(range(s.old.seats - 1, s.new.deck_size, s.old.seats))),
    "row_reach": (1, lambda s: s.reach(s.onto)),
    "row_room": (1, lambda s: room(s.row(s.onto, at=s.new), s.onto, s.view.unseen())),
    "usable_given": (-1, lambda s: sum(map(s.fits_begun, s.thrown))),
    "colour_held": (-1, lambda s: sum(card[0] == s.thrown[0][0] for card in s.kept)),
    "hand_score": (1, hand_score),
    "final_score": (1, lambda s: s.new.scores()[s.seat]),
    "score_if_ended": (1, lambda s: s.finish(s.kept, s.new)),
}

# Each is given a side, and the reason's card or colour, its rival and its numbers.
CLAIMS = {
    # Laying a card
    "no_gap": lambda s, w, r: s.laid == w and loses_nothing(s),
    "small_gap": lambda s, w, r, n: s.laid == w and s.is_next(w) and s.shut(w) == n,
    "mid_start": lambda s, w, r, n: s.starts(w) and 2 < number(w) < 8 and s.shut(w) == n,
    "end_start": lambda s, w, r: s.starts(w) and number(w) in (0, 1, 9, 10),
    "backed_start": lambda s, w, r, n: s.starts(w) and s.backing() == n > 0,
    "lone_start": lambda s, w, r: s.starts(w) and not s.backing(),
    "own_shut": lambda s, w, r: w in s.kept and s.fits(w) and not takes(s.row(w, at=s.new), w),
    "twin_card": lambda s, w, r: s.laid == w and w in s.kept,
    "grows_row": lambda s, w, r, n: s.onto == w and len(s.row(w, at=s.new)) == n > 1,
    "extra_row": lambda s, w, r, n: s.starts(w) and sum(0 < len(s.row(c)) < 4 for c in COLOURS) == n > 0,
    "late_row": lambda s, w, r, minus, turns: s.starts(w) and (minus, turns) == (4, s.turns),
    "early_row": lambda s, w, r, turns, n: (
        s.starts(w) and turns == s.turns and room([w], w[0], s.view.unseen()) == n
    ),
    "best_finish": lambda s, w, r, n: s.new.scores()[s.seat] == n == s.finish(s.held, s.old),
    # Grey cards
    "grey_in_row": lambda s, w, r: s.onto == w and s.laid[0] == "n" and loses_nothing(s),
    "grey_point": lambda s, w, r: s.move == f"play {w}" and s.onto == "n",
    "grey_wasted": lambda s, w, r: s.move == f"play {w}" and s.onto == "n" and s.is_next(w),
    "grey_too_soon": lambda s, w, r: s.onto == "n" and w in s.held and s.fits(w) and w[1:] == s.laid[1:],
    "grey_can_wait": lambda s, w, r, turns: s.move == f"play {w}" and not s.is_next(w) and turns == s.turns,
    "grey_follows": lambda s, w, r: w in s.kept and numbered([s.laid or w]) and takes([s.laid], w),
    "grey_first": lambda s, w, r: (
        w in s.kept and s.onto in tuple(COLOURS) and takes(s.row(s.onto), w) and not takes([s.laid], w)
    ),
    # End cards
    "end_can_wait": lambda s, w, r: (
        s.laid == w and w[1] == "e" and sum(card[1] == "e" and s.fits_begun(card) for card in s.kept) < 2
    ),
    "closes_early": lambda s, w, r, n: s.closes(w) and room(s.row(w), w, s.live) == n > 2,
    "closes_spent": lambda s, w, r, n: s.closes(w) and room(s.row(w), w, s.live) == n < 3,
    "closes_ahead": lambda s, w, r, lead: s.closes_row_number(4) and s.lead == lead > 0,
    "closes_behind": lambda s, w, r, gap: s.closes_row_number(4) and -s.lead == gap > 0,
    "stops_ahead": lambda s, w, r, lead: s.closes_row_number(5) and s.new.stop and s.lead == lead > 0,
    "stops_behind": lambda s, w, r, gap: s.closes_row_number(5) and s.new.stop and -s.lead == gap > 0,
    "stops_early": lambda s, w, r: s.closes_row_number(5) and s.new.stop and 0 <= s.lead < 4,
    # Pairs
    "stone": lambda s, w, r: s.new.stones[s.seat] > s.old.stones[s.seat],
    "pair_can_wait": lambda s, w, r, turns: (
        len(s.thrown) == 2 and any(map(s.fits_begun, s.thrown)) and turns == s.turns
    ),
    "breaks_pair": lambda s, w, r: (
        w in s.kept and s.pairs_with(w, without(s.held, w)) and not s.pairs_with(w, without(s.kept, w))
    ),
    "half_pair": lambda s, w, r, n: s.thrown == [w] and number(w) == n and n in s.new.free_stones,
    # Discarding
    "dead_card": lambda s, w, r: s.thrown == [w] and not s.fits(w),
    "lone_card": lambda s, w, r: s.thrown == [w] and not s.row(w) and all(c[0] != w[0] for c in s.kept),
    "safe_discard": lambda s, w, r: (
        s.thrown == [w]
        and not any(s.fits(w, rival) for rival in s.rivals)
        and number(w) not in s.new.free_stones
    ),
    "throws_away": lambda s, w, r: w in s.thrown and s.is_next(w),
    "throws_grey": lambda s, w, r: w in s.thrown and w[0] == "n",
    "throws_end": lambda s, w, r: w in s.thrown and w[1] == "e" and s.row(w),
    "wastes_turn": lambda s, w, r, turns, cards: (
        len(s.thrown) == 1 and turns == s.turns and turns + 2 <= cards == s.waiting()
    ),
    "gift": lambda s, w, r: s.offers(w) and r in s.rivals and s.is_next(w, r),
    "gift_end": lambda s, w, r: s.offers(w) and r in s.rivals and w[1] == "e" and s.row(w, r),
    "gift_pair": lambda s, w, r: s.offers(w) and r in s.rivals and s.pairs_with(w, s.old.known[r]),
    # Drawing
    "runs_deck": lambda s, w, r, lead, left: s.lead == lead > 0 and s.new.deck_size == left < s.old.deck_size,
    "delays_end": lambda s, w, r, gap, left: s.taken and -s.lead == gap > 0 and s.new.deck_size == left,
    "stalls": lambda s, w, r, turns, cards: (
        s.taken and turns == s.turns and turns + 2 <= cards == s.waiting()
    ),
    "spares_deck": lambda s, w, r, cards, left: (
        s.taken and (cards, left) == (s.waiting(), s.new.deck_size) and cards < s.turns + 2
    ),
    "denies": lambda s, w, r: s.taken == w and r in s.rivals and s.is_next(w, r),
    "denies_pair": lambda s, w, r: s.taken == w and r in s.rivals and s.pairs_with(w, s.old.known[r]),
    "takes_partner": lambda s, w, r, n: s.taken == w and number(w) == n and s.pairs_with(w, s.held),
    "takes_grey": lambda s, w, r: s.taken == w and w[0] == "n",
    "takes_end": lambda s, w, r: s.taken == w and w[1] == "e" and s.row(w),
    "takes_fit": lambda s, w, r, n: s.taken == w and s.fits(w) and s.shut(w) == n < 5,
    "takes_poor": lambda s, w, r, n: s.taken == w and s.fits(w) and s.shut(w) == n > 4,
    "takes_more": lambda s, w, r, n: (
        s.taken == w and s.fits(w) and sum(card[0] == w[0] and s.fits(card) for card in s.held) == n > 0
    ),
    "takes_useless": lambda s, w, r: s.taken == w and not s.fits(w),
    "takes_last": lambda s, w, r, n: (
        s.taken == w and s.finish([*s.held, w], s.old) - s.finish(s.held, s.old) == n > 0
    ),
    "takes_unbegun": lambda s, w, r, n: (
        s.taken == w and not s.row(w) and sum(map(s.fits_begun, s.view.unseen())) == n
    ),
    "deck_offers": lambda s, w, r, percent: (
        s.taken and round(100 * sum(map(s.fits_begun, s.view.unseen())) / len(s.view.unseen())) == percent
    ),
}


def check(found, better, other):
    code, numbers, what, rival, _ = found
    if code in COUNTS:
        sign, count = COUNTS[code]
        assert numbers == (count(better), count(other))
        assert sign * numbers[0] > sign * numbers[1]
    else:
        meant, not_meant = (better, other) if code in get_args(Merit) else (other, better)
        assert CLAIMS[code](meant, what, rival, *numbers)
        assert not CLAIMS[code](not_meant, what, rival, *numbers)


def pairs(seed):
    """Positions from a fairly sensible game, each with two of its moves; one is an end card if it can be."""
    chance = Random(f"reasons {seed}")
    game = Game.new("card-game", [""] * (2, 3, 4)[seed % 3], seed)
    while not game.is_over:
        view, legal = game.view(game.to_move), game.legal_moves()
        if len(legal) > 1:
            rated = ratings(view) if view.tableau.stop else [Rating(move, 0) for move in legal]
            chance.shuffle(rated)
            if view.tableau.closed_rows > 2:
                rated.sort(key=lambda rating: not (rating.move.startswith("play") and rating.move[-1] == "e"))
            yield game, view, (rated[0], rated[-1])
        game.play(choose_move(view, "medium", None) if chance.random() < 0.85 else chance.choice(legal))


def test_what_speaks_for_a_move_is_true_of_it_and_not_of_the_other_for_every_kind_of_reason():
    seen = set()
    for game, view, two in (found for seed in range(6) for found in pairs(seed)):
        sides = [Side(game, rating) for rating in two]
        for order in (1, -1):
            for _, found in differences(view, *two[::order]):
                try:
                    check(found, *sides[::order])
                except AssertionError as error:
                    error.add_note(f"{found} of {two[::order]} in {game.record()}")
                    raise
                seen.add(found.code)
    assert seen | {"denies_pair"} == {*COUNTS, *CLAIMS}  # that one has its own test


def game_with(hand, moves=()):
    cards = deck(hand, "y0 y1 y2 y5", name="card-game", draws="p0 p10")
    return Game.from_record(record("card-game", setup={"deck": cards}, moves=list(moves)))


def test_a_grey_card_is_better_off_in_a_row_that_ends_in_its_number():
    game = game_with("g1 n1 g2 g3 g4 r8 b9 b7", ["play g1", "draw deck", "play y0", "draw deck"])
    advice = advise(game.view(0), "play n1")
    assert (advice.best.move, advice.reason.code) == ("play n1 g", "grey_wasted")


def test_an_end_card_is_blamed_for_the_cards_that_it_shuts_out():
    game = game_with("g0 ge g1 g2 g3 r8 b9 y7", ["play g0", "draw deck", "play y0", "draw deck"])
    advice = advise(game.view(0), "play ge")
    assert not advice.is_good and advice.reason[:3] == ("closes_early", (15,), "g")


def test_a_card_is_kept_from_a_rival_who_is_known_to_hold_its_partner():
    game = game_with("r5 g0", ["discard r5", "draw deck", "discard y5", "draw r", "play g0"])
    moves = Rating("draw y", 0), Rating("draw deck", 0)
    (found,) = (each for _, each in differences(game.view(0), *moves) if each.code == "denies_pair")
    check(found, *(Side(game, move) for move in moves))
