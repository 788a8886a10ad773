"""The cards or tiles not yet seen. They lie over the board, each colour above the player's row of it."""

from collections import Counter
from typing import Any

from app.games.kit import pieces, words
from app.games.kit.drawing import Drawing
from app.games.kit.scene import Scene
from app.platform.html import Child, classes, h
from app.platform.i18n import _, ngettext
from app.ui.widgets import icon_button, spoken
from keltis_core.rules.card_game import is_end_card


def panel(drawing: Drawing[Any], scene: Scene[Any]) -> Child:
    unseen, colours, ranks = Counter(scene.view.unseen()), drawing.colours, drawing.ranks
    fitting = Counter({card: n for card, n in unseen.items() if drawing.fits(scene, card)})

    def cell(card: str) -> Child:
        face = drawing.face(scene.tableau, card)
        copy = h(
            f"span.copy.c-{card[0]}{classes(out=not fitting[card])}",
            pieces.rank(card),
            spoken(words.rank_name(card)) if is_end_card(card) else None,
            face and pieces.token(face),
        )
        return h(
            "td", [copy] * unseen[card], spoken(_("does not fit")) if unseen[card] > fitting[card] else None
        )

    heads = (
        h("th", pieces.symbol(colour), spoken(words.colour_name(colour)), scope="col") for colour in colours
    )
    counts = (h("td", sum(fitting[f"{colour}{rank}"] for rank in ranks)) for colour in colours)
    lines = (h("tr", h("td"), (cell(f"{colour}{rank}") for colour in colours)) for rank in ranks[::-1])
    foot = h("tfoot", h("tr", h("th", _("Still fit"), scope="row"), counts))
    close = icon_button("i-close", _("Close"), "unseen", id="close-unseen")
    return (
        h(
            "div.unseen-head",
            h("p", h("b", _("Not yet seen"), ":"), " ", _summary(drawing, scene, unseen.total())),
            close,
        ),
        h("table.unseen", h("thead.sr-only", h("tr", h("td"), heads)), h("tbody", lines), foot),
    )


def _summary(drawing: Drawing[Any], scene: Scene[Any], count: int) -> Child:
    if not drawing.has_hands:
        return ngettext("{n} tile lies face down.", "{n} tiles lie face down.", count)
    text = _("{name} took and still holds: {cards}.")
    held = [
        " " + text.format(name=scene.names[seat], cards=", ".join(map(words.card_name, cards)))
        for seat, cards in enumerate(drawing.known_cards(scene.tableau))
        if cards and seat != scene.view.seat
    ]
    in_deck = ngettext(
        "{n} of these {count} cards is in the deck.",
        "{n} of these {count} cards are in the deck.",
        scene.tableau.deck_size,
        count=count,
    )
    return in_deck, held
