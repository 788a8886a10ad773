"""The base game's rules page."""

from app.games.kit import card_rules, rules_page
from app.games.kit.rules_page import RulesPage, ruling, steps, token
from app.platform.html import h
from app.platform.i18n import _
from keltis_core.boards.board import Board


def page(board: Board) -> RulesPage:
    return RulesPage(
        aim=(
            h("p", _("Play cards to walk your figures far up five paths. A path barely begun costs points.")),
            card_rules.figures(),
        ),
        turn=(
            card_rules.hand(),
            steps(
                _("Play a card to your row of its colour, or discard it face up."),
                _(
                    "If you played, move one space on that colour’s path. A row’s first card brings "
                    "in a figure of your choice."
                ),
                _("Draw a card from the deck or from the top of a discard pile."),
            ),
            card_rules.rows(),
            h(
                "p",
                _(
                    "If your figure is already at the end of its path, the card moves another of your"
                    " figures one space."
                ),
            ),
            ruling(_("That step must be made if it can be, and never brings in a new figure.")),
            ruling(_("You may not draw the card you have just discarded. An option allows it.")),
        ),
        specials=(
            token("stone", _("Wishing stone: the first to arrive takes it.")),
            card_rules.number_tile(),
            token(
                "clover",
                _(
                    "Clover: move any one of your figures that is on a path one space. The tile it "
                    "reaches takes effect too."
                ),
            ),
            ruling(_("A clover’s step is compulsory, unless none of your figures can take it.")),
        ),
        end=card_rules.end(),
        score=(
            card_rules.score(board),
            rules_page.stone_values(board),
            card_rules.tie(),
        ),
        origin=_(
            "The spaces that get a tile follow a fan’s transcription of the printed board, "
            "“Trajectory” by LawDawg96. It is our only source for them. Some values come from other "
            "descriptions of the game. Our copy of the rulebook garbles the points for wishing "
            "stones, so they are those of the tile game."
        ),
    )
