"""What the player has chosen for games with distant friends."""

from typing import Any, NamedTuple, Self

from app.platform.storage import Store
from app.play.online import PREFERENCES
from app.play.online.clock import DEFAULT_LIMIT, LIMITS


class Preferences(NamedTuple):
    relays: list[str] | None = None  # instead of the site's
    notifies: bool = False
    limit: int = DEFAULT_LIMIT  # the time for a turn that was chosen last

    @classmethod
    def of(cls, store: Store) -> Self:
        stored = store.get_object(PREFERENCES)
        relays = stored.get("relays")
        return cls(
            [str(address) for address in relays] if isinstance(relays, list) else None,
            stored.get("notifies") is True,
            stored["limit"] if stored.get("limit") in LIMITS else DEFAULT_LIMIT,
        )


def prefer(store: Store, **changes: Any) -> None:
    """Even with no change there is then an entry, by which the app knows to look for its tables."""
    store.set_object(PREFERENCES, store.get_object(PREFERENCES) | changes)
