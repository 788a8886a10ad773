"""Scores in words: line by line, in tooltips, and as text for a screen reader."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from app.games.kit.drawing import Drawing
from app.games.kit.offers import Offer
from app.games.kit.scene import Scene
from app.platform.i18n import _
from app.ui.widgets import number, signed


def heading(kind: str) -> str:
    return {
        "small": _("Figures"),
        "large": _("Figures"),
        "row": _("Rows"),
        "bonus": _("Bonus points"),
        "stones": _("Wishing stones"),
        "colours": _("Stone colours"),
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


def ending_warning(scene: Scene[Any], offers: Sequence[Offer]) -> str:
    """The aid: what the moves on offer that end the game would give."""
    results = []
    for offer in offers:
        if not offer.ends_game(scene):
            continue
        preview, seat = scene.preview(offer.move, offer.then), scene.view.seat
        best_other = max(score for other, score in enumerate(preview.scores) if other != seat)
        values = {"own": number(preview.scores[seat]), "other": number(best_other)}
        if seat not in preview.winners:
            results.append(_("you lose, {own} to {other}", **values))
        elif len(preview.winners) > 1:
            results.append(_("you share the win with {own}", **values))
        else:
            results.append(_("you win, {own} to {other}", **values))
    listed = " / ".join(dict.fromkeys(results))
    return _("A marked move ends the game: {result}.", result=listed) if results else ""


def as_text(drawing: Drawing[Any], scene: Scene[Any]) -> dict[str, list[str]]:
    return {
        "hand": drawing.describe_hand(scene),
        "scores": [summary(scene, seat) for seat in range(scene.tableau.seats)],
        "board": drawing.describe_board(scene),
    }
