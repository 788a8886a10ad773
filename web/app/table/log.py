"""The log of all turns, in pictures, with their words for a screen reader.

A line, when pressed, points at what it speaks of.
"""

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
from app.ui.widgets import icon, icon_button, spoken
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
    said = "; ".join(narration.phrase(event, drawing) for event in events)
    deeds = h(
        "span.turn-deeds",
        h("b", name),
        spoken(f": {said}"),
        (_deed(event, drawing) for event in events),
        title=said,
    )
    words = h("small", turn), pieces.figure(colour), deeds
    if not places:
        return h("li", h("div", words), id=f"log-turn-{turn}")
    ids = ",".join(places)
    control = h(
        "button", words, type="button", data_action="point", data_value=ids, aria_pressed=pointed == places
    )
    return h("li", control, id=f"log-turn-{turn}")


def _deed(event: Event, drawing: Drawing[Any]) -> Html | None:
    picture = _picture(event, drawing)
    return h("span.deed", picture, aria_hidden=True) if picture else None


def _picture(event: Event, drawing: Drawing[Any]) -> Child:
    """An event at a glance. Nothing for what most turns hold, such as a draw from the deck."""
    match event.kind:
        case "play" if event.to not in ("", event.what[0]):
            return pieces.chip(event.what), "→", pieces.symbol(event.to)
        case "play" | "keep" | "take":
            return pieces.chip(event.what)
        case "discard" | "unlay":
            return icon("i-trash"), pieces.chip(event.what)
        case "leave":
            return pieces.chip(event.what), narration.phrase(event, drawing)
        case "draw":
            return "+", pieces.chip(event.what)
        case "roll":
            return "↻" if event.origin else None, h("span.logged-dice", map(pieces.die, event.what))
        case "walk" if drawing.shares_ways:
            return "→ ", drawing.field_name(event.to)
        case "walk":
            return "→", pieces.symbol(event.to[0]), event.to[1:]
        case "points":
            return pieces.token(event.what)
        case "stone":
            return pieces.stone(event.what)
        case "clover" | "leprechaun" | "discard_tile":
            return pieces.token(event.kind.removesuffix("_tile"))
        case "flip" | "draw_deck" | "close":
            return None
    return narration.phrase(event, drawing)
