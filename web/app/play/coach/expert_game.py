"""The expert's game on a daily deal, from the player's seat and against the same bot."""

import time
from contextlib import suppress

from app.platform.host import Host
from app.platform.storage import Store, as_text
from app.play.coach.positions import bare_link
from app.play.game.opponents import OPPONENTS
from app.play.game.table_info import TableInfo, with_info
from app.play.start import daily
from keltis_core import Game, KeltisError, choose_move, from_link, to_link
from keltis_core.bots import BOTS_VERSION

PREFIX = "coach:expert:"
LEVELS = ("expert", daily.LEVEL)
PIECE = 0.3  # seconds of work at a time


def scores(store: Store, game: str, day: str) -> tuple[int, int] | None:
    """The expert's and the bot's, once its game is over."""
    match store.get_object(key_of(game, day)):
        case {"scores": [int(own), int(other)]}:
            return own, other
    return None


def link(store: Store, game: str, day: str) -> str:
    """Of the expert's game, to look through."""
    played = _so_far(store, game, day).record() | {
        "players": [OPPONENTS["expert"].name, OPPONENTS[daily.LEVEL].name]
    }
    return to_link(with_info(played, TableInfo(LEVELS, day=day)))


async def go_on(host: Host, store: Store, game: str, day: str) -> None:
    """Have the worker make the next moves. The bots do fixed work, so every device gets the same game."""
    so_far = bare_link(_so_far(store, game, day))
    further, result = await host.think(play_on, so_far, PIECE, brief=(so_far, 0))
    store.file(key_of(game, day), as_text({"bots": BOTS_VERSION, "link": further, "scores": result}))


def play_on(so_far: str, seconds: float) -> tuple[str, list[int] | None]:
    """The game's link after at least one more move, and its scores if it is over."""
    game, end = from_link(so_far), time.monotonic() + seconds
    while (seat := game.to_move) is not None:
        game.play(choose_move(game.view(seat), LEVELS[seat], None))
        if time.monotonic() >= end:
            break
    return to_link(game), game.scores() if game.is_over else None


def _so_far(store: Store, game: str, day: str) -> Game:
    """A game that other bots left unfinished is begun again."""
    deal, stored = daily.daily_game(game, day), store.get_object(key_of(game, day))
    if type(stored.get("link")) is str and (stored.get("bots") == BOTS_VERSION or scores(store, game, day)):
        with suppress(KeltisError):
            saved = from_link(stored["link"])
            if bare_link(saved.cut(0)) == bare_link(deal):
                return saved
    return deal


def key_of(game: str, day: str) -> str:
    return f"{PREFIX}{game}:{day}"
