"""Games with distant friends, on a channel. docs/protocol.md has the protocol, and a map of these files."""

KIND = "online"  # in the `table` of such a game's record
ROOM = "room"  # the key there for the table's id
PREFERENCES = "online"  # in the store, from this browser's first table on
