"""A player's six rows, each laid downwards with what it is worth; and the same in words."""

from functools import lru_cache

from app.games.kit import pieces, rows, words
from app.platform.html import Html, classes, h
from app.platform.i18n import _, language
from app.ui.widgets import signed
from keltis_core.rules.card_game import GREY, PACK, CardGameTableau, CardRow, is_closed, numbers_in


def points_of(tableau: CardGameTableau, seat: int) -> dict[str, int]:
    """By colour, for the rows that have been begun."""
    return {line.where: line.points for line in tableau.score_lines(seat) if line.where}


def draw(seat: int, laid: tuple[CardRow, ...], points: dict[str, int], grown: set[str]) -> list[Html]:
    return [
        _column(seat, colour, row, points.get(colour, 0), colour in grown, language())
        for colour, row in zip(PACK.colours, laid, strict=True)
    ]


@lru_cache(maxsize=64)
def _column(seat: int, colour: str, row: CardRow, points: int, is_news: bool, _language: str) -> Html:
    return h(
        f"div.column.c-{colour}{classes(shut=is_closed(row), news=is_news)}",
        (_cards(row), _worth(colour, row, points)) if row else pieces.symbol(colour),
        id=f"row-{seat}-{colour}",
        style=f"--under:{max(len(row) - 1, 1)}",
        data_stacked=True,
        data_tip=f"row {seat} {colour}",
        role="img",
        aria_label=describe(colour, row, points),
    )


def _cards(row: CardRow) -> tuple[Html | None, Html]:
    """The last card lies on top. Of each card under it, the upper edge shows."""
    *under, last = row
    edges = [h(f"i.c-{card[0]}", pieces.rank(card)) for card in under]
    return h("span.edges", edges) if edges else None, pieces.card(last)


def _worth(colour: str, row: CardRow, points: int) -> Html:
    is_open = colour != GREY and not is_closed(row)
    arrow = rows.arrow(numbers_in(row)) if is_open else None
    return h(f"span.row-worth{classes(minus=points < 0)}", arrow, h("b", signed(points) if points else 0))


def describe(colour: str, row: CardRow, points: int) -> str:
    if not row:
        return rows.describe(colour, ())
    name, ranks = words.sentence(words.colour_name(colour)), ", ".join(map(words.rank_name, row))
    if colour == GREY:
        cards = f"{name}: {ranks}."
    elif is_closed(row):
        cards = _("{colour}: {numbers}; closed.", colour=name, numbers=ranks)
    else:
        cards = rows.describe(colour, numbers_in(row))
    return f"{cards} {_('Worth {points}.', points=signed(points))}"


def describe_all(name: str, tableau: CardGameTableau, seat: int) -> str:
    points = points_of(tableau, seat)
    laid = [
        describe(colour, row, points[colour]) for colour in PACK.colours if (row := tableau.row(seat, colour))
    ]
    return f"{name}. {' '.join(laid) or _('No rows yet.')}"
