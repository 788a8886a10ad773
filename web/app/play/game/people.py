"""Players as people: what they are called on this screen, and who has played here before.

A record holds a name only if one was typed. "You" and "Player 2" are worked out when drawing.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from app.platform.i18n import _, isolated, without_controls
from app.platform.storage import Store
from keltis_core.record import MAX_PLAYERS

KEY = "people"
MAX_REMEMBERED = 24
_STORED_FOR_YOU = ("You", "Du", "Jij")  # as released records name a person who typed no name


def typed_name(stored: str) -> str:
    """The name that a player gave, safe to show; "" if they gave none."""
    return "" if stored in _STORED_FOR_YOU else without_controls(stored).strip()


def stored_name(typed: str) -> str:
    """A space keeps somebody who really is called Du apart from the word."""
    name = typed.strip()
    return f"{name} " if name in _STORED_FOR_YOU else name


def names_of(players: Sequence[str], colours: Sequence[int], you: int | None = None) -> list[str]:
    """A different name for each seat. Numbers follow the colour, so they stay with the person."""
    typed = [typed_name(name) for name in players]
    counts = Counter(typed)

    def shown(seat: int, name: str) -> str:
        number = colours[seat] + 1
        if not name:
            return _("You") if seat == you else _("Player {n}", n=number)
        return isolated(name) if counts[name] == 1 else f"{isolated(name)} {number}"

    return [shown(seat, name) for seat, name in enumerate(typed)]


def remembered(store: Store) -> dict[str, int]:
    """The colour of each person who has played here, the latest first."""
    stored = store.get_object(KEY).items()
    return {name: colour for name, colour in stored if type(colour) is int and 0 <= colour < MAX_PLAYERS}


def remember(store: Store, colours: Mapping[str, int]) -> None:
    if named := {typed_name(name): colour for name, colour in colours.items() if typed_name(name)}:
        everybody = named | remembered(store) | named
        store.set_object(KEY, dict(list(everybody.items())[:MAX_REMEMBERED]))
