"""What the puzzles' themes and grades are called."""

from app.platform.i18n import N_, _

GRADE_NAMES = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}
THEME_NAMES = {
    "rows": N_("Keep your rows open"),
    "dice": N_("Which dice to throw again"),
    "stones": N_("Wishing stones"),
    "clovers": N_("Clovers"),
    "tiles": N_("Take it or leave it"),
    "piles": N_("Discarding and drawing"),
    "figures": N_("Which figure to move"),
    "grey-cards": N_("Grey cards"),
    "end-cards": N_("When to close a row"),
    "ending": N_("The end of the game"),
    "points": N_("The most points in one turn"),
    "win": N_("Win this turn"),
}
OWN_NAMES = {
    ("dice", "clovers"): N_("Clovers and leprechauns"),
    ("card-game", "rows"): N_("Which row to build"),
}


def theme_name(game: str, theme: str) -> str:
    return _(OWN_NAMES.get((game, theme), THEME_NAMES[theme]))
