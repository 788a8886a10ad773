"""What a finished game did to the player's place on the ladder."""

from typing import NamedTuple, Self

from app.games.ladder import portrait, rating_text
from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.game.opponents import OPPONENTS
from app.play.game.saves import Save
from app.play.game.standing import Standing
from app.play.library.rating import PlayerRating, offered_after, strongest
from app.play.library.summary import Summary
from app.ui.widgets import signed


class LadderStep(NamedTuple):
    before: PlayerRating
    after: PlayerRating
    save: Save

    @classmethod
    def of(cls, summary: Summary, save: Save) -> Self | None:
        """None unless it is the latest rated result in its game."""
        if summary.last_rated.get(save.game) != save.outcome:
            return None
        return cls(summary.ratings_before[save.game], summary.ratings[save.game], save)

    @property
    def offered(self) -> str:
        """The opponent for the next game; "" after a game of the day, a challenge or one of a series."""
        return "" if self.save.kind or self.save.series else offered_after(self.save, self.after)

    def render(self) -> Html:
        rung, value = strongest(self.save), round(self.after.value)
        is_first = rung in self.after.beaten and rung not in self.before.beaten
        first = h("b", _("Your first win against {name}!", name=OPPONENTS[rung].name), id="first-win")
        values = {"rating": value, "margin": self.after.margin}
        rating = (
            _(
                "Your rating: {rating} ({change}), give or take {margin}",
                change=signed(value - round(self.before.value)),
                **values,
            )
            if self.before.games
            else _("Your first rating: {rating}, give or take {margin}", **values)
        )
        words = h("span", first if is_first else None, h("span", rating, id="rating"))
        return h("p.ladder-step.first" if is_first else "p.ladder-step", portrait(rung), words)


def standing_note(standing: Standing, rating: PlayerRating | None) -> Html | None:
    """For a game against the computer that is not the latest rated one."""
    if standing.reason == "rated" and rating:
        return h("p.ladder-step", h("span", rating_text(rating), id="rating"))
    if standing.reason == "helped":
        return h("p.cause", _("You had help, so this win does not count."), id="unrated")
    if standing.reason == "repeat":
        return h("p.cause", _("This game does not count, as you had played it before."), id="unrated")
    return None
