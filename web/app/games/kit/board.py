"""What changes on a board: tiles, figures, lights and the goal's count. Each is a region over the `Land`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from app.games.kit import land as lands
from app.games.kit import pieces, words
from app.games.kit.land import Land, Way, at
from app.games.kit.offers import Light, Lights, glow
from app.games.kit.scene import Scene, picker
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, language
from app.ui.regions import Region, slot
from app.ui.widgets import signed
from keltis_core.notation import START
from keltis_core.rules.events import Event

FIELD = "field-"  # a field's id begins with this


class Figure(NamedTuple):
    seat: int
    size: str
    field: str


class Handle(NamedTuple):
    """Makes a figure a control that picks it, and lets it be dragged."""

    label: str
    is_picked: bool
    key: str | None = None
    is_needed: bool = True  # else picking it only shows something


def regions(
    land: Land,
    scene: Scene[Any],
    lights: Lights,
    *,
    figures: Sequence[Figure],
    tiles: Mapping[str, str],
    goal: tuple[int, int],
    handles: Mapping[Figure, Handle] | None = None,
    ways: Sequence[Way] = (),
    veil: Html | None = None,
    veiled: Collection[str] = (),
) -> list[Region]:
    """`goal` is the figures in the goal area and the number that ends the game. `ways` are lit.

    `veil` lies over the board, and darkens the fields that are `veiled`.
    """
    lit = {place.removeprefix(FIELD): light for place, light in lights.items() if place.startswith(FIELD)}
    walks = tuple(event for event in scene.events if event.kind == "walk")
    trails = tuple(event for event in scene.news if event.kind == "walk")
    held = handles or {}
    own = frozenset(figure for figure in figures if scene.legal and figure.seat == scene.view.seat)
    sides = _sides(own, held, lit)
    return [
        Region("board", _board, (land,)),
        Region("goal", _goal, goal),
        Region("tokens", _tokens, (land, tiles, veiled)),
        Region("trails", _trails, (land, trails)),
        Region("lights", _lights, (land, _beside_figures(lit, sides), ways, veil)),
        Region(
            "figures",
            _figures,
            (land, figures, scene.colours, walks, trails, held, own, sides, {*tiles}, bool(veil)),
        ),
    ]


def handles(scene: Scene[Any], figures: Mapping[Figure, str], is_needed: bool = True) -> dict[Figure, Handle]:
    """For the viewer's figures, each given with the name of its field."""
    return {
        figure: Handle(
            words.sentence(f"{words.figure_name(figure.size)} ({field})"),
            f"{figure.size} {figure.field}" in scene.picks,
            is_needed=is_needed,
        )
        for figure, field in figures.items()
    }


def explain(scene: Scene[Any], kind: str, name: str) -> str:
    """The tooltips of the rows' values and of the goal."""
    if kind == "value":
        points = signed(scene.tableau.board.row_value(int(name)))
        return _("A figure at this stage is worth {points}.", points=points)
    return _(
        "The end zone is the top three stages. The game ends when so many figures, of all players "
        "together, stand there."
    )


def _board(land: Land) -> Html:
    layers = (slot("div.layer", name, aria_hidden=True) for name in ("trails", "tokens"))
    live = slot("div.layer", "lights"), slot("div.layer", "figures")
    return lands.draw(land, layers, live, head=slot("div.goal-count", "goal", data_tip="goal"))


def _goal(count: int, limit: int) -> Child:
    sockets = (h("i.full" if place < count else "i") for place in range(limit))
    return h("span", _("End zone: {count} of {limit}", count=count, limit=limit)), h("span.sockets", sockets)


def _tokens(land: Land, tiles: Mapping[str, str], veiled: Collection[str]) -> list[Html]:
    return [_token(field, *land.places[field], tile, field in veiled) for field, tile in tiles.items()]


@lru_cache(maxsize=128)
def _token(field: str, lane: float, row: int, tile: str, is_dimmed: bool) -> Html:
    return h(
        f"span.lying{classes(dimmed=is_dimmed)}", pieces.token(tile), id=f"tile-{field}", style=at(lane, row)
    )


def way_of(land: Land, here: str, there: str, colour: str = "") -> Way:
    """A way from the start rises straight from the board's edge."""
    lane, row = land.places[there]
    return Way(*land.places.get(here, (lane, 0)), lane, row, colour, is_direct=not land.ways)


def _trails(land: Land, walks: Sequence[Event]) -> Html | None:
    """Footprints behind the rivals' latest steps."""
    steps = [way_of(land, walk.origin, walk.to).between_stones() for walk in walks]
    return lands.ways(land, steps, "trail") if steps else None


def _lights(land: Land, lights: Mapping[str, Light], ways: Sequence[Way], veil: Html | None) -> Child:
    return (
        veil,
        lands.ways(land, (way.between_stones() for way in ways), "lit") if ways else None,
        [
            glow(light, style=at(*land.places[field]), data_tip=f"field {field}")
            for field, light in lights.items()
        ],
    )


def _sides(own: Collection[Figure], held: Collection[Figure], lights: Lights) -> dict[Figure, str]:
    """The mover's figures that step aside, to the left or the right of their field.

    They keep clear of each other's controls, and of the middle of a field that can be tapped.
    """
    sides = {}
    for figure in own:
        is_on_control = figure.field in lights and bool(lights[figure.field].attributes)
        is_paired = all(figure._replace(size=size) in own for size in ("small", "large"))
        if is_on_control or (is_paired and figure in held):
            sides[figure] = "right" if is_paired and figure.size == "large" else "left"
    return sides


def _beside_figures(lights: Lights, sides: Mapping[Figure, str]) -> Lights:
    """Tell each light where a figure has stepped aside on its field, so that its badge can make room."""
    marked = dict(lights)
    for figure, side in sides.items():
        if light := marked.get(figure.field):
            marked[figure.field] = light._replace(style=f"{light.style}.figure-{side}")
    return marked


def _figures(
    land: Land,
    figures: Sequence[Figure],
    colours: Sequence[int],
    walks: Sequence[Event],
    trails: Sequence[Event],
    handles: Mapping[Figure, Handle],
    own: Collection[Figure],
    sides: Mapping[Figure, str],
    covered: set[str],
    is_veiled: bool,
) -> list[Html]:
    """`own` are those of the player who may move. On `covered` fields they line up left of the tile."""
    seats = max((figure.seat for figure in figures), default=0) + 1

    def place(seat: int, field: str) -> tuple[float, int]:
        return land.places.get(field) or ((seat + 0.5) * land.lanes / seats - 0.5, 0)

    # A crowd stands in two ranks, the large figures at the back.
    crowds = Counter(figure.field for figure in figures)
    behind: Counter[str] = Counter()
    ranks = [0] * len(figures)
    for index, (seat, size, field) in sorted(enumerate(figures), key=lambda each: each[1].size):
        if field == START:
            ranks[index] = seat
        elif crowds[field] > 2 and (size == "large" or behind[field] < crowds[field] // 2):
            ranks[index], behind[field] = 1, behind[field] + 1
    groups = [(figure.field, rank) for figure, rank in zip(figures, ranks, strict=True)]
    abreast = Counter(groups)
    twins = Counter(figures)
    arrivals = {Figure(walk.seat, walk.what, walk.to): walk.origin for walk in walks}
    moved = {(walk.seat, walk.what, walk.to) for walk in trails}
    placed: dict[object, int] = {}
    drawn = []
    for figure, group in zip(figures, groups, strict=True):
        nth, twin = placed.get(group, 0), placed.get(figure, 0)
        placed[group], placed[figure] = nth + 1, twin + 1
        room = 0.8 * land.lanes / seats if figure.field == START else 0.8
        handle, side = handles.get(figure), sides.get(figure)
        look = classes(
            moved=not twin and figure in moved,
            touchable=figure in own,
            aside=side,
            to_right=side == "right",
            held=handle and not twin,
            dimmed=is_veiled and not (handle and handle.is_picked),
            crowded=crowds[figure.field] > 2,
            behind=group[1] and figure.field != START and not side,
            by_tile=figure.field in covered,
            roomy=crowds[figure.field] > 1 and figure.field not in covered,
        )
        last = abreast[group] - 1
        slot = -twin if side else nth - last if figure.field in covered else nth - last / 2
        spot = _Spot(*place(figure.seat, figure.field), slot, room / abreast[group])
        origin = None
        if figure in arrivals and twin == twins[figure] - 1:
            former = figure._replace(field=arrivals[figure])
            origin = _Origin(*place(figure.seat, former.field), _figure_id(former, twins[former]))
        drawn.append(_standing(figure, colours[figure.seat], twin, spot, look, origin, handle, language()))
    return drawn


class _Spot(NamedTuple):
    lane: float
    row: int
    slot: float  # places to the right of where a single figure stands
    gap: float  # the widest step between them, in lanes


class _Origin(NamedTuple):
    """Where a figure has just come from."""

    lane: float
    row: int
    id: str  # the figure's id there


def _figure_id(figure: Figure, twin: int) -> str:
    return f"figure-{figure.seat}-{figure.size}-{figure.field}-{twin}"


@lru_cache(maxsize=256)
def _standing(
    figure: Figure,
    colour: int,
    twin: int,
    spot: _Spot,
    look: str,
    origin: _Origin | None,
    handle: Handle | None,
    _language: str,
) -> Html:
    style = f"{at(spot.lane, spot.row)};--slot:{spot.slot:g};--gap:{spot.gap:.2f}"
    if origin:
        style += f";--dx:{origin.lane - spot.lane:.2f};--dy:{origin.row - spot.row}"
    picture = pieces.figure(colour, figure.size)
    is_explained = not handle and figure.field != START
    return h(
        f"span.stand.{figure.size}{look}{classes(walks=origin, waits=not spot.row)}",
        _grip(figure, twin, handle, picture) if handle else picture,
        id=_figure_id(figure, twin),
        data_was=origin.id if origin else None,
        style=style,
        data_tip=f"field {figure.field}" if is_explained else None,
    )


def _grip(figure: Figure, twin: int, handle: Handle, picture: Html) -> Html:
    """Equal figures on one field share a control: the first is the button, and the others are its labels."""
    name = f"pick-{figure.size}-{figure.field}"
    if twin:
        return h("label.twin", picture, for_=name)
    control = picker(f"{figure.size} {figure.field}", 0, handle.is_picked, handle.key)
    if not handle.is_needed:
        control["data_pick"] = None
    selector = f"button.grip{classes(ready=handle.is_needed)}"
    return h(selector, picture, id=name, aria_label=handle.label, data_drag=True, **control)
