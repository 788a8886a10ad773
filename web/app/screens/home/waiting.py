"""The start screen's lines for what waits for the player."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.games import game_name, has_extra
from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.game.saves import Save
from app.play.library.streaks import Days
from app.play.online.lines import TableLine
from app.play.start import daily
from app.play.start.launch import address_of
from app.table import table_lines
from app.ui.widgets import line_button, number

QUIET_TABLES = 2  # so many are listed although they do not wait for the player


class Waiting(NamedTuple):
    """What only the running app knows."""

    tables: Sequence[TableLine] = ()  # with distant friends
    clubs: Sequence[Html] = ()  # a line for each
    resume: Save | None = None
    is_new: bool = True  # to the chosen game
    tutorial: str = ""  # the game whose tutorial was left in the middle
    days: Days = Days()
    has_begun_today: bool = False  # the chosen game's daily deal
    due: Mapping[str, int] = {}  # by game: how many puzzles are due
    offer: Html | None = None  # to keep the player's link


def render(game: str, waiting: Waiting) -> Html:
    """Those that ask for something come first."""
    urgent = [table for table in waiting.tables if table.is_urgent]
    quiet = waiting.tables[len(urgent) :][:QUIET_TABLES]
    return h(
        "nav",
        map(table_lines.render, urgent),
        waiting.clubs,
        _resume(waiting.resume) if waiting.resume else None,
        waiting.offer,
        _tutorial(game, waiting),
        _today(game, waiting),
        _puzzles(game, waiting.due) if has_extra(game, "coach") else None,
        map(table_lines.render, quiet),
        _others(len(waiting.tables) - len(urgent) - len(quiet)),
        id="waiting",
        aria_label=_("Waiting for you"),
    )


def _others(count: int) -> Html | None:
    what = ngettext("{n} more game with friends", "{n} more games with friends", count)
    return (
        line_button("i-games", what, _("Nothing waits for you there"), "go", "/friends", id="more-tables")
        if count
        else None
    )


def _resume(save: Save) -> Html:
    parts = [game_name(save.game), ", ".join(save.names)]
    if series := save.series:
        parts.append(_("Game {n} of {total}", n=series.number, total=len(series.boards)))
    return line_button(
        "i-play", _("Continue your game"), " · ".join(parts), "go", address_of(save.id), "mine", id="resume"
    )


def _tutorial(game: str, waiting: Waiting) -> Child:
    if begun := waiting.tutorial:
        return line_button(
            "i-learn", _("Continue the tutorial"), game_name(begun), "learn", begun, "mine", id="learn"
        )
    if not (waiting.is_new and has_extra(game, "tutorial")):
        return None
    return line_button(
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
    return line_button("i-day", _("Game of the day") + f" · {days}" * bool(streak), about, "days", id="days")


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
    return line_button("i-hint", _("Puzzles"), about, "puzzles", "", "mine" * bool(due), id="puzzles")
