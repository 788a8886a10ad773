"""Games with distant friends, carried by Nostr relays. docs/formats.md has the protocol.

`room` decides what the devices' `messages` add up to, and knows no network. `transport` seals them into
`events` and keeps each `relay` supplied. `manager` holds this browser's tables. A `ticket` is a link to one.
"""

from typing import NamedTuple

KIND = "online"  # in the `table` of such a game's record
ROOM = "room"  # the key there for the table's id
PREFERENCES = "online"  # in the store, from this browser's first table on


class Summary(NamedTuple):
    """A table, as the start screen lists it."""

    address: str
    game_id: str
    state: str  # mine, waiting or theirs
    game: str
    others: list[str]  # the names of those who have come
    is_unsent: bool
