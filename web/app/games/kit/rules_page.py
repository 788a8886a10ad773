"""The parts that a rules page is made of, drawn with the game's own pieces. See `styles/learn.css`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.games.kit import pieces, words
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _
from app.ui.widgets import icon, number
from keltis_core.boards.board import Board


class RulesPage(NamedTuple):
    aim: Child
    turn: Child
    specials: Child
    end: Child
    score: Child
    origin: str  # where the built-in board comes from; in a game without a board, the rules
    specials_title: str = ""  # in place of "Tiles and spaces"


def section(title: str, *content: Child) -> Html:
    return h("section.rule", h("h3", title), content)


def steps(*texts: str) -> Html:
    return h("ol.steps", (h("li", text) for text in texts))


def item(picture: Child, text: str) -> Html:
    """A piece, and what it does."""
    return h("p.item", h("span.specimen", picture, aria_hidden=True), h("span", text))


def token(tile: str, text: str) -> Html:
    return item(pieces.token(tile), text)


def ruling(text: str) -> Html:
    """A point on which the rulebook is silent or unclear."""
    return h("p.ruling", h("b", _("Our ruling:")), " ", text)


def example(picture: Child, caption: str, label: str) -> Html:
    return h("figure.example", h("div", picture, role="img", aria_label=label), h("figcaption", caption))


def row(laid: str, refused: str, caption: str, draw: Callable[[str], Html] = pieces.card) -> Html:
    """A row of cards or tiles, and one that does not fit it."""
    picture = map(draw, laid.split()), h("span.refused", draw(refused), icon("i-close"))
    return example(picture, caption, ", ".join(map(words.card_name, laid.split())))


def table(heading: str, values: Sequence[int], first: int = 0, goal_from: int | None = None) -> Html:
    """Points by a count. The last entry covers higher counts, unless the entries are a board's rows."""
    counts = range(first, first + len(values))
    styles = [classes(goal=goal_from is not None and count >= goal_from) for count in counts]
    labels = [f"{count}{'+' * (count == counts[-1] and goal_from is None)}" for count in counts]
    entries = (
        h(f"div{style}", h("dt", label), h(f"dd{classes(minus=value < 0)}", number(value)))
        for label, value, style in zip(labels, values, styles, strict=True)
    )
    return h("figure.points-by", h("figcaption", heading), h("dl", entries))


def row_values(board: Board) -> Html:
    heading = _("Points for a figure, by stage; the end zone is framed")
    return table(heading, board.rows, first=1, goal_from=board.first_goal_row)


def stone_values(board: Board) -> Html:
    return table(_("Points by number of wishing stones"), board.stones)


def tie() -> Child:
    return h("p", _("The highest total wins. Tied players share the win."))
