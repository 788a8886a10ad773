"""The final count: the scores in steps, each of which scores one thing for all players."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.games.kit import pieces, words
from app.games.kit.board import FIELD
from app.games.kit.drawing import Drawing
from app.games.kit.scene import Scene
from app.platform.host import Effect
from app.platform.html import Child, h
from app.table import scoring
from app.ui.widgets import signed
from keltis_core.notation import COLOURS
from keltis_core.rules.card_game import GREY
from keltis_core.rules.tableau import ScoreKind, ScoreLine

_FIGURES = ("small", "large")


class CountStep(NamedTuple):
    label: str
    picture: Child
    lines: tuple[ScoreLine | None, ...]  # by seat


def steps(drawing: Drawing[Any], scene: Scene[Any]) -> list[CountStep]:
    """Path by path, or figure by figure where they share the ways; then whatever else scores."""
    by_seat = [scene.tableau.score_lines(seat) for seat in range(scene.tableau.seats)]
    placed = [[line for line in lines if line.kind in (*_FIGURES, "row")] for lines in by_seat]
    if drawing.shares_ways:
        groups = [[own[n : n + 1] for own in placed] for n in range(max(map(len, placed)))]
        heads = [(scoring.heading("small"), pieces.figure(0))] * len(groups)
    else:
        groups = [[[line for line in own if line.where[0] == c] for own in placed] for c in COLOURS]
        heads = [(words.sentence(words.colour_name(colour)), pieces.symbol(colour)) for colour in COLOURS]
    first = (
        CountStep(*head, tuple(next(iter(own), None) for own in group))
        for head, group in zip(heads, groups, strict=True)
    )
    others = zip(*(lines[len(own) :] for lines, own in zip(by_seat, placed, strict=True)), strict=True)
    return [
        *(first if any(placed) else ()),
        *(CountStep(scoring.heading(lines[0].kind), _picture(lines[0].kind), lines) for lines in others),
    ]


def seconds(pause: float) -> float:
    """How long a step takes, at a table with that pause between moves."""
    return max(0.6, pause)


def effects(step: CountStep, number: int, colours: Sequence[int]) -> list[Effect]:
    """A step's points rise from the table and go to their places in the sum."""
    flights: list[Effect] = []
    for seat, line in enumerate(step.lines):
        if line:
            place = _place(seat, line)
            above = f"--above:{sum(flight.origin == place for flight in flights)}"
            chip = h("span.counted", pieces.figure(colours[seat]), signed(line.points), style=above)
            flights.append(Effect(chip, place, f"sum-{seat}-{number}", "counts"))
    return flights


def _picture(kind: ScoreKind) -> Child:
    if kind == "bonus":
        return pieces.token("+")
    if kind == "grey":
        return pieces.symbol(GREY)
    if kind == "stones":
        return pieces.stone()
    return pieces.stones("ryb" if kind == "colours" else "ggg")


def _place(seat: int, line: ScoreLine) -> str:
    if line.kind in _FIGURES:
        return FIELD + line.where
    if line.kind in ("row", "grey"):
        return f"row-{seat}-{line.where}"
    return f"score-{seat}" if line.kind == "bonus" else f"stones-{seat}"
