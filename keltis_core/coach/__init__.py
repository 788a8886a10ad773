"""The coach: hints and reviews, from the same honest views that the bots get."""
