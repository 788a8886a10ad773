"""The card games' facts: cards laid, given up and taken, the deck as a clock, and the race for stones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from keltis_core.coach import rows
from keltis_core.coach.facts import Fact, Outcome, goal_race, scoring
from keltis_core.coach.walk import turn_ends
from keltis_core.notation import NUMBER_OF, NUMBERS
from keltis_core.position import Position
from keltis_core.rules.cards import GOAL_LIMIT, PACK, CardTableau
from keltis_core.rules.hands import HAND_SIZE, HandTableau, HiddenCards
from keltis_core.rules.rows import Rows

LATE = 6  # turns
EARLY = 10
SMALL_GAP = 4  # cards
RACE = 3  # steps

Distances = Callable[[Any, int], Mapping[str, int]]  # tableau and seat to the steps to each field in reach


def turns_left(tableau: HandTableau) -> int:
    """A seat's turns, this one included, if all draw from the deck."""
    return -(-tableau.deck_size // tableau.seats)


def live_cards(outcome: Outcome[Any]) -> list[str]:
    """The cards that the seat holds or could still get."""
    view = outcome.view
    return [*view.hand, *view.unseen(), *(card for pile in view.tableau.piles for card in pile)]


def hand_after(outcome: Outcome[Any]) -> list[str]:
    hand = list(outcome.view.hand)
    for event in outcome.told("play", "discard"):
        hand.remove(event.what)
    return hand


def facts(outcome: Outcome[Any], distances: Distances) -> Iterator[Fact]:
    tableau = outcome.before
    is_late = turns_left(tableau) <= LATE or tableau.in_goal >= GOAL_LIMIT - 2
    yield from scoring(outcome, is_late)
    if outcome.after.ending:
        return
    a_card = 0.3 if is_late else 0.7
    played = [event.what for event in outcome.told("play")]
    lost = rows.shut_out(tableau.rows[outcome.seat], played[0], live_cards(outcome)) if played else 0
    yield Fact("cards_shut", -a_card * lost, (lost,))
    if played:
        yield from rows.laying(tableau.rows[outcome.seat], played[0], lost, a_card)
        yield from _playing(outcome, played[0])
    for event in outcome.told("discard"):
        yield from _discarding(outcome, event.what, a_card)
    for event in outcome.told("discard", "unlay"):
        yield from _giving(outcome, event.what)
    if outcome.move.startswith("draw"):
        yield from _drawing(outcome)
    yield from _walking(outcome, distances)
    yield from goal_race(outcome, GOAL_LIMIT)
    if outcome.after.phase == "draw" and not outcome.move.startswith("draw"):
        yield from _next_turn(outcome, is_late)
        yield from _rivals_ending(outcome)


def ends_with(tableau: CardTableau, seat: int, card: str) -> list[CardTableau]:
    """Where a turn of the seat with this card could lead. Cards that a discard tile takes are left out."""
    start = tableau.turn_of(seat, "card")
    if not start.playable([card]):
        return []
    position = Position(start, HiddenCards([[card] for _ in range(start.seats)], []))
    position.apply(f"play {card}")
    return turn_ends(position, halts=("draw", "discard"))


def _next_turn(outcome: Outcome[Any], is_late: bool) -> Iterator[Fact]:
    """What the cards that stay in the hand could do, if the rivals left the board as it is."""
    after, seat, live = outcome.after, outcome.seat, live_cards(outcome)
    if after.deck_size <= after.seats:
        return
    ends = [
        (end, card) for card in PACK.different(hand_after(outcome)) for end in ends_with(after, seat, card)
    ]
    if winning := [card for end, card in ends if end.ending and end.winners() == [seat]]:
        yield Fact("wins_next", 4, what=winning[0])
    scores = [(end.scores()[seat], -rows.shut_out(after.rows[seat], card, live), card) for end, card in ends]
    best, spared, card = max([*scores, (after.scores()[seat], 0, "")])
    gain = best - outcome.before.scores()[seat]
    # Neither a first step's minus is a reason, nor a card that spoils its row while there is time.
    is_sound = bool(card) and gain > 0 and not outcome.move.startswith("enter")
    is_sound &= is_late or -spared <= SMALL_GAP + 2
    yield Fact("next_points", (0.6 if is_late else 0.35) * gain, (gain,), card, is_reason=is_sound)


def _rivals_ending(outcome: Outcome[Any]) -> Iterator[Fact]:
    """Whether one card, of those that a rival might hold, would win the game for them."""
    after = outcome.after
    if after.in_goal < GOAL_LIMIT - 1:
        return
    unseen = outcome.view.unseen()
    for rival in outcome.rivals:
        fitting = {
            card[0]: card for card in (*unseen, *after.known[rival]) if rows.fits(after.rows[rival], card)
        }
        for card in fitting.values():
            if any(end.ending and end.winners() == [rival] for end in ends_with(after, rival, card)):
                yield Fact("opens_end", -6, what=card[0], seat=rival)


def _playing(outcome: Outcome[Any], card: str) -> Iterator[Fact]:
    own = outcome.before.rows[outcome.seat]
    yield from rows.following(own, card, outcome.view.hand)
    row, number = rows.row_for(own, card), NUMBER_OF[card]
    ends_row = row and number in (NUMBERS[0], NUMBERS[-1]) and number != row[-1]
    if ends_row and turns_left(outcome.before) > _waiting(outcome):
        yield Fact("row_end", -1.7, what=card)


def _discarding(outcome: Outcome[Any], card: str, a_card: float) -> Iterator[Fact]:
    tableau, own = outcome.before, outcome.after.rows[outcome.seat]
    if not rows.fits(own, card):
        yield Fact("dead_card", 1.5, what=card)
    else:
        gap = rows.shut_out(own, card, live_cards(outcome))
        yield Fact("spare_card", 0.4 * gap, (gap,))
        if rows.is_next(own, card):
            yield Fact("throws_away", -3 + a_card * gap / 2, what=card)
    turns, waiting = turns_left(tableau), _waiting(outcome)
    if outcome.move == f"discard {card}" and tableau.phase == "card":
        if waiting >= turns:
            yield Fact("wastes_turn", -2.8, (turns, waiting))
        elif not rows.fits(own, card):
            yield Fact("has_time", 1.6, (turns, waiting), card)


def _giving(outcome: Outcome[Any], card: str) -> Iterator[Fact]:
    """What a card on its discard pile is to the rivals."""
    if (rival := rows.wanted_by(outcome, card)) is not None:
        yield Fact("gift", -2.6, what=card, seat=rival)
    elif rows.fits_no_rival(outcome, card):
        yield Fact("safe_discard", 1.0, what=card)
    rival = outcome.rivals[0]
    gains = [
        end.scores()[rival] - outcome.after.scores()[rival] for end in ends_with(outcome.after, rival, card)
    ]
    gain = max([0, *gains])
    yield Fact("gift_points", -0.3 * gain, (gain,), seat=rival)


def _fitting(own: Rows, card: str, hand: Sequence[str]) -> int:
    """The held cards of that colour that fit their row."""
    return sum(other[0] == card[0] and rows.fits(own, other) for other in hand)


def _waiting(outcome: Outcome[Any]) -> int:
    """The cards in hand that fit their rows."""
    return sum(rows.fits(outcome.before.rows[outcome.seat], card) for card in outcome.view.hand)


def _drawing(outcome: Outcome[Any]) -> Iterator[Fact]:
    tableau, own = outcome.before, outcome.before.rows[outcome.seat]
    if turns_left(tableau) <= LATE and tableau.hand_sizes[outcome.seat] == HAND_SIZE - 1:
        to_come = (tableau.deck_size - (outcome.move == "draw deck")) // tableau.seats
        yield Fact("turns_to_come", 0.7 * to_come, (to_come,))
    if outcome.move == "draw deck":
        if turns_left(tableau) <= LATE and outcome.lead() > 0:
            yield Fact("runs_deck", 1.4, (outcome.lead(), tableau.deck_size - 1))
        return
    card = outcome.told("draw")[0].what
    if not rows.fits(own, card):
        yield Fact("takes_useless", -1.5, what=card)
    elif (gap := rows.shut_out(own, card, live_cards(outcome))) <= SMALL_GAP:
        yield Fact("takes_fit", 2.6 - 0.3 * gap, (gap,), card)
    elif rows.row_for(own, card) and (held := _fitting(own, card, outcome.view.hand)):
        yield Fact("takes_more", 1.2, (held,), card)
    else:
        yield Fact("takes_poor", -1.2, (gap,), card)
    if (rival := rows.wanted_by(outcome, card)) is not None:
        yield Fact("denies", 1.5, what=card, seat=rival)
    if (waiting := _waiting(outcome)) >= turns_left(tableau):
        yield Fact("stalls", 2.0, (turns_left(tableau), waiting))
    if turns_left(tableau) <= LATE and outcome.lead() < 0:
        yield Fact("delays_end", 1.4, (-outcome.lead(), tableau.deck_size))
    wanted = sum(bool(rows.row_for(own, other)) and rows.fits(own, other) for other in outcome.view.unseen())
    if not rows.row_for(own, card) and wanted > SMALL_GAP:
        yield Fact("takes_unbegun", -0.9, (wanted,), card)


def _walking(outcome: Outcome[Any], distances: Distances) -> Iterator[Fact]:
    walks, tiles = outcome.told("walk"), outcome.after.tiles
    was, now = distances(outcome.before, outcome.seat), distances(outcome.after, outcome.seat)
    clovers = sum(steps == 1 and tiles.get(field) == "clover" for field, steps in now.items())
    yield Fact("clovers_ahead", 0.9 * clovers, (clovers,))
    if not walks:
        return
    if outcome.told("clover") and len(walks) > 1:
        yield Fact("clover_step", 2.4)
    if len(walks) > 1:
        yield Fact("steps", 2 * len(walks), (len(walks),))
    if any(walk.what == "large" and walk.origin != "start" for walk in walks):
        yield Fact("large_step", 1.1)
    nearer = sorted((steps, field) for field, steps in now.items() if steps < was.get(field, RACE + 1))
    for steps, field in nearer:
        if tiles.get(field, "").startswith("stone") and steps < RACE:
            rival_steps, rival = min(
                (distances(outcome.after, r).get(field, RACE + 1), r) for r in outcome.rivals
            )
            if steps < rival_steps <= RACE:
                yield Fact("stone_race", 1.9, (steps, rival_steps), field, rival)
            if steps == 1:
                yield Fact("near_stone", 1.4, what=field)
