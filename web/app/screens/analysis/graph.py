"""The graph of the chances to win. Its lines stretch with the page, and its marks keep their size.

Each seat has a line through its own decisions, so the graph shows the very figures that stand beside it.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.coach.analysis import Analysis
from app.table.coaching import percent
from app.ui.regions import slot
from keltis_core.coach.ledger import Cause
from keltis_core.coach.review import MISTAKE, Point, Review


class Seats(NamedTuple):
    names: Sequence[str]
    colours: Sequence[int]
    you: int | None
    chosen: int  # whose game is looked at

    def look(self, seat: int) -> str:
        """The classes of a seat's line."""
        return "own" if seat == self.chosen else f"rival.seat-{self.colours[seat]}"

    def chance_name(self, seat: int) -> str:
        if seat == self.you:
            return _("Your chance to win")
        return _("{name}’s chance to win", name=self.names[seat])


class Reading(NamedTuple):
    """What the graph says where its cursor stands."""

    seat: int
    chance: float


def reading(analysis: Analysis, moves: int, chosen: int) -> Reading | None:
    """The chance of the seat that decides after so many moves; at the end, the chosen seat's."""
    if moves == len(analysis.game.history):
        return Reading(chosen, analysis.result[chosen]) if analysis.is_whole else None
    return next((Reading(v.seat, v.chance) for v in analysis.review.verdicts if v.number == moves), None)


def frame(analysis: Analysis, seats: Seats, turn: int, moves: int | None, read: Reading | None) -> Child:
    """All but the curves. The slider that lies over them is for keys and screen readers.

    The cursor stands after so many `moves`; on the summary there is none.
    """
    where = _("Turn {n}", n=turn) if turn <= analysis.turns else _("At the end")
    said = f"{seats.chance_name(read.seat)}: {percent(read.chance)}" if read else ""
    slider = h(
        "input",
        type="range",
        id="turn-slider",
        min=1,
        max=analysis.turns + 1,
        value=turn,
        data_change="turn",
        aria_label=_("Turn"),
        aria_valuetext=f"{where}. {said}".strip(),
    )
    dot = h(f"i.{seats.look(read.seat)}", style=f"top:{_y(read.chance)}%") if read else None
    cursor = None if moves is None else h("span.cursor", dot, style=f"left:{_x(moves, analysis)}%")
    key = [_key(seats, read.seat, said)] if read else [_("Chance to win"), *_keys(seats)]
    plot = h("div.plot", slot("div.curves", "curves", aria_hidden=True), cursor)
    return h("p.whose", key, id="reading"), plot, slider


def _keys(seats: Seats) -> Iterator[Html]:
    return (_key(seats, seat, name) for seat, name in enumerate(seats.names))


def _key(seats: Seats, seat: int, words: str) -> Html:
    return h("span", h(f"i.{seats.look(seat)}"), words)


def curves(analysis: Analysis, review: Review, seats: Seats) -> Child:
    """The area under the chosen seat's line is filled."""
    lines = [_line(analysis, review, seat) for seat in range(len(seats.names))]

    def points(seat: int) -> str:
        return " ".join(f"{_x(number, analysis)},{_y(chance)}" for number, chance in lines[seat])

    own, even = lines[seats.chosen], _y(1 / len(lines))
    reach = _x(own[-1].number, analysis) if own else 0
    in_order = sorted(range(len(lines)), key=lambda seat: seat == seats.chosen)
    picture = h(
        "svg",
        h("polygon.area", points=f"0,100 {points(seats.chosen)} {reach},100"),
        h("polyline.even", points=f"0,{even} 100,{even}"),
        (h(f"polyline.{seats.look(seat)}", points=points(seat)) for seat in in_order),
        _columns(analysis, review, seats.chosen),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
    )
    return picture, _marks(analysis, review, seats.chosen, lines)


def _line(analysis: Analysis, review: Review, seat: int) -> list[Point]:
    """It is level up to the seat's first decision.

    Once the seat has had a turn with nothing to decide, it is what the others' chances leave.
    """
    line, latest, own_turn = list[Point](), dict[int, float](), 0
    for verdict in review.verdicts:
        turn, latest[verdict.seat] = analysis.turn_of[verdict.number], verdict.chance
        if verdict.seat == seat:
            line.append(Point(verdict.number, verdict.chance))
            own_turn = turn
        elif line and turn - own_turn > len(analysis.game.players):
            others = [chance for other, chance in latest.items() if other != verdict.seat]
            share = latest[seat] / sum(others) if any(others) else 1 / len(others)
            line.append(Point(verdict.number, (1 - verdict.chance) * share))
    line += [analysis.end(seat)] if analysis.is_whole else []
    return [Point(0, line[0].chance), *line] if line and line[0].number else line


def _columns(analysis: Analysis, review: Review, seat: int) -> Iterator[Html]:
    """A tap goes to the turn's beginning, or to the mistake that is marked in it."""
    worst = {analysis.turn_of[each.number]: each.number for each in review.costliest(seat, MISTAKE)[::-1]}
    edges = [*analysis.starts, len(analysis.turn_of), len(analysis.turn_of) + 2]
    for turn, (start, end) in enumerate(pairwise(edges), 1):
        action, value = ("jump", worst[turn]) if turn in worst else ("turn", turn)
        x, width = _x(start - 0.5, analysis), _x(end - start, analysis)
        yield h("rect", x=x, width=width, height=100, data_action=action, data_value=value)


def _marks(analysis: Analysis, review: Review, seat: int, lines: Sequence[list[Point]]) -> Iterator[Html]:
    """On the chosen seat's line: its mistakes, and what else moved it far."""
    ledger = analysis.ledger(seat)
    causes: list[tuple[str, Cause]] = (
        [(each.account, each.cause) for each in ledger.notable()] if ledger else []
    )
    causes += [("decisions", verdict) for verdict in review.costliest(seat, MISTAKE)]
    for kind, cause in causes:
        moves, stop = cause.number, analysis.stop_for(cause)
        for before, after in pairwise(lines[seat]):
            if before.number <= moves < after.number:
                share = (moves - before.number) / (after.number - before.number)
                chance = before.chance + share * (after.chance - before.chance)
                place = f"left:{_x(moves, analysis)}%;top:{_y(chance)}%"
                yield h(f"i.dot.{kind}", style=place, data_action="jump", data_value=stop)


def _x(moves: float, analysis: Analysis) -> float:
    return round(100 * moves / max(1, len(analysis.turn_of)), 2)


def _y(chance: float) -> float:
    return round(100 * (1 - chance), 1)
