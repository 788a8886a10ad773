"""The middle of the table: nine standing stones that hold the wishing stones, and how near the end is."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from app.games.kit import pieces, scale
from app.games.kit.offers import Light, Lights, glow
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, language
from app.ui.regions import Region, slot
from app.ui.widgets import icon
from keltis_core.boards.board import Board
from keltis_core.rules.card_game import CLOSED_LIMIT, LAST_CARDS, STONES, CardGameTableau

STONE = "stone-"  # a wishing stone's id begins with this
SOME_CARDS = h("span.some-laid", pieces.card("g2"), pieces.card("g5"), aria_hidden=True)


def regions(scene: Scene[CardGameTableau], lights: Lights, in_reach: Collection[int]) -> list[Region]:
    """`in_reach` are the stones for which the hand has a pair."""
    tableau = scene.tableau
    winners = {number: (scene.colours[seat], scene.names[seat]) for number, seat in owners(tableau).items()}
    lit = {number: lights[place] for number in STONES if (place := f"{STONE}{number}") in lights}
    is_last_round = tableau.phase == "last" and not tableau.ending
    return [
        Region("board", _board, (tableau.board,)),
        Region("goal", _last_cards, (tableau.last_cards,))
        if is_last_round
        else Region("goal", _closed_rows, (tableau.closed_rows,)),
        Region("circle", _circle, (winners, in_reach)),
        Region("circle-lights", _lights, (lit,)),
    ]


def owners(tableau: CardGameTableau) -> dict[int, int]:
    """By a wishing stone's number: the seat that has won it."""
    return {number: seat for seat, numbers in enumerate(tableau.stone_numbers) for number in numbers}


def gem(number: int) -> Html:
    return h("span.numbered", pieces.stone(), h("b", number), aria_hidden=True)


def describe_stone(number: int, winner: str | None) -> str:
    if winner is None:
        return _("Wishing stone {n}: still to be won.", n=number)
    return _("Wishing stone {n}: won by {name}.", n=number, name=winner)


def _board(board: Board) -> Html:
    stones = slot("div.circle", "circle"), slot("div.circle.lights", "circle-lights")
    return h(
        "div.hilltop",
        slot("div.countdown-place", "goal", data_tip="goal"),
        h("div.circles", stones, role="group", aria_label=_("Wishing stones")),
        scale.scales(SOME_CARDS, board),
    )


def _closed_rows(count: int) -> Child:
    gates = (h("i.full" if place < count else "i", icon("end-card", "gate")) for place in range(CLOSED_LIMIT))
    words = _("Closed: {count}/{limit}", count=min(count, CLOSED_LIMIT), limit=CLOSED_LIMIT)
    return h("div.countdown", h("span", words), h("span.marks", gates))


def _last_cards(left: int) -> Child:
    cards = (h("i.full" if place < left else "i") for place in range(LAST_CARDS))
    words = _("Last cards: {n}", n=left)
    return h("div.countdown.last-round", h("span", words), h("span.marks.last-cards", cards))


def _circle(winners: Mapping[int, tuple[int, str]], in_reach: Collection[int]) -> Child:
    return [_standing_stone(number, winners.get(number), number in in_reach, language()) for number in STONES]


@lru_cache(maxsize=64)
def _standing_stone(number: int, winner: tuple[int, str] | None, is_in_reach: bool, _language: str) -> Html:
    """`winner` is the colour and the name of whoever has its wishing stone."""
    colour, name = winner or (None, None)
    return h(
        f"div.standing-stone{classes(won=winner, in_reach=is_in_reach)}",
        icon("standing-stone", "art"),
        gem(number) if colour is None else (h("b", number), pieces.figure(colour)),
        id=f"{STONE}{number}",
        data_stacked=True,
        data_tip=f"stone {number}",
        role="img",
        aria_label=describe_stone(number, name),
    )


def _lights(lit: Mapping[int, Light]) -> Child:
    return [glow(light, style=f"--column:{n}", data_tip=f"stone {n}") for n, light in lit.items()]
