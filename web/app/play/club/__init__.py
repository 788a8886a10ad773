"""Clubs: leagues on channels. Members, fixtures and standings are pure functions of the entries.

docs/club-protocol.md has the formats, and a map of these files.
"""

MEMBERSHIP = "club:"  # in the store, with a club's id
KEPT = "club-kept:"  # in the archive, with a channel's id: a past season, or the signed moves of a game
