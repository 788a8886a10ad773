"""The start screen's menu, and its choice of an opponent."""

from collections.abc import Callable

from app.games import game_name, has_extra
from app.games.ladder import portrait, rating_text
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.game.opponents import OPPONENTS
from app.play.library.rating import PlayerRating
from app.play.start.setup import EVEN
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, icon
from keltis_core.bots.ladder import RATINGS


class HomeMenu(Dialog):
    def __init__(self, app: Shell, game: str) -> None:
        super().__init__(app)
        self._game = game

    def title(self) -> str:
        return _("Menu")

    def body(self) -> Child:
        game, name = self._game, game_name(self._game)
        learn, rules = _("Learn to play: {game}", game=name), _("Rules: {game}", game=name)
        return h(
            "div.menu",
            has_extra(game, "tutorial") and button((icon("i-learn"), learn), "learn", id="menu-learn"),
            has_extra(game, "rules")
            and button((icon("i-rules"), rules), "dialog", f"rules {game}", id="read-rules"),
            button((icon("i-settings"), _("Settings")), "dialog", "settings", id="open-settings"),
            button((icon("i-link"), _("Open a link")), "dialog", "open", id="open-link-button"),
            button((icon("i-crown"), _("Clubs")), "go", "/clubs", id="menu-clubs"),
            button((icon("i-edit"), _("Design a board to play on")), "go", "/editor"),
            h("a.button", icon("i-info"), _("Legal notices"), href=self.app.host.licences, target="_blank"),
        )


class OpponentsDialog(Dialog):
    """`rating` is None in a game whose opponents were never measured."""

    def __init__(
        self,
        app: Shell,
        rating: PlayerRating | None,
        suggested: str,
        chosen: str,
        choose: Callable[[str], None],
    ) -> None:
        super().__init__(app)
        self._rating, self._suggested, self._chosen, self._choose = rating, suggested, chosen, choose

    def title(self) -> str:
        return _("Choose your opponent")

    def body(self) -> Child:
        rating = self._rating
        about = _("All are played by the computer. The higher the rating on the right, the stronger.")
        return (
            h("p.muted", about) if rating else None,
            h("div.rungs", map(self._rung, OPPONENTS)),
            h("p", rating_text(rating), id="rating") if rating else None,
        )

    def _rung(self, rung: str) -> Html:
        opponent, rating = OPPONENTS[rung], self._rating
        is_suggested = rung == self._suggested
        why = _("Suggested for you") if rating and rating.games else _("Good to start with")
        marks = (
            h("span.even", why) if is_suggested else None,
            h("span.beaten", icon("i-check"), _("You have won"))
            if rating and rung in rating.beaten
            else None,
        )
        words = h("span.about", h("span", h("b", opponent.name), marks), h("small", _(opponent.manner)))
        label = portrait(rung), words, h("b", RATINGS[rating.game][rung]) if rating else None
        is_chosen = rung == self._chosen
        return button(
            label,
            "choose",
            EVEN if is_suggested else rung,
            id=f"rung-{rung}",
            aria_pressed=is_chosen,
            data_focus=is_chosen,
        )

    def on_choose(self, kind: str) -> None:
        """Whoever chooses the suggested opponent goes on being offered one."""
        self._choose(kind)
        self.app.close_dialog()
        self.app.focus("#start")
