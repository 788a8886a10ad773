"""The card game's rules page."""

from app.games.card_game import circle
from app.games.kit import card_rules, pieces, rules_page, words
from app.games.kit.rules_page import RulesPage, item, ruling, steps
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.ui.widgets import icon
from keltis_core.boards.board import Board


def page(board: Board) -> RulesPage:
    return RulesPage(
        aim=h(
            "p",
            _(
                "Lay long rows of cards, one for each colour, and win wishing stones with pairs. "
                "A row that stays short costs points."
            ),
        ),
        turn=_turn(),
        specials=_special_cards(),
        specials_title=_("Grey cards, end cards and pairs"),
        end=_end(),
        score=(
            h("p", _("Add up your rows and wishing stones. A colour with no row scores 0.")),
            rules_page.table(_("Points by a row’s length"), board.rows, first=1),
            h("p", _("Each card in the grey row scores 1.")),
            rules_page.stone_values(board),
            rules_page.tie(),
        ),
        origin=_(
            "We have not seen the printed rulebook. These rules follow Happy Meeple’s licensed game for "
            "two, and four reviews. Where they differ, we follow Happy Meeple. Both tables of points "
            "stand alike in two unrelated programs, by leopaul29 and dwhiffing."
        ),
    )


def _turn() -> Child:
    return (
        h(
            "p",
            _(
                "You hold eight cards. Each colour has 0 to 10, a second 3 to 7, and two end cards. "
                "Grey has 0 to 10 once. With two players, 30 cards are put away unseen."
            ),
        ),
        steps(
            _("Play a card to one of your rows, discard a card face up, or discard a pair."),
            _("Draw until you hold eight again, from the deck or from the top of a discard pile."),
        ),
        card_rules.rows(),
        ruling(_("You may not draw from a pile on which you have discarded in this turn.")),
        ruling(_("With three or four players, no cards are put away.")),
    )


def _special_cards() -> Child:
    return (
        item(
            pieces.card("n5"),
            _(
                "Grey card: play it to your grey row, in any order. Or play it to a colour’s row whose "
                "last card has the same number. There it counts as a card of that row."
            ),
        ),
        rules_page.row("g2 g5 n5", "n6", _("Grey 5 fits on a 5, but grey 6 does not.")),
        item(
            pieces.card("be"),
            _(
                "End card: it counts as a card of its colour’s row, and closes the row. "
                "Only that colour’s other end card may follow."
            ),
        ),
        rules_page.row("b8 b6 be", "b3", _("Closed: a 3 no longer fits.")),
        item(
            pieces.stone(),
            _(
                "Pair: discard two cards of one number, in any colours, and take the wishing stone with "
                "that number. There is one for each number from 1 to 9, and it must still be there."
            ),
        ),
        _pair_example(),
        ruling(_("A grey card may be half of a pair, and an end card may begin a row.")),
    )


def _pair_example() -> Html:
    pair = "r7", "b7"
    picture = map(pieces.card, pair), icon("i-next"), circle.gem(7)
    label = ", ".join(map(words.card_name, pair))
    return rules_page.example(picture, _("Two 7s win wishing stone 7."), label)


def _end() -> Child:
    return (
        h(
            "p",
            _(
                "The last round begins when a fifth row is closed, counting all players, "
                "or when the deck’s last card is drawn."
            ),
        ),
        h("p", _("In the last round, each player may play up to two cards. Nobody draws.")),
        ruling(_("Whoever brings on the last round draws no more cards, and plays last in it.")),
    )
