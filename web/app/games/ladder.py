"""The ladder's pictures and words, for the start screen, a result and the statistics."""

from app.platform.html import Html
from app.platform.i18n import _
from app.play.library.rating import PlayerRating
from app.ui.widgets import icon


def portrait(rung: str) -> Html:
    return icon(f"face-{rung}", "portrait")


def rating_text(rating: PlayerRating) -> str:
    if not rating.games:
        return _("Finish a game against the computer, and you get a rating.")
    return _(
        "Your rating is {rating}, give or take {margin}.", rating=round(rating.value), margin=rating.margin
    )
