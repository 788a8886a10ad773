"""How a game begins: from the start screen, as a daily deal or a rematch, or from a link."""
