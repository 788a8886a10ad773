"""The addresses that lead to a table."""

from typing import Any

from app.play.start import daily, opening
from app.screens.game.screen import GameScreen
from app.ui.screen import Screen, Shell
from keltis_core import Game


def link(app: Shell, record: dict[str, Any], again: bool) -> Screen:
    return GameScreen(
        app, opening.at_link(app.store, Game.from_record(record), again), is_reload=app.is_starting
    )


def saved(app: Shell, game_id: str, replay: bool) -> Screen | None:
    found = opening.at_saved(app.store, game_id)
    return GameScreen(app, found, shown=0 if replay else None) if found else None


def daily_deal(app: Shell, game: str, day: str) -> Screen | None:
    if day and not daily.is_date(day):
        return None
    return GameScreen(app, opening.at_daily(app.store, game, day))
