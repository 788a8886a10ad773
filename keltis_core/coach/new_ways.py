"""Facts about a move in Neue Wege."""

from collections.abc import Iterator

from keltis_core.boards.new_ways import JOKER
from keltis_core.coach import cards, rows
from keltis_core.coach.facts import Fact, Outcome
from keltis_core.notation import COLOURS, INDEX, NUMBER_OF, START
from keltis_core.rules.new_ways import SET_SIZE, NewWaysTableau

NEAR = 2  # steps


def facts(outcome: Outcome[NewWaysTableau]) -> Iterator[Fact]:
    after = outcome.after
    yield from cards.facts(outcome, _distances)
    if after.ending:
        return
    if outcome.told("discard_tile") and outcome.told("discard", "unlay"):
        yield Fact("discard_tile", 1.3)
    for event in outcome.told("unlay"):
        yield from _reopening(outcome, event.what)
    yield Fact("room_made", 0, (0,))  # if no card has left its row
    turns = cards.turns_left(after)
    if turns >= cards.EARLY and any(walk.origin == START for walk in outcome.told("walk")):
        yield Fact("early_piece", 1.6, (turns,))
    if not outcome.move.startswith("draw"):
        yield from _prospects(outcome)


def _distances(tableau: NewWaysTableau, seat: int) -> dict[str, int]:
    fields, found = tableau.board.fields, dict[str, int]()
    reached, steps = set(tableau.figures[seat]), 0
    while reached := {there for here in reached for there in fields[here].next if there not in found}:
        steps += 1
        found |= dict.fromkeys(sorted(reached), steps)
    return found


def _reopening(outcome: Outcome[NewWaysTableau], card: str) -> Iterator[Fact]:
    live = [NUMBER_OF[other] for other in cards.live_cards(outcome) if other[0] == card[0]]
    was, now = (
        rows.room(rows.row_for(at.rows[outcome.seat], card), live) for at in (outcome.before, outcome.after)
    )
    yield Fact("room_made", 0.4 * (now - was), (now - was,), card)
    fields = outcome.after.board.fields
    near = [
        [fields[one].colour for one in _within_two(outcome.after, here)]
        for here in outcome.after.figures[outcome.seat]
    ]
    served = sum(card[0] in colours for colours in near)
    yield Fact("figures_served", 0.7 * served, (served,), card, is_reason=now > was)
    before, after = outcome.before.rows[outcome.seat], outcome.after.rows[outcome.seat]
    if not rows.row_for(after, card):
        yield Fact("fresh_start", 0.9, what=card)
    for held in cards.hand_after(outcome):
        if rows.fits(after, held) and not rows.fits(before, held):
            yield Fact("frees_card", 3, what=held)


def _within_two(tableau: NewWaysTableau, here: str) -> list[str]:
    fields = tableau.board.fields
    return [field for there in fields[here].next for field in (there, *fields[there].next)]


def _prospects(outcome: Outcome[NewWaysTableau]) -> Iterator[Fact]:
    tableau, seat = outcome.after, outcome.seat
    fields, distances = tableau.board.fields, _distances(tableau, seat)
    ahead = {fields[field].colour for field, steps in distances.items() if steps == 1}
    ready = sum(
        rows.fits(tableau.rows[seat], card) and bool(ahead & {card[0], JOKER})
        for card in cards.hand_after(outcome)
    )
    yield Fact("ready_cards", 0.45 * ready, (ready,))
    near = sum(field in tableau.tiles for field, steps in distances.items() if steps <= NEAR)
    yield Fact("tiles_near", 0.3 * near, (near,))
    held = {colour for colour in COLOURS if tableau.stone_colours[seat][INDEX[colour]]}
    lacking = {
        field: colour for field in distances if (colour := _stone_on(tableau, field)) and colour not in held
    }
    colours = len(held | set(lacking.values()))
    yield Fact("colours_in_reach", 2.5 * colours, (colours,))
    by_hand = tableau.reach(tableau.figures[seat], cards.hand_after(outcome))
    for needed, field in sorted((needed, field) for field, needed in by_hand.items()):
        colour = _stone_on(tableau, field)
        if colour and needed <= NEAR and tableau.stone_colours[seat][INDEX[colour]] in (0, SET_SIZE - 1):
            yield Fact("stone_in_reach", 2.0, (needed,), field)
    was = _distances(outcome.before, seat)
    for field, steps in distances.items():
        pile = fields[field].pile and _stone_on(tableau, field)
        if pile and steps == 1 < was[field] and tableau.stone_colours[seat][INDEX[pile]] < SET_SIZE:
            yield Fact("near_stone", 1.0, what=field)
    if lacking:
        nearest = min(distances[field] for field in lacking)
        yield Fact("stone_steps", -1.0 * nearest, (nearest,))


def _stone_on(tableau: NewWaysTableau, field: str) -> str:
    """The colour of the wishing stone to be had there, if any."""
    pile, tile = tableau.board.fields[field].pile, tableau.tiles.get(field, "")
    return tile[-1] if tile.startswith("stone") else pile if pile and tableau.stone_piles[INDEX[pile]] else ""
