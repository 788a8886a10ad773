"""The game's pieces as pictures. They hold no words, so each is built once. See `styles/2-pieces.css`."""

from functools import cache

from app.platform.html import Html, h, join
from app.ui.widgets import icon
from keltis_core.rules.card_game import is_end_card


def colour_class(colour: str) -> str:
    return "c-joker" if colour == "*" else f"c-{colour}"


@cache
def symbol(colour: str) -> Html:
    return icon("sym-joker" if colour == "*" else f"sym-{colour}", f"symbol.{colour_class(colour)}")


@cache
def stone(colour: str = "") -> Html:
    """A wishing stone; one of Neue Wege has a colour, and shows its symbol."""
    return h(f"span.gem.c-{colour or 's'}", icon("stone", "art"), symbol(colour) if colour else None)


@cache
def stones(colours: str) -> Html:
    """A few wishing stones that overlap."""
    return h("span.gems", map(stone, colours))


@cache
def token(tile: str) -> Html:
    """A tile or special field: stone, stone g, clover, discard, leprechaun, forbidden, +2, or heap g4."""
    kind, _, colour = tile.partition(" ")
    if kind == "stone":
        return h("span.token.bare", stone(colour))
    if kind == "heap":
        left = colour[1:]
        return h(f"span.token.bare.heap{'.spent' * (left == '0')}", stone(colour[0]), h("span.left", left))
    if kind.startswith("+"):
        return h("span.token.points", kind, aria_hidden=True)
    return h("span.token.bare" if kind == "forbidden" else "span.token", icon(kind, "art"))


@cache
def figure(colour: int, size: str = "small") -> Html:
    """A figure in one of the players' four colours, each with a shape of its own."""
    layers = ["figure-mantle", f"figure-{colour}", "figure-torc"] if size == "large" else [f"figure-{colour}"]
    return h(
        f"svg.figure.seat-{colour}.{size}", (h("use", href=f"#{part}") for part in layers), aria_hidden=True
    )


@cache
def rank(card: str) -> Html:
    """A card's number, or the gate that an end card shows in its place."""
    return icon("end-card", "gate") if is_end_card(card) else join(card[1:])


@cache
def card_face(card: str) -> Html:
    """The inside of an element with the classes `card` and `c-<colour>`."""
    return join(h("b", rank(card)), symbol(card[0]))


@cache
def card(name: str) -> Html:
    return h(f"span.card.c-{name[0]}", card_face(name), aria_hidden=True)


@cache
def chip(name: str) -> Html:
    """A card or tile as small as a word."""
    return h(f"span.took.c-{name[0]}", symbol(name[0]), rank(name))


@cache
def card_back() -> Html:
    return h("span.card.back", aria_hidden=True)


@cache
def tile(name: str, face: str = "") -> Html:
    """A tile of the tile game."""
    return h(
        f"span.tile.c-{name[0]}{'.faced' if face else ''}",
        card_face(name),
        token(face) if face else None,
        aria_hidden=True,
    )


@cache
def tile_back() -> Html:
    return h("span.tile.back", aria_hidden=True)


@cache
def die(face: str) -> Html:
    return h(f"span.die.c-{face}", stone() if face == "s" else symbol(face), aria_hidden=True)
