"""The parts that the rules pages of the games with cards share."""

from app.games.kit import pieces, rules_page
from app.games.kit.rules_page import item, token
from app.platform.html import Child, h
from app.platform.i18n import _
from keltis_core.boards.board import Board


def figures() -> Child:
    figures = pieces.figure(0), pieces.figure(0, "large")
    return item(
        figures,
        _("You have four small figures and one large. The large one counts double, minus points too."),
    )


def hand() -> Child:
    return h(
        "p",
        _(
            "You hold eight cards. Each colour has 0 to 10 twice; "
            "with two players, 30 cards are put away unseen."
        ),
    )


def rows() -> Child:
    return (
        h(
            "p",
            _(
                "A row goes up or down, and its first two different numbers decide which. "
                "Equal numbers and gaps are fine."
            ),
        ),
        rules_page.row("g2 g5 g5 g8", "g1", _("Going up: a 1 no longer fits.")),
        rules_page.row("p9 p9 p6 p3", "p4", _("Going down: a 4 no longer fits.")),
    )


def number_tile() -> Child:
    return token("+2", _("Number: everyone who arrives scores it at once. It is never doubled."))


def end() -> Child:
    return (
        h(
            "p",
            _(
                "The game ends at once when a fifth figure, counting all players, enters the end "
                "zone: the top three stages. Its tile does nothing."
            ),
        ),
        h("p", _("It also ends when the deck’s last card is drawn.")),
    )


def score(board: Board) -> Child:
    text = _(
        "Add up your figures’ values (the large one doubled), bonus points and wishing stones. "
        "A figure at the start scores 0."
    )
    return h("p", text), rules_page.row_values(board)


def tie() -> Child:
    return h(
        "p",
        _(
            "The highest total wins. "
            "Tied players share the win, unless the option lets wishing stones decide."
        ),
    )
