"""What can be counted about a move. Each game's module lists its own facts; `reasons.py` compares them."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, Literal, NamedTuple

from keltis_core.chance import Generator
from keltis_core.position import Open
from keltis_core.rules.events import Event, EventKind
from keltis_core.view import View

# A count is compared between two moves that both have it.
Count = Literal[
    "points",
    "cards_shut",
    "tiles_shut",
    "followers",
    "spare_card",
    "ready_cards",
    "colours_in_reach",
    "tiles_near",
    "stone_steps",
    "steps",
    "stone_odds",
    "leprechaun_odds",
    "clover_odds",
    "win_odds",
    "long_odds",
    "move_odds",
    "mean_points",
    "mean_steps",
    "rival_win_odds",
    "next_win_odds",
    "next_leprechaun_odds",
    "next_stone_odds",
    "next_mean_points",
    "next_points",
    "next_gap",
    "gift_points",
    "clovers_ahead",
    "room_made",
    "finish_steps",
    "figures_served",
    "hand_points",
    "turns_to_come",
    "row_reach",
    "row_room",
    "usable_given",
    "colour_held",
    "hand_score",
    "final_score",
    "score_if_ended",
]
# A merit speaks for a move if the other lacks it, and a flaw against it.
Merit = Literal[
    "wins",
    "stone",
    "clover_step",
    "clover_turn",
    "leprechaun",
    "has_time",
    "large_free",
    "hurries",
    "no_gap",
    "small_gap",
    "denies",
    "backed_start",
    "end_start",
    "dead_card",
    "safe_discard",
    "takes_fit",
    "stalls",
    "runs_deck",
    "large_step",
    "large_backed",
    "large_room",
    "stone_race",
    "near_stone",
    "wins_next",
    "takes_more",
    "frees_card",
    "stone_in_reach",
    "early_piece",
    "runs_stock",
    "keeps_new",
    "straggler",
    "bonus",
    "delays_end",
    "fresh_start",
    "discard_tile",
    "keeps_open",
    "new_piece",
    "twin_card",
    "grows_row",
    "early_row",
    "spares_deck",
    "grey_in_row",
    "grey_point",
    "grey_follows",
    "closes_spent",
    "closes_ahead",
    "stops_ahead",
    "lone_card",
    "best_finish",
    "denies_pair",
    "takes_last",
    "takes_partner",
    "takes_grey",
    "takes_end",
]
Flaw = Literal[
    "loses",
    "opens_end",
    "hurries_behind",
    "own_shut",
    "row_end",
    "mid_start",
    "lone_start",
    "throws_away",
    "gift",
    "wastes_turn",
    "takes_useless",
    "takes_poor",
    "large_bare",
    "open_shut",
    "can_wait",
    "short_row",
    "last_flip",
    "last_piece",
    "passes_by",
    "hurries_unready",
    "thin_row",
    "extra_row",
    "takes_unbegun",
    "late_row",
    "grey_wasted",
    "grey_too_soon",
    "grey_can_wait",
    "grey_first",
    "end_can_wait",
    "closes_early",
    "closes_behind",
    "stops_behind",
    "stops_early",
    "pair_can_wait",
    "throws_grey",
    "throws_end",
    "gift_end",
    "gift_pair",
    "breaks_pair",
    "half_pair",
    "deck_offers",
]

DECISIVE = 100
SAFE_LEAD = 3  # points; a rival's next step makes up so many


class Fact(NamedTuple):
    code: Literal[Count, Merit, Flaw]
    worth: float  # roughly in points; it only decides which true thing is said
    numbers: tuple[int, ...] = ()
    what: str = ""  # a card, tile or field
    seat: int | None = None  # a rival
    is_reason: bool = True  # a count that is none is only there for the other move's to be set against


class Outcome(Generic[Open]):
    """A move and those that follow it in the same turn, carried out on a copy."""

    def __init__(self, view: View[Open], moves: Sequence[str]) -> None:
        self.view, self.seat, self.move, self.before = view, view.seat, moves[0], view.tableau
        position = view.imagine(Generator(0))
        events = [event for move in moves for event in position.apply_and_tell(move)]
        # What a draw, flip or roll brought is made up, and no fact may read it.
        self.events = events[: next((at for at, event in enumerate(events) if event.reveals), len(events))]
        self.after = position.tableau
        self.rivals = [(view.seat + by) % view.tableau.seats for by in range(1, view.tableau.seats)]

    def told(self, *kinds: EventKind) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]

    def lead(self, rival: int | None = None) -> int:
        """Afterwards, over one rival or over the best."""
        scores = self.after.scores()
        return scores[self.seat] - max(scores[other] for other in self.rivals if rival in (None, other))


def scoring(outcome: Outcome[Any], is_late: bool) -> Iterator[Fact]:
    """The end of the game, points and wishing stones."""
    before, after, seat = outcome.before, outcome.after, outcome.seat
    if after.ending and after.winners() == [seat]:
        yield Fact("wins", DECISIVE)
    elif after.ending and seat not in after.winners():
        yield Fact("loses", -DECISIVE)
    gain = after.scores()[seat] - before.scores()[seat]
    # Every path and row begins with a minus, which means little while there is time to make up for it.
    yield Fact("points", gain * (0.9 if is_late else 0.4 if gain > 0 else 0.1), (gain,))
    if outcome.told("stone"):
        yield Fact("stone", 3.5)


def goal_race(outcome: Outcome[Any], limit: int) -> Iterator[Fact]:
    """Figures in the goal area end the game."""
    in_goal, lead = outcome.after.in_goal, outcome.lead()
    if not outcome.after.ending and in_goal > outcome.before.in_goal and in_goal >= limit - 2:
        if lead > SAFE_LEAD:
            yield Fact("hurries", 1.5, (lead, limit - in_goal))
        elif lead < 0:
            yield Fact("hurries_behind", -2.5, (-lead, limit - in_goal))
