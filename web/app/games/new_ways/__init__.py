"""Neue Wege in the page."""

from app.games.kit import pieces
from app.games.kit.entry import ALL_EXTRAS, GameEntry
from app.platform.html import h, join
from app.platform.i18n import N_

ENTRY = GameEntry(
    package=__name__,
    name=N_("Neue Wege"),
    blurb=N_("“New paths”: Keltis with forks in the road."),
    minutes=25,
    picture=join(
        h("svg.fork", h("path", d="M50 60V42M50 42 22 18M50 42l28-24"), viewBox="0 0 100 60"),
        map(pieces.stone, "pb"),
        pieces.figure(2, "large"),
    ),
    extras=ALL_EXTRAS,
    boards={"new-ways-box": N_("As in the box")},
)
