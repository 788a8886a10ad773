"""The base game in the page."""

from app.games.kit import pieces
from app.games.kit.entry import ALL_EXTRAS, GameEntry
from app.platform.html import join
from app.platform.i18n import N_

ENTRY = GameEntry(
    package=__name__,
    name=N_("Keltis"),
    blurb=N_("Lay cards in number order to move ahead."),
    minutes=20,
    picture=join(map(pieces.card, ("g3", "y5", "b8")), pieces.figure(0, "large")),
    extras=ALL_EXTRAS,
    boards={"base-box": N_("As in the box")},
)
