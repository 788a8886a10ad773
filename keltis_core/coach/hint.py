"""A hint: the expert's move, and the plainest true thing that speaks for it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from keltis_core.bots import choose_move
from keltis_core.notation import COLOUR_OF, COLOURS, INDEX, NUMBER_OF
from keltis_core.rules import rows
from keltis_core.rules.dice import without
from keltis_core.rules.rows import Row
from keltis_core.view import Preview, View


class Reason(NamedTuple):
    """A code for the page to put into words, with the number or the colour that the words need."""

    code: str
    amount: int = 0
    colour: str = ""


class Hint(NamedTuple):
    move: str
    reason: Reason


def hint(view: View[Any], budget: float | None = 1.0) -> Hint:
    move = choose_move(view, "expert", budget)
    return Hint(move, reason_for(view, move))


def reason_for(view: View[Any], move: str) -> Reason:
    if view.legal_moves() == [move]:
        return Reason("only_move")
    verb, _, target = move.partition(" ")
    preview = view.preview(move)
    if preview.ends_game and not preview.reveals:
        return Reason("wins" if view.seat in preview.winners else "ends")
    return _reward(preview) or (
        _BY_VERB[verb](view, target) if verb in _BY_VERB else _progress(view, preview)
    )


def _reward(preview: Preview) -> Reason | None:
    for event in preview.events:
        if event.kind == "points":
            return Reason("points", int(event.what))
        if event.kind in ("stone", "leprechaun", "discard_tile"):
            return Reason(event.kind)
        if event.kind == "clover":
            return Reason("clover_step" if preview.events[0].kind not in ("keep", "take") else "clover_turn")
    return None


def _progress(view: View[Any], preview: Preview) -> Reason:
    gain = preview.scores[view.seat] - view.tableau.scores()[view.seat]
    return Reason("gains", gain) if gain > 0 else Reason("prepares")


def _row(view: View[Any], card: str, seat: int | None = None) -> Row:
    row: Row = view.tableau.rows[view.seat if seat is None else seat][COLOUR_OF[card]]
    return row


def _fits(view: View[Any], card: str, seat: int | None = None) -> bool:
    return rows.accepts(_row(view, card, seat), NUMBER_OF[card])


def _shut_out(view: View[Any], card: str) -> int:
    """How many cards or tiles that the seat could still get would no longer fit after this one."""
    numbers = rows.shut_out(_row(view, card), NUMBER_OF[card])
    lying = view.tableau.face_up if view.game == "tiles" else view.tableau.piles[COLOUR_OF[card]]
    live = (*view.unseen(), *view.hand, *lying)
    return sum(other[0] == card[0] and NUMBER_OF[other] in numbers for other in live)


def _lay(view: View[Any], target: str) -> Reason:
    card = target or view.tableau.flipped[-1]
    if not _row(view, card):
        held = sum(other[0] == card[0] for other in view.hand) - 1
        return Reason("starts_with_more", held) if held > 0 else Reason("starts")
    lost = _shut_out(view, card)
    return Reason("tile_gap" if view.game == "tiles" else "card_gap", lost) if lost else Reason("no_gap")


def _leave(view: View[Any], _target: str) -> Reason:
    tile = view.tableau.flipped[-1]
    if not _row(view, tile):
        return Reason("poor_start")
    lost = _shut_out(view, tile)
    return Reason("costly_gap", lost) if lost else Reason("no_gain")


def _discard(view: View[Any], card: str) -> Reason:
    if _fits(view, card):
        return Reason("spare")
    is_safe = not any(_fits(view, card, seat) for seat in range(view.tableau.seats))
    return Reason("fits_nobody" if is_safe else "does_not_fit")


def _draw(view: View[Any], source: str) -> Reason:
    if source == "deck":
        return Reason("last_card" if view.tableau.deck_size == 1 else "fresh_card")
    return Reason("fits" if _fits(view, view.tableau.piles[INDEX[source]][-1]) else "slows")


def _reroll(view: View[Any], faces: str) -> Reason:
    held = without(view.tableau.dice, faces)
    colours = [colour for colour in COLOURS if colour in held]
    if colours:
        return Reason("holds_colour", colour=colours[0]) if len(colours) == 1 else Reason("holds_choices")
    return Reason({0: "holds_nothing", 1: "tries_for_stone"}.get(len(held), "holds_stone"))


def _skip(view: View[Any], _target: str) -> Reason:
    previews = map(view.preview, view.legal_moves())
    would_lose = any(preview.ends_game and view.seat not in preview.winners for preview in previews)
    return Reason("would_lose" if would_lose else "stays")


_BY_VERB: dict[str, Callable[[View[Any], str], Reason]] = {
    "play": _lay,
    "take": _lay,
    "keep": lambda view, target: Reason("good_dice") if view.game == "dice" else _lay(view, target),
    "leave": _leave,
    "flip": lambda view, target: Reason("nothing_urgent"),
    "discard": _discard,
    "unlay": lambda view, target: Reason("reopens"),
    "draw": _draw,
    "enter": lambda view, size: Reason(f"{size}_figure"),
    "reroll": _reroll,
    "skip": _skip,
}
