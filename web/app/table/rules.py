"""The rules of a game, with the score tables of the board that is being played."""

from app.games import game_name, has_extra, rules_of
from app.games.kit.rules_page import ruling, section
from app.platform.html import Child, h
from app.platform.i18n import _
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, icon, more
from keltis_core import Game
from keltis_core.boards import SUPERSEDED, current
from keltis_core.boards.board import Board
from keltis_core.record import parse_board


class RulesDialog(Dialog):
    def __init__(self, app: Shell, game: str, in_play: Game | None = None) -> None:
        super().__init__(app)
        self.game = game
        self.board: Board = in_play.view(0).tableau.board if in_play else parse_board(game, current(game))
        self._source = in_play.record().get("board", game) if in_play else current(game)

    def title(self) -> str:
        return _("Rules: {game}", game=game_name(self.game))

    def body(self) -> Child:
        page = rules_of(self.game, self.board)
        strategy = button((icon("i-hint"), _("Strategy")), "go", f"/strategy/{self.game}", id="to-strategy")
        has_board = has_extra(self.game, "editor")
        return (
            self._tutorial_button(),
            section(_("The aim"), page.aim),
            section(_("A turn"), page.turn),
            section(page.specials_title or _("Tiles and spaces"), page.specials),
            section(_("The end"), page.end),
            section(_("The score"), page.score),
            None if has_board else section(_("Where these rules come from"), self._sources(page.origin)),
            strategy if has_extra(self.game, "strategy") else None,
            more(
                section(_("About this board"), self._origin(page.origin)) if has_board else None,
                h("p", _("“Our ruling” marks a point on which the rulebook is silent or unclear.")),
                ruling(_("If everyone stalls, the game ends after 5,000 moves.")),
            ),
        )

    def _tutorial_button(self) -> Child:
        route = f"/learn/{self.game}"
        if self.app.screen.fragment == route or not has_extra(self.game, "tutorial"):
            return None
        return button((icon("i-learn"), _("Learn by playing: five minutes")), "go", route, id="to-tutorial")

    def _sources(self, origin: str) -> Child:
        return h("p", origin), self._origin("") if isinstance(self._source, dict) else None

    def _origin(self, built_in_origin: str) -> Child:
        if isinstance(self._source, dict):
            return h("p", _("This game is played on an edited board. The tables above are its own."))
        if self._source in SUPERSEDED:
            return h(
                "p",
                _(
                    "This game is played on an earlier layout of our own, and the tables above are "
                    "its own. A new game uses the board from the box."
                ),
            )
        return h(
            "p",
            built_in_origin,
            " ",
            _(
                "If your box has another board, enter it with “Design a board to play on” in the "
                "start screen’s menu."
            ),
        )
