"""Training for the bots. Never sent to the browser."""
