"""What a move leads to, in words. They speak of that move alone, and so do not give the answer away."""

from collections.abc import Iterator, Sequence
from typing import Any

from app.games import drawing_of
from app.games.kit import words
from app.platform.i18n import _, ngettext
from app.ui.widgets import number
from keltis_core.coach.playout import Playout
from keltis_core.notation import COLOUR_OF, NUMBER_OF
from keltis_core.rules import rows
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
    tableau, rival = view.tableau, (view.seat + 1) % view.tableau.seats
    live = {*view.unseen(), *view.hand, *getattr(tableau, "face_up", ())}
    now = view
    for step in playout.steps:
        for kind, seat, card, *_places in step.events:
            if seat != view.seat or kind not in ("play", "keep", "take", "discard", "unlay"):
                continue
            own, theirs = (now.tableau.rows[each][COLOUR_OF[card]] for each in (seat, rival))
            value, colour = NUMBER_OF[card], words.colour_name(card[0])
            if kind in ("discard", "unlay"):
                if kind == "discard" and own and rows.accepts(own, value):
                    yield _("You give up {card}, which fits your row.", card=words.card_name(card))
                if theirs and rows.accepts(theirs, value):
                    yield _("{name} can then take {card}.", name=names[rival], card=words.card_name(card))
            elif lost := [n for n in rows.shut_out(own, value) if f"{card[0]}{n}" in live]:
                numbers = words.number_ranges(lost)
                yield _("No longer fits your row in {colour}: {numbers}.", colour=colour, numbers=numbers)
            elif not own and value in MIDDLE:
                text = _(
                    "Your row in {colour} starts at {n}, so only lower or only higher numbers can follow."
                )
                yield text.format(colour=colour, n=value)
        now = step.view
