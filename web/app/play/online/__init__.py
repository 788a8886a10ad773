"""Games with distant friends, carried by Nostr relays. docs/formats.md has the protocol.

The `pool` has one connection a relay. A table's `channel` turns its events into `messages`, and the
`protocol` turns those into the agreed game. An online `game` holds that, and alone writes its save.
"""

KIND = "online"  # in the `table` of such a game's record
ROOM = "room"  # the key there for the table's id
PREFERENCES = "online"  # in the store, from this browser's first table on
