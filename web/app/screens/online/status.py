"""What a table with friends says while it waits, and about the check of its deal."""

from collections.abc import Sequence

from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.online import news
from app.play.online.cards import Cards
from app.play.online.clock import is_short
from app.play.online.game import OnlineGame
from app.ui.durations import time_left
from app.ui.widgets import icon


def time_tag(game: OnlineGame, now: float) -> Html | None:
    deadline = news.deadline_of(game)
    if deadline is None or not is_short(deadline - now, game.clock.limit):
        return None
    return h("span.time-left", time_left(deadline - now), id="time-left")


def lead(game: OnlineGame, name: str) -> str:
    """What the game waits for, if that is not simply a move of the seat whose turn it is."""
    wait = game.outlook.wait
    if game.seating.complainer is not None:
        return _("A device has found a fault in the shuffle. It is being checked.")
    if not wait or (wait.need == "turn" and wait.player == game.course.mover):
        return ""
    if wait.need == "ruling":
        return _("The computer takes a seat once the device of {name} has agreed.", name=name)
    if wait.need == "turn":
        return _("The computer gets its cards once the device of {name} has answered.", name=name)
    return (
        _("Shuffling…")
        if wait.player == game.me
        else _("The shuffle waits for the device of {name}.", name=name)
    )


def checked(game: OnlineGame, names: Sequence[str]) -> Html | None:
    if game.header["seed"] or game.cheats:  # a deal with a seed was never hidden
        return None
    if game.is_checked:
        text = (
            _("The shuffle was opened and checked.")
            if isinstance(game.dealing, Cards)
            else _("All luck was checked.")
        )
        return h("p.checked", icon("i-check"), text, id="checked", data_checked="yes")
    if game.may_be_overtaken:
        text = _("If a move was already on its way, it counts and the game goes on.")
    elif not game.check:
        text = _("Checking the shuffle…")
    elif not game.check.unchecked:
        text = _("The game ended before the cards were dealt.")
    else:
        awaited = game.unchecked_winners or sorted(game.check.unchecked)
        name = ", ".join(names[game.seating.seat(player)] for player in awaited)
        if game.unchecked_winners:
            text = _(
                "The win counts once the device of {name} has opened its part of the shuffle.", name=name
            )
        else:
            text = _(
                "The analysis opens once the device of {name} has opened its part of the shuffle.", name=name
            )
    return h("p.checked", text, id="checked", data_checked="no")
