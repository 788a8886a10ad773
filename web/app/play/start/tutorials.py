"""How far the player has come in each tutorial."""

from app.platform.storage import Store
from keltis_core.rules import GAMES

KEY = "tutorials"  # by game: the steps that are done; the one that was left last comes last
FINISHED = -1


def steps_done(store: Store, game: str) -> int:
    done = store.get_object(KEY).get(game)
    return done if type(done) is int else 0


def is_finished(store: Store, game: str) -> bool:
    return steps_done(store, game) == FINISHED


def unfinished(store: Store) -> str:
    """The game whose tutorial was used last, if it was left in the middle."""
    game = next(reversed(store.get_object(KEY)), "")
    return game if game in GAMES and steps_done(store, game) > 0 else ""


def note(store: Store, game: str, done: int) -> None:
    others = {other: steps for other, steps in store.get_object(KEY).items() if other != game}
    store.set_object(KEY, others | {game: done})
