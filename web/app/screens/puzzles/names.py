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
    "ending": N_("The end of the game"),
    "points": N_("The most points in one turn"),
    "win": N_("Win this turn"),
}


def theme_name(game: str, theme: str) -> str:
    return _("Clovers and leprechauns") if (game, theme) == ("dice", "clovers") else _(THEME_NAMES[theme])
