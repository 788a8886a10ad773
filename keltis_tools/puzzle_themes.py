"""A puzzle's theme: what its answer and the tempting move differ in. It does not say which is which."""

from collections import Counter
from typing import Any, NamedTuple

from keltis_core.bots import Rating
from keltis_core.chance import Generator
from keltis_core.rules.card_game import GREY
from keltis_core.view import View

LAST_DRAWS = 4  # cards in the deck, or face-down tiles
NEARLY_FULL = 3  # figures in the end zone
WIDE = 2  # more cards or tiles that no longer fit


class Consequence(NamedTuple):
    """What a move and the rest of its turn are sure to do."""

    events: Counter[str]  # by kind
    in_goal: int
    lost: int  # cards or tiles still in play that no longer fit

    @property
    def clovers(self) -> int:
        return self.events["clover"] + self.events["leprechaun"]


def effect_of(view: View[Any], rating: Rating) -> Consequence:
    position, kinds, lost = view.imagine(Generator(0)), Counter[str](), 0
    live = [*view.unseen(), *view.hand, *getattr(view.tableau, "face_up", ())]
    for move in (rating.move, *rating.then):
        before = position.tableau.copy()
        for event in position.apply_and_tell(move):
            if event.reveals:
                return Consequence(kinds, getattr(position.tableau, "in_goal", 0), lost)
            kinds[event.kind] += 1
            if event.kind in ("play", "keep", "take"):
                fitted = [each for each in live if before.fits(view.seat, each)]
                lost += sum(not position.tableau.fits(view.seat, each) for each in fitted)
    return Consequence(kinds, getattr(position.tableau, "in_goal", 0), lost)


def theme_of(view: View[Any], answer: Rating, tempting: Rating) -> str:
    tableau, right, wrong = view.tableau, effect_of(view, answer), effect_of(view, tempting)
    left = getattr(tableau, "deck_size", getattr(tableau, "face_down", None))
    fills_up = right.in_goal != wrong.in_goal and max(right.in_goal, wrong.in_goal) >= NEARLY_FULL
    if tableau.phase == "roll":
        return "dice"
    if fills_up or right.events["end"] or wrong.events["end"] or (left is not None and left <= LAST_DRAWS):
        return "ending"
    if hasattr(tableau, "free_stones"):
        return _card_game_theme((answer.move, tempting.move), right, wrong)
    if wrong.lost - right.lost >= WIDE:
        return "rows"
    if right.events["stone"] != wrong.events["stone"]:
        return "stones"
    if right.clovers != wrong.clovers:
        return "clovers"
    if hasattr(tableau, "face_up"):
        return "tiles"
    verbs = {rating.move.split()[0] for rating in (answer, tempting)}
    return "piles" if verbs & {"discard", "unlay", "draw"} else "figures"


def _card_game_theme(moves: tuple[str, str], right: Consequence, wrong: Consequence) -> str:
    """Its own pieces come first, as a move with one of them also skips more or less than another move."""
    if right.events["stop"] or wrong.events["stop"]:
        return "ending"
    if right.events["stone"] != wrong.events["stone"]:
        return "stones"
    if right.events["close"] or wrong.events["close"]:
        return "end-cards"
    if any(move.startswith(f"play {GREY}") for move in moves):
        return "grey-cards"
    return "rows" if right.events["play"] and wrong.events["play"] else "piles"
