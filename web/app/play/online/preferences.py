"""What the player has chosen for games with distant friends."""

from typing import Any, NamedTuple, Self

from app.platform.storage import Store
from app.play.online import PREFERENCES
from app.play.online.clock import DEFAULT_LIMIT, LIMITS
from app.play.online.messages import is_topic
from keltis_core.checks import MAX_NAME


class Preferences(NamedTuple):
    name: str = ""  # the last one given at a table
    relays: list[str] | None = None  # instead of the site's
    notifies: bool = False
    topic: str | None = None  # for alerts; "" once they are turned off
    limit: int = DEFAULT_LIMIT  # the time for a turn that was chosen last

    @classmethod
    def of(cls, store: Store) -> Self:
        stored = store.get_object(PREFERENCES)
        name, relays, topic = stored.get("name"), stored.get("relays"), stored.get("topic")
        return cls(
            name[:MAX_NAME] if isinstance(name, str) else "",
            [str(address) for address in relays] if isinstance(relays, list) else None,
            stored.get("notifies") is True,
            topic if topic == "" or is_topic(topic) else None,
            stored["limit"] if stored.get("limit") in LIMITS else DEFAULT_LIMIT,
        )


def prefer(store: Store, **changes: Any) -> None:
    """Even with no change there is then an entry, by which the app knows to look for its tables."""
    store.set_object(PREFERENCES, store.get_object(PREFERENCES) | changes)
