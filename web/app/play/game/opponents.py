"""The computer's players, as a player meets them: one for each rung of the engine's ladder."""

from typing import NamedTuple

from app.platform.i18n import N_, _
from keltis_core.bots.ladder import RUNGS


class Opponent(NamedTuple):
    name: str  # the same in every language, as records hold it
    manner: str  # true in all four games


_IN_ORDER = (
    Opponent("Pip", N_("Rushes ahead, and takes no notice of you.")),
    Opponent("Hazel", N_("Often rushes, but sometimes stops to think.")),
    Opponent("Fergus", N_("Rash one moment, careful the next.")),
    Opponent("Bram", N_("Mostly careful, with a rash move now and then.")),
    Opponent("Finn", N_("Always careful, and sticks to rules of thumb.")),
    Opponent("Una", N_("Sometimes goes by habit, sometimes works out her chances.")),
    Opponent("Rowan", N_("Works out his chances, but mixes up close calls.")),
    Opponent("Maeve", N_("Works out her chances, and looks ahead when it is close.")),
)
OPPONENTS = dict(zip(RUNGS, _IN_ORDER, strict=True))
FIRST_OPPONENT = "novice"  # a new player is taken to be as strong


def label_of(name: str, rung: str) -> str:
    """What stands beside a computer's name. In older games, and in a person's seat, that is not its own."""
    own = OPPONENTS[rung].name
    return _("Computer") if own in name else own
