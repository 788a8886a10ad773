"""A player's rows of tiles, each with its direction and what it is worth."""

from functools import lru_cache

from app.games.kit import pieces
from app.games.kit.rows import arrow, buried, describe
from app.platform.html import Html, classes, h
from app.platform.i18n import language
from app.ui.widgets import signed
from keltis_core.boards.tiles import TilesBoard
from keltis_core.notation import COLOURS
from keltis_core.rules.rows import Row, Rows

ROOM = 3  # a player's tiles are all sized for the longest row, and for at least this many


def rows(seat: int, laid: Rows, board: TilesBoard, grown: set[str]) -> list[Html]:
    drawn, longest = [], max(ROOM, *map(len, laid))
    for colour, row in zip(COLOURS, laid, strict=True):
        faces = tuple(board.faces.get(f"{colour}{number}", "") for number in row)
        points = board.row_value(len(row))
        drawn.append(_row(seat, colour, row, faces, points, longest, colour in grown, language()))
    return drawn


@lru_cache(maxsize=64)
def _row(
    seat: int,
    colour: str,
    row: Row,
    faces: tuple[str, ...],
    points: int,
    longest: int,
    is_news: bool,
    _language: str,
) -> Html:
    tiles = (pieces.tile(f"{colour}{number}", face) for number, face in zip(row, faces, strict=True))
    worth = h("span.worth", arrow(row), h("b", signed(points)))
    gains = h("span.gains", (pieces.token(face) for face in faces if face))  # where the tiles are too small
    return h(
        f"div.rack.c-{colour}{classes(news=is_news, long=len(row) > ROOM + 1)}",
        (h("span.laid", buried(row), tiles, data_stacked=True), gains, worth)
        if row
        else pieces.symbol(colour),
        id=f"row-{seat}-{colour}",
        style=f"--longest:{longest};--under:{max(len(row) - 1, 1)}",
        data_tip=f"row {seat} {colour}",
        role="img",
        aria_label=f"{describe(colour, row)} {signed(points)}",
    )
