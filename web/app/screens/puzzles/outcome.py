"""What a move leads to, in words. They speak of that move alone, and so do not give the answer away."""

from collections.abc import Iterator, Sequence
from typing import Any

from app.games import drawing_of
from app.games.kit import words
from app.platform.i18n import _, ngettext
from app.ui.widgets import number
from keltis_core.coach.playout import Playout
from keltis_core.notation import INDEX, NUMBER_OF
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.view import View

MIDDLE = range(3, 8)  # numbers that are far from both ends of a row


def consequences(view: View[Any], playout: Playout, names: Sequence[str]) -> list[str]:
    before, end = view.tableau, playout.steps[-1].view
    taken = [
        _("{name} can then take {card}.", name=names[event.seat], card=words.card_name(event.what))
        for event in playout.events
        if event.seat != view.seat and event.kind == "take"
    ]
    if playout.is_example:
        return [*taken[:1], example_text(view)]
    if end.tableau.ending:
        return [ending_text(end)]
    said, limit = [*_cards(view, playout, names), *taken[:1]], getattr(before, "goal_limit", GOAL_LIMIT)
    if getattr(before, "in_goal", limit) < getattr(end.tableau, "in_goal", 0) == limit - 1:
        said.append(_("Now one more figure in the end zone ends the game."))
    return said or [_("The score is then {own} to {other}.", **_standing(end))]


def _standing(view: View[Any]) -> dict[str, str]:
    """The solver's points, and the best rival's."""
    scores = view.tableau.scores()
    return {"own": number(scores.pop(view.seat)), "other": number(max(scores))}


def example_text(view: View[Any]) -> str:
    if drawing_of(view.game).has_unseen:
        return _("The flipped tile is only an example, with average luck.")
    return _("The new dice are only an example, with average luck.")


def ending_text(view: View[Any]) -> str:
    result, winners = _standing(view), view.tableau.winners()
    if view.seat not in winners:
        return _("The game ends, and you lose {own} to {other}.", **result)
    if len(winners) > 1:
        return _("The game ends in a draw, {own} to {other}.", **result)
    return _("The game ends, and you win {own} to {other}.", **result)


def gain_text(gain: int) -> str:
    if gain > 0:
        return ngettext("You gain {n} point.", "You gain {n} points.", gain)
    return (
        ngettext("You lose {n} point.", "You lose {n} points.", -gain) if gain else _("You gain no points.")
    )


def _cards(view: View[Any], playout: Playout, names: Sequence[str]) -> Iterator[str]:
    """What becomes of the solver's rows, and what the next player is handed."""
    seat, rival, before = view.seat, (view.seat + 1) % view.tableau.seats, view.tableau
    for step in playout.steps:
        for event in (event for event in step.events if event.seat == seat):
            card = event.what
            if event.kind == "discard" and _follows(before, seat, card):
                yield _("You give up {card}, which fits your row.", card=words.card_name(card))
            if event.kind in ("discard", "unlay") and _follows(before, rival, card):
                yield _("{name} can then take {card}.", name=names[rival], card=words.card_name(card))
            if event.kind in ("play", "keep", "take"):
                yield from _laid(view, before, step.view.tableau, card)
        before = step.view.tableau


def _is_begun(tableau: Any, seat: int, colour: str) -> bool:
    """The card game's grey row has no order, and so no beginning."""
    return colour not in INDEX or bool(tableau.rows[seat][INDEX[colour]])


def _follows(tableau: Any, seat: int, card: str) -> bool:
    return _is_begun(tableau, seat, card[0]) and tableau.fits(seat, card)


def _laid(view: View[Any], before: Any, after: Any, card: str) -> Iterator[str]:
    live, seat = {*view.unseen(), *view.hand, *getattr(view.tableau, "face_up", ())}, view.seat
    lost = sorted(NUMBER_OF[each] for each in live if before.fits(seat, each) and not after.fits(seat, each))
    colour = words.colour_name(card[0])
    if lost:
        numbers = words.number_ranges(lost)
        yield _("No longer fits your row in {colour}: {numbers}.", colour=colour, numbers=numbers)
    elif not _is_begun(before, seat, card[0]) and NUMBER_OF.get(card, 0) in MIDDLE:
        text = _("Your row in {colour} starts at {n}, so only lower or only higher numbers can follow.")
        yield text.format(colour=colour, n=NUMBER_OF[card])
