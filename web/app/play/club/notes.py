"""What this device remembers of a club beside its entries, and the club's line. Neither needs the library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from app.platform.storage import Store, as_text, parse_object

NOTES, LINES = "club-notes:", "club-line:"
MAX_REMEMBERED = 20  # seasons


def _set_if_changed(store: Store, key: str, value: Mapping[str, Any]) -> bool:
    if is_changed := (text := as_text(value)) != store.get(key):
        store.set(key, text)
    return is_changed


@dataclass
class ClubNotes:
    season: int = 0  # the latest that this device has followed
    local: list[int] = field(default_factory=list)  # the seasons that are in local storage
    door: str = ""  # the id of the members' channel that is stored
    known: list[str] = field(default_factory=list)  # the members' keys
    alerts: dict[str, Any] = field(default_factory=dict)  # by key: for those who have yet to find a new link
    champions: dict[str, list[str]] = field(default_factory=dict)  # by season: their keys
    served: dict[str, float] = field(default_factory=dict)  # by season: when this device gave it back
    read: dict[str, float] = field(default_factory=dict)  # by key: the time of the last remark that was read
    seen: int = 0  # the `progress` that the player has seen

    @classmethod
    def load(cls, store: Store, club_id: str) -> Self:
        stored, fresh = store.get_object(NOTES + club_id), vars(cls())
        return cls(**{name: stored[name] for name in fresh if type(stored.get(name)) is type(fresh[name])})

    def keep(self, store: Store, club_id: str) -> None:
        self.served = dict(sorted(self.served.items(), key=lambda each: each[1])[-MAX_REMEMBERED:])
        self.champions = dict(sorted(self.champions.items(), key=lambda each: int(each[0]))[-MAX_REMEMBERED:])
        _set_if_changed(store, NOTES + club_id, vars(self))


class ClubLine(NamedTuple):
    """All that the start screen and other lists show of a club."""

    id: str
    name: str = ""
    founder: str = ""  # their name
    news: str = ""  # challenged, season, champion, said or out
    about: Sequence[str] = ()  # the names that the news is about
    members: int = 0
    season: int = 0  # the one that is running
    to_play: int = 0  # the player's fixtures that have not begun
    daily: Mapping[
        str, Sequence[tuple[str, int]]
    ] = {}  # by day and game: the other members' names and scores

    def keep(self, store: Store) -> bool:
        return _set_if_changed(store, LINES + self.id, self._asdict())


def lines_of(store: Store) -> list[ClubLine]:
    """Those with news come first."""
    stored = map(parse_object, store.local_items(LINES).values())
    lines = [ClubLine(**line) for line in stored if tuple(line) == ClubLine._fields]
    return sorted(lines, key=lambda line: (not line.news, not line.to_play, line.name, line.id))
