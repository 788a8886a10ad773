"""What the drawings of the two games share in which cards move figures over a board."""

from typing import Any

from app.games.kit import board, rows
from app.games.kit.scene import Scene
from app.platform.i18n import _
from app.ui.regions import Region
from keltis_core.notation import COLOUR_OF
from keltis_core.rules.rows import Row

TOPICS = ("row", "goal", "value")  # what `explain` knows


def rows_of(scene: Scene[Any], seat: int, grown: set[str]) -> Region:
    return Region(f"rows-{seat}", rows.draw, (seat, scene.tableau.rows[seat], grown))


def own_row(scene: Scene[Any], card: str) -> Row:
    row: Row = scene.tableau.rows[scene.view.seat][COLOUR_OF[card]]
    return row


def describe(scene: Scene[Any]) -> list[str]:
    return [
        _("Figures in the end zone: {n}.", n=scene.tableau.in_goal),
        *map(rows.describe_all, scene.names, scene.tableau.rows),
    ]


def explain(scene: Scene[Any], kind: str, name: str) -> str:
    if kind == "row":
        return rows.explain(scene, name)
    text = board.explain(scene, kind, name)
    return f"{text} {_('The large figure counts double.')}" if kind == "value" else text


def explain_tile(tile: str) -> str:
    if tile.startswith("+"):
        return _("Whoever arrives here scores {points} at once.", points=tile)
    return _("The first to arrive here takes the wishing stone.") if tile else ""
