"""The start screen's lines for what waits for the player."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from app.games import game_name, has_extra
from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.game.saves import Save
from app.play.library.streaks import Days
from app.play.online.lines import TableLine
from app.play.start import daily
from app.play.start.launch import address_of
from app.ui.durations import time_left
from app.ui.widgets import button, icon, number

QUIET_TABLES = 2  # so many are listed although they do not wait for the player


class Waiting(NamedTuple):
    """What only the running app knows."""

    tables: Sequence[TableLine] = ()  # with distant friends
    resume: Save | None = None
    is_new: bool = True  # to the chosen game
    tutorial: str = ""  # the game whose tutorial was left in the middle
    days: Days = Days()
    has_begun_today: bool = False  # the chosen game's daily deal
    due: Mapping[str, int] = {}  # by game: how many puzzles are due


def render(game: str, waiting: Waiting) -> Html:
    """Those that ask for something come first."""
    urgent = [table for table in waiting.tables if table.is_urgent]
    quiet = waiting.tables[len(urgent) :][:QUIET_TABLES]
    return h(
        "nav.waiting",
        map(_table, urgent),
        _resume(waiting.resume) if waiting.resume else None,
        _tutorial(game, waiting),
        _today(game, waiting),
        _puzzles(game, waiting.due) if has_extra(game, "coach") else None,
        map(_table, quiet),
        id="waiting",
        aria_label=_("Waiting for you"),
    )


def _line(
    sign: str, what: str, about: str, action: str, value: str = "", style: str = "", **more: Any
) -> Html:
    label = icon(sign), h("span", h("b", what), h("small", about))
    return button(label, action, value, f"line.{style}", **more)


def _table(table: TableLine) -> Html:
    sign, state = {
        "mine": ("i-play", _("Your turn")),
        "result": ("i-crown", _("The game is over: see the result")),
        "begun": ("i-play", _("Your turn") if table.state == "mine" else _("The next game has begun.")),
        "closed": ("i-info", _("The game was called off.")),
        "replaced": ("i-info", _("The computer has taken your seat")),
        "no_seat": ("i-info", _("You did not get the seat")),
        "waiting": ("i-invite", _("Waiting for players")),
        "pending": ("i-upload", _("Your move is not sent yet")),
    }.get(table.news or ("pending" if table.is_pending else table.state), ("i-check", _("Their turn")))
    if table.time_left is not None:
        state = f"{state} · {time_left(table.time_left)}"
    about = " · ".join(filter(None, [game_name(table.game), ", ".join(table.others)]))
    return _line(
        sign, state, about, "go", table.address, "mine" * bool(table.news), data_news=table.news or None
    )


def _resume(save: Save) -> Html:
    parts = [game_name(save.game), ", ".join(save.names)]
    if series := save.series:
        parts.append(_("Game {n} of {total}", n=series.number, total=len(series.boards)))
    return _line(
        "i-play", _("Continue your game"), " · ".join(parts), "go", address_of(save.id), "mine", id="resume"
    )


def _tutorial(game: str, waiting: Waiting) -> Child:
    if begun := waiting.tutorial:
        return _line(
            "i-learn", _("Continue the tutorial"), game_name(begun), "learn", begun, "mine", id="learn"
        )
    if not (waiting.is_new and has_extra(game, "tutorial")):
        return None
    return _line(
        "i-learn",
        _("New here? Learn to play"),
        _("A guided game of five minutes"),
        "learn",
        "",
        "mine",
        id="learn",
    )


def _today(game: str, waiting: Waiting) -> Html:
    name, streak = Days.name(game, daily.today()), waiting.days.streak
    if (score := waiting.days.scores.get(name)) is not None:
        about = _("{game}: you scored {points} today", game=game_name(game), points=number(score))
    elif name in waiting.days.scores:
        about = _("{game}: you resigned today", game=game_name(game))
    elif waiting.has_begun_today:
        about = _("{game}: begun, and waiting for you", game=game_name(game))
    else:
        about = _("{game}, with the same luck for everybody", game=game_name(game))
    days = ngettext("{n} day in a row", "{n} days in a row", streak)
    return _line("i-day", _("Game of the day") + f" · {days}" * bool(streak), about, "days", id="days")


def puzzle_game(game: str, due: Mapping[str, int]) -> str:
    """The chosen game, unless only another has puzzles waiting."""
    return game if game in due or not due else next(iter(due))


def _puzzles(chosen: str, due: Mapping[str, int]) -> Html:
    game = puzzle_game(chosen, due)
    about = _("{game}: find the best move", game=game_name(game))
    if count := due.get(game):
        about = ngettext(
            "{game}: {n} is waiting for you", "{game}: {n} are waiting for you", count, game=game_name(game)
        )
    return _line("i-hint", _("Puzzles"), about, "puzzles", "", "mine" * bool(due), id="puzzles")
