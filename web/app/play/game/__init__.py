"""A game in progress: its flow, where its moves come from, its table info and its save."""
