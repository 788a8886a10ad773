"""Eight opponents of rising strength: the four levels, and four that play now as one and now as the next."""

from typing import Any, NamedTuple

from keltis_core.chance import Generator
from keltis_core.view import View


class Mix(NamedTuple):
    weaker: str
    stronger: str
    percent: int  # of the decisions go to the stronger level


# Records and saves hold these names.
RUNGS = ("easy", "novice", "casual", "steady", "medium", "keen", "hard", "expert")
MIXES = {
    "novice": Mix("easy", "medium", 25),
    "casual": Mix("easy", "medium", 50),
    "steady": Mix("easy", "medium", 75),
    "keen": Mix("medium", "hard", 50),
}

LOWEST_RATING = 1000


def best_level(rung: str) -> str:
    return MIXES[rung].stronger if rung in MIXES else rung


def level_for(view: View[Any], rung: str, seed: int = 0) -> str:
    """The level that makes this decision. It follows from the view, so one seed gives no fixed pattern."""
    if not (mix := MIXES.get(rung)):
        return rung
    decision = f"{view.tableau.moves_played} {view.tableau.scores()} {view.legal_moves()}"
    return mix.stronger if Generator(seed, decision).randrange(100) < mix.percent else mix.weaker
