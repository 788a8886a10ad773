"""A player's rows: as cards, and in words, which the tile game shares."""

from functools import lru_cache
from typing import Any

from app.games.kit import pieces, words
from app.games.kit.scene import Scene
from app.platform.html import Html, classes, h
from app.platform.i18n import _, language
from app.ui.widgets import icon
from keltis_core.notation import COLOURS, INDEX, NUMBERS
from keltis_core.rules.rows import Row, Rows, accepts, direction, shut_out

ARROWS = {1: "i-up", -1: "i-down"}


def draw(seat: int, rows: Rows, grown: set[str]) -> list[Html]:
    """Each row as its last card, beside the edges of those under it."""
    laid = zip(COLOURS, rows, strict=True)
    return [_row(seat, colour, row, colour in grown, language()) for colour, row in laid]


@lru_cache(maxsize=64)
def _row(seat: int, colour: str, row: Row, is_news: bool, _language: str) -> Html:
    if row:
        face = pieces.card_face(f"{colour}{row[-1]}")
        content = [buried(row), h(f"span.card.c-{colour}", face, _onward(row))]
    else:
        content = [h(f"span.card.slot.c-{colour}", pieces.symbol(colour))]
    return h(
        f"div.row.c-{colour}{classes(empty=not row, news=is_news)}",
        content,
        id=f"row-{seat}-{colour}",
        style=f"--under:{max(len(row) - 1, 1)}",
        data_stacked=True,
        data_tip=f"row {seat} {colour}",
        role="img",
        aria_label=describe(colour, row),
    )


def buried(row: Row) -> Html | None:
    """The numbers under a row's last piece."""
    return h("span.buried", (h("i", number) for number in row[:-1])) if len(row) > 1 else None


def arrow(row: Row) -> Html | None:
    """Which way a row runs, once that is fixed."""
    return icon(ARROWS[direction(row)]) if direction(row) else None


def _onward(row: Row) -> Html | None:
    if not direction(row):
        return None
    fits = words.number_ranges([other for other in NUMBERS if accepts(row, other)])
    return h("span.onward", arrow(row), data_fits=fits)


def explain(scene: Scene[Any], name: str) -> str:
    """The tooltip for `row <name>`."""
    seat, colour = name.split()
    return describe(colour, scene.tableau.rows[int(seat)][INDEX[colour]])


def describe(colour: str, row: Row) -> str:
    values = {"colour": words.sentence(words.colour_name(colour)), "numbers": ", ".join(map(str, row))}
    if not row:
        return _("{colour}: no row yet.", **values)
    if not direction(row):
        return _("{colour}: {numbers}; may still go up or down.", **values)
    if direction(row) > 0:
        return _("{colour}: {numbers}; going up.", **values)
    return _("{colour}: {numbers}; going down.", **values)


def describe_all(name: str, rows: Rows) -> str:
    laid = [describe(colour, row) for colour, row in zip(COLOURS, rows, strict=True) if row]
    return f"{name}. {' '.join(laid) or _('No rows yet.')}"


def shut_out_note(row: Row, number: int, possible: set[int] | None = None) -> str:
    """The aid: which numbers a play would shut out, of those that can still come."""
    lost = [other for other in shut_out(row, number) if other in (NUMBERS if possible is None else possible)]
    return (
        _("Then {numbers} will no longer fit.", numbers=words.number_ranges(lost))
        if lost
        else _("You skip no number.")
    )
