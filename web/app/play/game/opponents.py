"""The computer's players, as a player meets them: one for each rung of the engine's ladder."""

from typing import NamedTuple

from app.platform.i18n import N_, _
from keltis_core.bots.ladder import NAMES, RUNGS


class Opponent(NamedTuple):
    name: str
    manner: str  # true in every game


_MANNERS = (
    N_("Rushes ahead, and takes no notice of you."),
    N_("Often rushes, but sometimes stops to think."),
    N_("Rash one moment, careful the next."),
    N_("Mostly careful, with a rash move now and then."),
    N_("Always careful, and sticks to rules of thumb."),
    N_("Sometimes goes by habit, sometimes works out her chances."),
    N_("Works out his chances, but mixes up close calls."),
    N_("Works out her chances, and looks ahead when it is close."),
)
OPPONENTS = {rung: Opponent(NAMES[rung], manner) for rung, manner in zip(RUNGS, _MANNERS, strict=True)}
FIRST_OPPONENT = "novice"  # a new player is taken to be as strong


def label_of(name: str, rung: str) -> str:
    """What stands beside a computer's name. In older games, and in a person's seat, that is not its own."""
    own = OPPONENTS[rung].name
    return _("Computer") if own in name else own
