"""Scores in words: line by line, in tooltips, and as text for a screen reader."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from app.games.kit.drawing import Drawing
from app.games.kit.offers import Offer
from app.games.kit.scene import Ending, Scene
from app.platform.i18n import _
from app.ui.widgets import number, signed


def heading(kind: str) -> str:
    return {
        "small": _("Figures"),
        "large": _("Figures"),
        "row": _("Rows"),
        "grey": _("Grey row"),
        "bonus": _("Bonus points"),
        "stones": _("Wishing stones"),
        "colours": _("Wishing stone colours"),
        "sets": _("Three of a colour"),
    }[kind]


def summary(scene: Scene[Any], seat: int) -> str:
    lines, sums = scene.tableau.score_lines(seat), Counter[str]()
    for line in lines:
        sums[heading(line.kind)] += line.points
    parts = ", ".join(f"{name} {signed(points)}" for name, points in sums.items())
    total = number(sum(line.points for line in lines))
    return _(
        "{name}: {total} if the game ended now. {parts}.", name=scene.names[seat], total=total, parts=parts
    )


def verdict(names: list[str], winners: list[int], you: int | None) -> str:
    if len(winners) > 1:
        return _("A shared win: {names}", names=", ".join(names[seat] for seat in winners))
    return _("You win!") if winners[0] == you else _("{name} wins!", name=names[winners[0]])


def ending_note(scene: Scene[Any], offers: Sequence[Offer]) -> str:
    """The aid: what the moves on offer that end the game would give."""
    endings = [ending for offer in offers if (ending := scene.ending(offer.move, offer.then))]
    if not (result := " / ".join(dict.fromkeys(map(_ending_text, endings)))):
        return ""
    if not (series := scene.series):
        return _("A marked move ends the game: {result}.", result=result)
    if not series.goes_on:
        return _("A marked move ends the series: {result}.", result=result)
    standings = (_against(series.totals(ending.scores), ending.seat) for ending in endings)
    standing = " / ".join(dict.fromkeys(_("{own} to {other}", **values) for values in standings))
    text = _("A marked move ends this game: {result}. Series: {standing}.")
    return text.format(result=result, standing=standing)


def _against(scores: Sequence[int], seat: int) -> dict[str, str]:
    best = max(score for other, score in enumerate(scores) if other != seat)
    return {"own": number(scores[seat]), "other": number(best)}


def _ending_text(ending: Ending) -> str:
    values = _against(ending.scores, ending.seat)
    if not ending.is_win:
        return _("you lose, {own} to {other}", **values)
    if len(ending.winners) > 1:
        return _("you share the win with {own}", **values)
    return _("you win, {own} to {other}", **values)


def as_text(drawing: Drawing[Any], scene: Scene[Any]) -> dict[str, list[str]]:
    return {
        "hand": drawing.describe_hand(scene),
        "scores": [summary(scene, seat) for seat in range(scene.tableau.seats)],
        "board": drawing.describe_board(scene),
    }
