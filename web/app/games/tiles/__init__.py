"""The tile game in the page."""

from app.games.kit import pieces
from app.games.kit.entry import ALL_EXTRAS, GameEntry
from app.platform.html import join
from app.platform.i18n import N_

ENTRY = GameEntry(
    package=__name__,
    name=N_("Tile game"),
    blurb=N_("Flip tiles and collect long rows."),
    minutes=10,
    picture=join(pieces.tile_back(), pieces.tile("p2", "clover"), pieces.tile("r7", "stone")),
    extras=ALL_EXTRAS,
    boards={"tiles": N_("As in the box")},
)
