"""Eight opponents of rising strength: the four levels, and four that play now as one and now as the next."""

from typing import Any

from keltis_core.chance import Generator
from keltis_core.view import View

# Records and saves hold these names.
RUNGS = ("easy", "novice", "casual", "steady", "medium", "keen", "hard", "expert")
# As the player meets them. The names are the same in every language, as records hold them too.
NAMES = dict(zip(RUNGS, ("Pip", "Hazel", "Fergus", "Bram", "Finn", "Una", "Rowan", "Maeve"), strict=True))
MIXES = {
    "novice": ("easy", "medium"),
    "casual": ("easy", "medium"),
    "steady": ("easy", "medium"),
    "keen": ("medium", "hard"),
}
# In the order of MIXES: the percentage of decisions that the stronger level makes. They even out the steps.
_STRONGER = {
    "base": (25, 55, 82, 50),
    "new-ways": (9, 29, 64, 55),
    "tiles": (52, 75, 89, 70),
    "dice": (28, 50, 73, 50),
    "card-game": (27, 53, 77, 50),
}

LOWEST_RATING = 1000
# In the order of RUNGS: Elo ratings in two-player games. From `python -m benchmarks.ladder`.
_MEASURED = {
    "base": (1000, 1041, 1097, 1151, 1213, 1260, 1324, 1378),
    "new-ways": (1000, 1083, 1164, 1237, 1312, 1449, 1545, 1771),
    "tiles": (1000, 1042, 1112, 1175, 1236, 1309, 1375, 1543),
    "dice": (1000, 1071, 1128, 1182, 1244, 1277, 1306, 1362),
    "card-game": (1000, 1091, 1176, 1246, 1316, 1400, 1427, 1519),
}
RATINGS = {game: dict(zip(RUNGS, ratings, strict=True)) for game, ratings in _MEASURED.items()}


def levels_of(rung: str) -> tuple[str, ...]:
    return MIXES.get(rung, (rung,))


def level_for(view: View[Any], rung: str, seed: int = 0) -> str:
    """The level that makes this decision. It follows from the view, so one seed gives no fixed pattern."""
    if rung not in MIXES or view.game not in _STRONGER:
        return levels_of(rung)[0]
    decision = f"{view.tableau.moves_played} {view.tableau.scores()} {view.legal_moves()}"
    percent = _STRONGER[view.game][list(MIXES).index(rung)]
    return MIXES[rung][Generator(seed, decision).randrange(100) < percent]
