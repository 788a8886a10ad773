"""The dice game's rules page."""

from app.games.kit import pieces, rules_page, words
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
                    "Roll dice to move your pieces far up the paths, and collect wishing stones. "
                    "A path barely begun costs points."
                ),
            ),
            item(
                [pieces.figure(0)] * 4,
                _("You have four pieces for five paths, and at most one on each path."),
            ),
        ),
        turn=(
            steps(
                _("Roll five dice. You may reroll any of them once."),
                _("If two or more show a wishing stone, take one stone."),
                _(
                    "Move in one colour, exactly as many fields as dice show it, or skip. "
                    "Steps past the last field are lost."
                ),
            ),
            rules_page.example(
                map(pieces.die, "yggss"),
                _("One wishing stone, then one field on yellow or two on green."),
                words.faces_name("yggss"),
            ),
        ),
        specials=(
            h("p", _("Only the field that a piece stops on goes off.")),
            token("stone", _("Wishing stone: take one.")),
            token(
                "clover",
                _(
                    "Clover: you may move any piece one field, or bring in a new one. "
                    "That field goes off too."
                ),
            ),
            token("leprechaun", _("Leprechaun: take another whole turn.")),
            token(
                "forbidden",
                _("Forbidden, on the board’s harder side: a piece may pass, but never stop here."),
            ),
            ruling(_("When all 40 wishing stones are taken, nobody gets more.")),
        ),
        end=(
            h(
                "p",
                _(
                    "The game ends at once when 5, 7 or 8 pieces (with 2, 3 or 4 players) are in "
                    "the goal area, or all four of one player’s. The last one’s field does nothing."
                ),
            ),
            h("p", _("In a match you play both sides of the board and add the scores.")),
        ),
        score=(
            h("p", _("Add up your pieces’ values and your wishing stones. A piece at the start scores 0.")),
            rules_page.row_values(board),
            rules_page.stone_values(board),
            rules_page.tie(),
        ),
        origin=_(
            "The special fields are our own layout, but for the clover on pink 7. "
            "Some rows’ values are taken from the base game."
        ),
    )
