"""A game in progress: whose turn it is, bots, undo, links, and the frame around a game's view."""
