"""Learning the games: rules pages and tutorials."""
