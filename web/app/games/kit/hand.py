"""The tray of the card games: the deck, the discard piles and the hand."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from app.games.kit import pieces, words
from app.games.kit.offers import Light, Lights, glow
from app.games.kit.scene import Scene, picker
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, language, ngettext
from app.ui.regions import Region, slot
from app.ui.widgets import icon
from keltis_core.notation import COLOURS, NUMBER_OF
from keltis_core.rules.hands import HAND_SIZE

SOURCES = ("deck", *COLOURS)


class _Held(NamedTuple):
    card: str
    twin: int  # how many equal cards lie before it
    key: int  # its digit; 0 while it cannot be picked
    is_picked: bool
    is_stuck: bool
    is_new: bool
    chances: tuple[str, str]  # for playing it, and for discarding it


def regions(scene: Scene[Any], lights: Lights) -> list[Region]:
    tableau = scene.tableau
    visitors = {
        event.what[0]: scene.colours[event.seat]
        for event in scene.news
        if event.kind in ("discard", "unlay", "draw")
    }
    return [
        Region("tray", _tray),
        Region("piles", _piles, (tableau.deck_size, tableau.piles, tableau.closed, visitors)),
        Region("pile-lights", _pile_lights, tuple(lights.get(f"pile-{source}") for source in SOURCES)),
        Region("hand", _hand, (_held(scene), tableau.hand_sizes[scene.view.seat])),
    ]


def pile_label(colour: str, pile: tuple[str, ...]) -> str:
    return words.card_name(pile[-1]) if pile else _("empty pile ({colour})", colour=words.colour_name(colour))


def deck_label(size: int) -> str:
    return ngettext("deck, {n} card", "deck, {n} cards", size)


def _tray() -> Child:
    piles = slot("div.piles", "piles"), slot("div.piles.lights", "pile-lights")
    return (
        h("div.supply", piles, data_stacked=True, role="group", aria_label=_("Deck and discard piles")),
        slot("div.hand", "hand", data_stacked=True, role="group", aria_label=_("Hand")),
    )


def _piles(deck: int, piles: tuple[tuple[str, ...], ...], closed: str, visitors: Mapping[str, int]) -> Child:
    top = pieces.card_back() if deck else h("span.card.slot"), h("span.count", deck)
    return (
        h("div.pile.deck", top, id="pile-deck", data_tip="deck", role="img", aria_label=deck_label(deck)),
        [
            _pile(colour, pile, colour in closed, visitors.get(colour), language())
            for colour, pile in zip(COLOURS, piles, strict=True)
        ],
    )


@lru_cache(maxsize=32)
def _pile(colour: str, pile: tuple[str, ...], is_closed: bool, visitor: int | None, _language: str) -> Html:
    """`visitor` is the colour of the rival who last put a card here, or took one."""
    return h(
        f"div.pile{classes(closed=is_closed, deep=len(pile) > 1)}",
        pieces.card(pile[-1]) if pile else h(f"span.card.slot.c-{colour}", pieces.symbol(colour)),
        h("span.count", len(pile)) if len(pile) > 1 else None,
        None if visitor is None else pieces.figure(visitor),
        id=f"pile-{colour}",
        data_tip=f"pile {colour}",
        role="img",
        aria_label=pile_label(colour, pile),
    )


def _pile_lights(*lights: Light | None) -> Child:
    return [
        glow(light, style=f"--column:{column}", data_tip=f"pile {source}", data_shows=f"pile-{source}")
        for column, (source, light) in enumerate(zip(SOURCES, lights, strict=True), 1)
        if light
    ]


def _held(scene: Scene[Any]) -> list[_Held]:
    hand, legal = list(scene.view.hand), scene.legal
    if scene.settings.choice("sort") == "number":
        hand.sort(key=NUMBER_OF.__getitem__)
    own_turn = scene.tableau.copy()
    own_turn.to_move = scene.view.seat
    stuck = set(hand).difference(own_turn.playable(hand))
    held = []
    for place, card in enumerate(hand):
        twin, play, discard = hand[:place].count(card), f"play {card}", f"discard {card}"
        key = place + 1 if discard in legal or play in legal else 0
        chances = (scene.chance(play), scene.chance(discard)) if scene.chances and not twin else ("", "")
        is_picked, is_new = f"{twin}:{card}" in scene.picked, twin < scene.drawn.count(card)
        held.append(_Held(card, twin, key, is_picked, card in stuck, is_new, chances))
    return held


def _hand(held: list[_Held], size: int) -> Child:
    """The cards that the view lacks lie face down."""
    any_pick = any(one.key for one in held)
    cards = [_hand_card(one, any_pick and not one.key, language()) for one in held]
    return cards + [pieces.card_back()] * (size - len(held) if held else HAND_SIZE)


@lru_cache(maxsize=256)
def _hand_card(held: _Held, is_barred: bool, _language: str) -> Html:
    card, (played, discarded) = held.card, held.chances
    face, label = pieces.card_face(card), words.card_name(card)
    shared: dict[str, Any] = {"id": f"card-{card}-{held.twin}", "data_new": held.is_new}
    if not held.key:  # still a button, so that the browser keeps the card as it is
        look = classes(stuck=held.is_stuck, barred=is_barred)
        return h(
            f"button.card.c-{card[0]}{look}", face, type="button", disabled=True, aria_label=label, **shared
        )
    if held.is_stuck:
        label = _("{card}, cannot be played", card=label)
    said = [label, played and f"{played} {_('Play')}", discarded and f"{discarded} {_('Discard')}"]
    return h(
        f"button.card.c-{card[0]}{classes(stuck=held.is_stuck, marked=played or discarded)}",
        face,
        h("span.badge", icon("i-up"), f" {played}") if played else None,
        h("span.badge", icon("i-trash"), f" {discarded}") if discarded else None,
        aria_label="; ".join(filter(None, said)),
        data_drag=True,
        **shared,
        **picker(card, held.twin, held.is_picked, str(held.key)),
    )
