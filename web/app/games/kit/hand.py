"""The tray of the card games: the deck, the discard piles and the hand."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from app.games.kit import pieces, words
from app.games.kit.offers import Light, Lights, glow
from app.games.kit.scene import Scene, picker
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, language, ngettext
from app.ui.regions import Region, slot
from app.ui.widgets import icon
from keltis_core.rules.hands import HAND_SIZE


class _Held(NamedTuple):
    card: str
    twin: int  # how many equal cards lie before it
    key: int  # its digit; 0 while it cannot be picked
    is_picked: bool
    is_stuck: bool
    is_new: bool
    is_partner: bool
    chances: tuple[tuple[str, str], ...]  # by verb


def regions(
    scene: Scene[Any], lights: Lights, ranks: Sequence[str], partners: Collection[str]
) -> list[Region]:
    """`partners` are the cards that would make a pair with the picked one."""
    tableau = scene.tableau
    piles = dict(zip(tableau.PACK.colours, tableau.piles, strict=True))
    over_piles = {source: lights.get(f"pile-{source}") for source in ("deck", *piles)}
    visitors = {
        event.what[0]: scene.colours[event.seat]
        for event in scene.news
        if event.kind in ("discard", "unlay", "draw")
    }
    return [
        Region("tray", _tray),
        Region("piles", _piles, (tableau.deck_size, piles, tableau.closed, visitors)),
        Region("pile-lights", _pile_lights, (over_piles,)),
        Region("hand", _hand, (_held(scene, ranks, partners), tableau.hand_sizes[scene.view.seat])),
    ]


def cards_in(move: str) -> list[str]:
    """The cards that a move takes from the hand."""
    verb, *named = move.split()
    return {"play": named[:1], "discard": named, "pair": named}.get(verb, [])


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


def _piles(
    deck: int, piles: Mapping[str, tuple[str, ...]], closed: str, visitors: Mapping[str, int]
) -> Child:
    top = pieces.card_back() if deck else h("span.card.slot"), h("span.count", deck)
    return (
        h("div.pile.deck", top, id="pile-deck", data_tip="deck", role="img", aria_label=deck_label(deck)),
        [
            _pile(colour, pile, colour in closed, visitors.get(colour), language())
            for colour, pile in piles.items()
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


def _pile_lights(lights: Mapping[str, Light | None]) -> Child:
    return [
        glow(light, style=f"--column:{column}", data_tip=f"pile {source}", data_shows=f"pile-{source}")
        for column, (source, light) in enumerate(lights.items(), 1)
        if light
    ]


def _held(scene: Scene[Any], ranks: Sequence[str], partners: Collection[str]) -> list[_Held]:
    hand = list(scene.view.hand)
    if scene.settings.choice("sort") == "number":
        hand.sort(key=lambda card: ranks.index(card[1:]))
    playable = scene.tableau.turn_of(scene.view.seat, scene.tableau.phase).playable(hand)
    usable = {card for move in scene.legal for card in cards_in(move)}
    held = []
    for place, card in enumerate(hand):
        twin = hand[:place].count(card)
        is_picked = f"{twin}:{card}" in scene.picked
        held.append(
            _Held(
                card,
                twin,
                key=place + 1 if card in usable else 0,
                is_picked=is_picked,
                is_stuck=card not in playable,
                is_new=twin < scene.drawn.count(card),
                is_partner=card in partners and not is_picked,
                chances=() if twin else _chances(scene, card),
            )
        )
    return held


def _chances(scene: Scene[Any], card: str) -> tuple[tuple[str, str], ...]:
    """Of the best moves with this card, the first of each kind."""
    by_verb: dict[str, str] = {}
    for move, chance in scene.chances:
        if card in cards_in(move):
            by_verb.setdefault(move.partition(" ")[0], chance)
    return tuple(sorted(by_verb.items(), reverse=True))


def _hand(held: list[_Held], size: int) -> Child:
    """The cards that the view lacks lie face down."""
    any_pick = any(one.key for one in held)
    cards = [_hand_card(one, any_pick and not one.key, language()) for one in held]
    return cards + [pieces.card_back()] * (size - len(held) if held else HAND_SIZE)


@lru_cache(maxsize=256)
def _hand_card(held: _Held, is_barred: bool, _language: str) -> Html:
    card = held.card
    face, label = pieces.card_face(card), words.card_name(card)
    shared: dict[str, Any] = {"id": f"card-{card}-{held.twin}", "data_new": held.is_new}
    if not held.key:  # still a button, so that the browser keeps the card as it is
        look = classes(stuck=held.is_stuck, barred=is_barred)
        return h(
            f"button.card.c-{card[0]}{look}", face, type="button", disabled=True, aria_label=label, **shared
        )
    if held.is_stuck:
        label = _("{card}, cannot be played", card=label)
    if held.is_partner:
        label = _("{card}, makes a pair", card=label)
    deeds = {"play": _("Play"), "pair": _("Pair"), "discard": _("Discard")}
    signs = {"play": icon("i-up"), "discard": icon("i-trash")}  # a pair's chance is on its wishing stone
    if held.chances:  # in the order in which they are seen, so that speech input finds the card
        verbs, chances = zip(*held.chances, strict=True)
        label = f"{label}; {' / '.join(chances)} ({' / '.join(deeds[verb] for verb in verbs)})"
    style = classes(stuck=held.is_stuck, partner=held.is_partner, marked=held.chances)
    return h(
        f"button.card.c-{card[0]}{style}",
        face,
        pieces.stone() if held.is_partner else None,
        (h("span.badge", signs[verb], f" {chance}") for verb, chance in held.chances if verb in signs),
        aria_label=label,
        data_drag=True,
        **shared,
        **picker(card, held.twin, held.is_picked, str(held.key)),
    )
