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
                    "Roll dice to move your figures far up the paths, and collect wishing stones. A "
                    "path barely begun costs points."
                ),
            ),
            item(
                [pieces.figure(0)] * 4,
                _("You have four figures for five paths, and at most one on each path."),
            ),
        ),
        turn=(
            steps(
                _("Roll five dice. You may reroll any of them once."),
                _("If two or more show a wishing stone, take one."),
                _(
                    "Move in one colour, exactly as many spaces as dice show it, or skip. Steps past "
                    "the last space are lost."
                ),
            ),
            rules_page.example(
                map(pieces.die, "yggss"),
                _("One wishing stone, then one space on yellow or two on green."),
                words.faces_name("yggss"),
            ),
        ),
        specials=(
            h("p", _("Only the space that a figure stops on takes effect.")),
            token("stone", _("Wishing stone: take one.")),
            token(
                "clover",
                _(
                    "Clover: you may move any figure one space, or bring in a new one. That space "
                    "takes effect too."
                ),
            ),
            token("leprechaun", _("Leprechaun: take another whole turn.")),
            token(
                "forbidden",
                _("Forbidden, on the board’s harder side: a figure may pass, but never stop here."),
            ),
            ruling(_("When all 40 wishing stones are taken, nobody gets more.")),
        ),
        end=(
            h(
                "p",
                _(
                    "The game ends at once when 5, 7 or 8 figures (with 2, 3 or 4 players) are in the"
                    " end zone, or all four of one player’s. The last one’s space does nothing."
                ),
            ),
            h("p", _("You can play both sides of the board as a series, and add up the points.")),
        ),
        score=(
            h("p", _("Add up your figures’ values and your wishing stones. A figure at the start scores 0.")),
            rules_page.row_values(board),
            rules_page.stone_values(board),
            rules_page.tie(),
        ),
        origin=_(
            "The special spaces are our own layout, but for the clover on pink 7. Some stages’ values"
            " are taken from the base game."
        ),
    )
