"""The card game in the page."""

from app.games.kit import pieces
from app.games.kit.entry import GameEntry
from app.platform.html import join
from app.platform.i18n import N_

ENTRY = GameEntry(
    package=__name__,
    name=N_("Card game"),
    blurb=N_("Lay long rows and find pairs."),
    minutes=15,
    picture=join(map(pieces.card, ("r7", "n7", "be"))),
    extras=("rules", "tutorial", "coach"),
    boards={"card-game": N_("As in the box")},
)
