"""Neue Wege's fixed drawing: a moor with ways that branch, each in the colour of the card that it needs."""

from collections.abc import Container, Mapping

from app.games.kit import land, pieces, words
from app.games.kit.board import way_of
from app.games.kit.land import Cell, Land, Way
from app.platform.html import Html, h
from app.ui.widgets import signed
from keltis_core.boards.new_ways import Field, NewWaysBoard
from keltis_core.notation import START
from keltis_core.rules.new_ways import SET_POINTS, SET_SIZE


def lanes_of(fields: Mapping[str, Field]) -> dict[str, float]:
    """Where each field is drawn, in as many columns as the fullest row has fields.

    A field's letter gives its place across the board, and neighbours are pushed a column apart. Where
    every row begins with the same letter, the letters only count the fields, and each row is centred.
    """
    rows: dict[int, list[str]] = {}
    for name, field in fields.items():
        if name != START:
            rows.setdefault(field.row, []).append(name)
    spans = {row: (fields[names[0]].lane, fields[names[-1]].lane) for row, names in rows.items()}
    firsts, lasts = zip(*spans.values(), strict=True)
    left, right, last_column = min(firsts), max(lasts), max(map(len, rows.values())) - 1
    places = {}
    for row, names in rows.items():
        shift, before = (right - spans[row][1]) / 2 if max(firsts) == left else 0, -1.0
        for nth, name in enumerate(names, 1):
            wanted = (fields[name].lane + shift - left) * last_column / (right - left)
            places[name] = before = min(max(wanted, before + 1), last_column - (len(names) - nth))
    return places


@land.per_board
def land_of(board: NewWaysBoard) -> Land:
    fields, lanes = board.fields, lanes_of(board.fields)
    cells = [
        Cell(name, lanes[name], field.row, field.colour, carved=words.place_name(name))
        for name, field in fields.items()
        if name != START
    ]
    ways = [
        Way(
            lanes[here if field.row else there],
            field.row,
            lanes[there],
            fields[there].row,
            fields[there].colour,
            is_run=field.colour == fields[there].colour,
        )
        for here, field in fields.items()
        for there in field.next
    ]
    a_set = h("span.a-set", pieces.stones("g" * SET_SIZE), h("b", signed(SET_POINTS)))
    plaque = land.scale(pieces.stones("ryb"), board.stones, a_set)
    return Land(board.rows, cells, ways, plaque, land.horizon("mountains", "stone-circle"), style="branching")


def way_on(board: NewWaysBoard, here: str, there: str) -> Way:
    return way_of(land_of(board), here, there, board.fields[there].colour)


def mist(board: NewWaysBoard, field: str, near: Container[str]) -> Html:
    """Lies over the board, and the routes from a field are drawn again on top of it."""
    drawn, ways = land_of(board), board.ways_from(field)
    passed = {name for way in ways for name in way}
    routes = (way_on(board, *way) for way in ways)
    cells = (cell for cell in drawn.cells if cell.name in passed)
    stones = (land.stone(cell, drawn.slab, "div" if cell.name in near else "div.far") for cell in cells)
    return h("div.mist", land.ways(drawn, routes, "all"), stones, aria_hidden=True, data_stacked=True)
