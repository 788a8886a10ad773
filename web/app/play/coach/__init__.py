"""What the coach remembers: analyses, the player's level, and puzzles."""
