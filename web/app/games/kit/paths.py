"""Five winding paths, one a colour: what the base game's and the dice game's boards share."""

from collections.abc import Callable, Container, Sequence
from math import sin
from typing import Any

from app.games.kit import words
from app.games.kit.board import FIELD, Figure
from app.games.kit.drawing import Drawing
from app.games.kit.land import Cell, Way
from app.games.kit.offers import Offer
from app.games.kit.scene import Scene
from app.platform.i18n import _
from app.ui.widgets import signed
from keltis_core.boards.board import PATH_LENGTH
from keltis_core.notation import COLOURS, INDEX, START

FIELDS = tuple(f"{colour}{row}" for colour in COLOURS for row in range(1, PATH_LENGTH + 1))


def winding(lane: float, row: float) -> float:
    """Where a path runs at a row. It sets out from the middle of its lane, above its row of cards."""
    return round(0.05 + lane * 0.96 + 0.21 * sin(row * 0.92 + lane * 0.2 - 1.3), 2) if row else lane


WAYS = tuple(
    Way(winding(lane, row), row, winding(lane, row + 1), row + 1)
    for lane in range(len(COLOURS))
    for row in range(PATH_LENGTH)
)


def cells(dark: Container[str] = ()) -> list[Cell]:
    return [
        Cell(field, winding(INDEX[field[0]], row), row, field[0], None, "dark" * (field in dark), field[1])
        for field in FIELDS
        for row in [int(field[1])]
    ]


def on_paths(seat: int, steps: Sequence[int], large: int | None = None) -> list[Figure]:
    return [
        Figure(seat, "large" if INDEX[colour] == large else "small", f"{colour}{row}")
        for colour, row in zip(COLOURS, steps, strict=True)
        if row
    ]


def landings(drawing: Drawing[Any], scene: Scene[Any], moves: Sequence[str]) -> list[Offer]:
    """For each move such as `step g`, the field it leads to; or only for the figure that is picked."""
    offers = []
    for move in moves:
        walk = scene.preview(move).events[0]
        label = _("Move {outcome}", outcome=drawing.outcome(scene, move))
        piece, key = f"{walk.what} {walk.origin}", str(INDEX[move[-1]] + 1)
        offers.append(Offer(move, label, FIELD + walk.to, piece, key=key, badge=scene.gain(move)))
    return [offer for offer in offers if offer.piece in scene.picks] or offers


def describe_field(scene: Scene[Any], field: str) -> str:
    value = signed(scene.tableau.board.row_value(int(field[1:])))
    return _("{field} is worth {points}.", field=words.sentence(words.path_field_name(field)), points=value)


def describe_figures(
    names: Sequence[str], figures: Sequence[Figure], name_of: Callable[[str], str]
) -> list[str]:
    """A sentence for each player."""
    lines = []
    for seat, name in enumerate(names):
        places = [
            _("{field} (large)", field=name_of(field)) if size == "large" else name_of(field)
            for owner, size, field in figures
            if owner == seat and field != START
        ]
        listed = (
            _("Figures on {fields}.", fields=", ".join(places)) if places else _("No figure has set out.")
        )
        lines.append(f"{name}. {listed}")
    return lines


def describe_tiles(tile_at: Callable[[str], str]) -> list[str]:
    """A sentence for each path."""
    lines = []
    for colour in COLOURS:
        fields = (field for field in FIELDS if field[0] == colour and tile_at(field))
        listed = ", ".join(f"{field[1:]}: {words.tile_name(tile_at(field))}" for field in fields)
        lines.append(_("Path ({colour}): {fields}.", colour=words.colour_name(colour), fields=listed or "–"))
    return lines
