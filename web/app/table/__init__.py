"""A game's table, drawn from data. Every screen that shows one builds on it."""
