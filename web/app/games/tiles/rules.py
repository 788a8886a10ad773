"""The tile game's rules page."""

from app.games.kit import pieces, rules_page
from app.games.kit.rules_page import RulesPage, item, ruling, token
from app.platform.html import h
from app.platform.i18n import _
from keltis_core.boards.board import Board


def page(board: Board) -> RulesPage:
    return RulesPage(
        aim=h(
            "p", _("Collect long rows of tiles, one for each colour. A row that stays short costs points.")
        ),
        turn=(
            h("p", _("There are 55 tiles, 0 to 10 in each colour. All start face down.")),
            item(pieces.tile_back(), _("Either flip a tile, then keep it or leave it face up for anyone.")),
            item(pieces.tile("y9"), _("Or take a tile that lies face up.")),
            h(
                "p",
                _(
                    "You may only have a tile that fits your row of its colour. "
                    "A row goes up or down, and its second tile decides which."
                ),
            ),
            rules_page.row("r0 r3 r9", "r1", _("Going up: a 1 no longer fits."), pieces.tile),
            rules_page.row("b10 b7 b1", "b4", _("Going down: a 4 no longer fits."), pieces.tile),
        ),
        specials=(
            token("stone", _("Wishing stone: counts for the table below.")),
            token("+3", _("Number: that many bonus points.")),
            token("clover", _("Clover: whoever lays it has another turn at once.")),
        ),
        end=(
            h("p", _("The game ends with the turn that flips the last tile.")),
            ruling(_("A clover on that tile gives no further turn.")),
        ),
        score=(
            h("p", _("Add up your rows, bonus points and wishing stones. A colour with no row scores 0.")),
            rules_page.table(_("Points by a row’s length"), board.rows, first=1),
            rules_page.stone_values(board),
            rules_page.tie(),
        ),
        origin=_("Nothing here is our own layout. What each tile shows was model-labelled from photographs."),
    )
