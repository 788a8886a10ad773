"""Every reason is checked against the two real positions that its moves lead to, by rules written anew."""

import re
from collections import Counter
from functools import cache, cached_property
from itertools import combinations, groupby, product
from random import Random
from typing import get_args

import pytest

from keltis_core import Game, choose_move, from_link
from keltis_core.boards import built_in
from keltis_core.bots import Rating, ratings
from keltis_core.coach.advice import advise
from keltis_core.coach.facts import Count, Flaw, Merit
from keltis_core.coach.reasons import PLAIN, Reason, differences, reason
from keltis_core.coach.sequels import sequels
from keltis_core.notation import CARDS, COLOURS, FACES
from tests.bots import test_card_game_reasons as card_game
from tests.playing import altered_board, deck, record


def in_order(numbers):
    return list(numbers) in (sorted(numbers), sorted(numbers, reverse=True))


@cache
def first_rolls():
    """For each way in which five dice can fall: what can be kept of it, and how often it comes."""
    rolls = Counter("".join(sorted(roll, key=FACES.index)) for roll in product(FACES, repeat=5))
    return [
        ({"".join(some) for n in range(6) for some in combinations(roll, n)}, rolls[roll]) for roll in rolls
    ]


class Side:
    """What some moves do to a real game."""

    def __init__(self, game, rating):
        self.start, self.seat, self.move = game, game.to_move, rating.move
        self.game = game.cut(len(game.history))
        for move in (rating.move, *rating.then):
            self.game.play(move)
        self.events = [event for played in self.game.history[len(game.history) :] for event in played.events]
        self.view = game.view(self.seat)
        self.old, self.new = self.view.tableau, self.game.view(self.seat).tableau
        self.rivals = [seat for seat in range(self.old.seats) if seat != self.seat]

    def whats(self, *kinds):
        return [event.what for event in self.events if event.kind in kinds]

    def laid(self):
        return self.whats("play", "keep", "take")

    def row(self, card, seat=None, at=None):
        return (at or self.old).rows[self.seat if seat is None else seat][COLOURS.index(card[0])]

    def fits(self, card, seat=None, at=None):
        return in_order([*self.row(card, seat, at), int(card[1:])])

    def is_next(self, card, seat=None, at=None):
        row = self.row(card, seat, at)
        return bool(row) and self.fits(card, seat, at) and abs(row[-1] - int(card[1:])) <= 2

    def live(self):
        """What lies in no row, and not in a rival's hand for all to know."""
        rows = [f"{c}{n}" for own in self.old.rows for c, row in zip(COLOURS, own, strict=True) for n in row]
        if not self.view.hand:
            return Counter(CARDS) - Counter(rows)
        return Counter(CARDS * 2) - Counter(
            rows + [c for rival in self.rivals for c in self.old.known[rival]]
        )

    def longest(self, row, colour, cards):
        """The most of the cards that could be added to the row."""
        numbers = [int(card[1:]) for card in cards.elements() if card[0] == colour]
        return max(sum(sorted(both := [*row, n], reverse=down) == both for n in numbers) for down in (0, 1))

    def followers(self, card, cards, at=None):
        return self.longest(
            [*self.row(card, at=at), int(card[1:])], card[0], Counter(cards) - Counter([card])
        )

    def shut(self, card, at=None):
        others = self.live() - Counter([card])
        return self.longest(self.row(card, at=at), card[0], others) - self.followers(card, self.live(), at)

    def hand(self):
        return list((Counter(self.view.hand) - Counter(self.whats("play", "discard"))).elements())

    def lead(self):
        return self.game.scores()[self.seat] - max(self.game.scores()[rival] for rival in self.rivals)

    def clock(self):
        return len(range(0, self.old.deck_size, self.old.seats)), sum(map(self.fits, self.view.hand))

    def distances(self, seat=None):
        seat = self.seat if seat is None else seat
        if self.game.name != "new-ways":
            paths = zip(COLOURS, self.new.steps[seat], strict=True)
            return {f"{colour}{n}": n - here for colour, here in paths for n in range(here + 1, 10)}
        found, standing = {}, dict.fromkeys(self.new.figures[seat], 0)
        for name, field in self.new.board.fields.items():
            for there in field.next if name in standing or name in found else ():
                found[there] = min(found.get(there, 99), standing.get(name, found.get(name)) + 1)
        return found

    def lies_on(self, field):
        if self.game.name == "dice":
            kind = self.new.board.paths[COLOURS.index(field[0])][int(field[1:]) - 1]
            return {"s": "stone", "k": "leprechaun"}.get(kind, "")
        return self.new.tiles.get(field, "")

    def new_stones(self):
        """Neue Wege: the steps to each wishing stone in reach of a colour that the seat lacks."""
        for field, steps in self.distances().items():
            pile = self.new.board.fields[field].pile
            colour = pile if pile and self.new.stone_piles[COLOURS.index(pile)] else self.lies_on(field)[6:]
            if colour in list(COLOURS) and not self.new.stone_colours[self.seat][COLOURS.index(colour)]:
                yield steps, colour

    def walks(self):
        return [event for event in self.events if event.kind == "walk"]

    def steps(self):
        if self.game.name == "dice":
            return sum(self.new.steps[self.seat]) - sum(self.old.steps[self.seat])
        return len(self.walks())

    def doubled(self, cards):
        """The base game: the cards that can follow on the path that the large figure has just entered."""
        colour = next((walk.to[0] for walk in self.walks() if walk[2:4] == ("large", "start")), "")
        return colour and self.longest(self.row(colour, at=self.new), colour, Counter(cards))

    def missing(self):
        return (self.new.goal_limit if self.game.name == "dice" else 5) - self.new.in_goal

    def turn_ends(self, seat, card):
        """The card games: every way in which the seat could go on with that card, up to a discard."""
        position = self.game.view(self.seat).imagine(Random(0))
        position.tableau.to_move, position.tableau.phase, position.secrets.hands[seat] = seat, "card", [card]

        def ends(position, move):
            (position := position.copy()).apply(move)
            if position.tableau.ending or position.tableau.phase in ("draw", "discard"):
                return [position.tableau]
            return [end for later in position.legal_moves() for end in ends(position, later)]

        return ends(position, f"play {card}") if f"play {card}" in position.legal_moves() else []

    def can_win(self, seat, cards):
        return any(end.ending and end.winners() == [seat] for c in cards for end in self.turn_ends(seat, c))

    def most(self, seat, cards):
        """The seat's highest score after a turn with one of the cards, or none."""
        return max(end.scores()[seat] for c in cards for end in [self.new, *self.turn_ends(seat, c)])

    def next_turn(self, seat, measure):
        """Dice: the mean of a whole turn of the seat from here, with the best reroll and moves for that."""

        def best(position):
            found = []
            for move in position.legal_moves():
                later = position.copy()
                kinds = {event.kind for event in later.apply_and_tell(move)}
                goes_on = "clover" in kinds and not later.tableau.ending
                found.append(best(later) if goes_on else measure(kinds, later.tableau))
            return max(found)

        @cache
        def holding(dice):
            if len(dice) < 5:
                return sum(holding("".join(sorted(dice + face, key=FACES.index))) for face in FACES) / 6
            position = self.game.view(seat).imagine(Random(0))
            position.tableau.to_move, position.tableau.dice = seat, dice
            position.apply("keep")
            return best(position)

        return sum(ways * max(map(holding, kept)) for kept, ways in first_rolls()) / 6**5

    def next_odds(self, seat, holds):
        return pytest.approx(100 * self.next_turn(seat, holds), abs=0.51)

    @cached_property
    def rolls(self):
        """Dice: each way in which they can fall, how often, and what each move would then lead to."""
        falls = product(FACES, repeat=len(self.move.partition(" ")[2]))
        found = []
        for roll, ways in Counter("".join(sorted(roll)) for roll in falls).items():
            position = self.view.imagine(Random(0))
            position.secrets.fixed = roll
            position.apply(self.move)
            ends = [(position.copy(), move) for move in position.legal_moves()]
            found.append((ways, [({e.kind for e in end.apply_and_tell(m)}, end.tableau) for end, m in ends]))
        return found

    def mean(self, measure):
        total = sum(ways * max(measure(*end) for end in ends) for ways, ends in self.rolls)
        return total / sum(ways for ways, _ in self.rolls)

    def odds(self, holds):
        return pytest.approx(100 * self.mean(holds), abs=0.51)

    def walked(self, end):
        return sum(end.steps[self.seat]) - sum(self.old.steps[self.seat])


def ready_cards(s):
    ahead = {s.new.board.fields[field].colour for field, steps in s.distances().items() if steps == 1}
    return sum(s.fits(card, at=s.new) and (card[0] in ahead or "*" in ahead) for card in s.hand())


def next_gap(s):
    (card,) = s.laid()
    steps = [int(other[1:]) - int(card[1:]) for other in s.view.hand if other[0] == card[0]]
    return min(max([n for n in steps if n > 0], [-n for n in steps if n < 0], key=len))


def room_made(s):
    rooms = [s.longest(s.row(c, at=at), c[0], s.live()) for c in s.whats("unlay") for at in (s.new, s.old)]
    return rooms[0] - rooms[1] if rooms else 0


def figures_served(s):
    fields, colour = s.new.board.fields, s.whats("unlay")[0][0]
    near = [[n for a in fields[here].next for n in (a, *fields[a].next)] for here in s.new.figures[s.seat]]
    return sum(any(fields[name].colour == colour for name in names) for names in near)


def hand_points(s):
    total = s.game.scores()[s.seat]
    for line in s.new.score_lines(s.seat):
        if line.kind in ("small", "large"):
            cards = s.longest(s.row(line.where, at=s.new), line.where[0], Counter(s.hand()))
            value = s.new.board.rows[min(line.amount + cards, 9) - 1]
            total += value * (2 if line.kind == "large" else 1) - line.points
    return total


def to_goal(s, seat):
    return sorted(max(0, s.new.board.first_goal_row - here) for here in s.new.steps[seat])


def wins(seat):
    return lambda kinds, end: "end" in kinds and end.winners() == [seat]


# Each with 1 if more is better, and -1 if less is.
COUNTS = {
    "points": (1, lambda s: s.game.scores()[s.seat] - s.start.scores()[s.seat]),
    "cards_shut": (-1, lambda s: sum(map(s.shut, s.laid()))),
    "tiles_shut": (-1, lambda s: sum(map(s.shut, s.laid()))),
    "followers": (1, lambda s: s.followers(s.laid()[0], s.view.hand)),
    "spare_card": (1, lambda s: s.shut(s.whats("discard")[0], s.new)),
    "ready_cards": (1, ready_cards),
    "colours_in_reach": (
        1,
        lambda s: sum(map(bool, s.new.stone_colours[s.seat])) + len({c for _, c in s.new_stones()}),
    ),
    "stone_steps": (-1, lambda s: min(s.new_stones())[0]),
    "tiles_near": (1, lambda s: sum(s.distances().get(field, 3) <= 2 for field in s.new.tiles)),
    "steps": (1, Side.steps),
    "next_gap": (-1, next_gap),
    "next_points": (1, lambda s: s.most(s.seat, s.hand()) - s.start.scores()[s.seat]),
    "gift_points": (
        -1,
        lambda s: (
            s.most(r := (s.seat + 1) % s.old.seats, s.whats("discard", "unlay")[:1]) - s.game.scores()[r]
        ),
    ),
    "clovers_ahead": (1, lambda s: sum(s.lies_on(f) == "clover" for f, n in s.distances().items() if n == 1)),
    "hand_points": (1, hand_points),
    "turns_to_come": (1, lambda s: len(range(s.old.seats - 1, s.new.deck_size, s.old.seats))),
    "room_made": (1, room_made),
    "figures_served": (1, figures_served),
    "finish_steps": (
        -1,
        lambda s: s.lead() > 0 and sum(list(filter(None, to_goal(s, s.seat)))[: s.missing()]),
    ),
    "rival_win_odds": (-1, lambda s: s.next_odds(s.game.to_move, wins(s.game.to_move))),
    "next_win_odds": (1, lambda s: s.next_odds(s.seat, wins(s.seat))),
    "next_leprechaun_odds": (1, lambda s: s.next_odds(s.seat, lambda kinds, _: "leprechaun" in kinds)),
    "next_stone_odds": (
        1,
        lambda s: s.next_odds(s.seat, lambda _, end: end.stones[s.seat] > s.new.stones[s.seat]),
    ),
    "next_mean_points": (
        1,
        lambda s: pytest.approx(
            10 * s.next_turn(s.seat, lambda _, end: end.scores()[s.seat] - s.start.scores()[s.seat]), abs=0.51
        ),
    ),
    "stone_odds": (1, lambda s: s.odds(lambda _, end: end.stones[s.seat] > s.old.stones[s.seat])),
    "leprechaun_odds": (1, lambda s: s.odds(lambda kinds, _: "leprechaun" in kinds)),
    "clover_odds": (1, lambda s: s.odds(lambda kinds, _: "clover" in kinds)),
    "win_odds": (1, lambda s: s.odds(lambda kinds, end: "end" in kinds and end.winners() == [s.seat])),
    "long_odds": (1, lambda s: s.odds(lambda _, end: s.walked(end) >= 3)),
    "move_odds": (1, lambda s: s.odds(lambda kinds, _: "walk" in kinds)),
    "mean_steps": (1, lambda s: pytest.approx(10 * s.mean(lambda _, end: s.walked(end)), abs=0.51)),
    "mean_points": (
        1,
        lambda s: pytest.approx(
            10 * s.mean(lambda _, end: end.scores()[s.seat] - s.start.scores()[s.seat]), abs=0.51
        ),
    ),
}


def hurries(s, lead, missing):
    return s.new.in_goal > s.old.in_goal and (s.lead(), s.missing()) == (lead, missing)


def starts(s, card):
    return s.laid() == [card] and not s.row(card)


def lays_and_locks(s, card, among):
    return (
        card in among
        and s.fits(card)
        and any(not in_order([*s.row(card), int(c[1:]), int(card[1:])]) for c in s.laid() if c[0] == card[0])
    )


def has_stone(s, field):
    pile = s.game.name == "new-ways" and s.new.board.fields[field].pile
    return s.lies_on(field).startswith("stone") or (pile and s.new.stone_piles[COLOURS.index(pile)])


def in_reach(s, field, cards):
    """Neue Wege: whether so many of the cards in hand take a figure there."""
    fields, ways = s.new.board.fields, [(here, ()) for here in s.new.figures[s.seat]]
    for _ in range(cards):
        ways = [
            (there, (*used, card))
            for here, used in ways
            for there in fields[here].next
            for card in Counter(s.hand()) - Counter(used)
            if fields[there].colour in (card[0], "*")
            and in_order([*s.row(card, at=s.new), *(int(c[1:]) for c in (*used, card) if c[0] == card[0])])
        ]
    return field in dict(ways)


def no_rival_fits(s, card):
    return not any(s.fits(card, rival) for rival in s.rivals)


def passes(s, field):
    passed = {
        f"{w.to[0]}{n}"
        for w in s.walks()
        for n in range(int(re.sub(r"\D", "", w.origin) or 0) + 1, int(w.to[1:]))
    }
    return field in passed and s.lies_on(field)


# Each is given a side, and the reason's card or field, its rival and its numbers.
CLAIMS = {
    "wins": lambda s, w, r: s.game.is_over and s.game.winners() == [s.seat],
    "loses": lambda s, w, r: s.game.is_over and s.seat not in s.game.winners(),
    "stone": lambda s, w, r: s.new.stones[s.seat] > s.old.stones[s.seat],
    "clover_step": lambda s, w, r: s.whats("clover") and (s.steps() > 1 or s.new.phase == "step"),
    "clover_turn": lambda s, w, r: s.laid() and s.game.to_move == s.seat,
    "leprechaun": lambda s, w, r: s.new.turns[s.seat] > s.old.turns[s.seat],
    "hurries": lambda s, w, r, lead, missing: lead > 0 and hurries(s, lead, missing),
    "hurries_behind": lambda s, w, r, gap, missing: gap > 0 and hurries(s, -gap, missing),
    "opens_end": lambda s, w, r: (
        r != s.seat
        and s.new.phase == "draw"
        and s.missing() == 1
        and s.can_win(r, {card for card in (*s.view.unseen(), *s.old.known[r]) if card[0] == w})
    ),
    "hurries_unready": lambda s, w, r, own, rivals: (
        s.new.in_goal > s.old.in_goal
        and sum(to_goal(s, s.seat)[:4]) == own > rivals == min(sum(to_goal(s, r)[:4]) for r in s.rivals)
    ),
    "wins_next": lambda s, w, r: w in s.hand() and not s.game.is_over and s.can_win(s.seat, [w]),
    "takes_more": lambda s, w, r, n: (
        s.whats("draw") == [w] and s.fits(w) and sum(c[0] == w[0] and s.fits(c) for c in s.view.hand) == n > 0
    ),
    "fresh_start": lambda s, w, r: s.whats("unlay") == [w] and not s.row(w, at=s.new),
    "delays_end": lambda s, w, r, gap, left: (
        s.whats("draw") and -s.lead() == gap > 0 and s.new.deck_size == left
    ),
    "takes_unbegun": lambda s, w, r, n: (
        s.whats("draw") == [w]
        and not s.row(w)
        and sum(bool(s.row(c)) and s.fits(c) for c in s.view.unseen()) == n
    ),
    "frees_card": lambda s, w, r: w in s.hand() and s.fits(w, at=s.new) and not s.fits(w),
    "stone_in_reach": lambda s, w, r, n: has_stone(s, w) and in_reach(s, w, n),
    "early_piece": lambda s, w, r, turns: (
        s.new.figures[s.seat].count("start") < s.old.figures[s.seat].count("start") and s.clock()[0] == turns
    ),
    "straggler": lambda s, w, r, turns: (
        s.walks()[0].origin == w and s.new.board.rows[int(w[1:]) - 1] < 0 and s.clock()[0] == turns
    ),
    "keeps_new": lambda s, w, r, n: (
        s.old.dice.count(w) - s.move.partition(" ")[2].count(w) == n > 0
        and not s.old.steps[s.seat][COLOURS.index(w)]
        and s.old.steps[s.seat].count(0) > 1
    ),
    "runs_stock": lambda s, w, r, lead, most: (
        s.move == "flip"
        and s.lead() == lead > 0
        and max(sum(s.fits(tile, rival) for tile in s.old.face_up) for rival in s.rivals) == most
    ),
    "bonus": lambda s, w, r, n: s.laid() == [w] and s.new.bonus[s.seat] - s.old.bonus[s.seat] == n > 0,
    "thin_row": lambda s, w, r, minus, n: (
        starts(s, w) and s.new.board.rows[0] == -minus < 0 and s.followers(w, s.live()) == n
    ),
    "extra_row": lambda s, w, r, n: (
        starts(s, w)
        and sum(line.points < 0 for line in s.old.score_lines(s.seat) if line.kind == "row") == n > 0
    ),
    "no_gap": lambda s, w, r: s.laid() == [w] and s.row(w) and not s.shut(w),
    "small_gap": lambda s, w, r, n: s.laid() == [w] and s.is_next(w) and s.shut(w) == n,
    "mid_start": lambda s, w, r, n: starts(s, w) and 2 < int(w[1:]) < 8 and s.shut(w) == n,
    "end_start": lambda s, w, r: starts(s, w) and w[1:] in ("0", "1", "9", "10"),
    "backed_start": lambda s, w, r, n: starts(s, w) and s.followers(w, s.view.hand) == n > 0,
    "lone_start": lambda s, w, r: starts(s, w) and not s.followers(w, s.view.hand),
    "row_end": lambda s, w, r: s.laid() == [w] and s.row(w) and w[1:] in ("0", "10") and s.clock()[0] > 1,
    "own_shut": lambda s, w, r: lays_and_locks(s, w, s.view.hand),
    "open_shut": lambda s, w, r: lays_and_locks(s, w, s.old.face_up),
    "denies": lambda s, w, r: w in s.whats("draw", "keep", "take") and r != s.seat and s.is_next(w, r),
    "gift": lambda s, w, r: w in s.whats("discard", "unlay", "leave") and r != s.seat and s.is_next(w, r),
    "dead_card": lambda s, w, r: w in s.whats("discard") and not s.fits(w, at=s.new),
    "has_time": lambda s, w, r, *clock: (
        s.move == f"discard {w}" and not s.fits(w) and s.clock() == clock and clock[0] > clock[1]
    ),
    "safe_discard": lambda s, w, r: w in s.whats("discard", "unlay") and no_rival_fits(s, w),
    "throws_away": lambda s, w, r: w in s.whats("discard") and s.is_next(w, at=s.new),
    "wastes_turn": lambda s, w, r, *clock: (
        s.move.startswith("discard") and s.clock() == clock and clock[0] <= clock[1]
    ),
    "takes_fit": lambda s, w, r, n: s.whats("draw") == [w] and s.fits(w) and s.shut(w) == n < 5,
    "takes_poor": lambda s, w, r, n: s.whats("draw") == [w] and s.fits(w) and s.shut(w) == n > 4,
    "takes_useless": lambda s, w, r: s.whats("draw") == [w] and not s.fits(w),
    "stalls": lambda s, w, r, *clock: s.whats("draw") and s.clock() == clock and clock[0] <= clock[1],
    "runs_deck": lambda s, w, r, lead, left: (
        s.lead() == lead > 0 and s.new.deck_size == left < s.old.deck_size
    ),
    "large_step": lambda s, w, r: any(walk.what == "large" and walk.origin != "start" for walk in s.walks()),
    "large_backed": lambda s, w, r, n: s.doubled(s.hand()) == n > 1,
    "large_bare": lambda s, w, r, n: s.doubled(s.hand()) == n < 2,
    "large_room": lambda s, w, r, n: s.doubled(s.hand() + s.view.unseen()) == n > 7,
    "large_free": lambda s, w, r, n: s.new.large[s.seat] is None and s.new.steps[s.seat].count(0) == n,
    "stone_race": lambda s, w, r, own, rivals: (
        s.lies_on(w).startswith("stone")
        and s.walks()
        and (s.distances().get(w), s.distances(r).get(w)) == (own, rivals)
        and own < rivals
    ),
    "near_stone": lambda s, w, r: s.walks() and has_stone(s, w) and s.distances().get(w) == 1,
    "discard_tile": lambda s, w, r: s.whats("discard_tile") and s.whats("discard", "unlay"),
    "keeps_open": lambda s, w, r: (
        s.whats("leave") == [w] and s.fits(w) and no_rival_fits(s, w) and s.new.face_down >= s.new.seats
    ),
    "can_wait": lambda s, w, r: (
        s.move == f"take {w}" and no_rival_fits(s, w) and s.new.face_down >= s.new.seats
    ),
    "short_row": lambda s, w, r, n: (
        starts(s, w) and 1 + s.followers(w, s.live()) == n and max(s.new.board.rows[:n]) < 0
    ),
    "last_flip": lambda s, w, r, n: (
        s.move == "flip" and not s.new.face_down and sum(map(s.fits, s.old.face_up)) == n
    ),
    "new_piece": lambda s, w, r, n: (
        sum(map(bool, s.new.steps[s.seat])) == n > sum(map(bool, s.old.steps[s.seat]))
    ),
    "last_piece": lambda s, w, r: s.new.steps[s.seat].count(0) == 1 < s.old.steps[s.seat].count(0),
    "twin_card": lambda s, w, r: w in s.laid() and s.view.hand.count(w) == 2,
    "passes_by": lambda s, w, r: passes(s, w),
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


def pairs(name, seed, share):
    """Positions from a sensible game, each with two of its moves."""
    chance = Random(f"reasons {name} {seed}")
    board = altered_board(name, chance) if seed % 4 == 3 else name
    game = Game.new(name, [""] * (2, 2, 3, 4)[seed % 4], seed, board=board)
    while not game.is_over:
        view = game.view(game.to_move)
        if len(view.legal_moves()) > 1 and chance.random() < share.get(view.tableau.phase, 1):
            rated = (
                ratings(view, settled=False)
                if view.hand
                else [Rating(move, 0) for move in view.legal_moves()]
            )
            yield (
                game,
                view,
                (rated[0], chance.choice(rated[1:])) if chance.random() < 0.5 else chance.sample(rated, 2),
            )
        game.play(
            choose_move(view, "medium", None) if chance.random() < 0.9 else chance.choice(view.legal_moves())
        )


SAMPLES = {
    "base": (4, {"card": 0.5}),
    "new-ways": (3, {"card": 0.15, "move": 0.2, "clover": 0.2, "draw": 0.3}),
    "tiles": (8, {}),
    "dice": (8, {"roll": 0.05}),
}


SLOW = ("rival_win_odds", "next_win_odds", "next_leprechaun_odds", "next_stone_odds", "next_mean_points")


def checked_codes(name):
    games, share = SAMPLES[name]
    seen = Counter()
    for game, view, two in (found for seed in range(games) for found in pairs(name, seed, share)):
        sides = [Side(game, rating) for rating in two]
        for order in (1, -1):
            for _, found in differences(view, *two[::order]):
                if found.code in SLOW and seen[found.code] >= 2:
                    continue
                try:
                    check(found, *sides[::order])
                except AssertionError as error:
                    error.add_note(f"{found} of {two[::order]} in {game.record()}")
                    raise
                seen[found.code] += 1
    return set(seen)


def test_what_speaks_for_a_move_is_true_of_it_and_not_of_the_other_for_every_kind_of_reason():
    checked = list(map(checked_codes, SAMPLES))
    assert min(map(len, checked)) > 10
    elsewhere = {"short_row", *card_game.COUNTS, *card_game.CLAIMS}  # they have their own tests
    assert elsewhere.union(*checked) == {*get_args(Count), *get_args(Merit), *get_args(Flaw)}


def tiles_game(stock, moves):
    first = stock.split()
    setup = {"stock": first + [tile for tile in CARDS if tile not in first]}
    board = built_in("tiles") | {"faces": {"b2": "stone"}}
    return Game.from_record(record("tiles", board=board, setup=setup, moves=moves.split(",")))


def test_a_hint_takes_a_wishing_stone_that_costs_nothing():
    advice = advise(tiles_game("b0 r5 b1 g5 b2", "flip,keep,flip,leave,flip,keep,flip,leave,flip").view(0))
    assert (advice.best.move, advice.other.move, advice.reason.code) == ("keep", "leave", "stone")


def test_a_reason_counts_only_the_tiles_still_in_play():
    view = tiles_game("r0 r3 r1 g0 r10", "flip,keep,flip,keep,flip,keep,flip,leave,flip").view(0)
    assert advise(view, "keep").reason[:2] == ("tiles_shut", (0, 7))  # 2 to 9, but the rival has the 3


def test_a_row_that_cannot_reach_a_plus_is_not_started():
    """The rival has laid the red tiles up to 8."""
    game = tiles_game(" ".join(f"b{n} r{n}" for n in range(9)) + " r10", "flip,keep," * 18 + "flip")
    leave, keep = Rating("leave", 0), Rating("keep", 0)
    found = reason(game.view(0), leave, keep)
    assert found == Reason("short_row", (2,), "r10", moves=("leave", "keep"))
    check(found, Side(game, leave), Side(game, keep))


def test_a_reason_knows_the_hand():
    view = Game.from_record(record(setup={"deck": deck("g0 g1 g2 r5 r6 y1 y2 b10")})).view(0)
    green, blue = (Rating(f"play {card}", 0.5, ("enter small",)) for card in ("g0", "b10"))
    assert reason(view, green, blue)[:2] == ("followers", (2, 0))


def test_a_row_is_started_from_the_end_at_which_the_cards_in_hand_lie():
    game = Game.from_record(record(setup={"deck": deck("r1 y1 p7 b1 b6 b7 b8 b9")}))
    high, low = (Rating(f"play {card}", 0.5, ("enter large",)) for card in ("b9", "b1"))
    found = reason(game.view(0), high, low)
    assert found[:3] == ("next_gap", (1, 5), "b8")
    check(found, Side(game, high), Side(game, low))


def test_differences_that_are_each_too_small_explain_a_mistake_together():
    game = Game.from_record(record("dice", board="dice", setup={"rolls": "rrrgbpppbb"}))
    for move in ("keep", "move r"):
        game.play(move)
    view, moves = game.view(1), (Rating("reroll bb", 0.45), Rating("keep", 0.39))
    assert max(weight for weight, _ in differences(view, *moves)) < PLAIN
    assert reason(view, *moves).code == "mean_steps"


def test_moves_that_nothing_tells_apart_are_close():
    view = Game.from_record(record(setup={"deck": deck("g0 g5 r0 r5 y0 y5 b0 b5")})).view(0)
    green, red = Rating("discard g5", 0.5), Rating("discard r5", 0.49)
    assert reason(view, green, red).code == "close"
    assert reason(view, green, red._replace(chance=0.4)).code == "subtle"


def test_a_move_that_lets_the_next_player_end_the_game_is_blamed_for_that():
    """It puts the fourth of five pieces into the goal area. The rival has two that are one step short."""
    game = from_link(
        "klt1-001T0Td6uO5fk0rqNtr1wG3UoWB9H1VRo78L9M959kgbO569I8pvIlS1iS4j77bD42ZiCdmhvxKIKdn7qwqphwni1L002"
        "Sm2YWnnh"
    ).cut(45)
    advice = advise(game.view(0), "move r")
    assert advice.reason[:2] == ("rival_win_odds", (0, 85))
    check(advice.reason, Side(game, advice.best), Side(game, advice.other))
    assert advice.other.chance < 0.155


def test_the_next_turns_begin_with_each_move_and_are_made_up_from_the_view_alone():
    hand = "g0 g5 r0 r5 y0 y5 b0 b5"
    views = [
        Game.from_record(record(setup={"deck": deck(f"{hand} {p}")})).view(0) for p in ("p1 p2", "p8 p9")
    ]
    moves = Rating("play g0", 0.5, ("enter large",)), Rating("discard r5", 0.4)
    found = sequels(views[0], *moves)
    assert found == sequels(views[1], *moves)
    assert [sequel.events[0][:3] for sequel in found] == [("play", 0, "g0"), ("discard", 0, "r5")]
    for sequel in found:
        assert [seat for seat, _ in groupby(event.seat for event in sequel.events)] == [0, 1, 0]
