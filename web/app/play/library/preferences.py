"""What the player has set up, as it travels in an export. Each entry is checked where it is read."""

from typing import Any

from app.platform import settings
from app.platform.storage import Store, parse_object
from app.play import online
from app.play.boards import draft
from app.play.game import people
from app.play.start import setup, tutorials
from keltis_core.rules import GAMES

KEYS = (settings.KEY, setup.KEY, people.KEY, tutorials.KEY, online.PREFERENCES, "editor", "spreads")


def exported(store: Store) -> dict[str, dict[str, Any]]:
    entries = {key: store.get(key) for key in KEYS} | store.items(draft.PREFIX)
    return {key: parse_object(text) for key, text in entries.items() if text is not None}


def add(store: Store, key: str, incoming: dict[str, Any]) -> bool:
    """What is chosen here stays, but a tutorial that was finished elsewhere is finished.

    Returns whether anything was new.
    """
    if key not in KEYS and key not in (draft.PREFIX + game for game in GAMES):
        return False
    here = store.get_object(key)
    united = incoming | here
    if key == tutorials.KEY:
        united |= {game: done for game, done in incoming.items() if done == tutorials.FINISHED}
    if united == here:
        return False
    store.set_object(key, united)
    return True
