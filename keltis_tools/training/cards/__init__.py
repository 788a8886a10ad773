"""Training for the bots of the two card games."""
