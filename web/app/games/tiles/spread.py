"""The tiles on their cloth. Each keeps its place, face down or face up, until somebody takes it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from app.games.kit import pieces, words
from app.games.kit.board import FIELD
from app.games.kit.offers import Light, Lights
from app.games.kit.scene import Scene, picker
from app.games.tiles.places import PLACES
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import language, ngettext
from app.ui.regions import Region, slot
from app.ui.widgets import spoken
from keltis_core.rules.tiles import TilesTableau

HEAP = "heap"  # the one face-down tile that keyboards and screen readers are offered
PART = 5  # places in a region


class _Open(NamedTuple):
    tile: str
    face: str
    look: str
    visitor: int | None = None  # the colour of the rival who has just left it
    is_picked: bool | None = None  # None unless it can be picked


# What is on a place: a tile face up, one face down (True), or none (False); and its light.
_Spot = tuple[_Open | bool, Light | None]


def regions(scene: Scene[TilesTableau], lights: Lights) -> list[Region]:
    tableau, order = scene.tableau, scene.gestures.order
    spots: list[_Spot] = [(True, None)] * len(PLACES)
    turned = tableau.flipped[-1] if tableau.phase == "decide" else ""
    visitors = {event.what: scene.colours[event.seat] for event in scene.news if event.kind == "leave"}
    for place, tile in zip(order, tableau.flipped, strict=False):
        if tile == turned:
            is_picked = tile in scene.picks if scene.legal else None
            spots[place] = _Open(tile, tableau.board.faces.get(tile, ""), ".turned", None, is_picked), None
        elif tile in tableau.face_up:
            is_stuck = not tableau.ending and not tableau.fits(scene.view.seat, tile)
            look = classes(stuck=is_stuck, left_here=tile in visitors)
            lying = _Open(tile, tableau.board.faces.get(tile, ""), look, visitors.get(tile))
            spots[place] = lying, lights.get(FIELD + tile)
        else:
            spots[place] = False, None
    if HEAP in lights:
        spots[order[len(tableau.flipped)]] = True, lights[HEAP]
    return [
        Region("board", _cloth),
        Region("left", _left, (tableau.face_down,)),
        *(Region(f"spots-{first}", _part, (first, spots[first : first + PART])) for first in PLACES[::PART]),
    ]


def name(tile: str, face: str | None) -> str:
    return f"{words.card_name(tile)} ({words.tile_name(face)})" if face else words.card_name(tile)


def face_down(count: int) -> str:
    return ngettext("{n} tile lies face down.", "{n} tiles lie face down.", count)


def _cloth() -> Html:
    parts = (slot("div.part", f"spots-{first}") for first in PLACES[::PART])
    return h("div.runner", slot("p.left", "left", data_tip="heap"), h("div.spread", h("div.spots", parts)))


def _left(count: int) -> Child:
    return h("span", face_down(count)) if count else None


def _part(first: int, spots: Sequence[_Spot]) -> list[Html]:
    return [
        _lit(place, lying, light) if light else _unlit(place, lying, language())
        for place, (lying, light) in enumerate(spots, first)
    ]


def _spot(place: int, look: str, *content: Child, **attributes: Any) -> Html:
    """No two neighbours lie quite alike."""
    turn, right, down = place**2 * 7 % 37 - 18, place**3 % 19 - 9, place**2 * 5 % 23 - 11
    askew = f"--turn:{turn}deg;--nudge:{right}% {down}%"
    return h(f"div.spot.{look}", content, style=askew, **attributes)


@lru_cache(maxsize=256)
def _unlit(place: int, lying: _Open | bool, _language: str) -> Html:
    if not isinstance(lying, _Open):
        return (
            _spot(place, "down", data_action="turn_over", data_value=place, data_tap=True)
            if lying
            else _spot(place, "bare")
        )
    label, picture = name(lying.tile, lying.face), _picture(lying)
    if lying.is_picked is None:
        piece = h("span.piece", picture, role="img", aria_label=label)
    else:
        control = picker(lying.tile, 0, lying.is_picked)
        piece = h("button.piece", picture, id="flipped", aria_label=label, data_drag=True, **control)
    return _spot(place, lying.look, piece, id=FIELD + lying.tile, data_tip=f"tile {lying.tile}")


def _lit(place: int, lying: _Open | bool, light: Light) -> Html:
    badge = h("span.badge", light.badge, aria_hidden=True) if light.badge else None
    picture = _picture(lying) if isinstance(lying, _Open) else None
    control = h(
        f"button.piece.{light.style}",
        picture,
        badge,
        spoken(light.label),
        data_tap=not picture,
        **light.attributes,
    )
    if not isinstance(lying, _Open):
        return _spot(place, "down", control, id=HEAP)
    return _spot(place, lying.look, control, id=FIELD + lying.tile, data_tip=f"tile {lying.tile}")


def _picture(lying: _Open) -> Child:
    return pieces.tile(lying.tile, lying.face), None if lying.visitor is None else pieces.figure(
        lying.visitor
    )
