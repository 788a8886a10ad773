"""What a player can do now, as data, and the controls that are made from it.

Each legal move has one control with `data-move`: its first offer's. Further places for the same move
call the action `place`. `scripts/drag.js` reads `data-drag`, `data-takes` and `data-only`.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from app.games.kit.scene import Scene
from app.platform.html import Child, Html, classes, h
from app.ui.widgets import icon, spoken

ASKING = "to"  # the token `to:<place>` is picked while the player says which of a place's offers is meant
ENDING_ICONS = {"ends": "i-warning", "wins": "i-crown"}


class Offer(NamedTuple):
    move: str
    label: str
    place: str = ""  # the id of what is tapped, or dropped on; without one it is a button in the bar
    piece: str = ""  # what can be picked and carried there, by its `data-pick`
    onto: str = ""  # the id of where the place's own piece can be carried, as a card from the deck
    then: str = ""  # a second move that the same gesture makes
    key: str = ""
    badge: str = ""  # a few letters on the place
    detail: Child = None  # a button's second line
    picture: Child = None  # on a button, before its words
    style: str = ""  # of a button: primary or narrow; of a place: foremost, which then gets the focus
    is_solo: bool = False  # of several picked pieces, no other can be carried there


def ending_style(scene: Scene[Any], offers: Sequence[Offer]) -> str:
    """`ends` if one of them loses the game at once, `wins` if one wins it, or ""."""
    endings = [ending for offer in offers if (ending := scene.ending(offer.move, offer.then))]
    return "" if not endings else "wins" if all(ending.is_win for ending in endings) else "ends"


class Light(NamedTuple):
    """A place that stands out. With attributes, it is a button."""

    style: str
    badge: str = ""
    attributes: Mapping[str, Any] = {}
    label: str = ""


Lights = Mapping[str, Light]  # by the id of the place


def asked_place(scene: Scene[Any]) -> str:
    return next((token[len(ASKING) + 1 :] for token in scene.picked if token.startswith(f"{ASKING}:")), "")


def lights(scene: Scene[Any], offers: Sequence[Offer]) -> dict[str, Light]:
    by_place: dict[str, list[Offer]] = {}
    owners: dict[str, Offer] = {}
    for offer in offers:
        owners.setdefault(offer.move, offer)
        if offer.place:
            by_place.setdefault(offer.place, []).append(offer)
    return {
        place: _light(scene, here, len(here) == 1 and owners[here[0].move] is here[0] and not here[0].then)
        for place, here in by_place.items()
    }


def _light(scene: Scene[Any], here: Sequence[Offer], owns_move: bool) -> Light:
    first = here[0]
    attributes: dict[str, Any] = {
        "type": "button",
        "id": f"to-{first.place}",
        "data_takes": first.move if first.piece in scene.picks else None,
        "data_only": first.piece if first.is_solo else None,
        "data_drag": first.onto or None,
        "aria_keyshortcuts": first.key or None,
    }
    attributes |= (
        {"data_move": first.move} if owns_move else {"data_action": "place", "data_value": first.place}
    )
    chances = " ".join(filter(None, (scene.chance(offer.then or offer.move) for offer in here)))
    style = classes(
        hinted=any(scene.hint == (offer.then or offer.move) for offer in here),
        marked=chances,
        foremost=first.style == "foremost",
    )
    badges = "/".join(dict.fromkeys(offer.badge for offer in here[:2])) + "…" * (len(here) > 2)
    label = " / ".join(offer.label for offer in here)
    return Light(
        f"lit{style}.{ending_style(scene, here)}", chances or badges, attributes, f"{label} {chances}".strip()
    )


def glow(light: Light | None, selector: str = "", **more: Any) -> Html | None:
    """A light, to be laid over its place."""
    if not light:
        return None
    return h(
        f"{'button' if light.attributes else 'span'}.light.{light.style}.{selector}",
        h("span.badge", light.badge, aria_hidden=True) if light.badge else None,
        spoken(light.label) if light.label else None,
        **(light.attributes or {"aria_hidden": True}),
        **more,
    )


def buttons(scene: Scene[Any], offers: Sequence[Offer]) -> list[Html]:
    """The offers that have no place on the table."""
    return [_button(scene, offer) for offer in offers if not offer.place]


def _button(scene: Scene[Any], offer: Offer) -> Html:
    ends, chance = ending_style(scene, [offer]), scene.chance(offer.move)
    return h(
        f"button.choice.{offer.style}.{ends}{classes(hinted=offer.move == scene.hint, marked=chance)}",
        h("span.label", icon(ENDING_ICONS[ends]) if ends else None, offer.picture, offer.label),
        h("small", offer.detail) if offer.detail else None,
        h("span.badge", chance) if chance else None,
        type="button",
        id=f"move-{offer.move.replace(' ', '-')}",
        data_move=offer.move,
        aria_keyshortcuts=offer.key or None,
    )
