"""Each player's place at the table. The viewer's is below the board; the rivals follow in turn order."""

from typing import Any

from app.games.kit import pieces
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Light, Lights, glow
from app.games.kit.scene import Scene
from app.games.ladder import portrait
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game.opponents import label_of
from app.table.frame import Frame
from app.ui.regions import Region, slot
from app.ui.widgets import number, spoken


def regions(drawing: Drawing[Any], scene: Scene[Any], frame: Frame, lights: Lights) -> list[Region]:
    viewer, seats = scene.view.seat, scene.tableau.seats
    parts = [Region("players", _places, (viewer, seats))]
    for seat in range(seats):
        over_rows = {place[-1]: light for place, light in lights.items() if place.startswith(f"row-{seat}")}
        badge = frame.badges[seat] if frame.badges else None
        if scene.series and scene.series.scores:
            total = number(sum(earlier[seat] for earlier in scene.series.scores))
            badge = badge, h("span.series-total", h("span", _("Series"), ": "), total)
        standing = seat, scene.colours[seat], scene.scores[seat], seat == frame.to_move
        name = scene.names[seat], frame.levels[seat], badge, drawing.latest(scene, seat)
        parts += (
            Region(f"standing-{seat}", _standing, standing),
            Region(f"name-{seat}", _name, name),
            drawing.stones(scene, seat),
            drawing.rows(scene, seat),
            Region(f"row-lights-{seat}", _row_lights, (seat, drawing.colours, over_rows)),
        )
    return parts


def _places(viewer: int, seats: int) -> Child:
    return [
        h(
            "div.player.own" if seat == viewer else "div.player",
            slot("div.name", f"name-{seat}"),
            slot("div.standing", f"standing-{seat}"),
            slot("div.purse", f"purse-{seat}"),
            slot("div.rows", f"rows-{seat}"),
            slot("div.rows.lights", f"row-lights-{seat}"),
            id=f"player-{seat}",
            role="listitem",
            style=f"--after:{(seat - viewer) % seats}",
        )
        for seat in range(seats)
    ]


def _standing(seat: int, colour: int, score: int, is_to_move: bool) -> Child:
    return (
        pieces.figure(colour),
        h("span.score", spoken(_("Score:")), number(score), id=f"score-{seat}", data_tip=f"score {seat}"),
        h("span.turn", spoken(_("To move"))) if is_to_move else None,
    )


def _name(name: str, level: str | None, badge: Child, latest: Child) -> Child:
    return (
        h("b", name),
        badge,
        latest or (h("small", portrait(level), label_of(name, level)) if level else None),
    )


def _row_lights(seat: int, colours: str, lights: dict[str, Light]) -> Child:
    return [
        glow(
            light,
            style=f"--column:{colours.index(colour) + 1}",
            data_tip=f"row {seat} {colour}",
            data_shows=f"row-{seat}-{colour}",
        )
        for colour, light in lights.items()
    ]
