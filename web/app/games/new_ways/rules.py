"""Neue Wege's rules page."""

from app.games.kit import card_rules, pieces, rules_page
from app.games.kit.rules_page import RulesPage, item, ruling, steps, token
from app.platform.html import h
from app.platform.i18n import _
from keltis_core.boards.board import Board


def page(board: Board) -> RulesPage:
    return RulesPage(
        aim=(
            h(
                "p",
                _(
                    "Play cards to walk your figures up the branching paths, and collect wishing "
                    "stones in many colours."
                ),
            ),
            card_rules.figures(),
        ),
        turn=(
            card_rules.hand(),
            steps(
                _("Play a card to your row of its colour, or discard it face up."),
                _(
                    "If you played, move any one of your figures one space up a path, onto the card’s"
                    " colour or a joker. Figures may share a space."
                ),
                _(
                    "Fill your hand to eight from the deck or the discard piles. "
                    "A pile you added to in this turn is closed."
                ),
            ),
            card_rules.rows(),
            ruling(_("A card may be played only if it can move a figure.")),
        ),
        specials=(
            item(pieces.symbol("*"), _("Joker: a card of any colour leads here.")),
            token(
                "stone p",
                _(
                    "Wishing stones: a single one goes to the first to arrive. "
                    "A pile gives one to each figure, while its five last."
                ),
            ),
            card_rules.number_tile(),
            token(
                "clover",
                _(
                    "Clover: you may move any of your figures one space, whatever its colour. That "
                    "space takes effect too."
                ),
            ),
            token(
                "discard",
                _("Discard tile: you may discard a hand card or the last card of one of your rows."),
            ),
            ruling(_("A clover may bring in a figure from the start.")),
            ruling(
                _(
                    "When a row loses its last card, its direction is what the other cards show. "
                    "No figure moves back."
                )
            ),
            ruling(
                _("Everyone saw each wishing stone taken, so their colours are shown. A setting hides them.")
            ),
        ),
        end=card_rules.end(),
        score=(
            card_rules.score(board),
            rules_page.table(_("Points by number of different colours of wishing stones"), board.stones),
            rules_page.example(
                (h("span.set", [pieces.stone("g")] * 3), h("b", "+10")),
                _("Each colour of which you hold three or more wishing stones gives 10 more, once."),
                _("Three of a colour"),
            ),
            card_rules.tie(),
        ),
        origin=_(
            "The paths, colours and values follow a fan’s transcription of the printed board, "
            "“Trajectory” by LawDawg96. It agrees with all that the rulebook says."
        ),
    )
