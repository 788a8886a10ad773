"""The log of all turns. A line, when pressed, points at what it speaks of."""

from collections.abc import Sequence
from typing import Any

from app.games.kit import pieces
from app.games.kit.drawing import Drawing
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.table import narration
from app.table.frame import Frame
from app.ui.regions import Region, slot
from app.ui.widgets import icon_button
from keltis_core.game import Played
from keltis_core.rules.events import Event

PAGE = 4  # turns


def regions(drawing: Drawing[Any], scene: Scene[Any], frame: Frame) -> list[Region]:
    """In pages, so that a move redraws only the latest."""
    turns = list(narration.turns(narration.events_of(frame.history)))
    firsts = range(0, len(turns), PAGE)[::-1]
    shared = drawing, scene.names, scene.colours, scene.pointed
    pages = (Region(f"log-{first}", _page, (first, turns[first : first + PAGE], *shared)) for first in firsts)
    mark = Region("log-mark", join, (_latest_move_of(scene.view.seat, frame.history),))
    return [Region("log", _panel, (firsts, frame.log == "unfolded")), mark, *pages]


def _latest_move_of(seat: int, history: Sequence[Played]) -> int:
    return next((n for n in range(len(history), 0, -1) if history[n - 1].seat == seat), 0)


def _panel(firsts: range, can_close: bool) -> Child:
    """Scrolled back, it stays put while the rivals move. The viewer's own move brings it to the present."""
    mark = slot("div", "log-mark", hidden=True, data_rewinds=True)
    pages = [slot("ol.log", f"log-{first}") for first in firsts] or h("p", _("No move has been made yet."))
    close = icon_button("i-close", _("Close"), "log", id="close-log") if can_close else None
    return h("div", mark, pages, id="log-lines"), close


def _page(
    first: int,
    turns: Sequence[tuple[int, tuple[Event, ...]]],
    drawing: Drawing[Any],
    names: Sequence[str],
    colours: Sequence[int],
    pointed: tuple[str, ...],
) -> Child:
    numbered = reversed(list(enumerate(turns, first + 1)))
    return [_line(n, events, names[seat], colours[seat], pointed, drawing) for n, (seat, events) in numbered]


def _line(
    turn: int,
    events: Sequence[Event],
    name: str,
    colour: int,
    pointed: tuple[str, ...],
    drawing: Drawing[Any],
) -> Html:
    places = tuple(dict.fromkeys(filter(None, map(drawing.place_of, events))))
    parts = (("; " if place else ": ", _shown(event, drawing)) for place, event in enumerate(events))
    words = h("small", turn), pieces.figure(colour), h("span", h("b", name), parts)
    if not places:
        return h("li", h("div", words))
    ids = ",".join(places)
    control = h(
        "button", words, type="button", data_action="point", data_value=ids, aria_pressed=pointed == places
    )
    return h("li", control)


def _shown(event: Event, drawing: Drawing[Any]) -> str:
    """Dice are quicker to see than to read."""
    said = narration.phrase(event, drawing)
    if event.kind != "roll":
        return said
    given_up = (map(pieces.die, event.origin), "↻") if event.origin else None
    return h("span.logged-dice", given_up, map(pieces.die, event.what), role="img", aria_label=said)
