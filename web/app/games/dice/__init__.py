"""The dice game in the page."""

from app.games.kit import pieces
from app.games.kit.entry import ALL_EXTRAS, GameEntry
from app.platform.html import join
from app.platform.i18n import N_

ENTRY = GameEntry(
    package=__name__,
    name=N_("Dice game"),
    blurb=N_("Roll dice to race up five paths."),
    minutes=10,
    picture=join(map(pieces.die, "ysb")),
    extras=ALL_EXTRAS,
    boards={"dice": N_("Plain side"), "dice-branches": N_("Side with forbidden spaces")},
)
