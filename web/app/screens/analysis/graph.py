"""The graph of winning chances. Its lines stretch with the page, and its marks keep their size."""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Sequence

from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.table.coaching import percent
from app.ui.regions import slot
from app.ui.widgets import icon_button
from keltis_core.coach.review import MISTAKE, Review


def strip(turn: int, turns: int, said: str, can_go_back: bool, can_go_on: bool) -> Child:
    """The graph between its two buttons. The slider that lies over it is for keys and screen readers."""
    slider = h(
        "input",
        type="range",
        id="turn-slider",
        min=1,
        max=turns + 1,
        value=turn,
        data_change="turn",
        aria_label=_("Turn"),
        aria_valuetext=said,
    )
    cursor = h("i.cursor", style=f"left:{_x(turn - 1, turns)}%")
    return (
        _step("back", _("One move back"), "ArrowLeft", can_go_back),
        h("div.graph", h("div.plot", slot("div.curves", "curves", aria_hidden=True), cursor), slider),
        _step("next", _("One move on"), "ArrowRight", can_go_on),
    )


def _step(name: str, label: str, key: str, is_possible: bool) -> Html:
    """At either end it stays a button, so that it keeps the focus."""
    return icon_button(
        f"i-{name}", label, name, id=f"step-{name}", aria_keyshortcuts=key, aria_disabled=not is_possible
    )


def curves(review: Review, turns: int, seat: int, names: Sequence[str], colours: Sequence[int]) -> Child:
    """The chosen seat's chance is the filled area. With two players the other's is the rest."""

    def points(of: int) -> str:
        return " ".join(f"{_x(n, turns)},{_y(chances[of])}" for n, chances in enumerate(review.chances))

    reach = _x(max(0, len(review.chances) - 1), turns)
    others = [other for other in range(len(names)) if other != seat] if len(names) > 2 else []
    lines = h(
        "svg",
        h("polygon.area", points=f"0,100 {points(seat)} {reach},100"),
        h("polyline.even", points=f"0,{_y(1 / len(names))} 100,{_y(1 / len(names))}"),
        (h(f"polyline.rival.seat-{colours[other]}", points=points(other)) for other in others),
        h("polyline.own", points=points(seat)),
        _columns(review, turns, seat),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    return lines, _marks(review, turns, seat), h("span.whose", _("Chance: {name}", name=names[seat]))


def chances_text(review: Review, turn: int, names: Sequence[str]) -> str:
    """Every seat's chance as a turn begins, if it is known yet."""
    chances = review.chances[turn - 1] if turn <= len(review.chances) else ()
    return ", ".join(f"{name} {percent(chance)}" for name, chance in zip(names, chances, strict=False))


def _columns(review: Review, turns: int, seat: int) -> Iterator[Html]:
    """A tap goes to the turn's beginning, or to the mistake that is marked in it."""
    worst = {
        bisect(review.numbers, each.number): each.number for each in review.costliest(seat, MISTAKE)[::-1]
    }
    for turn in range(1, turns + 2):
        action, value = ("jump", worst[turn]) if turn in worst else ("turn", turn)
        x, width = _x(turn - 1.5, turns), _x(1, turns)
        yield h("rect", x=x, width=width, height=100, data_action=action, data_value=value)


def _marks(review: Review, turns: int, seat: int) -> Iterator[Html]:
    """Luck is marked where it has struck, and a mistake where it could still be avoided."""
    luck = [("luck", bisect_left(review.numbers, swing.number), swing.number) for swing in review.swings]
    mistakes = [
        ("mistake", bisect(review.numbers, verdict.number) - 1, verdict.number)
        for verdict in review.costliest(seat, MISTAKE)
    ]
    for kind, index, moves in luck + mistakes:
        if index < len(review.chances):
            place = f"left:{_x(index, turns)}%;top:{_y(review.chances[index][seat])}%"
            yield h(f"i.dot.{kind}", style=place, data_action="jump", data_value=moves)


def _x(index: float, turns: int) -> float:
    return round(100 * index / max(1, turns), 2)


def _y(chance: float) -> float:
    return round(100 * (1 - chance), 1)
