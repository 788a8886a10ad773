"""Puzzles: the screen that lists them, and the one on which one is solved."""
