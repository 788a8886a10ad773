"""The log, which unfolds in the tray's place. A line, when pressed, points at what it speaks of."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from app.games.kit import pieces
from app.games.kit.drawing import Drawing
from app.platform.html import Child, Html, h
from app.platform.i18n import _, language
from app.table import narration
from app.ui.widgets import icon_button
from keltis_core.game import Played
from keltis_core.rules.events import Event


def panel(
    drawing: Drawing[Any],
    history: Sequence[Played],
    names: Sequence[str],
    colours: Sequence[int],
    pointed: tuple[str, ...],
) -> Child:
    lines = [
        _line(turn, events, names[seat], colours[seat], pointed == places, places, drawing, language())
        for turn, (seat, events) in enumerate(narration.turns(narration.events_of(history)), 1)
        for places in [_places(drawing, events)]
    ]
    return (
        h("ol.log", reversed(lines)) if lines else h("p", _("No move has been made yet.")),
        icon_button("i-close", _("Close"), "log", id="close-log"),
    )


def _places(drawing: Drawing[Any], events: Sequence[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(drawing.place_of, events))))


@lru_cache(maxsize=256)
def _line(
    turn: int,
    events: tuple[Event, ...],
    name: str,
    colour: int,
    is_pressed: bool,
    places: tuple[str, ...],
    drawing: Drawing[Any],
    _language: str,
) -> Html:
    parts = (("; " if place else ": ", _shown(event, drawing)) for place, event in enumerate(events))
    words = h("small", turn), pieces.figure(colour), h("span", h("b", name), parts)
    if not places:
        return h("li", h("div", words))
    ids = ",".join(places)
    control = h("button", words, type="button", data_action="point", data_value=ids, aria_pressed=is_pressed)
    return h("li", control)


def _shown(event: Event, drawing: Drawing[Any]) -> str:
    """Dice are quicker to see than to read."""
    said = narration.phrase(event, drawing)
    if event.kind != "roll":
        return said
    given_up = (map(pieces.die, event.origin), "↻") if event.origin else None
    return h("span.logged-dice", given_up, map(pieces.die, event.what), role="img", aria_label=said)
