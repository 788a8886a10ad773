"""Who the player is and whom they know, as it travels: in an export, and to their other devices."""

from collections.abc import Callable
from typing import Any, NamedTuple

from app.platform.storage import Store
from app.play.club import MEMBERSHIP, memberships
from app.play.online.preferences import prefer
from app.play.person import friendships, identity, profile
from app.play.person.identity import Identity


class Kind(NamedTuple):
    prefix: str  # of its keys in local storage
    exported: Callable[[Store], dict[str, Any]]  # by id
    add: Callable[[Store, object], None]  # one of those, from anywhere and in any order


KINDS = {
    "profile": Kind(profile.KEY, profile.exported, profile.add),
    "friends": Kind(friendships.PREFIX, friendships.exported, friendships.add),
    "clubs": Kind(MEMBERSHIP, memberships.exported, memberships.add),
}


def exported(store: Store) -> dict[str, Any]:
    return {identity.KEY: store.get_object(identity.KEY)} | {
        name: kind.exported(store) for name, kind in KINDS.items()
    }


def is_chosen_here(store: Store, name: str) -> bool:
    """Whether that part of an export would replace this player's name and alerts."""
    own = profile.PlayerProfile.of(store)
    return name == "profile" and bool(own.name or own.alert)


def add(store: Store, name: str, entries: dict[str, Any]) -> None:
    """A part of an export. A browser that is somebody already stays that person."""
    if name == identity.KEY and not Identity.find(store) and (person := Identity.parse(entries)):
        person.keep(store)
    if name in KINDS and entries:
        prefer(store)
        for data in entries.values():
            KINDS[name].add(store, data)
