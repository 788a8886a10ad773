"""Facts about a move in the card game: rows with grey cards and end cards, pairs, and the last two cards."""

from collections.abc import Iterator, Sequence

from keltis_core.bots.card_game import last_cards
from keltis_core.coach import rows
from keltis_core.coach.cards import EARLY, SMALL_GAP, hand_after, live_cards, turns_left
from keltis_core.coach.facts import SAFE_LEAD, Fact, Outcome, scoring
from keltis_core.notation import COLOURS, NUMBER_OF, NUMBERS
from keltis_core.position import Position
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
from keltis_core.rules.hands import HAND_SIZE, HiddenCards
from keltis_core.rules.rows import Rows

LATE = 5  # turns
FEW = 2  # cards that could still join a row
CLOSED = (NUMBERS[0], NUMBERS[-1] + rows.NEAR + 1)  # as numbers, a closed row has passed them all

Move = Outcome[CardGameTableau]


def facts(outcome: Move) -> Iterator[Fact]:
    tableau = outcome.before
    if tableau.stop:
        yield from _finishing(outcome)
        return
    is_late = turns_left(tableau) <= LATE or tableau.closed_rows == CLOSED_LIMIT - 1
    yield from scoring(outcome, is_late)
    if tableau.phase == "draw":
        yield from _drawing(outcome, is_late)
        return
    a_card = 0.25 if is_late else 0.55
    for event in outcome.told("play"):
        yield from _playing(outcome, event.what, event.to, a_card)
    if discarded := [event.what for event in outcome.told("discard")]:
        yield Fact("cards_shut", 0, (0,))
        yield from _discarding(outcome, discarded, a_card)
    yield from _pair_hopes(outcome)
    yield from _keeping(outcome, is_late)


# Rows as numbers, so that what the other games say of rows holds here too


def _number_rows(tableau: CardGameTableau, seat: int) -> Rows:
    return tuple(CLOSED if is_closed(row) else numbers_in(row) for row in tableau.rows[seat][: len(COLOURS)])


def _numbered(cards: Sequence[str]) -> list[str]:
    """Neither grey cards nor end cards."""
    return [card for card in cards if card in NUMBER_OF]


def _room(tableau: CardGameTableau, seat: int, colour: str, cards: Sequence[str]) -> int:
    """How many of the cards, with that colour and a number, the seat's row can still take."""
    numbers = [NUMBER_OF[card] for card in _numbered(cards) if card[0] == colour]
    return rows.room(_number_rows(tableau, seat)[COLOURS.index(colour)], numbers)


def _is_next(tableau: CardGameTableau, seat: int, card: str) -> bool:
    return card in NUMBER_OF and rows.is_next(_number_rows(tableau, seat), card)


def _wanted_by(outcome: Move, card: str) -> int | None:
    return next((rival for rival in outcome.rivals if _is_next(outcome.before, rival, card)), None)


def _takes_grey(tableau: CardGameTableau, seat: int, grey: str) -> bool:
    """Whether the grey card can go on one of the seat's colour rows."""
    return any(accepts(tableau.row(seat, colour), grey) for colour in COLOURS)


def _waiting(outcome: Move) -> int:
    """The cards in hand that fit their rows."""
    return sum(outcome.before.fits(outcome.seat, card) for card in outcome.view.hand)


def _spare_turns(outcome: Move) -> int:
    """The turns that those cards do not need. Two of them can be laid after play has stopped."""
    return turns_left(outcome.before) + LAST_CARDS - _waiting(outcome)


# Playing


def _playing(outcome: Move, card: str, colour: str, a_card: float) -> Iterator[Fact]:
    before, seat, live = outcome.before, outcome.seat, live_cards(outcome)
    if colour == GREY:
        yield Fact("cards_shut", 0, (0,))
        yield from _to_grey_row(outcome, card)
        return
    own, row = _number_rows(before, seat), before.row(seat, colour)
    if card in NUMBER_OF:
        lost = rows.shut_out(own, card, _numbered(live))
        if lost or not _shuts_out_grey(row, card, live):
            yield from rows.laying(own, card, lost, a_card)
        special = sum(held in (colour + END, GREY + card[1:]) for held in outcome.view.hand)
        yield from rows.following(own, card, _numbered(outcome.view.hand), special)
        yield from _greys_around(outcome, card)
    else:
        lost = _room(before, seat, colour, live) - _room(outcome.after, seat, colour, live)
        if card[0] == GREY:
            yield Fact("grey_in_row", 2.2, what=colour)
        elif is_closed(row):
            yield Fact("no_gap", 1.6, what=card)
        else:
            yield from _closing(outcome, card, lost, a_card)
    if is_end_card(card) and row and _fit_into_last_round(outcome):
        yield Fact("end_can_wait", -2.9, what=card)
    yield Fact("cards_shut", -a_card * lost, (lost,))
    yield from _growing(outcome, card, colour)


def _fit_into_last_round(outcome: Move) -> bool:
    """Whether all the end cards that the seat holds for its rows could be its last cards."""
    ends = [card for card in outcome.view.hand if is_end_card(card)]
    return sum(_is_for_begun_row(outcome.before, outcome.seat, card) for card in ends) <= LAST_CARDS


def _shuts_out_grey(row: CardRow, card: str, live: Sequence[str]) -> bool:
    greys = (other for other in live if other[0] == GREY)
    return any(accepts(row, grey) and not accepts((*row, card), grey) for grey in greys)


def _growing(outcome: Move, card: str, colour: str) -> Iterator[Fact]:
    """How far the row has come, and how far it can go."""
    before, after, seat, hand = outcome.before, outcome.after, outcome.seat, hand_after(outcome)
    length, turns, value = len(after.row(seat, colour)), turns_left(before), before.board.row_value
    reach, room = (
        length + _held_for(after, seat, colour, hand),
        _room(after, seat, colour, outcome.view.unseen()),
    )
    yield Fact("row_reach", 0.35 * reach, (reach,))
    yield Fact("row_room", 0.02 * turns * room, (room,))
    if length > 1:
        yield Fact("grows_row", 0.7, (length,), colour)
        return
    if short := sum(line.points < 0 for line in before.score_lines(seat) if line.kind == "row"):
        yield Fact("extra_row", -0.6 - 0.4 * short, (short,), card)
    if turns <= LATE and max(value(1), value(reach)) < 0:
        yield Fact("late_row", -3.5, (-value(1), turns), card)
    elif turns >= EARLY and room > SMALL_GAP:
        yield Fact("early_row", 0.8, (turns, room), card)


def _held_for(tableau: CardGameTableau, seat: int, colour: str, hand: Sequence[str]) -> int:
    """The held cards of that colour that can follow one another in its row."""
    return _room(tableau, seat, colour, hand) + sum(card[0] == colour and is_end_card(card) for card in hand)


def _to_grey_row(outcome: Move, grey: str) -> Iterator[Fact]:
    before, seat = outcome.before, outcome.seat
    twins = [
        card for card in _numbered(outcome.view.hand) if card[1:] == grey[1:] and before.fits(seat, card)
    ]
    if _takes_grey(before, seat, grey):
        yield Fact("grey_wasted", -2.4, what=grey)
    elif twins:
        yield Fact("grey_too_soon", -1.8, what=twins[0])
    elif _spare_turns(outcome) > FEW:
        yield Fact("grey_can_wait", -1.3, (turns_left(before),), grey)
    else:
        yield Fact("grey_point", 1.2, what=grey)


def _greys_around(outcome: Move, card: str) -> Iterator[Fact]:
    """The held grey cards that could go before this card in its row, or after it."""
    for grey in (held for held in outcome.view.hand if held[0] == GREY):
        if grey[1:] == card[1:]:
            yield Fact("grey_follows", 1.5, what=grey)
        elif accepts(outcome.before.row(outcome.seat, card[0]), grey):
            yield Fact("grey_first", -3, what=grey)


def _closing(outcome: Move, card: str, lost: int, a_card: float) -> Iterator[Fact]:
    before, seat, lead = outcome.before, outcome.seat, outcome.lead()
    held = _numbered(outcome.view.hand)
    if locked := [other for other in held if other[0] == card[0] and before.fits(seat, other)]:
        yield Fact("own_shut", -3.5, what=locked[0])
    if outcome.view.hand.count(card) > 1:
        yield Fact("twin_card", 0.9, what=card)
    if lost > FEW:
        yield Fact("closes_early", -1.1 * a_card * lost, (lost,), card[0])
    elif before.row(seat, card[0]):
        yield Fact("closes_spent", 1.5, (lost,), card[0])
    missing = CLOSED_LIMIT - outcome.after.closed_rows
    if missing <= 1 and lead > SAFE_LEAD:
        yield Fact("closes_ahead", 1.8, (lead,)) if missing else Fact("stops_ahead", 6, (lead,))
    elif missing <= 1 and lead < 0:
        yield Fact("closes_behind", -2.5, (-lead,)) if missing else Fact("stops_behind", -8, (-lead,))
    elif not missing:
        yield Fact("stops_early", -1.5)


# Discarding one card, or a pair


def _discarding(outcome: Move, cards: Sequence[str], a_card: float) -> Iterator[Fact]:
    before, seat = outcome.before, outcome.seat
    for card in cards:
        yield from _losing(outcome, card, a_card)
        yield from _giving(outcome, card)
    usable = sum(before.fits(seat, card) and _is_for_begun_row(before, seat, card) for card in cards)
    yield Fact("usable_given", -1.2 * usable, (usable,))
    if len(cards) > 1:
        if turns_left(before) > LATE and usable:
            yield Fact("pair_can_wait", -0.8, (turns_left(before),))
        return
    (card,) = cards
    if _spare_turns(outcome) <= 0:
        yield Fact("wastes_turn", -2.8, (turns_left(before), _waiting(outcome)))
    if not before.fits(seat, card):
        yield Fact("dead_card", 1.8, what=card)
    elif card in NUMBER_OF:
        gap = rows.shut_out(_number_rows(before, seat), card, _numbered(live_cards(outcome)))
        yield Fact("spare_card", 0.35 * gap, (gap,))
    if card[0] != GREY and not before.row(seat, card[0]):
        others = sum(other[0] == card[0] for other in hand_after(outcome))
        yield Fact("colour_held", -0.6 * others, (others,))
        if not others:
            yield Fact("lone_card", 1.3, what=card)
    may_pair = NUMBER_ON.get(card) in before.free_stones
    if not may_pair and not any(before.fits(rival, card) for rival in outcome.rivals):
        yield Fact("safe_discard", 1.0, what=card)


def _is_for_begun_row(tableau: CardGameTableau, seat: int, card: str) -> bool:
    """A grey card always has a row."""
    return card[0] == GREY or bool(tableau.row(seat, card[0]))


def _losing(outcome: Move, card: str, a_card: float) -> Iterator[Fact]:
    before, seat = outcome.before, outcome.seat
    if card[0] == GREY:
        yield Fact("throws_grey", -1.8, what=card)
    elif is_end_card(card) and before.row(seat, card[0]):
        yield Fact("throws_end", -2.4, what=card)
    elif _is_next(before, seat, card):
        gap = rows.shut_out(_number_rows(before, seat), card, _numbered(live_cards(outcome)))
        yield Fact("throws_away", -3 + a_card * gap / 2, what=card)


def _giving(outcome: Move, card: str) -> Iterator[Fact]:
    """What a card on its discard pile is to the rivals."""
    after = outcome.after
    if after.pile(card[0])[-1] != card:
        return
    if (rival := _wanted_by(outcome, card)) is not None:
        yield Fact("gift", -2.4, what=card, seat=rival)
    for rival in outcome.rivals:
        if is_end_card(card) and after.row(rival, card[0]):
            yield Fact("gift_end", -2.0, what=card, seat=rival)
        elif card[0] == GREY and _takes_grey(after, rival, card):
            yield Fact("gift", -2.4, what=card, seat=rival)
        if _partners(after, card, after.known[rival]):
            yield Fact("gift_pair", -2.8, what=card, seat=rival)


def _partners(tableau: CardGameTableau, card: str, cards: Sequence[str]) -> list[str]:
    """Those of the cards with which this one would win a wishing stone."""
    return [other for other in cards if other[1:] == card[1:] and NUMBER_ON.get(card) in tableau.free_stones]


# What stays in the hand


def _pair_hopes(outcome: Move) -> Iterator[Fact]:
    """The one card that leaves the hand could have been half of a pair."""
    gone = outcome.told("play", "discard")
    if len(gone) > 1 or NUMBER_ON.get(card := gone[0].what) not in outcome.before.free_stones:
        return
    partners = _partners(outcome.before, card, hand_after(outcome))
    if len(partners) == 1:
        yield Fact("breaks_pair", -2.6, what=partners[0])
    elif not partners and gone[0].kind == "discard" and turns_left(outcome.before) > FEW:
        yield Fact("half_pair", -1.1, (NUMBER_ON[card],), card)


def _keeping(outcome: Move, is_late: bool) -> Iterator[Fact]:
    after, seat, hand = outcome.after, outcome.seat, hand_after(outcome)
    if is_late:
        finish = _finish(after, seat, hand)
        a_point = 1.2 if turns_left(outcome.before) <= FEW else 0.5
        yield Fact("score_if_ended", a_point * finish, (finish,))
    score, value = after.score(seat) + sum(card[0] == GREY for card in hand), after.board.row_value
    for colour in COLOURS:
        if length := len(after.row(seat, colour)):
            score += value(length + _held_for(after, seat, colour, hand)) - value(length)
    yield Fact("hand_score", 0.35 * score, (score,))


def _finish(tableau: CardGameTableau, seat: int, hand: Sequence[str]) -> int:
    """The seat's score if play stopped now, and it laid the best last cards from this hand."""
    last = tableau.turn_of(seat, "last")
    last.stop, last.stopped_by, last.last_cards = "deck", seat, LAST_CARDS
    return last_cards.best_line(Position(last, HiddenCards([list(hand) for _ in range(last.seats)], [])))[0]


def _finishing(outcome: Move) -> Iterator[Fact]:
    """The last cards. Nothing but their points matters."""
    score = outcome.after.score(outcome.seat)
    yield Fact("final_score", 2 * score, (score,))
    if score == last_cards.best_line(last_cards.own_position(outcome.view))[0]:
        yield Fact("best_finish", 1, (score,))


# Drawing


def _drawing(outcome: Move, is_late: bool) -> Iterator[Fact]:
    before, seat, lead = outcome.before, outcome.seat, outcome.lead()
    turns, is_from_deck = turns_left(before), outcome.move == "draw deck"
    if turns <= LATE and before.hand_sizes[seat] == HAND_SIZE - 1:
        to_come = outcome.after.deck_size // before.seats
        yield Fact("turns_to_come", 0.9 * to_come, (to_come,))
    if is_from_deck:
        if turns <= LATE and lead > 0:
            yield Fact("runs_deck", 2.2 if turns <= FEW else 1.4, (lead, outcome.after.deck_size))
        return
    card = outcome.told("draw")[0].what
    yield from _taking(outcome, card)
    if (rival := _wanted_by(outcome, card)) is not None:
        yield Fact("denies", 1.5, what=card, seat=rival)
    for rival in outcome.rivals:
        if _partners(before, card, before.known[rival]):
            yield Fact("denies_pair", 1.9, what=card, seat=rival)
    if _spare_turns(outcome) <= 0:
        yield Fact("stalls", 2.0, (turns, _waiting(outcome)))
    elif turns <= EARLY and _waiting(outcome) > LAST_CARDS:
        yield Fact("spares_deck", 0.8, (_waiting(outcome), before.deck_size))
    if turns <= LATE and lead < 0:
        yield Fact("delays_end", 1.4, (-lead, before.deck_size))
    hand = outcome.view.hand
    if is_late and (gain := _finish(before, seat, (*hand, card)) - _finish(before, seat, hand)):
        yield Fact("takes_last", 1.2 * gain, (gain,), card)


def _taking(outcome: Move, card: str) -> Iterator[Fact]:
    """What a card from a discard pile is to the seat."""
    before, seat, hand = outcome.before, outcome.seat, outcome.view.hand
    if partners := _partners(before, card, hand):
        yield Fact("takes_partner", 3.0 if len(partners) == 1 else 0.7, (NUMBER_ON[card],), card)
    if card[0] == GREY:
        yield Fact("takes_grey", 2.6 if _takes_grey(before, seat, card) else 1.3, what=card)
    elif not before.fits(seat, card):
        yield Fact("takes_useless", -1.5, what=card)
    elif is_end_card(card) and before.row(seat, card[0]):
        yield Fact("takes_end", 2.2, what=card)
    elif card in NUMBER_OF:
        gap = rows.shut_out(_number_rows(before, seat), card, _numbered(live_cards(outcome)))
        held = sum(other[0] == card[0] and before.fits(seat, other) for other in hand)
        if gap <= SMALL_GAP:
            yield Fact("takes_fit", 2.6 - 0.3 * gap, (gap,), card)
        elif held:
            yield Fact("takes_more", 1.2, (held,), card)
        else:
            yield Fact("takes_poor", -1.2, (gap,), card)
    unseen = outcome.view.unseen()
    wanted = sum(_is_for_begun_row(before, seat, other) and before.fits(seat, other) for other in unseen)
    if not _is_for_begun_row(before, seat, card):
        yield Fact("takes_unbegun", -0.9, (wanted,), card)
    if turns_left(before) > LATE:
        yield Fact("deck_offers", -0.7, (round(100 * wanted / len(unseen)),))
