"""What a finished game did to the player's place on the ladder."""

from typing import NamedTuple, Self

from app.games.ladder import portrait
from app.platform.html import Html, h
from app.platform.i18n import _
from app.platform.storage import Store
from app.play.game import saves
from app.play.game.active import ActiveGame
from app.play.game.opponents import OPPONENTS
from app.play.library import listing
from app.play.library.rating import PlayerRating, is_rated
from app.ui.widgets import signed
from keltis_core.bots.ladder import RUNGS


class LadderStep(NamedTuple):
    before: PlayerRating
    after: PlayerRating
    rung: str  # of the strongest opponent at the table
    is_won: bool

    @classmethod
    def of(cls, store: Store, game_id: str) -> Self | None:
        """None if the game is not rated. Only a game that may be is worth reading all results for."""
        if not (own := saves.load(store, game_id)) or not is_rated(own):
            return None
        results = listing.counted(store)
        for place, save in enumerate(results):
            if save.id == game_id:
                before, strongest = (
                    PlayerRating.of(save.game, results[:place]),
                    max(filter(None, save.bots), key=RUNGS.index),
                )
                return cls(before, before.after(save), strongest, save.winners == [save.own_seat])
        return None

    @property
    def next_rung(self) -> str:
        """Who is offered after a win; "" at the top."""
        return RUNGS[RUNGS.index(self.rung) + 1] if self.is_won and self.rung != RUNGS[-1] else ""

    def render(self) -> Html:
        value, is_first = round(self.after.value), self.is_won and self.rung not in self.before.beaten
        first = h("b", _("Your first win against {name}!", name=OPPONENTS[self.rung].name), id="first-win")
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
        return h("p.ladder-step.first" if is_first else "p.ladder-step", portrait(self.rung), words)


def unrated_note(active: ActiveGame) -> Html | None:
    if not active.info.hinted or not active.info.is_solo:
        return None
    return h("p.cause", _("With a hint, this game does not change your rating."), id="unrated")
