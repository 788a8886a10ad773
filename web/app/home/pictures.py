"""A picture of each game, laid out from its own pieces. See `styles/home.css`."""

from functools import cache

from app.games import pieces
from app.html import Child, Html, h


@cache
def picture(game: str) -> Html:
    parts: dict[str, Child] = {
        "base": (map(pieces.card, ("g3", "y5", "b8")), pieces.figure(0, "large")),
        "new-ways": (
            h("svg.fork", h("path", d="M50 60V42M50 42 22 18M50 42l28-24"), viewBox="0 0 100 60"),
            map(pieces.stone, "pb"),
            pieces.figure(2, "large"),
        ),
        "tiles": (pieces.tile_back(), pieces.tile("p2", "clover"), pieces.tile("r7", "stone")),
        "dice": map(pieces.die, "ysb"),
    }
    return h(f"span.picture.of-{game}", parts[game], aria_hidden=True)
