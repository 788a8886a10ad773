"""Facts about a move in the base game."""

from collections.abc import Iterator

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.coach import cards, rows
from keltis_core.coach.facts import SAFE_LEAD, Fact, Outcome
from keltis_core.notation import COLOURS, INDEX, NUMBER_OF, START
from keltis_core.rules.base import BaseTableau
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.rules.tableau import put

MANY = 8  # cards


def facts(outcome: Outcome[BaseTableau]) -> Iterator[Fact]:
    after = outcome.after
    yield from cards.facts(outcome, _distances)
    for walk in outcome.told("walk"):
        if (walk.what, walk.origin) == ("large", START):
            yield from _doubling(outcome, walk.to[0])
    if outcome.move.startswith("step") and cards.turns_left(after) >= cards.EARLY:
        walk = outcome.told("walk")[0]
        if after.board.row_value(int(walk.origin[1:])) < 0:
            yield Fact("straggler", 0.8, (cards.turns_left(after),), walk.origin)
    if not after.ending and after.in_goal >= GOAL_LIMIT - 2 and outcome.lead() > SAFE_LEAD:
        goal = after.board.first_goal_row
        to_go = sorted(goal - stone for stone in after.steps[outcome.seat] if stone < goal)
        if len(to_go) >= (missing := GOAL_LIMIT - after.in_goal):
            yield Fact("finish_steps", -2.2 * sum(to_go[:missing]), (sum(to_go[:missing]),))
    if not after.ending and not outcome.move.startswith("draw"):
        points = _hand_points(outcome)
        yield Fact("hand_points", 0.3 * points, (points,))
    if outcome.move == "enter small" and after.large[outcome.seat] is None:
        yield Fact("large_free", 1.0, (after.steps[outcome.seat].count(0),))


def _distances(tableau: BaseTableau, seat: int) -> dict[str, int]:
    return {
        f"{colour}{stone}": stone - here
        for colour, here in zip(COLOURS, tableau.steps[seat], strict=True)
        for stone in range(here + 1, PATH_LENGTH + 1)
    }


def _hand_points(outcome: Outcome[BaseTableau]) -> int:
    """The score if each card in hand that can follow in a begun row took that path's figure one step on."""
    ahead, seat, hand = outcome.after.copy(), outcome.seat, cards.hand_after(outcome)
    steps = []
    for colour, row, here in zip(COLOURS, ahead.rows[seat], ahead.steps[seat], strict=True):
        following = rows.room(row, [NUMBER_OF[card] for card in hand if card[0] == colour])
        steps.append(min(here + following, PATH_LENGTH) if here else 0)
    ahead.steps = put(ahead.steps, seat, tuple(steps))
    return ahead.scores()[seat]


def _doubling(outcome: Outcome[BaseTableau], colour: str) -> Iterator[Fact]:
    row = outcome.after.rows[outcome.seat][INDEX[colour]]

    def followers(among: list[str]) -> int:
        return rows.room(row, [NUMBER_OF[card] for card in among if card[0] == colour])

    held = followers(cards.hand_after(outcome))
    yield Fact("large_backed", 1.5, (held,)) if held > 1 else Fact("large_bare", -1.8, (held,))
    if (room := followers(cards.hand_after(outcome) + outcome.view.unseen())) >= MANY:
        yield Fact("large_room", 0.7, (room,))
