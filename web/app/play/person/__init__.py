"""The player as a lasting person: their key, their friends, and their alerts. Nothing here knows a table."""
